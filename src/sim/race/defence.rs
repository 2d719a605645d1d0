//! The tactician's answer to a strike.

use super::Forecast;
use super::estimate::{self, rounds};
use crate::basics::Seat;
use crate::race::{Attack, Defence, Race, Threat, Verdict, chance};

impl Forecast<'_> {
    /// The cheapest answer to his oldest unanswered strike, if he faces one.
    pub fn best_defence(&self, race: &Race, seat: Seat) -> Option<Defence> {
        let threat = race.oldest_strike(seat)?;
        let legal = race.legal_defences(seat).into_iter();
        let priced = legal.map(|defence| (self.price(race, seat, threat, defence), defence));
        priced.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, defence)| defence)
    }

    /// What a defence is expected to cost him, less what it costs an attacker who matters.
    fn price(&self, race: &Race, seat: Seat, threat: Threat, defence: Defence) -> f32 {
        let Threat { attacker, attack, strike, .. } = threat;
        let [stats, rival] = [seat, attacker].map(|seat| race.runners()[seat.index()].stats());
        let share = self.chances[attacker.index()] / self.rivals_of(seat).iter().sum::<f32>();
        let room = 1.0 - rounds(race.declared_cost(seat).capped());
        let hit = estimate::hit(attack, rival, self.victim(race, seat), strike.is_natural_20());
        let if_hit = (rounds(defence.cost(false)) + hit.passing).min(room) + hit.lasting;

        match defence.bonus(stats, attack.is_armed(rival)) {
            Some(bonus) => {
                let odds = |verdict: Verdict| chance::verdict(strike, bonus, verdict) as f32;
                let lands = odds(Verdict::Lands);
                let tangled = match attack {
                    Attack::Trip { .. } => {
                        odds(Verdict::Tied) * estimate::tangle() * (room - share)
                    }
                    _ => 0.0,
                };
                lands * if_hit + (1.0 - lands) * rounds(defence.cost(true)).min(room) + tangled
            }
            None if defence == Defence::Counter => {
                let riposte = Attack::riposte(stats, attacker);
                let back = estimate::hit(riposte, stats, self.victim(race, attacker), false);
                if_hit - share * chance::connects(stats.strike()) as f32 * back.lasting
            }
            None => if_hit,
        }
    }
}
