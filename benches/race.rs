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
use clothesline::sim::race::{RaceTally, declare, defend, play_out, simulate, starting_odds};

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
const FIELDS: u64 = 1_500;
const RACES_A_FIELD: u64 = 40;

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
    println!("Odds for ten runners, {} races, one thread", Trials::FOR_ONE_POINT);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let stock = |heavyweight: bool| stock_field(10, heavyweight, &mut Casual::seeded(1));
    let fields = [
        ("stock", stock(false)),
        ("stock with the heavyweight", stock(true)),
        ("ten of the same sheet", vec![close_field(&mut Casual::seeded(1))[0]; 10]),
    ];
    for (label, field) in fields {
        let [alone, one, five] = [0, 1, 5].map(|fighters| {
            let mut styles = [Style::Tactician; 10];
            styles[..fighters].copy_from_slice(&MIXED[1..=fighters]);
            best_of_three(|seed| {
                let trials = Trials { count: Trials::FOR_ONE_POINT, seed };
                pool.install(|| starting_odds(&field, &styles, Options::default(), trials)).unwrap()
            })
        });
        println!(
            "  {label}: {alone:.2} s as tacticians, {one:.2} s with one fighter, {five:.2} s with five"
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

fn strength() {
    println!("Wins from one seat of six, Speeds within 10, against random simple styles");
    let wins = Style::ALL
        .map(|style| (UNSEEN..UNSEEN + FIELDS).map(|seed| wins(style, seed)).sum::<u64>());
    for (style, wins) in Style::ALL.into_iter().zip(wins) {
        println!("  {style:<10}{:5.1}%", wins as f64 * 100.0 / (FIELDS * RACES_A_FIELD) as f64);
    }
    let [simple @ .., tactician] = wins;
    let best = simple.into_iter().max().unwrap();
    println!(
        "  the tactician wins {:.2} times as often as the best simple style",
        tactician as f64 / best as f64
    );
}

fn wins(style: Style, seed: u64) -> u64 {
    let mut dice = Casual::seeded(seed);
    let field = close_field(&mut dice);
    let mut styles = [(); 6].map(|()| Style::ALL[dice.lot(4)]);
    styles[0] = style;
    let trials = Trials { count: RACES_A_FIELD, seed };
    simulate(&field, &styles, Options::default(), false, trials, |_| ()).unwrap().runners[0].wins
}

fn repertoire() {
    let (mut dice, races) = (Casual::seeded(UNSEEN), 5_000);
    let mut counts = BTreeMap::<String, u32>::new();
    for index in 0..races {
        let mut race = start(&stock_field(7, index % 2 == 1, &mut dice), &mut dice);
        while race.phase() != Phase::Over {
            let next = race.waiting().next();
            for action in next.map_or(vec![Action::Advance], |seat| orders(&race, seat, &mut dice))
            {
                match action {
                    Action::Declare { attack, .. } => *counts.entry(kind(attack)).or_default() += 1,
                    Action::Defend { defence, .. } => {
                        *counts.entry(format!("defence: {defence}")).or_default() += 1
                    }
                    _ => {}
                }
                race.apply(action, &mut dice, &mut Discard).unwrap();
            }
        }
    }
    println!("Choices in 100 races among seven stock tacticians, half with the heavyweight");
    for (choice, count) in counts {
        println!("  {choice:<24}{:7.1}", f64::from(count) * 100.0 / f64::from(races));
    }
}

fn orders(race: &Race, seat: Seat, dice: &mut Casual) -> Vec<Action> {
    if race.phase() == Phase::Defend {
        return vec![Action::Defend { seat, defence: defend(race, seat, Style::Tactician, &[]) }];
    }
    let attacks = declare(race, seat, Style::Tactician, &[], dice).into_iter();
    attacks.map(|attack| Action::Declare { seat, attack }).chain([Action::Ready { seat }]).collect()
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
