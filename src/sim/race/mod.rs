//! Computer runners, and races played by the thousand.

mod estimate;
mod tactician;

use arrayvec::ArrayVec;

use super::{Tally, Trials};
use crate::basics::{Discard, Seat};
use crate::dice::Dice;
use crate::race::{
    Action, Attack, Defence, Options, PerRunner, Phase, Race, Refusal, Runner, Stats, Status, Style,
};

/// Five attacks take a whole round, and a sixth would disqualify.
pub type Plan = ArrayVec<Attack, 5>;

/// The attacks that this style would add to those he has declared. It reads nobody else's secrets.
pub fn declare(race: &Race, seat: Seat, style: Style, dice: &mut impl Dice) -> Plan {
    match style {
        Style::Tactician => tactician::declare(race, seat),
        _ => style.simple_attack(race, seat, dice).into_iter().collect(),
    }
}

/// This style's answer to his oldest unanswered strike.
pub fn defend(race: &Race, seat: Seat, style: Style) -> Defence {
    let considered = (style == Style::Tactician).then(|| tactician::defend(race, seat));
    considered.flatten().unwrap_or_else(|| race.plain_defence(seat))
}

/// Plays every seat to the end. `styles` is by seat, and a seat without one sprints.
pub fn play_out(race: &mut Race, styles: &[Style], dice: &mut impl Dice) -> Result<(), Refusal> {
    while race.phase() != Phase::Over {
        for seat in race.waiting() {
            let style = styles.get(seat.index()).copied().unwrap_or(Style::Sprinter);
            if race.phase() == Phase::Declare {
                for attack in declare(race, seat, style, dice) {
                    race.apply(Action::Declare { seat, attack }, dice, &mut Discard)?;
                }
                race.apply(Action::Ready { seat }, dice, &mut Discard)?;
            }
            for _ in 0..race.strikes_waiting(seat) {
                let defence = defend(race, seat, style);
                race.apply(Action::Defend { seat, defence }, dice, &mut Discard)?;
            }
        }
        race.apply(Action::Advance, dice, &mut Discard)?;
    }
    Ok(())
}

/// Runs a field from the gun. It is refused as [`Race::start`] would refuse it.
pub fn simulate(
    field: &[Stats],
    styles: &[Style],
    options: Options,
    quick: bool,
    trials: Trials,
    progress: impl Fn(u64) + Sync,
) -> Result<RaceTally, Refusal> {
    Race::check_entry(field.len(), options)?;
    Ok(trials.tally(progress, |dice, tally: &mut RaceTally| {
        let race = if quick {
            Race::quick(field, dice, &mut Discard)
        } else {
            Race::start(field, options, dice, &mut Discard)
        };
        if let Ok(race) = race {
            tally.add(race, styles, dice);
        }
    }))
}

/// Plays on from what the public can see of a race.
pub fn odds(race: &Race, styles: &[Style], trials: Trials) -> RaceTally {
    let public = race.seen_by(None);
    trials.tally(|_| (), |dice, tally: &mut RaceTally| tally.add(public.clone(), styles, dice))
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RaceTally {
    pub trials: u64,
    /// By seat.
    pub runners: PerRunner<RunnerTally>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RunnerTally {
    /// A shared first place is a win for each.
    pub wins: u64,
    /// Runs that ended with a time.
    pub finishes: u64,
    total_millis: u64,
}

impl RunnerTally {
    pub fn mean_time_s(&self) -> Option<f64> {
        (self.finishes > 0).then(|| self.total_millis as f64 / self.finishes as f64 / 1_000.0)
    }
}

impl RaceTally {
    /// Plays the race out and counts it. Styles give only legal orders, so every race counts.
    fn add(&mut self, mut race: Race, styles: &[Style], dice: &mut impl Dice) {
        if play_out(&mut race, styles, dice).is_err() {
            return;
        }
        let result = |(seat, runner): (Seat, &Runner)| {
            let time = match runner.status() {
                Status::Finished(time) => Some(time.millis()),
                _ => None,
            };
            RunnerTally {
                wins: (race.place(seat) == Some(1)).into(),
                finishes: time.is_some().into(),
                total_millis: time.unwrap_or(0),
            }
        };
        let runners = race.seats().zip(race.runners()).map(result).collect();
        self.merge(RaceTally { trials: 1, runners });
    }
}

impl Tally for RaceTally {
    fn merge(&mut self, other: RaceTally) {
        self.trials += other.trials;
        for (sum, runner) in self.runners.iter_mut().zip(&other.runners) {
            sum.wins += runner.wins;
            sum.finishes += runner.finishes;
            sum.total_millis += runner.total_millis;
        }
        self.runners.extend(other.runners.into_iter().skip(self.runners.len()));
    }
}
