use std::collections::VecDeque;

use super::{Casual, Dice};

/// Dice that show given faces in order.
#[derive(Clone, Debug, Default)]
pub struct Scripted {
    faces: VecDeque<u8>,
    misfit: bool,
    spare: Option<Casual>,
}

impl Scripted {
    pub fn new(faces: impl IntoIterator<Item = u8>) -> Scripted {
        Scripted { faces: faces.into_iter().collect(), misfit: false, spare: None }
    }

    /// Goes on with other faces when the script runs out, as a tampered record may.
    pub fn or_any_faces(self) -> Scripted {
        Scripted { spare: Some(Casual::seeded(0)), ..self }
    }

    /// Whether every face was rolled, on a die that has it, and no more were asked for.
    pub fn used_exactly(&self) -> bool {
        self.faces.is_empty() && !self.misfit
    }
}

impl Dice for Scripted {
    /// # Panics
    /// When a test's script runs out.
    fn roll(&mut self, sides: u8) -> u8 {
        if let (None, Some(spare)) = (self.faces.front(), &mut self.spare) {
            self.misfit = true;
            return spare.roll(sides);
        }
        assert!(!self.faces.is_empty(), "the script has no face left for a d{sides}");
        let face = self.faces.pop_front().unwrap_or(1);
        self.misfit |= !(1..=sides).contains(&face);
        face.clamp(1, sides)
    }
}
