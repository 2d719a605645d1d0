//! Checks of the stand-in itself. A bare serenity client hears the gateway, and each test plays
//! the bot's part by hand, often wrongly on purpose.

mod answers;
mod faults;
mod limits;
mod payloads;
#[cfg(target_os = "linux")]
mod process;
mod world;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use reqwest::RequestBuilder;
use reqwest::multipart::{Form, Part};
use serde_json::{Value, json};
use serenity::all::{
    ClientBuilder, Context, Event, GatewayIntents, Http, HttpBuilder, Interaction, RawEventHandler,
};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::stand_in::{
    APPLICATION_ID, Channel, Discord, Message, Pending, Rule, Server, Settings, TOKEN, User,
};

/// The status, and Discord's error code or 0.
type Status = (u16, u64);
const OK: Status = (200, 0);
const DONE: Status = (204, 0);
const BAD_BODY: Status = (400, 50035);

struct Stage {
    discord: Discord,
    server: Server,
    track: Channel,
    ann: User,
    http: Arc<Http>,
    web: reqwest::Client,
    events: UnboundedReceiver<Event>,
    forward: Forward,
}

#[derive(Clone)]
struct Forward(UnboundedSender<Event>);

#[serenity::async_trait]
impl RawEventHandler for Forward {
    async fn raw_event(&self, _: Context, event: Event) {
        drop(self.0.send(event));
    }
}

/// The routes that answer one interaction.
struct Routes {
    callback: String,
    follow_up: String,
    original: String,
}

impl Stage {
    /// With commands registered, but nobody on the gateway.
    async fn offline() -> Self {
        let answer_within = Settings::default().patience;
        let discord = Discord::with(Settings { answer_within, ..Settings::default() });
        let server = discord.server("league");
        let (track, ann) = (discord.channel(server, "track"), discord.user("ann"));
        let (sender, events) = unbounded_channel();
        let (http, forward) = (Arc::new(http(&discord, TOKEN)), Forward(sender));
        let stage = Self { discord, server, track, ann, http, web: web(), events, forward };
        stage.http.create_global_commands(&commands()).await.unwrap();
        stage
    }

    async fn new() -> Self {
        let stage = Self::offline().await;
        stage.connect(TOKEN, GatewayIntents::GUILDS, [0, 1]).await;
        stage.discord.until(|| stage.discord.is_ready()).await;
        stage
    }

    async fn connect(&self, token: &str, intents: GatewayIntents, [shard, shards]: [u32; 2]) {
        let builder = ClientBuilder::new_with_http(http(&self.discord, token), intents);
        let mut client = builder.raw_event_handler(self.forward.clone()).await.unwrap();
        // If serenity cannot fetch this address, it falls back on the real Discord's.
        *client.ws_url.lock().await = self.http.get_gateway().await.unwrap().url;
        tokio::spawn(async move { client.start_shard(shard, shards).await });
    }

    /// The next event that `pick` wants. Any that serenity could not read fails the test.
    async fn event<T>(&mut self, pick: impl Fn(Event) -> Option<T>) -> T {
        loop {
            let next = tokio::time::timeout(Duration::from_secs(60), self.events.recv());
            let event = next.await.expect("an event").unwrap();
            assert!(!matches!(event, Event::Unknown(_)), "{event:?}");
            if let Some(picked) = pick(event) {
                return picked;
            }
        }
    }

    async fn interaction(&mut self) -> Interaction {
        self.event(|event| match event {
            Event::InteractionCreate(event) => Some(event.interaction),
            _ => None,
        })
        .await
    }

    async fn routes(&mut self) -> Routes {
        let interaction = self.interaction().await;
        let (id, token) = (interaction.id(), interaction.token());
        Routes {
            callback: format!("POST /interactions/{id}/{token}/callback"),
            follow_up: format!("POST /webhooks/{APPLICATION_ID}/{token}"),
            original: format!("PATCH /webhooks/{APPLICATION_ID}/{token}/messages/@original"),
        }
    }

    async fn ping(&mut self) -> (Pending, Routes) {
        (self.discord.slash(self.ann, self.track, "ping", json!({})), self.routes().await)
    }

    fn request(&self, line: &str) -> RequestBuilder {
        let (method, path) = line.split_once(' ').unwrap();
        let url = format!("{}/api/v10{path}", self.discord.base_url());
        let request = self.web.request(method.parse().unwrap(), url);
        request.header("authorization", format!("Bot {TOKEN}"))
    }

    async fn call(&self, line: &str, body: Value) -> Status {
        status(self.request(line).json(&body)).await
    }

    async fn upload(&self, line: &str, body: Value, sizes: &[usize]) -> Status {
        let mut form = Form::new().text("payload_json", body.to_string());
        for (n, &size) in sizes.iter().enumerate() {
            let part = Part::bytes(vec![0; size]).file_name(format!("{n}.png"));
            form = form.part(format!("files[{n}]"), part);
        }
        status(self.request(line).multipart(form)).await
    }

    async fn post(&self, body: Value) -> Status {
        self.call(&posting(self.track), body).await
    }

    async fn board(&self, channel: Channel) -> Message {
        let rows = json!([row([button("Join"), button("Run (2)")])]);
        let body = json!({"content": "Board", "components": rows});
        assert_eq!(self.call(&posting(channel), body).await, OK);
        self.discord.messages(channel).pop().unwrap()
    }

    fn broken(&self) -> Vec<Rule> {
        self.discord.take_violations().iter().map(|violation| violation.rule).collect()
    }
}

fn web() -> reqwest::Client {
    reqwest::Client::builder().no_proxy().build().unwrap()
}

fn http(discord: &Discord, token: &str) -> Http {
    let builder = HttpBuilder::new(token).client(web()).application_id(APPLICATION_ID.into());
    builder.proxy(discord.base_url()).ratelimiter_disabled(true).build()
}

async fn status(request: RequestBuilder) -> Status {
    let response = request.send().await.unwrap();
    let status = response.status().as_u16();
    let body: Value = response.json().await.unwrap_or_default();
    (status, body["code"].as_u64().unwrap_or(0))
}

fn posting(channel: Channel) -> String {
    format!("POST /channels/{channel}/messages")
}

fn editing(message: &Message) -> String {
    format!("PATCH /channels/{}/messages/{}", message.channel, message.id)
}

fn say(content: &str) -> Value {
    json!({"content": content})
}

fn reply(content: &str) -> Value {
    json!({"type": 4, "data": say(content)})
}

fn row(parts: impl IntoIterator<Item = Value>) -> Value {
    json!({"type": 1, "components": Value::from_iter(parts)})
}

fn button(label: &str) -> Value {
    json!({"type": 2, "style": 1, "label": label, "custom_id": label.to_lowercase()})
}

fn field(label: &str) -> Value {
    row([json!({"type": 4, "style": 1, "label": label, "custom_id": label.to_lowercase()})])
}

fn form(fields: impl IntoIterator<Item = Value>) -> Value {
    let fields = Value::from_iter(fields);
    json!({"type": 9, "data": {"custom_id": "sheet", "title": "Sheet", "components": fields}})
}

/// A command or an option.
fn node(kind: u8, name: &str, more: Value) -> Value {
    with(json!({"type": kind, "name": name, "description": "-"}), more)
}

fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

fn commands() -> Value {
    let options = [
        node(3, "target", json!({"required": true, "autocomplete": true, "max_length": 10})),
        node(4, "laps", json!({"min_value": 1, "max_value": 40})),
        node(4, "pace", json!({"choices": [{"name": "daily", "value": 1}]})),
        node(5, "more", json!({})),
        node(6, "player", json!({})),
        node(7, "where", json!({})),
        node(8, "role", json!({})),
        node(11, "file", json!({})),
    ];
    json!([
        node(1, "ping", json!({})),
        node(1, "gm", json!({"default_member_permissions": "32", "contexts": [0]})),
        node(1, "attack", json!({"options": [node(1, "trip", json!({"options": options}))]})),
    ])
}

/// Why the stand-in would not do something.
#[track_caller]
fn refusal<T>(action: impl FnOnce() -> T) -> String {
    let panic = catch_unwind(AssertUnwindSafe(action)).err().expect("a refusal");
    *panic.downcast().unwrap()
}
