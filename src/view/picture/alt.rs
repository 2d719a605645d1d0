//! Alt text within Discord's limit.

use crate::basics::Name;

const LIMIT: usize = 1024;

/// How many characters of each name an alt text has room for.
#[derive(Clone, Copy)]
pub struct Brevity(usize);

impl Brevity {
    pub fn name(self, name: &str) -> String {
        match name.char_indices().nth(self.0) {
            Some((end, _)) => format!("{}…", &name[..end]),
            None => name.to_owned(),
        }
    }
}

/// Joins the sentences. If they are too long it shortens names, and only then drops the last ones.
pub fn fit(sentences: impl Fn(Brevity) -> Vec<String>) -> String {
    let length = |text: &[String]| text.iter().map(|s| s.encode_utf16().count() + 1).sum::<usize>();
    let mut text = Vec::new();
    for letters in [2 * Name::LIMIT, 20, 10] {
        text = sentences(Brevity(letters));
        if length(&text) <= LIMIT {
            break;
        }
    }
    while length(&text) > LIMIT {
        text.pop();
    }
    text.join(" ")
}
