//! What a test can look at, and how it waits.

use std::panic::Location;
use std::time::Instant;

use regex::Regex;
use serde_json::Value;

use super::{Channel, Discord, Message, User, Violation};

#[derive(Clone, Debug)]
pub struct Request {
    /// Such as `POST /channels/1/messages`.
    pub line: String,
    pub body: Value,
    /// `None` if the answer was withheld.
    pub status: Option<u16>,
    /// Discord's error code, if it was refused.
    pub code: Option<u32>,
    pub at: Instant,
}

impl Discord {
    /// The public messages as they are now, oldest first.
    pub fn messages(&self, channel: Channel) -> Vec<Message> {
        self.messages_where(channel, |message| !message.is_private())
    }

    /// The public messages with a button or menu that can be used.
    pub fn live_messages(&self, channel: Channel) -> Vec<Message> {
        self.messages_where(channel, |message| !message.is_private() && message.is_live())
    }

    /// The public messages and this person's private ones.
    pub fn messages_seen_by(&self, user: User, channel: Channel) -> Vec<Message> {
        self.messages_where(channel, |message| message.is_visible_to(user))
    }

    /// The text of all the public messages.
    pub fn text(&self, channel: Channel) -> String {
        self.messages(channel).iter().map(Message::text).collect::<Vec<String>>().join("\n")
    }

    /// How many of the channel's messages notified this person.
    pub fn pings(&self, user: User, channel: Channel) -> usize {
        self.messages_where(channel, |message| message.pings.contains(&user)).len()
    }

    /// The message as it is now, unless it has been deleted.
    pub fn refresh(&self, copy: &Message) -> Option<Message> {
        self.shared.lock().message(copy.channel, copy.id).ok().cloned()
    }

    pub fn commands(&self) -> Vec<Value> {
        self.shared.lock().commands.clone()
    }

    /// Replaces the commands that clients offer, as if they had kept another version's.
    pub fn set_commands(&self, commands: Vec<Value>) {
        self.shared.change(|state| state.commands = commands);
    }

    /// The requests whose line has a match for the regular expression, oldest first.
    pub fn requests(&self, pattern: &str) -> Vec<Request> {
        let pattern = Regex::new(pattern).unwrap();
        let state = self.shared.lock();
        state.requests.iter().filter(|request| pattern.is_match(&request.line)).cloned().collect()
    }

    /// Everything that has happened, for a person to read.
    pub fn transcript(&self) -> String {
        self.shared.lock().transcript.join("\n")
    }

    /// Takes the violations so far, which then no longer fail the test.
    pub fn take_violations(&self) -> Vec<Violation> {
        std::mem::take(&mut self.shared.lock().violations)
    }

    /// Waits for a condition, and panics if [`super::Settings::patience`] runs out first.
    #[track_caller]
    pub fn until(&self, mut condition: impl FnMut() -> bool) -> impl Future<Output = ()> {
        self.until_some(move || condition().then_some(()))
    }

    /// Waits like [`Discord::until`] for something to be found, and returns it.
    #[track_caller]
    pub fn until_some<T>(&self, look: impl FnMut() -> Option<T>) -> impl Future<Output = T> {
        self.shared.wait(Location::caller(), look)
    }

    fn messages_where(&self, channel: Channel, wanted: impl Fn(&Message) -> bool) -> Vec<Message> {
        let state = self.shared.lock();
        state.world.rooms[&channel].messages.values().filter(|it| wanted(it)).cloned().collect()
    }
}
