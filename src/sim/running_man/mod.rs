//! Running Man played by the computer: its choices, odds, and the booking of stalkers.

mod booking;
mod outlook;
mod tactician;

use std::sync::Arc;

pub use booking::{Booking, book};

use super::{Tally, Trials};
use crate::basics::{Discard, Seat};
use crate::dice::Casual;
use crate::running_man::{
    Action, Awaiting, Bout, Cards, Gauntlet, Options, Pick, Profile, Ring, Special, Style, Turn,
};

/// What the computer takes in the open choice, if there is one.
pub fn choose(gauntlet: &Gauntlet, style: Style) -> Option<Pick> {
    pick(gauntlet.bout(), gauntlet.cards(), style)
}

#[inline]
fn pick(bout: &Bout, cards: Cards<'_>, style: Style) -> Option<Pick> {
    match style {
        Style::Plain => bout.picks(cards).first(),
        Style::Tactician => tactician::best(bout, cards),
    }
}

/// The action that moves a match on with the computer in every seat, until it is over.
#[inline]
pub fn next_action(gauntlet: &Gauntlet, style_of: impl Fn(Seat) -> Style) -> Option<Action> {
    match gauntlet.awaiting() {
        Awaiting::Roll { .. } => Some(Action::Roll),
        Awaiting::Choice { seat } => {
            choose(gauntlet, style_of(seat)).map(|option| Action::Choose { seat, option })
        }
        Awaiting::Search => Some(Action::Search),
        Awaiting::Over => None,
    }
}

fn mean(sum: u64, trials: u64) -> f64 {
    sum as f64 / trials.max(1) as f64
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoutTally {
    pub trials: u64,
    /// A bout that nobody wins goes to the second card.
    pub wins: [u64; 2],
    moves: u64,
}

impl BoutTally {
    pub fn mean_moves(&self) -> f64 {
        mean(self.moves, self.trials)
    }

    fn play(&mut self, special: Special, cards: Cards<'_>, styles: [Style; 2], dice: &mut Casual) {
        let mut bout = Bout::new(special, cards, Seat(1));
        let mut ring = Ring { bout: &mut bout, cards, dice, sink: &mut Discard };
        ring.open();
        loop {
            let step = match ring.bout.turn() {
                Turn::Attack { .. } => ring.roll().ok(),
                Turn::Entry { side, .. } | Turn::Retreat { side, .. } => {
                    let option = pick(ring.bout, cards, styles[side as usize]);
                    option.and_then(|option| ring.choose(option).ok())
                }
                Turn::Over(verdict) => {
                    self.wins[usize::from(!verdict.runner_won())] += 1;
                    None
                }
            };
            if step.is_none() {
                break;
            }
        }
        self.trials += 1;
        self.moves += u64::from(bout.moves());
    }
}

impl Tally for BoutTally {
    fn merge(&mut self, other: BoutTally) {
        self.trials += other.trials;
        self.wins = std::array::from_fn(|card| self.wins[card] + other.wins[card]);
        self.moves += other.moves;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GauntletTally {
    pub trials: u64,
    pub runner_wins: u64,
    /// The matches that got to each quadrant.
    pub reached: [u64; 4],
    moves: u64,
}

impl GauntletTally {
    /// Of a whole match, with any moves made before the position that was played from.
    pub fn mean_moves(&self) -> f64 {
        mean(self.moves, self.trials)
    }

    /// The runner's share of the wins, from 0 to 1.
    pub fn runner_share(&self) -> f64 {
        mean(self.runner_wins, self.trials)
    }

    fn play(
        &mut self,
        mut gauntlet: Gauntlet,
        style_of: impl Fn(Seat) -> Style,
        dice: &mut Casual,
    ) {
        while let Some(action) = next_action(&gauntlet, &style_of)
            && gauntlet.apply(action, dice, &mut Discard).is_ok()
        {}
        self.trials += 1;
        self.runner_wins += u64::from(gauntlet.outcome().is_some_and(|end| end.runner_won()));
        self.reached.iter_mut().take(gauntlet.quadrant().into()).for_each(|count| *count += 1);
        self.moves += u64::from(gauntlet.moves());
    }
}

impl Tally for GauntletTally {
    fn merge(&mut self, other: GauntletTally) {
        self.trials += other.trials;
        self.runner_wins += other.runner_wins;
        self.reached = std::array::from_fn(|at| self.reached[at] + other.reached[at]);
        self.moves += other.moves;
    }
}

/// One special match, with no sled and no stalker's weapon.
pub fn simulate_bout(
    first: &Profile,
    second: &Profile,
    special: Special,
    styles: [Style; 2],
    trials: Trials,
    progress: impl Fn(u64) + Sync,
) -> BoutTally {
    trials.tally(progress, |dice, tally: &mut BoutTally| {
        tally.play(special, [first, second], styles, dice);
    })
}

/// Whole matches from the draw. A lineup that [`Gauntlet::start`] refuses gives no trials.
pub fn simulate(
    lineup: &[Profile],
    options: Options,
    style: Style,
    trials: Trials,
    progress: impl Fn(u64) + Sync,
) -> GauntletTally {
    let lineup: Arc<[Profile]> = lineup.into();
    trials.tally(progress, |dice, tally: &mut GauntletTally| {
        if let Ok(gauntlet) = Gauntlet::start_shared(lineup.clone(), options, dice, &mut Discard) {
            tally.play(gauntlet, |_| style, dice);
        }
    })
}

/// Plays on from the present position. A seat beyond `styles` is a tactician, and the real clock
/// never runs out.
pub fn odds(gauntlet: &Gauntlet, styles: &[Style], trials: Trials) -> GauntletTally {
    let style_of = |seat: Seat| styles.get(seat.index()).copied().unwrap_or_default();
    trials.tally(
        |_| (),
        |dice, tally: &mut GauntletTally| tally.play(gauntlet.clone(), style_of, dice),
    )
}
