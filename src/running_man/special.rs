//! The eleven special matches. Their gimmicks are in `pick` and `plan`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::options::{UnknownId, by_id, identified};
use super::tables::by_face;
use super::{Chart, Effect, Level, Profile, Rating};

/// In the order of the d10 table, then the final.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Special {
    BarbedWire,
    Chain,
    Cage,
    Knuckles,
    StunRod,
    Anywhere,
    Shock,
    FourWeapons,
    ToyBox,
    Torture,
    Widowmaker,
}

identified!(Special, "match",
    BarbedWire => "barbed-wire",
    Chain => "chain",
    Cage => "cage",
    Knuckles => "knuckles",
    StunRod => "stun-rod",
    Anywhere => "anywhere",
    Shock => "shock",
    FourWeapons => "four-weapons",
    ToyBox => "toy-box",
    Torture => "torture",
    Widowmaker => "widowmaker",
);

impl Special {
    pub(super) fn drawn(face: u8) -> Special {
        *by_face(&Special::ALL, face)
    }

    /// The d10 face that draws it. The Widowmaker is never drawn.
    pub fn face(self) -> Option<u8> {
        (self != Special::Widowmaker).then_some(self as u8 + 1)
    }

    pub const fn title(self) -> &'static str {
        match self {
            Special::BarbedWire => "Barbed Wire Cosmic Cage",
            Special::Chain => "Castor Chain",
            Special::Cage => "Cosmic Cage",
            Special::Knuckles => "Cygnus Brass Knuckles",
            Special::StunRod => "Lepus Stun Rod",
            Special::Anywhere => "Milky Way Falls Count Anywhere",
            Special::Shock => "Turnbuckle Shock",
            Special::FourWeapons => "Four Weapons of Destruction",
            Special::ToyBox => "Toy Box",
            Special::Torture => "Torture Chamber",
            Special::Widowmaker => "Widowmaker",
        }
    }

    /// Whether the match's rules are ours throughout.
    pub const fn is_house_rule(self) -> bool {
        !matches!(self, Special::Cage | Special::ToyBox | Special::Widowmaker)
    }

    pub const fn is_cage(self) -> bool {
        matches!(self, Special::BarbedWire | Special::Cage | Special::Torture | Special::Widowmaker)
    }

    /// Whether it has disqualifications and count-outs.
    pub const fn is_strict(self) -> bool {
        matches!(self, Special::Knuckles | Special::Shock)
    }

    pub const fn falls_to_win(self) -> u8 {
        if matches!(self, Special::ToyBox) { 3 } else { 1 }
    }

    pub const fn starting_rating(self, profile: &Profile) -> Rating {
        if self.is_cage() { profile.cage() } else { profile.fatigue_pin() }
    }

    /// What happens to the victim in place of a chart that this match changes.
    pub const fn hazard(self, chart: Chart) -> Option<Effect> {
        match (self, chart) {
            (Special::Cage | Special::Widowmaker, Chart::Ring)
            | (Special::Chain, Chart::Ropes)
            | (Special::ToyBox, Chart::Ropes | Chart::Turnbuckle) => {
                Some(Effect::Move(Level::Three))
            }
            (Special::BarbedWire, Chart::Ring | Chart::Ropes) | (Special::Torture, Chart::Ring) => {
                Some(Effect::Wound(1))
            }
            (Special::Shock, Chart::Turnbuckle) => Some(Effect::Wound(2)),
            _ => None,
        }
    }

    /// The bonus of the pin roll that stands in for a count-out roll.
    pub const fn outside_pin(self) -> Option<u8> {
        if matches!(self, Special::Anywhere) { Some(2) } else { None }
    }

    pub const fn finisher_bonus(self) -> u8 {
        if matches!(self, Special::Widowmaker) { 2 } else { 0 }
    }

    /// The defense that a numbered move forces, or none where it has risen to a pin roll.
    pub const fn defense_against(self, level: Level) -> Option<Level> {
        if matches!(self, Special::Widowmaker) { level.higher() } else { Some(level) }
    }
}
