use std::process::Command;

use clothesline::table::{Fingerprint, Flaw, Proof};
use serde_json::{Value, json};

use super::league::{League, assert_has};
use crate::club::PROGRAM;

/// Whether `clothesline verify` passes the file, and all that it prints.
fn verify(file: &Value, options: &[&str]) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.json"), file.to_string()).unwrap();
    let mut command = Command::new(PROGRAM);
    let run = command.current_dir(&folder).args(["verify", "game.json"]).args(options);
    let output = run.output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// Every copy of `value` that has one number, word or flag changed, or one item of a list gone.
fn alterations(value: &Value) -> Vec<Value> {
    match value {
        Value::Null => vec![json!(1)],
        Value::Bool(flag) => vec![json!(!flag)],
        Value::Number(number) => [1, -1].map(|by| json!(number.as_i64().unwrap() + by)).into(),
        Value::String(word) => vec![json!(if word == "dodge" { "parry" } else { "dodge" })],
        Value::Array(items) => (0..items.len())
            .flat_map(|at| {
                let spliced =
                    move |new: &[Value]| json!([&items[..at], new, &items[at + 1..]].concat());
                let changed = alterations(&items[at]).into_iter().map(move |new| spliced(&[new]));
                changed.chain([spliced(&[])])
            })
            .collect(),
        Value::Object(fields) => (fields.iter())
            .flat_map(|(key, field)| {
                alterations(field).into_iter().map(move |new| {
                    let mut copy = value.clone();
                    copy[key] = new;
                    copy
                })
            })
            .collect(),
    }
}

/// What a forger who has read our source would do.
fn reseal(proof: &mut Proof) {
    proof.fingerprint = Fingerprint::default();
    for step in &mut proof.steps {
        proof.fingerprint = proof.fingerprint.after(step);
        step.check = proof.fingerprint.check();
    }
}

fn every_alteration_fails_and_names_its_step(honest: &Proof) {
    let file = serde_json::to_value(honest).unwrap();
    let mut tried = 0;
    for (at, step) in honest.steps.iter().enumerate() {
        for altered in alterations(&file["steps"][at]) {
            let mut forged = file.clone();
            forged["steps"][at] = altered.clone();
            let read = Proof::read(forged.to_string().as_bytes());
            let flaw = read.clone().and_then(|proof| proof.verify(None)).err();
            let words = flaw.unwrap_or_else(|| panic!("this passed: {altered}")).to_string();
            let named = words.split([' ', ':']).take(2).collect::<Vec<_>>();
            assert_eq!(named, ["step", &step.number.to_string()], "{words}");
            tried += 1;

            // With the hashes made good, a die or a result still fails, and any change shows in
            // the fingerprint.
            let Ok(mut forged) = read else { continue };
            reseal(&mut forged);
            let new = &forged.steps[at];
            let outcome_changed = new.dice != step.dice || new.events != step.events;
            let fails = forged.verify(None).is_err();
            assert!(fails || !outcome_changed, "this passed: {altered}");
            assert!(forged == *honest || forged.fingerprint != honest.fingerprint);
        }
    }
    assert!(tried > 200, "{tried}");
}

#[tokio::test]
async fn a_race_is_reviewed_without_its_secrets_and_then_with_its_proof() {
    let club = League::open(51).await;
    let (track, ann, bob) = (club.track, club.ann, club.bob);
    assert_has(&club.ask(ann, "replay").await.text(), "No game has been played");
    club.start_race(track, &[ann, bob], json!({"laps": 1})).await;
    let review = async || {
        let answer = club.ask(bob, "replay").await;
        assert!(answer.is_private());
        [0, 1].map(|file| answer.files[file].text().to_owned())
    };
    let at_the_gun = review().await;
    club.say(ann, "attack clothesline", json!({"target": "Birch"})).await;
    assert_eq!(review().await, at_the_gun);
    club.ask(bob, "run").await;
    assert_eq!(review().await, at_the_gun);
    club.ask(bob, "dodge").await;
    let during = review().await;
    assert_has(&during[0], "clothesline");
    let (passes, said) = verify(&serde_json::from_str(&during[1]).unwrap(), &[]);
    assert!(passes);
    assert_has(&said, "The dice were NOT checked");

    club.play_to_the_end(track).await;
    let proof = club.proof(track).await;
    let seed = proof.seed.unwrap().reveal();
    assert!(!during.concat().contains(&seed) && review().await[0].contains(&seed));
    every_alteration_fails_and_names_its_step(&proof);

    let file = serde_json::to_value(&proof).unwrap();
    let (passes, said) = verify(&file, &["--hash", &proof.seed_hash]);
    assert!(passes && club.text(track).contains(&proof.fingerprint.hex()));
    assert_has(&said, "to the end of the game");
    assert_has(&said, &proof.fingerprint.hex());
    assert!(!verify(&file, &["--hash", &"0".repeat(64)]).0);
    for (pointer, new, words) in [
        ("/steps/0/dice/0/1", json!(9), "step 1: die 1 (a d2) shows 9"),
        ("/seed", json!("0".repeat(64)), "does not have the hash"),
        ("/seed", Value::Null, "should have its seed"),
        ("/sport", json!("running_man"), "other sport"),
        ("/format", json!(99), "format 99"),
        ("", json!("hello"), "not the .json file"),
    ] {
        let mut forged = file.clone();
        *forged.pointer_mut(pointer).unwrap() = new;
        let (passes, said) = verify(&forged, &[]);
        assert!(!passes, "{pointer}");
        assert_has(&said, words);
    }
    let cut = Proof { steps: proof.steps[..3].to_vec(), ..proof };
    assert_eq!(cut.verify(None), Err(Flaw::Cut(3)));
}

#[tokio::test]
async fn no_step_of_a_running_man_can_be_changed() {
    let club = League::open(52).await;
    club.sign_wrestlers().await;
    club.gauntlet(json!({})).await;
    for command in ["skip", "skip", "undo", "skip", "end"] {
        club.rule(command, json!({})).await;
    }
    let mut proof = club.proof(club.track).await;
    // The reserves' cards would only make it longer.
    let mut start = serde_json::to_value(&proof.steps[0].input).unwrap();
    start["start"]["running_man"]["lineup"].as_array_mut().unwrap().truncate(5);
    proof.steps[0].input = serde_json::from_value(start).unwrap();
    reseal(&mut proof);
    assert!(proof.verify(None).unwrap().results);
    every_alteration_fails_and_names_its_step(&proof);
}
