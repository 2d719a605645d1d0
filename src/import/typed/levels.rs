//! A wrestler's six lists of entries, each under a heading such as "Level 2 Offense".

use super::label::Label;
use super::spreadsheet::split_outside_brackets;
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
            match (word.to_lowercase().as_str(), heading.section, heading.level) {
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
    pub fn close(&mut self) {
        self.open = None;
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
            let is_entry = count < ENTRIES || (looks_like_entry(&tokens) && ratings(&tokens) == 0);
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
        for piece in pieces(text.trim().trim_matches('"')) {
            let place = entries.len() + 1;
            let (faces, entry) = numbering(piece, place);
            let (first, last) = faces.unwrap_or((place, place));
            if first != place && fault.is_none() {
                fault = Some(format!(
                    "{} is numbered {first}, but is entry {place} of its level. List the entries from 1 to {ENTRIES}",
                    quote(piece)
                ));
            }
            entries.extend((first..=last).map(|_| (line, entry.to_owned())));
        }
        findings.extend(fault.map(|problem| Found::Fault(problem).at(line)));
    }
}

/// The entries on one line, divided by punctuation or by their own numbers.
fn pieces(text: &str) -> Vec<&str> {
    let numbered_at = |at: usize| {
        let face = text[at..].strip_prefix(|c: char| ('2'..='6').contains(&c));
        let after_entry = text[..at].ends_with(' ')
            && text[..at].trim_end().ends_with(|c: char| c.is_alphanumeric() || "),;".contains(c));
        after_entry && face.is_some_and(|rest| rest.starts_with(". ") || rest.starts_with(") "))
    };
    let numbered = numbering(text, 0).0.is_some();
    let cuts = text
        .char_indices()
        .map(|(at, _)| at)
        .filter(|&at| numbered && text.as_bytes()[at].is_ascii_digit() && numbered_at(at));
    let bounds: Vec<usize> = [0].into_iter().chain(cuts).chain([text.len()]).collect();
    let stretches = bounds.windows(2).map(|pair| &text[pair[0]..pair[1]]);
    let mut pieces = Vec::new();
    for stretch in stretches {
        let parts = split_outside_brackets(stretch, |c| ",;|\t/".contains(c));
        // "Chop, chop - 1" is one move, and so is "3<tab>chop - 1".
        let mut start = 0;
        for (index, part) in parts.iter().enumerate() {
            if index + 1 == parts.len() || is_complete(&stretch[part.clone()]) {
                pieces.push(
                    stretch[start..part.end]
                        .trim_matches(|c: char| c.is_whitespace() || ",;|.".contains(c)),
                );
                start = part.end;
            }
        }
    }
    pieces
        .into_iter()
        .map(|piece| piece.trim_start_matches(['/', ' ']))
        .filter(|piece| !piece.is_empty())
        .collect()
}

/// Whether a piece ends as an entry does.
fn is_complete(piece: &str) -> bool {
    let piece = piece.trim().to_lowercase();
    let ends_in_level = piece.ends_with(|c: char| c.is_ascii_digit()) && piece.len() > 3;
    let choice =
        piece.starts_with("ch") && piece.rsplit(' ').next().is_some_and(|letter| letter.len() == 1);
    ends_in_level
        || choice
        || [")", "ropes", "turnbuckle", "ring", "jump", "pin"]
            .iter()
            .any(|end| piece.ends_with(end))
}

/// The die faces before an entry, as in "4." or "1-2)", and the entry itself.
fn numbering(piece: &str, place: usize) -> (Option<(usize, usize)>, &str) {
    let face = |text: &str| {
        text.chars().next()?.to_digit(10).map(|face| face as usize).filter(|&face| face > 0)
    };
    let Some(first) = face(piece) else { return (None, piece) };
    let range =
        piece[1..].strip_prefix(['-', '–']).and_then(|rest| Some((face(rest)?, &rest[1..])));
    let (last, rest) = range.unwrap_or((first, &piece[1..]));
    let marked = rest
        .trim_start_matches(' ')
        .strip_prefix(['.', ')', ':', '\t', ',', ';', '|', '-', '–', '=']);
    match marked.or(rest.strip_prefix(' ').filter(|_| first == place)).map(str::trim) {
        Some(entry) if first <= last && entry.contains(char::is_alphabetic) => {
            (Some((first, last)), entry)
        }
        _ => (None, piece),
    }
}

fn looks_like_entry(tokens: &Tokens) -> bool {
    let last = tokens.count().wrapping_sub(1);
    let levelled = matches!(tokens.kind(last), Kind::Number(Some(1..=3)))
        && tokens.is_mark(last.wrapping_sub(1), "-−");
    levelled
        || (tokens.is_number(0) && tokens.is_mark(1, ".)"))
        || (last == 0 && tokens.label(0) == Some(Label::Field(Field::Pin)))
}

/// How many labels on the line have a value straight after them.
fn ratings(tokens: &Tokens) -> usize {
    let rated = |&at: &usize| {
        let value = at + 1 + usize::from(tokens.is_mark(at + 1, ":-"));
        let starts = tokens.word(at.wrapping_sub(1)).len() <= 1;
        starts
            && matches!(tokens.label(at), Some(Label::Field(_)))
            && (tokens.signed_number(value).is_some() || tokens.word(value).len() == 1)
    };
    (0..tokens.count()).filter(rated).count()
}

/// "Cage - 1" may be a reversal by a wrestler called Cage, but "Cage: 1" and "Ropes B" are ratings.
fn is_plainly_a_field(tokens: &Tokens) -> bool {
    let Some(Label::Field(field)) = tokens.label(0) else { return false };
    let letter = tokens.word(1 + usize::from(tokens.is_mark(1, "-"))).len() == 1;
    tokens.is_mark(1, ":") || tokens.is_number(1) || (field.shape() == Shape::Letter && letter)
}
