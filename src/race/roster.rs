//! The stock runners, and how rivals are chosen from them.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Sheet;
use crate::dice::Dice;

/// Rivals are spread over this many points of Speed. Tighter fields seldom meet after the start.
const SPREAD: usize = 24;
/// The middle of the roster, for a field that has nobody in it yet.
const USUAL_SPEED: usize = 80;
/// A heavyweight is an obstacle more than a rival, so he joins only a field of this size.
const ROOM_FOR_A_HEAVYWEIGHT: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Stock {
    pub sheet: Sheet,
    pub blurb: String,
}

#[expect(clippy::expect_used, reason = "the roster is embedded, and a test loads it")]
pub fn roster() -> &'static [Stock] {
    #[derive(Deserialize)]
    struct File {
        runner: Vec<Stock>,
    }
    static FILE: LazyLock<File> = LazyLock::new(|| {
        toml::from_str(include_str!("../assets/racers.toml")).expect("the roster is valid")
    });
    &FILE.runner
}

/// Up to `count` stock runners who will make a contest of it, none named like anyone in `field`.
pub fn pick_rivals(
    field: &[&Sheet],
    count: usize,
    heavyweights: bool,
    dice: &mut impl Dice,
) -> Vec<&'static Sheet> {
    let is_heavy = |sheet: &&Sheet| sheet.stats().is_heavyweight();
    let speed = |sheet: &Sheet| usize::from(sheet.stats().speed());
    let unused =
        |sheet: &&Sheet| field.iter().all(|taken| taken.name().key() != sheet.name().key());
    let stock = roster().iter().map(|stock| &stock.sheet);
    let (mut rivals, mut pool): (Vec<_>, Vec<_>) = stock.filter(unused).partition(is_heavy);

    let has_room = field.len().saturating_add(count) >= ROOM_FOR_A_HEAVYWEIGHT;
    let wanted = heavyweights && has_room && !field.iter().any(is_heavy);
    rivals.truncate(count.min(wanted.into()));

    let speeds = field.iter().filter(|sheet| !is_heavy(sheet)).map(|sheet| speed(sheet));
    let middle = speeds.clone().sum::<usize>().checked_div(speeds.count()).unwrap_or(USUAL_SPEED);
    let bands = (count - rivals.len()).min(pool.len());
    for band in 0..bands {
        let aim =
            (middle + (band * SPREAD + dice.lot(SPREAD + 1)) / bands).saturating_sub(SPREAD / 2);
        let nearest = (0..pool.len()).min_by_key(|&index| speed(pool[index]).abs_diff(aim));
        rivals.extend(nearest.map(|index| pool.remove(index)));
    }
    rivals
}
