use std::collections::VecDeque;

use super::Dice;

/// Dice that show given faces in order.
#[derive(Clone, Debug, Default)]
pub struct Scripted {
    faces: VecDeque<u8>,
    misfit: bool,
}

impl Scripted {
    pub fn new(faces: impl IntoIterator<Item = u8>) -> Scripted {
        Scripted { faces: faces.into_iter().collect(), misfit: false }
    }

    /// Whether every face was rolled, on a die that has it, and no more were asked for.
    pub fn used_exactly(&self) -> bool {
        self.faces.is_empty() && !self.misfit
    }
}

impl Dice for Scripted {
    /// # Panics
    /// When the script runs out: a made-up face could keep a "roll again" going for ever.
    /// Only tests script dice.
    fn roll(&mut self, sides: u8) -> u8 {
        assert!(!self.faces.is_empty(), "the script has no face left for a d{sides}");
        let face = self.faces.pop_front().unwrap_or(1);
        self.misfit |= !(1..=sides).contains(&face);
        face.clamp(1, sides)
    }
}
