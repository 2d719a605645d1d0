//! The tactician's rules of thumb, as numbers. `examples/fit_tactician` tunes them.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// Times are in rounds. A toll is what a meeting is expected to cost a runner.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Judgement {
    /// How far luck can move a finishing time, at a rough look: this, and more for each round left.
    pub luck: f32,
    pub luck_to_come: f32,
    /// The variance between two runners, at a close look: this, and more for each round left, for
    /// their tolls, for their burdens, and for the variance of what the rival may lose this round.
    pub doubt: f32,
    pub doubt_to_come: f32,
    pub doubt_of_tolls: f32,
    pub doubt_of_burdens: f32,
    pub doubt_of_round: f32,
    /// Every toll may yet be escaped, so being in front is worth these log-odds in itself. It counts
    /// in full from a lead of `clear_lead`, and for half at a variance of `doubt_of_lead`.
    pub lead: f32,
    pub clear_lead: f32,
    pub doubt_of_lead: f32,
    /// How much the odds against him count, rival by rival, since his own luck is common to them.
    pub crowd: f32,
    /// How much of a toll counts if the meeting is due soon, if it is due at all, and if neither
    /// runner has another fight before it.
    pub due_soon: f32,
    pub due_ever: f32,
    pub due_first: f32,
    /// How much for the meetings after that fight, when they could be anywhere.
    pub due_later: f32,
    /// How far off "soon" is.
    pub soon: f32,
    /// How sharply a meeting stops counting as each of those three.
    pub edge_of_soon: f32,
    pub edge_of_ever: f32,
    pub edge_of_first: f32,
    /// How much later a fight is taken to be, if this round may throw either runner off course.
    pub unsteadiness: f32,
    /// A runner's burden: so much of his tolls for lapping tacticians and people, and so much of one
    /// toll to everybody, for the field being stirred up.
    pub provoked: f32,
    pub stirred: f32,
    /// What he makes of a meeting to come with a rival who will not fight, against its usual toll.
    pub opening: f32,
    /// How much lost Speed counts, against the time that it would cost.
    pub injuries: f32,
    /// The gain in log-odds that he wants from each attack, and from a block, to allow for error.
    pub caution: f32,
    pub caution_to_block: f32,
    /// How much more for each tactician or person who would be looking on.
    pub wariness: f32,
}

impl Judgement {
    #[expect(clippy::expect_used, reason = "the file is embedded, and tests load it")]
    pub fn fitted() -> &'static Judgement {
        static FITTED: LazyLock<Judgement> = LazyLock::new(|| {
            toml::from_str(include_str!("../../assets/race-tactician.toml"))
                .expect("the numbers are valid")
        });
        &FITTED
    }
}
