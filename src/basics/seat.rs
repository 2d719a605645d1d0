use serde::{Deserialize, Serialize};

/// A competitor's place in one game. The rules know competitors by seat alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The seats of a game with `count` competitors, in order.
    pub fn all(count: usize) -> impl DoubleEndedIterator<Item = Seat> + ExactSizeIterator + Clone {
        (0..u8::try_from(count).unwrap_or(u8::MAX)).map(Seat)
    }
}
