use crate::track::*;

fn chased(ada: &str) -> Track {
    Track::at(&[(ada, 0), ("", -5), ("", 200), ("", 300)])
}

#[test]
fn he_pays_sixty_percent_dodges_the_pack_at_minus_eight_and_strikes() {
    let track = chased("").bout(BEHIND, 10, Parry, &[15, 10, 9, 2]);
    assert_eq!((track.lost(), track.hurt(A), track.hurt(B)), (vec![60, 20, 0, 0], 0, 9));
}

#[test]
fn he_strikes_with_his_hand_weapon_if_he_has_one() {
    let track = chased("hand_weapon = 'sword'").bout(BEHIND, 10, Parry, &[15, 10, 12, 6, 6]);
    assert_eq!(track.hurt(B), 19);
}

#[test]
fn a_failed_dodge_gets_him_bumped_for_4d6_and_he_still_strikes() {
    let track = chased("").bout(BEHIND, 10, Parry, &[15, 11, 4, 4, 1, 2, 3, 6, 9, 2]);
    assert_eq!((track.hurt(A), track.runner(A).speed(), track.hurt(B)), (12, 79, 9));
    assert_eq!((track.lost()[0], track.runner(A).actions()), (60, 6));
    let Event::Stopped { bump: Some(bump), .. } = &track.events[0] else { panic!() };
    assert_eq!((bump.count, bump.runners, bump.actions_lost), ([4, 4], 3, 3));
}

#[test]
fn a_bump_takes_his_remaining_actions_so_later_attacks_are_dropped() {
    let mut track = Track::at(&[("", 0), ("spd = 100", -5)]);
    track.declare(A, &[BEHIND, ELBOW]).close(&[1, 1, 1, 20, 1, 1, 1, 1, 1, 1]);
    assert!(matches!(track.clashes()[1].outcome, Outcome::Dropped { why: Dropped::NoActions, .. }));
    assert_eq!(track.lost(), [60, 0]);
}

#[test]
fn with_no_actions_left_a_bump_takes_three_of_the_next_rounds() {
    let mut track = Track::at(&[("actions = 4", 0), ("", -5), ("", 0)]);
    track
        .declare(A, &[Attack::Elbow { target: C }, BEHIND])
        .close(&[1, 1, 1, 20, 1, 1, 1, 1, 1, 1]);
    assert_eq!(track.runner(A).actions(), 1);
}

#[test]
fn a_bump_that_puts_him_out_stops_the_strike() {
    let track = chased("sdc = 0; hp = 4").bout(BEHIND, 10, Parry, &[1, 20, 1, 1, 1, 1, 1, 1]);
    assert_eq!((track.runner(A).status(), track.lost()[1]), (Status::Out(Exit::KnockedOut), 0));
}

#[test]
fn the_pack_is_dodged_with_his_dodge_bonus() {
    let hurt = |ada: &str, faces: &[u8]| chased(ada).declare(A, &[BEHIND]).close(faces).hurt(A);
    assert_eq!(hurt("dodge = 8; parry = 0", &[1, 10, 10]), 0);
    assert_eq!(hurt("dodge = 7; parry = 30", &[1, 10, 10, 1, 1, 1, 1, 1, 1]), 4);
}

#[test]
fn in_a_large_field_the_whole_2d4_bump_him() {
    let mut track = Track::at(&[("", 0), ("", -5), ("", 100), ("", 200), ("", 300)]);
    track.declare(A, &[BEHIND]).close(&[1, 1, 20, 1, 2, 1, 1, 1, 1]);
    let Event::Stopped { bump: Some(bump), .. } = &track.events[0] else { panic!() };
    assert_eq!(bump.runners, 3);
}
