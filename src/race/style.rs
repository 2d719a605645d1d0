//! How the computer runs a seat. The tactician's thinking is in `sim::race`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Attack, Race};
use crate::basics::Seat;
use crate::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    Sprinter,
    Brawler,
    Tripper,
    Shover,
    Tactician,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a racing style is one of {}", Style::ALL.map(Style::name).join(", "))]
pub struct UnknownStyle;

impl Style {
    pub const ALL: [Style; 5] =
        [Style::Sprinter, Style::Brawler, Style::Tripper, Style::Shover, Style::Tactician];

    pub const fn name(self) -> &'static str {
        match self {
            Style::Sprinter => "sprinter",
            Style::Brawler => "brawler",
            Style::Tripper => "tripper",
            Style::Shover => "shover",
            Style::Tactician => "tactician",
        }
    }

    /// What a simple style does to whoever he meets.
    pub fn habit(self, target: Seat) -> Option<Attack> {
        match self {
            Style::Sprinter | Style::Tactician => None,
            Style::Brawler => Some(Attack::Clothesline { target }),
            Style::Tripper => Some(Attack::Trip { target }),
            Style::Shover => Some(Attack::Sideswipe { target }),
        }
    }

    /// Whether he attacks whoever he meets.
    pub fn fights(self) -> bool {
        self.habit(Seat(0)).is_some()
    }

    /// A simple style's one attack of the round, unless he has declared one already.
    pub fn simple_attack(self, race: &Race, seat: Seat, dice: &mut impl Dice) -> Option<Attack> {
        if !self.fights() || !race.declared(seat).is_empty() {
            return None;
        }
        let earliest = race.earliest_beside(seat);
        let attack = self.habit(*earliest.get(dice.lot(earliest.len()))?)?;
        (race.check_attack(seat, attack).is_ok() && !race.would_disqualify(seat, attack))
            .then_some(attack)
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Style {
    type Err = UnknownStyle;

    fn from_str(typed: &str) -> Result<Style, UnknownStyle> {
        let named = |style: &Style| style.name().eq_ignore_ascii_case(typed.trim());
        Style::ALL.into_iter().find(named).ok_or(UnknownStyle)
    }
}
