//! `play`, `simulate` and `sheet`, run as a person at a terminal would.

use std::fs::{self, File};
use std::process::Command;

use clothesline::import::{Character, Sport};
use serde_json::Value;
use tempfile::TempDir;

const RACER: &str = include_str!("import/samples/racer.toml");

/// An empty folder with a few characters in it.
struct Terminal(TempDir);

struct Ran {
    succeeded: bool,
    out: String,
    errors: String,
}

impl Terminal {
    fn new() -> Terminal {
        let terminal = Terminal(TempDir::new().unwrap());
        terminal.write("racer.txt", include_str!("import/samples/chat.txt"));
        terminal.write("card.txt", include_str!("import/samples/card.txt"));
        terminal.write("anvil.txt", "Name: Anvil\nSpd 40\nHeavyweight: yes");
        terminal
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn run(&self, arguments: &str, typed: &str, threads: u8) -> Ran {
        self.write("typed", typed);
        let output = Command::new(env!("CARGO_BIN_EXE_clothesline"))
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env("RAYON_NUM_THREADS", threads.to_string())
            .stdin(File::open(self.0.path().join("typed")).unwrap())
            .output()
            .unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Ran {
            succeeded: output.status.success(),
            out: text(output.stdout),
            errors: text(output.stderr),
        }
    }

    fn play(&self, arguments: &str, typed: &str) -> String {
        let ran = self.run(arguments, typed, 2);
        assert!(ran.succeeded, "{}", ran.errors);
        ran.out
    }

    /// The JSON of a simulation, which must not depend on the number of threads.
    fn simulate(&self, arguments: &str) -> Value {
        let arguments = format!("simulate {arguments} --trials 1100 --seed 5 --json");
        let [one, three] = [1, 3].map(|threads| self.run(&arguments, "", threads));
        assert!(one.succeeded, "{}", one.errors);
        assert_eq!(one.out, three.out);
        serde_json::from_str(&one.out).unwrap()
    }

    fn refuses(&self, arguments: &str, words: &str) {
        let ran = self.run(arguments, "", 1);
        assert!(!ran.succeeded && ran.out.is_empty(), "{arguments}");
        assert!(ran.errors.contains(words), "{words:?} is not in: {}", ran.errors);
    }
}

fn keys(object: &Value) -> Vec<&str> {
    let mut keys: Vec<&str> = object.as_object().unwrap().keys().map(String::as_str).collect();
    keys.sort_unstable();
    keys
}

fn counts(list: &Value) -> Vec<u64> {
    list.as_array().unwrap().iter().map(|count| count.as_u64().unwrap()).collect()
}

#[test]
fn enter_alone_plays_a_race_to_its_result() {
    let out = Terminal::new().play("play --laps 2 --rivals 2 --seed 1", &"\n".repeat(200));
    assert!(out.contains("Choose attack") && out.contains("Rematch") && out.contains("Seed: "));
    assert!(!out.contains("**") && !out.contains("<@"), "{out}");
}

#[test]
fn enter_alone_plays_a_running_man_with_ones_own_card() {
    let out = Terminal::new().play("play --character card.txt --seed 1", &"\n".repeat(500));
    assert!(out.contains("Iris Cage") && out.contains("Quadrant 1") && out.contains("Rematch"));
}

#[test]
fn a_game_is_saved_on_quitting_and_taken_up_again() {
    let terminal = Terminal::new();
    let first = terminal.play("play --character racer.txt", "nonsense\n99\nq\n");
    assert!(first.contains("The dice are sealed") && first.contains("Saved."));
    let second = terminal.play("play", "q\n");
    assert!(second.contains("Waiting for Tally Renner") && !second.contains("The dice are sealed"));
}

#[test]
fn simulate_race_counts_wins_and_finishes() {
    let json = Terminal::new().simulate("race racer.txt anvil.txt --laps 1 --style sprinter");
    assert_eq!((keys(&json), &json["trials"]), (vec!["runners", "trials"], &1100.into()));
    let [racer, anvil] = &json["runners"].as_array().unwrap()[..] else { panic!("{json}") };
    assert_eq!(keys(racer), ["finishes", "mean_time_s", "name", "wins"]);
    assert_eq!((&racer["name"], &racer["wins"]), (&"Tally Renner".into(), &1100.into()));
    assert_eq!(anvil["wins"], 0);
}

#[test]
fn simulate_bout_gives_every_bout_to_one_side() {
    let json = Terminal::new().simulate("bout card.txt card.txt --match cage --style plain");
    assert_eq!(keys(&json), ["mean_moves", "trials", "wins"]);
    assert_eq!(counts(&json["wins"]).iter().sum::<u64>(), 1100);
}

#[test]
fn simulate_running_man_counts_how_far_the_runner_gets() {
    let arguments = "running-man --runner card.txt --stalker card.txt --style plain --clock game";
    let json = Terminal::new().simulate(arguments);
    assert_eq!(keys(&json), ["mean_moves", "reached", "runner_wins", "trials"]);
    let mut survivors = counts(&json["reached"]);
    survivors.extend(json["runner_wins"].as_u64());
    assert_eq!((survivors.len(), survivors[0]), (5, 1100));
    assert!(survivors.is_sorted_by(|more, fewer| more > fewer));
}

#[test]
fn without_json_a_simulation_prints_a_table_and_takes_stock_names() {
    let racers = Character::stock().filter(|stock| stock.sport() == Sport::Race);
    let name = racers.map(|stock| stock.name().to_string()).next().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_clothesline"));
    let output =
        command.args(["simulate", "race", &name, &name, "--quick", "--trials", "50"]).output();
    let table = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(table.contains("Wins") && table.contains("(50 trials)"));
    assert_eq!(table.matches(&name).count(), 2);
}

#[test]
fn sheet_prints_a_typed_character_as_toml() {
    assert_eq!(Terminal::new().play("sheet racer.txt", ""), RACER);
}

#[test]
fn bad_arguments_are_named_on_standard_error() {
    let terminal = Terminal::new();
    terminal.write("bad.txt", "Name: Vex\nSpd 0");
    terminal.refuses("sheet bad.txt", "bad.txt: Line 2");
    terminal.refuses("sheet nowhere.txt", "cannot read nowhere.txt");
    terminal.refuses("simulate race racer.txt", "2 to 10");
    terminal.refuses("simulate race racer.txt card.txt", "Iris Cage is a wrestler");
    terminal.refuses("simulate race racer.txt Nobody", "stock");
    terminal.refuses("simulate bout card.txt --match cage", "two cards");
    terminal.refuses("simulate bout card.txt card.txt --match pillow", "widowmaker");
    terminal.refuses("simulate running-man --runner card.txt --stalker card.txt card.txt", "not 2");
    terminal.refuses("play race --character card.txt", "for Running Man");
}
