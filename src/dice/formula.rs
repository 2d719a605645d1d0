use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Dice;

const MOST_DICE: u8 = 20;
const MOST_SIDES: u8 = 100;
const LARGEST_ADJUSTMENT: u8 = 100;

/// Damage dice, such as `2d6`, `2d6+3` or `1d4x10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Formula {
    count: u8,
    sides: u8,
    multiplier: u8,
    modifier: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormulaError {
    #[error("dice are written like 2d6, 2d6+3 or 1d4x10")]
    Unreadable,
    #[error("dice go from 1d2 up to {MOST_DICE}d{MOST_SIDES}")]
    DiceOutOfRange,
    #[error(
        "a multiplier goes from 1 to {LARGEST_ADJUSTMENT}, and a modifier up to {LARGEST_ADJUSTMENT} either way"
    )]
    AdjustmentOutOfRange,
}

impl Formula {
    /// Dice that the rules themselves name.
    pub const fn plain(count: u8, sides: u8) -> Formula {
        Formula { count, sides, multiplier: 1, modifier: 0 }
    }

    pub const fn count(self) -> u8 {
        self.count
    }

    pub const fn sides(self) -> u8 {
        self.sides
    }

    pub const fn multiplier(self) -> u8 {
        self.multiplier
    }

    pub const fn modifier(self) -> i8 {
        self.modifier
    }

    /// Rolls the dice and gives each face to `seen`. The result is never below 0.
    pub fn roll(self, dice: &mut impl Dice, mut seen: impl FnMut(u8)) -> u32 {
        let faces = (0..self.count).map(|_| dice.roll(self.sides)).inspect(|&face| seen(face));
        self.total(faces.map(u32::from).sum())
    }

    /// The result when the faces add up to `sum`.
    pub fn total(self, sum: u32) -> u32 {
        (sum * u32::from(self.multiplier)).saturating_add_signed(i32::from(self.modifier))
    }
}

impl FromStr for Formula {
    type Err = FormulaError;

    fn from_str(typed: &str) -> Result<Formula, FormulaError> {
        let text = typed.to_lowercase().replace(['×', '*'], "x").replace(['−', '–', '—'], "-");
        let (count, rest) = text.split_once('d').ok_or(FormulaError::Unreadable)?;
        let (rest, modifier) = rest.split_once(['+', '-']).unwrap_or((rest, "0"));
        let (sides, multiplier) = rest.split_once('x').unwrap_or((rest, "1"));
        let count = if count.trim().is_empty() { "1" } else { count };
        let (bad_dice, bad_adjustment) =
            (FormulaError::DiceOutOfRange, FormulaError::AdjustmentOutOfRange);
        let modifier = number(modifier, 0, LARGEST_ADJUSTMENT, bad_adjustment)?.cast_signed();
        Ok(Formula {
            count: number(count, 1, MOST_DICE, bad_dice)?,
            sides: number(sides, 2, MOST_SIDES, bad_dice)?,
            multiplier: number(multiplier, 1, LARGEST_ADJUSTMENT, bad_adjustment)?,
            modifier: if text.contains('-') { -modifier } else { modifier },
        })
    }
}

fn number(text: &str, least: u8, most: u8, outside: FormulaError) -> Result<u8, FormulaError> {
    let digits = text.trim();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(FormulaError::Unreadable);
    }
    digits.parse().ok().filter(|value| (least..=most).contains(value)).ok_or(outside)
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)?;
        if self.multiplier != 1 {
            write!(f, "x{}", self.multiplier)?;
        }
        if self.modifier != 0 {
            write!(f, "{:+}", self.modifier)?;
        }
        Ok(())
    }
}

impl TryFrom<String> for Formula {
    type Error = FormulaError;

    fn try_from(text: String) -> Result<Formula, FormulaError> {
        text.parse()
    }
}

impl From<Formula> for String {
    fn from(formula: Formula) -> String {
        formula.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Scripted;

    #[test]
    fn dice_are_read_as_people_type_them() {
        for (typed, clean) in [
            ("2D6 + 3", "2d6+3"),
            ("1D4×10", "1d4x10"),
            ("d8 − 1", "1d8-1"),
            ("1d6*10+5", "1d6x10+5"),
        ] {
            assert_eq!(typed.parse::<Formula>().unwrap().to_string(), clean);
        }
    }

    #[test]
    fn each_refusal_names_its_cause() {
        let refusal = |typed: &str| typed.parse::<Formula>().unwrap_err();
        assert_eq!(refusal("9999999d999999999"), FormulaError::DiceOutOfRange);
        assert_eq!(refusal("21d6"), FormulaError::DiceOutOfRange);
        assert_eq!(refusal("1d6+101"), FormulaError::AdjustmentOutOfRange);
        assert_eq!(refusal("1d6+1d4"), FormulaError::Unreadable);
        assert_eq!(refusal("lots"), FormulaError::Unreadable);
    }

    #[test]
    fn the_multiplier_comes_before_the_modifier_and_damage_is_never_negative() {
        let roll = |typed: &str, faces: &[u8]| {
            typed.parse::<Formula>().unwrap().roll(&mut Scripted::new(faces.to_vec()), |_| ())
        };
        assert_eq!(roll("2d4x10+5", &[1, 3]), 45);
        assert_eq!(roll("1d4-3", &[1]), 0);
    }
}
