use crate::track::*;

#[test]
fn he_pays_forty_percent_and_a_runner_who_dodges_at_minus_six_loses_twenty() {
    let mut track = Track::at(&[("", 0), ("actions = 1", -5)]);
    track.declare(A, &[Attack::BodyBlock]).close(&[1, 1, 13, 10]);
    assert_eq!((track.lost(), track.runner(B).actions()), (vec![40, 20], 1));
}

#[test]
fn a_runner_who_fails_loses_1d4_plus_1_actions_and_twenty_percent_for_each() {
    let mut track = Track::at(&[("", 0), ("actions = 2", -5)]);
    track.declare(A, &[Attack::BodyBlock]).close(&[1, 1, 13, 11, 2]);
    assert_eq!((track.lost(), track.runner(B).actions()), (vec![40, 60], 1));
}

#[test]
fn it_catches_the_nearest_2d4() {
    let mut track = Track::at(&[("", 0), ("", -90), ("", -5), ("", -40)]);
    track.declare(A, &[Attack::BodyBlock]).close(&[1, 1, 20, 1, 1, 20, 1]);
    assert_eq!(track.lost(), [40, 0, 20, 40]);
}

#[test]
fn it_catches_only_those_who_would_reach_his_spot_within_six_seconds() {
    let track =
        Track::at(&[("", 0), ("", -5), ("", -160), ("", -161), ("", 3), ("", 400), ("", 0)]);
    assert_eq!(track.race.in_the_path_of(A)[..], [B, Seat(5), C]);
}

#[test]
fn it_happens_at_his_first_contact_behind_and_reaches_past_the_rounds_end() {
    // Bo comes within reach at 13.6 s, when Cy is 100 m back.
    let mut track = Track::at(&[("", 0), ("spd = 100", -100), ("", -100)]);
    track.declare(A, &[Attack::BodyBlock]).close(&[1, 1, 20, 1, 20, 1]);
    assert_eq!((track.clashes()[0].at, track.lost()), (Millis(13_635), vec![40, 20, 20]));
}

#[test]
fn in_round_one_it_catches_runners_in_any_lane() {
    assert_eq!(Track::speeds(&[90, 80, 95, 70]).race.in_the_path_of(A)[..], [B, D]);
}

#[test]
fn a_runner_who_would_finish_first_is_not_caught() {
    let track = Track::at(&[("", 20), ("", 15), ("", 6_990), ("", 6_490)]);
    assert_eq!(track.race.in_the_path_of(A)[..], [B, D]);
}

#[test]
fn a_runner_who_would_finish_at_the_very_spot_is_not_caught() {
    assert_eq!(Track::at(&[("", 0), ("", -5), ("", 6_990)]).race.in_the_path_of(A)[..], [B]);
}

#[test]
fn both_d4s_count_towards_those_caught() {
    let mut track = Track::at(&[("", 0), ("", -5), ("", -20), ("", -40), ("", -60)]);
    track.declare(A, &[Attack::BodyBlock]).close(&[1, 2, 20, 1, 20, 1, 20, 1]);
    assert_eq!(track.lost(), [40, 20, 20, 20, 0]);
}

#[test]
fn of_several_contacts_behind_it_happens_at_the_earliest() {
    let track = Track::at(&[("", 0), ("spd = 100", -50), ("", -5)]);
    assert_eq!(track.race.moment_of(A, Attack::BodyBlock).millis(), Millis(0));
}

#[test]
fn the_six_seconds_are_measured_from_where_everyone_is_at_that_moment() {
    // At 13.6 s Cy is 189 m back and Di 204 m, and each runs 200 m in six seconds.
    let fast = "spd = 100";
    let track = Track::at(&[("", 0), (fast, -100), (fast, -280), (fast, -295)]);
    assert_eq!(track.race.in_the_path_of(A)[..], [B, C]);
}
