//! A runner who attacks only when it does more for his chances than running would.
//!
//! A rough look sets what an attack costs him against what it costs his rivals, each weighted by
//! his chance of winning. A contender goes on to take a close look at whatever is promising. A
//! runner with no hope keeps to his own race, unless he has no place to lose either: then he
//! makes the leaders pay, and goes by the rough look alone.

mod block;
mod study;

use super::estimate::{self, Prospect, rounds};
use super::{Forecast, Plan};
use crate::basics::Seat;
use crate::race::{Attack, Penalty, Phase, Race, Runner, Side, Style, cost};

/// At a rough look, what his own time counts for against a rival's. It errs towards attacking.
const THRIFT: f32 = 0.7;
/// With nobody this many rounds from him, a runner has no place to lose.
const ADRIFT: f32 = 2.0;
/// A smaller gain than this is only rounding.
const LEAST_GAIN: f32 = 1e-5;
/// An attack may seem to lose him these log-odds, and more of it still be worth a look.
const PATIENCE: f32 = 0.2;
/// Among fighters, an attack may pay just by changing who meets whom. That is worth a close look if
/// his chance times his rivals' is above this for each pair of runners (the more there are, the
/// less can be foreseen)...
const STAKE_TO_JOCKEY: f32 = 0.0022;
/// ...and, for a block, if at a rough look it costs no more than this share of his odds.
const PRICE_TO_JOCKEY: f32 = 0.12;

impl Forecast<'_> {
    /// His attacks for the round, unless he has declared some already.
    pub fn best_plan(&self, race: &Race, seat: Seat) -> Plan {
        let is_free = race.phase() == Phase::Declare && race.declared(seat).is_empty();
        let me = race.runner(seat).filter(|me| me.is_running() && is_free);
        let contends = me.is_some() && self.contends(seat);
        let Some(me) = me.filter(|_| contends || self.is_adrift(seat)) else { return Plan::new() };
        let wariness = if contends { self.wariness() } else { 0.0 };
        let kept = (1.0 - self.setback(rounds(cost::ATTACK) * THRIFT)) / (1.0 + wariness);
        let mut planner = Planner {
            race,
            forecast: self,
            seat,
            me,
            contends,
            wariness,
            kept,
            best: None,
            gain: LEAST_GAIN,
        };
        planner.think();
        let repeat = |(attack, times): (Attack, u8)| std::iter::repeat_n(attack, times.into());
        planner.best.map_or_else(Plan::new, |best| repeat(best).collect())
    }

    fn is_adrift(&self, seat: Seat) -> bool {
        let is_near = |time: &&f32| (*time - self.to_go[seat.index()]).abs() <= ADRIFT;
        self.to_go.iter().filter(is_near).count() == 1
    }

    /// A lead is worth less when others will turn on the leader, and a target is in less need of
    /// attacking when others will do it.
    fn wariness(&self) -> f32 {
        let thinks = |at: &&usize| self.scouting.styles[**at] == Style::Tactician;
        let bystanders = self.peaceful.iter().filter(thinks).count().saturating_sub(2).min(4);
        self.scouting.judgement.wariness * bystanders as f32 * self.youth.min(1.0)
    }
}

struct Planner<'a> {
    race: &'a Race,
    forecast: &'a Forecast<'a>,
    seat: Seat,
    me: &'a Runner,
    contends: bool,
    /// The gain in log-odds that he wants from each attack, on top of his usual caution.
    wariness: f32,
    /// What is left of his odds after paying for one attack, at a rough look.
    kept: f32,
    /// The best attack so far, how many times he would make it, and what that gains him.
    best: Option<(Attack, u8)>,
    gain: f32,
}

impl Planner<'_> {
    fn think(&mut self) {
        let Planner { race, forecast, seat, contends, .. } = *self;
        let chance = forecast.chances[seat.index()];
        let pairs = forecast.running.len() * (forecast.running.len() - 1) / 2;
        let jockeys = contends
            && !forecast.fighters.is_empty()
            && chance * (1.0 - chance) > STAKE_TO_JOCKEY * pairs as f32;
        for (earlier, target) in race.in_reach(seat, Side::Beside).enumerate() {
            // Any one target will do to drop back, but moving a fighter moves his fights too.
            let shifts = jockeys && (earlier == 0 || forecast.scouting.fights[target.index()]);
            if shifts || self.glance(target, Side::Beside) {
                self.study(target, Side::Beside);
            }
        }
        let mut is_followed = false;
        for target in race.in_reach(seat, Side::Behind) {
            is_followed = true;
            if self.glance(target, Side::Behind) {
                self.study(target, Side::Behind);
            }
        }
        if is_followed && self.affords(Attack::BodyBlock, 1) {
            self.think_of_blocking(if jockeys { -PRICE_TO_JOCKEY } else { 0.0 });
        }
    }

    /// Takes a rough look, and says whether a close one is called for.
    #[inline]
    fn glance(&mut self, target: Seat, side: Side) -> bool {
        let Planner { race, forecast, seat, kept, .. } = *self;
        let share = forecast.share(seat, target);
        // A strike behind costs as much as three attacks.
        let kept = if side == Side::Beside { kept } else { kept * kept * kept };
        // Even putting him out is worth no more than his share.
        if share + kept <= 1.0 {
            return false;
        }
        let victim = forecast.victim(race, target);
        let arsenal = forecast.scouting.arsenal(seat, target);
        let at_best = forecast.setback(arsenal.most_lost) + arsenal.most_lasting(victim);
        if share * at_best + kept <= 1.0 {
            return false;
        }
        for prospect in arsenal.on(side) {
            let (kept, spared) =
                (kept * (1.0 - self.recoil(prospect)), 1.0 - prospect.lasting(victim));
            let (mut own, mut his) = (1.0, 1.0);
            for (times, spread) in (1..).zip(&prospect.spreads) {
                (own, his) = (own * kept, his * spared);
                let gain = own - 1.0 + share * (1.0 - his * spread.expect(forecast.odds_left));
                if gain <= 0.0 {
                    break;
                } else if self.contends {
                    return true;
                }
                self.consider(prospect.attack, times, gain);
            }
        }
        false
    }

    /// The share of his odds that an attack risks, beyond its cost.
    #[inline]
    fn recoil(&self, prospect: &Prospect) -> f32 {
        match prospect.attack {
            Attack::Behind { .. } => {
                estimate::trampling(self.me.stats(), self.forecast.victim(self.race, self.seat))
            }
            Attack::Trip { .. } => 1.0 - prospect.tangle.expect(self.forecast.odds_left),
            _ => 0.0,
        }
    }

    #[inline]
    fn consider(&mut self, attack: Attack, times: u8, gain: f32) {
        if gain > self.gain && self.affords(attack, times) {
            (self.best, self.gain) = (Some((attack, times)), gain);
        }
    }

    #[inline]
    fn affords(&self, attack: Attack, times: u8) -> bool {
        !matches!(attack, Attack::Throw { weapon, .. } if times > 1 || !self.me.holds(weapon))
            && attack.actions() * times <= self.me.actions()
            && !self.me.stalls(Penalty(attack.cost().0 * u16::from(times)), true)
    }
}
