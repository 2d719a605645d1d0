//! What a spectator expects of the open round, and each runner's rough chance of being next home.

use std::cell::Cell;

use super::estimate::Victim;
use super::lanes::{Lanes, fade, fade_one};
use super::spread::{LOSSES, Spread};
use super::traffic::Traffic;
use super::{BySeat, Scouting, laps, laps_a_round};
use crate::basics::Seat;
use crate::race::{MAX_RUNNERS, PerRunner, Race, cost};

/// Luck grows no further than this many rounds, however long the race.
const MOST_LUCK: f32 = 1.3;
/// The rounds that a race of usual length takes.
const WHOLE_RACE: f32 = 25.0;
/// With less chance than this, a runner has no hope of winning.
const CONTENDER: f32 = 0.025;
/// The finishing time of anyone who is no rival.
const NEVER: f32 = 1e6;

/// Times are in rounds, and distances in laps.
pub struct Forecast<'a> {
    pub(super) scouting: &'a Scouting,
    pub chances: BySeat<f32>,
    /// His time to the line, if nobody touches him.
    pub(super) to_go: BySeat<f32>,
    /// The rounds left after this one, for the first man home.
    pub(super) horizon: f32,
    /// About 1 at the start of a race, and 0 at its end.
    pub(super) youth: f32,
    /// The inverse of how far luck can still move a finishing time.
    pub(super) certainty: f32,
    /// What the fighters, and his own habit, will cost him of this round.
    pub(super) lost: BySeat<Spread>,
    /// The likeliest of those losses, and its chance.
    pub(super) likeliest: BySeat<(f32, f32)>,
    /// What each of [`LOSSES`] leaves of a runner's odds.
    pub(super) odds_left: Lanes,
    pub(super) traffic: Traffic,
    /// What he can expect to lose later, in fights that nobody can foresee.
    pub(super) burden: BySeat<f32>,
    pub(super) pace: BySeat<f32>,
    /// Where he will start the next round if he loses none of this one.
    pub(super) spot: BySeat<f32>,
    pub(super) running: PerRunner<usize>,
    /// Those running who attack whoever they meet, and the others.
    pub(super) fighters: PerRunner<usize>,
    pub(super) peaceful: PerRunner<usize>,
    /// The close looks that have been taken from it.
    pub(super) scenes: Cell<usize>,
}

impl<'a> Forecast<'a> {
    pub fn of(race: &Race, scouting: &'a Scouting) -> Forecast<'a> {
        let mut forecast = Forecast {
            scouting,
            chances: [0.0; MAX_RUNNERS],
            to_go: [NEVER; MAX_RUNNERS],
            horizon: 0.0,
            youth: 0.0,
            certainty: 0.0,
            lost: [Spread::NOTHING; MAX_RUNNERS],
            likeliest: [(0.0, 1.0); MAX_RUNNERS],
            odds_left: Lanes::ONE,
            traffic: Traffic::default(),
            burden: [0.0; MAX_RUNNERS],
            pace: [0.0; MAX_RUNNERS],
            spot: [0.0; MAX_RUNNERS],
            running: PerRunner::new(),
            fighters: PerRunner::new(),
            peaceful: PerRunner::new(),
            scenes: Cell::new(0),
        };
        for seat in race.seats().filter(|&seat| race.is_running(seat)) {
            forecast.project(race, seat);
            if scouting.fights[seat.index()] {
                forecast.expect_attack(race, seat);
            } else {
                forecast.peaceful.push(seat.index());
            }
        }
        let judgement = &scouting.judgement;
        forecast.horizon = (least(forecast.to_go) - 1.0).max(0.0);
        forecast.youth = (forecast.horizon / WHOLE_RACE).min(2.0).sqrt();
        forecast.certainty =
            1.0 / (judgement.luck + judgement.luck_to_come * forecast.horizon).min(MOST_LUCK);
        forecast.odds_left = fade(LOSSES * forecast.certainty);
        forecast.traffic = Traffic::within(forecast.horizon, judgement);
        forecast.rate();
        forecast
    }

    fn project(&mut self, race: &Race, seat: Seat) {
        let (at, runner) = (seat.index(), &race.runners()[seat.index()]);
        self.running.push(at);
        self.pace[at] = laps_a_round(runner.speed());
        self.to_go[at] = laps(race.length() - runner.distance()) / self.pace[at];
        self.spot[at] = laps(runner.distance().round_the_oval()) + self.pace[at];
    }

    fn expect_attack(&mut self, race: &Race, seat: Seat) {
        let (by, targets) = (seat.index(), race.earliest_beside(seat));
        self.fighters.push(by);
        for target in targets.iter().map(|seat| seat.index()) {
            let blow = self.scouting.blows[target][by].sometimes(1.0 / targets.len() as f32);
            self.lost[target] = self.lost[target].and(blow);
            self.likeliest[target] = self.lost[target].likeliest();
        }
        if !targets.is_empty() {
            self.lost[by] = self.lost[by].plus(cost::ATTACK);
            self.likeliest[by] = self.lost[by].likeliest();
        }
    }

    fn rate(&mut self) {
        let (scouting, judgement) = (self.scouting, &self.scouting.judgement);
        let mut expected = [NEVER; MAX_RUNNERS];
        for &at in &self.running {
            let [fights, provoked] = scouting.lapping[at].map(|toll| toll * self.horizon);
            self.burden[at] = provoked * judgement.provoked
                + scouting.mixing[at] * self.youth * judgement.stirred;
            let time = self.time(at, Lanes::splat(self.lost[at].mean())).to_array()[0];
            expected[at] = time + self.burden[at] + fights;
        }
        let favourite = least(expected);
        let odds = expected.map(|time| fade_one((time - favourite) * self.certainty));
        let scale = 1.0 / odds.iter().sum::<f32>();
        self.chances = odds.map(|odds| odds * scale);
    }

    /// His time to the line if he loses so much of this round. In his last round, a loss only
    /// slows what is left of his run.
    #[inline]
    pub(super) fn time(&self, at: usize, lost: Lanes) -> Lanes {
        (self.to_go[at] + lost).fast_min(self.to_go[at] / (1.001 - lost))
    }

    /// What the thinking done from it has taken, in the unit of a tally's work.
    pub(super) fn work(&self) -> usize {
        let traffic = match self.fighters.len() {
            0 => 0,
            fighters => 3 + fighters * self.running.len() / 6,
        };
        self.running.len() + self.scenes.get() * (3 + traffic)
    }

    #[inline]
    pub(super) fn contends(&self, seat: Seat) -> bool {
        self.chances[seat.index()] > CONTENDER && self.running.len() > 1
    }

    /// A rival's part of all the chances but his own.
    #[inline]
    pub(super) fn share(&self, seat: Seat, rival: Seat) -> f32 {
        (self.chances[rival.index()] * self.per_rival(seat)).min(1.0)
    }

    /// The inverse of all the chances but his own.
    #[inline]
    pub(super) fn per_rival(&self, seat: Seat) -> f32 {
        1.0 / (1.000_001 - self.chances[seat.index()])
    }

    /// The share of a runner's odds that losing this much time takes away.
    #[inline]
    pub(super) fn setback(&self, time: f32) -> f32 {
        1.0 - fade_one(time * self.certainty)
    }

    /// With costs as shares of his odds.
    #[inline]
    pub(super) fn victim(&self, race: &Race, seat: Seat) -> Victim {
        let (runner, after) = (&race.runners()[seat.index()], self.to_go[seat.index()] - 1.0);
        let slowing = after.max(0.0) / f32::from(runner.speed());
        Victim {
            toughness: (runner.sdc() + runner.hp()) as f32,
            slowed: self.setback(slowing * self.scouting.judgement.injuries),
            out: 1.0,
            exposure: (after * 0.08).clamp(0.0, 1.0),
        }
    }
}

fn least(times: BySeat<f32>) -> f32 {
    times.into_iter().fold(NEVER, |least, time| if time < least { time } else { least })
}
