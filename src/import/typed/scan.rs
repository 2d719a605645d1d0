//! Walks along one line, pairing labels with their values.

use super::label::{self, Label};
use super::token::{Gap, Kind, Tokens};
use super::{name, weapon};
use crate::import::field::{Field, Shape};
use crate::import::finding::{Claim, Finding, Found, Value};

/// How far the words around a value let it be believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    Firm,
    Doubtful,
    /// It holds only for some weapon, armour or circumstance.
    Conditional,
}

pub struct Scan<'a> {
    pub line: usize,
    pub tokens: &'a Tokens<'a>,
    pub findings: &'a mut Vec<Finding>,
    /// The first token that no value has used.
    pub unused: usize,
    /// The best that any value on this line deserves.
    pub at_best: Trust,
    /// Where the sentence began, if it began with a condition such as "W.P. Sword:".
    pub condition: Option<usize>,
}

/// Whether a token is one of our labels, or could be taken for one.
pub fn matters(tokens: &Tokens, at: usize) -> bool {
    tokens.label(at).is_some_and(|label| label != Label::Other)
        || label::is_misspelt(tokens.word(at))
}

impl Scan<'_> {
    pub fn line(line: usize, tokens: &Tokens, under_condition: bool, findings: &mut Vec<Finding>) {
        let at_best = if under_condition { Trust::Doubtful } else { Trust::Firm };
        let mut scan = Scan { line, tokens, findings, unused: 0, at_best, condition: None };
        let (mut at, mut sentence) = (0, 0);
        while at < tokens.count() {
            if tokens.is_mark(at, ".;|") {
                (sentence, scan.condition) = (at + 1, None);
            } else if at < sentence + 3 && scan.unused <= sentence && scan.heads_sentence(at) {
                scan.condition = Some(sentence);
            }
            match scan.value_at(at) {
                Some(end) => (at, scan.unused) = (end, end),
                None => at += 1,
            }
        }
    }

    fn heads_sentence(&self, at: usize) -> bool {
        let word = self.tokens.word(at);
        let colon = || {
            (at + 1..at + 5)
                .find(|&i| self.tokens.is_mark(i, ":(") || self.tokens.label(i).is_some())
        };
        word == "wp"
            || (label::is_condition(word)
                && colon().is_some_and(|i| self.tokens.label(i).is_none()))
    }

    pub fn push(&mut self, found: Found) {
        self.findings.push(found.at(self.line));
    }

    pub fn ignore(&mut self, from: usize, to: usize) -> Option<usize> {
        self.push(Found::Ignored(self.tokens.quoted(from, to)));
        Some(to)
    }

    pub fn unreadable(&mut self, field: Field, from: usize, to: usize) -> Option<usize> {
        self.push(Found::Unreadable(field, self.tokens.quoted(from, to)));
        Some(to)
    }

    /// Where the words that lead up to a label begin, and what they do to its value.
    pub fn lead(&self, at: usize) -> (usize, Trust) {
        let tokens = self.tokens;
        let joined = |&i: &usize| !tokens.word(i).is_empty() && tokens.gap(i + 1) != Gap::Wide;
        let words = (self.unused.max(at.saturating_sub(3))..at).rev().take_while(joined);
        let mut telling = words.filter(|&i| !label::is_filler(tokens.word(i)));
        match (self.condition, telling.next()) {
            (Some(start), _) => (start, Trust::Conditional),
            (_, Some(i)) if label::is_condition(tokens.word(i)) => (i, Trust::Conditional),
            (_, Some(i)) if i + 1 == at && !matches!(tokens.word(i), "and" | "with") => {
                (i, Trust::Doubtful)
            }
            _ => (at, self.at_best),
        }
    }

    fn claim(&mut self, field: Field, value: Value, at: usize, to: usize) -> Option<usize> {
        let (from, trust) = self.lead(at);
        if trust == Trust::Conditional {
            return self.ignore(from, to);
        }
        let (source, doubtful) = (self.tokens.quoted(from, to), trust == Trust::Doubtful);
        self.push(Found::Claim(Claim { field, value, source, doubtful, dash: None }));
        Some(to)
    }

    /// Reads whatever value begins at `at`, and says where it ends.
    fn value_at(&mut self, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        match tokens.kind(at) {
            Kind::Label(Label::Field(field)) => match field.shape() {
                Shape::Text => self.name(at),
                Shape::Flag => self.flag(*field, at),
                Shape::Dice | Shape::Letter => self.dice_or_letter(*field, at),
                Shape::Count | Shape::Signed => {
                    self.label_first(at).or_else(|| self.unpaired(*field, at))
                }
            },
            Kind::Label(Label::Weapons(grip)) => weapon::after_label(self, at, *grip),
            Kind::Label(Label::LookAlike) => self
                .label_first(at)
                .or_else(|| self.ignore(at, tokens.clause_end(self.past_separator(at)))),
            Kind::Label(Label::Other) => self.label_first(at),
            Kind::Dice if tokens.label(at + 1) == Some(Label::Field(Field::Unarmed)) => self.claim(
                Field::Unarmed,
                Value::Text(tokens.typed(at, at + 1).to_owned()),
                at,
                at + 2,
            ),
            Kind::Dice => {
                let named = (self.unused.max(at.saturating_sub(3))..at)
                    .rev()
                    .take_while(|&i| !tokens.is_mark(i, ",;.|"));
                self.ignore(named.last().unwrap_or(at), at + 1)
            }
            Kind::Word(word) => {
                let digits = tokens.signed_number(self.past_separator(at))?;
                label::is_misspelt(word).then(|| self.ignore(at, digits + 1))?
            }
            _ => self.number_first(at),
        }
    }

    /// The first token after a label and its colon or dash.
    fn past_separator(&self, label: usize) -> usize {
        let mut at = label + 1;
        while at < label + 4 && (self.tokens.is_mark(at, ":-?\"'") || self.tokens.word(at) == "is")
        {
            at += 1;
        }
        at
    }

    /// Whether a form's field was left empty, or marked as not applying.
    fn is_left_blank(&self, at: usize) -> bool {
        let tokens = self.tokens;
        matches!(tokens.kind(at), Kind::End | Kind::Mark(',' | ';' | '|'))
            || matches!(tokens.word(at), "none" | "na")
            || tokens.typed(at, at + 3).eq_ignore_ascii_case("n/a")
            || (tokens.label(at).is_some() && tokens.is_mark(at + 1, ":"))
    }

    /// A label with no value of its kind: a blank, a mistake, or just a word in a sentence.
    fn unpaired(&mut self, field: Field, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        let value = self.past_separator(at);
        let (from, trust) = self.lead(at);
        let end = tokens.clause_end(value);
        if tokens.is_mark(at + 1, ":") && self.is_left_blank(value) {
            return None;
        } else if tokens.is_mark(at + 1, ":")
            && trust == Trust::Firm
            && !(field == Field::Damage && (value..end).any(|i| *tokens.kind(i) == Kind::Dice))
        {
            self.unreadable(field, at, end);
        } else {
            let before = (self.unused.max(at.saturating_sub(2))..at).find(|&i| tokens.is_number(i));
            let end = tokens.clause_end(at);
            before.or((at..end).find(|&i| tokens.is_figure(i)))?;
            self.ignore(before.unwrap_or(from).min(from), end);
        }
        Some(value + usize::from(*tokens.kind(value) == Kind::Dice))
    }

    fn name(&mut self, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        let says_name = tokens.typed(at, at + 1).to_lowercase().ends_with("name");
        let separated =
            tokens.is_mark(at + 1, ":") || (tokens.is_mark(at + 1, "-") && (says_name || at == 0));
        let worded = says_name && tokens.word(at + 1) == "is";
        let from = at + 1 + usize::from(separated || worded);
        let bare = at == self.unused && (says_name || tokens.gap(from) == Gap::Wide);
        let another = tokens.label(from).is_some() && tokens.is_mark(from + 1, ":");
        if !(separated || worded || bare) || from >= tokens.count() || another {
            return None;
        }
        let to = name::end(tokens, from);
        let name = name::between(tokens, from, to);
        let name = if worded { name.trim_end_matches('.') } else { &name };
        // "Team name:" may be someone else's.
        let owned = at > self.unused && self.lead(at).0 + 1 == at && self.condition.is_none();
        self.push(Found::name(name, owned));
        self.condition = None;
        Some(to)
    }

    fn flag(&mut self, field: Field, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        let value = self.past_separator(at) + usize::from(tokens.is_mark(at + 1, "(["));
        let asked = tokens.is_mark(at + 1, ":?");
        let answer = match (tokens.typed(value, value + 1).to_lowercase().as_str(), asked) {
            ("yes" | "true" | "✓" | "✔" | "✅", _) | ("y" | "x" | "1" | "on", true) => {
                Some(true)
            }
            ("no" | "false" | "none" | "✗" | "❌", _) | ("n" | "0" | "off", true) => Some(false),
            _ => None,
        };
        if let Some(answer) = answer {
            return self.claim(field, Value::Flag(answer), at, value + 1);
        }
        let bonus = tokens
            .signed_number(value)
            .filter(|&digits| field == Field::AutoDodge && !self.leads_to_label(digits));
        if asked && bonus.is_none() {
            return (!self.is_left_blank(value)).then(|| self.unreadable(field, at, value + 1))?;
        }
        let clause = (self.unused.max(at.saturating_sub(5))..at).rev();
        let mut clause = clause.take_while(|&i| !tokens.is_mark(i, ",;.|"));
        let denied = clause.any(|i| label::is_negation(tokens.word(i)) || tokens.is_mark(i, "☐"))
            || tokens.typed(at.saturating_sub(2), at) == "[ ]";
        let end = bonus.map_or(at + 1, |digits| digits + 1);
        if bonus.is_some() {
            self.push(Found::Ignored(format!("the bonus in {}", tokens.quoted(at, end))));
        }
        // "Heavyweight champion" may be only a boast.
        let doubtful = !tokens.word(end).is_empty()
            && tokens.word(end) != "and"
            && tokens.gap(end) != Gap::Wide;
        let (value, source) = (Value::Flag(!denied), tokens.quoted(at, tokens.clause_end(at)));
        self.push(Found::Claim(Claim { field, value, source, doubtful, dash: None }));
        Some(end)
    }

    fn dice_or_letter(&mut self, field: Field, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        let mut value = self.past_separator(at);
        value += usize::from(
            tokens.is_mark(value, "([")
                || matches!(tokens.word(value), "does" | "deals" | "for" | "chart" | "rating"),
        );
        value += usize::from(tokens.is_mark(value, ":"));
        let fits = match field.shape() {
            Shape::Dice => *tokens.kind(value) == Kind::Dice,
            _ => tokens.word(value).len() == 1 && !tokens.is_mark(value + 1, "+"),
        };
        if !fits {
            return self.unpaired(field, at);
        }
        let typed = tokens.typed(value, value + 1).to_owned();
        let end = value
            + 1
            + usize::from(
                matches!(tokens.label(value + 1), Some(Label::Field(Field::Damage | Field::Sdc)))
                    && tokens.signed_number(self.past_separator(value + 1)).is_none(),
            );
        self.claim(field, Value::Text(typed), at, end)
    }
}
