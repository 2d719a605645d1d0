//! Whether to throw a body block, which catches too many runners for a table of every outcome.

use super::{PATIENCE, Planner};
use crate::basics::Seat;
use crate::race::{Attack, Penalty, PerRunner, cost};
use crate::sim::race::estimate;
use crate::sim::race::lanes::{Lanes, sum};
use crate::sim::race::scene::Scene;
use crate::sim::race::spread::Spread;

/// Orders in which to take eight even shares of all outcomes, each with little likeness to the rest.
const STRATA: [[u8; 8]; 7] = [
    [0, 1, 2, 3, 4, 5, 6, 7],
    [2, 5, 7, 0, 4, 1, 6, 3],
    [4, 7, 0, 3, 2, 1, 6, 5],
    [6, 1, 3, 4, 2, 0, 7, 5],
    [3, 2, 7, 4, 0, 6, 5, 1],
    [1, 6, 2, 7, 4, 3, 5, 0],
    [5, 3, 1, 2, 7, 4, 6, 0],
];

impl Planner<'_> {
    /// Takes a close look if, at a rough one, it gains him more than this.
    pub(super) fn think_of_blocking(&mut self, least_gain: f32) {
        let Planner { race, forecast, seat, kept, .. } = *self;
        let gain = |cut: f32| cut * forecast.per_rival(seat) - (1.0 - kept * kept);
        let cut = |rival: Seat, nearer: usize| {
            let lost = forecast.scouting.blocked[rival.index()];
            forecast.chances[rival.index()]
                * (1.0 - lost.expect(forecast.odds_left))
                * estimate::caught(nearer)
        };
        let at_most = |rival: Seat| {
            cut(rival, 0) * f32::from((rival != seat) & race.may_meet_block(seat, rival))
        };
        if gain(race.seats().map(at_most).sum()) <= least_gain {
            return;
        }
        let path = race.in_the_path_of(seat);
        let gain = gain(path.iter().zip(0..).map(|(&rival, nearer)| cut(rival, nearer)).sum());
        if !self.contends {
            self.consider(Attack::BodyBlock, 1, gain);
        } else if gain > least_gain {
            self.study_block(&path);
        }
    }

    fn study_block(&mut self, path: &[Seat]) {
        let [running, blocking] = [0, 1].map(|times| self.after_blocks(times, path, 0));
        let stake = running * (1.0 - running);
        if blocking - running < -PATIENCE * stake * 0.5 {
            return;
        }
        // Eight outcomes are enough to reject a block, but too few to choose one by.
        let refined = |times: u8, first: f32| 0.5 * (first + self.after_blocks(times, path, 1));
        let running = refined(0, running);
        let chances = [refined(1, blocking), refined(2, self.after_blocks(2, path, 0))];
        let caution = self.forecast.scouting.judgement.caution_to_block + 2.0 * self.wariness;
        for (times, chance) in (1..).zip(chances) {
            let gain = chance - running - caution * f32::from(times) * stake;
            self.consider(Attack::BodyBlock, times, gain);
        }
    }

    /// His mean chance over one of two sets of eight typical outcomes.
    fn after_blocks(&self, times: u8, path: &[Seat], set: usize) -> f32 {
        let Planner { forecast, seat, .. } = *self;
        let typical = |lost: Spread, turn: usize| {
            let order = STRATA[(turn * (set + 1) + set) % STRATA.len()].map(f32::from);
            let offset = if (turn + set).is_multiple_of(2) { 0.25 } else { 0.75 };
            lost.quantiles((Lanes::from_array(order) + offset) * 0.125)
        };
        let caught = path.iter().zip(0..).map(|(&rival, nearer)| {
            let toll = forecast.scouting.blocked[rival.index()].sometimes(estimate::caught(nearer));
            let lost = (0..times).fold(forecast.lost[rival.index()], |lost, _| lost.and(toll));
            (rival, typical(lost, nearer + 1))
        });
        let scene = Scene::of(forecast, seat, &caught.collect::<PerRunner<_>>());
        let price = Penalty(cost::BODY_BLOCK.0 * u16::from(times));
        sum(scene.chances(typical(forecast.lost[seat.index()].plus(price), 0))) * 0.125
    }
}
