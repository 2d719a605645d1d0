//! Characters, as they are shown and typed in.

use super::message::{Field, Form, Message};
use super::press::{Entry, Press, Shelf};
use super::text::{bold, counted, escape};
use super::{race, running_man};
use crate::import::{Character, Reading, Sport, name_line};

/// Without the name, which is its panel's title.
pub fn sheet(character: &Character) -> String {
    match character {
        Character::Racer(sheet) => race::sheet(sheet),
        Character::Wrestler(card) => running_man::card(card),
    }
}

pub fn show(character: &Character, note: String) -> Message {
    let title = format!("{} · {}", escape(character.name().as_str()), character.sport());
    Message { text: note, ..Message::panel(title, sheet(character)) }
}

/// What was read, and everything that was assumed or left out on the way.
pub fn imported(readings: &[Reading], outcome: &str) -> Message {
    let notes = |reading: &Reading| -> Vec<String> {
        let lists = [("Assumed", &reading.assumed), ("Not used", &reading.ignored)];
        let told = lists.into_iter().filter(|(_, items)| !items.is_empty());
        told.map(|(what, items)| format!("{what}: {}", escape(&items.join("; ")))).collect()
    };
    let lines: Vec<String> = match readings {
        [reading] => {
            let sheet = sheet(&reading.character);
            sheet.lines().map(str::to_owned).chain([String::new()]).chain(notes(reading)).collect()
        }
        _ => (readings.iter())
            .map(|reading| {
                let (name, sport) =
                    (bold(reading.character.name().as_str()), reading.character.sport());
                format!("{name} ({sport}) {}", notes(reading).join(". "))
            })
            .collect(),
    };
    let title = match readings {
        [reading] => escape(reading.character.name().as_str()),
        _ => counted(readings.len(), "character"),
    };
    Message { text: outcome.to_owned(), ..Message::list(title, &lines) }
}

fn field(label: &'static str, example: &'static str, is_long: bool) -> Field {
    Field { label, example, value: String::new(), is_long, is_required: true }
}

pub fn paste_form(title: &str, text: String, shelf: Shelf) -> Form {
    let example = "A forum post, a stat block or a typed card, just as it is.";
    let fields = vec![Field { value: text, ..field("Sheet or card", example, true) }];
    Form { title: title.to_owned(), submit: Press::Submit(Entry::Paste, shelf), fields }
}

pub fn new_form(sport: Sport, shelf: Shelf) -> Form {
    let optional = |field: Field| Field { is_required: false, ..field };
    let levels =
        |section: &str| (1..=3).map(|level| format!("Level {level} {section}: \n")).collect();
    let name = field("Name", "At most 32 characters", false);
    let fields = match sport {
        Sport::Race => vec![
            name,
            field("Speed", "1 to 500; most racers have 60 to 110", false),
            optional(field(
                "Attributes and bonuses",
                "P.S. 22, P.P. 20, P.E. 20, S.D.C. 250, H.P. 45, attacks 6, strike +3, parry +3, dodge +3",
                true,
            )),
            optional(field("Weapons: one in hand, two to throw", "sword, bola, shuriken", false)),
        ],
        Sport::RunningMan => vec![
            name,
            Field { value: levels("offense"), ..field("Offense: six a level, like slam - 2, (ch A)", "", true) },
            Field { value: levels("defense"), ..field("Defense: six a level, like dazed - 1, PIN", "", true) },
            Field {
                value: "Ropes B, Turnbuckle B, Ring B, Deathjump B\nDQ 5, PIN 6 (3), Cage 4, Agility 0, Power 0".to_owned(),
                ..field("Ratings: lower is better", "", true)
            },
        ],
    };
    Form {
        title: format!("New character for {sport}"),
        submit: Press::Submit(Entry::New(sport), shelf),
        fields,
    }
}

/// A filled-in form as text for the importer, so that there is one reader for everything.
pub fn typed_text(entry: Entry, values: &[String]) -> String {
    let (Entry::New(sport), [name, rest @ ..]) = (entry, values) else { return values.join("\n") };
    let labels = if sport == Sport::Race { ["Spd: ", "", "Weapons: "] } else { [""; 3] };
    let filled = labels.iter().zip(rest).filter(|(_, value)| !value.trim().is_empty());
    let lines = filled.map(|(label, value)| format!("{label}{value}"));
    [name_line(name)].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
}
