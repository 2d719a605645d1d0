//! Lists of weapons: "sword, 2 shuriken", "rail spike (2d6+1, cuts)".

use super::label::{self, Label};
use super::scan::{Scan, Trust};
use super::token::{Gap, Kind, Tokens};
use crate::import::error::quote;
use crate::import::field::Field;
use crate::import::finding::{Finding, Found};
use crate::race::{Grip, MAX_THROWN, STOCK_WEAPONS, StockWeapon, WeaponDraft};

/// How a weapon is used when its list does not say.
pub fn usual_grip(name: &str) -> Grip {
    let throwing = name.to_lowercase().starts_with("throwing");
    stock(name).map_or(if throwing { Grip::Thrown } else { Grip::Hand }, |stock| stock.grip)
}

/// A stock weapon in the singular or the plural.
fn stock(name: &str) -> Option<&'static StockWeapon> {
    let singular = |name: &str| {
        let name = name.to_lowercase().replace("knives", "knife").replace([' ', '-', '_'], "");
        name.trim_end_matches('s').to_owned()
    };
    let name = Some(name).filter(|name| name.len() < 32).map(singular)?;
    STOCK_WEAPONS.iter().find(|stock| singular(stock.name) == name)
}

/// Whether a stock weapon's name starts at `at`.
pub fn names_weapon(tokens: &Tokens, at: usize) -> bool {
    let word = tokens.word(at);
    let starts =
        |stock: &StockWeapon| word.get(..3).is_some_and(|start| stock.name.starts_with(start));
    STOCK_WEAPONS.iter().any(starts)
        && (1..=2).any(|words| stock(tokens.typed(at, at + words)).is_some())
}

/// Reads the list after the label at `at`, and says where it ends.
pub fn after_label(scan: &mut Scan, at: usize, grip: Option<Grip>) -> Option<usize> {
    let tokens = scan.tokens;
    let numbered = usize::from(tokens.is_number(at + 1) && tokens.is_mark(at + 2, ":"));
    let separated = tokens.is_mark(at + 1 + numbered, ":-");
    let from = at + 1 + numbered + usize::from(separated);
    // In a sentence, "carries" may be about anything.
    let is_weapon = |at: usize| tokens.is_dice(at) || names_weapon(tokens, at);
    if !separated
        && at > 0
        && !(from..from + 4).take_while(|&i| tokens.label(i).is_none()).any(is_weapon)
    {
        not_taken(scan, at);
        let end = tokens.clause_end(at);
        return Some((from..end).find(|&i| tokens.word(i).is_empty()).unwrap_or(end));
    }
    let end = list_end(tokens, from);
    list(tokens, from, end, grip).for_each(|found| scan.push(found));
    if tokens.is_mark(end, "+-−") {
        // In "Weapon: sword, +1 to strike" the bonus may be only the sword's.
        scan.at_best = Trust::Doubtful;
    }
    Some(end)
}

/// Reports words that may be about a weapon.
pub fn not_taken(scan: &mut Scan, at: usize) {
    let source = scan.tokens.quoted(at, scan.tokens.clause_end(at));
    scan.push(Found::Ignored(format!("{source}, which is not under \"Weapons:\"")));
}

/// Whether a line under a "Weapons" heading is one of them.
pub fn is_listed(text: &str) -> bool {
    let tokens = Tokens::of(text);
    let has = |kind: Kind| tokens.any(|at| *tokens.kind(at) == kind);
    !super::is_blank(text)
        && tokens.label(0).is_none()
        && (has(Kind::Dice)
            || (!has(Kind::Mark(':'))
                && list_end(&tokens, past_numbering(&tokens)) + 1 >= tokens.count()))
}

pub fn line(number: usize, text: &str, grip: Option<Grip>, findings: &mut Vec<Finding>) {
    let tokens = Tokens::of(text);
    let from = past_numbering(&tokens);
    findings.extend(list(&tokens, from, tokens.count(), grip).map(|found| found.at(number)));
}

fn past_numbering(tokens: &Tokens) -> usize {
    if tokens.is_number(0) && tokens.is_mark(1, ".)") { 2 } else { 0 }
}

/// A list runs to the end of its sentence, or to the next field. Very long ones are cut there.
fn list_end(tokens: &Tokens, from: usize) -> usize {
    let (mut at, limit) = (from, tokens.count().min(from + 200));
    while at < limit {
        let begins_field = match tokens.label(at) {
            Some(Label::Field(Field::Damage)) => {
                tokens.signed_number(tokens.past_mark(at + 1, ":")).is_some()
            }
            Some(Label::Field(Field::AutoDodge | Field::Heavyweight)) => true,
            Some(_) => tokens.is_mark(at + 1, ":") || tokens.signed_number(at + 1).is_some(),
            None => tokens.signed_number(at).is_some_and(|digits| {
                tokens.field(tokens.past_word(digits + 1, &["to"])).is_some()
                    && tokens.is_mark(at.wrapping_sub(1), ",;")
            }),
        };
        let bar_ends = tokens.is_mark(at, "|") && !names_weapon(tokens, at + 1);
        if begins_field || bar_ends || (tokens.is_mark(at, ".") && tokens.gap(at + 1) != Gap::None)
        {
            break;
        }
        at = tokens.closing(at).unwrap_or(at) + 1;
    }
    at
}

#[derive(Default)]
struct Item<'a> {
    name: &'a str,
    count: Option<i64>,
    dice: Option<&'a str>,
    cuts: Option<bool>,
    thrown: bool,
    /// Its description, if that holds more than we use: a bonus, mega-damage or another weapon.
    extras: Option<&'a str>,
}

fn list<'a>(
    tokens: &Tokens<'a>,
    from: usize,
    to: usize,
    grip: Option<Grip>,
) -> impl Iterator<Item = Found> + 'a {
    let (mut items, mut start, mut at): (Vec<Item>, usize, usize) = (Vec::new(), from, from);
    while at <= to {
        // "Ball and chain" is one weapon, and "sword and bola" two.
        let complete =
            || at - start < 12 && (Item::of(tokens, start, at).is_usable() || at == start);
        let joins = (tokens.word(at) == "and" || tokens.is_mark(at, "&/")) && complete();
        let column = at > start && tokens.gap(at) == Gap::Wide && complete();
        if at == to || tokens.is_mark(at, ",;|") || joins || column {
            match (Item::of(tokens, start, at), items.last_mut()) {
                (item, Some(last)) if item.name.is_empty() => last.describe(tokens, start, at),
                (item, _) => items.push(item),
            }
            start = if column && !joins { at } else { at + 1 };
        }
        at = tokens.closing(at).filter(|&close| close < to).unwrap_or(at) + 1;
    }
    items.into_iter().flat_map(move |item| item.findings(grip))
}

fn cutting(word: &str) -> Option<bool> {
    match word {
        "cuts" | "cut" | "cutting" | "edged" | "bladed" | "sharp" | "slashing" => Some(true),
        "blunt" => Some(false),
        _ => None,
    }
}

impl<'a> Item<'a> {
    fn of(tokens: &Tokens<'a>, mut from: usize, to: usize) -> Item<'a> {
        let mut item = Item::default();
        while from < to
            && (matches!(tokens.word(from), "a" | "an" | "and" | "the" | "his" | "her")
                || tokens.is_mark(from, "\"'["))
        {
            from += 1;
        }
        item.count = match tokens.kind(from) {
            Kind::Number(count)
                if tokens.gap(from + 1) != Gap::None || tokens.word(from + 1) == "x" =>
            {
                *count
            }
            _ => label::spelled_number(tokens.word(from)),
        }
        .filter(|_| {
            from + 1 < to && !tokens.word(tokens.past_mark(from + 1, "-")).starts_with("hand")
        });
        if item.count.is_some() {
            from += 1 + usize::from(tokens.word(from + 1) == "x" || tokens.is_mark(from + 1, "×"));
        }
        let dice_first = tokens.is_dice(from)
            && from + 1 < to
            && tokens.word(from + 1).len() > 2
            && cutting(tokens.word(from + 1)).is_none();
        let start = from + usize::from(dice_first);
        let ends_name = |&at: &usize| {
            tokens.is_dice(at)
                || tokens.is_mark(at, "([:\"]×")
                || (tokens.is_mark(at, "-") && tokens.gap(at) != Gap::None)
                || (tokens.word(at) == "x" && tokens.is_number(at + 1))
                || matches!(tokens.word(at), "does" | "doing" | "deals" | "cuts")
                || tokens.field(at) == Some(Field::Damage)
                || (at + 1 == to
                    && (cutting(tokens.word(at)).is_some()
                        || matches!(tokens.label(at), Some(Label::Weapons(Some(_))))))
        };
        let end = (start..to).find(ends_name).unwrap_or(to);
        item.name = tokens.typed(start, end).trim_end_matches(['.', '\'']);
        item.describe(tokens, from, start);
        item.describe(tokens, end, to);
        item
    }

    fn describe(&mut self, tokens: &Tokens<'a>, from: usize, to: usize) {
        for at in from..to {
            let counts = tokens.word(at.wrapping_sub(1)) == "x"
                || matches!(tokens.before(at), Kind::Mark('×'))
                || (*tokens.before(at) == Kind::Mark('(') && tokens.is_mark(at + 1, ")"));
            match tokens.kind(at) {
                Kind::Dice if self.dice.is_none() => self.dice = Some(tokens.typed(at, at + 1)),
                Kind::Number(count) if counts => self.count = *count,
                Kind::Dice | Kind::Number(_) | Kind::Label(Label::LookAlike) => {
                    self.extras = Some(tokens.typed(from, to))
                }
                Kind::Word(_) if names_weapon(tokens, at) => {
                    self.extras = Some(tokens.typed(from, to))
                }
                Kind::Label(Label::Weapons(Some(Grip::Thrown))) => self.thrown = true,
                Kind::Word(word) => {
                    let denied = label::is_negation(tokens.word(at.wrapping_sub(1)))
                        || matches!(tokens.word(at + 2), "no" | "false");
                    self.cuts = cutting(word).map(|cuts| cuts && !denied).or(self.cuts);
                }
                _ => {}
            }
        }
    }

    fn is_usable(&self) -> bool {
        self.dice.is_some() || stock(self.name).is_some()
    }

    fn findings(self, listed: Option<Grip>) -> Vec<Found> {
        let nothing = ["", "none", "no", "n/a", "na", "-", "unarmed", "fists", "nothing", "false"];
        if self.dice.is_none() && nothing.contains(&self.name.to_lowercase().as_str()) {
            return Vec::new();
        }
        let grip = if self.thrown { Grip::Thrown } else { listed.unwrap_or(usual_grip(self.name)) };
        let stock = stock(self.name)
            .filter(|stock| stock.grip == grip)
            .or_else(|| stock(&format!("throwing {}", self.name)).filter(|_| grip == Grip::Thrown));
        let (name, quoted) =
            (stock.map_or(self.name, |stock| stock.name).to_owned(), quote(self.name));
        let mut found = Vec::from_iter(self.extras.map(|extras| {
            Found::Ignored(format!("{} after {quoted}, apart from any dice", quote(extras)))
        }));
        let own_dice = self
            .dice
            .map(str::to_owned)
            .or(self.cuts.and(stock).map(|stock| stock.stats.damage.to_string()));
        if stock.is_none() && self.cuts.is_none() {
            found.push(Found::Assumed(format!("{quoted} does not cut; add \"(cuts)\" if it does")));
        }
        if self.count.is_none() && grip == Grip::Thrown && self.name.ends_with("ves") {
            found.push(Found::Assumed(format!("one of {quoted}; write \"2\" before it for two")));
        }
        let weapon = match own_dice {
            Some(damage) => WeaponDraft::Own { name, damage, cuts: self.cuts },
            None => WeaponDraft::Stock(name),
        };
        match usize::try_from(self.count.unwrap_or(1)) {
            Ok(count @ 0..=MAX_THROWN) => found.extend(vec![Found::Weapon(grip, weapon); count]),
            _ => found.push(Found::Fault(format!(
                "{} of {quoted} is too many: a runner may carry one hand weapon and \
                 {MAX_THROWN} throwing weapons",
                self.count.unwrap_or_default()
            ))),
        }
        found
    }
}
