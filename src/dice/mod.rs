//! Dice. The rules roll through [`Dice`] and never learn where the faces come from.

mod formula;
mod scripted;
mod stream;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

pub use formula::{Formula, FormulaError};
pub use scripted::Scripted;
pub use stream::{Seed, Stream, StreamPosition};

pub trait Dice {
    /// A face from 1 to `sides`.
    fn roll(&mut self, sides: u8) -> u8;

    /// An index below `count`, by lot. A lot with one entrant rolls nothing.
    fn lot(&mut self, count: usize) -> usize {
        match count {
            0 | 1 => 0,
            _ => usize::from(self.roll(u8::try_from(count).unwrap_or(u8::MAX)) - 1),
        }
    }

    /// Orders `items` by lot, first place first. Rolling all ones leaves them as they are.
    fn shuffle<T>(&mut self, items: &mut [T]) {
        for place in 0..items.len() {
            items.swap(place, place + self.lot(items.len() - place));
        }
    }
}

/// Maps 32-bit words to faces without bias, by Lemire's multiply-and-reject method.
#[inline]
fn face(words: &mut impl Rng, sides: u8) -> u8 {
    let sides = u32::from(sides);
    loop {
        let product = u64::from(words.next_u32()) * u64::from(sides);
        let low = product as u32;
        if low >= sides || low >= sides.wrapping_neg() % sides {
            return (product >> 32) as u8 + 1;
        }
    }
}

/// Quick dice for simulations and computer players, unrelated to any game's seed.
#[derive(Clone, Debug)]
pub struct Casual(Xoshiro256PlusPlus);

impl Casual {
    pub fn seeded(seed: u64) -> Casual {
        Casual(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A seed for further dice.
    pub fn next_seed(&mut self) -> u64 {
        self.0.next_u64()
    }
}

impl Dice for Casual {
    #[inline]
    fn roll(&mut self, sides: u8) -> u8 {
        face(&mut self.0, sides)
    }
}

/// One die as it fell, stored as `[sides, face]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u8, u8)", into = "(u8, u8)")]
pub struct Die {
    pub sides: u8,
    pub face: u8,
}

impl From<(u8, u8)> for Die {
    fn from((sides, face): (u8, u8)) -> Die {
        Die { sides, face }
    }
}

impl From<Die> for (u8, u8) {
    fn from(die: Die) -> (u8, u8) {
        (die.sides, die.face)
    }
}

/// Notes each die for the journal.
pub struct Recorder<'a, D> {
    dice: &'a mut D,
    pub rolled: Vec<Die>,
}

impl<'a, D: Dice> Recorder<'a, D> {
    pub fn new(dice: &'a mut D) -> Self {
        Recorder { dice, rolled: Vec::new() }
    }
}

impl<D: Dice> Dice for Recorder<'_, D> {
    fn roll(&mut self, sides: u8) -> u8 {
        let face = self.dice.roll(sides);
        self.rolled.push(Die { sides, face });
        face
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_face_comes_up_about_equally() {
        let mut dice = Casual::seeded(1);
        let mut counts = [0; 20];
        for _ in 0..100_000 {
            counts[usize::from(dice.roll(20)) - 1] += 1;
        }
        assert!(counts.iter().all(|count| (4_750..5_250).contains(count)), "{counts:?}");
    }

    #[test]
    fn a_shuffle_draws_first_place_first() {
        let mut items = ['a', 'b', 'c'];
        let mut dice = Scripted::new([3, 1]);
        dice.shuffle(&mut items);
        assert_eq!(items, ['c', 'b', 'a']);
        assert!(dice.used_exactly());
    }
}
