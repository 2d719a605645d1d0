//! A wrestler's card, to read.

use crate::running_man::{Attribute, Card, Chart, Level, Slot};
use crate::view::text::{escape, signed};

pub fn card(card: &Card) -> String {
    let profile = card.profile();
    let [ropes, turnbuckle, ring, deathjump] = Chart::ALL.map(|chart| profile.letter(chart));
    let mut lines = vec![
        format!(
            "PIN {} ({}) · Cage {} · DQ {} · Agility {} · Power {}",
            profile.pin(),
            profile.fatigue_pin(),
            profile.cage(),
            profile.dq(),
            signed(profile.attribute(Attribute::Agility)),
            signed(profile.attribute(Attribute::Power)),
        ),
        format!("Ropes {ropes} · Turnbuckle {turnbuckle} · Ring {ring} · Deathjump {deathjump}"),
    ];
    lines.extend(levels("offense", |slot| escape(&card.printed_offense(slot))));
    lines.extend(levels("defense", |slot| slot.of(profile.defense()).to_string()));
    lines.push("-# Lower numbers are better, and A is the best letter.".to_owned());
    lines.join("\n")
}

fn levels(section: &str, entry: impl Fn(Slot) -> String) -> [String; 3] {
    Level::ALL.map(|level| {
        let entries = (1..=6).map(|face| format!("`{face}` {}", entry(Slot { level, face })));
        format!("**Level {level} {section}**\n{}", entries.collect::<Vec<_>>().join("  "))
    })
}
