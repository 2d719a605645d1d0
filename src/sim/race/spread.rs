//! How much of a round a runner may lose, and how likely each amount is.

use super::lanes::{Lanes, sum};
use crate::race::Penalty;

pub const STEPS: usize = 8;
/// The losses that are told apart, in percent: the fifths, and a good parry with or without one.
const PERCENTS: [u16; STEPS] = [0, 5, 20, 25, 40, 60, 80, 100];
/// The same, in rounds.
pub const LOSSES: Lanes = Lanes::from_array([0.0, 0.05, 0.2, 0.25, 0.4, 0.6, 0.8, 1.0]);

const fn nearest_step(percent: u16) -> usize {
    let mut step = 0;
    while step + 1 < STEPS && 2 * percent > PERCENTS[step] + PERCENTS[step + 1] {
        step += 1;
    }
    step
}

/// The step that any two add up to.
const SUMS: [[usize; STEPS]; STEPS] = {
    let (mut sums, mut at) = ([[0; STEPS]; STEPS], 0);
    while at < STEPS * STEPS {
        sums[at / STEPS][at % STEPS] = nearest_step(PERCENTS[at / STEPS] + PERCENTS[at % STEPS]);
        at += 1;
    }
    sums
};

/// The chance of each of [`LOSSES`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread([f32; STEPS]);

impl Spread {
    pub const NOTHING: Spread = Spread([1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);

    /// Otherwise he loses nothing.
    pub fn of(outcomes: impl IntoIterator<Item = (f32, Penalty)>) -> Spread {
        let mut steps = Spread::NOTHING.0;
        for (chance, cost) in outcomes {
            steps[0] -= chance;
            steps[nearest_step(cost.capped().0)] += chance;
        }
        Spread(steps)
    }

    /// This loss and another on top, which stop at a whole round.
    pub fn and(self, other: Spread) -> Spread {
        if self.0[0] == 1.0 {
            return other;
        }
        let mut steps = [0.0; STEPS];
        for (first, chance) in self.steps() {
            for (second, &step) in other.0.iter().zip(&SUMS[first]) {
                steps[step] += chance * second;
            }
        }
        Spread(steps)
    }

    /// With a sure cost on top.
    #[inline]
    pub fn plus(self, cost: Penalty) -> Spread {
        let mut steps = [0.0; STEPS];
        let sums = &SUMS[nearest_step(cost.capped().0)];
        for (step, chance) in self.steps() {
            steps[sums[step]] += chance;
        }
        Spread(steps)
    }

    /// This loss so often, and otherwise none.
    #[inline]
    pub fn sometimes(self, often: f32) -> Spread {
        Spread((self.lanes() * often + Spread::NOTHING.lanes() * (1.0 - often)).to_array())
    }

    /// The mean of a figure that is known for each of [`LOSSES`].
    #[inline]
    pub fn expect(self, by_loss: Lanes) -> f32 {
        sum(self.lanes() * by_loss)
    }

    /// Turns a figure for each whole loss into its mean for each loss that comes on top of this.
    #[inline]
    pub fn ahead_of(self, by_loss: Lanes) -> Lanes {
        let after = |step: usize| Lanes::from_array(SUMS[step].map(|sum| by_loss.as_array()[sum]));
        self.steps().fold(Lanes::ZERO, |sum, (step, chance)| sum + after(step) * chance)
    }

    #[inline]
    pub fn mean(self) -> f32 {
        self.expect(LOSSES)
    }

    #[inline]
    pub fn variance(self) -> f32 {
        self.expect(LOSSES * LOSSES) - self.mean() * self.mean()
    }

    /// Each step that may come about, and its chance.
    #[inline]
    pub fn steps(self) -> impl Iterator<Item = (usize, f32)> {
        let mut possible = self.lanes().simd_gt(Lanes::splat(1e-5)).to_bitmask();
        std::iter::from_fn(move || {
            let step = possible.trailing_zeros() as usize;
            possible &= possible.wrapping_sub(1);
            Some((step, *self.0.get(step)?))
        })
    }

    /// The likeliest loss, and its chance.
    pub fn likeliest(self) -> (f32, f32) {
        let outcomes = LOSSES.to_array().into_iter().zip(self.0);
        outcomes.fold((0.0, 0.0), |best, next| if next.1 > best.1 { next } else { best })
    }

    /// The losses that these shares of all outcomes stay within.
    #[inline]
    pub fn quantiles(self, shares: Lanes) -> Lanes {
        let (mut below, mut losses) = (0.0, Lanes::ZERO);
        for (chance, &next) in self.0.iter().zip(&LOSSES.as_array()[1..]) {
            below += chance;
            losses = shares.simd_gt(Lanes::splat(below)).select(Lanes::splat(next), losses);
        }
        losses
    }

    #[inline]
    fn lanes(self) -> Lanes {
        Lanes::from_array(self.0)
    }
}
