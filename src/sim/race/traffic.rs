//! Who is on course to meet whom.

use super::Forecast;
use crate::race::{LAP, REACH};

/// A meeting further off than this many rounds is likely to be upset by some other fight.
const SOON: f32 = 3.0;
const REACH_IN_LAPS: f32 = REACH.0 as f32 / LAP.0 as f32;

/// A figure for the next round, one for the next few, and one for the rest of the race.
pub(super) type Traffic = [f32; 3];

/// For each span of [`Traffic`], the line along which a meeting counts for less as it recedes.
pub(super) fn spans(horizon: f32) -> [(f32, f32); 3] {
    let left = horizon - 1.0;
    [(1.0, 8.0), (SOON, 1.5), (f32::MAX, 1.6)].map(|(span, sharpness): (f32, f32)| {
        if left > 0.0 { (sharpness + 0.5, sharpness / span.min(left + 0.01)) } else { (0.0, 0.0) }
    })
}

impl Forecast<'_> {
    /// What lies ahead if he loses so much more of this round. Contacts are found at full speed,
    /// so lost ground can carry him past a fighter unseen, or back into his path.
    /// Only the simple styles can be counted on to fight, so only their meetings are counted.
    pub(super) fn traffic(&self, at: usize, lost: f32) -> Traffic {
        let (harm, habit) = (&self.scouting.harm[at], self.scouting.habit[at]);
        let others = if habit > 0.0 { &self.running } else { &self.fighters };
        let mut sum = [0.0; 3];
        for other in others.iter().map(|seat| seat.index()).filter(|&other| other != at) {
            // One who is hit this round will be somewhere else.
            let toll = (harm[other] + habit) * (1.0 - self.incoming[other].min(0.8));
            for (sum, meets) in sum.iter_mut().zip(self.meeting([at, other], [lost, 0.0])) {
                *sum += toll * meets;
            }
        }
        sum
    }

    /// How surely two runners will meet, if each loses so much more of this round.
    #[inline]
    pub(super) fn meeting(&self, [at, other]: [usize; 2], lost: [f32; 2]) -> Traffic {
        let spot = |at: usize, lost: f32| self.spot[at] - lost * self.pace[at];
        let closing = self.pace[at] - self.pace[other];
        let gap = (spot(other, lost[1]) - spot(at, lost[0])) * 1.0_f32.copysign(closing);
        let gap = round_the_oval(gap + REACH_IN_LAPS + FAR_ENOUGH) - 2.0 * REACH_IN_LAPS;
        let wait = gap / (closing.abs() + 1e-4);
        let [next, soon, ever] = self.spans;
        let within = |(start, slope): (f32, f32)| (start - wait * slope).clamp(0.0, 1.0);
        [within(next), within(soon), within(ever)]
    }

    /// How far round the oval the other will be ahead of him, from −½ to ½ a lap.
    pub(super) fn gap(&self, at: usize, other: usize) -> f32 {
        round_the_oval(self.spot[other] - self.spot[at] + 1.5) - 0.5
    }
}

/// More laps than anyone runs in a round, added to keep a position from going below zero.
const FAR_ENOUGH: f32 = 16.0;

/// `fract` would be a library call on the commonest targets.
pub(super) fn round_the_oval(laps: f32) -> f32 {
    laps - (laps as i32) as f32
}
