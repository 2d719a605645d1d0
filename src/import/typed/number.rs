//! Numbers after their labels ("P.S. 22") and before them ("+5 to strike and parry").

use super::label::{self, Label};
use super::scan::{Scan, Trust};
use super::token::{Gap, Kind};
use crate::import::field::{Field, Shape};
use crate::import::finding::{Claim, Dash, Found, Value};

/// How many labels, or pairs of label and number, are looked at ahead.
const LOOK_AHEAD: usize = 16;

/// A number with whatever sign stands before it.
#[derive(Clone, Copy)]
struct Figure {
    digits: usize,
    sign: Sign,
}

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    None,
    Plus,
    Minus,
    Unclear(Dash),
}

/// Labels and their figures, with the stretch of the line that says so.
struct Phrase {
    labels: Vec<Label>,
    figures: Vec<Figure>,
    from: usize,
    to: usize,
    trust: Trust,
    /// With a colon, even a signed number is the value itself and not a change to it.
    colon: bool,
}

impl Scan<'_> {
    fn number_label(&self, at: usize) -> Option<Label> {
        self.tokens.label(at).filter(|label| match label {
            Label::Field(field) => field.is_number(),
            Label::Weapons(_) => false,
            Label::Other | Label::LookAlike => true,
        })
    }

    fn past_fillers(&self, from: usize) -> usize {
        (from..from + 6).find(|&at| !label::is_filler(self.tokens.word(at))).unwrap_or(from)
    }

    /// The label that a number could belong to by standing before it.
    fn label_after(&self, digits: usize) -> Option<usize> {
        let at = self.past_fillers(digits + 1 + usize::from(self.tokens.word(digits + 1) == "on"));
        let takes_it = self.number_label(at).is_some()
            || self.tokens.label(at) == Some(Label::Field(Field::AutoDodge));
        (takes_it && !self.tokens.is_mark(self.past_fillers(at + 1), ":")).then_some(at)
    }

    /// "+5 to strike" can only be read one way.
    pub fn leads_to_label(&self, digits: usize) -> bool {
        let to = |at: usize| {
            self.tokens.typed(at, at + 1).to_lowercase().split(' ').next() == Some("to")
        };
        (to(digits + 1) || self.tokens.word(digits + 1) == "on")
            && self.label_after(digits).is_some()
    }

    /// Follows "5 attacks 48 HP …" to its end, and gives the last number if no label follows it.
    fn spare_number(&self, mut label: usize) -> Option<usize> {
        for _ in 0..LOOK_AHEAD {
            let digits = self.tokens.signed_number(label + 1)?;
            if self.leads_to_label(digits) {
                return None;
            }
            match self.label_after(digits) {
                Some(next) => label = next,
                None => return Some(digits),
            }
        }
        None
    }

    fn figure(&self, at: usize, after_label: bool) -> Option<Figure> {
        let tokens = self.tokens;
        let digits = tokens.signed_number(at)?;
        let sign = match (tokens.kind(at), tokens.gap(at), tokens.gap(digits)) {
            (Kind::Mark('+'), ..) => Sign::Plus,
            (Kind::Mark('-'), Gap::None, Gap::None) if after_label => Sign::Unclear(Dash::Tight),
            (Kind::Mark('-'), _, Gap::None) if after_label => Sign::Unclear(Dash::OnNumber),
            (Kind::Mark('-'), ..) if after_label => Sign::Unclear(Dash::Spaced),
            (Kind::Mark(_), ..) => Sign::Minus,
            _ => Sign::None,
        };
        Some(Figure { digits, sign })
    }

    /// Labels that share a number, as in "strike, parry and dodge", and where they end.
    fn label_list(&self, first: usize, number_came_first: bool) -> (Vec<Label>, usize) {
        let tokens = self.tokens;
        let (mut labels, mut end) = (Vec::from_iter(tokens.label(first)), first + 1);
        let is_bonus =
            |label: Label| !matches!(label, Label::Field(field) if field.shape() == Shape::Count);
        while labels.len() < LOOK_AHEAD {
            let mut next = end + usize::from(tokens.is_mark(end, ",/&"));
            next +=
                usize::from(matches!(tokens.word(next), "and" | "or") || tokens.is_mark(next, "&"));
            let joined = next > end;
            next += usize::from(tokens.word(next) == "to");
            let Some(label) = self.number_label(next).filter(|_| joined) else { break };
            let after = self.past_fillers(next + 1);
            let has_own = tokens.is_mark(after, ":")
                || tokens.signed_number(after).is_some_and(|digits| !self.leads_to_label(digits));
            let alike = tokens.is_mark(end, "/")
                || (is_bonus(label) && labels.iter().all(|&l| is_bonus(l)));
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
            // In "48 HP / 180 SDC" and "+2 strike / +3 parry" the stroke only separates.
            if self.tokens.gap(end) != Gap::None
                && self
                    .label_after(figure.digits)
                    .is_some_and(|label| self.spare_number(label).is_none())
            {
                break;
            }
            figures.push(figure);
            end = figure.digits + 1;
        }
        (figures, end)
    }

    pub fn label_first(&mut self, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        let (from, mut trust) = self.lead(at);
        let (labels, mut next) = self.label_list(at, false);
        next = self.past_fillers(
            next + usize::from(
                tokens.is_mark(next, "/") && label::is_filler(tokens.word(next + 1)),
            ),
        );
        if let Some(close) =
            tokens.closing(next).filter(|&close| !(next..close).any(|i| tokens.is_figure(i)))
        {
            let harmless =
                |i: usize| label::is_filler(tokens.word(i)) || tokens.label(i) == tokens.label(at);
            trust = trust.max(self.aside_trust(next, close));
            trust = trust.max(if (next + 1..close).all(harmless) {
                Trust::Firm
            } else {
                Trust::Doubtful
            });
            next = close + 1;
        }
        let start = next;
        // Leaders and quotation marks, or a dash that has a sign after it.
        while next < start + 40
            && (tokens.is_mark(next, ":\"'…>")
                || (tokens.is_mark(next, ".") && (tokens.is_mark(next + 1, ".") || next > start))
                || (tokens.is_mark(next, "-") && tokens.is_mark(next + 1, "+-−>")))
        {
            next += 1;
        }
        let colon = next > start;
        next = self.past_fillers(next);
        let after_label = !colon && !matches!(tokens.word(next - 1), "of" | "is" | "at");
        let first = self.figure(next, after_label)?;
        if self.leads_to_label(first.digits) && !(colon && first.sign == Sign::None) {
            return None;
        }
        let (figures, to) = self.figure_list(first);
        Some(self.settle(Phrase { labels, figures, from, to, trust, colon }))
    }

    pub fn number_first(&mut self, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        let spaced_dash = tokens.is_mark(at, "-") && tokens.gap(at + 1) != Gap::None;
        let first = self.figure(at, spaced_dash && !tokens.is_mark(at.wrapping_sub(1), ",:"))?;
        let (figures, end) = self.figure_list(first);
        let label = self.label_after(end - 1)?;
        if !self.leads_to_label(end - 1)
            && let Some(spare) = self.spare_number(label)
        {
            // In "Rank 3 Speed 74" the 3 is spoken for. In "3 Speed 74" either could be meant.
            let word = at.wrapping_sub(1 + usize::from(tokens.is_mark(at.wrapping_sub(1), ":")));
            let spoken_for = !tokens.word(word).is_empty()
                && !label::is_filler(tokens.word(word))
                && !matches!(tokens.word(word), "and" | "with");
            match (tokens.label(label), spoken_for, tokens.word(spare + 1)) {
                (_, true, _) => return None,
                (Some(Label::Field(field)), _, "") => return self.unreadable(field, at, spare + 1),
                _ => {}
            }
        }
        let (labels, mut to) = self.label_list(label, true);
        to += usize::from(matches!(tokens.word(to), "bonus" | "total"));
        // The tail of "40-60 S.D.C." or "1 100 S.D.C." is not the value.
        let is_tail = at > self.unused
            && tokens.is_number(at - 1)
            && (tokens.gap(at) == Gap::None || tokens.typed(at, at + 1).len() == 3 || spaced_dash);
        if let (true, Some(&Label::Field(field))) = (is_tail, labels.first()) {
            return self.unreadable(field, at - 1, to);
        }
        let (from, trust) = match self.lead(at) {
            (from, Trust::Conditional) => (from, Trust::Conditional),
            _ if at > self.unused && tokens.word(at - 1) == "or" => (at - 1, Trust::Doubtful),
            _ => (at, self.at_best),
        };
        Some(self.settle(Phrase { labels, figures, from, to, trust, colon: false }))
    }

    fn aside_trust(&self, open: usize, close: usize) -> Trust {
        let words = || (open..close).map(|at| self.tokens.word(at));
        let conditional = words().any(|word| {
            (label::is_condition(word) && !word.starts_with("auto")) || label::is_unit(word)
        });
        if conditional && !words().any(label::is_negation) {
            Trust::Conditional
        } else {
            Trust::Firm
        }
    }

    /// What the words after a phrase do to it, and where they end.
    fn sequel(&self, field: Field, to: usize) -> (Trust, usize) {
        let tokens = self.tokens;
        let word = if tokens.gap(to) == Gap::Wide { "" } else { tokens.word(to) };
        let next = self.past_fillers(to + 1);
        let own_value = tokens.is_mark(to + 1, ":")
            || tokens.label(next).is_some_and(|label| !matches!(label, Label::Weapons(_)))
            || tokens.is_figure(next)
            || tokens.signed_number(next).is_some();
        let harmless = matches!(tokens.word(to + 1), "melee" | "hand" | "combat" | "total" | "all");
        let end = tokens.clause_end(to);
        let end = (to + 1..end)
            .find(|&at| {
                tokens.is_figure(at)
                    || tokens.signed_number(at).is_some()
                    || tokens.label(at).is_some_and(|label| !matches!(label, Label::Weapons(_)))
            })
            .unwrap_or(end);
        match word {
            _ if label::is_unit(word) || tokens.is_mark(to, "%") => (Trust::Conditional, to + 1),
            _ if own_value || harmless => (Trust::Firm, to),
            _ if label::is_condition(word) => (Trust::Conditional, end),
            _ if !label::opens_condition(word) => (Trust::Firm, to),
            _ if field.shape() == Shape::Signed
                || (to..end).any(|at| label::is_condition(tokens.word(at))) =>
            {
                (Trust::Conditional, end)
            }
            _ => (Trust::Doubtful, end),
        }
    }

    /// Where a second number or stray letters end, as in "60-70", "200 + 50", "60 or 84" and "2O".
    fn muddle(&self, to: usize) -> Option<usize> {
        let tokens = self.tokens;
        if !tokens.is_number(to - 1) {
            return None;
        }
        if tokens.gap(to) == Gap::None
            && !tokens.word(to).is_empty()
            && !label::is_unit(tokens.word(to))
        {
            return Some(
                to + 1 + usize::from(tokens.gap(to + 1) == Gap::None && tokens.is_number(to + 1)),
            );
        }
        let joiner =
            tokens.is_mark(to, "+-−*×,:>") || matches!(tokens.word(to), "or" | "to" | "x" | "plus");
        let second = tokens.signed_number(to + usize::from(joiner))?;
        let numbers_next_item =
            tokens.is_mark(second + 1, ".)") && tokens.label(second + 2).is_some() && !joiner;
        let has_own_words =
            self.label_after(second).is_some() || !tokens.word(second + 1).is_empty();
        let range = tokens.is_mark(to, "-")
            && tokens.gap(to) == Gap::None
            && tokens.gap(second) == Gap::None;
        (range || !(has_own_words || numbers_next_item)).then_some(second + 1)
    }

    /// Records a phrase's values, and says where the phrase ends.
    fn settle(&mut self, mut phrase: Phrase) -> usize {
        let tokens = self.tokens;
        let ours =
            |label: &Label| if let Label::Field(field) = label { Some(*field) } else { None };
        let Some(field) = phrase.labels.iter().find_map(ours) else {
            if phrase.labels.contains(&Label::LookAlike) {
                self.ignore(phrase.from, phrase.to);
            }
            return phrase.to;
        };
        if let Some(end) = self.muddle(phrase.to) {
            self.unreadable(field, phrase.from, end);
            return end;
        }
        let (trust, to) = self.sequel(field, phrase.to);
        (phrase.trust, phrase.to) = (phrase.trust.max(trust), to);
        let end = tokens.closing(to).map_or(to, |close| self.aside(&mut phrase, close));
        match (&phrase.labels[..], &phrase.figures[..]) {
            _ if phrase.trust == Trust::Conditional => drop(self.ignore(phrase.from, phrase.to)),
            ([Label::Field(Field::Pin)], &[pin, fatigue]) => {
                self.record(Field::Pin, pin, &phrase);
                self.record(Field::FatiguePin, fatigue, &phrase);
            }
            // Now and at most: a game starts with everyone unhurt.
            ([Label::Field(Field::Hp | Field::Sdc)], &[now, most])
                if self.whole(now) <= self.whole(most) =>
            {
                if self.whole(now) != self.whole(most) {
                    phrase.trust = Trust::Doubtful;
                }
                self.record(field, most, &phrase);
            }
            (labels, figures)
                if labels.len() == 1 || figures.len() == 1 || labels.len() == figures.len() =>
            {
                let pairs = labels.iter().cycle().zip(figures.iter().cycle());
                for (label, figure) in pairs.take(labels.len().max(figures.len())) {
                    ours(label).into_iter().for_each(|field| self.record(field, *figure, &phrase));
                }
            }
            _ => drop(self.unreadable(field, phrase.from, phrase.to)),
        }
        end
    }

    /// Brackets after a value explain it. Their numbers are parts or conversions, never totals.
    fn aside(&mut self, phrase: &mut Phrase, close: usize) -> usize {
        let (tokens, open) = (self.tokens, phrase.to);
        let automatic = |at: usize| {
            tokens.word(at).starts_with("auto")
                || tokens.label(at) == Some(Label::Field(Field::AutoDodge))
        };
        if phrase.labels == [Label::Field(Field::Pin)]
            && close == open + 2
            && tokens.is_number(open + 1)
        {
            phrase.figures.extend(self.figure(open + 1, false));
        } else if phrase.labels.contains(&Label::Field(Field::Dodge)) && automatic(open + 1) {
            let (field, source) = (Field::AutoDodge, tokens.quoted(phrase.from, close + 1));
            let value = Value::Flag(true);
            self.push(Found::Claim(Claim { field, value, source, doubtful: true, dash: None }));
        } else if (open..close).any(|at| tokens.label(at) == Some(Label::Field(Field::FatiguePin)))
        {
            return open;
        } else if !(open..close).any(|at| tokens.is_figure(at)) {
            phrase.trust = phrase.trust.max(self.aside_trust(open, close));
            phrase.to = close + 1;
        } else if !(open..close).any(|at| label::is_unit(tokens.word(at))) {
            self.ignore(open, close + 1);
        }
        close + 1
    }

    fn whole(&self, figure: Figure) -> Option<i64> {
        match self.tokens.kind(figure.digits) {
            Kind::Number(whole) => *whole,
            _ => None,
        }
    }

    fn record(&mut self, field: Field, figure: Figure, phrase: &Phrase) {
        let source = self.tokens.quoted(phrase.from, phrase.to);
        let (signed, doubtful) = (field.shape() == Shape::Signed, phrase.trust == Trust::Doubtful);
        let dash = if let Sign::Unclear(dash) = figure.sign { Some(dash) } else { None };
        let negative = figure.sign == Sign::Minus || (signed && dash == Some(Dash::OnNumber));
        // "+2 to P.S." and "+1 attack" change a value that is given elsewhere.
        let changes = field.shape() == Shape::Count
            && matches!(figure.sign, Sign::Plus | Sign::Minus)
            && (!phrase.colon || field == Field::Actions && !negative);
        let found = match self.whole(figure) {
            _ if changes => Found::Ignored(source),
            _ if field == Field::AutoDodge => {
                self.push(Found::Ignored(format!("the bonus in {source}")));
                Found::Claim(Claim {
                    field,
                    value: Value::Flag(true),
                    source,
                    doubtful,
                    dash: None,
                })
            }
            None => Found::Unreadable(field, source),
            Some(size) => {
                let value = Value::Number(if negative { -size } else { size });
                Found::Claim(Claim { field, value, source, doubtful, dash })
            }
        };
        self.push(found);
    }
}
