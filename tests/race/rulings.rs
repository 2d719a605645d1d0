use crate::track::*;

fn adjust(stat: Stat, by: i32) -> Action {
    Action::Adjust { seat: B, stat, by }
}

#[test]
fn a_retirement_frees_those_who_had_only_him_in_reach() {
    let mut track = Track::pair("", "");
    track.declare(A, &[TRIP]).act(Action::Retire { seat: B });
    assert_eq!(track.race.waiting().count(), 0);
    assert_eq!(track.close(&[15]).lost(), [0, 0]);
}

#[test]
fn a_disqualified_attackers_strike_needs_no_answer() {
    let mut track = Track::pair("", "");
    track.declare(A, &[TRIP]).close(&[15]).act(Action::Disqualify { seat: A });
    assert_eq!(
        (track.runner(A).status(), track.race.strikes_waiting(B)),
        (Status::Out(Exit::Ruling), 0)
    );
    assert_eq!(track.close(&[]).metres(B), 400.0);
}

#[test]
fn adjustments_count_for_this_rounds_move() {
    let mut track = Track::pair("", "");
    track.act(adjust(Stat::Speed, 10)).act(adjust(Stat::Metres, -30)).act(adjust(Stat::Sdc, -50));
    assert_eq!(track.events[0], Event::Adjusted { seat: B, stat: Stat::Speed, from: 80, to: 90 });
    assert_eq!((track.close(&[]).metres(B), track.hurt(B)), (420.0, 50));
}

#[test]
fn taking_his_last_hit_point_knocks_him_out() {
    let status = Track::pair("", "").act(adjust(Stat::Hp, -45)).runner(B).status();
    assert_eq!(status, Status::Out(Exit::KnockedOut));
}

#[test]
fn an_adjustment_past_a_limit_is_refused_with_the_limit() {
    let track = Track::pair("", "");
    let limits = |stat: Stat, by: i32| match track.refusal(adjust(stat, by)) {
        Refusal::Adjustment { result, least, most, .. } => (result, least, most),
        other => panic!("{other}"),
    };
    assert_eq!(limits(Stat::Speed, -80), (0, 1, 500));
    assert_eq!(limits(Stat::Hp, 100_000), (100_045, -100_000, 100_000));
    assert_eq!(limits(Stat::Metres, 7_000), (10_000, 0, 9_999));
    assert_eq!(limits(Stat::Sdc, i32::MAX), (i64::from(i32::MAX) + 250, 0, 100_000));
}

#[test]
fn the_flag_ends_the_race_in_either_phase_and_places_by_distance() {
    let mut track = Track::at(&[("", 0), ("", 5), ("", 5)]);
    track.declare(A, &[TRIP]).close(&[15]).act(Action::Flag);
    assert_eq!(track.places(), [Some(3), Some(1), Some(1)]);
    assert_eq!(track.refusal(Action::Flag), Refusal::Over);
}

#[test]
fn an_early_flag_says_so_stops_everyone_and_leaves_nothing_to_decide() {
    let mut track = Track::pair("", "");
    track.declare(A, &[TRIP]).act(Action::Flag);
    assert_eq!(track.events[0], Event::Flagged { early: true });
    assert_eq!([A, B].map(|seat| track.runner(seat).status()), [Status::Flagged; 2]);
    assert!(!track.race.has_choice(A) && track.race.declared(A).is_empty());
}

#[test]
fn knocking_out_the_last_runner_ends_the_race() {
    let mut track = Track::pair("", "");
    track.act(Action::Retire { seat: A }).act(adjust(Stat::Hp, -45));
    assert_eq!(track.race.phase(), Phase::Over);
}
