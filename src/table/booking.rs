//! The bot's own competitors: lent to people with no character, and booked to make a contest.

use super::{Control, Entrant, Member, Refusal, Role, Rules, Table};
use crate::basics::Name;
use crate::dice::Casual;
use crate::import::{Character, Sport};
use crate::race::Sheet;
use crate::running_man::{self, Difficulty};
use crate::{race, sim};

impl Table {
    /// Whether the bot is still free to put another of its characters in this seat.
    pub fn may_rebook(&self, member: &Member) -> bool {
        member.is_booked()
            && match self.sport() {
                Sport::Race => member.player().is_none(),
                Sport::RunningMan => member.role != Role::Runner,
            }
    }

    pub(super) fn lend(&self, role: Role, control: &Control) -> Result<Entrant, Refusal> {
        let Rules::Race { heavyweights, .. } = self.settings.rules else {
            let card = Character::Wrestler(running_man::roster::lent().clone());
            return Ok(if role == Role::Runner {
                Entrant::stock(card)
            } else {
                Entrant::booked(card)
            });
        };
        // A heavyweight hardly moves, which is no way to meet the game.
        let heavyweights = heavyweights && matches!(control, Control::Computer(_));
        let mut lots = self.booking_lots();
        let picked = race::roster::pick_rivals(&self.cast.sheets(), 1, heavyweights, &mut lots);
        let sheet = picked.first().ok_or(Refusal::FieldFull)?;
        Ok(Entrant::booked(Character::Racer((*sheet).clone())))
    }

    /// Dice for one of the computer's choices, which must not touch the game's own.
    pub(super) fn lots(&self, occasion: u64) -> Casual {
        Casual::seeded(self.lots_seed.wrapping_add(occasion))
    }

    fn booking_lots(&self) -> Casual {
        self.lots(self.cast.members.len() as u64)
    }

    /// Picks the computer's rivals again, to suit a field that has changed.
    pub(super) fn rebook_rivals(&mut self) {
        let Rules::Race { heavyweights, .. } = self.settings.rules else { return };
        let (open, settled): (Vec<_>, Vec<_>) =
            self.cast.seated().partition(|(_, m)| self.may_rebook(m));
        let field: Vec<&Sheet> = settled.iter().filter_map(|(_, member)| member.sheet()).collect();
        let picked =
            race::roster::pick_rivals(&field, open.len(), heavyweights, &mut self.booking_lots());
        let seats: Vec<usize> = open.iter().map(|(seat, _)| seat.index()).collect();
        for (seat, sheet) in seats.into_iter().zip(picked) {
            self.cast_mut().members[seat].entrant =
                Entrant::booked(Character::Racer(sheet.clone()));
        }
    }

    /// Seats everyone as the rules expect: the runner, four stalkers, the reserves, then the
    /// roster's unused cards in case the trap door stays hidden.
    pub(super) fn book_stalkers(
        &mut self,
        difficulty: Difficulty,
        options: running_man::Options,
    ) -> Result<(), Refusal> {
        let cast = self.cast.clone();
        let runner = cast.in_role(Role::Runner).and_then(Member::card).ok_or(Refusal::NoRunner)?;
        let named = [1, 2, 3, 4].map(|quadrant| {
            cast.in_role(Role::Stalker(quadrant)).filter(|m| !m.is_booked()).and_then(Member::card)
        });
        let taken: Vec<&Name> =
            cast.members.iter().filter(|m| !m.is_booked()).map(Member::name).collect();
        let booking =
            sim::running_man::book(runner, named, &taken, difficulty, options, self.lots_seed);

        let booked = |card: running_man::Card| Entrant::booked(Character::Wrestler(card));
        let by_computer =
            |entrant: Entrant, role: Role| Member { entrant, role, control: Control::COMPUTER };
        let members = &mut self.cast_mut().members;
        for (role, card) in (1..).map(Role::Stalker).zip(booking.stalkers) {
            match members.iter_mut().find(|member| member.role == role) {
                Some(member) if member.is_booked() => member.entrant = booked(card),
                Some(_) => {}
                None => members.push(by_computer(booked(card), role)),
            }
        }
        let mut extras = booking.extras.into_iter().map(booked);
        let waiting = members.iter_mut().filter(|m| m.role == Role::Reserve && m.is_booked());
        waiting.zip(&mut extras).for_each(|(member, entrant)| member.entrant = entrant);
        members.extend(extras.map(|entrant| by_computer(entrant, Role::Reserve)));
        members.sort_by_key(|member| member.role);
        Ok(())
    }
}
