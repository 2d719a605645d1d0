//! The tactician's guess at who will win, from a position between two moves.
//!
//! Every advantage is priced in points of rating, and their sum becomes a chance.

use crate::running_man::{Bout, Level, Prop, Side, Special, WIDOWMAKER_LIMIT};

/// The part of a bout that one move can change.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub ratings: [i16; 2],
    pub falls: [u8; 2],
    /// What each wrestler's prop is worth.
    pub props: [f32; 2],
    /// What the stalker's weapon is worth to the runner: below zero while the stalker has it.
    pub weapon: f32,
}

pub(super) fn prop_worth(prop: Prop) -> f32 {
    let bonus = f32::from(prop.item().bonus);
    match prop {
        Prop::Knuckles => 1.0,
        Prop::Rod => 2.0,
        Prop::Corner(_) => 0.3 * bonus,
        Prop::Toy(_) => 1.0 + 0.5 * bonus,
        Prop::Dropped(_) => 1.0 + bonus,
    }
}

impl Position {
    pub fn of(bout: &Bout) -> Position {
        let corners = Side::BOTH.map(|side| bout.corner(side));
        Position {
            ratings: corners.map(|corner| corner.rating.0),
            falls: corners.map(|corner| corner.falls),
            props: corners.map(|corner| corner.prop.map_or(0.0, prop_worth)),
            weapon: bout
                .weapon()
                .map_or(0.0, |held| sign(held.holder) * 0.8 * f32::from(held.weapon.item().bonus)),
        }
    }

    /// The runner's chance when `attacker` is about to roll, or before an opening roll.
    pub fn outlook(&self, special: Special, attacker: Option<(Side, Level)>) -> f32 {
        let [runner, stalker] = self.ratings.map(f32::from);
        let initiative =
            attacker.map_or(0.0, |(side, level)| sign(side) * [0.3, 0.8, 1.6][level as usize]);
        let lead = stalker - runner + initiative + self.props[0] - self.props[1] + self.weapon;
        let falls = f32::from(self.falls[0]) - f32::from(self.falls[1]);
        let odds = match special {
            Special::Widowmaker => {
                lead / (2.0 * f32::from(WIDOWMAKER_LIMIT.0) - runner - stalker).sqrt()
            }
            _ => 0.25 * lead + falls,
        };
        0.5 + 0.5 * odds / (4.0 + odds * odds).sqrt()
    }
}

/// 1 for the runner and −1 for the stalker.
pub(super) fn sign(side: Side) -> f32 {
    if side == Side::Runner { 1.0 } else { -1.0 }
}
