use crate::track::*;

#[test]
fn a_total_under_five_misses_and_the_target_is_not_asked() {
    let mut track = Track::pair("strike = 0", "");
    track.declare(A, &[ELBOW]).close(&[7]);
    assert_eq!((track.race.round(), track.lost()), (3, vec![20, 0]));

    let mut track = Track::pair("strike = 0", "");
    assert!(track.declare(A, &[ELBOW]).close(&[8]).race.waits_for(B));
}

#[test]
fn a_natural_one_misses_whatever_the_bonus() {
    let mut track = Track::pair("strike = 30", "");
    track.declare(A, &[ELBOW]).close(&[1]);
    assert!(matches!(track.clashes()[0].outcome, Outcome::Missed { .. }));
}

#[test]
fn a_natural_twenty_beats_any_total_and_doubles_the_damage_with_its_bonus() {
    let track = Track::pair("", "parry = 30").bout(ELBOW, 20, Parry, &[19, 3]);
    assert_eq!(track.hurt(B), 20);
}

#[test]
fn a_natural_twenty_defence_always_succeeds() {
    for strike in [19, 20] {
        let track = Track::pair("strike = 30", "").bout(ELBOW, strike, Parry, &[20]);
        assert_eq!((track.hurt(B), track.lost()[1]), (0, 5));
    }
}

#[test]
fn an_elbow_does_punch_damage_and_a_weapon_its_own_dice_each_with_the_bonus() {
    let armed = || Track::pair("unarmed = '2d4'; damage = 2; hand_weapon = 'sword'", "");
    assert_eq!(armed().bout(ELBOW, 10, Dodge, &[1, 4, 3]).hurt(B), 9);
    assert_eq!(armed().bout(WEAPON, 10, Dodge, &[1, 6, 5]).hurt(B), 13);
}

#[test]
fn a_damage_penalty_never_heals() {
    assert_eq!(Track::pair("damage = -10", "").bout(ELBOW, 10, Parry, &[1, 4]).hurt(B), 0);
}

#[test]
fn a_thrown_weapon_has_no_bonus_and_is_then_gone() {
    let mut track = Track::pair("thrown = ['throwing knife', 'shuriken']", "");
    track.declare(A, &[THROW]);
    assert_eq!(track.refuses(A, THROW), Refusal::NothingToThrow { seat: A, weapon: 0 });
    track.close(&[10]).defend(B, Dodge).close(&[1, 6]);
    assert_eq!(track.hurt(B), 6);
    assert_eq!(track.refuses(A, THROW), Refusal::NothingToThrow { seat: A, weapon: 0 });
    track.declare(A, &[Attack::Throw { target: B, weapon: 1 }]).close(&[1]);
    assert!(!track.runner(A).holds(1));
}

#[test]
fn a_clothesline_knocks_down_on_fifty_or_less_on_top_of_the_defence() {
    let hit = |d100: u8| Track::pair("", "actions = 1").bout(CLOTHESLINE, 10, Parry, &[9, 4, d100]);
    assert_eq!((hit(50).hurt(B), hit(50).lost()), (11, vec![20, 60]));
    assert_eq!(hit(51).lost(), [20, 20]);
    assert_eq!([hit(50).runner(B).actions(), hit(51).runner(B).actions()], [0, 1]);
}

#[test]
fn a_heavyweight_clotheslines_with_his_unarmed_dice() {
    let track = Track::pair("heavyweight = true; unarmed = '3d8'", "");
    assert_eq!(track.bout(CLOTHESLINE, 10, Parry, &[1, 8, 8, 8, 99]).hurt(B), 31);
    let track = Track::pair("unarmed = '3d8'", "");
    assert_eq!(track.bout(CLOTHESLINE, 10, Parry, &[1, 6, 99]).hurt(B), 13);
}

#[test]
fn a_bola_knocks_down_as_a_clothesline_does() {
    let track = Track::pair("thrown = ['bola']", "").bout(THROW, 10, Dodge, &[1, 2, 3, 50]);
    assert_eq!((track.hurt(B), track.lost()), (5, vec![20, 60]));
}
