//! What fills the pages' placeholders: the marks, and each chart and table from the games' data.

use crate::race::{Grip, STOCK_WEAPONS, StockWeapon};
use crate::running_man::{
    Chart, ChartResult, ChartRow, Choice, ChoiceOption, Item, Letter, Role, Special, tables,
};
use crate::view::text::{listed, signed};

const HOUSE: &str = "**Our house ruling:**";
const BASE: &str = "**Base game, as players report it:**";
const MARKS: &str = "On these pages, plain text is the published rule. \"Base game\" marks a rule \
    of the underlying game, as its players report it. \"Our house ruling\" marks what we decided \
    where the published text is silent or unclear. A mark holds until the next one.";
const CHART_RULE: &str = "The victim rolls 2d6, and reads the column of his own letter for this \
    chart. The thrower wins any comparison that ties. Some special matches replace the chart.";

pub fn placeholders() -> Vec<(String, String)> {
    let tables = tables();
    let device = |item: &Item| match item.bonus {
        0 => format!("{}, which backfires", item.name),
        _ => with_bonus(item),
    };
    let drawn = Special::ALL.into_iter().filter(|special| special.face().is_some());
    let mut values = Vec::from(
        [
            ("house", HOUSE.to_owned()),
            ("base", BASE.to_owned()),
            ("marks", MARKS.to_owned()),
            ("chart rule", format!("{BASE} {CHART_RULE}")),
            ("stock weapons", bulleted(STOCK_WEAPONS.iter().map(stock_weapon))),
            ("draw", by_face(drawn.map(|special| special.title().to_owned()))),
            ("weapons", by_face(tables.weapons.iter().map(with_bonus))),
            ("toys", by_face(tables.toys.iter().map(with_bonus))),
            ("devices", by_face(tables.devices.iter().map(device))),
            ("corners", listed(tables.corners.iter().map(with_bonus))),
            ("knuckles bonus", signed(tables.knuckles.bonus)),
            ("rod bonus", signed(tables.rod.bonus)),
            ("choices", bulleted(Choice::ALL.into_iter().map(choice))),
        ]
        .map(|(key, text)| (key.to_owned(), text)),
    );
    values.extend(Special::ALL.map(|special| (format!("{special} terms"), terms(special))));
    values.extend(Chart::ALL.map(|chart| {
        let rows = tables.chart(chart).iter().map(|row| chart_row(chart, row));
        (format!("{} chart", chart_name(chart)), bulleted(rows))
    }));
    values
}

fn with_bonus(item: &Item) -> String {
    format!("{} {}", item.name, signed(item.bonus))
}

fn bulleted(lines: impl Iterator<Item = String>) -> String {
    lines.map(|line| format!("- {line}")).collect::<Vec<_>>().join("\n")
}

fn by_face(lines: impl Iterator<Item = String>) -> String {
    bulleted(lines.zip(1..).map(|(line, face): (String, u8)| format!("`{face}` {line}")))
}

fn stock_weapon(&StockWeapon { name, grip, stats }: &StockWeapon) -> String {
    let traits = [
        (grip == Grip::Thrown, ", thrown"),
        (stats.cuts, ", cuts"),
        (stats.fells, ", may knock down"),
    ];
    let traits: String =
        traits.into_iter().filter_map(|(has, words)| has.then_some(words)).collect();
    format!("**{name}**: {}{traits}", stats.damage)
}

/// What every special match settles in one way or another.
fn terms(special: Special) -> String {
    format!(
        "Drawn on a d10 roll of {}. {} It has {}.",
        special.face().unwrap_or_default(),
        match special.is_cage() {
            true => "It is a cage bout, so falls are scored against Cage.",
            false => "Falls are scored against the fatigue PIN.",
        },
        match special.is_strict() {
            true => "disqualifications and count-outs",
            false => "no disqualifications or count-outs",
        },
    )
}

fn choice(choice: Choice) -> String {
    let [first, second] = tables().choice(choice).each_ref().map(|option| match option {
        ChoiceOption::Chart(chart) => format!("the {} chart", chart_name(*chart)),
        ChoiceOption::Move { name, base, against, level } => {
            format!("{name} ({base} + {against:?}, level {level})")
        }
    });
    format!("**{}**: {first}, or {second}", choice.letter())
}

fn chart_name(chart: Chart) -> &'static str {
    chart.title().rsplit(' ').next().unwrap_or_default()
}

fn chart_row(chart: Chart, row: &ChartRow) -> String {
    let spans = Letter::ALL.into_iter().filter_map(|letter| match row.span(letter)? {
        (low, high) if low == high => Some(format!("`{letter} {low}`")),
        (low, high) => Some(format!("`{letter} {low}–{high}`")),
    });
    format!("{} {}.", spans.collect::<Vec<_>>().join(" "), outcome(chart, row.result))
}

fn outcome(chart: Chart, result: ChartResult) -> String {
    let who = |role: Role| if role == Role::Victim { "The victim" } else { "The thrower" };
    match result {
        ChartResult::Attacks(role, level) => format!("{} attacks at level {level}", who(role)),
        ChartResult::Pin(role) => format!("{} makes a pin roll", who(role)),
        ChartResult::Chart(Role::Victim, next) if next == chart => "The victim rolls again".into(),
        ChartResult::Chart(role, next) => {
            format!("{} becomes the victim of the {} chart", who(role), chart_name(next))
        }
        ChartResult::ThrowerDefends => "The thrower rolls level 3 defense".into(),
        ChartResult::BetterAttribute(attribute, level) => {
            format!("The better {attribute:?} attacks at level {level}")
        }
        ChartResult::BetterLetter => {
            format!("The better {} letter attacks at level 3", chart_name(chart))
        }
        ChartResult::Foul(role) => {
            format!("{} makes a DQ roll, then attacks at level 3", who(role))
        }
        ChartResult::Brawl => "Both make DQ rolls, then a coin says who attacks at level 3".into(),
        ChartResult::CountOut => "The victim makes a count-out roll".into(),
        ChartResult::RefereeDown => {
            "The referee is down, and the thrower attacks at level 3".into()
        }
    }
}
