//! A value with its working shown: "Strike +2 (HtH) +4 (PP) = +6".

use super::label;
use super::phrase::{Figure, Phrase, Sign};
use super::scan::{Scan, Trust};
use crate::import::finding::Dash;

const MOST_TERMS: usize = 12;

impl Figure {
    fn term(self) -> Option<i64> {
        let negative = matches!(self.sign, Sign::Minus | Sign::Unclear(Dash::OnNumber));
        self.size.map(|size| if negative { -size } else { size })
    }
}

impl Scan<'_> {
    /// Puts a sum's total in place of its first term. If the total is wrong or missing, the error
    /// says where the sum ends.
    pub fn add_up(&self, phrase: &mut Phrase) -> Result<(), usize> {
        let tokens = self.tokens;
        let first = match phrase.figures[..] {
            [first] if first.digits + 1 == phrase.to => first,
            _ => return Ok(()),
        };
        let (mut sum, mut end, mut trust) = (first.term(), phrase.to, phrase.trust);
        let mut unfinished = None;
        for terms in 1..MOST_TERMS {
            let (named, source) = self.past_source(end, terms > 1);
            let next = tokens.past_mark(named, ",");
            trust = trust.max(source);
            let totalled = tokens.word(next) == "total";
            // In "HP 50 Rank = 3" the word is a label, and not where the 50 came from.
            let is_working = terms > 1 || tokens.closing(end).is_some();
            if is_working
                && (totalled || matches!(tokens.typed(next, next + 1), "=" | "→"))
                && let Some(total) =
                    self.figure(tokens.past_mark(next + usize::from(totalled), ":"), false)
                && !(totalled && self.label_after(total.digits).is_some())
            {
                if total.term() != sum {
                    return Err(total.digits + 1);
                }
                (phrase.figures, phrase.to, phrase.trust) = (vec![total], total.digits + 1, trust);
                return Ok(());
            }
            let doubled = tokens.is_mark(next, "+") && tokens.is_mark(next + 1, "+-−");
            let term = self.figure(next + usize::from(doubled), false);
            let Some(term) = term.filter(|term| term.sign != Sign::None) else { break };
            sum = sum.zip(term.term()).and_then(|(sum, term)| sum.checked_add(term));
            end = term.digits + 1;
            let bare = tokens.word(end).is_empty() && tokens.label(end).is_none();
            if terms == 1 && bare && next == named && named > phrase.to {
                unfinished = Some(end);
            }
        }
        unfinished.map_or(Ok(()), Err)
    }

    /// Passes what says where a term came from, such as "(HtH)" or "from boxing".
    fn past_source(&self, at: usize, may_be_label: bool) -> (usize, Trust) {
        let tokens = self.tokens;
        let is_word = |i: usize| tokens.word(i) != "total" && !tokens.word(i).is_empty();
        let words = (at..at + 4).find(|&i| !is_word(i)).unwrap_or(at);
        let labelled = may_be_label
            && tokens.label(words).is_some()
            && (at..words).all(|i| label::opens_condition(tokens.word(i)));
        let end = tokens.closing(at).map_or(words + usize::from(labelled), |close| close + 1);
        (end, self.aside_trust(at, end))
    }
}
