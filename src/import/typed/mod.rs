//! Characters as people type them: forum posts, stat blocks, chat messages and spreadsheets.

mod entry;
mod label;
mod levels;
mod markup;
mod name;
mod number;
mod phrase;
mod scan;
mod spreadsheet;
mod sum;
mod token;
mod topic;
mod weapon;

pub use label::{Label, field_named, label_named};
pub use levels::Heading;
pub use name::name_line;
pub use weapon::usual_grip;

use std::collections::VecDeque;

use super::error::quote;
use super::field::{Field, Shape};
use super::finding::{Finding, Found};
use scan::Scan;
use token::Tokens;
use topic::Topic;

/// The most lines that are joined again as one wrapped sentence.
const MOST_WRAPS: usize = 12;

#[derive(Clone, Debug)]
struct Line {
    number: usize,
    text: String,
    /// The name, if the line is only a name that is to be kept exactly.
    exact_name: Option<String>,
}

/// What has been found so far, and what the lines above say about the next one.
#[derive(Default)]
struct Reader {
    findings: Vec<Finding>,
    levels: levels::Levels,
    /// Under a heading such as "Armor", a number may not be the character's own.
    under_condition: bool,
    topic: Topic,
    /// Whether the last line was a heading, which a blank line does not part from its text.
    under_heading: bool,
}

pub fn findings(text: &str) -> Vec<Finding> {
    let (mut lines, mut struck_out) = (Vec::new(), VecDeque::new());
    for (typed, number) in text.split(['\n', '\u{2028}', '\u{2029}']).zip(1..) {
        let (text, struck) = markup::plain(typed);
        let exact_name = name::exact(typed);
        let struck = struck && exact_name.is_none();
        let note = struck.then(|| format!("what is struck out in {}", quote(typed)));
        struck_out.extend(note.map(|note| Found::Ignored(note).at(number)));
        lines.push(Line { number, text, exact_name });
    }
    let (mut reader, mut rest) = (Reader::default(), &lines[..]);
    while let Some((line, below)) = rest.split_first() {
        let used = match &line.exact_name {
            Some(name) => {
                reader.levels.close();
                reader.topic = Topic::Sheet;
                reader.push(line.number, Found::name(name, false));
                1
            }
            None => {
                spreadsheet::read(&mut reader, rest).unwrap_or_else(|| reader.passage(line, below))
            }
        };
        while let Some(note) = struck_out.pop_front_if(|note| note.line < line.number + used) {
            reader.findings.push(note);
        }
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
        let words = Tokens::of(label);
        let matters = |at: usize| {
            words.label(at).is_some_and(|label| label != Label::Other)
                || label::is_misspelt(words.word(at))
        };
        if field_named(label) == Some(Field::Name) {
            self.push(line, Found::name(value, false));
        } else if words.any(matters) {
            Scan::line(line, &Tokens::of(&text), false, Topic::Sheet, &mut self.findings);
        }
    }

    /// Reads a line with any below that continue it, and says how many lines that was.
    fn passage(&mut self, line: &Line, below: &[Line]) -> usize {
        if is_blank(&line.text) {
            self.under_condition = false;
            if self.topic != Topic::Story && !self.under_heading {
                self.topic = Topic::Sheet;
            }
            self.push(line.number, Found::BlankLine);
            return 1;
        }
        if self.levels.read(line.number, &line.text, &mut self.findings) {
            return 1;
        }
        let tokens = Tokens::of(&line.text);
        if let Some(used) = self.under_lone_label(&tokens, below) {
            self.topic = Topic::Sheet;
            return 1 + used;
        }
        let wrapped = wrapped_lines(&tokens, below);
        let parts = [line].into_iter().chain(&below[..wrapped]).map(|line| line.text.trim());
        let text = parts.collect::<Vec<_>>().join(" ");
        let tokens = if wrapped == 0 { tokens } else { Tokens::of(&text) };
        self.findings.extend(name::title(&tokens).map(|title| Found::Title(title).at(line.number)));
        let above = self.topic;
        self.topic =
            Scan::line(line.number, &tokens, self.under_condition, above, &mut self.findings);
        self.under_heading = self.topic == Topic::SkillList && above != self.topic;
        let is_heading = tokens.count() <= 4
            && !tokens.any(|at| tokens.is_figure(at) || tokens.label(at).is_some());
        if is_heading {
            // Above all the numbers, "Blade" is more likely a name.
            let follows_numbers =
                self.findings.iter().rev().take(20).any(|f| f.found.is_statistic());
            self.under_condition =
                follows_numbers && tokens.any(|at| label::is_condition(tokens.word(at)));
        }
        1 + wrapped
    }

    /// Reads what stands under a label that has a line to itself, and says how many lines it was.
    fn under_lone_label(&mut self, tokens: &Tokens, below: &[Line]) -> Option<usize> {
        let label = tokens.label(0).filter(|_| tokens.count() == tokens.past_mark(1, ":-"))?;
        let (typed, next) = (tokens.typed(0, 1), below.first()?);
        if let Label::Weapons(grip) = label {
            let listed = below.iter().take_while(|line| weapon::is_listed(&line.text)).count();
            for line in &below[..listed] {
                weapon::line(line.number, &line.text, grip, &mut self.findings);
            }
            return Some(listed);
        }
        let value = Tokens::of(&next.text);
        let fits = match label.field()?.shape() {
            Shape::Text => typed.to_lowercase().contains("name"),
            Shape::Flag => {
                value.count() == 1 && ["yes", "no", "true", "false"].contains(&value.word(0))
            }
            Shape::Letter => value.count() == 1,
            _ => value.is_figure(0) || value.signed_number(0).is_some(),
        };
        let labelled = value.any(|at| value.label(at).is_some() || value.is_mark(at, ":"));
        (fits && !labelled && !is_blank(&next.text)).then(|| {
            self.cell(next.number, typed, next.text.trim());
            1
        })
    }
}

/// Nothing but spaces, a ruled line, or a spreadsheet's empty row.
fn is_blank(text: &str) -> bool {
    !text.chars().any(char::is_alphanumeric)
}

/// How many of the lines below continue a sentence, as they do in text copied from a page.
fn wrapped_lines(first: &Tokens, below: &[Line]) -> usize {
    if !first.any(|at| first.is_number(at)) {
        return 0;
    }
    let (mut above, mut count) = (None, 0);
    for line in below.iter().take(MOST_WRAPS) {
        let next = Tokens::of(&line.text);
        if !breaks_a_phrase(above.as_ref().unwrap_or(first), &next) {
            break;
        }
        (above, count) = (Some(next), count + 1);
    }
    count
}

fn breaks_a_phrase(above: &Tokens, below: &Tokens) -> bool {
    let last = above.count().wrapping_sub(1);
    let (ending, opening) = (above.word(last), below.word(0));
    let dangles = matches!(ending, "to" | "and" | "of" | "with");
    let resumes = below.typed(0, 1).starts_with(char::is_lowercase)
        && (label::opens_condition(opening) || matches!(opening, "to" | "and"));
    let splits_label = !ending.is_empty()
        && !opening.is_empty()
        && label_named(&format!("{ending}{opening}")).is_some();
    // In a list with commas, a label and its number may be parted either way round.
    let listing = [above, below].iter().any(|line| line.any(|at| line.is_mark(at, ",")));
    let ends_item =
        |at: usize| below.is_mark(at, ",.(") || below.word(at) == "and" || at == below.count();
    let label_below = below.label(0).is_some()
        && ends_item(1)
        && (above.is_number(last) || above.is_mark(last, ","));
    let number_below =
        above.label(last).is_some() && below.signed_number(0).is_some_and(|at| ends_item(at + 1));
    below.count() > 0
        && (dangles || resumes || splits_label || (listing && (label_below || number_below)))
}
