//! Exact chances, found by putting every pair of faces through the rules' own tests.

use super::{Collision, Roll, Shove, Verdict};

/// How a strike ends. The four add up to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StrikeChances {
    pub misses: f64,
    pub stopped: f64,
    pub tied: f64,
    pub lands: f64,
}

/// A strike not yet rolled, against a parry or dodge, by their bonuses.
pub fn strike(strike_bonus: i8, defence_bonus: i8) -> StrikeChances {
    let ending = |wanted: Verdict| {
        of_two_d20(|first, second| {
            let strike = Roll::running(first, strike_bonus);
            strike.connects() && strike.against(Roll::running(second, defence_bonus)) == wanted
        })
    };
    StrikeChances {
        misses: 1.0 - connects(strike_bonus),
        stopped: ending(Verdict::Stopped),
        tied: ending(Verdict::Tied),
        lands: ending(Verdict::Lands),
    }
}

/// That a strike which nobody defends hits.
pub fn connects(strike_bonus: i8) -> f64 {
    of_d20(|die| Roll::running(die, strike_bonus).connects())
}

/// That a strike already rolled ends in this way.
pub fn verdict(strike: Roll, defence_bonus: i8, wanted: Verdict) -> f64 {
    of_d20(|die| strike.against(Roll::running(die, defence_bonus)) == wanted)
}

/// By the two runners' strength bonuses.
pub fn sideswipe(attacker: i8, target: i8, wanted: Shove) -> f64 {
    of_two_d20(|own, other| {
        Roll::shoulder(own, attacker).shoves(Roll::shoulder(other, target)) == wanted
    })
}

/// That a sideswipe puts its target off the track, by the strength bonuses and his dodge bonus.
pub fn off_track(attacker: i8, target: i8, dodge_bonus: i8) -> f64 {
    let natural_20 = Roll::shoulder(20, attacker);
    let flattened =
        of_d20(|die| natural_20.shoves(Roll::shoulder(die, target)) == Shove::Flattened);
    flattened * of_d20(|die| !Roll::running(die, dodge_bonus).keeps_footing()) / 20.0
}

/// That a runner who stops to strike behind him is not run into.
pub fn avoids_pack(dodge_bonus: i8) -> f64 {
    avoids(|die| Roll::pack_dodge(die, dodge_bonus))
}

pub fn avoids_block(dodge_bonus: i8) -> f64 {
    avoids(|die| Roll::block_dodge(die, dodge_bonus))
}

fn avoids(dodge: impl Fn(u8) -> Roll) -> f64 {
    of_two_d20(|die, against| Collision { dodge: dodge(die), against }.is_avoided())
}

fn of_d20(test: impl Fn(u8) -> bool) -> f64 {
    faces(test) as f64 / 20.0
}

fn of_two_d20(test: impl Fn(u8, u8) -> bool) -> f64 {
    (1..=20).map(|first| faces(|second| test(first, second))).sum::<usize>() as f64 / 400.0
}

fn faces(test: impl Fn(u8) -> bool) -> usize {
    (1..21).filter(|&die| test(die)).count()
}
