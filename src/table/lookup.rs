//! Finds the competitor that a person means by what he typed.

use super::{Cast, Member, Refusal};
use crate::basics::Seat;

type Test<'a> = &'a dyn Fn(Seat, &Member) -> bool;

const KEY_PREFIX: &str = "seat:";

/// What autocomplete submits for a seat, since a name could also be some player's.
pub fn seat_key(seat: Seat) -> String {
    format!("{KEY_PREFIX}{}", seat.0)
}

impl Cast {
    /// The seats that fit best: by key, mention, whole name, then the start of a word of a name.
    pub fn candidates(&self, typed: &str) -> Result<Vec<Seat>, Refusal> {
        let text = typed.trim().to_lowercase();
        let bare = text.strip_prefix('@').unwrap_or(&text);
        let mention = text.strip_prefix("<@").and_then(|rest| rest.strip_suffix('>'));
        let mentioned = mention.and_then(|id| id.trim_start_matches('!').parse().ok());
        let is_player = |member: &Member| {
            member.player().is_some_and(|person| {
                [&person.name, &person.handle].iter().any(|name| name.to_lowercase() == bare)
            })
        };
        let tests: [Test<'_>; 7] = [
            &|seat, _| text == seat_key(seat),
            &|_, member| member.player().is_some_and(|person| Some(person.id.0) == mentioned),
            &|_, member| text.starts_with('@') && is_player(member),
            &|_, member| [bare, &text].contains(&member.name().key().as_str()),
            &|_, member| is_player(member),
            &|_, member| format!(" {}", member.name().key()).contains(&format!(" {bare}")),
            // Discord submits a suggestion's label, not its key, once the line has been edited.
            &|_, member| {
                let rest = text.strip_prefix(&member.name().key()).unwrap_or_default();
                rest.starts_with(" ·") || rest.starts_with(" (")
            },
        ];
        tests
            .iter()
            .map(|fits| self.seated().filter(|&(s, m)| fits(s, m)).map(|(s, _)| s).collect())
            .find(|seats: &Vec<Seat>| !seats.is_empty() && !bare.is_empty())
            .ok_or_else(|| Refusal::NobodyCalled(typed.to_owned()))
    }

    /// Whether this seat's player holds others, and so has to be told which one is meant.
    pub fn has_stablemates(&self, seat: Seat) -> bool {
        self.player(seat).is_some_and(|person| self.seats_of(person.id).len() > 1)
    }

    pub fn find(&self, typed: &str) -> Result<Seat, Refusal> {
        narrow(self.candidates(typed)?, &[]).map_err(Refusal::SeveralFit)
    }
}

/// Applies each preference that leaves someone, and gives the one seat left, or else all of them.
pub fn narrow(
    mut seats: Vec<Seat>,
    preferences: &[&dyn Fn(Seat) -> bool],
) -> Result<Seat, Vec<Seat>> {
    for prefers in preferences {
        if seats.iter().any(|&seat| prefers(seat)) {
            seats.retain(|&seat| prefers(seat));
        }
    }
    match seats[..] {
        [seat] => Ok(seat),
        _ => Err(seats),
    }
}
