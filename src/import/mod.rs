//! Turns a character as someone wrote it into a checked sheet or card, and back into TOML.
//!
//! `toml_file` or `typed` reduces the text to a list of findings, `roster` divides the list among
//! the characters, and `assemble` hands each one's values to its game's own checks.

mod assemble;
mod character;
mod error;
mod export;
mod field;
mod finding;
mod roster;
mod toml_file;
mod typed;

pub use character::{Character, Sport};
pub use error::ImportError;
pub use export::{export, export_files};
pub use typed::name_line;

/// The largest file that is read.
pub const MAX_BYTES: usize = 256 * 1024;
/// The most characters in one file: a full server roster.
pub const MAX_CHARACTERS: usize = 1000;

/// One character, with all that its owner should check. The notes are plain text that quotes him.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub character: Character,
    /// Each default taken, and each reading that was not certain.
    pub assumed: Vec<String>,
    /// What looked relevant and was not used.
    pub ignored: Vec<String>,
}

/// Reads every character in the text, or none. A success holds at least one.
pub fn read(text: &str) -> Result<Vec<Reading>, ImportError> {
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    let findings = toml_file::findings(&text)?.unwrap_or_else(|| typed::findings(&text));
    let characters = roster::divide(&findings);
    if characters.len() > MAX_CHARACTERS {
        return Err(ImportError::TooMany);
    }
    let several = characters.len() > 1;
    characters.into_iter().map(|findings| assemble::character(findings, several)).collect()
}

/// Reads a file of at most [`MAX_BYTES`].
pub fn read_bytes(bytes: &[u8]) -> Result<Vec<Reading>, ImportError> {
    read(&decode(bytes)?)
}

pub fn decode(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>, ImportError> {
    if bytes.len() > MAX_BYTES {
        return Err(ImportError::TooLarge);
    }
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (_, _, true) => Err(ImportError::NotText),
    }
}
