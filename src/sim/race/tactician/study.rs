//! A close look at attacks on one rival: his chance after each pair of losses that the round
//! could bring him and his target, weighted by the rules' own chances.

use arrayvec::ArrayVec;

use super::{PATIENCE, Planner};
use crate::basics::Seat;
use crate::race::{Penalty, Side, cost};
use crate::sim::race::arsenal::MOST_KINDS;
use crate::sim::race::estimate::{MOST_REPEATS, Prospect, Victim};
use crate::sim::race::lanes::Lanes;
use crate::sim::race::scene::Scene;
use crate::sim::race::spread::{LOSSES, STEPS, Spread};

impl Planner<'_> {
    pub(super) fn study(&mut self, target: Seat, side: Side) {
        let Planner { race, forecast, seat, .. } = *self;
        let [mine, his] = [seat, target].map(|seat| forecast.lost[seat.index()]);
        let scene = Scene::of(forecast, seat, &[(target, LOSSES)]);
        let mut table = Table { scene: &scene, rows: [None; STEPS] };
        let running = his.expect(table.after(mine));
        let stake = running * (1.0 - running);

        let (victim, share) = (forecast.victim(race, target), forecast.share(seat, target));
        let arsenal = forecast.scouting.arsenal(seat, target).on(side);
        let beyond_the_table = |prospect: &Prospect| {
            let out = prospect.lasting(Victim { slowed: 0.0, ..victim });
            [self.recoil(prospect), out, prospect.lasting(victim) - out]
        };
        let harms: ArrayVec<_, MOST_KINDS> = arsenal.iter().map(beyond_the_table).collect();
        let price = if side == Side::Beside { cost::ATTACK } else { cost::BEHIND };
        let mut to_beat = -PATIENCE * stake;
        for times in 1..=MOST_REPEATS as u8 {
            let by_loss = his.ahead_of(table.after(mine.plus(Penalty(price.0 * u16::from(times)))));
            let caution =
                (forecast.scouting.judgement.caution + self.wariness) * f32::from(times) * stake;
            let mut best = f32::MIN;
            for (prospect, harms) in arsenal.iter().zip(&harms) {
                let [recoil, out, slowed] = harms.map(|harm| at_least_once(harm, times));
                let chance = prospect.spreads[usize::from(times) - 1].expect(by_loss);
                let (own, others) = (chance * (1.0 - recoil) + 1e-6, 1.0 - chance);
                let [if_on, if_out] =
                    [slowed, 1.0].map(|cut| own / (own + others * (1.0 - share * cut)));
                let gain = if_on + out * (if_out - if_on) - running - caution;
                self.consider(prospect.attack, times, gain);
                best = best.max(gain);
            }
            if best < to_beat {
                break;
            }
            to_beat = best;
        }
    }
}

#[inline]
fn at_least_once(chance: f32, tries: u8) -> f32 {
    1.0 - (0..tries).fold(1.0, |never, _| never * (1.0 - chance))
}

/// His chance after each loss of his own, a row each, and each of his target's.
struct Table<'a> {
    scene: &'a Scene<'a>,
    rows: [Option<Lanes>; STEPS],
}

impl Table<'_> {
    #[inline]
    fn after(&mut self, mine: Spread) -> Lanes {
        let mut sum = Lanes::ZERO;
        for (step, chance) in mine.steps() {
            let lost = Lanes::splat(LOSSES.as_array()[step]);
            sum += *self.rows[step].get_or_insert_with(|| self.scene.chances(lost)) * chance;
        }
        sum
    }
}
