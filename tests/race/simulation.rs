use clothesline::sim::Trials;
use clothesline::sim::race::{RaceTally, odds, simulate, starting_odds};

use crate::track::*;

const TRIALS: Trials = Trials { count: 300, seed: 7 };

fn run(fields: &[&str], style: Style, quick: bool) -> Result<RaceTally, Refusal> {
    let options = Options { laps: 4, bleeding: true };
    simulate(&stats(&sheets(fields)), &vec![style; fields.len()], options, quick, TRIALS, |_| ())
}

#[test]
fn sprinters_finish_in_their_exact_times_and_a_dead_heat_is_a_win_for_each() {
    let tally =
        run(&["spd = 80", "spd = 80", "spd = 50", "spd = 10"], Style::Sprinter, false).unwrap();
    let figures =
        tally.runners.iter().map(|runner| (runner.wins, runner.finishes, runner.mean_time_s()));
    assert_eq!(
        figures.collect::<Vec<_>>(),
        [(300, 300, Some(75.0)), (300, 300, Some(75.0)), (0, 300, Some(120.0)), (0, 0, None)]
    );
}

#[test]
fn quick_races_have_one_winner_each_and_no_times() {
    let tally = run(&["", "", ""], Style::Sprinter, true).unwrap();
    assert_eq!(tally.runners.iter().map(|runner| runner.wins).sum::<u64>(), 300);
    assert!(tally.runners.iter().all(|runner| runner.finishes == 0 && runner.wins > 60));
}

#[test]
fn the_same_seed_gives_the_same_tally_on_any_number_of_threads() {
    let on = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| run(&["", "spd = 82", "spd = 84"], Style::Tactician, false).unwrap())
    };
    assert_eq!((on(1).trials, on(1)), (300, on(3)));
}

#[test]
fn a_field_that_could_not_start_is_refused() {
    assert_eq!(run(&[""], Style::Sprinter, false), Err(Refusal::FieldSize { count: 1 }));
}

#[test]
fn odds_play_on_from_the_present_position() {
    let track = Track::at(&[("spd = 100", 0), ("spd = 50", 6_900)]);
    let tally = odds(&track.race, &[Style::Tactician; 2], TRIALS);
    assert_eq!((tally.runners[0].wins, tally.runners[1].wins), (0, 300));
}

#[test]
fn odds_stop_each_race_once_it_is_won() {
    let field = stats(&sheets(&["spd = 80", "spd = 80", "spd = 50"]));
    let tally = starting_odds(&field, &[], Options::default(), TRIALS).unwrap();
    let figures = tally.runners.iter().map(|runner| (runner.wins, runner.finishes));
    assert_eq!(figures.collect::<Vec<_>>(), [(300, 300), (300, 300), (0, 0)]);
}
