//! `sheet`, `verify` and `backup`.

use std::fs::File;
use std::io::{Read, Write, stdout};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use crate::import::{self, Character, Reading};
use crate::store;
use crate::table::{Game, Proof};
use crate::view::text::counted;

/// Several times the largest file that `/replay` can attach.
const LARGEST_PROOF: usize = 64 << 20;

/// Reads at most one byte past `limit`, which is enough to refuse the file.
fn read(file: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read =
        File::open(file).and_then(|open| open.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", file.display()))?;
    Ok(bytes)
}

/// The characters in a file. What was assumed or left out goes to standard error.
pub fn characters(file: &Path) -> Result<Vec<Character>> {
    let readings = import::read_bytes(&read(file, import::MAX_BYTES)?)
        .with_context(|| file.display().to_string())?;
    let report = |Reading { character, assumed, ignored }: Reading| {
        for (what, items) in [("assumed", assumed), ("not used", ignored)] {
            if !items.is_empty() {
                eprintln!("{}: {what}: {}", character.name(), items.join("; "));
            }
        }
        character
    };
    Ok(readings.into_iter().map(report).collect())
}

pub fn sheet(file: &Path) -> Result<()> {
    Ok(stdout().write_all(import::export(&characters(file)?).as_bytes())?)
}

pub fn verify(file: &Path, hash: Option<&str>) -> Result<()> {
    let bytes = read(file, LARGEST_PROOF)?;
    ensure!(
        bytes.len() <= LARGEST_PROOF,
        "{} is over {} MiB, so it is no /replay file",
        file.display(),
        LARGEST_PROOF >> 20
    );
    let proof = Proof::read(&bytes).map_err(|flaw| anyhow!("the check failed: {flaw}"))?;
    let verified = proof.verify(hash).map_err(|flaw| anyhow!("the check failed: {flaw}"))?;

    let mut out = stdout().lock();
    writeln!(
        out,
        "Game {} ({}) passes: {}.",
        proof.game,
        proof.sport,
        counted(proof.steps.len(), "step")
    )?;
    match (verified.against_seed, hash) {
        (false, _) => {
            writeln!(out, "The dice were NOT checked: the seed is withheld until the game ends.")?
        }
        (true, Some(_)) => {
            writeln!(out, "All {} dice come from the seed whose hash was posted.", verified.dice)?
        }
        (true, None) => writeln!(
            out,
            "All {} dice come from the seed. Compare its hash with the one posted at the start:\n  {}",
            verified.dice, proof.seed_hash
        )?,
    }
    match (verified.results, verified.game.as_ref().is_some_and(Game::is_over)) {
        (false, _) => writeln!(
            out,
            "The results were NOT checked: it was played under rules version {}.",
            proof.rules_version
        )?,
        (true, true) => {
            writeln!(out, "Every result follows from the rules, to the end of the game.")?
        }
        (true, false) => writeln!(
            out,
            "Every result follows from the rules. The game was not played to its end."
        )?,
    }
    if verified.against_seed {
        writeln!(
            out,
            "Compare the log's fingerprint with the one posted at the end:\n  {}",
            proof.fingerprint.hex()
        )?;
    }
    Ok(())
}

pub async fn back_up(database_url: &str, file: &Path) -> Result<()> {
    ensure!(!file.exists(), "{} already exists; a backup never overwrites a file", file.display());
    store::back_up(database_url, file).await?;
    Ok(writeln!(stdout(), "Saved a copy of the database as {}.", file.display())?)
}
