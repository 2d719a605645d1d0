//! The stock wrestlers.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Card;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Stock {
    #[serde(flatten)]
    pub card: Card,
    pub blurb: String,
}

#[derive(Deserialize)]
struct Roster {
    wrestler: [Stock; 16],
}

#[expect(clippy::expect_used, reason = "the asset is embedded, and the tests load it")]
static ROSTER: LazyLock<Box<Roster>> = LazyLock::new(|| {
    toml::from_str(include_str!("../assets/wrestlers.toml")).expect("a valid roster")
});

/// From headliner to rookie.
pub fn roster() -> &'static [Stock] {
    &ROSTER.wrestler
}

/// The card for a runner who has none.
pub fn lent() -> &'static Card {
    &ROSTER.wrestler[0].card
}
