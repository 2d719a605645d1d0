//! A runner who attacks only when it costs the rivals that matter more than it costs him.
//!
//! A rival matters by how likely he is to be the one to beat, judged from projected finishing
//! times. The tactician keeps adding the attack that most improves his own odds, until none does.

use std::cell::OnceCell;

use super::Plan;
use super::estimate::{self, Loss, rounds, rounds_to_go};
use crate::basics::Seat;
use crate::race::{
    Attack, Defence, MAX_RUNNERS, MAX_THROWN, Penalty, PerRunner, Phase, Race, Runner, Side,
    Threat, Verdict, chance, cost,
};

/// How far luck can move a finishing time, in rounds: this, plus [`LUCK_TO_COME`] for the square
/// root of the rounds left.
const LUCK: f32 = 0.25;
const LUCK_TO_COME: f32 = 0.15;
/// His own time counts for more than a rival's, since fighting tends to leave him among fighters.
const THRIFT: f32 = 1.25;
/// With nobody this many rounds from him and the win out of reach, he has no place to lose...
const ADRIFT: f32 = 2.0;
/// ...so he spends his time freely on the leaders as they pass.
const THRIFT_ADRIFT: f32 = 0.4;
/// The finishing time of anyone who is no rival.
const NEVER: f32 = 1e6;

pub(super) fn declare(race: &Race, seat: Seat) -> Plan {
    let mut plan = Plan::new();
    let Some(mut outlook) = Outlook::of(race, seat).filter(|_| race.phase() == Phase::Declare)
    else {
        return plan;
    };
    for &attack in race.declared(seat) {
        outlook.commit(attack);
    }
    while let Some(attack) = outlook.best_attack() {
        outlook.commit(attack);
        plan.push(attack);
    }
    plan
}

pub(super) fn defend(race: &Race, seat: Seat) -> Option<Defence> {
    let (threat, outlook) = (race.oldest_strike(seat)?, Outlook::of(race, seat)?);
    let legal = race.legal_defences(seat).into_iter();
    let priced = legal.map(|defence| (outlook.price_of(threat, defence), defence));
    priced.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, defence)| defence)
}

/// The race as one runner weighs it. Times are in rounds, and arrays are by seat.
struct Outlook<'a> {
    race: &'a Race,
    seat: Seat,
    me: &'a Runner,
    to_go: [f32; MAX_RUNNERS],
    /// How likely each rival is to be the one to beat, not yet scaled to add up to 1.
    menace: [f32; MAX_RUNNERS],
    /// How much of this round each rival is expected to have left to lose.
    room: [f32; MAX_RUNNERS],
    /// The inverse of how far luck can still move a finishing time.
    certainty: f32,
    /// What his own time is worth to him, against a rival's.
    thrift: f32,
    /// Who would run into his body block.
    path: OnceCell<PerRunner<Seat>>,
    fighting: Penalty,
    actions: u8,
    in_hand: [bool; MAX_THROWN],
}

impl<'a> Outlook<'a> {
    fn of(race: &'a Race, seat: Seat) -> Option<Outlook<'a>> {
        let me = race.runner(seat).filter(|runner| runner.is_running())?;
        let own_time = rounds_to_go(race, me);
        let mut to_go = [NEVER; MAX_RUNNERS];
        for (time, runner) in to_go.iter_mut().zip(race.runners()) {
            *time = if runner.is_running() { rounds_to_go(race, runner) } else { NEVER };
        }
        to_go[seat.index()] = NEVER;
        let best = to_go.into_iter().fold(NEVER, f32::min);
        let nearest = to_go.into_iter().map(|time| (time - own_time).abs()).fold(NEVER, f32::min);
        let certainty = 1.0 / (LUCK + LUCK_TO_COME * best.sqrt());
        let menace = to_go.map(|time| fade((time - best) * certainty));
        to_go[seat.index()] = own_time;
        let adrift = own_time > best && nearest > ADRIFT;
        Some(Outlook {
            race,
            seat,
            me,
            to_go,
            menace,
            room: [1.0; MAX_RUNNERS],
            certainty,
            thrift: if adrift { THRIFT_ADRIFT } else { THRIFT },
            path: OnceCell::new(),
            fighting: Penalty::NONE,
            actions: me.actions(),
            in_hand: [0, 1].map(|slot| me.holds(slot)),
        })
    }

    fn best_attack(&self) -> Option<Attack> {
        let field: f32 = self.menace.iter().sum();
        let price = |time: f32| self.setback(time * self.thrift) * field;
        let mut best = (0.0, None);
        let mut weigh = |attack: Attack| {
            if self.can_afford(attack) {
                let mut gain = -price(rounds(attack.cost()) + self.recoil(attack));
                self.each_loss(attack, |rival, loss| {
                    gain += self.menace[rival] * self.setback(loss.within(self.room[rival]));
                });
                if gain > best.0 {
                    best = (gain, Some(attack));
                }
            }
        };
        // Even putting a rival out is worth no more than his whole menace.
        let cheapest = price(rounds(cost::ATTACK));
        let matters = |rival: &Seat| self.menace[rival.index()] > cheapest;
        for target in self.race.in_reach(self.seat, Side::Beside).filter(matters) {
            weigh(Attack::Trip { target });
            weigh(Attack::Sideswipe { target });
            weigh(Attack::Clothesline { target });
            weigh(Attack::riposte(self.me.stats(), target));
            weigh(Attack::Throw { target, weapon: 0 });
            weigh(Attack::Throw { target, weapon: 1 });
        }
        let mut behind = self.race.in_reach(self.seat, Side::Behind).peekable();
        if behind.peek().is_some() {
            weigh(Attack::BodyBlock);
        }
        behind.filter(matters).for_each(|target| weigh(Attack::Behind { target }));
        best.1
    }

    fn can_afford(&self, attack: Attack) -> bool {
        !matches!(attack, Attack::Throw { weapon, .. } if !self.in_hand[usize::from(weapon)])
            && attack.actions() <= self.actions
            && !self.me.stalls(self.fighting + attack.cost(), true)
    }

    fn commit(&mut self, attack: Attack) {
        let mut losses = PerRunner::new();
        self.each_loss(attack, |rival, loss| losses.push((rival, loss)));
        for (rival, loss) in losses {
            self.menace[rival] *= 1.0 - self.setback(loss.within(self.room[rival]));
            self.room[rival] *= 1.0 - loss.passing.min(1.0);
        }
        self.fighting += attack.cost();
        self.actions = self.actions.saturating_sub(attack.actions());
        if let Attack::Throw { weapon, .. } = attack {
            self.in_hand[usize::from(weapon)] = false;
        }
    }

    fn each_loss(&self, attack: Attack, mut note: impl FnMut(usize, Loss)) {
        let runners = self.race.runners();
        match attack.target().map(Seat::index) {
            Some(rival) => {
                note(rival, estimate::attack(attack, self.me, &runners[rival], self.to_go[rival]));
            }
            None => {
                let path = self
                    .path
                    .get_or_init(|| self.race.in_the_path_of(self.seat))
                    .iter()
                    .map(|seat| seat.index());
                for (nearer, rival) in path.enumerate() {
                    note(rival, estimate::block(&runners[rival], nearer));
                }
            }
        }
    }

    fn recoil(&self, attack: Attack) -> f32 {
        attack.target().map_or(0.0, |target| {
            let target = &self.race.runners()[target.index()];
            estimate::recoil(attack, self.me, target, self.to_go[self.seat.index()])
        })
    }

    /// The share of a runner's odds that losing this much time takes away.
    fn setback(&self, time: f32) -> f32 {
        1.0 - fade(time * self.certainty)
    }

    /// What a defence is expected to cost him, less what it costs an attacker who matters.
    fn price_of(&self, threat: Threat, defence: Defence) -> f32 {
        let Threat { attacker, attack, strike, .. } = threat;
        let (rival, stats) = (&self.race.runners()[attacker.index()], self.me.stats());
        let share = self.menace[attacker.index()] / self.menace.iter().sum::<f32>();
        let room = 1.0 - rounds(self.race.declared_cost(self.seat).capped());
        let to_go = self.to_go[self.seat.index()];
        let hit = estimate::hit(attack, rival, self.me, to_go, strike.is_natural_20());
        let if_hit = (rounds(defence.cost(false)) + hit.passing).min(room) + hit.lasting;

        match defence.bonus(stats, attack.is_armed(rival.stats())) {
            Some(bonus) => {
                let odds = |verdict: Verdict| chance::verdict(strike, bonus, verdict) as f32;
                let lands = odds(Verdict::Lands);
                let tangled = match attack {
                    Attack::Trip { .. } => {
                        odds(Verdict::Tied) * estimate::tangle() * (room - share)
                    }
                    _ => 0.0,
                };
                lands * if_hit + (1.0 - lands) * rounds(defence.cost(true)).min(room) + tangled
            }
            None if defence == Defence::Counter => {
                let riposte = Attack::riposte(stats, attacker);
                let back =
                    estimate::hit(riposte, self.me, rival, self.to_go[attacker.index()], false);
                if_hit - share * chance::connects(stats.strike()) as f32 * back.lasting
            }
            None => if_hit,
        }
    }
}

/// Close to e^−x, but quicker, and the same on every platform. It stops short of subnormal floats.
fn fade(x: f32) -> f32 {
    let root = 1.0 / (1.0 + x.clamp(0.0, 100.0) * 0.125);
    let square = root * root;
    (square * square) * (square * square)
}
