use std::fmt;

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Dice, face};

/// The secret that fixes every die of one game.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(#[serde(with = "hex")] pub [u8; 32]);

impl Seed {
    /// The SHA-256 of the seed's 32 bytes, in hex: safe to publish before the game.
    pub fn hash(&self) -> String {
        hex::encode(Sha256::digest(self.0))
    }

    pub fn reveal(&self) -> String {
        hex::encode(self.0)
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(secret)")
    }
}

/// How many 32-bit words of a stream have been used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StreamPosition(u64);

/// A game's dice: the ChaCha20 key stream of its seed.
pub struct Stream(ChaCha20Rng);

impl Stream {
    pub fn at(seed: Seed, position: StreamPosition) -> Stream {
        let mut words = ChaCha20Rng::from_seed(seed.0);
        words.set_word_pos(u128::from(position.0));
        Stream(words)
    }

    pub fn position(&self) -> StreamPosition {
        StreamPosition(self.0.get_word_pos() as u64)
    }
}

impl Dice for Stream {
    fn roll(&mut self, sides: u8) -> u8 {
        face(&mut self.0, sides)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ZERO: Seed = Seed([0; 32]);

    /// RFC 8439, A.1: the zero key's stream opens ade0b876 903df1a0 e56a5d40 28bd8653 b819d2bd.
    #[test]
    fn faces_follow_the_published_chacha20_vector() {
        let mut dice = Stream::at(ZERO, StreamPosition::default());
        assert_eq!([20, 100, 6, 20, 8].map(|sides| dice.roll(sides)), [14, 57, 6, 4, 6]);
    }

    #[test]
    fn a_stream_resumes_where_it_was_saved() {
        let mut whole = Stream::at(ZERO, StreamPosition::default());
        let mut position = whole.position();
        for _ in 0..200 {
            let mut resumed = Stream::at(ZERO, position);
            assert_eq!(resumed.roll(100), whole.roll(100));
            position = resumed.position();
        }
    }

    #[test]
    fn the_hash_is_the_sha256_of_the_raw_bytes() {
        assert_eq!(ZERO.hash(), "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925");
    }
}
