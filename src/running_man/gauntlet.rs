//! The match: four quadrants, the sled, the stalkers' weapons, the trap door and the clock.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::lineup::Lineup;
use super::{
    Action, Awaiting, Bout, CLOCK_MOVES, Clock, Door, Event, Finish, Level, Offense, Options, Pick,
    Play, Profile, RUNNER, Rating, Refusal, Ring, SLED_HANDICAP, Side, Special, StalkerWeapon,
    Stat, Turn, Verdict, Weapon,
};
use crate::basics::{Seat, Sink};
use crate::dice::Dice;

/// Where and how the match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub quadrant: u8,
    /// The last stalker whom the runner faced.
    pub stalker: Seat,
    pub verdict: Verdict,
}

impl Outcome {
    pub fn runner_won(&self) -> bool {
        self.verdict.runner_won()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Credit {
    Win,
    Loss,
}

/// How the runner comes to a bout.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    Sled,
    OnFoot,
    StillSearching,
    Fallen,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gauntlet {
    pub(super) lineup: Lineup,
    pub(super) options: Options,
    pub(super) specials: [Special; 4],
    pub(super) quadrant: u8,
    /// The latest bout. While it is over and the match is not, the runner is searching.
    pub(super) bout: Bout,
    pub(super) bouts_won: u16,
    pub(super) extras_called: u16,
    /// The moves of earlier bouts: in this quadrant, and in the whole match.
    pub(super) quadrant_moves: u32,
    pub(super) match_moves: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) outcome: Option<Outcome>,
}

impl Gauntlet {
    /// Draws the matches and opens the first bout. `lineup` has the runner, the four stalkers,
    /// then any extras in the order that they are called.
    pub fn start(
        lineup: &[Profile],
        options: Options,
        dice: &mut impl Dice,
        sink: &mut impl Sink<Event>,
    ) -> Result<Gauntlet, Refusal> {
        Gauntlet::start_shared(lineup.into(), options, dice, sink)
    }

    /// [`Gauntlet::start`] with no copy of the lineup, for playing it many times.
    pub fn start_shared(
        lineup: Arc<[Profile]>,
        options: Options,
        dice: &mut impl Dice,
        sink: &mut impl Sink<Event>,
    ) -> Result<Gauntlet, Refusal> {
        let lineup = Lineup::try_from(lineup)?;
        let specials @ [first, second, third] = [(); 3].map(|()| Special::drawn(dice.roll(10)));
        sink.emit(Event::Drawn { specials });
        let mut gauntlet = Gauntlet {
            bout: Bout::new(first, [lineup.profile(RUNNER), lineup.profile(Seat(1))], Seat(1)),
            lineup,
            options,
            specials: [first, second, third, Special::Widowmaker],
            quadrant: 0,
            bouts_won: 0,
            extras_called: 0,
            quadrant_moves: 0,
            match_moves: 0,
            outcome: None,
        };
        gauntlet.open_bout(Arrival::Sled, dice, sink);
        Ok(gauntlet)
    }

    /// A refusal changes nothing and rolls nothing.
    #[inline]
    pub fn apply(
        &mut self,
        action: Action,
        dice: &mut impl Dice,
        sink: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        match (action, self.awaiting()) {
            (_, Awaiting::Over) => return Err(Refusal::Over),
            (Action::TimeUp, _) if self.options.clock != Clock::Real => {
                return Err(Refusal::NoRealClock);
            }
            (_, Awaiting::Search) => return self.apply_while_searching(action, dice, sink),
            (Action::Roll, _) => self.ring(dice, sink).roll()?,
            (Action::Choose { seat, option }, _) => {
                self.check_chooser(seat, option)?;
                self.ring(dice, sink).choose(option)?;
            }
            (Action::Search, _) => {
                return Err(match self.quadrant {
                    3 => Refusal::SearchMidBout,
                    4 => Refusal::DoorFound,
                    quadrant => Refusal::SearchTooEarly { quadrant },
                });
            }
            (Action::TimeUp, _) => self.bout.turn = Turn::undecided(Finish::Time),
            (Action::Decide { winner }, _) => {
                self.bout.turn = Turn::won(self.side(winner)?, Finish::Decision);
            }
            (Action::Disqualify { seat }, _) => {
                self.bout.turn = Turn::won(self.side(seat)?.other(), Finish::Forfeit);
            }
            (Action::Adjust { seat, stat, by }, _) => self.adjust(seat, stat, by, dice, sink)?,
        }
        self.close_bout(dice, sink);
        Ok(())
    }

    fn apply_while_searching(
        &mut self,
        action: Action,
        dice: &mut impl Dice,
        sink: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        match action {
            Action::Search => {
                let roll = dice.roll(20);
                let door = Door::found_on(roll);
                sink.emit(Event::Searched { roll, door });
                let arrival = match door {
                    Door::NotFound => Arrival::StillSearching,
                    Door::Fell => Arrival::Fallen,
                    Door::Slid => Arrival::OnFoot,
                };
                self.open_bout(arrival, dice, sink);
            }
            Action::TimeUp => self.end(Verdict { winner: None, finish: Finish::Time }, sink),
            Action::Disqualify { seat: RUNNER } => {
                self.end(Verdict { winner: Some(Side::Stalker), finish: Finish::Forfeit }, sink);
            }
            _ => return Err(Refusal::SearchFirst),
        }
        Ok(())
    }

    #[inline]
    fn ring<'a, D, S>(&'a mut self, dice: &'a mut D, sink: &'a mut S) -> Ring<'a, D, S> {
        let cards = [self.lineup.profile(RUNNER), self.lineup.profile(self.bout.stalker)];
        Ring { bout: &mut self.bout, cards, dice, sink }
    }

    fn side(&self, seat: Seat) -> Result<Side, Refusal> {
        self.bout.side(seat).ok_or(Refusal::NotInBout { seat })
    }

    fn check_chooser(&self, seat: Seat, option: Pick) -> Result<(), Refusal> {
        let side = self.side(seat)?;
        match (self.awaiting(), option) {
            (_, Pick::Grab) => self.check_grab(side),
            (Awaiting::Choice { seat: chooser }, _) if chooser != seat => {
                Err(Refusal::OutOfTurn { chooser })
            }
            (Awaiting::Roll { seat }, _) => Err(Refusal::NothingToChoose { seat }),
            _ => Ok(()),
        }
    }

    /// Names the part of the grabbing rule that stands in the way, the lasting reasons first.
    fn check_grab(&self, side: Side) -> Result<(), Refusal> {
        let held = self.bout.weapon.ok_or(Refusal::NoWeapon)?;
        match self.bout.turn {
            _ if held.holder == side => Err(Refusal::AlreadyArmed { seat: self.bout.seat(side) }),
            _ if held.taken_back => Err(Refusal::GrabAfterTakeBack),
            Turn::Entry { side: chooser, .. } | Turn::Retreat { side: chooser, .. }
                if chooser != side =>
            {
                Err(Refusal::OutOfTurn { chooser: self.bout.seat(chooser) })
            }
            Turn::Entry { slot, .. } => match slot.of(self.cards()[side as usize].offense()) {
                Offense::Choice(_) => Ok(()),
                Offense::Chart { .. } => Err(Refusal::GrabOnOptional),
                _ => Err(Refusal::GrabWithoutChoice),
            },
            _ => Err(Refusal::GrabWithoutChoice),
        }
    }

    fn adjust(
        &mut self,
        seat: Seat,
        stat: Stat,
        by: i32,
        dice: &mut impl Dice,
        sink: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        let side = self.side(seat)?;
        let corner = self.bout.corner_mut(side);
        let value = i64::from(by)
            + match stat {
                Stat::Rating => i64::from(corner.rating.0),
                Stat::Agility => corner.agility.into(),
                Stat::Power => corner.power.into(),
            };
        let to = i16::try_from(value).ok().filter(|to| stat.limits().contains(to));
        let to = to.ok_or(Refusal::OutOfRange { stat, value })?;
        match stat {
            Stat::Rating => corner.rating = Rating(to),
            Stat::Agility => corner.agility = to as i8,
            Stat::Power => corner.power = to as i8,
        }
        sink.emit(Event::Adjusted { seat, stat, by, to });
        self.bout.turn = self.ring(dice, sink).collapse(side).unwrap_or(self.bout.turn);
        Ok(())
    }

    fn open_bout(&mut self, arrival: Arrival, dice: &mut impl Dice, sink: &mut impl Sink<Event>) {
        let extra = arrival == Arrival::StillSearching;
        self.match_moves = self.moves();
        let stalker = if extra {
            self.quadrant_moves = self.clock_moves();
            self.extras_called = self.extras_called.saturating_add(1);
            self.lineup.extra(self.extras_called - 1)
        } else {
            self.quadrant_moves = 0;
            self.quadrant += 1;
            Seat(self.quadrant)
        };
        let (quadrant, special) = (self.quadrant, self.special_of(self.quadrant));
        let cards = [self.lineup.profile(RUNNER), self.lineup.profile(stalker)];
        self.bout = Bout::new(special, cards, stalker);
        if self.options.clock == Clock::Game {
            let left = u32::from(CLOCK_MOVES).saturating_sub(self.quadrant_moves);
            self.bout.last_move = Some(left as u16);
        }

        let won = u8::try_from(self.bouts_won).unwrap_or(u8::MAX);
        let carried = if self.options.carry_fatigue { won } else { 0 };
        let runner = self.bout.corner_mut(Side::Runner);
        runner.rating = runner.rating.raised(carried).raised(u8::from(arrival == Arrival::Fallen));
        let ratings = self.bout.ratings();
        sink.emit(Event::BoutOpened { quadrant, special, stalker, extra, ratings, carried });
        if arrival == Arrival::Sled {
            let runner = self.bout.corner_mut(Side::Runner);
            runner.agility += SLED_HANDICAP;
            sink.emit(Event::Sled { agility: runner.agility });
        }
        if special != Special::Widowmaker {
            self.arm_stalker(dice, sink);
        }

        let mut ring = self.ring(dice, sink);
        if let Some(over) = ring.collapse(Side::Runner) {
            ring.bout.turn = over;
        } else if ring.bout.moves_left() == Some(0) {
            ring.bout.turn = Turn::undecided(Finish::Time);
        } else if arrival == Arrival::Fallen {
            ring.tell(Side::Stalker, Play::Ambush);
            ring.bout.turn = Turn::attack(Side::Stalker, Level::Two);
        } else {
            ring.open();
        }
        self.close_bout(dice, sink);
    }

    fn arm_stalker(&mut self, dice: &mut impl Dice, sink: &mut impl Sink<Event>) {
        let roll = dice.roll(8);
        let weapon = (roll >= 7).then(|| Weapon(dice.roll(10)));
        self.bout.weapon =
            weapon.map(|weapon| StalkerWeapon { weapon, holder: Side::Stalker, taken_back: false });
        sink.emit(Event::Armed { seat: self.bout.stalker, roll, weapon });
    }

    /// If the bout has just ended, moves the match on.
    #[inline]
    fn close_bout(&mut self, dice: &mut impl Dice, sink: &mut impl Sink<Event>) {
        let Turn::Over(verdict) = self.bout.turn else { return };
        let Bout { stalker, moves, .. } = self.bout;
        let (quadrant, ratings) = (self.quadrant, self.bout.ratings());
        sink.emit(Event::BoutEnded { quadrant, stalker, verdict, moves, ratings });
        self.bouts_won = self.bouts_won.saturating_add(u16::from(verdict.runner_won()));
        match quadrant {
            1 | 2 if verdict.runner_won() => self.open_bout(Arrival::OnFoot, dice, sink),
            3 if verdict.runner_won() => {}
            _ => self.end(verdict, sink),
        }
    }

    fn end(&mut self, verdict: Verdict, sink: &mut impl Sink<Event>) {
        let outcome = Outcome { quadrant: self.quadrant, stalker: self.bout.stalker, verdict };
        self.outcome = Some(outcome);
        sink.emit(Event::Ended(outcome));
    }
}
