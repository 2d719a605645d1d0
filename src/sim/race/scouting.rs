//! What anyone can tell of a field before the gun: who will attack whom, and to what effect.

use super::BySeat;
use super::estimate::{self, Victim, rounds};
use crate::basics::Seat;
use crate::race::{Attack, MAX_RUNNERS, Stats, Style, cost};

/// Roughly how often a tactician, or a person, attacks someone he meets.
const PROVOKED: f32 = 0.3;

pub struct Scouting {
    pub(super) styles: BySeat<Style>,
    /// By target and then attacker, the rounds that the target is expected to lose when they meet.
    pub(super) harm: BySeat<BySeat<f32>>,
    /// The rounds that each is sure to spend on meeting anyone.
    pub(super) habit: BySeat<f32>,
}

impl Scouting {
    /// A seat with no style shown is taken for a tactician.
    pub fn of<'a>(field: impl Iterator<Item = &'a Stats> + Clone, shown: &[Style]) -> Scouting {
        let styles =
            std::array::from_fn(|index| shown.get(index).copied().unwrap_or(Style::Tactician));
        let mut harm = [[0.0; MAX_RUNNERS]; MAX_RUNNERS];
        for ((target, victim), row) in Seat::all(MAX_RUNNERS).zip(field.clone()).zip(&mut harm) {
            for ((by, style), harm) in field.clone().zip(styles).zip(row.iter_mut()) {
                let loss =
                    |attack| estimate::attack(attack, by, Victim::typical(victim)).within(1.0);
                let [clothesline, trip, sideswipe] = [
                    Attack::Clothesline { target },
                    Attack::Trip { target },
                    Attack::Sideswipe { target },
                ];
                *harm = match style {
                    Style::Sprinter => 0.0,
                    Style::Brawler => loss(clothesline),
                    Style::Tripper => loss(trip),
                    Style::Shover => loss(sideswipe),
                    Style::Tactician => {
                        PROVOKED * loss(clothesline).max(loss(trip)).max(loss(sideswipe))
                    }
                };
            }
            row[target.index()] = 0.0;
        }
        let habit = styles.map(|style| match style {
            Style::Sprinter | Style::Tactician => 0.0,
            Style::Brawler | Style::Tripper | Style::Shover => rounds(cost::ATTACK),
        });
        Scouting { styles, harm, habit }
    }
}
