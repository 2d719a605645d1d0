//! How fast races simulate, and how well the tactician runs: `cargo bench --bench race`.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Instant;

use clothesline::basics::{Discard, Seat};
use clothesline::dice::{Casual, Dice, Recorder};
use clothesline::race::{
    Action, Attack, Options, Phase, Race, Sheet, SheetDraft, Stats, Style, WeaponDraft, roster,
};
use clothesline::sim::Trials;
use clothesline::sim::race::{
    RaceTally, declare, defend, play_out, simulate, starting_odds, to_a_point,
};
use rayon::prelude::*;

const MIXED: [Style; 6] = [
    Style::Sprinter,
    Style::Brawler,
    Style::Tripper,
    Style::Shover,
    Style::Brawler,
    Style::Tripper,
];
/// The tactician was fitted and tuned on seeds below this.
const UNSEEN: u64 = 1 << 40;
const FIELDS: u64 = 20_000;
const RACES_A_FIELD: u64 = 10;

fn main() {
    speed();
    odds_speed();
    strength();
    repertoire();
}

fn speed() {
    let (six, count) = (stock_field(6, false, &mut Casual::seeded(1)), 50_000);
    let [one, two] = [1, 2].map(|threads| seconds(&six, &MIXED, count, threads));
    println!("Six stock runners, simple styles, 20 laps");
    println!("  one thread:  {:.0} races a second", count as f64 / one);
    println!("  two threads: {:.0} races a second ({:.2} times)", count as f64 / two, one / two);

    let mut casual = Casual::seeded(1);
    let mut dice = Recorder::new(&mut casual);
    for _ in 0..count {
        play_out(&mut start(&six, &mut dice), &MIXED, &mut dice).unwrap();
    }
    let (rolled, began) = (dice.rolled, Instant::now());
    black_box(rolled.iter().map(|die| u64::from(casual.roll(die.sides))).sum::<u64>());
    println!(
        "  {:.1} µs a race, of which drawing its {} dice alone takes {:.2} µs",
        one * 1e6 / count as f64,
        rolled.len() as u64 / count,
        began.elapsed().as_secs_f64() * 1e6 / count as f64,
    );
}

fn odds_speed() {
    println!("Odds on every core, the slowest of ten fields, and the widest margin");
    let fields = [(6, 0, false, 20), (6, 3, false, 20), (10, 0, false, 20), (10, 5, false, 20)];
    let longest = [(10, 0, true, 40), (10, 1, true, 40), (10, 5, true, 40)];
    for (count, fighters, heavyweight, laps) in fields.into_iter().chain(longest) {
        let mut styles = [Style::Tactician; 10];
        styles[..fighters].copy_from_slice(&MIXED[1..=fighters]);
        let (mut slowest, mut widest) = (0.0_f64, 0.0_f64);
        for seed in UNSEEN..UNSEEN + 10 {
            let field = stock_field(count, heavyweight, &mut Casual::seeded(seed));
            let (options, began) = (Options { laps, ..Options::default() }, Instant::now());
            let tally = to_a_point(|wave| starting_odds(&field, &styles, options, wave)).unwrap();
            slowest = slowest.max(began.elapsed().as_secs_f64());
            let wins = tally.runners.iter().map(|runner| runner.wins);
            widest = widest.max(Trials::margin(tally.trials, wins));
        }
        println!(
            "  {count} runners, {fighters} of them fighters, heavyweight {heavyweight}, {laps} laps: {slowest:.2} s, ±{widest:.2}"
        );
    }
}

fn seconds(field: &[Stats], styles: &[Style], count: u64, threads: usize) -> f64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    best_of_three(|seed| {
        let trials = Trials { count, seed };
        pool.install(|| simulate(field, styles, Options::default(), false, trials, |_| ())).unwrap()
    })
}

/// In seconds. Other work on the machine can only slow a run down.
fn best_of_three(run: impl Fn(u64) -> RaceTally) -> f64 {
    let time = |seed: u64| {
        let began = Instant::now();
        black_box(run(seed));
        began.elapsed().as_secs_f64()
    };
    (0..3).map(time).fold(f64::MAX, f64::min)
}

type Field = fn(&mut Casual) -> Vec<Stats>;
type Rivals = fn(&mut Casual) -> [Style; 6];

fn strength() {
    let random: Rivals = |dice| [(); 6].map(|()| Style::ALL[dice.lot(4)]);
    let every_style: Rivals = |dice| {
        let mut styles = [0, 0, 1, 2, 3, dice.lot(4)].map(|style| Style::ALL[style]);
        dice.shuffle(&mut styles[1..]);
        styles
    };
    let tacticians: Rivals = |_| [Style::Tactician; 6];
    let sprinters: Rivals = |_| [Style::Sprinter; 6];
    let stock: Field = |dice| stock_field(6, false, dice);
    println!("Wins from one seat of six, over {} races", FIELDS * RACES_A_FIELD);
    let tables: [(&str, Field, Rivals); 6] = [
        ("Speeds within 10, random simple styles", close_field, random),
        ("Speeds within 10, every simple style", close_field, every_style),
        ("Speeds within 10 and nothing else on the sheets, random", plain_field, random),
        ("Speeds within 10, sprinters", close_field, sprinters),
        ("Speeds within 10, tacticians", close_field, tacticians),
        ("stock runners, tacticians", stock, tacticians),
    ];
    for (label, field, rivals) in tables {
        let share = |style: Style| {
            let seeds = (UNSEEN..UNSEEN + FIELDS).into_par_iter();
            let wins: u64 = seeds.map(|seed| wins(style, field, rivals, seed)).sum();
            wins as f64 * 100.0 / (FIELDS * RACES_A_FIELD) as f64
        };
        let [simple @ .., (tactician, _)] = Style::ALL.map(|style| (share(style), style));
        let (best, style) = simple.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        println!(
            "  {label}: {tactician:.1}% against the {style}'s {best:.1}%, {:.3} times",
            tactician / best
        );
    }
}

fn wins(style: Style, field: Field, rivals: Rivals, seed: u64) -> u64 {
    let dice = &mut Casual::seeded(seed);
    let (mut field, mut styles) = (field(dice), rivals(dice));
    dice.shuffle(&mut field);
    styles[0] = style;
    let trials = Trials { count: RACES_A_FIELD, seed };
    starting_odds(&field, &styles, Options::default(), trials).unwrap().runners[0].wins
}

fn repertoire() {
    let (dice, races) = (&mut Casual::seeded(UNSEEN), 10_000);
    let mut counts = BTreeMap::<String, u32>::new();
    for index in 0..races {
        let mut race = start(&stock_field(7, index % 2 == 1, dice), dice);
        let styles = [(); 7].map(|()| Style::ALL[dice.lot(8).min(4)]);
        while race.phase() != Phase::Over {
            let Some(seat) = race.waiting().next() else {
                race.apply(Action::Advance, dice, &mut Discard).unwrap();
                continue;
            };
            for action in orders(&race, seat, &styles, dice) {
                if let Some(choice) =
                    choice(action).filter(|_| styles[seat.index()] == Style::Tactician)
                {
                    *counts.entry(choice).or_default() += 1;
                }
                race.apply(action, dice, &mut Discard).unwrap();
            }
        }
    }
    println!("Tacticians' choices in 100 races of seven stock runners, half of them tacticians");
    for (choice, count) in counts {
        println!("  {choice:<24}{:7.1}", f64::from(count) * 100.0 / f64::from(races));
    }
}

fn orders(race: &Race, seat: Seat, styles: &[Style], dice: &mut Casual) -> Vec<Action> {
    let style = styles[seat.index()];
    if race.phase() == Phase::Defend {
        return vec![Action::Defend { seat, defence: defend(race, seat, style, styles) }];
    }
    let attacks = declare(race, seat, style, styles, dice).into_iter();
    attacks.map(|attack| Action::Declare { seat, attack }).chain([Action::Ready { seat }]).collect()
}

fn choice(action: Action) -> Option<String> {
    match action {
        Action::Declare { attack, .. } => Some(kind(attack)),
        Action::Defend { defence, .. } => Some(format!("defence: {defence}")),
        _ => None,
    }
}

fn kind(attack: Attack) -> String {
    format!("{attack:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

fn start(field: &[Stats], dice: &mut impl Dice) -> Race {
    Race::start(field, Options::default(), dice, &mut Discard).unwrap()
}

fn stock_field(count: usize, heavyweight: bool, dice: &mut Casual) -> Vec<Stats> {
    let rivals = roster::pick_rivals(&[], count, heavyweight, dice);
    rivals.into_iter().map(|sheet| *sheet.stats()).collect()
}

fn close_field(dice: &mut Casual) -> Vec<Stats> {
    let mut from = |least: i64, most: i64| least + dice.lot((most - least + 1) as usize) as i64;
    let slowest = from(60, 105);
    let runner = |_| {
        let stock = |name: &str| WeaponDraft::Stock(name.to_owned());
        let draft = SheetDraft {
            name: Some("Runner".to_owned()),
            spd: Some(from(slowest, slowest + 10)),
            ps: Some(from(16, 31)),
            strike: Some(from(2, 8)),
            parry: Some(from(2, 8)),
            dodge: Some(from(2, 9)),
            auto_dodge: Some(from(0, 1) == 1),
            hand_weapon: ["sword", "knife", "club"]
                .get(from(0, 3) as usize)
                .map(|name| stock(name)),
            thrown: Some(vec![stock("bola"); from(0, 2) as usize]),
            ..SheetDraft::default()
        };
        *Sheet::check(draft).unwrap().0.stats()
    };
    (0..6).map(runner).collect()
}

fn plain_field(dice: &mut Casual) -> Vec<Stats> {
    let bare = |stats: Stats| {
        let (name, spd) = (Some("Runner".to_owned()), Some(stats.speed().into()));
        *Sheet::check(SheetDraft { name, spd, ..SheetDraft::default() }).unwrap().0.stats()
    };
    close_field(dice).into_iter().map(bare).collect()
}
