//! The stock wrestlers.

use std::collections::HashSet;

use crate::support::*;

#[test]
fn sixteen_wrestlers_have_their_own_names_blurbs_and_move_sets() {
    let distinct =
        |key: fn(&Stock) -> String| roster().iter().map(key).collect::<HashSet<_>>().len();
    assert_eq!(distinct(|stock| stock.card.name().key()), 16);
    assert_eq!(distinct(|stock| stock.blurb.clone()), 16);
    assert_eq!(distinct(|stock| format!("{:?}", stock.card.profile().offense())), 16);
}

#[test]
fn between_them_they_use_every_mark_chart_and_choice() {
    let written: String =
        roster().iter().map(|stock| toml::to_string(&stock.card).unwrap()).collect();
    let marks =
        ["(ag)", "(pw)", "(add 1)", "(dis)", "(dis 7)", "(c)", "(+1)", "(2-6)", "(tag)", "(lv)"];
    let choices = Choice::ALL.map(|choice| format!("(ch {})", choice.letter()));
    let charts = Chart::ALL.map(Chart::title);
    for mark in marks.into_iter().chain(charts).chain(choices.iter().map(String::as_str)) {
        assert!(written.contains(mark), "{mark}");
    }
}
