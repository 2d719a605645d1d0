//! The tactician's guess at who will win, from a position between two moves.
//!
//! Each advantage adds to the log-odds of winning. The weights are rounded from a logistic
//! regression over bouts that the roster's cards fought against themselves.

use crate::running_man::{Bout, Level, Prop, Side, Special, WIDOWMAKER_LIMIT};

/// From this rating on, every pin roll is lost.
const HOPELESS: f32 = 12.0;
const A_FALL: f32 = 0.9;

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

/// 1 for the runner and −1 for the stalker.
pub(super) fn sign(side: Side) -> f32 {
    if side == Side::Runner { 1.0 } else { -1.0 }
}

/// How much of the Widowmaker is still to be fought, in points of Cage.
fn cage_left([runner, stalker]: [i16; 2]) -> f32 {
    f32::from(2 * (WIDOWMAKER_LIMIT.0 + 1)) - f32::from(runner) - f32::from(stalker)
}

pub(super) fn prop_worth(bout: &Bout, prop: Prop) -> f32 {
    let bonus = f32::from(prop.item().bonus);
    match prop {
        Prop::Knuckles => 0.85,
        Prop::Rod => 0.4,
        Prop::Corner(_) => 0.3 + 0.14 * bonus,
        Prop::Toy(_) => 0.45 + 0.07 * bonus,
        Prop::Dropped(_) => 0.8 + 0.037 * bonus * cage_left(bout.ratings().map(|rating| rating.0)),
    }
}

/// What the first point of rating is worth, and level 3 offense for each point of the opponent's.
fn weights(special: Special) -> (f32, f32) {
    match special {
        Special::BarbedWire | Special::Chain | Special::Cage => (0.27, 0.052),
        Special::Knuckles | Special::Shock | Special::FourWeapons => (0.22, 0.068),
        Special::StunRod | Special::Torture => (0.19, 0.05),
        Special::Anywhere => (0.3, 0.075),
        Special::ToyBox => (0.1, 0.05),
        Special::Widowmaker => (0.52, 0.0),
    }
}

impl Position {
    pub fn of(bout: &Bout) -> Position {
        let corners = Side::BOTH.map(|side| bout.corner(side));
        Position {
            ratings: corners.map(|corner| corner.rating.0),
            falls: corners.map(|corner| corner.falls),
            props: corners.map(|corner| corner.prop.map_or(0.0, |prop| prop_worth(bout, prop))),
            weapon: bout.weapon().map_or(0.0, |held| {
                sign(held.holder) * (0.2 + 0.07 * f32::from(held.weapon.item().bonus))
            }),
        }
    }

    /// The runner's chance when `attacker` is about to roll, or before an opening roll.
    pub fn outlook(&self, special: Special, attacker: Option<(Side, Level)>) -> f32 {
        let (point, threat) = weights(special);
        let held = self.props[0] - self.props[1] + self.weapon;
        let log_odds = if special == Special::Widowmaker {
            let lead = point * (f32::from(self.ratings[1]) - f32::from(self.ratings[0]));
            let offense =
                attacker.map_or(0.0, |(side, level)| sign(side) * [1.2, 2.0, 3.4][level as usize]);
            (lead + offense + held) / cage_left(self.ratings).sqrt()
        } else {
            let ratings = self.ratings.map(|rating| f32::from(rating).min(HOPELESS));
            // Each point matters less than the one before.
            let [runner, stalker] = ratings.map(|r| point * r * (1.0 - r / (2.0 * HOPELESS)));
            let offense = attacker.map_or(0.0, |(side, level)| {
                let (base, slope) = [(0.0, 0.016), (0.12, 0.016), (0.2, threat)][level as usize];
                sign(side) * (base + slope * ratings[side.other() as usize])
            });
            let falls = A_FALL * (f32::from(self.falls[0]) - f32::from(self.falls[1]));
            stalker - runner + offense + held + falls
        };
        1.0 / (1.0 + (-log_odds).exp())
    }
}
