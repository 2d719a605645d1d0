//! Weighs a pairing of labels and numbers against the words that follow it, and records it.

use super::label::{self, Label};
use super::scan::{Scan, Trust};
use super::token::{Gap, Kind};
use crate::import::field::{Field, Shape};
use crate::import::finding::{Claim, Dash, Found, Value};

/// A number with whatever sign stands before it.
#[derive(Clone, Copy)]
pub struct Figure {
    /// Its token.
    pub digits: usize,
    /// `None` if it is not plainly a whole number.
    pub size: Option<i64>,
    pub sign: Sign,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    None,
    Plus,
    Minus,
    Unclear(Dash),
}

/// Labels and their figures, with the stretch of the line that says so.
pub struct Phrase {
    pub labels: Vec<Label>,
    pub figures: Vec<Figure>,
    pub from: usize,
    pub to: usize,
    pub trust: Trust,
    /// With a colon, even a signed number is the value itself and not a change to it.
    pub colon: bool,
}

impl Scan<'_> {
    /// Records a phrase's values, and says where the phrase ends.
    pub fn settle(&mut self, mut phrase: Phrase) -> usize {
        let Some(field) = phrase.labels.iter().find_map(|label| label.field()) else {
            let notable = phrase.labels.contains(&Label::LookAlike);
            return if notable { self.ignore(phrase.from, phrase.to) } else { phrase.to };
        };
        if let Some(end) = self.add_up(&mut phrase).err().or_else(|| self.muddle(field, phrase.to))
        {
            return self.unreadable(field, phrase.from, end);
        }
        let (trust, to) = self.sequel(field, &phrase);
        (phrase.trust, phrase.to) = (phrase.trust.max(trust), to);
        let end = self.tokens.closing(to).map_or(to, |close| self.aside(&mut phrase, close));
        match (&phrase.labels[..], &phrase.figures[..]) {
            _ if phrase.trust == Trust::Conditional => _ = self.ignore(phrase.from, phrase.to),
            ([Label::Field(Field::Pin)], &[pin, fatigue]) => {
                self.record(Field::Pin, pin, &phrase);
                self.record(Field::FatiguePin, fatigue, &phrase);
            }
            // Now and at most: a game starts with everyone unhurt.
            ([Label::Field(Field::Hp | Field::Sdc)], &[now, most]) if now.size <= most.size => {
                if now.size != most.size {
                    phrase.trust = Trust::Doubtful;
                }
                self.record(field, most, &phrase);
            }
            (labels, figures) if labels.len() == figures.len() || figures.len() == 1 => {
                for (label, &figure) in labels.iter().zip(figures.iter().cycle()) {
                    if let Some(field) = label.field() {
                        self.record(field, figure, &phrase);
                    }
                }
            }
            _ => _ = self.unreadable(field, phrase.from, phrase.to),
        }
        end
    }

    /// What words in brackets do to the value beside them.
    pub fn aside_trust(&self, open: usize, close: usize) -> Trust {
        let words = || (open..close).map(|at| self.tokens.word(at));
        let limits = |word: &str| label::is_condition(word) || label::is_unit(word);
        match words().any(limits) && !words().any(label::is_negation) {
            true => Trust::Conditional,
            false => Trust::Firm,
        }
    }

    /// Where a second number or stray letters end, as in "60-70", "60 or 84" and "2O".
    fn muddle(&self, field: Field, to: usize) -> Option<usize> {
        let tokens = self.tokens;
        let (word, tight) = (tokens.word(to), tokens.gap(to) == Gap::None);
        let trailing_minus = tokens.is_mark(to, "-−") && *tokens.kind(to + 1) == Kind::End;
        if !tokens.is_number(to - 1) {
            return None;
        } else if tight && (trailing_minus || !(word.is_empty() || label::is_unit(word))) {
            return (to + 1..to + 4).find(|&at| tokens.gap(at) != Gap::None).or(Some(to + 1));
        }
        let joined = tokens.is_mark(to, "+-−*×,:>") || matches!(word, "or" | "to" | "x" | "plus");
        let second = tokens.signed_number(to + usize::from(joined))?;
        let is_range = tight && tokens.is_mark(to, "-") && tokens.gap(second) == Gap::None;
        // "Attacks 5 +1 boxing" is a sum, but "Strike +5 +2 vs poison" is two bonuses.
        let is_sum = field.shape() == Shape::Count && tokens.is_mark(to, "+");
        let has_own_words =
            self.label_after(second).is_some() || (!is_sum && !tokens.word(second + 1).is_empty());
        let numbers_an_item =
            !joined && tokens.is_mark(second + 1, ".)") && tokens.label(second + 2).is_some();
        (is_range || !(has_own_words || numbers_an_item)).then_some(second + 1)
    }

    /// What the words after a phrase do to it, and where they end.
    fn sequel(&self, field: Field, &Phrase { to, colon, .. }: &Phrase) -> (Trust, usize) {
        let tokens = self.tokens;
        let word = if tokens.gap(to) == Gap::Wide { "" } else { tokens.word(to) };
        let starts_value = |at: usize| {
            tokens.is_figure(at) || tokens.signed_number(at).is_some() || tokens.field(at).is_some()
        };
        let clause_end = tokens.clause_end(to);
        let end = (to + 1..clause_end).find(|&at| starts_value(at)).unwrap_or(clause_end);
        let next = tokens.past_fillers(to + 1);
        let another = tokens.is_mark(to + 1, ":") || (starts_value(next) && next < clause_end);
        let harmless = matches!(tokens.word(to + 1), "melee" | "hand" | "combat" | "total" | "all");
        let conditional = (to..end).any(|at| label::is_condition(tokens.word(at)));
        match word {
            _ if label::is_unit(word) || tokens.is_mark(to, "%") => (Trust::Conditional, to + 1),
            _ if another || harmless => (Trust::Firm, to),
            _ if !label::opens_condition(word) && !label::is_condition(word) => {
                // The 3 of "the strength of 3 men" counts something else.
                let counts = !colon && tokens.is_number(to - 1) && !label::is_connective(word);
                (if counts { Trust::Doubtful } else { Trust::Firm }, to)
            }
            _ if conditional || field.shape() == Shape::Signed => (Trust::Conditional, end),
            _ => (Trust::Doubtful, end),
        }
    }

    /// Brackets after a value explain it. Their numbers are parts or conversions, never totals.
    fn aside(&mut self, phrase: &mut Phrase, close: usize) -> usize {
        let (tokens, open) = (self.tokens, phrase.to);
        let is = |field: Field| phrase.labels.contains(&Label::Field(field));
        let automatic = tokens.word(open + 1).starts_with("auto")
            || tokens.field(open + 1) == Some(Field::AutoDodge);
        if is(Field::Pin) && close == open + 2 && tokens.is_number(open + 1) {
            phrase.figures.extend(self.figure(open + 1, false));
        } else if is(Field::Pin) && (open..close).any(|at| tokens.field(at).is_some()) {
            return open;
        } else if is(Field::Dodge) && automatic {
            let source = tokens.quoted(phrase.from, close + 1);
            self.push(Found::claim(Field::AutoDodge, Value::Flag(true), source, true));
        } else if !(open..close).any(|at| tokens.is_figure(at)) {
            phrase.trust = phrase.trust.max(self.aside_trust(open, close));
            // In "+2 parry (Boxing)" the bonus may be only the skill's.
            if label::is_skill(tokens.word(open + 1)) {
                phrase.trust = phrase.trust.max(Trust::Doubtful);
            }
            phrase.to = close + 1;
        } else if !(open..close).any(|at| label::is_unit(tokens.word(at))) {
            self.ignore(open, close + 1);
        }
        close + 1
    }

    fn record(&mut self, field: Field, figure: Figure, phrase: &Phrase) {
        let source = self.tokens.quoted(phrase.from, phrase.to);
        let is_bonus = (phrase.from..phrase.to)
            .any(|at| matches!(self.tokens.word(at), "bonus" | "modifier" | "mod"));
        let adds = field.shape() == Shape::Count && figure.sign == Sign::Plus;
        let doubtful = phrase.trust == Trust::Doubtful || adds;
        let found = match (field.shape(), figure.sign, figure.size) {
            // "+2 to P.S.", "P.P. bonus: 4" and "Attacks: +1" are not the value itself.
            (Shape::Count, Sign::Plus | Sign::Minus, _) if !phrase.colon => Found::Ignored(source),
            (Shape::Count, ..) if is_bonus || (adds && field == Field::Actions) => {
                Found::Ignored(source)
            }
            (Shape::Flag, ..) => {
                self.push(Found::Ignored(format!("the bonus in {source}")));
                Found::claim(field, Value::Flag(true), source, doubtful)
            }
            (.., None) => Found::Unreadable(field, source),
            (shape, sign, Some(size)) => {
                let dash = if let Sign::Unclear(dash) = sign { Some(dash) } else { None };
                let negative =
                    sign == Sign::Minus || (shape, dash) == (Shape::Signed, Some(Dash::OnNumber));
                let value = Value::Number(if negative { -size } else { size });
                Found::Claim(Claim { field, value, source, doubtful, dash })
            }
        };
        self.push(found);
    }
}
