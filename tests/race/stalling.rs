use crate::track::*;

/// Ada has spent all of round 2 fighting, and still has Bo beside her.
fn stood_still() -> Track {
    let mut track = Track::pair("", "spd = 1");
    track.declare(A, &[ELBOW; 5]).close(&[1; 5]);
    track
}

#[test]
fn fighting_for_more_than_a_whole_round_disqualifies_after_the_attacks() {
    let mut track = Track::pair("", "");
    assert!(!track.declare(A, &[ELBOW; 4]).race.would_disqualify(A, ELBOW));
    assert!(track.declare(A, &[ELBOW]).race.would_disqualify(A, ELBOW));
    assert!(track.race.legal_attacks(A).contains(&SIDESWIPE));
    track.declare(A, &[SIDESWIPE]).close(&[1, 1, 1, 1, 1, 6, 5]);
    assert_eq!((track.runner(A).status(), track.lost()[1]), (Status::Out(Exit::Stalled), 60));
}

#[test]
fn a_whole_round_of_fighting_disqualifies_if_he_attacks_in_the_next() {
    let mut track = stood_still();
    assert!(track.race.is_running(A) && track.race.would_disqualify(A, ELBOW));
    track.declare(A, &[ELBOW]).close(&[1]);
    assert_eq!((track.runner(A).status(), track.metres(A)), (Status::Out(Exit::Stalled), 0.0));
}

#[test]
fn a_round_of_running_clears_it() {
    assert!(!stood_still().close(&[]).race.would_disqualify(A, ELBOW));
}

#[test]
fn a_counterstrike_in_the_next_round_is_not_attacking_again() {
    let mut track = Track::at(&[("", 0), ("spd = 1", -1)]);
    track.declare(A, &[ELBOW; 5]).close(&[1; 5]);
    track.declare(B, &[Attack::Elbow { target: A }]).close(&[10]).defend(A, Counter).close(&[1, 1]);
    assert!(track.race.is_running(A));
}

#[test]
fn dropped_attacks_do_not_count() {
    let mut track = Track::pair("", "sdc = 0; hp = 1");
    track.declare(A, &[ELBOW; 6]).close(&[10, 1, 1, 1, 1, 1]).defend(B, Parry).close(&[1, 1]);
    assert!(track.race.is_running(A));
}

#[test]
fn being_held_up_by_others_does_not_count() {
    let track = Track::pair("", "").bout(TRIP, 12, Dodge, &[12, 1]);
    assert_eq!(track.lost(), [100, 100]);
    assert!(!track.race.would_disqualify(A, TRIP));
}

#[test]
fn waiting_for_the_gun_does_not_count() {
    assert!(Track::start(&["", ""]).declare(A, &[ELBOW]).close(&[1]).race.is_running(A));
}
