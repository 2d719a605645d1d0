//! Tunes the race tactician's numbers, starting from those he has:
//! `cargo run --release --example fit_tactician > numbers.toml`, to be moved over
//! `src/assets/race-tactician.toml`. Arguments set the number of steps, and their size.
//!
//! Two tacticians, with every number nudged in opposite ways, run the same races with the same dice.
//! The numbers then move towards whichever of them won more.

mod fields;

use std::collections::BTreeMap;
use std::error::Error;

use clothesline::basics::{Discard, Seat};
use clothesline::dice::{Casual, Dice};
use clothesline::race::{Action, Phase, Race, Refusal, Style};
use clothesline::sim::race::{Forecast, Judgement, Scouting};
use fields::Entry;
use rayon::prelude::*;

const STEPS: u32 = 3_000;
const STEP_SIZE: f32 = 0.5;
const FIELDS_A_STEP: u64 = 500;
const RACES_A_FIELD: u32 = 5;
/// How far each number is nudged, as a logarithm.
const NUDGE: f32 = 0.3;
const PUPIL: Seat = Seat(0);

type Numbers = BTreeMap<String, f32>;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let steps = arguments.next().map_or(Ok(STEPS), |steps| steps.parse())?;
    let size = arguments.next().map_or(Ok(STEP_SIZE), |size| size.parse())?;
    let mut numbers: Numbers = serde_json::from_value(serde_json::to_value(Judgement::fitted())?)?;
    for step in 0..steps {
        let seeds =
            (0..FIELDS_A_STEP).into_par_iter().map(|at| u64::from(step) * FIELDS_A_STEP + at);
        let leanings: Vec<Vec<f32>> = seeds.map(|seed| compare(&numbers, seed)).collect();
        let size = size * (1.0 - step as f32 / steps as f32) / FIELDS_A_STEP as f32;
        for (at, number) in numbers.values_mut().enumerate() {
            *number *= (size * leanings.iter().map(|leaning| leaning[at]).sum::<f32>()).exp();
        }
    }
    numbers.iter().for_each(|(name, number)| println!("{name} = {number:.4}"));
    Ok(())
}

/// For each number, how much more often the tactician with the higher value won on one field.
fn compare(numbers: &Numbers, seed: u64) -> Vec<f32> {
    let dice = &mut Casual::seeded(seed);
    let entry = fields::draw(dice);
    let signs: Vec<f32> = numbers.values().map(|_| [-1.0, 1.0][dice.lot(2)]).collect();
    let scout =
        |way: f32| Scouting::of(entry.field.iter(), &entry.shown, &nudged(numbers, &signs, way));
    let [up, down, usual] = [NUDGE, -NUDGE, 0.0].map(scout);
    let lead = |seed: u64| {
        let [up, down] =
            [&up, &down].map(|pupil| wins(&entry, pupil, &usual, seed).expect("legal orders"));
        up - down
    };
    let lead =
        (0..RACES_A_FIELD).map(|_| lead(dice.next_seed())).sum::<f32>() / RACES_A_FIELD as f32;
    signs.into_iter().map(|sign| sign * lead).collect()
}

fn nudged(numbers: &Numbers, signs: &[f32], way: f32) -> Judgement {
    let nudge = |((name, number), sign): ((&String, &f32), &f32)| {
        (name.clone(), number * (sign * way).exp())
    };
    serde_json::from_value(numbers.iter().zip(signs).map(nudge).collect()).expect("the same names")
}

/// The pupil's share of first place.
fn wins(entry: &Entry, pupil: &Scouting, usual: &Scouting, seed: u64) -> Result<f32, Refusal> {
    let dice = &mut Casual::seeded(seed);
    let mut race = Race::start(&entry.field, entry.options, dice, &mut Discard)?;
    while race.phase() != Phase::Over && !race.winner_is_home() {
        for seat in race.waiting() {
            let style = entry.styles[seat.index()];
            let scouting = if seat == PUPIL { pupil } else { usual };
            let forecast = (style == Style::Tactician).then(|| Forecast::of(&race, scouting));
            if race.phase() == Phase::Declare {
                let attacks = match &forecast {
                    Some(forecast) => forecast.best_plan(&race, seat),
                    None => style.simple_attack(&race, seat, dice).into_iter().collect(),
                };
                let orders = attacks.into_iter().map(|attack| Action::Declare { seat, attack });
                for action in orders.chain([Action::Ready { seat }]) {
                    race.apply(action, dice, &mut Discard)?;
                }
            }
            for _ in 0..race.strikes_waiting(seat) {
                let best =
                    forecast.as_ref().and_then(|forecast| forecast.best_defence(&race, seat));
                let defence = best.unwrap_or(race.plain_defence(seat));
                race.apply(Action::Defend { seat, defence }, dice, &mut Discard)?;
            }
        }
        race.apply(Action::Advance, dice, &mut Discard)?;
    }
    let winners = race.seats().filter(|&seat| race.place(seat) == Some(1)).count();
    Ok(f32::from(race.place(PUPIL) == Some(1)) / winners.max(1) as f32)
}
