//! What the bot can do wrong, and how Discord says no.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// A route or gateway operation that the stand-in does not serve.
    UnknownCall,
    /// A body that is not the JSON that the route takes.
    Body,
    Content,
    Embeds,
    /// Rows, buttons and menus.
    Components,
    CustomId,
    Form,
    Autocomplete,
    Commands,
    Files,
    Nonce,
    EmptyMessage,
    /// An `allowed_mentions` that Discord cannot read.
    AllowedMentions,
    /// `@everyone`, `@here` or a role that `allowed_mentions` does not rule out.
    MassPing,
    /// An embed that shows an attachment which its message does not have.
    LostPicture,
    NoAnswer,
    LateAnswer,
    DoubleAnswer,
    WrongAnswerType,
    UnfinishedDeferral,
    DeadToken,
    /// A request repeated before its `retry_after` was over.
    RetriedTooEarly,
    PrivilegedIntent,
}

#[derive(Clone, Debug)]
pub struct Violation {
    pub rule: Rule,
    pub detail: String,
}

/// An error answer. It names a rule only if the bot is to blame.
pub struct Refusal {
    pub status: u16,
    pub code: u32,
    pub message: String,
    pub broken: Option<Rule>,
}

impl Refusal {
    pub fn new(status: u16, code: u32, message: impl Into<String>) -> Self {
        Self { status, code, message: message.into(), broken: None }
    }

    pub fn breaking(self, rule: Rule) -> Self {
        Self { broken: Some(rule), ..self }
    }
}

impl Rule {
    /// Discord's "Invalid Form Body".
    pub fn refuse(self, message: impl Into<String>) -> Refusal {
        Refusal::new(400, 50035, message).breaking(self)
    }

    pub fn require(self, holds: bool, otherwise: &str) -> Result<(), Refusal> {
        if holds { Ok(()) } else { Err(self.refuse(otherwise)) }
    }
}
