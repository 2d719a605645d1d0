//! Rolls a bout's dice. Each step returns the [`Turn`] that it leads to.

mod calls;
mod charts;
mod gimmicks;
mod moves;

use super::{
    Bout, Cards, Event, Finish, Level, MOVE_LIMIT, Pick, Play, Profile, Refusal, Roll, Side,
    Special, Target, Turn,
};
use crate::basics::Sink;
use crate::dice::Dice;

/// A weapon drops into the Widowmaker after each this many moves.
const DROP_EVERY: u16 = 15;

/// A bout with all that it needs to be played.
pub struct Ring<'a, D, S> {
    pub bout: &'a mut Bout,
    pub cards: Cards<'a>,
    pub dice: &'a mut D,
    pub sink: &'a mut S,
}

impl<D: Dice, S: Sink<Event>> Ring<'_, D, S> {
    /// Makes the opening roll.
    pub fn open(&mut self) {
        self.bout.turn = self.opening();
    }

    /// Plays the next move until it ends or someone must choose.
    #[inline]
    pub fn roll(&mut self) -> Result<(), Refusal> {
        match self.bout.turn {
            Turn::Attack { side, level, may_decline } => {
                self.bout.moves = self.bout.moves.saturating_add(1);
                let turn = self.offense(side, level, may_decline);
                self.settle(turn);
                Ok(())
            }
            Turn::Entry { side, .. } | Turn::Retreat { side, .. } => {
                Err(Refusal::ChoiceOpen { seat: self.bout.seat(side) })
            }
            Turn::Over(_) => Err(Refusal::Over),
        }
    }

    /// Answers the open choice, and plays on to the end of the move or the next choice.
    #[inline]
    pub fn choose(&mut self, pick: Pick) -> Result<(), Refusal> {
        let turn = match (self.bout.turn, self.bout.plan(self.cards, pick)) {
            (Turn::Entry { side, slot, .. }, Some(plan)) => self.take(side, slot, pick, plan),
            (Turn::Retreat { side, level }, Some(plan)) => {
                self.tell(side, Play::Retreat { leaves: pick == Pick::Leave });
                self.effect(side, level, plan.effect)
            }
            _ => return Err(Refusal::NotOffered { option: pick }),
        };
        self.settle(turn);
        Ok(())
    }

    fn opening(&mut self) -> Turn {
        loop {
            let [runner, stalker] = self.two_dice();
            let side = if runner >= stalker { Side::Runner } else { Side::Stalker };
            self.tell(side, Play::Opening([runner.max(stalker), runner.min(stalker)]));
            if runner != stalker {
                return Turn::attack(side, Level::One);
            }
        }
    }

    /// Stores the turn, and does what falls between one move and the next.
    #[inline]
    fn settle(&mut self, turn: Turn) {
        self.bout.turn = turn;
        let Turn::Attack { side, .. } = turn else { return };
        if self.bout.moves_left() == Some(0) {
            self.bout.turn = Turn::undecided(Finish::Time);
        } else if self.bout.moves >= MOVE_LIMIT {
            self.bout.turn = Turn::undecided(Finish::MoveLimit);
        } else if self.bout.referee_down() == Some(0) {
            self.bout.referee_out_until = None;
            self.tell(side, Play::RefereeUp);
        } else if self.is(Special::Widowmaker) && self.bout.moves.is_multiple_of(DROP_EVERY) {
            self.drop_weapon(side);
        }
    }

    fn is(&self, special: Special) -> bool {
        self.bout.special == special
    }

    fn card(&self, side: Side) -> &Profile {
        self.cards[side as usize]
    }

    #[inline]
    fn two_dice(&mut self) -> [u8; 2] {
        [self.dice.roll(6), self.dice.roll(6)]
    }

    #[inline]
    fn against(&mut self, target: Target) -> Roll {
        Roll { dice: self.two_dice(), target }
    }

    #[inline]
    pub(super) fn tell(&mut self, side: Side, what: Play) {
        let Bout { special, moves: number, .. } = *self.bout;
        let (seat, foe) = (self.bout.seat(side), self.bout.seat(side.other()));
        self.sink.emit(Event::Play { special, number, seat, foe, what });
    }
}
