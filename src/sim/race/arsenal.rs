//! Every attack that one runner's sheet allows on another.

use super::estimate::{Prospect, Victim};
use crate::basics::Seat;
use crate::race::{Attack, MAX_THROWN, Side, Stats};

/// Beside him: four with bare hands, one with a hand weapon, and the throws.
pub const MOST_KINDS: usize = 5 + MAX_THROWN;

pub struct Arsenal {
    beside: Vec<Prospect>,
    behind: Prospect,
    /// The most of a round that any one of them is expected to cost the target.
    pub most_lost: f32,
    deadliest: Prospect,
}

impl Arsenal {
    pub fn of(by: &Stats, target: Seat, victim: &Stats) -> Arsenal {
        let prospect = |attack: Attack| Prospect::of(attack, by, victim);
        let unarmed = [
            Attack::Trip { target },
            Attack::Sideswipe { target },
            Attack::Clothesline { target },
            Attack::Elbow { target },
        ];
        let weapon = by.hand_weapon().map(|_| Attack::Weapon { target });
        let throw = |weapon: u8| by.thrown(weapon).map(|_| Attack::Throw { target, weapon });
        let attacks = unarmed.into_iter().chain(weapon).chain((0..).map_while(throw));
        let (beside, behind): (Vec<_>, _) =
            (attacks.map(prospect).collect(), prospect(Attack::Behind { target }));
        let deadlier = |one: Prospect, other: &Prospect| {
            if other.mean_damage() > one.mean_damage() { *other } else { one }
        };
        Arsenal {
            most_lost: beside.iter().map(|prospect| prospect.spreads[0].mean()).fold(0.0, f32::max),
            deadliest: beside.iter().fold(behind, deadlier),
            beside,
            behind,
        }
    }

    #[inline]
    pub fn on(&self, side: Side) -> &[Prospect] {
        match side {
            Side::Beside => &self.beside,
            Side::Behind => std::slice::from_ref(&self.behind),
        }
    }

    /// About the most that any one of them would cost him after this round.
    #[inline]
    pub fn most_lasting(&self, victim: Victim) -> f32 {
        self.deadliest.lasting(victim)
    }
}
