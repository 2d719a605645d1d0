use crate::track::*;

#[test]
fn only_those_with_an_attack_to_make_are_waited_on() {
    let track = Track::at(&[("", 0), ("actions = 1", 5), ("", 200)]);
    assert_eq!(track.race.waiting().collect::<Vec<_>>(), [A]);
    assert_eq!(track.refusal(Action::Ready { seat: C }), Refusal::NothingToDeclare { seat: C });
    assert_eq!(track.refusal(Action::Advance), Refusal::StillWaiting);
}

#[test]
fn declaring_and_clearing_leave_readiness_as_it_is() {
    let mut track = Track::pair("actions = 1", "");
    assert!(track.declare(A, &[TRIP]).race.waits_for(A));
    track.act(Action::Ready { seat: A }).act(Action::Clear { seat: A }).declare(A, &[ELBOW]);
    assert!(!track.race.waits_for(A) && track.race.has_choice(A));
    assert_eq!(track.race.declared(A), [ELBOW]);
    assert_eq!(track.refusal(Action::Ready { seat: A }), Refusal::AlreadyReady { seat: A });
    assert_eq!(track.events, []);
}

#[test]
fn attacks_are_limited_by_actions() {
    let mut track = Track::at(&[("actions = 4", 0), ("", -5), ("", 5)]);
    track.declare(A, &[BEHIND]);
    assert_eq!(
        track.refuses(A, Attack::BodyBlock),
        Refusal::NoActions { seat: A, needed: 2, left: 1 }
    );
    assert_eq!(track.declare(A, &[Attack::Trip { target: C }]).race.legal_attacks(A), []);
}

#[test]
fn each_bad_target_has_its_own_refusal() {
    let mut track = Track::at(&[("", 0), ("", 5), ("", 42), ("", 0)]);
    track.act(Action::Retire { seat: D });
    let trip = |target: Seat| track.refuses(A, Attack::Trip { target });
    assert_eq!(trip(A), Refusal::OwnTarget { seat: A });
    assert_eq!(trip(C), Refusal::OutOfReach { seat: A, target: C, side: Side::Beside });
    assert_eq!(trip(D), Refusal::TargetGone { seat: A, target: D });
    assert_eq!(trip(Seat(200)), Refusal::NoSuchSeat { seat: Seat(200) });
    assert_eq!(
        track.refuses(A, BEHIND),
        Refusal::OutOfReach { seat: A, target: B, side: Side::Behind }
    );
    assert_eq!(track.refuses(A, Attack::BodyBlock), Refusal::NobodyBehind { seat: A });
    assert_eq!(track.refuses(D, TRIP), Refusal::NotRunning { seat: D });
}

#[test]
fn a_weapon_must_be_carried_to_be_used() {
    let track = Track::pair("", "");
    assert_eq!(track.refuses(A, WEAPON), Refusal::NoHandWeapon { seat: A });
    assert_eq!(track.refuses(A, THROW), Refusal::NothingToThrow { seat: A, weapon: 0 });
}

#[test]
fn declarations_close_when_the_strikes_are_rolled() {
    let mut track = Track::pair("", "");
    track.declare(A, &[ELBOW]).close(&[10]);
    assert_eq!(track.race.phase(), Phase::Defend);
    assert_eq!(track.refuses(A, ELBOW), Refusal::DeclarationsClosed { seat: A });
    assert_eq!(track.refusal(Action::Clear { seat: A }), Refusal::DeclarationsClosed { seat: A });
}

#[test]
fn actions_are_written_as_readable_json() {
    let json =
        serde_json::to_string(&[Action::Declare { seat: A, attack: THROW }, Action::Advance]);
    assert_eq!(
        json.unwrap(),
        r#"[{"declare":{"seat":0,"attack":{"throw":{"target":1,"weapon":0}}}},"advance"]"#
    );
}

#[test]
fn each_throwing_weapon_is_listed_once() {
    let mut listed = Track::pair("thrown = ['bola', 'shuriken']", "").race.legal_attacks(A);
    listed.retain(|attack| matches!(attack, Attack::Throw { .. }));
    assert_eq!(listed, [THROW, Attack::Throw { target: B, weapon: 1 }]);
}
