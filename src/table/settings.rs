//! What the host chooses when he opens a game.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Refusal, SeasonId};
use crate::import::Sport;
use crate::running_man::{Clock, Difficulty};
use crate::{race, running_man};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub rules: Rules,
    pub pace: Pace,
    /// The season that a ranked game counts in. An exhibition has none.
    pub season: Option<SeasonId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rules {
    Race { options: race::Options, heavyweights: bool },
    RunningMan { options: running_man::Options, difficulty: Difficulty, step: bool },
}

impl Rules {
    pub fn sport(self) -> Sport {
        match self {
            Rules::Race { .. } => Sport::Race,
            Rules::RunningMan { .. } => Sport::RunningMan,
        }
    }

    pub fn has_real_clock(self) -> bool {
        matches!(self, Rules::RunningMan { options, .. } if options.clock == Clock::Real)
    }

    pub(super) fn allow(self, pace: Pace) -> Result<(), Refusal> {
        if self.has_real_clock() && pace != Pace::LIVE {
            return Err(Refusal::RealClockNeedsLivePace);
        }
        Ok(())
    }
}

/// How many seconds a person has for each decision, if there is a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pace(Option<u64>);

const HOUR: Duration = Duration::from_secs(60 * 60);

impl Pace {
    pub const LIVE: Pace = Pace(Some(2 * 60));
    pub const DAILY: Pace = Pace(Some(24 * 60 * 60));
    pub const UNTIMED: Pace = Pace(None);
    pub const SHORTEST: Duration = Duration::from_secs(5);
    pub const LONGEST: Duration = Duration::from_secs(365 * 24 * 60 * 60);

    pub fn allowance(self) -> Option<Duration> {
        self.0.map(Duration::from_secs)
    }

    /// People who are at the table need no reminder, and soon give up on a lobby.
    pub fn is_live(self) -> bool {
        self.allowance().is_some_and(|allowance| allowance < HOUR)
    }

    pub fn lobby_patience(self) -> Duration {
        if self.is_live() { HOUR } else { HOUR * 24 * 7 }
    }
}

impl FromStr for Pace {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Pace, Refusal> {
        match typed.trim().to_lowercase().as_str() {
            "live" => Ok(Pace::LIVE),
            "daily" => Ok(Pace::DAILY),
            "untimed" => Ok(Pace::UNTIMED),
            duration => humantime::parse_duration(duration)
                .ok()
                .filter(|span| (Pace::SHORTEST..=Pace::LONGEST).contains(span))
                .map(|span| Pace(Some(span.as_secs())))
                .ok_or_else(|| Refusal::UnreadablePace(typed.to_owned())),
        }
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (*self, self.allowance()) {
            (Pace::LIVE, _) => f.write_str("live (2 minutes a decision)"),
            (Pace::DAILY, _) => f.write_str("daily (24 hours a decision)"),
            (_, Some(span)) => write!(f, "{} a decision", humantime::format_duration(span)),
            (_, None) => f.write_str("untimed"),
        }
    }
}

/// How the computer plays a seat, in whichever sport.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    Tactician,
    Sprinter,
    Brawler,
    Tripper,
    Shover,
    Plain,
}

impl Style {
    pub fn all_for(sport: Sport) -> &'static [Style] {
        use Style::{Brawler, Plain, Shover, Sprinter, Tactician, Tripper};
        match sport {
            Sport::Race => &[Tactician, Sprinter, Brawler, Tripper, Shover],
            Sport::RunningMan => &[Tactician, Plain],
        }
    }

    /// How a person's seat is played when he has left no orders.
    pub fn for_the_absent(sport: Sport) -> Style {
        match sport {
            Sport::Race => Style::Sprinter,
            Sport::RunningMan => Style::Tactician,
        }
    }

    pub fn racing(self) -> race::Style {
        match self {
            Style::Tactician => race::Style::Tactician,
            Style::Sprinter | Style::Plain => race::Style::Sprinter,
            Style::Brawler => race::Style::Brawler,
            Style::Tripper => race::Style::Tripper,
            Style::Shover => race::Style::Shover,
        }
    }

    pub fn wrestling(self) -> running_man::Style {
        match self {
            Style::Tactician => running_man::Style::Tactician,
            _ => running_man::Style::Plain,
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
