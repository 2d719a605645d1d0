//! The rules of Running Man: four wrestling bouts between one runner and the stalkers.

mod card;

pub use card::{
    Attribute, Card, CardDraft, CardError, Chart, Choice, Defense, DraftLevels, EntryError, Foul,
    Grid, Hurt, Letter, Level, Move, Offense, Profile, Rating, Section, Slot,
};
