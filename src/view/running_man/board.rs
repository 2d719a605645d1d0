//! Where a match stands.

use super::report::finish;
use super::{Cast, marked_title, rating_name, with_bonus};
use crate::basics::Seat;
use crate::running_man::{
    Bout, CLOCK_MOVES, Card, Clock, Gauntlet, Offense, RUNNER, SECONDS_A_MOVE, Side, Special, Turn,
    WIDOWMAKER_LIMIT,
};
use crate::view::text::{counted, escape, listed, signed};

pub fn headline(gauntlet: &Gauntlet, cards: &[&Card]) -> String {
    let cast = Cast(cards);
    let (quadrant, title) = (gauntlet.quadrant(), gauntlet.bout().special().title());
    let (runner, stalker) = (cast.name(RUNNER), cast.name(gauntlet.stalker()));
    let state = match (gauntlet.outcome(), gauntlet.bout().turn()) {
        (Some(outcome), _) if outcome.runner_won() => format!("{runner} wins"),
        (Some(_), _) => format!("the stalkers beat {runner}"),
        (None, Turn::Over(_)) => format!("{runner} searches for the trap door"),
        (None, _) => format!("{runner} against {stalker}"),
    };
    format!("**Quadrant {quadrant}** · {title} · {state}")
}

/// The four quadrants, both wrestlers, what lies about, the clock, and the result once there is one.
pub fn board(gauntlet: &Gauntlet, cards: &[&Card]) -> String {
    let (cast, bout) = (Cast(cards), gauntlet.bout());
    let quadrants = (1..).zip(gauntlet.specials());
    let mut lines: Vec<String> =
        quadrants.map(|(number, special)| quadrant(gauntlet, cast, number, special)).collect();
    lines.extend(Side::BOTH.map(|side| corner(bout, cast, side)));
    let notes = notes(gauntlet);
    lines.extend((!notes.is_empty()).then(|| notes.join(" · ")));
    lines.extend(result(gauntlet, cards));
    let has_house_rules = gauntlet.specials().into_iter().any(Special::is_house_rule);
    let dagger = if has_house_rules { " † marks a match played by our house rules." } else { "" };
    lines.push(format!("-# Lower numbers are better.{dagger}"));
    lines.join("\n")
}

fn quadrant(gauntlet: &Gauntlet, cast: Cast<'_>, number: u8, special: Special) -> String {
    let is_present = number == gauntlet.quadrant();
    let mark = match gauntlet.outcome() {
        _ if number < gauntlet.quadrant() => "✅",
        _ if !is_present => "⬛",
        None => "▶️",
        Some(outcome) if outcome.runner_won() => "🏆",
        Some(_) => "❌",
    };
    let extras = match gauntlet.extras_called() {
        count @ 1.. if number == 3 => format!(" and {}", counted(count, "extra")),
        _ => String::new(),
    };
    let emphasis = if is_present { "**" } else { "" };
    let (title, stalker) = (marked_title(special), cast.name(Seat(number)));
    format!("{mark} {emphasis}{number} · {title}{emphasis} · {stalker}{extras}")
}

fn corner(bout: &Bout, cast: Cast<'_>, side: Side) -> String {
    let (corner, special) = (bout.corner(side), bout.special());
    let limit = if special == Special::Widowmaker {
        format!(" of {WIDOWMAKER_LIMIT}")
    } else {
        String::new()
    };
    let mut parts = vec![
        cast.bold(bout.seat(side)),
        format!("{} **{}**{limit}", rating_name(special), corner.rating),
        format!("Agility {}", signed(corner.agility)),
        format!("Power {}", signed(corner.power)),
    ];
    if special.falls_to_win() > 1 {
        parts.push(format!("{} of {} falls", corner.falls, special.falls_to_win()));
    }
    let weapon = bout.weapon().filter(|held| held.holder == side).map(|held| {
        with_bonus(held.weapon.item()) + if held.taken_back { " (taken back for good)" } else { "" }
    });
    let held = listed(weapon.into_iter().chain(corner.prop.map(|prop| with_bonus(prop.item()))));
    parts.extend((!held.is_empty()).then(|| format!("holds {held}")));
    parts.join(" · ")
}

fn notes(gauntlet: &Gauntlet) -> Vec<String> {
    let bout = gauntlet.bout();
    let mut notes = Vec::new();
    if !matches!(bout.turn(), Turn::Over(_)) {
        let unheld = Side::BOTH.iter().all(|&side| bout.corner(side).prop.is_none());
        notes.extend(match bout.special() {
            Special::Knuckles if unheld => Some("The brass knuckles lie loose".to_owned()),
            Special::StunRod if unheld => Some("The stun rod lies loose".to_owned()),
            Special::FourWeapons => {
                Some(format!("{} still hidden", counted(bout.hidden().count(), "weapon")))
            }
            _ => bout.floor().map(|weapon| format!("On the floor: {}", with_bonus(weapon.item()))),
        });
        notes.extend(bout.referee_down().map(|left| match left {
            0 => "Referee down for this move".to_owned(),
            _ => format!("Referee down for {}", counted(left, "more move")),
        }));
    }
    if gauntlet.options().clock == Clock::Game {
        let used = gauntlet.clock_moves().min(CLOCK_MOVES.into());
        let (seconds, left) = (used * u32::from(SECONDS_A_MOVE), u32::from(CLOCK_MOVES) - used);
        let (minutes, seconds) = (seconds / 60, seconds % 60);
        notes.push(format!("⏱️ {minutes}:{seconds:02} of 30:00, {} left", counted(left, "move")));
    }
    notes
}

/// Who won, where and how, once the match is over.
pub fn result(gauntlet: &Gauntlet, cards: &[&Card]) -> Option<String> {
    let (cast, outcome) = (Cast(cards), gauntlet.outcome()?);
    let (runner, how) = (cast.bold(RUNNER), finish(outcome.verdict.finish));
    let (stalker, quadrant) = (cast.name(outcome.stalker), outcome.quadrant);
    let bouts = counted(gauntlet.bouts_won(), "bout");
    Some(if outcome.runner_won() {
        format!("🏆 {runner} wins all {bouts}, the last against {stalker}{how}.")
    } else {
        format!(
            "💀 **The stalkers win**: {runner} goes out against {stalker} in quadrant {quadrant}{how}."
        )
    })
}

/// One line on what is to be decided.
pub fn situation(gauntlet: &Gauntlet, cards: &[&Card]) -> String {
    let (cast, bout) = (Cast(cards), gauntlet.bout());
    let name = |side: Side| cast.bold(bout.seat(side));
    match bout.turn() {
        Turn::Attack { side, level, .. } => format!("{} rolls level {level} offense.", name(side)),
        Turn::Entry { side, slot, .. } => {
            let card = cast.card(bout.seat(side));
            let printed = card.map(|card| escape(&card.printed_offense(slot))).unwrap_or_default();
            let entry = match slot.of(gauntlet.cards()[side as usize].offense()) {
                Offense::Choice(choice) => format!("choice {}", choice.letter()),
                _ => printed,
            };
            format!("{} has rolled *{entry}* at level {}, and must choose.", name(side), slot.level)
        }
        Turn::Retreat { side, level } => {
            format!("{} may leave the ring, or stay for a level {level} attack.", name(side))
        }
        Turn::Over(_) => result(gauntlet, cards).unwrap_or_else(|| {
            let odds = "11 or more on a d20 finds it, and less brings another stalker";
            format!("{} must search for the trap door: {odds}.", name(Side::Runner))
        }),
    }
}
