//! The life of an interaction: sent, acknowledged, answered, and at last a dead token.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::message::EPHEMERAL;
use super::posting::Draft;
use super::state::State;
use super::violation::Refusal;
use super::wire::{self, list, text};
use super::{
    Answer, Channel, Choice, Discord, Field, Form, Message, Outcome, Pending, Rule, User, limits,
};

const TOKEN_LIFE: Duration = Duration::from_secs(15 * 60);
/// On a busy machine, a bot that has heard nothing for this long may fairly answer again.
const SLOW_ANSWER: Duration = Duration::from_millis(1_500);

const REPLY: u64 = 4;
const DEFER_REPLY: u64 = 5;
const DEFER_UPDATE: u64 = 6;
const UPDATE: u64 = 7;
const CHOICES: u64 = 8;
const FORM: u64 = 9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Command = 2,
    Component = 3,
    Autocomplete = 4,
    Submit = 5,
}

pub struct Action {
    pub kind: Kind,
    pub user: User,
    pub channel: Channel,
    pub label: String,
    pub data: Value,
    pub source: Option<Message>,
}

#[derive(Default)]
pub struct Interactions {
    tokens: BTreeMap<u64, Token>,
    waiting: BTreeMap<u64, Waiter>,
}

#[derive(Clone, Copy)]
struct Token {
    id: u64,
    kind: Kind,
    user: User,
    channel: Channel,
    sent: Instant,
    /// The type of the callback, and how long it took.
    acknowledged: Option<(u64, Duration)>,
    /// What `@original` means: the message that was clicked, until there is a reply.
    original: Option<u64>,
}

struct Waiter {
    token: Token,
    label: String,
    source: Option<Message>,
    answer: oneshot::Sender<Answer>,
}

impl Token {
    fn accepts(&self, callback: u64) -> bool {
        match callback {
            _ if self.kind == Kind::Autocomplete => callback == CHOICES,
            REPLY | DEFER_REPLY => true,
            UPDATE | DEFER_UPDATE => self.original.is_some(),
            FORM => self.kind != Kind::Submit,
            _ => false,
        }
    }

    fn answer(&self, outcome: Outcome, message: Option<Message>) -> Answer {
        Answer {
            outcome,
            message: message.unwrap_or_else(|| Message::blank(0, self.channel)),
            form: None,
            choices: Vec::new(),
            deferred: matches!(self.acknowledged, Some((DEFER_REPLY | DEFER_UPDATE, _))),
            latency: self.acknowledged.map(|(_, latency)| latency),
            elapsed: self.sent.elapsed(),
        }
    }
}

impl Interactions {
    fn find(&self, token: &str) -> Option<Token> {
        self.tokens.get(&token.strip_prefix("token-")?.parse().ok()?).copied()
    }

    /// Hands the person the first answer. Anything later is only in the channel.
    fn settle(&mut self, id: u64, answer: Answer) {
        if let Some(waiter) = self.waiting.remove(&id) {
            // The test is free not to wait for it.
            drop(waiter.answer.send(answer));
        }
    }

    pub fn interrupt_all(&mut self) {
        for token in self.waiting.values().map(|waiter| waiter.token).collect::<Vec<Token>>() {
            self.settle(token.id, token.answer(Outcome::Interrupted, None));
        }
    }
}

impl State {
    pub fn interact(&mut self, action: Action) -> Pending {
        let Action { kind, user, channel, label, data, source } = action;
        let id = self.new_id();
        let mut event = wire::interaction(&self.world, id, user, channel);
        (event["type"], event["data"]) = (json!(kind as u8), data);
        if let Some(copy) = &source {
            event["message"] = wire::message(self, self.message(channel, copy.id).unwrap_or(copy));
        }
        self.note(|world| {
            format!("#{} {}: {label}", world.rooms[&channel].name, world.people[&user].name)
        });
        let (sent, original) = (Instant::now(), source.as_ref().map(|message| message.id));
        let token = Token { id, kind, user, channel, sent, acknowledged: None, original };
        let (answer, pending) = oneshot::channel();
        self.interactions.tokens.insert(id, token);
        self.interactions.waiting.insert(id, Waiter { token, label, source, answer });
        if !self.gateway.deliver(self.world.rooms[&channel].server(), &event) {
            self.note(|_| "-- the bot is not there".into());
            self.interactions.settle(id, token.answer(Outcome::Interrupted, None));
        }
        Pending(pending)
    }

    /// Takes the bot's callback. Returns what `with_response` asks for, if it was asked.
    pub fn acknowledge(
        &mut self,
        [id, secret]: [&str; 2],
        callback: Draft<'_>,
        with_response: bool,
    ) -> Result<Option<Value>, Refusal> {
        let unknown = |rule: Rule| Refusal::new(404, 10062, "Unknown interaction").breaking(rule);
        let token = self.interactions.find(secret).filter(|token| id.parse() == Ok(token.id));
        let mut token = token.ok_or_else(|| unknown(Rule::DeadToken))?;
        let (kind, latency) = (callback.body["type"].as_u64().unwrap_or(0), token.sent.elapsed());
        if token.acknowledged.is_some() {
            let refusal = Refusal::new(400, 40060, "Interaction has already been acknowledged.");
            let is_retry = latency > SLOW_ANSWER;
            return Err(if is_retry { refusal } else { refusal.breaking(Rule::DoubleAnswer) });
        } else if latency > self.settings.answer_within {
            return Err(unknown(Rule::LateAnswer));
        } else if !token.accepts(kind) {
            let why = format!("type {kind} cannot answer this {:?}", token.kind);
            return Err(Rule::WrongAnswerType.refuse(why));
        }

        token.acknowledged = Some((kind, latency));
        let draft = Draft { body: &callback.body["data"], ..callback };
        let answer = self.apply_callback(&mut token, kind, draft)?;
        self.interactions.tokens.insert(token.id, token);
        let response = with_response.then(|| self.callback_response(token, kind));
        if let Some(answer) = answer {
            self.interactions.settle(token.id, answer);
        } else if let Some(waiter) = self.interactions.waiting.get_mut(&token.id) {
            waiter.token = token;
        }
        Ok(response)
    }

    /// Returns the answer, unless the callback only promises one.
    fn apply_callback(
        &mut self,
        token: &mut Token,
        kind: u64,
        draft: Draft<'_>,
    ) -> Result<Option<Answer>, Refusal> {
        let data = draft.body;
        let private_to = draft.has_flag(EPHEMERAL).then_some(token.user);
        Ok(match kind {
            REPLY => {
                let message = self.create(token.channel, private_to, draft)?;
                token.original = Some(message.id);
                Some(token.answer(Outcome::Replied, Some(message)))
            }
            DEFER_REPLY => {
                token.original = Some(self.create_placeholder(token.channel, private_to));
                None
            }
            DEFER_UPDATE => {
                self.settings.silent_clicks.then(|| token.answer(Outcome::Silent, None))
            }
            UPDATE => {
                let message = self.edit(token.channel, token.original.unwrap_or(0), draft)?;
                Some(token.answer(Outcome::Updated, Some(message)))
            }
            CHOICES => {
                limits::choices(Rule::Autocomplete, list(&data["choices"]))?;
                let choices: Vec<Choice> =
                    list(&data["choices"]).iter().map(Choice::read).collect();
                self.note(|_| format!("    suggests {}", data["choices"]));
                Some(Answer { choices, ..token.answer(Outcome::Choices, None) })
            }
            _ => {
                limits::form(data)?;
                let waiter = self.interactions.waiting.get(&token.id);
                let form = Form {
                    custom_id: text(&data["custom_id"]).into(),
                    title: text(&data["title"]).into(),
                    fields: Field::read_all(data),
                    user: token.user,
                    channel: token.channel,
                    source: waiter.and_then(|waiter| waiter.source.clone()),
                };
                self.note(|_| format!("    opens the form \"{}\"", form.title));
                Some(Answer { form: Some(form), ..token.answer(Outcome::Form, None) })
            }
        })
    }

    fn callback_response(&self, token: Token, kind: u64) -> Value {
        let mut interaction = json!({"id": token.id.to_string(), "type": token.kind as u8});
        let mut resource = json!({"type": kind});
        if let Ok(message) = self.message(token.channel, token.original.unwrap_or(0)) {
            interaction["response_message_id"] = json!(message.id.to_string());
            interaction["response_message_loading"] = json!(message.loading);
            interaction["response_message_ephemeral"] = json!(message.is_private());
            if matches!(kind, REPLY | UPDATE) {
                resource["message"] = wire::message(self, message);
            }
        }
        json!({"interaction": interaction, "resource": resource})
    }

    /// The token of a webhook route, which works from the acknowledgement until it expires.
    fn live_token(&self, secret: &str) -> Result<Token, Refusal> {
        let refusal = match self.interactions.find(secret) {
            Some(token) if token.acknowledged.is_some() => return Ok(token),
            Some(_) => Refusal::new(404, 10015, "Unknown Webhook"),
            None => Refusal::new(401, 50027, "Invalid Webhook Token"),
        };
        Err(refusal.breaking(Rule::DeadToken))
    }

    pub fn follow_up(&mut self, secret: &str, draft: Draft<'_>) -> Result<Message, Refusal> {
        let token = self.live_token(secret)?;
        let original = self.message(token.channel, token.original.unwrap_or(0));
        let message = match original.ok().filter(|message| message.loading).map(|it| it.id) {
            // It takes the place of "thinking…", and so is as private as that was.
            Some(id) => self.edit(token.channel, id, draft)?,
            None => {
                self.create(token.channel, draft.has_flag(EPHEMERAL).then_some(token.user), draft)?
            }
        };
        self.interactions.settle(token.id, token.answer(Outcome::Replied, Some(message.clone())));
        Ok(message)
    }

    /// Reads, edits or deletes `@original` or a follow-up.
    pub fn touch_by_token(
        &mut self,
        method: &str,
        [secret, which]: [&str; 2],
        draft: Draft<'_>,
    ) -> Result<Option<Message>, Refusal> {
        let token = self.live_token(secret)?;
        let id = if which == "@original" { token.original } else { which.parse().ok() };
        let message = self.touch(method, token.channel, id.unwrap_or(0), draft)?;
        if method != "GET" && id == token.original {
            let outcome = match (&message, token.acknowledged) {
                (None, _) => Outcome::Silent,
                (Some(_), Some((DEFER_UPDATE, _))) => Outcome::Updated,
                (Some(_), _) => Outcome::Replied,
            };
            self.interactions.settle(token.id, token.answer(outcome, message.clone()));
        }
        Ok(message)
    }

    pub fn enforce_deadlines(&mut self) {
        let overdue = |waiter: &Waiter| {
            let (rule, limit) = match waiter.token.acknowledged {
                None => (Rule::NoAnswer, self.settings.answer_within),
                Some(_) => (Rule::UnfinishedDeferral, self.settings.patience),
            };
            (waiter.token.sent.elapsed() > limit)
                .then(|| (waiter.token, rule, format!("{} after {limit:?}", waiter.label)))
        };
        let overdue: Vec<(Token, Rule, String)> =
            self.interactions.waiting.values().filter_map(overdue).collect();
        for (token, rule, detail) in overdue {
            self.violate(rule, detail);
            self.interactions.settle(token.id, token.answer(Outcome::Unanswered, None));
        }
        let life = if self.settings.history { TOKEN_LIFE } else { self.settings.patience };
        let tokens = &mut self.interactions.tokens;
        while tokens.first_key_value().is_some_and(|(_, token)| token.sent.elapsed() > life) {
            tokens.pop_first();
        }
    }
}

impl Discord {
    /// Kills the token of every answered interaction, as 15 minutes would.
    pub fn expire_tokens(&self) {
        self.shared.change(|state| {
            let Interactions { tokens, waiting } = &mut state.interactions;
            tokens.retain(|id, _| waiting.contains_key(id));
        });
    }
}
