//! What the network is told of an attack. Any change here calls for a new fit.

use super::{Appraisal, Planner};
use crate::race::{Attack, Penalty, Style, cost};
use crate::sim::race::BySeat;
use crate::sim::race::estimate::rounds;
use crate::sim::race::forecast::{NEVER, total};
use crate::sim::race::traffic::Traffic;

/// About what a runner loses when a trip or a sideswipe works.
const FELLED: f32 = 0.85;

pub type AttackInputs = [f32; 43];

impl Planner<'_> {
    /// Each is scaled to be about 1, and bounded so that no sheet takes it far outside the fitting.
    pub(super) fn inputs(&self, appraisal: &Appraisal, plain: f32) -> AttackInputs {
        let Appraisal { attack, price, weighted, target, loss, .. } = *appraisal;
        let (forecast, scouting, me) = (self.forecast, self.forecast.scouting, self.seat.index());
        let (chance, field) = (forecast.chances[me], total(self.menace));
        let share = self.menace[target] / field;
        let lead = |times: &BySeat<f32>, over: f32| {
            ((over - times[me]) * forecast.certainty * 0.5).clamp(-3.0, 3.0)
        };
        let best_rival = |mut times: BySeat<f32>| {
            times[me] = NEVER;
            times.into_iter().fold(NEVER, f32::min)
        };
        let closing = ((forecast.pace[me] - forecast.pace[target]) * 15.0).clamp(-3.0, 3.0);
        let spent = self.fighting + attack.cost();
        let [now, next] = [self.fighting, spent].map(|spent| self.traffic(spent));
        let further = self.traffic(spent + cost::DODGE);
        let (standing, felled) = (forecast.ahead[target], forecast.traffic(target, FELLED));
        // Whether they meet again: as things are, if the attack fails, and if it fells him.
        let [before, after] = [self.fighting, spent].map(|spent| rounds(spent.capped()));
        let again = |lost: [f32; 2]| forecast.meeting([me, target], lost);
        let (unprovoked, missed, hit) =
            (again([before, 0.0]), again([after, 0.2]), again([after, FELLED]));
        let toll = scouting.harm[me][target].min(1.0) * 3.0;
        [
            1.0,
            plain.clamp(-6.0, 6.0) * 0.5,
            chance * 2.0 - 1.0,
            chance / (chance + field) * 2.0 - 1.0,
            share * 2.0,
            weighted.passing * 4.0,
            weighted.lasting.min(0.5) * 8.0,
            price.min(1.0) * 3.0 - 0.6,
            rounds(self.fighting) * 2.5,
            f32::from(self.fighting == Penalty::NONE),
            forecast.incoming[me].min(1.5) * 2.0,
            (forecast.incoming[target] + forecast.spending[target]).min(1.5) * 2.0,
            (1.0 - self.room[target]) * 2.0,
            (forecast.horizon * 0.16).min(8.0).sqrt() - 1.0,
            2.0 / (1.0 + forecast.horizon),
            lead(&forecast.expected, best_rival(forecast.expected)),
            lead(&forecast.to_go, best_rival(forecast.to_go)),
            lead(&forecast.to_go, forecast.to_go[target]),
            closing,
            closing.abs(),
            (forecast.gap(me, target) * 10.0).clamp(-3.0, 3.0),
            scouting.harm[me][target].min(1.0) * 2.5,
            scouting.habit[target] * 5.0,
            f32::from(scouting.styles[target] == Style::Tactician),
            (next[0] - now[0]) * 3.0,
            (next[1] - now[1]) * 3.0,
            (next[2] - now[2]) * 3.0,
            (further[0] - next[0]) * 3.0,
            (further[1] - next[1]) * 3.0,
            (further[2] - next[2]) * 3.0,
            now[1] * 1.5,
            (felled[1] - standing[1]) * share * 4.0,
            (felled[2] - standing[2]) * share * 4.0,
            (hit[1] - unprovoked[1]) * toll,
            (hit[2] - unprovoked[2]) * toll,
            (missed[1] - unprovoked[1]) * toll,
            unprovoked[2] * share,
            hit[2] * share,
            loss.passing * 2.5,
            loss.lasting.min(0.5) * 6.0,
            f32::from(attack == Attack::BodyBlock),
            f32::from(matches!(attack, Attack::Trip { .. })),
            f32::from(self.race.round() == 1),
        ]
    }

    fn traffic(&self, lost: Penalty) -> Traffic {
        let known = &self.traffic[usize::from(lost.capped().0 / cost::ATTACK.0)];
        *known.get_or_init(|| self.forecast.traffic(self.seat.index(), rounds(lost.capped())))
    }
}
