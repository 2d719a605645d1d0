//! Each runner's chance of being next home, and the traffic in his way, as a spectator sees them.

use std::array::from_fn;

use super::estimate::{Victim, fade, rounds_to_go};
use super::traffic::{Traffic, round_the_oval, spans};
use super::{BySeat, Judgement, Scouting};
use crate::basics::Seat;
use crate::race::{Centimetres, LAP, MAX_RUNNERS, Penalty, PerRunner, Race, Side, Style};

/// How far luck can move a finishing time, in rounds: this, plus [`LUCK_TO_COME`] for the square
/// root of the rounds left.
const LUCK: f32 = 0.25;
const LUCK_TO_COME: f32 = 0.15;
/// So many times that luck behind the favourite, a runner is not worth a closer look.
const HOPELESS: f32 = 7.0;
/// The finishing time of anyone who is no rival.
pub(super) const NEVER: f32 = 1e6;

pub type RunnerInputs = [f32; 17];

/// Times are in rounds, and distances in laps.
pub struct Forecast<'a> {
    pub(super) scouting: &'a Scouting,
    pub(super) judgement: &'a Judgement,
    pub chances: BySeat<f32>,
    /// What each chance was judged from, if it was worth judging.
    pub inputs: BySeat<Option<RunnerInputs>>,
    /// His time to the line, if nobody touches him.
    pub(super) to_go: BySeat<f32>,
    /// The same, with the fights that he can expect.
    pub(super) expected: BySeat<f32>,
    /// The least of `to_go`.
    pub(super) horizon: f32,
    /// The inverse of how far luck can still move a finishing time.
    pub(super) certainty: f32,
    /// What others' attacks are expected to cost him this round.
    pub(super) incoming: BySeat<f32>,
    /// What he is sure to spend on attacks this round.
    pub(super) spending: BySeat<f32>,
    pub(super) pace: BySeat<f32>,
    /// Where round the oval he will start the next round, if he is not hit.
    pub(super) spot: BySeat<f32>,
    /// 1 for those still running.
    present: BySeat<f32>,
    pub(super) running: PerRunner<Seat>,
    /// Those running who attack whoever they meet.
    pub(super) fighters: PerRunner<Seat>,
    pub(super) ahead: BySeat<Traffic>,
    pub(super) spans: [(f32, f32); 3],
}

impl<'a> Forecast<'a> {
    pub fn of(race: &Race, scouting: &'a Scouting, judgement: &'a Judgement) -> Forecast<'a> {
        let mut forecast = Forecast {
            scouting,
            judgement,
            chances: [0.0; MAX_RUNNERS],
            inputs: [None; MAX_RUNNERS],
            to_go: [NEVER; MAX_RUNNERS],
            expected: [NEVER; MAX_RUNNERS],
            horizon: NEVER,
            certainty: 0.0,
            incoming: [0.0; MAX_RUNNERS],
            spending: [0.0; MAX_RUNNERS],
            pace: [0.0; MAX_RUNNERS],
            spot: [0.0; MAX_RUNNERS],
            present: [0.0; MAX_RUNNERS],
            running: PerRunner::new(),
            fighters: PerRunner::new(),
            ahead: Default::default(),
            spans: Default::default(),
        };
        for seat in race.seats().filter(|&seat| race.is_running(seat)) {
            forecast.expect_attacks(race, seat);
            forecast.project(race, seat);
        }
        forecast.certainty = 1.0 / (LUCK + LUCK_TO_COME * forecast.horizon.sqrt());
        forecast.spans = spans(forecast.horizon);
        forecast.rate(race);
        forecast
    }

    fn expect_attacks(&mut self, race: &Race, seat: Seat) {
        let (by, habit) = (seat.index(), self.scouting.habit[seat.index()]);
        let mut expect = |target: Seat, share: f32| {
            self.incoming[target.index()] += share * self.scouting.harm[target.index()][by];
        };
        if habit == 0.0 {
            return race.in_reach(seat, Side::Beside).for_each(|target| expect(target, 1.0));
        }
        let contacts = || race.contacts_on(seat, Side::Beside);
        if let Some(first) = contacts().map(|contact| contact.moment).min() {
            let earliest = || contacts().filter(|contact| contact.moment == first);
            let share = 1.0 / earliest().count() as f32;
            earliest().for_each(|contact| expect(contact.target, share));
            self.spending[by] = habit;
        }
    }

    fn project(&mut self, race: &Race, seat: Seat) {
        let (at, runner) = (seat.index(), &race.runners()[seat.index()]);
        let laps = |distance: Centimetres| distance.0 as f32 * (1.0 / LAP.0 as f32);
        self.present[at] = 1.0;
        self.running.push(seat);
        if self.scouting.habit[at] > 0.0 {
            self.fighters.push(seat);
        }
        self.to_go[at] = rounds_to_go(race, runner);
        self.horizon = self.horizon.min(self.to_go[at]);
        self.pace[at] = laps(Centimetres::covered(runner.speed(), Penalty::NONE));
        self.spot[at] =
            round_the_oval(laps(runner.distance()) + self.pace[at] * (1.0 - self.spending[at]));
    }

    fn rate(&mut self, race: &Race) {
        let running = || race.seats().filter(|&seat| race.is_running(seat)).map(Seat::index);
        let (horizon, certainty) = (self.horizon, self.certainty);
        let (mut lapping, mut mixing) = ([0.0; MAX_RUNNERS], [0.0; MAX_RUNNERS]);
        for at in running() {
            let (harm, habit) = (&self.scouting.harm[at], self.scouting.habit[at]);
            let tolls: BySeat<f32> = from_fn(|other| (harm[other] + habit) * self.present[other]);
            let meetings = |other: usize| (self.pace[at] - self.pace[other]).abs() * tolls[other];
            lapping[at] = total(from_fn(meetings)) * (horizon - 1.0).max(0.0);
            mixing[at] = total(tolls) - habit;
            self.expected[at] =
                self.to_go[at] + (self.incoming[at] + self.spending[at]).min(1.0) + lapping[at];
            self.ahead[at] = self.traffic(at, 0.0);
        }
        let favourite = self.expected.into_iter().fold(NEVER, f32::min);
        let field = total(self.present);
        let mut handicaps = [NEVER; MAX_RUNNERS];
        for at in running() {
            let behind = (self.expected[at] - favourite) * certainty;
            handicaps[at] = behind;
            if behind > HOPELESS {
                continue;
            }
            let (runner, traffic) = (&race.runners()[at], self.ahead[at]);
            let youth = (horizon * 0.04).min(2.0).sqrt();
            let inputs = [
                1.0,
                behind * 0.3,
                ((self.to_go[at] - horizon) * certainty * 0.3).min(4.0),
                youth,
                self.incoming[at].min(1.5) * certainty,
                self.spending[at] * certainty * 2.0,
                (lapping[at] * certainty * 0.5).min(6.0),
                mixing[at] * youth * 0.5,
                traffic[0] * certainty,
                traffic[1] * certainty,
                traffic[2] * certainty,
                self.scouting.habit[at] * 5.0,
                f32::from(self.scouting.styles[at] == Style::Tactician),
                60.0 / (30 + runner.sdc() + runner.hp().max(0)) as f32,
                self.menace(at) / field * 4.0,
                field * 0.15,
                (self.pace[at] * 2.0).min(4.0) - 1.6,
            ];
            handicaps[at] -= self.judgement.runner.judge(&inputs);
            self.inputs[at] = Some(inputs);
        }
        let least = handicaps.into_iter().fold(NEVER, f32::min);
        let odds = handicaps.map(|handicap| fade(handicap - least));
        let scale = 1.0 / total(odds);
        self.chances = odds.map(|odds| odds * scale);
    }

    /// What he would cost the others by meeting each once.
    fn menace(&self, at: usize) -> f32 {
        total(from_fn(|other| self.scouting.harm[other][at] * self.present[other]))
    }

    /// Everyone's chances but his.
    pub(super) fn rivals_of(&self, seat: Seat) -> BySeat<f32> {
        from_fn(|other| if other == seat.index() { 0.0 } else { self.chances[other] })
    }

    pub(super) fn victim<'r>(&self, race: &'r Race, seat: Seat) -> Victim<'r> {
        Victim::of(&race.runners()[seat.index()], self.to_go[seat.index()])
    }
}

/// Summed in pairs, which is quicker than in a line.
#[inline]
pub(super) fn total([a, b, c, d, e, f, g, h, i, j]: BySeat<f32>) -> f32 {
    (((a + e) + (c + g)) + ((b + f) + (d + h))) + (i + j)
}
