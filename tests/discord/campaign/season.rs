use std::collections::BTreeMap;

use clothesline::running_man::Awaiting;
use clothesline::table::Stage;
use serde_json::{Value, json};

use super::league::{League, STALKERS, assert_has, racer};
use crate::stand_in::User;

/// Points, starts and wins by name, counted here from what each game must have come to.
#[derive(Clone, Debug, Default, PartialEq)]
struct Tally(BTreeMap<String, [u64; 3]>);

impl Tally {
    fn add(&mut self, name: &str, points: u64, won: bool) {
        let [total, starts, wins] = self.0.entry(name.to_owned()).or_default();
        (*total, *starts, *wins) = (*total + points, *starts + 1, *wins + u64::from(won));
    }

    fn add_race(&mut self, best_first: &[&str]) {
        for (name, points) in best_first.iter().zip([7, 3, 0]) {
            self.add(name, points, points == 7);
        }
    }

    fn of(standings: &Value) -> Tally {
        let row = |row: &Value| {
            let figures = ["points", "starts", "wins"].map(|key| row[key].as_u64().unwrap());
            (row["name"].as_str().unwrap().to_owned(), figures)
        };
        Tally(standings.as_array().unwrap().iter().map(row).collect())
    }
}

/// Nobody attacks, so the faster runner wins, in 1500 / Speed seconds a lap.
async fn run_race(club: &League, players: &[User], options: Value) -> String {
    club.gm_race(players, options).await;
    while club.table(club.track).await.stage() == Stage::Running {
        club.say(club.awaited(club.track).await[0], "run", json!({"rounds": 20})).await;
    }
    club.board(club.track).await.text()
}

async fn export(club: &League) -> (String, Value) {
    let files = club.ask(club.cy, "campaign export").await.message.files;
    (files[0].text().to_owned(), serde_json::from_slice(&files[1].data).unwrap())
}

fn holders(export: &Value, title: &str) -> Vec<(String, u64)> {
    let lineage = export["titles"].as_array().unwrap().iter().find(|each| each["title"] == title);
    let reign = |reign: &Value| {
        (reign["holder"].as_str().unwrap().to_owned(), reign["defences"].as_u64().unwrap())
    };
    lineage.unwrap()["reigns"].as_array().unwrap().iter().map(reign).collect()
}

#[tokio::test]
async fn a_season_of_both_games_matches_a_separate_count() {
    let mut club = League::open(41).await;
    let (track, gm, ann, bob, cy) = (club.track, club.gm, club.ann, club.bob, club.cy);
    for (user, name, speed) in [(ann, "=1+1", 100), (bob, "龍", 120), (cy, "_a_, b", 75)] {
        club.import(user, track, &racer(name, speed)).await;
    }
    club.sign_wrestlers().await;
    club.approve(&["=1+1", "龍", "_a_, b", "Iris", "Axe", "Buzz", "Claw", "Dynamo"]).await;
    club.say(gm, "campaign start", json!({"name": "@Spring"})).await;
    let (mut racers, mut wrestlers) = (Tally::default(), Tally::default());
    let belt = |laps: u8, title: &str| json!({"laps": laps, "ranked": true, "title": title});

    let told = run_race(&club, &[ann, cy], belt(2, "Iron Belt")).await;
    assert_has(&told, "**=1+1** sets the track record for 2 laps: **0:30.0**");
    assert_has(&told, "**=1+1** is the new holder of **Iron Belt**");
    racers.add_race(&["=1+1", "_a_, b"]);
    // New points count for the games already played too.
    let points = json!({"race_points": "7, 3", "runner_points": 20, "stalker_points": 5});
    club.say(gm, "campaign settings", points).await;
    assert_has(&run_race(&club, &[cy, ann], belt(2, "iron belt")).await, "**=1+1** keeps");
    racers.add_race(&["=1+1", "_a_, b"]);
    let before_the_upset = racers.clone();
    assert_has(&run_race(&club, &[ann, bob, cy], belt(2, "Iron Belt")).await, "**龍** is the new");
    racers.add_race(&["龍", "=1+1", "_a_, b"]);
    let upset = club.table(track).await.id.0;
    run_race(&club, &[bob, cy], json!({"laps": 1})).await;
    club.restart().await;

    // Stopped in quadrant 2, she gives a win to the stalker whom she beat as well.
    club.gauntlet(json!({"ranked": true, "title": "Zone"})).await;
    club.rule("decide", json!({"winner": "Iris"})).await;
    club.rule("decide", json!({"winner": "Buzz"})).await;
    wrestlers.add("Iris", 0, false);
    STALKERS.iter().for_each(|name| wrestlers.add(name, 5, true));
    club.gauntlet(json!({"ranked": true, "title": "Zone"})).await;
    while club.table(track).await.stage() == Stage::Running {
        let game = club.wrestling().await;
        if game.awaiting() == Awaiting::Search {
            club.ask(ann, "runner search-trapdoor").await;
            continue;
        }
        if game.stalker().0 > 4 {
            let cast = club.table(track).await.cast;
            wrestlers.add(cast.names()[game.stalker().index()].as_str(), 0, false);
        }
        club.rule("decide", json!({"winner": "Iris"})).await;
    }
    wrestlers.add("Iris", 20, true);
    STALKERS.iter().for_each(|name| wrestlers.add(name, 0, false));
    club.ask(gm, "race status").await;
    club.restart().await;

    let (csv, all) = export(&club).await;
    let standings = &all["seasons"][0]["standings"];
    assert_eq!(Tally::of(&standings["race"]), racers);
    assert_eq!(Tally::of(&standings["running_man"]), wrestlers);
    assert_eq!(club.number("SELECT count(*) FROM result").await, 5);
    assert_eq!(holders(&all, "Iron Belt"), [("=1+1".to_owned(), 1), ("龍".to_owned(), 0)]);
    assert_eq!(holders(&all, "Zone"), [("Buzz".to_owned(), 0), ("Iris".to_owned(), 0)]);
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(csv.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), all["results"].as_array().unwrap().len());
    let cells = |row: usize| [1, 7, 10, 11, 12].map(|column| &rows[row][column]);
    assert_eq!(cells(4), ["'@Spring", "龍", "1", "25.0", "7"]);
    assert_eq!(cells(5), ["'@Spring", "'=1+1", "2", "30.0", "3"]);
    assert_eq!(cells(6), ["'@Spring", "_a_, b", "3", "40.0", "0"]);

    let shown = async |command: &str, options: Value| {
        let answer = club.say(cy, &format!("campaign {command}"), options).await;
        assert!(!answer.is_private(), "{}", answer.text());
        answer.text()
    };
    let table = shown("standings", json!({})).await;
    assert_has(&table, "` 1` **=1+1** (ann) · **17 points** · 2 wins in 3 races");
    assert_has(&table, r"` 3` **\_a\_, b** (cy) · **6 points** · 0 wins in 3 races");
    assert_has(&table, "` 1` **Iris** (ann) · **20 points** · won 1, lost 1");
    assert!(!shown("standings", json!({"sport": "race"})).await.contains("Iris"));
    assert_has(&shown("records", json!({})).await, "2 laps: **0:25.0** by **龍**");
    assert_has(&shown("records", json!({})).await, "**4:30.2**, is the mark to beat");
    assert_has(&shown("titles", json!({})).await, "**Iron Belt** (Murderthon): **龍**");
    assert_eq!(shown("history", json!({})).await.matches("won by").count(), 5);
    let career =
        club.autocomplete(cy, track, "campaign history", "character", json!({"character": "=1"}));
    let career = shown("history", json!({"character": career.await.choices[0].value})).await;
    assert_has(&career, "2 wins in 3 ranked games");

    let void = json!({"game": upset, "reason": "Doping"});
    club.refuses(bob, "campaign void", void.clone(), "for a GM").await;
    club.refuses(gm, "campaign void", json!({"game": upset + 1}), "not a finished ranked").await;
    assert_has(&club.say(gm, "campaign void", void.clone()).await.text(), "Reason: Doping");
    club.refuses(gm, "campaign void", void, "void already").await;
    let (_, voided) = export(&club).await;
    assert_eq!(Tally::of(&voided["seasons"][0]["standings"]["race"]), before_the_upset);
    assert_eq!(holders(&voided, "Iron Belt"), [("=1+1".to_owned(), 1)]);
    assert_has(&shown("records", json!({})).await, "**0:30.0** by **=1+1** · game 1,");
    club.say(gm, "campaign void", json!({"game": upset, "restore": true})).await;
    assert_eq!(export(&club).await.1, all);

    assert_has(&club.ask(gm, "campaign end").await.text(), "**17 points**");
    assert_has(&club.ask(gm, "campaign start").await.text(), "by place: 7, 3.");
    assert_has(&shown("standings", json!({})).await, "No results yet");
    assert_eq!(shown("standings", json!({"season": 1})).await, table);
    assert_has(&shown("titles", json!({})).await, "(Murderthon): **龍**");
    club.refuses(cy, "campaign export", json!({"season": 2}), "nothing to export").await;
}

#[tokio::test]
async fn a_season_is_kept_by_gms_and_cannot_end_under_a_ranked_game() {
    let club = League::open(42).await;
    let (track, gm, ann, bob) = (club.track, club.gm, club.ann, club.bob);
    let role = club.role(club.server, "referees");
    let refused = async |user: User, command: &str, options: Value, words: &str| {
        let answer = club.say(user, command, options).await;
        assert!(answer.is_private(), "{command}");
        assert_has(&answer.text(), words);
    };
    refused(gm, "race start", json!({"ranked": true}), "none is open").await;
    refused(gm, "campaign end", json!({}), "no season open").await;
    refused(ann, "campaign standings", json!({}), "no season open").await;
    refused(ann, "campaign start", json!({}), "for a GM").await;
    assert_has(&club.ask(gm, "campaign start").await.text(), "Season 1 begins");
    refused(gm, "campaign start", json!({}), "still open").await;
    refused(ann, "campaign end", json!({}), "for a GM").await;
    refused(ann, "race start", json!({"ranked": true}), "for a GM").await;
    refused(ann, "campaign standings", json!({"season": 2}), "no such season").await;
    refused(ann, "campaign history", json!({"character": "Oak"}), "Nobody called").await;
    refused(ann, "campaign settings", json!({"runner_points": 99}), "for a GM").await;
    refused(
        gm,
        "campaign settings",
        json!({"race_points": "9, -1", "gm_role": role}),
        "cannot read",
    )
    .await;
    let unchanged = "Manage Server.\nRace points by place: 10, 6, 4, 3, 2, 1. Running Man: 10 for";
    assert_has(&club.ask(ann, "campaign settings").await.text(), unchanged);
    club.say(gm, "campaign settings", json!({"gm_role": role})).await;
    club.set_role(ann, role, true);
    refused(ann, "campaign settings", json!({"clear_role": true}), "Only someone with").await;

    club.say(gm, "race start", json!({"ranked": true, "laps": 5})).await;
    refused(bob, "race join", json!({}), "not approved").await;
    refused(gm, "campaign end", json!({}), "Ranked games are still open: game 1").await;
    let side = club.channel(club.server, "side");
    club.start_race(side, &[ann, bob], json!({"title": "Secret Cup"})).await;
    club.slash(ann, side, "run", json!({})).await;
    let games = club.ask(bob, "campaign games").await.text();
    assert_has(&games, &format!("<#{track}> Murderthon · ranked game 1: in its lobby."));
    assert_has(&games, "Secret Cup · Murderthon · game 2: ⏳ Waiting for **Birch** (bob).");
    assert!(!club.ask(club.cy, "campaign games").await.text().contains("Secret Cup"));
    refused(club.cy, "replay", json!({"game": 2}), "no game 2 that you can see").await;

    // A quick race scores, but it has no distance and no time.
    club.approve(&["Ash", "Birch"]).await;
    club.ask(ann, "race join").await;
    club.ask(bob, "race join").await;
    club.ask(gm, "race quick").await;
    let (_, all) = export(&club).await;
    assert_eq!(
        (&all["results"][0]["points"], &all["results"][0]["laps"]),
        (&json!(10), &Value::Null)
    );
    assert_eq!(all["records"], json!([]));
    assert_has(&club.ask(ann, "campaign end").await.text(), "final standings");
}
