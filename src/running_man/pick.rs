//! The options that a wrestler can have, and which of them are open.

use serde::{Deserialize, Serialize};

use super::{Bout, Cards, Level, Move, Offense, Side, Special, StalkerWeapon, Turn};

/// In the order that the `plain` style prefers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pick {
    /// Hit with the weapon that the stalker brought.
    Weapon,
    /// Grab that weapon, or take it back.
    Grab,
    /// Use the special match's object.
    Use,
    Steal,
    Fetch,
    /// Take the weapon from the Widowmaker's floor.
    Lift,
    Choke,
    Cover,
    Device,
    Gravel,
    /// Play a (c) or (dis) entry as it is printed.
    Accept,
    First,
    Second,
    /// Knock the opponent's toy away.
    Knock,
    Decline,
    Stay,
    Leave,
}

const KEYS: [(Pick, &str); 17] = [
    (Pick::Weapon, "weapon"),
    (Pick::Grab, "grab"),
    (Pick::Use, "use"),
    (Pick::Steal, "steal"),
    (Pick::Fetch, "fetch"),
    (Pick::Lift, "lift"),
    (Pick::Choke, "choke"),
    (Pick::Cover, "cover"),
    (Pick::Device, "device"),
    (Pick::Gravel, "gravel"),
    (Pick::Accept, "accept"),
    (Pick::First, "first"),
    (Pick::Second, "second"),
    (Pick::Knock, "knock"),
    (Pick::Decline, "decline"),
    (Pick::Stay, "stay"),
    (Pick::Leave, "leave"),
];

impl Pick {
    pub fn all() -> impl Iterator<Item = Pick> {
        KEYS.into_iter().map(|(pick, _)| pick)
    }

    pub const fn key(self) -> &'static str {
        KEYS[self as usize].1
    }

    pub fn from_key(key: &str) -> Option<Pick> {
        Pick::all().find(|pick| pick.key() == key)
    }
}

/// A set of options, which yields them in `plain`'s order and allocates nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Picks(u32);

impl Picks {
    const fn with(self, pick: Pick, open: bool) -> Picks {
        Picks(self.0 | (open as u32) << pick as u32)
    }

    pub const fn contains(self, pick: Pick) -> bool {
        self.0 & 1 << pick as u32 != 0
    }

    /// What `plain` takes.
    pub fn first(self) -> Option<Pick> {
        KEYS.get(self.0.trailing_zeros() as usize).map(|&(pick, _)| pick)
    }

    /// The option, if there is no other.
    pub(super) fn only(self) -> Option<Pick> {
        self.first().filter(|_| self.0.is_power_of_two())
    }
}

impl Iterator for Picks {
    type Item = Pick;

    fn next(&mut self) -> Option<Pick> {
        let pick = self.first();
        self.0 &= self.0.wrapping_sub(1);
        pick
    }
}

impl Bout {
    /// The options of whoever must choose now.
    #[inline]
    pub fn picks(&self, cards: Cards<'_>) -> Picks {
        match self.turn {
            Turn::Entry { side, slot, may_decline } => {
                self.picks_on(side, *slot.of(cards[side as usize].offense()), may_decline)
            }
            Turn::Retreat { .. } => Picks(0).with(Pick::Stay, true).with(Pick::Leave, true),
            Turn::Attack { .. } | Turn::Over(_) => Picks(0),
        }
    }

    /// The options that `side` would have on rolling `entry`. Most entries have none.
    #[inline]
    pub fn picks_on(&self, side: Side, entry: Offense, may_decline: bool) -> Picks {
        let declinable = Picks(0).with(Pick::Accept, true).with(Pick::Decline, may_decline);
        let (own, is_choice) = match entry {
            Offense::Move(Move { foul: Some(_), .. }) => return declinable,
            Offense::Chart { optional: true, .. } => (declinable, false),
            Offense::Choice(_) => (Picks(0).with(Pick::First, true).with(Pick::Second, true), true),
            _ => return Picks(0),
        };
        let with_weapon = match (self.weapon, side) {
            (None, _) => own,
            (Some(StalkerWeapon { holder: Side::Stalker, .. }), Side::Stalker) => {
                return Picks(0).with(Pick::Weapon, true);
            }
            (Some(StalkerWeapon { holder, taken_back, .. }), _) => own
                .with(Pick::Weapon, holder == side)
                .with(Pick::Grab, holder != side && is_choice && !taken_back),
        };
        let foe_has_toy = self.toy_finisher(side.other()).is_some();
        let gimmick = self.gimmick(side, is_choice);
        gimmick
            .map_or(with_weapon, |pick| with_weapon.with(pick, true))
            .with(Pick::Knock, foe_has_toy)
    }

    fn gimmick(&self, side: Side, is_choice: bool) -> Option<Pick> {
        let foe_holds = self.corner(side.other()).prop.is_some();
        match self.special {
            _ if self.corner(side).prop.is_some() => Some(Pick::Use),
            Special::Knuckles | Special::StunRod if foe_holds => Some(Pick::Steal),
            Special::Knuckles | Special::StunRod | Special::ToyBox => Some(Pick::Fetch),
            Special::FourWeapons => self.hidden().next().map(|_| Pick::Fetch),
            Special::Chain => Some(Pick::Choke),
            Special::Anywhere => Some(Pick::Cover),
            Special::Torture => Some(Pick::Device),
            Special::Widowmaker if self.floor.is_some() => Some(Pick::Lift),
            Special::Widowmaker => (!is_choice).then_some(Pick::Gravel),
            Special::BarbedWire | Special::Cage | Special::Shock => None,
        }
    }
}

/// Declining rolls again one level lower, and a level 1 entry reached that way must be played.
pub(super) fn after_declining(side: Side, level: Level) -> Turn {
    let level = level.lower();
    Turn::Attack { side, level, may_decline: level != Level::One }
}
