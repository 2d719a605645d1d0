use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

pub const LAP: Centimetres = Centimetres(50_000);
pub const ROUND_SECONDS: u32 = 15;

/// A distance along the track. Every move is a whole number of these, so nothing is rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Centimetres(pub i32);

impl Centimetres {
    /// One round's running: 5 m for each point of Speed, less the penalty.
    pub fn covered(speed: u16, penalty: Penalty) -> Centimetres {
        Centimetres(5 * i32::from(speed) * i32::from(100 - penalty.capped().0))
    }

    pub fn of_laps(laps: u8) -> Centimetres {
        Centimetres(LAP.0 * i32::from(laps))
    }

    pub fn metres(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// How far past the start line this is, on whichever lap.
    pub fn round_the_oval(self) -> Centimetres {
        Centimetres(self.0.rem_euclid(LAP.0))
    }

    /// The lap being run, from 1. A runner who is home is still on the last.
    pub fn lap(self, laps: u8) -> u8 {
        u8::try_from(self.0 / LAP.0 + 1).map_or(laps, |lap| lap.min(laps))
    }
}

impl Add for Centimetres {
    type Output = Centimetres;

    fn add(self, other: Centimetres) -> Centimetres {
        Centimetres(self.0 + other.0)
    }
}

impl Sub for Centimetres {
    type Output = Centimetres;

    fn sub(self, other: Centimetres) -> Centimetres {
        Centimetres(self.0 - other.0)
    }
}

/// A share of one round's running that is lost, in percent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Penalty(pub u16);

impl Penalty {
    pub const NONE: Penalty = Penalty(0);
    pub const STANDSTILL: Penalty = Penalty(100);

    pub fn capped(self) -> Penalty {
        self.min(Penalty::STANDSTILL)
    }
}

impl Add for Penalty {
    type Output = Penalty;

    fn add(self, other: Penalty) -> Penalty {
        Penalty(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Penalty {
    fn add_assign(&mut self, other: Penalty) {
        *self = *self + other;
    }
}

impl Sum for Penalty {
    fn sum<I: Iterator<Item = Penalty>>(penalties: I) -> Penalty {
        penalties.fold(Penalty::NONE, Add::add)
    }
}

impl std::fmt::Display for Penalty {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}%", self.0)
    }
}

/// Time since the round opened. It displays to a tenth of a second, without a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Millis(pub u16);

impl Millis {
    pub fn seconds(self) -> f64 {
        f64::from(self.0) / 1_000.0
    }
}

impl std::fmt::Display for Millis {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let tenths = (u32::from(self.0) + 50) / 100;
        write!(f, "{}.{}", tenths / 10, tenths % 10)
    }
}
