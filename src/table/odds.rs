//! Each side's chance, from what any spectator can see.

use std::sync::Arc;

use super::{Cast, Control, Game, Refusal, Setup, Stage, Style, Table, Turn};
use crate::race::{self, Race, Stats};
use crate::running_man::{self, Gauntlet, Profile};
use crate::sim::race::to_a_point;
use crate::sim::{self, Trials};

/// A game with no seed, no secret declarations and nobody's orders in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub cast: Arc<Cast>,
    situation: Situation,
}

#[derive(Clone, Debug, PartialEq)]
enum Situation {
    Field(Vec<Stats>, race::Options),
    Race(Box<Race>),
    Lineup(Vec<Profile>, running_man::Options),
    Gauntlet(Box<Gauntlet>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub trials: u64,
    /// By seat in a race. In Running Man, the runner's and then the stalkers'.
    pub wins: Vec<u64>,
    /// How often the runner got to each quadrant.
    pub reached: Option<[u64; 4]>,
}

impl Table {
    /// A lobby's position is that of the game that starting it now would give.
    pub fn position(&self, turn: &mut Turn) -> Result<Position, Refusal> {
        let (cast, situation) = match (self.stage(), &self.game) {
            (Stage::Running, Some(Game::Race(race))) => {
                (self.cast.clone(), Situation::Race(race.seen_by(None).into()))
            }
            (Stage::Running, Some(Game::RunningMan(gauntlet))) => {
                (self.cast.clone(), Situation::Gauntlet(gauntlet.clone()))
            }
            _ => {
                let mut filled = self.clone();
                let situation = match filled.complete_field(turn)? {
                    Setup::Race { field, options } => Situation::Field(field, options),
                    Setup::RunningMan { lineup, options } => Situation::Lineup(lineup, options),
                    Setup::QuickRace { .. } => return Err(Refusal::NotStarted),
                };
                (filled.cast, situation)
            }
        };
        Ok(Position { cast, situation })
    }
}

impl Cast {
    /// Each seat's style as the lobby shows it. A person's orders are his own affair, so he is
    /// taken for a tactician.
    pub(super) fn shown_styles(&self) -> impl Iterator<Item = Style> + Clone {
        self.members.iter().map(|member| match member.control {
            Control::Computer(style) => style,
            Control::Player(_) => Style::Tactician,
        })
    }
}

impl Odds {
    /// In points, how far off any of its shares may be, 19 times in 20.
    pub fn margin(&self) -> f64 {
        let counts = self.wins.iter().chain(self.reached.iter().flatten()).copied();
        Trials::margin(self.trials, counts)
    }
}

impl Position {
    /// Plays the game out many times, with people playing as the tactician does.
    /// The trials' seed is fixed, so one position always has the same odds.
    pub fn odds(&self) -> Result<Odds, Refusal> {
        let trials = Trials { count: Trials::FOR_ONE_POINT, seed: 0 };
        let styles = self.cast.shown_styles();
        let racing: Vec<_> = styles.clone().map(Style::racing).collect();
        let wrestling: Vec<_> = styles.map(Style::wrestling).collect();
        let of_race = |tally: sim::race::RaceTally| Odds {
            trials: tally.trials,
            wins: tally.runners.iter().map(|runner| runner.wins).collect(),
            reached: None,
        };
        let of_match = |tally: sim::running_man::GauntletTally| Odds {
            trials: tally.trials,
            wins: vec![tally.runner_wins, tally.trials - tally.runner_wins],
            reached: Some(tally.reached),
        };
        Ok(match &self.situation {
            Situation::Field(field, options) => of_race(to_a_point(|wave| {
                sim::race::starting_odds(field, &racing, *options, wave)
            })?),
            Situation::Race(race) => {
                of_race(to_a_point(|wave| Ok(sim::race::odds(race, &racing, wave)))?)
            }
            Situation::Lineup(lineup, options) => {
                let style = running_man::Style::Tactician;
                of_match(sim::running_man::simulate(lineup, *options, style, trials, |_| ()))
            }
            Situation::Gauntlet(gauntlet) => {
                of_match(sim::running_man::odds(gauntlet, &wrestling, trials))
            }
        })
    }
}
