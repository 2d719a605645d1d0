//! What a person gets back from the bot.

use std::ops::Deref;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use serde_json::Value;
use tokio::sync::oneshot;

use super::message::components;
use super::wire::{list, text};
use super::{Channel, Message, User};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A new message, at once or after a deferral.
    Replied,
    /// The message that was clicked has changed.
    Updated,
    /// The bot acknowledged and shows nothing: a silent click, or an answer that it deleted.
    Silent,
    Form,
    Choices,
    /// The bot was down, or died before it had finished. The action may or may not have counted.
    Interrupted,
    /// Time ran out, which is also a violation.
    Unanswered,
}

/// Dereferences to its message, which is blank if there is none.
#[derive(Clone, Debug)]
pub struct Answer {
    pub outcome: Outcome,
    pub message: Message,
    pub form: Option<Form>,
    pub choices: Vec<Choice>,
    pub deferred: bool,
    /// The time to the acknowledgement, if there was one.
    pub latency: Option<Duration>,
    /// The time to the whole answer.
    pub elapsed: Duration,
}

impl Answer {
    pub fn is_interrupted(&self) -> bool {
        self.outcome == Outcome::Interrupted
    }
}

impl Deref for Answer {
    type Target = Message;

    fn deref(&self) -> &Message {
        &self.message
    }
}

/// An interaction that has been sent, whether or not this is awaited.
#[must_use]
pub struct Pending(pub(super) oneshot::Receiver<Answer>);

impl Future for Pending {
    type Output = Answer;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Answer> {
        Pin::new(&mut self.0).poll(context).map(|answer| answer.expect("a running stand-in"))
    }
}

/// An option of a menu, or a suggestion from autocomplete.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub label: String,
    pub value: String,
    pub description: String,
}

impl Choice {
    pub(super) fn read(choice: &Value) -> Self {
        let value = &choice["value"];
        Self {
            label: choice["label"].as_str().unwrap_or(text(&choice["name"])).into(),
            value: value.as_str().map_or_else(|| value.to_string(), str::to_owned),
            description: text(&choice["description"]).into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Form {
    pub custom_id: String,
    pub title: String,
    pub fields: Vec<Field>,
    pub user: User,
    pub channel: Channel,
    /// The message whose button opened it.
    pub(super) source: Option<Message>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub custom_id: String,
    pub label: String,
    /// What the bot filled in.
    pub value: String,
    pub required: bool,
    pub multiline: bool,
    pub min_length: usize,
    pub max_length: usize,
}

impl Field {
    pub(super) fn read_all(form: &Value) -> Vec<Self> {
        let read = |field: &Value| Self {
            custom_id: text(&field["custom_id"]).into(),
            label: text(&field["label"]).into(),
            value: text(&field["value"]).into(),
            required: field["required"] != false,
            multiline: field["style"] == 2,
            min_length: field["min_length"].as_u64().unwrap_or(0) as usize,
            max_length: field["max_length"].as_u64().unwrap_or(4000) as usize,
        };
        components(list(&form["components"])).map(read).collect()
    }
}
