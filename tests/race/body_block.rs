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
