//! A name after its label, or standing as a heading.

use super::label::{self, Label};
use super::token::{Gap, Kind, Tokens};
use crate::basics::Name;
use crate::import::field::{Field, Shape};

/// Words of a heading that is about the text, and not a name.
const HEADINGS: &str = "sheet sheets stats statistics attributes bonuses combat roster card cards \
    ratings export exported report murderthon background bio biography history backstory \
    description abilities here hi hello he \
    she his her my this i";

/// A line that is read as exactly this name, whatever marks or labels it holds.
pub fn name_line(name: &str) -> String {
    format!("Name: {}", serde_json::Value::from(name))
}

/// The name on a line such as [`name_line`] writes.
pub fn exact(line: &str) -> Option<String> {
    let (label, value) = line.split_once(':')?;
    label.trim().eq_ignore_ascii_case("name").then(|| serde_json::from_str(value).ok())?
}

/// Where the name that starts at `from` ends: at the line's end, or where another field begins.
pub fn end(tokens: &Tokens, from: usize) -> usize {
    let begins_field = |at: usize| {
        let apart = tokens.gap(at) == Gap::Wide || tokens.is_mark(at - 1, ",-(/[");
        let valued = tokens.signed_number(at + 1).is_some()
            || (label::is_filler(tokens.word(at + 1)) && tokens.is_number(at + 2));
        match tokens.kind(at) {
            Kind::Mark('|' | ';') => {
                at + 1 == tokens.count() || (at..at + 12).any(|i| tokens.label(i).is_some())
            }
            Kind::Label(_) if tokens.is_mark(at + 1, ":") => true,
            // Without punctuation, "Power 9000" may be part of a name, and "Spd 60" hardly.
            Kind::Label(Label::Field(field)) if !apart => {
                let after_sentence = tokens.is_mark(at - 1, ".") && *field != Field::Power;
                valued
                    && (after_sentence
                        || tokens.is_mark(at + 1, "+")
                        || (Field::Spd..=Field::Actions).contains(field))
            }
            Kind::Label(_) => apart && (valued || tokens.word(at + 1).len() == 1),
            Kind::Number(_) => {
                (apart || tokens.is_mark(at - 1, ".")) && tokens.label(at + 1).is_some()
            }
            Kind::Word(word) => {
                (apart && tokens.is_mark(at + 1, ":"))
                    || (word == "and" && tokens.word(at + 1) == "i")
            }
            _ => false,
        }
    };
    (from + 1..tokens.count()).find(|&at| begins_field(at)).unwrap_or(tokens.count())
}

/// The name between two tokens, without the punctuation that set it off.
pub fn between(tokens: &Tokens, from: usize, mut to: usize) -> String {
    let cut_short = to < tokens.count();
    while to > from + 1
        && (tokens.is_mark(to - 1, ",;") || cut_short && tokens.is_mark(to - 1, ".-(/[:"))
    {
        to -= 1;
    }
    let inner_quotes = (from + 1..to.saturating_sub(1)).any(|at| tokens.is_mark(at, "\""));
    let quoted =
        ["\"", "'"].iter().any(|mark| tokens.is_mark(from, mark) && tokens.is_mark(to - 1, mark));
    let trim = usize::from(quoted && !inner_quotes && to > from + 2);
    tokens.typed(from + trim, to - trim).to_owned()
}

/// The words that open a line, if they could be a name that has no label.
pub fn title(tokens: &Tokens) -> Option<String> {
    let from = (0..tokens.count()).find(|&at| !matches!(tokens.kind(at), Kind::Mark(_)))?;
    let stops = |&at: &usize| {
        tokens.is_mark(at, ",:([")
            || (tokens.is_mark(at, "-") && tokens.gap(at) != Gap::None)
            || matches!(tokens.typed(at, at + 1), "is" | "has" | "runs" | "carries")
    };
    let field = end(tokens, from);
    let mut to = (from + 1..field).find(stops).unwrap_or(field);
    while to > from + 1 && tokens.is_mark(to - 1, ":-~#|") {
        to -= 1;
    }
    let opens_with_label =
        tokens.label(from).is_some() && (to == from + 1 || tokens.word(from + 1).len() < 2);
    let is_heading = |at: usize| {
        HEADINGS.split(' ').any(|heading| heading == tokens.word(at))
            || tokens.is_dice(at)
            || tokens.field(at).is_some_and(|field| field.shape() == Shape::Flag)
            || (tokens.is_number(at) && (at == from || at + 1 < to || tokens.label(from).is_some()))
    };
    // "Hair: red" is a label that we do not know, and "Flint: Spd 60" is a name.
    let labels_something = tokens.is_mark(to, ":") && tokens.label(to + 1).is_none();

    if to > from + Name::LIMIT || opens_with_label || labels_something || (from..to).any(is_heading)
    {
        return None;
    }
    let name = between(tokens, from - usize::from(tokens.is_mark(from.wrapping_sub(1), "\"")), to);
    let sentence = name.starts_with(char::is_lowercase) && to > from + 2;
    (!sentence && Name::new(&name).is_ok()).then_some(name)
}
