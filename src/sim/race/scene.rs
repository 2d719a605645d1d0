//! One runner's chance of winning, at a close look, in eight ways that the round might end.

use super::lanes::{Lanes, odds, within};
use super::traffic::{Course, NEVER};
use super::{BySeat, Forecast};
use crate::basics::Seat;
use crate::race::MAX_RUNNERS;

/// He measures himself against this many others.
const RIVALS: usize = 3;
/// The most, in rounds, that he counts on from a later meeting. With more he would put off a
/// finishing blow for ever.
const BEST_OPENING: f32 = 0.3;

/// Everyone else's next round. His own is tried against it.
pub struct Scene<'a> {
    forecast: &'a Forecast<'a>,
    me: usize,
    courses: BySeat<Course>,
    rivals: [Option<Rival>; RIVALS],
}

#[derive(Clone, Copy)]
struct Rival {
    at: usize,
    time: Lanes,
    /// What he can expect to lose in fights with the rest.
    tolls: Lanes,
    /// The part of the variance between them that is the same in every outcome.
    doubt: f32,
}

impl<'a> Scene<'a> {
    /// With these others losing so much of the round, and the rest what the forecast expects.
    #[inline(always)]
    pub fn of(forecast: &'a Forecast<'a>, seat: Seat, moved: &[(Seat, Lanes)]) -> Scene<'a> {
        forecast.scenes.update(|scenes| scenes + 1);
        let courses = [Course::UNUSED; MAX_RUNNERS];
        let mut scene = Scene { forecast, me: seat.index(), courses, rivals: [None; RIVALS] };
        scene.set_courses(moved);
        scene.pick_rivals(moved);
        scene
    }

    fn set_courses(&mut self, moved: &[(Seat, Lanes)]) {
        let Scene { forecast, me, ref mut courses, .. } = *self;
        for &at in &forecast.running {
            courses[at] = Course::likeliest(forecast, at);
        }
        for &(seat, lost) in moved {
            courses[seat.index()] = Course::after(forecast, seat.index(), lost);
        }
        for (earlier, &at) in forecast.fighters.iter().enumerate() {
            let mut course = courses[at];
            let peaceful = forecast.peaceful.iter().filter(|&&other| other != me);
            for &other in forecast.fighters[..earlier].iter().chain(peaceful) {
                let fight = forecast.traffic.fight(&course, &courses[other]);
                course.calm = course.calm.fast_min(fight);
                courses[other].calm = courses[other].calm.fast_min(fight);
            }
            courses[at].calm = course.calm;
        }
    }

    fn pick_rivals(&mut self, moved: &[(Seat, Lanes)]) {
        let (forecast, me, judgement) = (self.forecast, self.me, &self.forecast.scouting.judgement);
        let mut chances = forecast.chances;
        chances[me] = 0.0;
        for rank in 0..RIVALS.min(forecast.running.len() - 1) {
            // Positive floats sort as their bits do, which is quicker.
            let likeliest = forecast.running.iter().max_by_key(|&&at| chances[at].to_bits());
            let Some(&at) = likeliest else { return };
            chances[at] = 0.0;
            let lost = moved.iter().find(|(seat, _)| seat.index() == at).map(|&(_, lost)| lost);
            let expected = forecast.lost[at];
            let (lost, variance) = lost.map_or_else(
                || (Lanes::splat(expected.mean()), expected.variance()),
                |lost| (lost, 0.0),
            );
            let doubt = judgement.doubt
                + judgement.doubt_to_come * forecast.horizon
                + judgement.doubt_of_burdens * (forecast.burden[me] + forecast.burden[at])
                + judgement.doubt_of_round * variance;
            let (time, tolls) = (forecast.time(at, lost), self.tolls(at, &self.courses[at]));
            self.rivals[rank] = Some(Rival { at, time, tolls, doubt });
        }
    }

    /// His chance, if he loses so much of the round.
    pub fn chances(&self, lost: Lanes) -> Lanes {
        let Scene { forecast, me, ref courses, .. } = *self;
        let Forecast { scouting, traffic, burden, fighters, .. } = forecast;
        let judgement = &scouting.judgement;
        let mut course = Course::after(forecast, me, lost);
        let fights = fighters.iter().map(|&at| traffic.fight(&course, &courses[at]));
        course.calm = fights.fold(NEVER, Lanes::fast_min);
        let (own_time, own_tolls) = (forecast.time(me, lost), self.tolls(me, &course));

        let mut against = Lanes::ZERO;
        for &Rival { at, time, tolls, doubt } in self.rivals.iter().flatten() {
            let [dealt, taken] = [scouting.tolls[at][me], scouting.tolls[me][at]];
            // A fighter's toll on him is among his own tolls already.
            let [dealt, taken] = if scouting.fights[at] {
                [dealt, 0.0]
            } else {
                [dealt, taken].map(|toll| toll.min(BEST_OPENING) * judgement.opening)
            };
            let meetings = traffic.tolls(&course, &courses[at], 1.0);
            let (his, mine) = (tolls + meetings * dealt, own_tolls + meetings * taken);
            let variance = (his + mine) * judgement.doubt_of_tolls + doubt;
            let behind = own_time - time;
            let in_the_end = behind + mine - his + (burden[me] - burden[at]);
            let trails = within(behind * (1.0 / judgement.clear_lead), -1.0, 1.0)
                * (judgement.lead * judgement.doubt_of_lead)
                / (variance + judgement.doubt_of_lead);
            against += odds(in_the_end / variance.sqrt() + trails);
        }
        1.0 / (1.0 + against * judgement.crowd)
    }

    /// What a runner on this course can expect to lose in sure fights with the scene's runners.
    #[inline(always)]
    fn tolls(&self, at: usize, course: &Course) -> Lanes {
        let Forecast { scouting, running, fighters, traffic, .. } = self.forecast;
        let others = if scouting.fights[at] { running } else { fighters };
        let mut sum = Lanes::ZERO;
        for &other in others.iter().filter(|&&other| other != at && other != self.me) {
            sum += traffic.tolls(course, &self.courses[other], scouting.tolls[at][other]);
        }
        sum
    }
}
