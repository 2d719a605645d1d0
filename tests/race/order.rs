use crate::track::*;

fn order(track: &Track) -> Vec<(Seat, Attack)> {
    track.clashes().iter().map(|clash| (clash.attacker, clash.attack)).collect()
}

#[test]
fn attacks_resolve_in_order_of_moment() {
    let mut track = Track::at(&[("spd = 100", -50), ("", 0), ("", 0)]);
    track.declare(A, &[ELBOW]).declare(C, &[TRIP]).close(&[1, 1]);
    assert_eq!(order(&track), [(C, TRIP), (A, ELBOW)]);
}

#[test]
fn equal_moments_go_by_lot_with_each_runners_own_attacks_as_declared() {
    let drawn = |lot: u8| {
        let mut track = Track::at(&[("", 0), ("", 0), ("", 0)]);
        order(track.declare(A, &[TRIP, ELBOW]).declare(C, &[ELBOW]).close(&[1, 1, 1, lot]))
    };
    assert_eq!(drawn(1), [(A, TRIP), (A, ELBOW), (C, ELBOW)]);
    assert_eq!(drawn(2), [(C, ELBOW), (A, TRIP), (A, ELBOW)]);
}

#[test]
fn an_attack_is_dropped_at_no_cost_once_either_runner_is_out() {
    let mut track = Track::pair("thrown = ['bola']", "sdc = 0; hp = 1");
    track.declare(A, &[ELBOW, THROW]).declare(B, &[Attack::Sideswipe { target: A }]);
    track.close(&[10, 1]).defend(B, Parry).close(&[1, 2, 1]);
    let whys = track.clashes().into_iter().filter_map(|clash| match clash.outcome {
        Outcome::Dropped { why, .. } => Some(why),
        _ => None,
    });
    assert_eq!(whys.collect::<Vec<_>>(), [Dropped::TargetOut, Dropped::AttackerOut]);
    assert_eq!((track.lost()[0], track.runner(A).holds(0)), (20, true));
}

#[test]
fn an_attack_is_dropped_at_no_cost_when_a_knockdown_took_its_action() {
    let mut track = Track::pair("", "actions = 2");
    track.declare(A, &[CLOTHESLINE]).declare(B, &[Attack::Trip { target: A }]).close(&[10, 19]);
    track.defend(B, Parry).defend(A, Dodge).close(&[1, 2, 1, 1]);
    assert_eq!(track.lost(), [20, 60]);
}
