//! Pairs numbers with labels, whether after them ("P.S. 22") or before ("+5 to strike and parry").

use super::label::{self, Label};
use super::phrase::{Figure, Phrase, Sign};
use super::scan::{Scan, Trust};
use super::token::{Gap, Kind};
use crate::import::field::{Field, Shape};
use crate::import::finding::Dash;

/// How many labels, or pairs of label and number, are looked at ahead.
const LOOK_AHEAD: usize = 16;
/// The most dots and other marks between a label and its number.
const LONGEST_LEADER: usize = 40;

impl Scan<'_> {
    /// "Speed: 60", "Strike bonus (total) +5", "P.S./P.P. 22/20".
    pub fn label_first(&mut self, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        let (from, trust) = self.lead(at);
        let (labels, end) = self.label_list(at, false);
        let per_melee = tokens.is_mark(end, "/") && label::is_filler(tokens.word(end + 1));
        let (end, glossed) = self.past_gloss(at, tokens.past_fillers(end + usize::from(per_melee)));
        let separated = self.past_leader(at, end);
        let (colon, next) = (separated > end, tokens.past_fillers(separated));
        let dash_may_separate = !colon && !matches!(tokens.word(next - 1), "of" | "is" | "at");
        let first = self.figure(next, dash_may_separate)?;
        if self.leads_to_label(first.digits) && !(colon && first.sign == Sign::None) {
            return None;
        }
        let (figures, to) = self.figure_list(first);
        Some(self.settle(Phrase { labels, figures, from, to, trust: trust.max(glossed), colon }))
    }

    /// "48 Hit Points", "+6 to parry and dodge".
    pub fn number_first(&mut self, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        let spaced_dash = tokens.is_mark(at, "-") && tokens.gap(at + 1) != Gap::None;
        let first = self.figure(at, spaced_dash && !tokens.is_mark(at.wrapping_sub(1), ",:"))?;
        let (figures, end) = self.figure_list(first);
        let label = self.label_after(end - 1)?;
        // In "Rank 3 Speed 74" the 3 is spoken for. In "3 Speed 74" either could be meant.
        if let Some(spare) = self.spare_number(label).filter(|_| !self.leads_to_label(end - 1)) {
            match (tokens.field(label), tokens.word(spare + 1)) {
                _ if self.is_spoken_for(at) => return None,
                (Some(field), "") => return Some(self.unreadable(field, at, spare + 1)),
                _ => {}
            }
        }
        let (labels, end) = self.label_list(label, true);
        let to = tokens.past_word(end, &["bonus", "total"]);
        // The tail of "40-60 S.D.C." or "1 100 S.D.C." is not the value.
        let joined = tokens.gap(at) == Gap::None || tokens.typed(at, at + 1).len() == 3;
        let is_tail = at > self.unused && tokens.is_number(at - 1) && (joined || spaced_dash);
        if let Some(field) = tokens.field(label).filter(|_| is_tail) {
            return Some(self.unreadable(field, at - 1, to));
        }
        let (from, trust) = self.lead(at);
        Some(self.settle(Phrase { labels, figures, from, to, trust, colon: false }))
    }

    /// The label that a number could belong to by standing before it.
    pub fn label_after(&self, digits: usize) -> Option<usize> {
        let tokens = self.tokens;
        let at = tokens.past_fillers(tokens.past_word(digits + 1, &["on"]));
        let takes_it =
            self.number_label(at).is_some() || tokens.field(at) == Some(Field::AutoDodge);
        (takes_it && !tokens.is_mark(tokens.past_fillers(at + 1), ":")).then_some(at)
    }

    /// "+5 to strike" can only be read one way.
    pub fn leads_to_label(&self, digits: usize) -> bool {
        matches!(self.tokens.word(digits + 1), "to" | "on") && self.label_after(digits).is_some()
    }

    pub fn figure(&self, at: usize, dash_may_separate: bool) -> Option<Figure> {
        let tokens = self.tokens;
        let digits = tokens.signed_number(at)?;
        let dash = match (tokens.gap(at), tokens.gap(digits)) {
            (Gap::None, Gap::None) => Dash::Tight,
            (_, Gap::None) => Dash::OnNumber,
            _ => Dash::Spaced,
        };
        let sign = match tokens.kind(at) {
            Kind::Mark('+') => Sign::Plus,
            Kind::Mark('-') if dash_may_separate => Sign::Unclear(dash),
            Kind::Mark(_) => Sign::Minus,
            _ => Sign::None,
        };
        let Kind::Number(size) = *tokens.kind(digits) else { return None };
        Some(Figure { digits, size, sign })
    }

    fn number_label(&self, at: usize) -> Option<Label> {
        self.tokens.label(at).filter(|label| match label {
            Label::Field(field) => field.is_number(),
            Label::Weapons(_) => false,
            Label::Other | Label::LookAlike => true,
        })
    }

    /// Passes brackets that explain a label, as in "Hit Points (HP)" or "Strike (rifles)".
    fn past_gloss(&self, label: usize, open: usize) -> (usize, Trust) {
        let tokens = self.tokens;
        let wordy = |&close: &usize| !(open..close).any(|at| tokens.is_figure(at));
        let Some(close) = tokens.closing(open).filter(wordy) else { return (open, Trust::Firm) };
        let harmless = |at: usize| {
            label::is_filler(tokens.word(at)) || tokens.label(at) == tokens.label(label)
        };
        let trust = if (open + 1..close).all(harmless) { Trust::Firm } else { Trust::Doubtful };
        (close + 1, trust.max(self.aside_trust(open, close)))
    }

    /// Passes the marks between a label and its number, but not a dash that may be a minus sign.
    fn past_leader(&self, label: usize, start: usize) -> usize {
        let tokens = self.tokens;
        let leads = |at: usize| match tokens.kind(at) {
            Kind::Mark(':' | '"' | '\'' | '…' | '>') => true,
            Kind::Mark('.') => at > start || tokens.is_mark(at + 1, "."),
            Kind::Mark('-') => tokens.is_mark(at + 1, "+-−>"),
            Kind::Mark(',' | ';') => label == 0 && at == start && tokens.gap(at + 1) == Gap::None,
            // Without a sign, "(2)" may be a spreadsheet's negative.
            Kind::Mark('(' | '[') => {
                tokens.is_mark(at + 1, "+-−") && tokens.closing(at) == Some(at + 3)
            }
            _ => false,
        };
        (start..start + LONGEST_LEADER).find(|&at| !leads(at)).unwrap_or(start)
    }

    /// Whether the number at `at` follows a word that could be its label.
    fn is_spoken_for(&self, at: usize) -> bool {
        let colon = self.tokens.is_mark(at.wrapping_sub(1), ":");
        let word = self.tokens.word(at.wrapping_sub(1 + usize::from(colon)));
        !label::is_connective(word)
    }

    /// Follows "5 attacks 48 HP …" to its end, and gives the last number if no label follows it.
    fn spare_number(&self, mut label: usize) -> Option<usize> {
        for _ in 0..LOOK_AHEAD {
            let digits = self.tokens.signed_number(label + 1)?;
            match self.label_after(digits) {
                Some(_) if self.leads_to_label(digits) => return None,
                Some(next) => label = next,
                None => return Some(digits),
            }
        }
        None
    }

    /// Labels that share a number, as in "strike, parry and dodge", and where they end.
    fn label_list(&self, first: usize, number_came_first: bool) -> (Vec<Label>, usize) {
        let tokens = self.tokens;
        let (mut labels, mut end) = (Vec::from_iter(tokens.label(first)), first + 1);
        let is_bonus = |at: usize| tokens.field(at).is_none_or(|f| f.shape() == Shape::Signed);
        while labels.len() < LOOK_AHEAD {
            let joined = tokens.past_mark(tokens.past_mark(end, ",/"), "&");
            let joined = tokens.past_word(joined, &["and", "or"]);
            let next = tokens.past_word(joined, &["to"]);
            let Some(label) = self.number_label(next).filter(|_| joined > end) else { break };
            let after = tokens.past_fillers(next + 1);
            let has_own = tokens.is_mark(after, ":")
                || tokens.signed_number(after).is_some_and(|digits| !self.leads_to_label(digits));
            let alike = tokens.is_mark(end, "/") || (is_bonus(first) && is_bonus(next));
            if !alike || (number_came_first && has_own) {
                break;
            }
            labels.push(label);
            end = next + 1;
        }
        (labels, end)
    }

    /// "5", or "22/20/19", and where it ends.
    fn figure_list(&self, first: Figure) -> (Vec<Figure>, usize) {
        let (mut figures, mut end) = (vec![first], first.digits + 1);
        while figures.len() < LOOK_AHEAD && self.tokens.is_mark(end, "/") {
            let Some(figure) = self.figure(end + 1, false) else { break };
            // In "P.S. 22 / 48 HP" the stroke only separates.
            let has_own =
                self.label_after(figure.digits).is_some_and(|at| self.spare_number(at).is_none());
            if has_own && self.tokens.gap(end) != Gap::None {
                break;
            }
            figures.push(figure);
            end = figure.digits + 1;
        }
        (figures, end)
    }
}
