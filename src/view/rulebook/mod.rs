//! The rules for players to look up. `/rules` and the guides under `docs/` print the same pages.
//!
//! The pages are written in `assets/rules/`. Each opens with `@@ key | title | synonyms`, and its
//! `{placeholders}` are filled from the games' own data.

mod search;
mod tables;

use std::sync::LazyLock;

pub use search::search;

use super::text::fill;
use crate::import::Sport;

#[derive(Debug, PartialEq, Eq)]
pub struct Page {
    /// Unique across both games. For a special match it is the match's id.
    pub key: &'static str,
    pub title: &'static str,
    pub sport: Sport,
    /// Discord markdown of at most 3,500 characters, without the title.
    pub text: String,
    synonyms: &'static str,
}

const SOURCES: [(Sport, &str); 2] = [
    (Sport::Race, include_str!("../../assets/rules/murderthon.md")),
    (Sport::RunningMan, include_str!("../../assets/rules/running-man.md")),
];

/// Murderthon's pages and then Running Man's, each starting with an overview.
pub fn pages() -> &'static [Page] {
    static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
        let printed = tables::placeholders();
        let values: Vec<(&str, &str)> =
            printed.iter().map(|(key, text)| (&**key, &**text)).collect();
        let page = |sport: Sport, source: &'static str| {
            let (heading, text) = source.split_once('\n')?;
            let mut parts = heading.split('|').map(str::trim);
            let (key, title, synonyms) = (parts.next()?, parts.next()?, parts.next()?);
            Some(Page { key, title, sport, text: fill(text.trim(), &values), synonyms })
        };
        let sources =
            SOURCES.iter().flat_map(|&(sport, all)| all.split("@@").map(move |one| (sport, one)));
        sources.filter_map(|(sport, source)| page(sport, source)).collect()
    });
    &PAGES
}

/// One game's pages as a single document, for `docs/`.
pub fn guide(sport: Sport) -> String {
    let pages: Vec<&Page> = pages().iter().filter(|page| page.sport == sport).collect();
    let link = |page: &&Page| {
        let anchor = page.title.to_lowercase().replace('\'', "").replace(' ', "-");
        format!("[{}](#{anchor})", page.title)
    };
    let section = |page: &&Page| format!("## {}\n\n{}\n\n", page.title, page.text);
    let (opening, rules) = pages.split_at(pages.len().min(2));
    format!(
        "<!-- Made from src/assets/rules/ by UPDATE_GUIDES=1 cargo test --test rulebook -->\n\n\
         # {sport}\n\n{}## The rules\n\nEach of these is also a topic of `/rules`. To bring \
         your own character, see [Characters](characters.md).\n\n{}\n\n{}\n",
        opening.iter().map(section).collect::<String>(),
        rules.iter().map(link).collect::<Vec<_>>().join(" ·\n"),
        rules.iter().map(section).collect::<String>().trim_end(),
    )
}
