//! Many games played at once by the live rules: odds, and the computer's best play.

pub mod race;

pub mod running_man;

mod trials;

pub use trials::{Tally, Trials};
