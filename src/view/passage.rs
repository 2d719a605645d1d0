/// A piece of commentary that is never split between messages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    pub text: String,
    /// Whether a summary of a long stretch must keep it.
    pub key: bool,
}
