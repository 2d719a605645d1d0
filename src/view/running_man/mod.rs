//! Running Man in words. `cards` is always the lineup's cards, by seat.

mod board;
mod commentary;
mod menu;
mod plays;
mod refusals;
mod report;
mod sheet;

pub use board::{board, headline, result, situation};
pub use commentary::rules;
pub use menu::{action, pick_option};
pub use refusals::refusal;
pub use report::report;
pub use sheet::card;

use super::text::{bold, escape};
use crate::basics::Seat;
use crate::running_man::{Attribute, Card, Item, Special, Stat};

/// The cards of a match, which answer for any seat.
#[derive(Clone, Copy)]
struct Cast<'a>(&'a [&'a Card]);

impl<'a> Cast<'a> {
    fn card(self, seat: Seat) -> Option<&'a Card> {
        self.0.get(seat.index()).copied()
    }

    fn typed(self, seat: Seat) -> &'a str {
        self.card(seat).map_or("Someone", |card| card.name().as_str())
    }

    fn name(self, seat: Seat) -> String {
        escape(self.typed(seat))
    }

    fn bold(self, seat: Seat) -> String {
        bold(self.typed(seat))
    }
}

fn rating_name(special: Special) -> &'static str {
    if special.is_cage() { "Cage" } else { "PIN" }
}

fn attribute_name(attribute: Attribute) -> &'static str {
    match attribute {
        Attribute::Agility => "Agility",
        Attribute::Power => "Power",
    }
}

fn stat_name(stat: Stat) -> &'static str {
    match stat {
        Stat::Rating => "rating",
        Stat::Agility => attribute_name(Attribute::Agility),
        Stat::Power => attribute_name(Attribute::Power),
    }
}

/// "Steel Chain +2".
fn with_bonus(item: &Item) -> String {
    format!("{} +{}", item.name, item.bonus)
}

/// A match's title, with a dagger where its rules are ours.
fn marked_title(special: Special) -> String {
    format!("{}{}", special.title(), if special.is_house_rule() { "†" } else { "" })
}
