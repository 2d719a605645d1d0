use rayon::prelude::*;

use crate::dice::Casual;

/// Trials that share one run of dice. It is fixed so that results do not depend on threads.
const BATCH: u64 = 128;

/// Whole-number counts over some trials. Floats would add up differently on different threads.
pub trait Tally: Default + Send {
    fn merge(&mut self, other: Self);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trials {
    pub count: u64,
    pub seed: u64,
}

impl Trials {
    /// Enough for any share to be within one point, 19 times in 20.
    pub const FOR_ONE_POINT: u64 = 9_604;

    /// How many are enough for shares like these counts of `trials`. One far from a half needs fewer.
    pub fn for_one_point(trials: u64, counts: impl Iterator<Item = u64>) -> u64 {
        // Two more each way (Agresti and Coull) keep a share of none from looking certain.
        let share = |count: u64| (count + 2) as f64 / (trials + 4) as f64;
        let widest = counts.map(share).map(|share| 4.0 * share * (1.0 - share)).fold(0.0, f64::max);
        (Trials::FOR_ONE_POINT as f64 * widest).ceil() as u64
    }

    /// In points, how far off any of those shares may be, 19 times in 20.
    pub fn margin(trials: u64, counts: impl Iterator<Item = u64>) -> f64 {
        (Trials::for_one_point(trials, counts) as f64 / trials.max(1) as f64).sqrt()
    }

    /// Plays every trial on the current rayon pool, telling `progress` how many just finished.
    pub fn tally<T: Tally>(
        self,
        progress: impl Fn(u64) + Sync,
        trial: impl Fn(&mut Casual, &mut T) + Sync,
    ) -> T {
        let base = Casual::seeded(self.seed).next_seed();
        let play_batch = |batch: u64| {
            let mut dice = Casual::seeded(base.wrapping_add(batch));
            let mut tally = T::default();
            let size = BATCH.min(self.count - batch * BATCH);
            (0..size).for_each(|_| trial(&mut dice, &mut tally));
            progress(size);
            tally
        };
        (0..self.count.div_ceil(BATCH)).into_par_iter().map(play_batch).reduce(
            T::default,
            |mut sum, tally| {
                sum.merge(tally);
                sum
            },
        )
    }
}
