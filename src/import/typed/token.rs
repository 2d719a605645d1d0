//! One line as words, labels, numbers, dice and marks.

use super::label::{self, Label};
use crate::import::error::quote;
use crate::import::field::Field;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// In lower case, and without the dots of an abbreviation.
    Word(String),
    Label(Label),
    /// `None` if it is not plainly a whole number.
    Number(Option<i64>),
    Dice,
    /// Every dash is `-`, except a true minus sign, and `=` is `:`.
    Mark(char),
    /// Past the end of the line.
    End,
}

/// The space before a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    None,
    Space,
    /// A tab or several spaces, as between columns.
    Wide,
}

#[derive(Clone, Debug)]
struct Token {
    kind: Kind,
    gap: Gap,
    start: usize,
    end: usize,
}

/// A line's tokens. Any index may be asked for: those outside the line are [`Kind::End`].
pub struct Tokens<'a> {
    text: &'a str,
    tokens: Vec<Token>,
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str) -> Tokens<'a> {
        let mut line = Tokens { text, tokens: with_labels(&split(text)) };
        line.spell_out_actions();
        line
    }

    pub fn count(&self) -> usize {
        self.tokens.len()
    }

    pub fn kind(&self, at: usize) -> &Kind {
        self.tokens.get(at).map_or(&Kind::End, |token| &token.kind)
    }

    /// The token before `at`, which is [`Kind::End`] at the start of the line.
    pub fn before(&self, at: usize) -> &Kind {
        self.kind(at.wrapping_sub(1))
    }

    pub fn gap(&self, at: usize) -> Gap {
        self.tokens.get(at).map_or(Gap::Wide, |token| token.gap)
    }

    /// The word at `at`, or an empty string.
    pub fn word(&self, at: usize) -> &str {
        match self.kind(at) {
            Kind::Word(word) => word,
            _ => "",
        }
    }

    pub fn label(&self, at: usize) -> Option<Label> {
        match self.kind(at) {
            Kind::Label(label) => Some(*label),
            _ => None,
        }
    }

    pub fn field(&self, at: usize) -> Option<Field> {
        self.label(at)?.field()
    }

    /// `at`, or the next token if that one is among the marks.
    pub fn past_mark(&self, at: usize, marks: &str) -> usize {
        at + usize::from(self.is_mark(at, marks))
    }

    pub fn past_word(&self, at: usize, words: &[&str]) -> usize {
        at + usize::from(words.contains(&self.word(at)))
    }

    pub fn past_fillers(&self, from: usize) -> usize {
        (from..from + 6).find(|&at| !label::is_filler(self.word(at))).unwrap_or(from)
    }

    pub fn any(&self, test: impl FnMut(usize) -> bool) -> bool {
        (0..self.count()).any(test)
    }

    pub fn is_dice(&self, at: usize) -> bool {
        *self.kind(at) == Kind::Dice
    }

    pub fn is_mark(&self, at: usize, marks: &str) -> bool {
        matches!(self.kind(at), Kind::Mark(mark) if marks.contains(*mark))
    }

    pub fn is_number(&self, at: usize) -> bool {
        matches!(self.kind(at), Kind::Number(_))
    }

    pub fn is_figure(&self, at: usize) -> bool {
        matches!(self.kind(at), Kind::Number(_) | Kind::Dice)
    }

    /// Where the number is, if one starts at `at`, with or without a sign.
    pub fn signed_number(&self, at: usize) -> Option<usize> {
        let digits = self.past_mark(at, "+-−");
        self.is_number(digits).then_some(digits)
    }

    /// The bracket that closes the one at `at`, if it is near.
    pub fn closing(&self, at: usize) -> Option<usize> {
        self.is_mark(at, "([").then(|| (at + 1..at + 40).find(|&i| self.is_mark(i, ")]")))?
    }

    /// The text as typed, from one token up to but not including another.
    pub fn typed(&self, from: usize, to: usize) -> &'a str {
        let tokens = self.tokens.get(from..to.min(self.count())).unwrap_or_default();
        tokens.first().zip(tokens.last()).map_or("", |(a, z)| &self.text[a.start..z.end])
    }

    pub fn quoted(&self, from: usize, to: usize) -> String {
        quote(self.typed(from, to))
    }

    /// Where the phrase that holds `at` ends.
    pub fn clause_end(&self, at: usize) -> usize {
        let ends = |&i: &usize| self.is_mark(i, ",;.|") || self.gap(i) == Gap::Wide;
        (at + 1..at + 12).find(ends).unwrap_or(at + 12)
    }

    /// "Six attacks" is a number. Elsewhere "one" and "two" are too common to trust.
    fn spell_out_actions(&mut self) {
        let actions = Some(Label::Field(Field::Actions));
        for at in 0..self.count() {
            let back = |steps: usize| at.wrapping_sub(steps);
            let beside = [at + 1, back(1)].iter().any(|&i| self.label(i) == actions)
                || (self.is_mark(back(1), ":") && self.label(back(2)) == actions);
            let compound = [back(1), back(2)].iter().any(|&i| self.word(i).ends_with("ty"));
            if beside && let Some(number) = label::spelled_number(self.word(at)) {
                self.tokens[at].kind = Kind::Number((!compound).then_some(number));
            }
        }
    }
}

fn split(text: &str) -> Vec<Token> {
    let (mut tokens, mut end) = (Vec::new(), 0);
    loop {
        let rest = text[end..].trim_start();
        let Some(first) = rest.chars().next() else { return tokens };
        let start = text.len() - rest.len();
        let gap = match &text[end..start] {
            "" => Gap::None,
            "\t" | "\n" => Gap::Wide,
            space if space.chars().nth(1).is_some() => Gap::Wide,
            _ => Gap::Space,
        };
        let (kind, length) = match dice_length(rest) {
            Some(length) => (Kind::Dice, length),
            None if first.is_ascii_digit() => number(rest),
            None if first.is_alphabetic() => word(rest),
            None => (Kind::Mark(plain_mark(first)), first.len_utf8()),
        };
        end = start + length;
        tokens.push(Token { kind, gap, start, end });
    }
}

fn plain_mark(mark: char) -> char {
    match mark {
        '\u{2010}'..='\u{2015}' | '\u{FE58}' | '\u{FE63}' | '－' => '-',
        '=' | '：' | '→' => ':',
        '＋' => '+',
        '•' | '·' | '│' => '|',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        other => other,
    }
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

fn digits(text: &str) -> usize {
    run(text, |c| c.is_ascii_digit())
}

/// Takes in all that is joined to the dice, so that an odd form is refused and not cut short.
fn dice_length(text: &str) -> Option<usize> {
    let sides = text[digits(text)..].strip_prefix(['d', 'D']).filter(|rest| digits(rest) > 0)?;
    let mut rest = &sides[run(sides, |c| c.is_ascii_alphanumeric())..];
    let is_operator = |c: char| "+-−xX×*".contains(plain_mark(c));
    while let Some(term) = rest.trim_start_matches([' ', '\u{A0}']).strip_prefix(is_operator) {
        let term = term.trim_start_matches([' ', '\u{A0}']);
        let after = &term[run(term, |c| c.is_ascii_alphanumeric())..];
        let next: String = after.trim_start().chars().take(3).collect();
        let own_bonus = ["to ", "str", "par", "dod"].contains(&next.to_lowercase().as_str());
        if digits(term) == 0 || (own_bonus && rest.starts_with(' ')) {
            break;
        }
        rest = after;
    }
    Some(text.len() - rest.len())
}

/// "1,100" and "82.0" are whole numbers. "1.100" and "82.5" are not.
fn number(text: &str) -> (Kind, usize) {
    let mut length = digits(text);
    let (mut whole, mut plain) = (text[..length].to_owned(), true);
    let separators = [',', '.', '\'', '’', '\u{A0}', '\u{202F}', '\u{2009}'];
    while let Some(after) = text[length..].strip_prefix(separators).filter(|t| digits(t) > 0) {
        let (group, point) = (&after[..digits(after)], text[length..].starts_with('.'));
        match group {
            _ if group.len() == 3 && !point => whole.push_str(group),
            "0" | "00" => {}
            _ => plain = false,
        }
        length = text.len() - after.len() + group.len();
    }
    (Kind::Number(whole.parse().ok().filter(|_| plain)), length)
}

/// A word, or an abbreviation such as "P.P.E." as one word.
fn word(text: &str) -> (Kind, usize) {
    let mut length = run(text, char::is_alphabetic);
    let mut word = text[..length].to_lowercase();
    let initial = length == 1;
    while let Some(after) = text[length..].strip_prefix('.').filter(|_| initial) {
        if run(after, char::is_alphabetic) != 1 {
            break;
        }
        word.push_str(&after[..1].to_lowercase());
        length += 2;
    }
    let abbreviated = initial && text[length..].starts_with('.');
    (Kind::Word(word), length + usize::from(abbreviated && length > 1))
}

/// Replaces each longest run of words that spells a label.
fn with_labels(tokens: &[Token]) -> Vec<Token> {
    let (mut labelled, mut rest) = (Vec::with_capacity(tokens.len()), tokens);
    while let Some(first) = rest.first() {
        let (kind, length) = label_at(rest).unwrap_or((first.kind.clone(), 1));
        labelled.push(Token { kind, end: rest[length - 1].end, ..*first });
        rest = &rest[length..];
    }
    labelled
}

fn label_at(tokens: &[Token]) -> Option<(Kind, usize)> {
    let (mut squeezed, mut longest, mut at) = (String::new(), None, 0);
    for _ in 0..label::MOST_WORDS {
        let Some(Token { kind: Kind::Word(word), gap, .. }) = tokens.get(at) else { break };
        if at > 0 && *gap == Gap::Wide {
            break;
        }
        squeezed.push_str(word);
        at += 1;
        let joiner = tokens.get(at).filter(|next| next.gap == Gap::None).map(|next| &next.kind);
        // The dot of "Spd." belongs to the label, and that of "dodge." ends a sentence.
        let dotted = joiner == Some(&Kind::Mark('.')) && word.len() <= 3;
        if let Some(label) = label::find(&squeezed) {
            longest = Some((Kind::Label(label), at + usize::from(dotted)));
        }
        at += usize::from(dotted || matches!(joiner, Some(Kind::Mark('-' | '_' | '\''))));
    }
    longest
}
