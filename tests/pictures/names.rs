//! Names and titles are users' text.

use clothesline::view::picture::Still;
use clothesline::view::picture::paint::Mark;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::scenes::{self, AWKWARD, USUAL};
use crate::{assert_postable, decode};

fn written(scene: &impl Still) -> Vec<String> {
    let text = |mark: &Mark| match mark {
        Mark::Text(text) => Some(text.as_str().to_owned()),
        _ => None,
    };
    scene.drawing().marks().filter_map(text).collect()
}

#[test]
fn markup_and_other_scripts_are_written_as_typed() {
    let written = written(&scenes::bunched_race());
    for name in &AWKWARD[3..] {
        assert!(written.iter().any(|text| text == name), "{name}");
    }
}

#[test]
fn long_names_that_differ_at_the_end_still_differ_once_cut() {
    let cut: Vec<String> = written(&scenes::bunched_race())
        .into_iter()
        .filter(|text| text.starts_with("WW"))
        .collect();
    assert!(cut[0].contains('…') && cut[0].ends_with('1') && cut[1].ends_with('2'), "{cut:?}");
}

#[test]
fn alt_text_shortens_names_before_it_leaves_a_runner_out() {
    let mut board = scenes::bunched_race();
    board.standings.iter_mut().for_each(|runner| runner.name = "🐉".repeat(32));
    let picture = board.picture().unwrap();
    assert_postable(&picture);
    assert!(picture.alt.contains("10th, #10 🐉"), "{}", picture.alt);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_name_disturbs_the_rest_of_the_board(name in r"[\PC\p{Mn}\u{200B}-\u{200F}]{1,32}|.\p{Mn}{31}|[\p{Arabic}\p{Hebrew} a1(]{1,32}") {
        let mut board = scenes::usual_race();
        let plain = decode::frames(&board.picture().unwrap()).remove(0);
        board.standings[2].name = name;
        let odd = decode::frames(&board.picture().unwrap()).remove(0);
        let changed = plain.pixels.iter().zip(&odd.pixels).enumerate().filter(|(_, (a, b))| a != b);
        let (columns, rows): (Vec<usize>, Vec<usize>) = changed.map(|(at, _)| (at % odd.width, at / odd.width)).unzip();
        prop_assert!(columns.iter().all(|x| (90..410).contains(x)));
        prop_assert!(rows[rows.len() - 1] - rows[0] < 48);
    }

    #[test]
    fn any_title_can_be_posted(title in "(?s).{0,200}") {
        assert_postable(&scenes::race_results(&scenes::history(&USUAL, 1, 400.0), Some(&title)).picture().unwrap());
    }
}
