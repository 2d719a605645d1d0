//! The chances in menus, against the share of dice on which the round really goes that way.

use crate::track::*;

/// Plays Ada's attack on every pair of d20s, which `faces` places among the round's dice.
fn share(
    mut track: Track,
    attack: Attack,
    faces: impl Fn(u8, u8) -> Vec<u8>,
    happened: impl Fn(&Track) -> bool,
) -> f64 {
    track.declare(A, &[attack]).act(Action::Ready { seat: A }).act(Action::Ready { seat: B });
    let pairs = (1..=20).flat_map(|first| (1..=20).map(move |second| (first, second)));
    let times = pairs.filter(|&(first, second)| {
        let (mut track, mut dice) = (track.clone(), Scripted::new(faces(first, second)));
        track.race.apply(Action::Advance, &mut dice, &mut track.events).unwrap();
        happened(&track)
    });
    times.count() as f64 / 400.0
}

#[test]
fn a_strikes_four_endings_add_up_to_one() {
    let odds = chance::strike(0, 2);
    assert_eq!(odds.misses, 1.0 - 13.0 / 20.0);
    assert!((odds.misses + odds.stopped + odds.tied + odds.lands - 1.0).abs() < 1e-9);
}

#[test]
fn each_ending_of_a_sideswipe_has_its_real_chance() {
    for (shove, loses) in [(Shove::Held, 0), (Shove::Shoved, 60), (Shove::Flattened, 80)] {
        let faces = |own: u8, other: u8| vec![own, other, 20];
        let real = share(Track::pair("ps = 25", ""), SIDESWIPE, faces, |t| t.lost()[1] == loses);
        assert_eq!(chance::sideswipe(10, 7, shove), real, "{shove:?}");
    }
}

#[test]
fn being_swiped_off_the_track_has_its_real_chance() {
    let is_off = |track: &Track| track.runner(B).status() == Status::Out(Exit::OffTrack);
    let on = |own: u8| {
        let faces = |other: u8, footing: u8| vec![own, other, footing];
        share(Track::pair("ps = 25", "dodge = 4"), SIDESWIPE, faces, is_off)
    };
    let real = (1..=20).map(on).sum::<f64>() / 20.0;
    assert!(real > 0.0 && (chance::off_track(10, 7, 4) - real).abs() < 1e-12);
}

#[test]
fn dodging_the_pack_has_its_real_chance() {
    let track = Track::at(&[("dodge = 9", 0), ("", -5)]);
    let faces = |dodge: u8, against: u8| vec![1, dodge, against, 1, 1, 1, 1, 1, 1];
    assert_eq!(chance::avoids_pack(9), share(track, BEHIND, faces, |track| track.hurt(A) == 0));
}

#[test]
fn dodging_a_body_block_has_its_real_chance() {
    let track = Track::at(&[("", 0), ("dodge = 9", -5)]);
    let faces = |dodge: u8, against: u8| vec![1, 1, dodge, against, 1];
    let real = share(track, Attack::BodyBlock, faces, |track| track.lost()[1] == 20);
    assert_eq!(chance::avoids_block(9), real);
}
