//! What an attack or a defence is expected to cost each side, in rounds of running.

use std::sync::OnceLock;

use crate::race::chance::{self, StrikeChances};
use crate::race::{
    Attack, Defence, GOES_DOWN, HEAVY_HIT, Penalty, Race, Runner, Shove, Stats, WeaponStats, cost,
};

const DOWN: f32 = GOES_DOWN as f32 / 100.0;
/// The mean of 1d4+1, the actions lost in a tumble.
const TUMBLED_ACTIONS: f32 = 3.5;
/// The chance that a body block's 2d4 reaches the nearest runner, the next, and so on.
const CAUGHT: [f32; 8] = [1.0, 1.0, 0.9375, 0.8125, 0.625, 0.375, 0.1875, 0.0625];
/// What being put out is worth, in rounds: more than anyone makes up.
const PUT_OUT: f32 = 4.0;
/// The mean of the 4d6 that the pack does.
const TRAMPLING: f32 = 14.0;
/// How fast wear comes to matter, as the race left to run grows.
const WEAR: f32 = 12.0;
/// A point off Speed 80, with a dozen rounds to go.
const TYPICAL_SLOWING: f32 = 0.15;

/// An expected loss. The passing part stops at one round; the lasting part does not.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    pub passing: f32,
    pub lasting: f32,
}

impl Loss {
    /// The whole of it, for a runner who has only `room` of this round left to lose.
    pub fn within(self, room: f32) -> f32 {
        self.passing * room + self.lasting
    }
}

/// A runner as one who may be hurt.
#[derive(Clone, Copy)]
pub struct Victim<'a> {
    stats: &'a Stats,
    /// The damage that would put him out.
    toughness: f32,
    /// What losing a point of Speed would cost him.
    slowing: f32,
}

impl Victim<'_> {
    pub fn of(runner: &Runner, to_go: f32) -> Victim<'_> {
        Victim {
            stats: runner.stats(),
            toughness: (runner.sdc() + runner.hp()) as f32,
            slowing: (to_go - 1.0).max(0.0) / f32::from(runner.speed()),
        }
    }

    /// From his sheet alone, as he might be halfway through a race.
    pub fn typical(stats: &Stats) -> Victim<'_> {
        Victim { stats, toughness: (stats.sdc() / 2 + stats.hp()) as f32, slowing: TYPICAL_SLOWING }
    }
}

pub fn rounds(penalty: Penalty) -> f32 {
    f32::from(penalty.0) * 0.01
}

/// How long he needs to finish if nobody touches him.
pub fn rounds_to_go(race: &Race, runner: &Runner) -> f32 {
    (race.length() - runner.distance()).0 as f32 / (500.0 * f32::from(runner.speed()))
}

/// What a trip's tangle costs each runner.
pub fn tangle() -> f32 {
    DOWN * rounds(cost::FALL) + (1.0 - DOWN) * rounds(cost::STUMBLE)
}

/// What the target loses by an attack, if he defends in the plain way.
pub fn attack(attack: Attack, own: &Stats, target: Victim) -> Loss {
    let other = target.stats;
    if !attack.is_strike() {
        return Loss {
            passing: sideswipe(own.strength_bonus(), other.strength_bonus()),
            lasting: 0.0,
        };
    }
    let defence = attack.plain_defence();
    let odds = strike(own.strike(), defence.bonus(other, attack.is_armed(own)).unwrap_or(0));
    let defending = (odds.stopped + odds.tied) as f32 * rounds(defence.cost(true))
        + odds.lands as f32 * rounds(defence.cost(false));
    let hit = hit(attack, own, target, false);
    let tangled = if defence == Defence::Dodge { odds.tied as f32 * tangle() } else { 0.0 };
    Loss {
        passing: defending + tangled + odds.lands as f32 * hit.passing,
        lasting: odds.lands as f32 * hit.lasting,
    }
}

/// What the attacker stands to lose besides the attack's own cost.
pub fn recoil(attack: Attack, by: Victim, target: &Stats) -> f32 {
    match attack {
        Attack::Trip { .. } => strike(by.stats.strike(), target.dodge()).tied as f32 * tangle(),
        Attack::Behind { .. } => {
            static AVOIDS: ByBonus<f32> = by_bonus();
            let dodge = by.stats.dodge();
            let avoids = *cell(&AVOIDS, dodge).get_or_init(|| chance::avoids_pack(dodge) as f32);
            (1.0 - avoids) * injury(by, TRAMPLING, 6.0)
        }
        _ => 0.0,
    }
}

/// What the target loses once a strike has landed.
pub fn hit(attack: Attack, by: &Stats, target: Victim, doubled: bool) -> Loss {
    let Some((WeaponStats { damage, fells, .. }, bonus)) = attack.harm(by) else {
        return Loss { passing: rounds(cost::FALL), lasting: 0.0 };
    };
    let (count, sides) = (f32::from(damage.count()), f32::from(damage.sides()));
    let scale = f32::from(damage.multiplier());
    let mean =
        count * (sides + 1.0) * 0.5 * scale + f32::from(damage.modifier()) + f32::from(bonus);
    let spread = count.sqrt() * sides * 0.5 * scale;
    let times = if doubled { 2.0 } else { 1.0 };
    Loss {
        passing: if fells { DOWN * rounds(cost::KNOCKDOWN) } else { 0.0 },
        lasting: injury(target, mean * times, spread * times),
    }
}

/// What a runner in a body block's path loses, with so many others nearer to it.
pub fn block(runner: &Runner, nearer: usize) -> Loss {
    static AVOIDS: ByBonus<f32> = by_bonus();
    let dodge = runner.stats().dodge();
    let avoids = *cell(&AVOIDS, dodge).get_or_init(|| chance::avoids_block(dodge) as f32);
    let met =
        avoids * rounds(cost::SWERVE) + (1.0 - avoids) * TUMBLED_ACTIONS * rounds(cost::TUMBLE);
    Loss { passing: met * CAUGHT.get(nearer).unwrap_or(&0.0), lasting: 0.0 }
}

/// Damage is taken as even over `mean ± spread`, which is near enough to choose by.
fn injury(victim: Victim, mean: f32, spread: f32) -> f32 {
    let per_point = 0.5 / spread;
    let at_least = |points: f32| ((mean + spread + 0.5 - points) * per_point).clamp(0.0, 1.0);
    // A wound that takes a good part of what he has left brings the end nearer.
    let part = (mean / victim.toughness).min(0.5);
    let wear = part * part * (victim.slowing * WEAR).min(2.0);
    at_least(HEAVY_HIT as f32) * victim.slowing + at_least(victim.toughness).max(wear) * PUT_OUT
}

/// Close to e^−x, but quicker, and the same on every platform. It stops short of subnormal floats.
pub fn fade(x: f32) -> f32 {
    let root = 1.0 / (1.0 + x.clamp(0.0, 100.0) * 0.125);
    let square = root * root;
    (square * square) * (square * square)
}

fn strike(strike_bonus: i8, defence_bonus: i8) -> &'static StrikeChances {
    static TABLE: [ByBonus<StrikeChances>; BONUSES] = [const { by_bonus() }; BONUSES];
    cell(cell(&TABLE, strike_bonus), defence_bonus)
        .get_or_init(|| chance::strike(strike_bonus, defence_bonus))
}

fn sideswipe(own: i8, other: i8) -> f32 {
    static BY_EDGE: ByBonus<f32> = by_bonus();
    let edge = (own - other).clamp(-20, 30);
    *cell(&BY_EDGE, edge).get_or_init(|| {
        let loss = |shove: Shove| chance::sideswipe(edge, 0, shove) as f32 * rounds(shove.cost());
        loss(Shove::Shoved) + loss(Shove::Flattened)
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
