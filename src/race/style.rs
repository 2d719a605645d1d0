//! How the computer runs a seat. The tactician's thinking is in `sim::race`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Attack, PerRunner, Race, Side};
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

    /// A simple style's one attack of the round, unless he has declared one already.
    pub fn simple_attack(self, race: &Race, seat: Seat, dice: &mut impl Dice) -> Option<Attack> {
        let attack = match self {
            Style::Sprinter | Style::Tactician => return None,
            Style::Brawler => |target| Attack::Clothesline { target },
            Style::Tripper => |target| Attack::Trip { target },
            Style::Shover => |target| Attack::Sideswipe { target },
        };
        if !race.declared(seat).is_empty() {
            return None;
        }
        let mut contacts: PerRunner<_> = race.contacts_on(seat, Side::Beside).collect();
        let earliest = contacts.iter().map(|contact| contact.moment).min()?;
        contacts.retain(|contact| contact.moment == earliest);
        let attack = attack(contacts[dice.lot(contacts.len())].target);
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
