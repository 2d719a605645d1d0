//! Random legal cards. The benchmark uses them too.

use clothesline::dice::{Casual, Dice};
use clothesline::running_man::{Card, CardDraft, Chart, Choice, DraftLevels, Level};

fn one_of<'a>(dice: &mut Casual, options: &[&'a str]) -> &'a str {
    options[dice.lot(options.len())]
}

fn offense(dice: &mut Casual, words: &str, level: Level, may_tag: bool) -> String {
    match dice.roll(if level == Level::Three { 12 } else { 10 }) {
        1 if may_tag => format!("{words} (tag)"),
        2 | 3 => format!("{}{}", Chart::ALL[dice.lot(4)].title(), one_of(dice, &["", " (c)"])),
        4 | 5 => format!("(ch {})", Choice::ALL[dice.lot(8)].letter()),
        6 => format!("{words}-{}(dis{})", dice.roll(3), one_of(dice, &["", "0", "7", "12"])),
        11 => format!("{words}(+{})", dice.lot(10)),
        12 => format!("{words}({}-{})", dice.roll(3), 2 + dice.roll(4)),
        _ => {
            let marks = ["", "", "", "(ag)", "(pw)", "(add1)", "(pw)(add1)(dis)"];
            format!("{words}-{}{}", dice.roll(3), one_of(dice, &marks))
        }
    }
}

fn defense(dice: &mut Casual) -> String {
    match dice.roll(8) {
        1 => "PIN".to_owned(),
        2 | 3 => format!("reversal - {}", dice.roll(3)),
        _ => {
            let hurt = one_of(dice, &["dazed", "hurt", "down"]);
            format!("{hurt} - {}{}", dice.roll(3), one_of(dice, &["", "", " (lv)"]))
        }
    }
}

fn levels(mut entry: impl FnMut(Level, bool) -> String) -> DraftLevels {
    let [level1, level2, level3] =
        Level::ALL.map(|level| Some((0..6).map(|place| entry(level, place > 0)).collect()));
    DraftLevels { level1, level2, level3 }
}

/// Any legal card. `words` names the wrestler and every move.
pub fn random_card(dice: &mut Casual, words: &str) -> Card {
    let [ropes, turnbuckle, ring, deathjump] =
        [(); 4].map(|()| Some(one_of(dice, &["A", "B", "C"]).to_owned()));
    let [dq, pin, fatigue_pin, cage] = [(); 4].map(|()| Some(dice.lot(13) as i64));
    let [agility, power] = [(); 2].map(|()| Some(dice.lot(11) as i64 - 5));
    let name = Some(words.chars().take(32).collect());
    let offense = levels(|level, may_tag| offense(dice, words, level, may_tag));
    let defense = levels(|_, _| defense(dice));
    let draft = CardDraft {
        name,
        ropes,
        turnbuckle,
        ring,
        deathjump,
        dq,
        pin,
        fatigue_pin,
        cage,
        agility,
        power,
        offense,
        defense,
    };
    Card::check(draft).unwrap()
}
