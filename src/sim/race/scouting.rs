//! What anyone can tell of a field before the gun: who will attack whom, and to what effect.

use std::array::from_fn;
use std::sync::OnceLock;

use super::arsenal::Arsenal;
use super::estimate::{self, Prospect, Victim, rounds};
use super::spread::Spread;
use super::{BySeat, Judgement, laps_a_round};
use crate::basics::Seat;
use crate::race::{Attack, MAX_RUNNERS, PerRunner, Stats, Style, cost};

/// Roughly how often a tactician, or a person, attacks someone he meets.
const PROVOKED: f32 = 0.3;

/// Times are in rounds.
pub struct Scouting {
    pub(super) judgement: Judgement,
    pub(super) styles: BySeat<Style>,
    /// Those who attack whoever they meet.
    pub(super) fights: BySeat<bool>,
    /// By runner and then the other, what he loses when they meet, with his own attack if he fights.
    pub(super) tolls: BySeat<BySeat<f32>>,
    /// By target and then attacker, what a fighter's attack costs of that round.
    pub(super) blows: Vec<BySeat<Spread>>,
    /// What a body block costs him if it catches him.
    pub(super) blocked: PerRunner<Spread>,
    /// What he loses a round by lapping and being lapped: in sure fights, and in the others.
    pub(super) lapping: BySeat<[f32; 2]>,
    /// What he would lose by meeting everyone once.
    pub(super) mixing: BySeat<f32>,
    field: PerRunner<Stats>,
    /// By attacker and then target. A live game asks for only a few of them.
    arsenals: Vec<BySeat<OnceLock<Arsenal>>>,
}

impl Scouting {
    /// A seat with no style shown is taken for a tactician.
    pub fn of<'a>(
        field: impl Iterator<Item = &'a Stats>,
        shown: &[Style],
        judgement: &Judgement,
    ) -> Scouting {
        let field: PerRunner<Stats> = field.copied().take(MAX_RUNNERS).collect();
        let styles = from_fn(|at| shown.get(at).copied().unwrap_or(Style::Tactician));
        let mut scouting = Scouting {
            judgement: *judgement,
            styles,
            fights: styles.map(Style::fights),
            tolls: [[0.0; MAX_RUNNERS]; MAX_RUNNERS],
            blows: vec![[Spread::NOTHING; MAX_RUNNERS]; field.len()],
            blocked: field.iter().map(estimate::blocked).collect(),
            lapping: [[0.0; 2]; MAX_RUNNERS],
            mixing: [0.0; MAX_RUNNERS],
            arsenals: field.iter().map(|_| Default::default()).collect(),
            field,
        };
        for target in Seat::all(scouting.field.len()) {
            for by in (0..scouting.field.len()).filter(|&by| by != target.index()) {
                scouting.size_up(target, by);
            }
        }
        scouting
    }

    fn size_up(&mut self, target: Seat, by: usize) {
        let at = target.index();
        let (victim, attacker) = (&self.field[at], &self.field[by]);
        let prospect = |attack: Attack| Prospect::of(attack, attacker, victim);
        let loss = |blow: Prospect| blow.spreads[0].mean() + blow.lasting(halfway(victim));
        let mut toll = if self.fights[at] { rounds(cost::ATTACK) } else { 0.0 };
        if let Some(blow) = self.styles[by].habit(target).map(prospect) {
            self.blows[at][by] = blow.spreads[0];
            toll += loss(blow);
        } else if self.styles[by] == Style::Tactician {
            let habits = Style::ALL.into_iter().filter_map(|style| style.habit(target));
            toll += PROVOKED * habits.map(prospect).map(loss).fold(0.0, f32::max);
        }
        let closing = (laps_a_round(victim.speed()) - laps_a_round(attacker.speed())).abs();
        self.tolls[at][by] = toll;
        self.lapping[at][usize::from(!self.fights[at] && !self.fights[by])] += toll * closing;
        self.mixing[at] += toll;
    }

    #[inline]
    pub(super) fn arsenal(&self, seat: Seat, target: Seat) -> &Arsenal {
        self.arsenals[seat.index()][target.index()].get_or_init(|| {
            Arsenal::of(&self.field[seat.index()], target, &self.field[target.index()])
        })
    }
}

/// As he might be with a dozen rounds to go at Speed 80. Nobody makes up four rounds.
fn halfway(stats: &Stats) -> Victim {
    let toughness = (stats.sdc() / 2 + stats.hp()) as f32;
    Victim { toughness, slowed: 12.0 / 80.0, out: 4.0, exposure: 1.0 }
}
