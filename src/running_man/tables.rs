//! The charts, choices, weapons and toys, read from their asset on first use.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Attribute, Chart, Choice, Letter, Level};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Item {
    pub name: String,
    pub bonus: u8,
}

/// A weapon of the d10 table, by its face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weapon(pub u8);

impl Weapon {
    pub fn item(self) -> &'static Item {
        by_face(&tables().weapons, self.0)
    }
}

pub(super) fn by_face<T, const SIDES: usize>(table: &[T; SIDES], face: u8) -> &T {
    &table[usize::from(face.wrapping_sub(1)).min(SIDES - 1)]
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChoiceOption {
    Chart(Chart),
    /// Works on 2d6 at or under `base` plus the opponent's attribute.
    Move {
        name: String,
        base: u8,
        against: Attribute,
        level: Level,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Victim,
    Thrower,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChartResult {
    Attacks(Role, Level),
    /// He makes a pin roll.
    Pin(Role),
    /// He is the victim of this chart.
    Chart(Role, Chart),
    /// The thrower rolls level 3 defense.
    ThrowerDefends,
    /// The better attribute attacks at this level. Ties go to the thrower.
    BetterAttribute(Attribute, Level),
    /// The better letter for this chart attacks at level 3. Ties go to the thrower.
    BetterLetter,
    /// He makes a DQ roll, then attacks at level 3.
    Foul(Role),
    /// Both make DQ rolls, then a coin says who attacks at level 3.
    Brawl,
    /// The victim makes a count-out roll.
    CountOut,
    /// The referee is down, and the thrower attacks at level 3.
    RefereeDown,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChartRow {
    pub result: ChartResult,
    a: Option<(u8, u8)>,
    b: Option<(u8, u8)>,
    c: Option<(u8, u8)>,
}

impl ChartRow {
    /// The lowest and highest 2d6 that reach this row in a column.
    pub fn span(&self, letter: Letter) -> Option<(u8, u8)> {
        [self.a, self.b, self.c][letter as usize]
    }
}

#[derive(Debug, Deserialize)]
struct Charts {
    ropes: Vec<ChartRow>,
    turnbuckle: Vec<ChartRow>,
    ring: Vec<ChartRow>,
    deathjump: Vec<ChartRow>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    /// By d10.
    pub weapons: [Item; 10],
    pub knuckles: Item,
    pub rod: Item,
    pub corners: [Item; 4],
    /// By d20.
    pub toys: [Item; 20],
    /// By d6. The one with no bonus backfires.
    pub devices: [Item; 6],
    choices: [[ChoiceOption; 2]; 8],
    charts: Charts,
}

impl Tables {
    pub fn choice(&self, choice: Choice) -> &[ChoiceOption; 2] {
        &self.choices[choice as usize]
    }

    pub fn device(&self, face: u8) -> &Item {
        by_face(&self.devices, face)
    }

    pub fn chart(&self, chart: Chart) -> &[ChartRow] {
        match chart {
            Chart::Ropes => &self.charts.ropes,
            Chart::Turnbuckle => &self.charts.turnbuckle,
            Chart::Ring => &self.charts.ring,
            Chart::Deathjump => &self.charts.deathjump,
        }
    }
}

#[expect(clippy::expect_used, reason = "the asset is embedded, and the tests load it")]
pub fn tables() -> &'static Tables {
    static TABLES: LazyLock<Tables> = LazyLock::new(|| {
        toml::from_str(include_str!("../assets/running-man-tables.toml")).expect("valid tables")
    });
    &TABLES
}

impl Chart {
    /// What a victim with this letter gets for a 2d6 total.
    #[expect(clippy::expect_used, reason = "a test shows that every column covers 2 to 12")]
    pub fn result(self, letter: Letter, total: u8) -> ChartResult {
        // Simulations come here too often to search the rows each time.
        static BY_TOTAL: LazyLock<[[[ChartResult; 11]; 3]; 4]> = LazyLock::new(|| {
            let find = |chart: Chart, letter: Letter, total: u8| {
                let reaches = |(low, high): (u8, u8)| (low..=high).contains(&total);
                let mut rows = tables().chart(chart).iter();
                rows.find(|row| row.span(letter).is_some_and(reaches)).expect("a row").result
            };
            Chart::ALL.map(|chart| {
                Letter::ALL
                    .map(|letter| std::array::from_fn(|at| find(chart, letter, at as u8 + 2)))
            })
        });
        BY_TOTAL[self as usize][letter as usize][usize::from(total.clamp(2, 12) - 2)]
    }
}
