//! What an attack may cost each side, from the rules' own chances.

use std::sync::OnceLock;

use super::spread::Spread;
use crate::race::chance::{self, StrikeChances};
use crate::race::{
    Attack, Defence, GOES_DOWN, HEAVY_HIT, Penalty, Shove, Stats, WeaponStats, cost,
};

const DOWN: f32 = GOES_DOWN as f32 / 100.0;
/// The 4d6 that the pack does.
const TRAMPLING: Wound = Wound { mean: 14.0, spread: 6.0 };
/// More of the same attack than this seldom adds to a loss that stops at one round.
pub const MOST_REPEATS: usize = 3;

pub fn rounds(penalty: Penalty) -> f32 {
    f32::from(penalty.0) * 0.01
}

/// A runner as one who may be hurt, and what that would cost, in any one unit.
#[derive(Clone, Copy)]
pub struct Victim {
    /// The damage that would put him out.
    pub toughness: f32,
    /// The cost of losing a point of Speed.
    pub slowed: f32,
    /// The cost of being put out.
    pub out: f32,
    /// From 0 to 1, how much race is left for his wounds to add up in.
    pub exposure: f32,
}

/// Damage, taken as even over `mean ± spread`, which is near enough to choose by.
#[derive(Clone, Copy, Debug)]
pub struct Wound {
    mean: f32,
    spread: f32,
}

impl Wound {
    pub fn of(attack: Attack, by: &Stats, doubled: bool) -> Option<Wound> {
        let (WeaponStats { damage, .. }, bonus) = attack.harm(by)?;
        let (count, sides) = (f32::from(damage.count()), f32::from(damage.sides()));
        let (scale, times) = (f32::from(damage.multiplier()), if doubled { 2.0 } else { 1.0 });
        let extra = f32::from(damage.modifier()) + f32::from(bonus);
        Some(Wound {
            mean: (count * (sides + 1.0) * 0.5 * scale + extra).max(0.0) * times,
            spread: count.sqrt() * sides * 0.5 * scale * times,
        })
    }

    /// What it is expected to cost him over the rest of the race.
    #[inline]
    pub fn lasting(self, victim: Victim) -> f32 {
        let (most, per_point) = (self.mean + self.spread + 0.5, 0.5 / self.spread);
        let at_least = |points: f32| ((most - points) * per_point).clamp(0.0, 1.0);
        // A wound that takes a good part of what he has left brings the end nearer.
        let part = (self.mean / victim.toughness).min(0.5);
        let out = at_least(victim.toughness).max(2.0 * part * part * victim.exposure);
        out * victim.out + (1.0 - out) * at_least(HEAVY_HIT as f32) * victim.slowed
    }
}

/// What an attack may do to a target who defends in the plain way.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    pub attack: Attack,
    /// What he loses of this round to one such attack, to two, and so on.
    pub spreads: [Spread; MOST_REPEATS],
    /// The chance that he is wounded, and how.
    wounds: Option<(f32, Wound)>,
    off_track: f32,
    /// What a tangle of legs may cost the attacker.
    pub tangle: Spread,
}

impl Prospect {
    pub fn of(attack: Attack, by: &Stats, target: &Stats) -> Prospect {
        let (once, wounds, off_track, tangle) = if attack.is_strike() {
            let defence = attack.plain_defence();
            let bonus = defence.bonus(target, attack.is_armed(by)).unwrap_or(0);
            let odds = strike(by.strike(), bonus);
            let endings @ [_, tied, lands] =
                [odds.stopped, odds.tied, odds.lands].map(|chance| chance as f32);
            let wounds = Wound::of(attack, by, false).map(|wound| (lands, wound));
            let tangle = Spread::of(if_tied(attack)).sometimes(tied);
            (defended(attack, by, defence, endings), wounds, 0.0, tangle)
        } else {
            let (own, other) = (by.strength_bonus(), target.strength_bonus());
            (
                sideswipe(own, other),
                None,
                chance::off_track(own, other, target.dodge()) as f32,
                Spread::NOTHING,
            )
        };
        let twice = once.and(once);
        Prospect { attack, spreads: [once, twice, twice.and(once)], wounds, off_track, tangle }
    }

    pub fn mean_damage(&self) -> f32 {
        self.wounds.map_or(0.0, |(chance, wound)| chance * wound.mean)
    }

    /// What one is expected to cost him after this round.
    #[inline]
    pub fn lasting(&self, victim: Victim) -> f32 {
        let wounded = self.wounds.map_or(0.0, |(chance, wound)| chance * wound.lasting(victim));
        wounded + self.off_track * victim.out
    }
}

/// What a strike costs its target of this round, by the chances that it is stopped, ties or lands.
pub fn defended(attack: Attack, by: &Stats, defence: Defence, chances: [f32; 3]) -> Spread {
    let (held, failed) = (defence.cost(true), defence.cost(false));
    let endings = [(held, NO_MORE), (held, if_tied(attack)), (failed, if_hit(attack, by))];
    Spread::of(chances.into_iter().zip(endings).flat_map(|(chance, (paid, further))| {
        further.map(|(share, cost)| (chance * share, paid + cost))
    }))
}

/// The chances of two costs that come on top of a defence's.
type Further = [(f32, Penalty); 2];

const NO_MORE: Further = [(1.0, Penalty::NONE), (0.0, Penalty::NONE)];

fn if_tied(attack: Attack) -> Further {
    match attack {
        Attack::Trip { .. } => [(DOWN, cost::FALL), (1.0 - DOWN, cost::STUMBLE)],
        _ => NO_MORE,
    }
}

fn if_hit(attack: Attack, by: &Stats) -> Further {
    match attack.harm(by) {
        None => [(1.0, cost::FALL), (0.0, Penalty::NONE)],
        Some((means, _)) if means.fells => [(DOWN, cost::KNOCKDOWN), (1.0 - DOWN, Penalty::NONE)],
        Some(_) => NO_MORE,
    }
}

/// What the pack is expected to cost a runner who stops to strike behind him.
pub fn trampling(stats: &Stats, victim: Victim) -> f32 {
    static AVOIDS: ByBonus<f32> = by_bonus();
    let dodge = stats.dodge();
    let avoids = cell(&AVOIDS, dodge).get_or_init(|| chance::avoids_pack(dodge) as f32);
    (1.0 - avoids) * TRAMPLING.lasting(victim)
}

/// What a runner loses if a body block catches him.
pub fn blocked(stats: &Stats) -> Spread {
    static BY_DODGE: ByBonus<Spread> = by_bonus();
    *cell(&BY_DODGE, stats.dodge()).get_or_init(|| {
        let avoids = chance::avoids_block(stats.dodge()) as f32;
        let tumble = |actions: u16| ((1.0 - avoids) / 4.0, Penalty(cost::TUMBLE.0 * actions));
        Spread::of((2..=5).map(tumble).chain([(avoids, cost::SWERVE)]))
    })
}

/// The chance that a body block's 2d4 reaches a runner in its path, with so many others nearer.
#[inline]
pub fn caught(nearer: usize) -> f32 {
    [1.0, 1.0, 0.9375, 0.8125, 0.625, 0.375, 0.1875, 0.0625].get(nearer).copied().unwrap_or(0.0)
}

fn strike(strike_bonus: i8, defence_bonus: i8) -> &'static StrikeChances {
    static TABLE: [ByBonus<StrikeChances>; BONUSES] = [const { by_bonus() }; BONUSES];
    cell(cell(&TABLE, strike_bonus), defence_bonus)
        .get_or_init(|| chance::strike(strike_bonus, defence_bonus))
}

fn sideswipe(own: i8, other: i8) -> Spread {
    static BY_EDGE: ByBonus<Spread> = by_bonus();
    let edge = (own - other).clamp(-20, 30);
    *cell(&BY_EDGE, edge).get_or_init(|| {
        let outcome = |shove: Shove| (chance::sideswipe(edge, 0, shove) as f32, shove.cost());
        Spread::of([Shove::Shoved, Shove::Flattened].map(outcome))
    })
}

/// Exact chances take 400 tests each, so each is kept once found, for bonuses from −20 to +30.
type ByBonus<T> = [OnceLock<T>; BONUSES];
const BONUSES: usize = 51;

const fn by_bonus<T>() -> ByBonus<T> {
    [const { OnceLock::new() }; BONUSES]
}

fn cell<T>(table: &[T; BONUSES], bonus: i8) -> &T {
    &table[(bonus.clamp(-20, 30) + 20) as usize]
}
