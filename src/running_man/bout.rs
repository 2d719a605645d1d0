//! The position in one bout.

use serde::{Deserialize, Serialize};

use super::tables::by_face;
use super::{Attribute, Item, Level, Profile, RUNNER, Rating, Slot, Special, Weapon, tables};
use crate::basics::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Runner,
    Stalker,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Runner, Side::Stalker];

    pub const fn other(self) -> Side {
        match self {
            Side::Runner => Side::Stalker,
            Side::Stalker => Side::Runner,
        }
    }
}

/// The two cards of a bout, the runner's first.
pub type Cards<'a> = [&'a Profile; 2];

/// A special match's own object, as opposed to the weapon that a stalker brings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prop {
    Knuckles,
    Rod,
    /// One of the Four Weapons, by its corner from 1 to 4.
    Corner(u8),
    /// By its d20 face.
    Toy(u8),
    /// Dropped into the Widowmaker.
    Dropped(Weapon),
}

impl Prop {
    pub fn item(self) -> &'static Item {
        match self {
            Prop::Knuckles => &tables().knuckles,
            Prop::Rod => &tables().rod,
            Prop::Corner(corner) => by_face(&tables().corners, corner),
            Prop::Toy(face) => by_face(&tables().toys, face),
            Prop::Dropped(weapon) => weapon.item(),
        }
    }

    pub const fn survives_use(self) -> bool {
        !matches!(self, Prop::Knuckles | Prop::Corner(_))
    }
}

/// One wrestler as he stands now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Corner {
    pub rating: Rating,
    pub agility: i8,
    pub power: i8,
    /// The falls he has won.
    pub falls: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prop: Option<Prop>,
}

impl Corner {
    pub const fn attribute(&self, attribute: Attribute) -> i8 {
        match attribute {
            Attribute::Agility => self.agility,
            Attribute::Power => self.power,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StalkerWeapon {
    pub weapon: Weapon,
    pub holder: Side,
    pub taken_back: bool,
}

/// How a bout ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finish {
    Pinfall,
    CountOut,
    Disqualification,
    DoubleDisqualification,
    /// A Cage of 25 in the Widowmaker.
    Collapse,
    /// The quadrant's 30 minutes.
    Time,
    MoveLimit,
    /// `Action::Decide`.
    Decision,
    /// `Action::Disqualify`.
    Forfeit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// Nobody wins a double disqualification, or a bout that runs out of time.
    pub winner: Option<Side>,
    pub finish: Finish,
}

impl Verdict {
    pub fn runner_won(self) -> bool {
        self.winner == Some(Side::Runner)
    }
}

/// What a bout waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    /// The roll that starts a move.
    Attack {
        side: Side,
        level: Level,
        may_decline: bool,
    },
    /// What to make of the offense entry just rolled.
    Entry {
        side: Side,
        slot: Slot,
        may_decline: bool,
    },
    /// Whether to leave the ring, or stay for an attack at `level`.
    Retreat {
        side: Side,
        level: Level,
    },
    Over(Verdict),
}

impl Turn {
    pub(super) const fn attack(side: Side, level: Level) -> Turn {
        Turn::Attack { side, level, may_decline: true }
    }

    pub(super) const fn won(winner: Side, finish: Finish) -> Turn {
        Turn::Over(Verdict { winner: Some(winner), finish })
    }

    pub(super) const fn undecided(finish: Finish) -> Turn {
        Turn::Over(Verdict { winner: None, finish })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bout {
    pub(super) special: Special,
    pub(super) stalker: Seat,
    pub(super) corners: [Corner; 2],
    pub(super) turn: Turn,
    pub(super) moves: u16,
    /// The last move that the game clock allows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) last_move: Option<u16>,
    /// The last move that the referee will miss.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) referee_out_until: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) weapon: Option<StalkerWeapon>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) floor: Option<Weapon>,
    /// One bit for each corner whose weapon has been taken.
    pub(super) emptied: u8,
}

impl Bout {
    /// Both wrestlers at their cards' ratings, before the opening roll.
    pub fn new(special: Special, cards: Cards<'_>, stalker: Seat) -> Bout {
        let corner = |profile: &Profile| Corner {
            rating: special.starting_rating(profile),
            agility: profile.attribute(Attribute::Agility),
            power: profile.attribute(Attribute::Power),
            falls: 0,
            prop: None,
        };
        Bout {
            special,
            stalker,
            corners: cards.map(corner),
            turn: Turn::attack(Side::Runner, Level::One),
            moves: 0,
            last_move: None,
            referee_out_until: None,
            weapon: None,
            floor: None,
            emptied: 0,
        }
    }

    pub const fn special(&self) -> Special {
        self.special
    }

    pub const fn turn(&self) -> Turn {
        self.turn
    }

    pub const fn moves(&self) -> u16 {
        self.moves
    }

    pub const fn corner(&self, side: Side) -> &Corner {
        &self.corners[side as usize]
    }

    pub(super) const fn corner_mut(&mut self, side: Side) -> &mut Corner {
        &mut self.corners[side as usize]
    }

    pub fn ratings(&self) -> [Rating; 2] {
        self.corners.map(|corner| corner.rating)
    }

    pub const fn seat(&self, side: Side) -> Seat {
        match side {
            Side::Runner => RUNNER,
            Side::Stalker => self.stalker,
        }
    }

    pub fn side(&self, seat: Seat) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.seat(side) == seat)
    }

    /// The weapon that the stalker brought, whoever holds it now.
    pub const fn weapon(&self) -> Option<StalkerWeapon> {
        self.weapon
    }

    /// What lies on the Widowmaker's floor.
    pub const fn floor(&self) -> Option<Weapon> {
        self.floor
    }

    /// The Four Weapons that nobody has fetched yet.
    pub fn hidden(&self) -> impl Iterator<Item = Prop> + Clone + use<> {
        let emptied = self.emptied;
        (1..=4).filter(move |corner| emptied & 1 << corner == 0).map(Prop::Corner)
    }

    /// While the referee is down, how many moves after the latest he will still miss.
    pub fn referee_down(&self) -> Option<u16> {
        self.referee_out_until.map(|until| until.saturating_sub(self.moves))
    }

    /// The moves that the game clock still allows.
    pub fn moves_left(&self) -> Option<u16> {
        self.last_move.map(|last| last.saturating_sub(self.moves))
    }

    /// Whether `side` is at least as good as his opponent: equal or lower.
    pub const fn matches_up(&self, side: Side, attribute: Attribute) -> bool {
        self.corner(side).attribute(attribute) <= self.corner(side.other()).attribute(attribute)
    }

    /// The bonus that takes the place of a finisher's own while `side` holds a toy.
    pub fn toy_finisher(&self, side: Side) -> Option<u8> {
        let toy = self.corner(side).prop.filter(|prop| matches!(prop, Prop::Toy(_)))?;
        Some(2 * toy.item().bonus)
    }
}
