//! What takes a runner's actions, and what takes only his speed.

use crate::track::*;

/// Bo has one action, and has declared an elbow with it. Any more that he loses he will owe.
fn bo_is_busy(metres: i32, attack: Attack) -> Track {
    let mut track = Track::at(&[("", 0), ("actions = 1; auto_dodge = true", metres)]);
    track.declare(A, &[attack]).declare(B, &[Attack::Elbow { target: A }]);
    track
}

/// The lot that has Bo attack before Ada does.
const BO_FIRST: u8 = 2;

#[test]
fn being_flattened_by_a_sideswipe_takes_no_action() {
    let mut track = bo_is_busy(0, SIDESWIPE);
    track.close(&[1, BO_FIRST, 19, 1]);
    assert_eq!((track.lost()[1], track.runner(B).actions()), (100, 1));
}

#[test]
fn a_fall_or_a_tangle_from_a_trip_takes_no_action() {
    for faces in [&[BO_FIRST, 11][..], &[BO_FIRST, 12, 1]] {
        let mut track = bo_is_busy(0, TRIP);
        track.close(&[12, 1]).defend(B, Dodge).close(faces);
        assert_eq!((track.lost()[1], track.runner(B).actions()), (100, 1));
    }
}

#[test]
fn swerving_round_a_body_block_takes_no_action() {
    let mut track = bo_is_busy(-5, Attack::BodyBlock);
    track.close(&[1, BO_FIRST, 1, 1, 20, 1]);
    assert_eq!((track.lost()[1], track.runner(B).actions()), (40, 1));
}

#[test]
fn a_knockdown_takes_two_actions_and_no_more() {
    let track = Track::pair("", "actions = 2").bout(CLOTHESLINE, 10, Parry, &[1, 1, 1]);
    assert_eq!((track.lost()[1], track.runner(B).actions()), (60, 2));
}

#[test]
fn each_counterstrike_takes_one_action_and_the_last_can_be_spent_on_one() {
    let mut track = Track::pair("", "actions = 2");
    track.declare(A, &[ELBOW; 2]).close(&[10, 10]).defend(B, Counter).defend(B, Counter);
    track.close(&[1, 10, 1, 1, 10, 1]);
    assert_eq!((track.hurt(A), track.runner(B).actions()), (16, 2));
}

#[test]
fn a_bump_takes_only_the_one_action_that_he_has_left() {
    let mut track = Track::at(&[("actions = 4", 0), ("", -5)]);
    track.declare(A, &[BEHIND]).close(&[1; 9]);
    assert!(track.hurt(A) > 0);
    assert_eq!(track.runner(A).actions(), 4);
}

#[test]
fn two_actions_are_enough_to_be_asked_about_a_body_block() {
    let track = Track::at(&[("actions = 2", 0), ("", -5)]);
    assert!(track.race.waits_for(A));
    assert_eq!(track.race.legal_attacks(A), [Attack::BodyBlock]);
}

#[test]
fn he_starts_the_race_with_all_his_actions() {
    assert_eq!(Track::start(&["actions = 4", ""]).race.actions_left(A), 4);
}
