//! The four charts.

use super::Ring;
use crate::basics::Sink;
use crate::dice::Dice;
use crate::running_man::{
    Attribute, Chart, ChartResult, Event, Finish, Level, Play, Role, Side, Special, Turn,
};

impl Role {
    pub const fn side(self, victim: Side) -> Side {
        match self {
            Role::Victim => victim,
            Role::Thrower => victim.other(),
        }
    }
}

impl<D: Dice, S: Sink<Event>> Ring<'_, D, S> {
    pub(super) fn chart(&mut self, victim: Side, chart: Chart) -> Turn {
        let thrower = victim.other();
        if let Some(effect) = self.bout.special.hazard(chart) {
            self.tell(victim, Play::Hazard(chart));
            return self.effect(thrower, Level::Three, effect);
        }
        if self.is(Special::ToyBox) && chart == Chart::Deathjump {
            let dice = self.two_dice();
            self.tell(victim, Play::Pole(dice));
            if dice[0] == dice[1] {
                return Turn::attack(victim, Level::Three);
            }
        }
        let (letter, dice) = (self.card(victim).letter(chart), self.two_dice());
        let result = chart.result(letter, dice[0] + dice[1]);
        self.tell(victim, Play::Thrown { chart, letter, dice, result });
        match result {
            ChartResult::Attacks(role, level) => Turn::attack(role.side(victim), level),
            ChartResult::Pin(role) => self.pin(role.side(victim), 0, None),
            ChartResult::Chart(role, chart) => self.chart(role.side(victim), chart),
            ChartResult::ThrowerDefends => self.defense(thrower, Level::Three),
            ChartResult::BetterAttribute(attribute, level) => {
                let side = if self.bout.matches_up(thrower, attribute) { thrower } else { victim };
                let values = self.values(side, attribute);
                self.tell(side, Play::BetterAttribute { attribute, values });
                Turn::attack(side, level)
            }
            ChartResult::BetterLetter => {
                let own = self.card(thrower).letter(chart);
                let side = if own <= letter { thrower } else { victim };
                self.tell(side, Play::BetterLetter([own.min(letter), own.max(letter)]));
                Turn::attack(side, Level::Three)
            }
            ChartResult::Foul(role) => {
                let side = role.side(victim);
                self.foul(side, self.card(side).dq()).unwrap_or(Turn::attack(side, Level::Three))
            }
            ChartResult::Brawl => self.brawl(victim),
            ChartResult::CountOut => self.count_out(victim),
            ChartResult::RefereeDown => {
                self.fell_referee(thrower);
                Turn::attack(thrower, Level::Three)
            }
        }
    }

    fn brawl(&mut self, victim: Side) -> Turn {
        match [victim, victim.other()].map(|side| self.foul(side, self.card(side).dq())) {
            [Some(_), Some(_)] => Turn::undecided(Finish::DoubleDisqualification),
            [Some(over), None] | [None, Some(over)] => over,
            [None, None] => {
                let coin = self.dice.roll(2);
                let side = if coin == 1 { victim } else { victim.other() };
                self.tell(side, Play::Coin(coin));
                Turn::attack(side, Level::Three)
            }
        }
    }

    fn fell_referee(&mut self, thrower: Side) {
        // The Widowmaker has no referee to lose.
        if !self.is(Special::Widowmaker) {
            let dice = self.two_dice();
            let count = u16::from(dice[0] + dice[1]);
            self.bout.referee_out_until = Some(self.bout.moves.saturating_add(count));
            self.tell(thrower, Play::RefereeDown(dice));
        }
    }

    /// His attribute, then his opponent's.
    pub(super) fn values(&self, side: Side, attribute: Attribute) -> [i8; 2] {
        [side, side.other()].map(|side| self.bout.corner(side).attribute(attribute))
    }
}
