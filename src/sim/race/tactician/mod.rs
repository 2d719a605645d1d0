//! A runner who attacks only when it does more for his chances than running would.
//!
//! An attack's plain worth is what it costs the rivals, each weighted by his chance of winning,
//! less what it costs the attacker. While he can still win, a fitted network corrects that for the
//! traffic and the state of the race. He keeps adding the worthiest attack until none is worth it.

mod inputs;

use std::cell::OnceCell;

pub use inputs::AttackInputs;

use super::estimate::{self, Loss, fade, rounds};
use super::forecast::total;
use super::traffic::Traffic;
use super::{BySeat, Forecast, Plan};
use crate::basics::Seat;
use crate::race::{
    Attack, MAX_RUNNERS, MAX_THROWN, Penalty, PerRunner, Phase, Race, Runner, Side, cost,
};

/// With less chance than this, he goes by plain worth alone.
const CONTENDER: f32 = 0.015;
/// His own time counts for more than a rival's, since fighting tends to leave him among fighters.
const THRIFT: f32 = 1.25;
/// With nobody this many rounds from him and the win out of reach, he has no place to lose...
const ADRIFT: f32 = 2.0;
/// ...so he spends his time freely on the leaders as they pass.
const THRIFT_ADRIFT: f32 = 0.4;
/// Puts a round's gain on the network's scale.
const WORTH_OF_A_ROUND: f32 = 10.0;

/// An attack that he could add, which beats running on if its worth is above zero.
#[derive(Clone, Copy, Debug)]
pub struct Idea {
    pub attack: Attack,
    pub worth: f32,
    /// What the network judged it from, if he is a contender.
    pub inputs: Option<AttackInputs>,
}

/// One runner's orders for a round, as he builds them. Times are in rounds.
pub struct Planner<'a> {
    race: &'a Race,
    forecast: &'a Forecast<'a>,
    seat: Seat,
    me: &'a Runner,
    /// Each rival's chance of winning, after the attacks planned so far.
    menace: BySeat<f32>,
    /// How much of this round each rival is expected to have left to lose.
    room: BySeat<f32>,
    contends: bool,
    /// What his own time is worth to him, against a rival's.
    thrift: f32,
    /// Who would run into his body block.
    path: OnceCell<PerRunner<Seat>>,
    /// What lies ahead of him, by the attacks' worth of time that he loses.
    traffic: [OnceCell<Traffic>; 6],
    fighting: Penalty,
    actions: u8,
    in_hand: [bool; MAX_THROWN],
}

impl<'a> Planner<'a> {
    /// There is none unless he is running and declarations are open.
    pub fn new(race: &'a Race, seat: Seat, forecast: &'a Forecast<'a>) -> Option<Planner<'a>> {
        let me =
            race.runner(seat).filter(|me| me.is_running() && race.phase() == Phase::Declare)?;
        let own_time = forecast.to_go[seat.index()];
        let near = forecast.to_go.iter().filter(|&time| (time - own_time).abs() <= ADRIFT);
        let contends = forecast.chances[seat.index()] > CONTENDER;
        let mut planner = Planner {
            race,
            forecast,
            seat,
            me,
            menace: forecast.rivals_of(seat),
            room: [1.0; MAX_RUNNERS],
            contends,
            thrift: if contends || near.count() > 1 { THRIFT } else { THRIFT_ADRIFT },
            path: OnceCell::new(),
            traffic: Default::default(),
            fighting: Penalty::NONE,
            actions: me.actions(),
            in_hand: [0, 1].map(|slot| me.holds(slot)),
        };
        race.declared(seat).iter().for_each(|&attack| planner.commit(attack));
        Some(planner)
    }

    /// Whether he has chance enough for the network to be asked.
    pub fn contends(&self) -> bool {
        self.contends
    }

    pub fn best_plan(mut self) -> Plan {
        let mut plan = Plan::new();
        loop {
            let mut best = (0.0, None);
            self.each_idea(|idea| {
                if idea.worth > best.0 {
                    best = (idea.worth, Some(idea.attack));
                }
            });
            let Some(attack) = best.1 else { return plan };
            self.commit(attack);
            plan.push(attack);
        }
    }

    /// For each rival in reach, the best way to fell him and the best way to wound him, and then
    /// the attacks on those behind.
    pub fn each_idea(&self, mut note: impl FnMut(&Idea)) {
        // Even putting a rival out is worth no more than his whole menace.
        let cheapest = self.setback(rounds(cost::ATTACK) * self.thrift) * total(self.menace);
        let matters = |rival: &Seat| self.menace[rival.index()] > cheapest;
        let mut offer = |attacks: &[Attack]| {
            let affordable = attacks.iter().filter(|&&attack| self.can_afford(attack));
            let appraised = affordable.map(|&attack| self.appraise(attack));
            if let Some(best) = appraised.reduce(|a, b| if b.gain > a.gain { b } else { a }) {
                note(&self.judge(best));
            }
        };
        // Among fighters, an attack on anyone may pay by changing who meets whom.
        let jockeys = self.contends && !self.forecast.fighters.is_empty();
        let beside = || self.race.in_reach(self.seat, Side::Beside);
        let menace = |rival: &Seat| self.menace[rival.index()];
        let foremost = beside().filter(|_| jockeys).max_by(|a, b| menace(a).total_cmp(&menace(b)));
        for target in beside() {
            let fights = self.forecast.scouting.habit[target.index()] > 0.0;
            if matters(&target) || jockeys && fights || Some(target) == foremost {
                offer(&[Attack::Trip { target }, Attack::Sideswipe { target }]);
            }
            if matters(&target) {
                offer(&[
                    Attack::Clothesline { target },
                    Attack::riposte(self.me.stats(), target),
                    Attack::Throw { target, weapon: 0 },
                    Attack::Throw { target, weapon: 1 },
                ]);
            }
        }
        let behind = || self.race.in_reach(self.seat, Side::Behind);
        if behind().any(|rival| jockeys || matters(&rival)) {
            offer(&[Attack::BodyBlock]);
        }
        behind().filter(matters).for_each(|target| offer(&[Attack::Behind { target }]));
    }

    pub fn commit(&mut self, attack: Attack) {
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

    fn can_afford(&self, attack: Attack) -> bool {
        !matches!(attack, Attack::Throw { weapon, .. } if !self.in_hand[usize::from(weapon)])
            && attack.actions() <= self.actions
            && !self.me.stalls(self.fighting + attack.cost(), true)
    }

    fn appraise(&self, attack: Attack) -> Appraisal {
        let recoil = attack.target().map_or(0.0, |target| {
            let target = self.race.runners()[target.index()].stats();
            estimate::recoil(attack, self.forecast.victim(self.race, self.seat), target)
        });
        let (price, per_menace) = (rounds(attack.cost()) + recoil, 1.0 / total(self.menace));
        let mut sum = Appraisal {
            attack,
            price,
            gain: -self.setback(price * self.thrift),
            weighted: Loss::default(),
            target: self.seat.index(),
            loss: Loss::default(),
        };
        self.each_loss(attack, |rival, loss| {
            let share = self.menace[rival] * per_menace;
            sum.gain += share * self.setback(loss.within(self.room[rival]));
            sum.weighted.passing += share * loss.passing * self.room[rival];
            sum.weighted.lasting += share * loss.lasting;
            if self.menace[rival] > self.menace[sum.target] {
                (sum.target, sum.loss) = (rival, loss);
            }
        });
        sum
    }

    fn judge(&self, appraisal: Appraisal) -> Idea {
        let plain = appraisal.gain / self.forecast.certainty * WORTH_OF_A_ROUND;
        let inputs = self.contends.then(|| self.inputs(&appraisal, plain));
        let correction =
            inputs.as_ref().map_or(0.0, |inputs| self.forecast.judgement.attack.judge(inputs));
        Idea { attack: appraisal.attack, worth: plain + correction, inputs }
    }

    fn each_loss(&self, attack: Attack, mut note: impl FnMut(usize, Loss)) {
        if let Some(rival) = attack.target() {
            let victim = self.forecast.victim(self.race, rival);
            return note(rival.index(), estimate::attack(attack, self.me.stats(), victim));
        }
        let path = self.path.get_or_init(|| self.race.in_the_path_of(self.seat));
        for (nearer, rival) in path.iter().map(|seat| seat.index()).enumerate() {
            note(rival, estimate::block(&self.race.runners()[rival], nearer));
        }
    }

    /// The share of a runner's odds that losing this much time takes away.
    fn setback(&self, time: f32) -> f32 {
        1.0 - fade(time * self.forecast.certainty)
    }
}

/// What an attack is expected to do, worked out from the rules' chances.
#[derive(Clone, Copy)]
struct Appraisal {
    attack: Attack,
    /// What it costs him.
    price: f32,
    /// The share by which it improves his odds.
    gain: f32,
    /// What it costs his rivals, each by his share of their chances.
    weighted: Loss,
    /// The likeliest winner of those it harms, and what he loses.
    target: usize,
    loss: Loss,
}
