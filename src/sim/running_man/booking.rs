//! Picks stalkers from the roster so that a runner has the chance that the host asked for.
//!
//! A few bouts against each card give a rough forecast for any lineup. Whole matches then test
//! the lineup that it favours, and correct the forecast for the next try.

use super::{BoutTally, GauntletTally, simulate};
use crate::basics::Name;
use crate::dice::{Casual, Dice};
use crate::running_man::{Card, Difficulty, Options, Profile, Special, Style, roster};
use crate::sim::{Tally, Trials};

/// Bouts of each special match that gauge one card.
const GAUGE: usize = 12;
/// Matches in one test of a lineup.
const TEST: u64 = 256;
/// A lineup is booked once this many tests agree with the target,
const CONVINCING: u64 = 6;
/// or the best so far once this many have been played in all.
const BUDGET: u64 = 18;
const TOLERANCE: f64 = 0.015;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Booking {
    pub stalkers: [Card; 4],
    /// The roster's unused cards, in the order to call them.
    pub extras: Vec<Card>,
}

#[derive(Clone, Copy)]
struct Candidate<'a> {
    card: &'a Card,
    /// The runner's share of bouts against this card.
    beaten: f64,
}

/// The first cards of `pool` fill the unnamed quadrants.
#[derive(Clone)]
struct Lineup<'a> {
    named: [Option<Candidate<'a>>; 4],
    pool: Vec<Candidate<'a>>,
}

impl<'a> Lineup<'a> {
    fn open_seats(&self) -> usize {
        self.named.iter().filter(|seat| seat.is_none()).count()
    }

    /// The four stalkers, then the extras. The booked ones get harder towards the Widowmaker, and
    /// the first extras are those most like the stalker whom they follow.
    fn seated(&self) -> Vec<Candidate<'a>> {
        let mut rest = self.pool.clone();
        let mut booked: Vec<_> = rest.drain(..self.open_seats().min(rest.len())).collect();
        booked.sort_by(|a, b| a.beaten.total_cmp(&b.beaten));
        let mut seats: Vec<_> =
            self.named.iter().filter_map(|s| s.or_else(|| booked.pop())).collect();
        let third = seats.get(2).map_or(0.0, |third| third.beaten);
        rest.sort_by(|a, b| (a.beaten - third).abs().total_cmp(&(b.beaten - third).abs()));
        seats.append(&mut rest);
        seats
    }

    fn forecast(&self) -> f64 {
        let seats = self.seated();
        let (stalkers, extras) = seats.split_at(seats.len().min(4));
        // Half of all searches fail, and each failure is one more bout to win.
        let searches =
            extras.iter().rev().fold(1.0, |later, extra| 0.5 + 0.5 * extra.beaten * later);
        stalkers.iter().map(|stalker| stalker.beaten).product::<f64>() * searches
    }

    /// Swaps stalkers for unused cards until the forecast is near `aim`. Says if it swapped any.
    fn steer(&mut self, aim: f64) -> bool {
        let mut miss = (self.forecast() - aim).abs();
        let mut swapped = false;
        for unused in self.open_seats()..self.pool.len() {
            for booked in 0..self.open_seats() {
                if miss < aim * 0.02 {
                    return swapped;
                }
                self.pool.swap(booked, unused);
                match (self.forecast() - aim).abs() {
                    nearer if nearer < miss => (miss, swapped) = (nearer, true),
                    _ => self.pool.swap(booked, unused),
                }
            }
        }
        swapped
    }

    fn test(&self, runner: &Card, options: Options, seed: u64) -> GauntletTally {
        let cards = std::iter::once(runner).chain(self.seated().into_iter().map(|seat| seat.card));
        let profiles: Vec<Profile> = cards.map(|card| *card.profile()).collect();
        simulate(&profiles, options, Style::Tactician, Trials { count: TEST, seed }, |_| ())
    }
}

fn gauge<'a>(runner: &Card, card: &'a Card, dice: &mut Casual) -> Candidate<'a> {
    let mut tally = BoutTally::default();
    for special in Special::ALL.into_iter().cycle().take(GAUGE * Special::ALL.len()) {
        tally.play(special, [runner.profile(), card.profile()], [Style::Tactician; 2], dice);
    }
    // One win and one loss are added, so that no forecast is stuck at nothing.
    Candidate { card, beaten: (tally.wins[0] + 1) as f64 / (tally.trials + 2) as f64 }
}

/// The roster's cards whose names are free. Should those be too few, others come under new names.
fn available(in_use: &[String], needed: usize) -> Vec<Card> {
    let is_free = |card: &Card| !in_use.contains(&card.name().key());
    let stock = || roster().iter().map(|stock| &stock.card);
    let mut cards: Vec<Card> = stock().filter(|card| is_free(card)).cloned().collect();
    if cards.len() < needed {
        let stand_in = |card: &Card| {
            let name = |number: usize| Name::numbered(card.name().as_str(), number);
            (2..).map(|number| card.renamed(name(number))).find(is_free)
        };
        cards.extend(stock().filter(|card| !is_free(card)).filter_map(stand_in));
    }
    cards
}

fn tune<'a>(
    mut lineup: Lineup<'a>,
    runner: &Card,
    target: f64,
    options: Options,
    dice: &mut Casual,
) -> Lineup<'a> {
    let mut best = (f64::INFINITY, lineup.clone());
    let mut tally = GauntletTally::default();
    lineup.steer(target);
    for _ in 0..BUDGET {
        tally.merge(lineup.test(runner, options, dice.next_seed()));
        let miss = (tally.runner_share() - target).abs();
        let noise = (target * (1.0 - target) / tally.trials as f64).sqrt();
        if miss + 2.0 * noise < best.0 {
            best = (miss + 2.0 * noise, lineup.clone());
        }
        if miss > TOLERANCE + noise {
            let correction = lineup.forecast() / tally.runner_share().max(target / 10.0);
            if !lineup.steer(target * correction) {
                return lineup;
            }
            tally = GauntletTally::default();
        } else if tally.trials >= CONVINCING * TEST {
            return lineup;
        }
    }
    best.1
}

/// Fills the quadrants that `named` leaves open, with no card called as the runner, a named
/// stalker or one of `taken`. The chance is for tacticians on both sides, and is as near the
/// difficulty's as the roster allows.
pub fn book(
    runner: &Card,
    named: [Option<&Card>; 4],
    taken: &[&Name],
    difficulty: Difficulty,
    options: Options,
    seed: u64,
) -> Booking {
    let mut dice = Casual::seeded(seed);
    let present = named.into_iter().flatten().chain([runner]).map(Card::name);
    let in_use: Vec<String> = present.chain(taken.iter().copied()).map(Name::key).collect();
    let open_seats = named.iter().filter(|seat| seat.is_none()).count();
    let mut cards = available(&in_use, open_seats);
    dice.shuffle(&mut cards);

    let mut lineup = Lineup {
        named: named.map(|card| card.map(|card| gauge(runner, card, &mut dice))),
        pool: cards.iter().map(|card| gauge(runner, card, &mut dice)).collect(),
    };
    if open_seats > 0 {
        lineup = tune(lineup, runner, difficulty.target(), options, &mut dice);
    }
    let mut seats = lineup.seated().into_iter().map(|seat| seat.card.clone());
    // `available` gave a card for every open seat, so the runner never has to fill one.
    let stalkers = std::array::from_fn(|_| seats.next().unwrap_or_else(|| runner.clone()));
    Booking { stalkers, extras: seats.collect() }
}
