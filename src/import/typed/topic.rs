//! Skills and life stories, whose numbers are not the character's totals.

use super::label::{self, Label};
use super::token::{Gap, Tokens};
use crate::import::error::quote;
use crate::import::field::{Field, Shape};
use crate::import::finding::{Claim, Found};
use crate::race::WeaponDraft;

/// What a stretch of text is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    #[default]
    Sheet,
    /// The rest of a line that names a skill.
    Skill,
    /// What follows "Skills:" on its line and below.
    Skills,
    /// The lines under a heading, where a bonus may stand below its skill's name.
    SkillList,
    Story,
}

impl Topic {
    /// The topic from the token at `at` on.
    pub fn at(self, tokens: &Tokens, at: usize) -> Topic {
        match opened(tokens, at) {
            Some(Topic::Skill) if self != Topic::Sheet => self,
            Some(topic) => topic,
            None if self == Topic::Sheet || self.ends_at(tokens, at) => Topic::Sheet,
            None => self,
        }
    }

    /// What is left of a finding that was made under this topic.
    pub fn admit(self, found: Found) -> Option<Found> {
        Some(match found {
            _ if self == Topic::Sheet => found,
            // Unlike a bonus, this is the same whether or not a skill gave it.
            Found::Claim(claim) if claim.field == Field::AutoDodge && self != Topic::Story => {
                Found::Claim(Claim { doubtful: true, ..claim })
            }
            Found::Claim(Claim { source, .. })
            | Found::Unreadable(_, source)
            | Found::Ignored(source) => Found::Ignored(source),
            Found::Weapon(_, WeaponDraft::Stock(name) | WeaponDraft::Own { name, .. }) => {
                Found::Ignored(quote(&name))
            }
            _ => return None,
        })
    }

    /// Whether the sheet plainly takes up again, with a heading or with a label and its value.
    fn ends_at(self, tokens: &Tokens, at: usize) -> bool {
        let before = at.wrapping_sub(1);
        let fresh = at == 0 || tokens.is_mark(before, ".|");
        let column = tokens.gap(at) == Gap::Wide && !tokens.is_mark(before, ":-");
        if !(fresh || column || tokens.is_mark(before, ",;")) {
            return false;
        }
        let heads = ["attributes", "stats", "bonuses", "combat", "total", "totals"];
        if heads.contains(&tokens.word(at))
            && tokens.word(tokens.past_fillers(at + 1)).is_empty()
            && !is_skills(tokens, at + 1)
        {
            return true;
        }
        let first = tokens.past_fillers(at);
        if let Some(digits) = tokens.signed_number(first) {
            let label = tokens.past_fillers(tokens.past_word(digits + 1, &["on"]));
            return fresh
                && (self != Topic::SkillList || digits == first)
                && tokens.label(label).is_some()
                && label::is_connective(tokens.word(label + 1));
        }
        let value = tokens.past_fillers(first + 1);
        let colon = tokens.is_mark(value, ":");
        match tokens.label(first) {
            None => false,
            Some(Label::Field(field)) if field.shape() == Shape::Signed && !fresh => {
                column && colon
            }
            Some(Label::Field(field)) if field.shape() == Shape::Flag => {
                colon || (fresh && first == at && tokens.word(at + 1).is_empty())
            }
            Some(Label::Field(field)) => {
                // "Strength: his will" in mid-paragraph is still the story.
                let worded = field.is_number() && !tokens.word(value + 1).is_empty();
                (colon && (at == 0 || !worded))
                    || tokens.is_figure(value)
                    || (fresh && tokens.is_mark(value, "+-−/(&"))
                    || (at == 0 && tokens.word(value).len() < 2)
            }
            Some(Label::Weapons(_)) => colon || at == 0,
            Some(Label::Other | Label::LookAlike) => colon && fresh,
        }
    }
}

fn is_skills(tokens: &Tokens, at: usize) -> bool {
    let typed = tokens.typed(at, at + 1);
    // "Combat Skills: 5 attacks" names no skill, and gives the totals.
    let gives_totals = tokens.word(at.wrapping_sub(1)) == "combat"
        && tokens.signed_number(tokens.past_mark(at + 1, ":")).is_some();
    let headings = ["skill", "skills", "weapon proficiencies"];
    !gives_totals && headings.iter().any(|word| word.eq_ignore_ascii_case(typed))
}

/// The topic that a heading or a skill's name at `at` begins.
fn opened(tokens: &Tokens, at: usize) -> Option<Topic> {
    let skills = is_skills(tokens, at);
    let (story, skill) = (label::is_story(tokens.word(at)), label::is_skill(tokens.word(at)));
    if !(skills || story || skill) {
        return None;
    }
    // A heading may run on, as in "Skills of Note" and "Background & Personality".
    let in_heading = |i: usize| !tokens.word(i).is_empty() || tokens.is_mark(i, "&/");
    let end = (at + 1..at + 4).find(|&i| !in_heading(i))?;
    let colon = tokens.is_mark(end, ":");
    let alone = at < 3
        && tokens.past_mark(end, ":-") == tokens.count()
        && (colon || end == at + 1 || (at == 0 && !skill))
        && !(0..at).any(|i| tokens.is_figure(i) || tokens.is_mark(i, ":,"));
    let dashed = tokens.is_mark(end, "-") && tokens.gap(end) != Gap::None;
    let heads = colon || dashed || (at == 0 && tokens.gap(1) == Gap::Wide);
    let bonus = tokens.past_mark(end, ":(-");
    let gives = tokens.is_mark(bonus, "+")
        || tokens.field(bonus).is_some_and(|field| field.shape() == Shape::Signed)
        || (end == at + 1 && tokens.is_mark(end, ":("));
    match () {
        _ if story => (alone || heads).then_some(Topic::Story),
        _ if alone => Some(Topic::SkillList),
        _ if skills && heads => Some(Topic::Skills),
        _ => gives.then_some(Topic::Skill),
    }
}
