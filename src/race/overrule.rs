//! Changes that come from outside the round: retiring, and the GM's rulings.

use super::{Centimetres, Event, Exit, MAX_SPEED, MAX_TOUGHNESS, Race, Refusal, Stat};
use crate::basics::{Seat, Sink};

impl Race {
    pub(super) fn withdraw(
        &mut self,
        seat: Seat,
        exit: Exit,
        sink: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        self.running(seat)?;
        self.put_out(seat, exit, sink);
        self.close_if_empty(sink);
        Ok(())
    }

    /// Nobody is carried over the line: the last metre must be run, to give him a time.
    pub(super) fn adjust(
        &mut self,
        seat: Seat,
        stat: Stat,
        by: i32,
        sink: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        let runner = self.running(seat)?;
        let (from, least, most) = match stat {
            Stat::Speed => (runner.speed.into(), 1, MAX_SPEED.into()),
            Stat::Sdc => (runner.sdc, 0, MAX_TOUGHNESS),
            Stat::Hp => (runner.hp, -MAX_TOUGHNESS, MAX_TOUGHNESS),
            Stat::Metres => (runner.distance.0 / 100, 0, self.length().0 / 100 - 1),
        };
        let result = i64::from(from) + i64::from(by);
        let to = i32::try_from(result).ok().filter(|to| (least..=most).contains(to));
        let to = to.ok_or(Refusal::Adjustment { seat, stat, result, least, most })?;

        let runner = &mut self.runners[seat.index()];
        match stat {
            Stat::Speed => runner.speed = to as u16,
            Stat::Sdc => runner.sdc = to,
            Stat::Hp => runner.hp = to,
            Stat::Metres => runner.distance = runner.distance + Centimetres(by * 100),
        }
        sink.emit(Event::Adjusted { seat, stat, from, to });
        self.check_on(seat, sink);
        self.close_if_empty(sink);
        Ok(())
    }

    fn close_if_empty(&mut self, sink: &mut impl Sink<Event>) {
        if self.running.is_empty() {
            self.close(sink);
        }
    }
}
