//! Characters as people type them: forum posts, stat blocks, chat messages and spreadsheets.

mod label;
mod levels;
mod markup;
mod name;
mod number;
mod scan;
mod spreadsheet;
mod token;
mod weapon;

pub use label::{Label, field_named, label_named};
pub use levels::Heading;
pub use weapon::usual_grip;

use super::error::quote;
use super::field::Field;
use super::finding::{Finding, Found};
use scan::Scan;
use token::{Kind, Tokens};

/// The most lines that are joined again as one wrapped sentence.
const MOST_WRAPS: usize = 12;

#[derive(Clone, Debug)]
struct Line {
    number: usize,
    text: String,
}

/// What has been found so far, and what the lines above say about the next one.
#[derive(Default)]
struct Reader {
    findings: Vec<Finding>,
    levels: levels::Levels,
    /// Under a heading such as "Armor", a number may not be the character's own.
    under_condition: bool,
}

pub fn findings(text: &str) -> Vec<Finding> {
    let mut reader = Reader::default();
    let mut struck_out = Vec::new();
    let unmarked = |(typed, number): (&str, usize)| {
        let (text, struck) = markup::plain(typed);
        if struck {
            struck_out
                .push(Found::Ignored(format!("what is struck out in {}", quote(typed))).at(number));
        }
        Line { number, text }
    };
    let lines: Vec<Line> =
        text.split(['\n', '\u{2028}', '\u{2029}']).zip(1..).map(unmarked).collect();
    let mut notes = struck_out.into_iter().peekable();
    let mut rest = &lines[..];
    while let Some(line) = rest.first() {
        let used = spreadsheet::read(&mut reader, rest)
            .unwrap_or_else(|| reader.passage(line, &rest[1..]));
        let last = line.number + used;
        reader.findings.extend(std::iter::from_fn(|| notes.next_if(|note| note.line < last)));
        rest = &rest[used..];
    }
    reader.findings
}

/// What one value says under a label that is known to be its own.
pub fn cell(line: usize, label: &str, value: &str) -> Vec<Finding> {
    let mut reader = Reader::default();
    reader.cell(line, label, value);
    reader.findings
}

impl Reader {
    fn push(&mut self, line: usize, found: Found) {
        self.findings.push(found.at(line));
    }

    fn cell(&mut self, line: usize, label: &str, value: &str) {
        let label = label.trim_end_matches([':', ' ']);
        let text = format!("{label}: {value}");
        if value.is_empty() || self.levels.heading(line, &text, &mut self.findings) {
            return;
        }
        self.levels.close();
        match Tokens::of(label) {
            _ if field_named(label) == Some(Field::Name) => {
                self.push(line, Found::name(value, false))
            }
            label if (0..label.count()).any(|at| scan::matters(&label, at)) => {
                Scan::line(line, &Tokens::of(&text), false, &mut self.findings);
            }
            _ => {}
        }
    }

    /// Reads a line with any below that continue it, and says how many lines that was.
    fn passage(&mut self, line: &Line, below: &[Line]) -> usize {
        if is_blank(&line.text) {
            self.under_condition = false;
            self.push(line.number, Found::BlankLine);
            return 1;
        }
        if self.levels.read(line.number, &line.text, &mut self.findings) {
            return 1;
        }
        let tokens = Tokens::of(&line.text);
        let alone = tokens.count() == 1 + usize::from(tokens.is_mark(1, ":-"));
        match (tokens.label(0).filter(|_| alone), below.first()) {
            (Some(Label::Weapons(grip)), _) => {
                let listed = below.iter().take_while(|line| weapon::is_listed(&line.text));
                return 1 + listed
                    .inspect(|line| weapon::line(line.number, &line.text, grip, &mut self.findings))
                    .count();
            }
            (Some(Label::Field(field)), Some(next))
                if is_bare_value(field, &line.text, &next.text) =>
            {
                self.cell(next.number, tokens.typed(0, 1), next.text.trim());
                return 2;
            }
            _ => {}
        }
        let (mut text, mut last, mut used) = (line.text.clone(), line, 1);
        for next in below.iter().take(MOST_WRAPS) {
            if !wraps(&last.text, &next.text) {
                break;
            }
            text = format!("{} {}", text.trim_end(), next.text.trim_start());
            (last, used) = (next, used + 1);
        }
        let tokens = if used == 1 { tokens } else { Tokens::of(&text) };
        if let Some(title) = name::title(&tokens) {
            self.push(line.number, Found::Title(title));
        }
        Scan::line(line.number, &tokens, self.under_condition, &mut self.findings);
        if tokens.count() <= 4
            && !(0..4).any(|at| tokens.is_figure(at) || tokens.label(at).is_some())
        {
            self.under_condition = (0..4).any(|at| label::is_condition(tokens.word(at)));
        }
        used
    }
}

/// Nothing but spaces, a ruled line, or a spreadsheet's empty row.
fn is_blank(text: &str) -> bool {
    !text.chars().any(char::is_alphanumeric)
}

/// Whether the line under a lone label is that label's value.
fn is_bare_value(field: Field, label: &str, text: &str) -> bool {
    let tokens = Tokens::of(text);
    let labelled =
        (0..tokens.count()).any(|at| tokens.label(at).is_some() || tokens.is_mark(at, ":"));
    let short = match field {
        Field::Name => label.to_lowercase().contains("name"),
        _ => tokens.count() == 1 || tokens.is_figure(0) || tokens.signed_number(0).is_some(),
    };
    short && !labelled && !is_blank(text)
}

/// Whether a line break falls inside a phrase, as it does in text copied from a page.
fn wraps(above: &str, below: &str) -> bool {
    let lower_case = below.trim_start().starts_with(char::is_lowercase);
    let (above, below) = (Tokens::of(above), Tokens::of(below));
    let last = above.count().wrapping_sub(1);
    let has = |tokens: &Tokens, test: fn(&Kind) -> bool| {
        (0..tokens.count()).any(|at| test(tokens.kind(at)))
    };
    let listing = has(&above, |kind| *kind == Kind::Mark(','))
        || has(&below, |kind| *kind == Kind::Mark(','));
    let label_is_bare = |at: usize| {
        below.label(at).is_some()
            && (below.is_mark(at + 1, ",.")
                || below.word(at + 1) == "and"
                || below.count() == at + 1)
    };
    let halves = label_named(&format!("{}{}", above.word(last), below.word(0)));
    has(&above, |kind| matches!(kind, Kind::Number(_)))
        && below.count() > 0
        && (matches!(above.word(last), "to" | "and" | "of" | "with")
            || (lower_case
                && (label::opens_condition(below.word(0))
                    || matches!(below.word(0), "to" | "and")))
            || (halves.is_some() && !above.word(last).is_empty() && !below.word(0).is_empty())
            || (listing && label_is_bare(0) && (above.is_number(last) || above.is_mark(last, ",")))
            || (listing
                && above.label(last).is_some()
                && below.signed_number(0).is_some_and(|at| below.is_mark(at + 1, ",.("))))
}
