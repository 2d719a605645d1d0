//! A wrestler's six lists of entries, each under a heading such as "Level 2 Offense".

use super::entry;

use super::token::{Kind, Tokens};
use crate::import::error::quote;
use crate::import::field::{Field, Shape};
use crate::import::finding::{Finding, Found};
use crate::running_man::{Level, Section};

const ENTRIES: usize = 6;

/// "Level 1 Offense", "Defence L2", or either half alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Heading {
    pub section: Option<Section>,
    pub level: Option<Level>,
}

impl Heading {
    /// The heading that a whole key or cell spells.
    pub fn whole(text: &str) -> Option<Heading> {
        Heading::opening(text).filter(|(_, rest)| rest.is_empty()).map(|(heading, _)| heading)
    }

    /// The heading that opens a line, and the rest of the line.
    fn opening(text: &str) -> Option<(Heading, &str)> {
        let (mut heading, mut rest, mut after) = (Heading::default(), text, text);
        let mut says_level = false;
        loop {
            let start = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
            let digit = start.starts_with(|c: char| c.is_ascii_digit());
            let length = start.find(|c: char| !c.is_alphanumeric() || c.is_ascii_digit() != digit);
            let (word, beyond) = start.split_at(length.unwrap_or(start.len()));
            let number = ["1 i one", "2 ii two", "3 iii three"].iter().position(|spellings| {
                spellings.split(' ').any(|spelling| spelling.eq_ignore_ascii_case(word))
            });
            // In "Offense: 1. chop - 1" the 1 numbers an entry.
            let adjoins = !rest[..rest.len() - start.len()].contains(':');
            // Initials count only beside the level, as in "O1" and "L1D".
            let tight =
                beyond.starts_with(['1', '2', '3']) || (start == rest && heading.level.is_some());
            match (word.to_lowercase().as_str(), heading.section, heading.level) {
                ("o", None, _) if tight => heading.section = Some(Section::Offense),
                ("d", None, _) if tight => heading.section = Some(Section::Defense),
                ("level" | "lvl" | "lv" | "l", _, None) if !says_level => says_level = true,
                ("offense" | "offence" | "offensive" | "off", None, _) => {
                    heading.section = Some(Section::Offense)
                }
                ("defense" | "defence" | "defensive" | "def", None, _) => {
                    heading.section = Some(Section::Defense)
                }
                (_, section, None)
                    if number.is_some() && (says_level || (section.is_some() && adjoins)) =>
                {
                    heading.level = number.map(|index| Level::ALL[index]);
                }
                _ => break,
            }
            rest = beyond;
            if heading != Heading::default() {
                after = rest;
            }
        }
        let after =
            after.trim_start_matches(|c: char| c.is_whitespace() || ":=-–—)],;|".contains(c));
        (heading != Heading::default()).then_some((heading, after.trim_end()))
    }
}

/// Follows the headings down a card.
#[derive(Default)]
pub struct Levels {
    /// Set by a heading of "Offense" or "Defense" alone, for the levels under it.
    section: Option<Section>,
    /// Set by "Level 2" alone, for an "Offense" and a "Defense" under it.
    level: Option<Level>,
    /// The finding that is taking entries.
    open: Option<usize>,
}

impl Levels {
    /// Forgets the headings too, or a racer's "Level 3" could pair with a "Defense" far below.
    pub fn close(&mut self) {
        *self = Levels::default();
    }

    /// Whether a level is still short of entries.
    pub fn is_hungry(&self, findings: &mut [Finding]) -> bool {
        self.entries(findings).is_some_and(|entries| entries.len() < ENTRIES)
    }

    /// Takes the line if it is a heading, or entries under one.
    pub fn read(&mut self, line: usize, text: &str, findings: &mut Vec<Finding>) -> bool {
        if self.heading(line, text, findings) {
            return true;
        }
        let count = self.entries(findings).map(|entries| entries.len());
        let belongs = count.is_some_and(|count| {
            let tokens = Tokens::of(text);
            let is_entry = count < ENTRIES || (looks_like_entry(&tokens) && !has_rating(&tokens));
            is_entry && !is_plainly_a_field(&tokens)
        });
        match belongs {
            true => self.add(line, text, findings),
            false => self.close(),
        }
        belongs
    }

    pub fn heading(&mut self, line: usize, text: &str, findings: &mut Vec<Finding>) -> bool {
        let Some((heading, rest)) = Heading::opening(text) else { return false };
        let (section, level) =
            match (heading.section.or(self.section), heading.level.or(self.level)) {
                (Some(section), Some(level)) => (section, level),
                _ if rest.is_empty() => {
                    *self = Levels { section: heading.section, level: heading.level, open: None };
                    return true;
                }
                _ => return false,
            };
        self.open = Some(findings.len());
        findings.push(Found::Level(section, level, Vec::new()).at(line));
        self.add(line, rest, findings);
        true
    }

    fn entries<'a>(&self, findings: &'a mut [Finding]) -> Option<&'a mut Vec<(usize, String)>> {
        match &mut findings.get_mut(self.open?)?.found {
            Found::Level(_, _, entries) => Some(entries),
            _ => None,
        }
    }

    /// Adds each entry on a line, checking any die faces against its place in the list.
    pub fn add(&mut self, line: usize, text: &str, findings: &mut Vec<Finding>) {
        let Some(entries) = self.entries(findings) else { return };
        let mut fault = None;
        for piece in entry::pieces(text) {
            let place = entries.len() + 1;
            let (faces, typed) = entry::numbering(piece, place);
            let (first, last) = faces.unwrap_or((place, place));
            // Markdown lets every item of a list be numbered 1.
            if first != place && last != 1 && fault.is_none() {
                fault = Some(format!(
                    "{} is numbered {first}, but is entry {place} of its level. \
                     List the entries from 1 to {ENTRIES}",
                    quote(piece)
                ));
            }
            entries.extend((first..=last).map(|_| (line, typed.to_owned())));
        }
        findings.extend(fault.map(|problem| Found::Fault(problem).at(line)));
    }
}

fn looks_like_entry(tokens: &Tokens) -> bool {
    let last = tokens.count().wrapping_sub(1);
    let levelled = matches!(tokens.kind(last), Kind::Number(Some(1..=3)))
        && tokens.is_mark(last.wrapping_sub(1), "-−");
    levelled
        || (tokens.is_number(0) && tokens.is_mark(1, ".)"))
        || (last == 0 && tokens.field(0) == Some(Field::Pin))
}

/// Whether some label on the line has a value straight after it.
fn has_rating(tokens: &Tokens) -> bool {
    let rated = |at: usize| {
        let value = tokens.past_mark(at + 1, ":-");
        let starts = tokens.word(at.wrapping_sub(1)).len() <= 1;
        starts
            && tokens.field(at).is_some()
            && (tokens.signed_number(value).is_some() || tokens.word(value).len() == 1)
    };
    tokens.any(rated)
}

/// "Cage - 1" may be a reversal by a wrestler called Cage, but "Cage: 1" and "Ropes B" are ratings.
fn is_plainly_a_field(tokens: &Tokens) -> bool {
    let Some(field) = tokens.field(0) else { return false };
    let letter = tokens.word(tokens.past_mark(1, "-")).len() == 1;
    tokens.is_mark(1, ":") || tokens.is_number(1) || (field.shape() == Shape::Letter && letter)
}
