//! The races that the tactician learns from.

use clothesline::dice::{Casual, Dice};
use clothesline::race::{Options, Sheet, SheetDraft, Stats, Style, WeaponDraft, roster};

pub struct Entry {
    pub field: Vec<Stats>,
    pub options: Options,
    /// How each seat plays. Seat 0 is always a tactician.
    pub styles: Vec<Style>,
    /// What the lobby shows: a person looks like a tactician, however he plays.
    pub shown: Vec<Style>,
}

/// Mostly close races against simple styles, and the rest as varied as real tables.
pub fn draw(dice: &mut Casual) -> Entry {
    let close = dice.lot(4) > 0;
    let count = if close { 5 + dice.lot(3) } else { 2 + dice.lot(9) };
    let field = match dice.lot(2) {
        _ if close => made_up(count, 10, dice),
        0 => made_up(count, 2 + dice.lot(30), dice),
        _ => {
            let rivals = roster::pick_rivals(&[], count, dice.lot(3) == 0, dice);
            rivals.into_iter().map(|sheet| *sheet.stats()).collect()
        }
    };
    let laps = if close || dice.lot(2) == 0 { 20 } else { dice.roll(40) };
    let tacticians_in_four = if close { 0 } else { 1 + dice.lot(4) };
    let people_in_four = if close { usize::from(dice.lot(8) == 0) } else { dice.lot(4) };
    let seat = |index: usize| {
        let simple = Style::ALL[dice.lot(4)];
        if index > 0 && dice.lot(4) >= tacticians_in_four {
            (simple, simple)
        } else if index > 0 && dice.lot(4) < people_in_four {
            (simple, Style::Tactician)
        } else {
            (Style::Tactician, Style::Tactician)
        }
    };
    let (styles, shown) = (0..count).map(seat).unzip();
    Entry { field, options: Options { laps, ..Options::default() }, styles, shown }
}

fn made_up(count: usize, spread: usize, dice: &mut Casual) -> Vec<Stats> {
    let (slowest, plain) = (50 + dice.lot(70), dice.lot(3) == 0);
    let runner = |_| {
        let mut draft = SheetDraft {
            name: Some("Runner".to_owned()),
            spd: Some((slowest + dice.lot(spread + 1)) as i64),
            ..SheetDraft::default()
        };
        if !plain {
            let mut bonus = || Some(i64::from(dice.roll(6) + dice.roll(6)) - 2);
            (draft.strike, draft.parry, draft.dodge) = (bonus(), bonus(), bonus());
            draft.ps = Some(13 + i64::from(dice.roll(20)));
            draft.auto_dodge = Some(dice.lot(3) == 0);
            draft.sdc = (dice.lot(8) == 0).then(|| i64::from(dice.roll(200)));
            let mut one_of = |names: &[&str]| {
                let name = names.get(dice.lot(names.len() + 1));
                name.map(|&name| WeaponDraft::Stock(name.to_owned()))
            };
            draft.hand_weapon = one_of(&["sword", "knife", "club", "forearm blades"]);
            draft.thrown = Some((0..2).filter_map(|_| one_of(&["bola", "shuriken"])).collect());
        }
        *Sheet::check(draft).unwrap().0.stats()
    };
    (0..count).map(runner).collect()
}
