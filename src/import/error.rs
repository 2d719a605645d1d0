use super::{MAX_BYTES, MAX_CHARACTERS};

/// Why nothing was imported, in plain text of under 600 characters. It may quote the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("A file may be at most {} KiB. Split it into smaller files.", MAX_BYTES / 1024)]
    TooLarge,
    #[error("This is not UTF-8 text. Save it as a UTF-8 .txt, .csv or .toml file, or paste it.")]
    NotText,
    #[error("A file may hold at most {MAX_CHARACTERS} characters. Split it into smaller files.")]
    TooMany,
    #[error("{}{problem}.", place(.who.as_deref(), *.line))]
    Refused {
        /// Which character, in a text that holds several.
        who: Option<String>,
        line: Option<usize>,
        problem: String,
    },
}

impl ImportError {
    pub(super) fn at(line: usize, problem: impl Into<String>) -> ImportError {
        ImportError::Refused { who: None, line: Some(line), problem: problem.into() }
    }
}

fn place(who: Option<&str>, line: Option<usize>) -> String {
    match (who, line) {
        (Some(who), Some(line)) => format!("Line {line}, in {who}: "),
        (Some(who), None) => format!("In {who}: "),
        (None, Some(line)) => format!("Line {line}: "),
        (None, None) => String::new(),
    }
}

/// The start of someone's text, in quotation marks and on one line.
pub(super) fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut rest = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = rest.by_ref().take(LONGEST).collect();
    format!("\"{start}{}\"", if rest.next().is_some() { "…" } else { "" })
}
