//! What the readers of TOML and of typed text hand on.

use std::fmt;

use super::error::quote;
use super::field::Field;
use crate::race::{Grip, WeaponDraft};
use crate::running_man::{Level, Section};

#[derive(Clone, Debug)]
pub struct Finding {
    pub line: usize,
    pub found: Found,
}

#[derive(Clone, Debug)]
pub enum Found {
    Claim(Claim),
    /// A label whose value makes no sense, quoted.
    Unreadable(Field, String),
    /// Words without a label that could be the name.
    Title(String),
    Weapon(Grip, WeaponDraft),
    /// A level's entries, each with its line.
    Level(Section, Level, Vec<(usize, String)>),
    Assumed(String),
    Ignored(String),
    /// A fault in the layout, which refuses the whole text.
    Fault(String),
    BlankLine,
    /// What follows is certainly another character.
    Boundary,
}

/// The text says that a field has this value.
#[derive(Clone, Debug)]
pub struct Claim {
    pub field: Field,
    pub value: Value,
    /// The words that say so, quoted.
    pub source: String,
    /// Words nearby may change its meaning. It counts only for want of better, and with a note.
    pub doubtful: bool,
    pub dash: Option<Dash>,
}

/// A dash between a label and its number, which could be a minus sign or only punctuation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dash {
    /// `Power -2`
    OnNumber,
    /// `Power - 2` or `Power- 2`
    Spaced,
    /// `Power-2`
    Tight,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Number(i64),
    Flag(bool),
    Text(String),
}

impl Value {
    /// Whether two values say the same, whatever their letter case and spacing.
    pub fn agrees_with(&self, other: &Value) -> bool {
        let plain = |value: &Value| value.to_string().to_lowercase().replace(' ', "");
        self == other || plain(self) == plain(other)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Number(number) => number.fmt(f),
            Value::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Value::Text(text) => f.write_str(&quote(text)),
        }
    }
}

impl Found {
    pub fn claim(field: Field, value: Value, source: String, doubtful: bool) -> Found {
        Found::Claim(Claim { field, value, source, doubtful, dash: None })
    }

    pub fn name(name: &str, doubtful: bool) -> Found {
        Found::claim(Field::Name, Value::Text(name.to_owned()), quote(name), doubtful)
    }

    pub fn at(self, line: usize) -> Finding {
        Finding { line, found: self }
    }

    /// The value that this finding certainly gives to `field`.
    pub fn firm(&self, field: Field) -> Option<&Value> {
        match self {
            Found::Claim(claim) if claim.field == field && !claim.doubtful => Some(&claim.value),
            _ => None,
        }
    }

    /// Whether it is some part of a character other than his name.
    pub fn is_statistic(&self) -> bool {
        match self {
            Found::Claim(Claim { field, .. }) | Found::Unreadable(field, _) => {
                *field != Field::Name
            }
            Found::Weapon(..) | Found::Level(..) => true,
            _ => false,
        }
    }
}
