//! A runner who attacks only when it costs the rivals that matter more than it costs him.
//!
//! Each rival matters by his share of the chance to beat the rest, judged from projected finishing
//! times. The tactician keeps adding the attack that most improves his own odds, until none does.

use super::Plan;
use super::estimate::{self, Loss, rounds, rounds_to_go};
use crate::basics::Seat;
use crate::race::{
    Attack, Defence, MAX_RUNNERS, Penalty, PerRunner, Phase, Race, Runner, Side, Threat, Verdict,
    chance,
};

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
    let threat = race.oldest_strike(seat)?;
    let outlook = Outlook::of(race, seat)?;
    let priced = race
        .legal_defences(seat)
        .into_iter()
        .map(|defence| (outlook.price(threat, defence), defence));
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
    fighting: Penalty,
    actions: u8,
    thrown: [bool; 2],
}

impl<'a> Outlook<'a> {
    fn of(race: &'a Race, seat: Seat) -> Option<Outlook<'a>> {
        let me = race.runner(seat).filter(|runner| runner.is_running())?;
        let mut to_go = [f32::MAX; MAX_RUNNERS];
        let mut best = f32::MAX;
        for (other, runner) in race.seats().zip(race.runners()).filter(|(_, r)| r.is_running()) {
            to_go[other.index()] = rounds_to_go(race, runner);
            if other != seat {
                best = best.min(to_go[other.index()]);
            }
        }
        let certainty = 1.0 / (tune(0) + tune(1) * best.sqrt());
        let mut menace = to_go.map(|time| fade((time - best).min(1e3) * certainty));
        menace[seat.index()] = 0.0;
        Some(Outlook {
            race,
            seat,
            me,
            to_go,
            menace,
            room: [1.0; MAX_RUNNERS],
            certainty,
            fighting: Penalty::NONE,
            actions: me.actions(),
            thrown: [0, 1].map(|slot| !me.holds(slot)),
        })
    }

    fn best_attack(&self) -> Option<Attack> {
        let all: f32 = self.menace.iter().sum();
        let mut best = (0.0, None);
        let mut weigh = |attack: Attack| {
            if self.can_afford(attack) {
                let mut gain = -self.setback(self.own_loss(attack)) * all;
                self.each_loss(attack, |rival, loss| {
                    gain += self.menace[rival] * self.setback(loss.within(self.room[rival]));
                });
                if gain > best.0 {
                    best = (gain, Some(attack));
                }
            }
        };
        // Setting a rival back for good is worth no more than his whole menace.
        let least = self.setback(rounds(crate::race::cost::ATTACK) * tune(2)) * all;
        let matters = |rival: &Seat| self.menace[rival.index()] > least;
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
        let spent =
            matches!(attack, Attack::Throw { weapon, .. } if self.thrown[usize::from(weapon)]);
        !spent
            && attack.actions() <= self.actions
            && !self.me.stalls(self.fighting + attack.cost(), true)
    }

    fn commit(&mut self, attack: Attack) {
        let mut losses = PerRunner::new();
        self.each_loss(attack, |rival, loss| losses.push((rival, loss)));
        for (rival, loss) in losses {
            self.menace[rival] *= 1.0 - self.setback(loss.within(self.room[rival]));
            self.room[rival] *= 1.0 - loss.passing.min(1.0) * tune(3);
        }
        self.fighting += attack.cost();
        self.actions = self.actions.saturating_sub(attack.actions());
        if let Attack::Throw { weapon, .. } = attack {
            self.thrown[usize::from(weapon)] = true;
        }
    }

    fn each_loss(&self, attack: Attack, mut note: impl FnMut(usize, Loss)) {
        let runners = self.race.runners();
        match attack.target().map(Seat::index) {
            Some(rival) => {
                note(rival, estimate::attack(attack, self.me, &runners[rival], self.to_go[rival]));
            }
            None => {
                let path = self.race.in_the_path_of(self.seat).into_iter().map(Seat::index);
                for (rival, reached) in path.zip(CAUGHT) {
                    let passing = reached * estimate::block(&runners[rival]);
                    note(rival, Loss { passing, lasting: 0.0 });
                }
            }
        }
    }

    fn own_loss(&self, attack: Attack) -> f32 {
        let recoil = attack.target().map_or(0.0, |target| {
            let target = &self.race.runners()[target.index()];
            estimate::recoil(attack, self.me, target, self.to_go[self.seat.index()])
        });
        (rounds(attack.cost()) + recoil) * tune(2)
    }

    /// The share of a runner's odds that losing this much time takes away.
    fn setback(&self, time: f32) -> f32 {
        1.0 - fade(time * self.certainty)
    }

    /// What a defence is expected to cost him, less what it costs an attacker who matters.
    fn price(&self, threat: Threat, defence: Defence) -> f32 {
        let Threat { attacker, attack, strike, .. } = threat;
        let (rival, stats) = (&self.race.runners()[attacker.index()], self.me.stats());
        let share = self.menace[attacker.index()] / self.menace.iter().sum::<f32>();
        let room = 1.0 - rounds(self.race.declared_cost(self.seat).capped());
        let to_go = self.to_go[self.seat.index()];
        let hit = estimate::hit(attack, rival, self.me, to_go, strike.is_natural_20());
        let if_hit = (rounds(defence.cost(false)) + hit.passing).min(room) + hit.lasting;

        let Some(bonus) = defence.bonus(stats, attack.is_armed(rival.stats())) else {
            let riposte = Attack::riposte(stats, attacker);
            let back = estimate::hit(riposte, self.me, rival, self.to_go[attacker.index()], false);
            let connects =
                if defence == Defence::Counter { chance::connects(stats.strike()) } else { 0.0 };
            return if_hit - share * connects as f32 * back.lasting;
        };
        let odds = |verdict: Verdict| chance::verdict(strike, bonus, verdict) as f32;
        let lands = odds(Verdict::Lands);
        let tangled = match attack {
            Attack::Trip { .. } => odds(Verdict::Tied) * estimate::tangle() * (room - share),
            _ => 0.0,
        };
        lands * if_hit + (1.0 - lands) * rounds(defence.cost(true)).min(room) + tangled
    }
}

/// The chance that a body block's 2d4 reaches the nearest runner, the next, and so on.
const CAUGHT: [f32; 8] = [1.0, 1.0, 0.9375, 0.8125, 0.625, 0.375, 0.1875, 0.0625];

/// Close to e^−x, but quicker, and the same on every platform.
fn fade(x: f32) -> f32 {
    let root = 1.0 / (1.0 + x.max(0.0) * 0.125);
    let square = root * root;
    (square * square) * (square * square)
}

fn tune(index: usize) -> f32 {
    [0.2, 0.15, 1.0, 0.8][index]
}
