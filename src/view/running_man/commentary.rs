//! The broadcast's wordings.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Cast;
use crate::basics::Seat;
use crate::running_man::Special;
use crate::view::text::{fill, vary};

type Wordings = HashMap<String, Vec<String>>;

#[expect(clippy::expect_used, reason = "the asset is embedded, and the tests load it")]
static COMMENTARY: LazyLock<HashMap<String, Wordings>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../assets/commentary/running-man.toml"))
        .expect("valid commentary")
});

/// A missing key shows itself in braces, which the tests look for.
fn wording(special: Option<Special>, key: &str, salt: u64) -> String {
    let tables = special.map(Special::id).into_iter().chain(["any"]);
    let found = tables.filter_map(|table| COMMENTARY.get(table)?.get(key)).next();
    found.map_or_else(|| format!("{{{key}}}"), |wordings| vary(wordings, salt).to_owned())
}

/// What sets a special match apart, in a sentence or two.
pub fn rules(special: Special) -> String {
    wording(Some(special), "rules", 0)
}

/// A match's lines of atmosphere, each told once.
pub(super) fn colour(special: Special, turn: u64) -> Option<&'static String> {
    COMMENTARY.get(special.id())?.get("colour")?.get(turn as usize)
}

/// Speaks of one moment between two wrestlers.
#[derive(Clone)]
pub(super) struct Voice {
    pub special: Option<Special>,
    pub subject: String,
    pub foe: String,
    pub salt: u64,
}

impl Voice {
    /// `variety` is any number of the event's own, so that a log reads the same every time.
    pub fn new(cast: Cast<'_>, seat: Seat, foe: Seat, variety: u64) -> Voice {
        let names = cast.typed(seat).bytes().chain(cast.typed(foe).bytes());
        let salt =
            names.fold(variety, |salt, byte| salt.wrapping_mul(31).wrapping_add(byte.into()));
        Voice { special: None, subject: cast.name(seat), foe: cast.name(foe), salt }
    }

    pub fn say(&self, key: &str, it: &str) -> String {
        // Mixed again, so that the sentences of one move do not vary in step.
        let salt = (self.salt ^ self.salt >> 7).wrapping_mul(2 * key.len() as u64 + 1);
        let template = wording(self.special, key, salt ^ salt >> 29);
        fill(&template, &[("a", &self.subject), ("b", &self.foe), ("it", it)])
    }

    /// The same, with the dice in brackets before the final stop.
    pub fn rolled(&self, key: &str, it: &str, dice: &str) -> String {
        let mut sentence = self.say(key, it);
        let stop = sentence.pop().unwrap_or('.');
        format!("{sentence} ({dice}){stop}")
    }
}
