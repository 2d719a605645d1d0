use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;

use super::{CharacterKey, GameResult, Points};
use crate::basics::Name;
use crate::import::Sport;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    /// Those level on points and wins share it.
    pub rank: usize,
    pub name: Name,
    pub player: Option<String>,
    pub points: u32,
    pub starts: u32,
    pub wins: u32,
    pub best_place: Option<u8>,
}

/// One sport's table from `results`, which come oldest first. Each name is its latest.
pub fn standings<'a>(
    results: impl IntoIterator<Item = &'a GameResult>,
    sport: Sport,
    points: &Points,
) -> Vec<Standing> {
    let mut careers: HashMap<&CharacterKey, Standing> = HashMap::new();
    for entry in results.into_iter().filter(|r| r.sport == sport).flat_map(|r| &r.field) {
        let before = careers.get(&entry.key);
        let standing = Standing {
            rank: 0,
            name: entry.name.clone(),
            player: entry.player.clone(),
            points: before.map_or(0, |s| s.points) + points.earned_by(entry.finish),
            starts: before.map_or(0, |s| s.starts) + 1,
            wins: before.map_or(0, |s| s.wins) + u32::from(entry.finish.is_win()),
            best_place: before
                .and_then(|s| s.best_place)
                .into_iter()
                .chain(entry.finish.place())
                .min(),
        };
        careers.insert(&entry.key, standing);
    }
    let merit = |standing: &Standing| Reverse((standing.points, standing.wins));
    let mut rows: Vec<(&CharacterKey, Standing)> = careers.into_iter().collect();
    rows.sort_by_cached_key(|(key, standing)| (merit(standing), standing.name.key(), *key));
    let mut table: Vec<Standing> = Vec::with_capacity(rows.len());
    for (_, standing) in rows {
        let level = table.last().filter(|above| merit(above) == merit(&standing));
        let rank = level.map_or(table.len() + 1, |above| above.rank);
        table.push(Standing { rank, ..standing });
    }
    table
}
