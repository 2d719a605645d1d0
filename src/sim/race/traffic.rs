//! Who is on course to meet whom. Contacts are found at full speed, so lost ground can carry a
//! runner past a fighter unseen, or back into his path.

use super::lanes::{Lanes, within};
use super::{Forecast, Judgement, laps};
use crate::race::REACH;

/// More laps than anyone runs in a round, added to keep a gap from going below zero.
const FAR_ENOUGH: f32 = 16.0;
/// A wait, in rounds, that no race outlasts.
pub const NEVER: Lanes = Lanes::from_array([2e3; 8]);

/// Where a runner starts the next round, in eight ways that this one might end.
#[derive(Clone, Copy)]
pub struct Course {
    spot: Lanes,
    /// The rounds until his first fight from there.
    pub calm: Lanes,
    pace: f32,
    /// How likely he is to be there.
    steady: f32,
}

impl Course {
    pub const UNUSED: Course = Course { spot: Lanes::ZERO, calm: NEVER, pace: 0.0, steady: 0.0 };

    #[inline]
    pub fn after(forecast: &Forecast, at: usize, lost: Lanes) -> Course {
        let pace = forecast.pace[at];
        Course { spot: forecast.spot[at] - lost * pace, calm: NEVER, pace, steady: 1.0 }
    }

    #[inline]
    pub fn likeliest(forecast: &Forecast, at: usize) -> Course {
        let (lost, steady) = forecast.likeliest[at];
        Course { steady, ..Course::after(forecast, at, Lanes::splat(lost)) }
    }

    /// The rounds until they are in reach of each other.
    #[inline(always)]
    fn wait(&self, other: &Course) -> Lanes {
        let closing = self.pace - other.pace;
        let gap = (other.spot - self.spot) * 1.0_f32.copysign(closing) + (laps(REACH) + FAR_ENOUGH);
        let apart = gap - Lanes::from_i32x8(gap.fast_trunc_int()) - 2.0 * laps(REACH);
        (apart * (1.0 / (closing.abs() + 1e-4))).fast_max(Lanes::ZERO)
    }
}

/// How much a meeting counts, by how far off it is.
#[derive(Clone, Copy, Default)]
pub struct Traffic {
    /// For the next few rounds and for the rest of the race, the line along which it fades.
    soon: [Lanes; 2],
    ever: [Lanes; 2],
    due_soon: Lanes,
    due_first: Lanes,
    due_ever: Lanes,
    edge_of_first: Lanes,
    horizon: Lanes,
    due_later: f32,
    unsteadiness: f32,
}

impl Traffic {
    #[inline]
    pub fn within(horizon: f32, judgement: &Judgement) -> Traffic {
        let line = |rounds: f32, edge: f32| {
            let line = if rounds > 0.0 { [edge + 0.5, edge / (rounds + 0.01)] } else { [0.0; 2] };
            line.map(Lanes::splat)
        };
        Traffic {
            soon: line(judgement.soon.min(horizon), judgement.edge_of_soon),
            ever: line(horizon, judgement.edge_of_ever),
            due_soon: Lanes::splat(judgement.due_soon),
            due_first: Lanes::splat(judgement.due_first),
            due_ever: Lanes::splat(judgement.due_ever),
            edge_of_first: Lanes::splat(judgement.edge_of_first),
            horizon: Lanes::splat(horizon),
            due_later: judgement.due_later,
            unsteadiness: judgement.unsteadiness,
        }
    }

    /// When a fight would throw them both off course.
    #[inline(always)]
    pub fn fight(&self, one: &Course, other: &Course) -> Lanes {
        one.wait(other) + (1.0 - one.steady * other.steady) * self.unsteadiness
    }

    /// What to allow for their meetings in the rest of the race, at this toll for each.
    #[inline(always)]
    pub fn tolls(&self, one: &Course, other: &Course, toll: f32) -> Lanes {
        let (wait, calm) = (one.wait(other), one.calm.fast_min(other.calm));
        let along = |[start, slope]: [Lanes; 2]| within(start - wait * slope, 0.0, 1.0);
        let first = within((calm - wait) * self.edge_of_first + 1.0, 0.0, 1.0);
        let foreseen = along(self.soon) * self.due_soon
            + along(self.ever) * (first * self.due_first + self.due_ever);
        let later = (self.horizon - calm).fast_max(Lanes::ZERO);
        let lapping = (one.pace - other.pace).abs() * self.due_later;
        foreseen * (toll * one.steady * other.steady) + later * (toll * lapping)
    }
}
