use crate::track::*;

fn sideswipe(ada: &str, bo: &str, faces: &[u8]) -> Track {
    let mut track = Track::pair(ada, bo);
    track.declare(A, &[SIDESWIPE]).close(faces);
    track
}

#[test]
fn a_win_costs_the_target_sixty_percent_and_a_win_by_more_than_ten_eighty() {
    assert_eq!(sideswipe("", "", &[6, 5]).lost(), [20, 60]);
    assert_eq!(sideswipe("", "", &[15, 5]).lost(), [20, 60]);
    let track = sideswipe("", "actions = 1", &[16, 5]);
    assert_eq!((track.lost(), track.hurt(B), track.runner(B).actions()), (vec![20, 80], 0, 1));
}

#[test]
fn a_tie_or_a_loss_costs_only_the_attackers_twenty_percent() {
    assert_eq!(sideswipe("", "", &[5, 5]).lost(), [20, 0]);
    assert_eq!(sideswipe("", "", &[1, 20]).lost(), [20, 0]);
}

#[test]
fn each_adds_his_strength_bonus_and_never_his_damage_bonus() {
    assert_eq!(sideswipe("ps = 23; damage = 0", "damage = 50", &[5, 5]).lost(), [20, 60]);
    assert_eq!(sideswipe("ps = 15", "ps = 3", &[5, 5]).lost(), [20, 0]);
}

#[test]
fn flattened_by_a_natural_twenty_he_needs_fourteen_to_stay_on_the_field() {
    let saved = sideswipe("", "dodge = 5", &[20, 9, 12]);
    assert_eq!((saved.runner(B).status(), saved.lost()), (Status::Running, vec![20, 80]));
    let off = sideswipe("", "dodge = 5", &[20, 9, 11]);
    assert_eq!(off.runner(B).status(), Status::Out(Exit::OffTrack));
}

#[test]
fn a_natural_twenty_that_does_not_flatten_him_cannot_knock_him_off() {
    assert_eq!(sideswipe("", "", &[20, 10]).lost(), [20, 60]);
}
