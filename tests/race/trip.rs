use crate::track::*;

#[test]
fn a_trip_that_lands_costs_eighty_percent_on_top_of_the_dodge_and_does_no_damage() {
    let track = Track::pair("", "").bout(TRIP, 12, Dodge, &[11]);
    assert_eq!((track.lost(), track.hurt(B)), (vec![20, 100], 0));
}

#[test]
fn a_dodged_trip_costs_only_the_dodge() {
    assert_eq!(Track::pair("", "").bout(TRIP, 12, Dodge, &[13]).lost(), [20, 20]);
}

#[test]
fn bracing_costs_only_the_fall() {
    assert_eq!(Track::pair("", "").bout(TRIP, 12, Brace, &[]).lost(), [20, 80]);
}

#[test]
fn a_tie_tangles_both_runners_on_top_of_their_other_costs() {
    assert_eq!(Track::pair("", "").bout(TRIP, 12, Dodge, &[12, 50]).lost(), [100, 100]);
    assert_eq!(Track::pair("", "").bout(TRIP, 12, Dodge, &[12, 51]).lost(), [70, 70]);
}

#[test]
fn a_tie_with_a_natural_twenty_is_no_tangle() {
    assert_eq!(Track::pair("", "dodge = 4").bout(TRIP, 20, Dodge, &[19]).lost(), [20, 100]);
    assert_eq!(Track::pair("strike = 4", "").bout(TRIP, 19, Dodge, &[20]).lost(), [20, 20]);
}
