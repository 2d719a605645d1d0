//! Walks along one line, pairing labels with their values.

use super::label::{self, Label};
use super::token::{Gap, Kind, Tokens};
use super::topic::Topic;
use super::{name, weapon};
use crate::import::field::{Field, Shape};
use crate::import::finding::{Finding, Found, Value};

/// How far the words around a value let it be believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    Firm,
    Doubtful,
    /// It holds only for some weapon, armour or circumstance.
    Conditional,
}

/// A method that reads something takes its first token's index, and returns the one past its last.
pub struct Scan<'a> {
    line: usize,
    findings: &'a mut Vec<Finding>,
    pub tokens: &'a Tokens<'a>,
    /// The first token that no value has used.
    pub unused: usize,
    /// The best that any value in the rest of this line deserves.
    pub at_best: Trust,
    /// Where a condition began that covers the rest of its sentence, such as "W.P. Sword:".
    condition: Option<usize>,
    /// Whether this sentence's bonuses follow an unknown name, which may be a skill's.
    credited: bool,
    topic: Topic,
}

impl Scan<'_> {
    /// Reads a line that begins under `topic`, and gives the topic that it hands on to the next.
    pub fn line(
        line: usize,
        tokens: &Tokens,
        under_condition: bool,
        topic: Topic,
        findings: &mut Vec<Finding>,
    ) -> Topic {
        let at_best = if under_condition { Trust::Doubtful } else { Trust::Firm };
        let mut scan = Scan {
            line,
            tokens,
            findings,
            unused: 0,
            at_best,
            condition: None,
            credited: false,
            topic,
        };
        let (mut at, mut brackets_end) = (0, 0);
        while at < tokens.count() {
            if at >= brackets_end {
                scan.topic = scan.topic.at(tokens, at);
                brackets_end = tokens.closing(at).unwrap_or(at);
            }
            scan.credited |= scan.credits_bonus(at);
            if scan.ends_condition(at) {
                (scan.condition, scan.credited) = (None, false);
            } else if scan.condition.is_none() && scan.opens_condition(at) {
                scan.condition = Some(at);
            }
            match scan.value_at(at) {
                Some(end) => (at, scan.unused) = (end, end),
                None => at += 1,
            }
        }
        if scan.topic == Topic::Skill { Topic::Sheet } else { scan.topic }
    }

    pub fn push(&mut self, found: Found) {
        self.findings.extend(self.topic.admit(found).map(|found| found.at(self.line)));
    }

    pub fn ignore(&mut self, from: usize, to: usize) -> usize {
        self.push(Found::Ignored(self.tokens.quoted(from, to)));
        to
    }

    pub fn unreadable(&mut self, field: Field, from: usize, to: usize) -> usize {
        self.push(Found::Unreadable(field, self.tokens.quoted(from, to)));
        to
    }

    /// Where the words that lead up to a label begin, and what they do to its value.
    pub fn lead(&self, at: usize) -> (usize, Trust) {
        let tokens = self.tokens;
        let joined = |&i: &usize| !tokens.word(i).is_empty() && tokens.gap(i + 1) != Gap::Wide;
        let mut words = self.just_before(at, 3).take_while(joined);
        let telling = words.find(|&i| !label::is_filler(tokens.word(i)));
        match (self.condition, telling.map(|i| (i, tokens.word(i)))) {
            (Some(start), _) => (start, Trust::Conditional),
            (_, Some((i, word))) if label::is_condition(word) => (i, Trust::Conditional),
            (_, Some((i, word))) if label::is_past_deed(word) && tokens.is_number(at) => {
                (i, Trust::Conditional)
            }
            (_, Some((i, word))) if i + 1 == at && !label::is_connective(word) => {
                (i, Trust::Doubtful)
            }
            _ if self.credited && self.is_bonus(at) => (at, Trust::Doubtful),
            _ => (at, self.at_best),
        }
    }

    fn is_bonus(&self, at: usize) -> bool {
        self.tokens.is_mark(at, "+")
            || self.tokens.field(at).is_some_and(|field| field.shape() == Shape::Signed)
    }

    /// "Juggling: +1 to dodge", but not "Bonuses: +1 to dodge".
    fn credits_bonus(&self, at: usize) -> bool {
        let word = self.tokens.word(at);
        !label::is_connective(word)
            && !matches!(word, "offense" | "offence" | "defense" | "defence" | "totals" | "ratings")
            && self.tokens.is_mark(at + 1, ":(")
            && self.is_bonus(at + 2)
    }

    /// The unused tokens of the same clause before `at`, nearest first.
    fn just_before(&self, at: usize, most: usize) -> impl Iterator<Item = usize> {
        let earlier = (self.unused.max(at.saturating_sub(most))..at).rev();
        earlier.take_while(|&i| !self.tokens.is_mark(i, ",;.|"))
    }

    /// A condition lasts to the end of its sentence, or to an attribute with a colon of its own.
    fn ends_condition(&self, at: usize) -> bool {
        let tokens = self.tokens;
        let apart = tokens.gap(at) == Gap::Wide || tokens.is_mark(at.wrapping_sub(1), ",");
        let personal = |field: Field| field.shape() == Shape::Count && field != Field::Sdc;
        tokens.is_mark(at, ".;|")
            || (apart && tokens.field(at).is_some_and(personal) && tokens.is_mark(at + 1, ":"))
    }

    fn opens_condition(&self, at: usize) -> bool {
        let (tokens, word) = (self.tokens, self.tokens.word(at));
        let next =
            (at + 1..at + 4).find(|&i| tokens.word(i).is_empty() || tokens.gap(i) == Gap::Wide);
        word == "wp" || (label::is_condition(word) && next.is_some_and(|i| tokens.is_mark(i, ":(")))
    }

    fn value_at(&mut self, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        match *tokens.kind(at) {
            Kind::Label(Label::Field(field)) => match field.shape() {
                Shape::Text => self.name(at),
                Shape::Flag => self.flag(field, at),
                Shape::Dice | Shape::Letter => self.dice_or_letter(field, at),
                _ => self.label_first(at).or_else(|| self.unpaired(field, at)),
            },
            Kind::Label(Label::Weapons(grip)) => weapon::after_label(self, at, grip),
            Kind::Label(Label::LookAlike) => self.label_first(at).or_else(|| {
                let value = self.past_separator(at);
                self.ignore(at, tokens.clause_end(value));
                Some(value + usize::from(tokens.is_dice(value)))
            }),
            // These head a list, so a number after them belongs to what follows it.
            Kind::Label(Label::Other)
                if matches!(&*tokens.typed(at, at + 1).to_lowercase(), "skills" | "notes") =>
            {
                None
            }
            Kind::Label(Label::Other) => self.label_first(at),
            Kind::Dice if tokens.field(at + 1) == Some(Field::Unarmed) => {
                let dice = Value::Text(tokens.typed(at, at + 1).to_owned());
                Some(self.claim(Field::Unarmed, dice, at, at + 2))
            }
            Kind::Dice => Some(self.ignore(self.just_before(at, 3).last().unwrap_or(at), at + 1)),
            Kind::Word(_) if self.is_stray_weapon(at) => {
                weapon::not_taken(self, at);
                None
            }
            Kind::Word(ref word) => {
                let digits = tokens.signed_number(self.past_separator(at))?;
                label::is_misspelt(word).then(|| self.ignore(at, digits + 1))
            }
            _ => self.number_first(at),
        }
    }

    fn is_stray_weapon(&self, at: usize) -> bool {
        let described = (at..at + 4).any(|i| self.tokens.is_figure(i));
        let stock = !described && weapon::names_weapon(self.tokens, at);
        let rolled = (at..at + 4).any(|i| self.tokens.is_dice(i));
        self.condition.is_none()
            && (stock || (!rolled && label::suggests_weapon(self.tokens.word(at))))
    }

    fn claim(&mut self, field: Field, value: Value, at: usize, to: usize) -> usize {
        let (from, trust) = self.lead(at);
        let source = self.tokens.quoted(from, to);
        self.push(match trust {
            Trust::Conditional => Found::Ignored(source),
            _ => Found::claim(field, value, source, trust == Trust::Doubtful),
        });
        to
    }

    /// The first token after a label and its colon or dash.
    fn past_separator(&self, label: usize) -> usize {
        let separates =
            |at: usize| self.tokens.is_mark(at, ":-?\"'") || self.tokens.word(at) == "is";
        (label + 1..label + 4).find(|&at| !separates(at)).unwrap_or(label + 4)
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
        let (value, colon) = (self.past_separator(at), tokens.is_mark(at + 1, ":"));
        let ((from, trust), end) = (self.lead(at), tokens.clause_end(value));
        // Dice under "Damage" are some weapon's, and no mistake.
        let rolled = field == Field::Damage && (value..end).any(|i| tokens.is_dice(i));
        if colon && self.is_left_blank(value) {
            return None;
        } else if colon && trust == Trust::Firm && !rolled {
            self.unreadable(field, at, end);
        } else {
            let before = self.just_before(at, 2).find(|&i| tokens.is_number(i));
            let end = if tokens.is_mark(value, ",;.|") { value } else { end };
            before.or((at..end).find(|&i| tokens.is_figure(i)))?;
            self.ignore(before.unwrap_or(from).min(from), end);
        }
        Some(if tokens.is_dice(value) { value + 1 } else { at + 1 })
    }

    fn name(&mut self, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        // "Runner" and "character" are ordinary words too, so they need more to count as labels.
        let says_name = tokens.typed(at, at + 1).to_lowercase().ends_with("name");
        let dashed = tokens.is_mark(at + 1, "-") && (says_name || at == 0);
        let worded = says_name && tokens.word(at + 1) == "is";
        let separated = tokens.is_mark(at + 1, ":") || dashed || worded;
        let from = at + 1 + usize::from(separated);
        let bare = at == self.unused && (says_name || tokens.gap(from) == Gap::Wide);
        let blank = from >= tokens.count()
            || (tokens.label(from).is_some() && tokens.is_mark(from + 1, ":"));
        if blank || !(separated || bare) {
            return None;
        }
        let to = name::end(tokens, from);
        let name = name::between(tokens, from, to);
        let name = if worded { name.trim_end_matches('.') } else { &name };
        self.condition = None;
        // "Team name:" may be someone else's.
        self.push(Found::name(name, self.lead(at).0 < at));
        Some(to)
    }

    fn flag(&mut self, field: Field, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        let value = tokens.past_mark(self.past_separator(at), "([");
        let asked = tokens.is_mark(at + 1, ":?");
        let answer = match (tokens.typed(value, value + 1).to_lowercase().as_str(), asked) {
            ("yes" | "true" | "✓" | "✔" | "✅", _) | ("y" | "x" | "1" | "on", true) => {
                Some(true)
            }
            ("no" | "false" | "none" | "✗" | "❌", _) | ("n" | "0" | "off", true) => Some(false),
            _ => None,
        };
        if let Some(answer) = answer.filter(|_| !self.is_left_blank(value) || asked) {
            return Some(self.claim(field, Value::Flag(answer), at, value + 1));
        }
        let is_own = |&digits: &usize| field == Field::AutoDodge && !self.leads_to_label(digits);
        let bonus = tokens.signed_number(value).filter(is_own);
        if asked && bonus.is_none() {
            return (!self.is_left_blank(value)).then(|| self.unreadable(field, at, value + 1));
        }
        let denies = |i: usize| label::is_negation(tokens.word(i)) || tokens.is_mark(i, "☐");
        let denied =
            self.just_before(at, 5).any(denies) || tokens.typed(at.saturating_sub(2), at) == "[ ]";
        let end = bonus.map_or(at + 1, |digits| digits + 1);
        if bonus.is_some() {
            self.push(Found::Ignored(format!("the bonus in {}", tokens.quoted(at, end))));
        }
        // "Heavyweight champion" may be only a boast.
        let doubtful = !matches!(tokens.word(end), "" | "and") && tokens.gap(end) != Gap::Wide;
        let source = tokens.quoted(at, tokens.clause_end(at));
        let verb = self.just_before(at, 2).find(|&i| !matches!(tokens.word(i), "a" | "an" | "the"));
        let is_object = |&i: &usize| {
            !matches!(tokens.word(i), "" | "is" | "am" | "s" | "m" | "and" | "as")
                && tokens.gap(i + 1) != Gap::Wide
        };
        // So may "killed a Titan".
        let verb = verb.filter(is_object);
        if field == Field::Heavyweight && !denied && (doubtful || verb.is_some()) {
            self.ignore(verb.unwrap_or(at), tokens.clause_end(at));
        } else {
            self.push(Found::claim(field, Value::Flag(!denied), source, doubtful));
        }
        Some(end)
    }

    fn dice_or_letter(&mut self, field: Field, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        let value =
            tokens.past_word(self.past_separator(at), &["does", "deals", "for", "chart", "rating"]);
        let value = tokens.past_mark(value, if field == Field::Unarmed { ":(" } else { ":" });
        let fits = match field.shape() {
            Shape::Dice => tokens.is_dice(value),
            _ => tokens.word(value).len() == 1 && !tokens.is_mark(value + 1, "+"),
        };
        if !fits {
            return self.unpaired(field, at);
        }
        // The last word of "Punch 1d4 damage" is no label.
        let unit = matches!(tokens.field(value + 1), Some(Field::Damage | Field::Sdc))
            && tokens.signed_number(self.past_separator(value + 1)).is_none();
        let typed = Value::Text(tokens.typed(value, value + 1).to_owned());
        Some(self.claim(field, typed, at, value + 1 + usize::from(unit)))
    }
}
