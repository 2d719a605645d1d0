//! Rows and columns, from a spreadsheet, a CSV file or a markdown table.

use super::label::{self, Label, field_named, label_named};
use super::token::{Kind, Tokens};
use super::{Heading, Line, Reader, is_blank};
use crate::import::error::quote;
use crate::import::field::{Field, Shape};
use crate::import::finding::Found;

/// More columns than any character needs.
const MOST_COLUMNS: usize = 256;
/// In bytes.
const LONGEST_LABEL: usize = 48;

#[derive(Clone, Copy, PartialEq)]
enum Delimiter {
    Mark(char),
    /// Columns lined up with two or more spaces.
    Gaps,
    Spaces,
}

const DELIMITERS: [Delimiter; 6] = [
    Delimiter::Mark('\t'),
    Delimiter::Mark('|'),
    Delimiter::Mark(';'),
    Delimiter::Mark(','),
    Delimiter::Gaps,
    Delimiter::Spaces,
];

/// The stretches between delimiters that are outside brackets and quoted cells.
fn split_outside_brackets(text: &str, delimiter: char) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    let (mut blank, mut quoted_cell, mut in_quotes, mut in_brackets) = (true, false, false, false);
    for (at, c) in text.char_indices() {
        match c {
            '"' if blank || quoted_cell => (quoted_cell, in_quotes) = (true, !in_quotes),
            '(' | ')' if !in_quotes => in_brackets = c == '(',
            _ if c == delimiter && !in_quotes && (!in_brackets || c == '\t') => {
                parts.push(&text[start..at]);
                start = at + c.len_utf8();
                (blank, quoted_cell, in_brackets) = (true, false, false);
                continue;
            }
            _ => {}
        }
        blank &= c == ' ';
    }
    parts.push(&text[start..]);
    parts
}

impl Delimiter {
    fn cells(self, text: &str) -> Vec<String> {
        let unquoted = |cell: &str| {
            let inside = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            inside.map_or(cell.trim().to_owned(), |inside| inside.trim().replace("\"\"", "\""))
        };
        match self {
            Delimiter::Mark(mark) if !text.contains(mark) => Vec::new(),
            Delimiter::Mark(mark) => {
                split_outside_brackets(text, mark).into_iter().map(unquoted).collect()
            }
            Delimiter::Gaps => {
                text.split("  ").map(unquoted).filter(|cell| !cell.is_empty()).collect()
            }
            Delimiter::Spaces => text.split_whitespace().map(unquoted).collect(),
        }
    }

    /// The rows from here on, past any empty ones, for as long as they look like rows.
    fn rows(self, lines: &[Line]) -> impl Iterator<Item = Row> {
        let mut used = 0;
        std::iter::from_fn(move || {
            let start = used + lines[used..].iter().position(|line| !is_blank(&line.text))?;
            used = start + self.lines_of_row(&lines[start..]);
            let text = Vec::from_iter(lines[start..used].iter().map(|line| &*line.text)).join("\n");
            let row = Row { used, line: lines[start].number, cells: self.cells(&text) };
            (2..=MOST_COLUMNS).contains(&row.cells.len()).then_some(row)
        })
    }

    /// A quoted cell may hold line breaks.
    fn lines_of_row(self, lines: &[Line]) -> usize {
        let is_unpaired = |line: &Line| line.text.matches('"').count() % 2 == 1;
        let Delimiter::Mark(mark) = self else { return 1 };
        let opens = |first: &&Line| {
            is_unpaired(first) && first.text.split(mark).any(|cell| cell.starts_with('"'))
        };
        let closing =
            lines.first().filter(opens).and_then(|_| lines[1..].iter().position(is_unpaired));
        closing.map_or(1, |index| index + 2)
    }
}

struct Row {
    /// How many lines have been passed, with this one.
    used: usize,
    line: usize,
    cells: Vec<String>,
}

impl Row {
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Whether it names columns: several labels, and no values.
    fn is_header(&self) -> bool {
        let labels = self.filled().filter(|cell| is_label(cell)).count();
        labels >= 2
            && self.filled().all(|cell| {
                is_label(cell)
                    || label_named(cell).is_some()
                    || !cell.contains(|c: char| c.is_ascii_digit() || c == ':')
            })
    }
}

/// Whether a cell is one of our labels, perhaps with a word such as "bonus", and no more.
fn is_label(cell: &str) -> bool {
    if cell.len() > LONGEST_LABEL {
        return false;
    }
    let tokens = Tokens::of(cell);
    let ours = |at: usize| matches!(tokens.label(at), Some(Label::Field(_) | Label::Weapons(_)));
    let numbers_weapon = matches!(tokens.label(0), Some(Label::Weapons(_))) && tokens.count() == 2;
    let harmless = |at: usize| match tokens.kind(at) {
        Kind::Word(word) => label::is_filler(word),
        Kind::Number(_) => numbers_weapon,
        Kind::Dice => false,
        Kind::Mark(':') => at + 1 == tokens.count(),
        _ => true,
    };
    (tokens.any(ours) && (0..tokens.count()).all(harmless)) || is_level(cell)
}

fn is_level(cell: &str) -> bool {
    Heading::whole(cell).is_some_and(|heading| heading.level.is_some())
}

/// Reads the table that starts at the first line, if one does, and says how many lines it took.
pub fn read(reader: &mut Reader, lines: &[Line]) -> Option<usize> {
    lines.first().filter(|line| !is_blank(&line.text))?;
    if reader.levels.is_hungry(&mut reader.findings) {
        return None;
    }
    DELIMITERS.into_iter().find_map(|delimiter| {
        let mut rows = delimiter.rows(lines);
        let top = rows.next()?;
        let marked = matches!(delimiter, Delimiter::Mark(_));
        if !marked && !top.filled().all(|cell| label_named(cell).is_some() || is_label(cell)) {
            None
        } else if top.is_header() && top.filled().filter(|cell| is_label(cell)).all(is_level) {
            levels_side_by_side(reader, &top, rows)
        } else if top.is_header() {
            let fits = |row: &Row| marked || row.cells.len() == top.cells.len();
            row_for_each_character(reader, &top, rows.take_while(fits))
        } else if marked {
            labels_down_the_side(reader, top, rows)
        } else {
            None
        }
    })
}

fn row_for_each_character(
    reader: &mut Reader,
    header: &Row,
    rows: impl Iterator<Item = Row>,
) -> Option<usize> {
    let is_labelled = |cell: &str| cell.split_once(':').is_some_and(|(label, _)| is_label(label));
    let has_values = |row: &Row| !row.is_header() && !row.filled().take(1).any(is_labelled);
    let name = header.cells.iter().position(|label| field_named(label) == Some(Field::Name));
    let mut used = None;
    for row in rows.take_while(has_values) {
        let is_first = used.replace(row.used).is_none();
        let sums = ["total", "totals", "sum", "average"];
        if name.is_some_and(|column| sums.contains(&&*row.cell(column).to_lowercase())) {
            reader.push(row.line, Found::Ignored("the row of totals".to_owned()));
            continue;
        }
        reader.push(row.line, if is_first { Found::BlankLine } else { Found::Boundary });
        if let Some(extra) = row.cells.iter().skip(header.cells.len()).find(|cell| !cell.is_empty())
        {
            let problem = format!(
                "this row has more cells than the header on line {}, so {} has no column. \
                 Put a value that holds a comma in quotation marks",
                header.line,
                quote(extra)
            );
            reader.push(row.line, Found::Fault(problem));
        }
        for (label, value) in header.cells.iter().zip(&row.cells) {
            reader.cell(row.line, label, value);
        }
        reader.levels.close();
    }
    if used.is_none() && name.is_some() && header.filled().count() > 2 {
        let problem = "this header has no row of values under it. Add one row for each character";
        reader.push(header.line, Found::Fault(problem.to_owned()));
        return Some(header.used);
    }
    used
}

/// A label and its value, or a column for each of several characters under their names.
fn labels_down_the_side(
    reader: &mut Reader,
    top: Row,
    rows: impl Iterator<Item = Row>,
) -> Option<usize> {
    let side = top.cells.iter().position(|cell| !cell.is_empty())?;
    let (label, values) = (top.cell(side), Vec::from_iter(top.filled().skip(1)));
    let takes_words =
        matches!(label_named(label), Some(Label::Weapons(_) | Label::Field(Field::Name)));
    // "Automatic dodge, +7 to damage" and "Heavyweight, very slow" are prose.
    let is_prose = |value: &&str| {
        let tokens = Tokens::of(value);
        let unfit = field_named(label).is_some_and(|field| field.shape() == Shape::Flag)
            && (tokens.count() > 1 || value.len() > 5);
        unfit || tokens.any(|at| tokens.field(at).is_some())
    };
    if !is_label(label) || is_level(label) || (!takes_words && values.first().is_some_and(is_prose))
    {
        return None;
    }
    if let [value] = values[..] {
        reader.cell(top.line, label, value);
        return Some(top.used);
    }
    if values.len() % 2 == 1
        && values
            .iter()
            .skip(1)
            .step_by(2)
            .all(|cell| label_named(cell).is_some() || is_label(cell))
    {
        let cells = Vec::from_iter(top.filled());
        cells.chunks_exact(2).for_each(|pair| reader.cell(top.line, pair[0], pair[1]));
        return Some(top.used);
    }
    if field_named(label) != Some(Field::Name) || values.is_empty() {
        return None;
    }
    let columns =
        Vec::from_iter((side + 1..top.cells.len()).filter(|&column| !top.cell(column).is_empty()));
    let width = top.cells.len();
    let below = rows.take_while(|row| {
        row.cells.len() <= width && field_named(row.cell(side)) != Some(Field::Name)
    });
    let table = Vec::from_iter([top].into_iter().chain(below));
    let last = table.get(1..)?.last()?;
    for (index, column) in columns.into_iter().enumerate() {
        reader.push(last.line, if index == 0 { Found::BlankLine } else { Found::Boundary });
        table.iter().for_each(|row| reader.cell(row.line, row.cell(side), row.cell(column)));
    }
    Some(last.used)
}

/// A card's levels in columns, with six rows of entries under their headings.
fn levels_side_by_side(
    reader: &mut Reader,
    header: &Row,
    rows: impl Iterator<Item = Row>,
) -> Option<usize> {
    let rows = Vec::from_iter(
        rows.take_while(|row| !row.is_header() || !row.filled().any(is_level)).take(6),
    );
    let used = rows.last()?.used;
    for (column, heading) in header.cells.iter().enumerate() {
        if is_level(heading) && reader.levels.heading(header.line, heading, &mut reader.findings) {
            rows.iter().for_each(|row| {
                reader.levels.add(row.line, row.cell(column), &mut reader.findings)
            });
        }
    }
    Some(used)
}
