//! Many games played at once by the live rules: odds, and the computer's best play.

mod trials;

pub use trials::{Tally, Trials};
