//! Events as a wrestling broadcast.

use super::commentary::{Voice, colour, rules};
use super::plays::Moment;
use super::{Cast, rating_name, stat_name};
use crate::basics::Seat;
use crate::running_man::{
    Card, Door, Event, Finish, Play, RUNNER, SLED_HANDICAP, Side, Special, Verdict,
    WIDOWMAKER_LIMIT,
};
use crate::view::passage::Passage;
use crate::view::text::{counted, signed};

/// In bytes, so that it holds however characters are counted.
const PASSAGE_LIMIT: usize = 1_000;
/// A line of the match's own colour comes once in this many moves.
const COLOUR_EVERY: u16 = 13;

/// One passage for each move or so. `events` may begin or end in the middle of a move.
pub fn report(events: &[Event], cards: &[&Card]) -> Vec<Passage> {
    let mut broadcast =
        Broadcast { cast: Cast(cards), passages: Vec::new(), open_move: None, subject: None };
    events.iter().for_each(|event| broadcast.tell(*event));
    broadcast.passages
}

struct Broadcast<'a> {
    cast: Cast<'a>,
    passages: Vec<Passage>,
    /// The move that the last passage tells. A bout's opening is move 0.
    open_move: Option<u16>,
    /// Whom its last sentence was about.
    subject: Option<Seat>,
}

impl Broadcast<'_> {
    fn announce(&mut self, text: String) {
        self.passages.push(Passage { text, key: true });
        self.open_move = None;
    }

    fn add(&mut self, number: u16, sentence: &str, key: bool) {
        match self.passages.last_mut() {
            Some(last)
                if self.open_move == Some(number)
                    && last.text.len() + sentence.len() + 1 < PASSAGE_LIMIT =>
            {
                last.text.extend([
                    if last.text.ends_with('*') && number == 0 { "\n" } else { " " },
                    sentence,
                ]);
                last.key |= key;
            }
            _ if number == 0 => {
                self.passages.push(Passage { text: sentence.to_owned(), key: true })
            }
            _ => self.passages.push(Passage { text: format!("`{number}` {sentence}"), key }),
        }
        self.open_move = Some(number);
    }

    fn voice(&self, seat: Seat, foe: Seat, variety: impl Into<u64>) -> Voice {
        Voice::new(self.cast, seat, foe, variety.into())
    }

    fn tell(&mut self, event: Event) {
        let cast = self.cast;
        match event {
            Event::Drawn { specials } => self.drawn(specials),
            Event::BoutOpened { quadrant, special, stalker, extra, ratings, carried } => {
                let mut voice = self.voice(stalker, RUNNER, special as u8);
                (voice.subject, voice.foe) = (cast.bold(stalker), cast.bold(RUNNER));
                let entrance = voice.say(if extra { "extra" } else { "stalker" }, "");
                let carried = match carried {
                    0 => String::new(),
                    _ => format!(" (with {carried} carried from earlier bouts)"),
                };
                self.announce(format!(
                    "### Quadrant {quadrant}{}: {}\n*{}*",
                    if extra { ", again" } else { "" },
                    special.title(),
                    rules(special),
                ));
                self.open_move = Some(0);
                let [runner, rival] = ratings;
                let (rating, name) = (rating_name(special), cast.name(RUNNER));
                let rival = format!("{} on {rival}", cast.name(stalker));
                let start =
                    format!("{entrance} {name} starts on {rating} {runner}{carried}, {rival}.");
                self.add(0, &start, true);
            }
            Event::Sled { agility } => {
                let change = format!(
                    "Agility {} → {}",
                    signed(i16::from(agility) - i16::from(SLED_HANDICAP)),
                    signed(agility)
                );
                self.add(0, &self.voice(RUNNER, Seat(1), 0u8).rolled("sled", "", &change), true);
            }
            Event::Armed { seat, roll, weapon } => {
                let voice = self.voice(seat, RUNNER, roll);
                let sentence = match weapon {
                    Some(weapon) => {
                        let item = weapon.item();
                        let dice = format!("d8 🎲{roll}, d10 🎲{}, +{}", weapon.0, item.bonus);
                        voice.rolled("armed", &format!("**{}**", item.name), &dice)
                    }
                    None => voice.rolled("unarmed", "", &format!("d8 🎲{roll}")),
                };
                self.add(0, &sentence, true);
            }
            Event::Play { special, number, seat, foe, what } => {
                self.play(special, number, [seat, foe], what);
            }
            Event::BoutEnded { stalker, verdict, moves, .. } => self.bell(stalker, verdict, moves),
            Event::Searched { roll, door } => {
                let key = match door {
                    Door::NotFound => "not_found",
                    Door::Fell => "fell",
                    Door::Slid => "slid",
                };
                let voice =
                    Voice { subject: cast.bold(RUNNER), ..self.voice(RUNNER, RUNNER, roll) };
                self.announce(format!("🔦 {}", voice.rolled(key, "", &format!("d20 🎲{roll}"))));
            }
            Event::Adjusted { seat, stat, by, to } => {
                let (name, stat, by) = (cast.bold(seat), stat_name(stat), signed(by));
                let to = to.to_string().replace('-', "−");
                self.announce(format!("A ruling for {name}: {stat} {by}, to {to} for this bout."));
            }
            Event::Ended(outcome) => {
                let key = if outcome.runner_won() { "runner_wins" } else { "stalkers_win" };
                let voice = self.voice(RUNNER, outcome.stalker, outcome.quadrant);
                let time =
                    if outcome.verdict.finish == Finish::Time { ", out of time" } else { "" };
                self.announce(voice.say(key, &format!("quadrant {}{time}", outcome.quadrant)));
            }
        }
    }

    fn drawn(&mut self, specials: [Special; 3]) {
        let variety = specials.iter().fold(0u64, |sum, &special| sum * 11 + special as u64);
        let mut text = self.voice(RUNNER, RUNNER, variety).say("drawn", "");
        for (quadrant, special) in (1..).zip(specials.into_iter().chain([Special::Widowmaker])) {
            let die = special.face().map(|face| format!(" (d10 🎲{face})")).unwrap_or_default();
            text += &format!("\n{quadrant}. {}{die}", special.title());
        }
        self.announce(text);
    }

    fn play(&mut self, special: Special, number: u16, [seat, foe]: [Seat; 2], what: Play) {
        let mut voice = Voice { special: Some(special), ..self.voice(seat, foe, number) };
        if matches!(what, Play::Offense(_)) {
            if number % COLOUR_EVERY == COLOUR_EVERY / 2 && self.open_move != Some(number) {
                let turn = u64::from(number / COLOUR_EVERY);
                self.passages.extend(
                    colour(special, turn)
                        .map(|line| Passage { text: format!("*{line}*"), key: false }),
                );
            }
            voice.subject = self.cast.bold(seat);
        }
        let key = match what {
            Play::Call { roll, .. } => roll.is_under(),
            Play::Raised { to, .. } => special == Special::Widowmaker && to >= WIDOWMAKER_LIMIT,
            _ => matches!(what, Play::Fall(_)),
        };
        let just_named = self.open_move == Some(number) && self.subject == Some(seat);
        let moment = Moment { cast: self.cast, special, seat, foe, voice, just_named };
        if let Some(sentence) = moment.sentence(what) {
            self.add(number, &sentence, key);
            self.subject = Some(seat);
        }
    }

    fn bell(&mut self, stalker: Seat, verdict: Verdict, moves: u16) {
        let after = counted(moves, "move");
        let how = finish(verdict.finish);
        self.announce(match verdict.winner {
            Some(side) => {
                let (winner, loser) =
                    if side == Side::Runner { (RUNNER, stalker) } else { (stalker, RUNNER) };
                let won = self.voice(winner, loser, moves).say("bout_won", "");
                format!("🔔 {won}{how} after {after}.")
            }
            None => format!("🔔 **The bout ends with no winner**{how}, after {after}."),
        });
    }
}

/// How a bout ended, with a space before it. A fall goes without saying.
pub(super) fn finish(finish: Finish) -> &'static str {
    match finish {
        Finish::Pinfall => "",
        Finish::CountOut => " by count-out",
        Finish::Disqualification => " by disqualification",
        Finish::DoubleDisqualification => " in a double disqualification",
        Finish::Collapse => " at Cage 25",
        Finish::Time => " as the quadrant's 30 minutes run out",
        Finish::MoveLimit => " at the move limit",
        Finish::Decision => " by the GM's decision",
        Finish::Forfeit => " by forfeit",
    }
}
