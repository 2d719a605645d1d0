use std::cmp::Reverse;

use super::message::Message;
use super::naming::competitor;
use super::text::{counted, percent};
use crate::basics::Seat;
use crate::running_man::RUNNER;
use crate::table::{Cast, Odds};

const BAR: usize = 10;

pub fn odds(cast: &Cast, odds: &Odds) -> Message {
    let share = |count: u64| count as f64 / odds.trials.max(1) as f64;
    let mut sides: Vec<(String, u64)> = match odds.reached {
        Some(_) => [competitor(cast, RUNNER), "The stalkers".to_owned()]
            .into_iter()
            .zip(odds.wins.clone())
            .collect(),
        None => Seat::all(cast.members.len())
            .map(|seat| competitor(cast, seat))
            .zip(odds.wins.clone())
            .collect(),
    };
    sides.sort_by_key(|&(_, wins)| Reverse(wins));
    let mut lines: Vec<String> = (sides.iter())
        .map(|(name, wins)| {
            let filled = ((share(*wins) * BAR as f64).round() as usize).min(BAR);
            let bar = "█".repeat(filled) + &"░".repeat(BAR - filled);
            format!("`{bar} {:>4}` {name}", percent(share(*wins)))
        })
        .collect();
    if let Some([_, second, third, fourth]) =
        odds.reached.map(|reached| reached.map(|n| percent(share(n))))
    {
        lines.push(format!(
            "\nThe runner gets to quadrant 2: {second} · 3: {third} · the Widowmaker: {fourth}"
        ));
    }
    let margin = counted((odds.margin() * 10.0).round() / 10.0, "point");
    lines.push(format!(
        "\n*From {} simulated games, to ±{margin} (19 times in 20). People are assumed to play like the tactician. Nothing secret is used.*",
        odds.trials
    ));
    Message::panel("Chances to win", lines.join("\n"))
}
