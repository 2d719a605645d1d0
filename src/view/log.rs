//! A whole game for reading, made from its stored events.

use std::fmt::Write;

use super::announce::commentary;
use super::naming::{controller, heading};
use super::text::{escape, plain};
use super::{race, ruling, running_man};
use crate::table::{Action, Cast, Events, Input, Proof, Ruling, Step, Table, standing};

pub fn readable(table: &Table, proof: &Proof) -> String {
    let cast = &table.cast;
    let mut text = format!("{}\n\n", heading(table));
    for member in &cast.members {
        let _ =
            writeln!(text, "{} ({})", escape(member.name().as_str()), controller(&member.control));
    }
    let _ = writeln!(text, "\nSHA-256 of the seed: {}", proof.seed_hash);
    let _ = match proof.seed {
        Some(seed) => {
            writeln!(text, "Seed: {}\nLog fingerprint: {}", seed.reveal(), proof.fingerprint.hex())
        }
        None => writeln!(
            text,
            "The game is still running. Its seed is withheld, and so is every step of a race's open round."
        ),
    };

    let kept = standing(&proof.steps);
    text += "\nTHE GAME\n";
    let events: Events = kept.iter().map(|step| &step.events).collect();
    for passage in commentary(&events, cast) {
        let _ = writeln!(text, "{}", passage.text);
    }

    text += "\nEVERY STEP, FOR THE JUDGES\n";
    for step in &proof.steps {
        let stands = kept.binary_search_by_key(&step.number, |kept| kept.number).is_ok();
        let undone = if stands || outlasts_undo(&step.input) { "" } else { " (undone)" };
        let dice: String =
            step.dice.iter().map(|die| format!(" d{}={}", die.sides, die.face)).collect();
        let by = format!("{:?}", step.by).to_lowercase();
        let _ = writeln!(text, "{}. {by}: {}{undone}{dice}", step.number, input(step, cast));
    }
    plain(&text)
}

/// Undo restores the position, and leaves the rulings that are about the table.
fn outlasts_undo(input: &Input) -> bool {
    use Ruling::{Pace, Pause, Replace, Resume, Undo};
    matches!(
        input,
        Input::Ruling { ruling: Undo { .. } | Replace { .. } | Pace(_) | Pause | Resume, .. }
    )
}

fn input(step: &Step, cast: &Cast) -> String {
    match &step.input {
        Input::Start(_) => "The game starts.".to_owned(),
        Input::Action(Action::Race { race }) => race::action(race, &cast.sheets()),
        Input::Action(Action::RunningMan { running_man }) => {
            running_man::action(running_man, &cast.cards())
        }
        Input::Ruling { ruling, remark } => ruling::announce(cast, *ruling, *remark),
    }
}
