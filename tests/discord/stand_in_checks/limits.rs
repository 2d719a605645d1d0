//! Each limit lets its largest value through and refuses the next.

use super::*;

/// A rule, its limit, and a request of any size.
type Limit = (Rule, usize, fn(usize) -> Value);

fn x(length: usize) -> String {
    "龍".repeat(length)
}

fn many(count: usize, make: impl Fn(&str) -> Value) -> Vec<Value> {
    (0..count).map(|n| make(&format!("n{n}"))).collect()
}

fn embed(embed: Value) -> Value {
    json!({"embeds": [embed]})
}

fn one_row(parts: impl IntoIterator<Item = Value>) -> Value {
    json!({"components": [row(parts)]})
}

fn option(value: &str) -> Value {
    json!({"label": value, "value": value})
}

fn menu(more: Value) -> Value {
    with(json!({"type": 3, "custom_id": "menu", "options": [option("a")]}), more)
}

fn menu_option(more: Value) -> Value {
    one_row([menu(json!({"options": [with(option("a"), more)]}))])
}

fn choices(count: usize) -> Vec<Value> {
    many(count, |name| json!({"name": name, "value": name}))
}

fn command(options: impl IntoIterator<Item = Value>) -> Value {
    json!([node(1, "c", json!({"options": Value::from_iter(options)}))])
}

impl Stage {
    async fn refuses(&self, line: &str, body: Value, rule: Rule) {
        assert_eq!(self.call(line, body.clone()).await, BAD_BODY, "{body}");
        assert_eq!(self.broken(), [rule], "{body}");
    }

    async fn holds_to(&self, line: &str, (rule, limit, make): Limit) {
        self.refuses(line, make(limit + 1), rule).await;
        assert!([OK, DONE].contains(&self.call(line, make(limit)).await), "{rule:?} {limit}");
    }
}

#[tokio::test]
async fn messages_are_held_to_each_limit() {
    let stage = Stage::offline().await;
    let limits: [Limit; 21] = [
        (Rule::Content, 2000, |n| say(&x(n))),
        (Rule::Nonce, 25, |n| json!({"content": "-", "nonce": x(n)})),
        (Rule::Embeds, 10, |n| json!({"embeds": many(n, |title| json!({"title": title}))})),
        (Rule::Embeds, 256, |n| embed(json!({"title": x(n)}))),
        (Rule::Embeds, 4096, |n| embed(json!({"description": x(n)}))),
        (Rule::Embeds, 256, |n| embed(json!({"author": {"name": x(n)}}))),
        (Rule::Embeds, 2048, |n| embed(json!({"footer": {"text": x(n)}}))),
        (Rule::Embeds, 25, |n| embed(json!({"fields": choices(n)}))),
        (Rule::Embeds, 256, |n| embed(json!({"fields": [{"name": x(n), "value": "-"}]}))),
        (Rule::Embeds, 1024, |n| embed(json!({"fields": [{"name": "-", "value": x(n)}]}))),
        (
            Rule::Embeds,
            6000,
            |n| json!({"embeds": [{"description": x(3000)}, {"description": x(n - 3000)}]}),
        ),
        (Rule::Components, 5, |n| json!({"components": many(n, |label| row([button(label)]))})),
        (Rule::Components, 5, |n| one_row(many(n, button))),
        (Rule::Components, 80, |n| one_row([button(&x(n))])),
        (Rule::CustomId, 100, |n| one_row([with(button("a"), json!({"custom_id": x(n)}))])),
        (Rule::Components, 25, |n| one_row([menu(json!({"options": many(n, option)}))])),
        (Rule::Components, 150, |n| one_row([menu(json!({"placeholder": x(n)}))])),
        (Rule::Components, 1, |n| one_row([menu(json!({"max_values": n}))])),
        (Rule::Components, 100, |n| menu_option(json!({"label": x(n)}))),
        (Rule::Components, 100, |n| menu_option(json!({"value": x(n)}))),
        (Rule::Components, 100, |n| menu_option(json!({"description": x(n)}))),
    ];
    for limit in limits {
        stage.holds_to(&posting(stage.track), limit).await;
    }
    assert_eq!(stage.discord.messages(stage.track).len(), limits.len());
    stage.holds_to(&editing(&stage.board(stage.track).await), limits[0]).await;
}

#[tokio::test]
async fn malformed_messages_and_unknown_calls_are_refused() {
    let stage = Stage::offline().await;
    let both = json!({"parse": ["users"], "users": ["1"]});
    for (rule, body) in [
        (Rule::Body, json!("hello")),
        (Rule::Body, json!({"embeds": {}})),
        (Rule::Embeds, embed(json!({}))),
        (Rule::CustomId, one_row([button("a"), button("a")])),
        (Rule::Components, one_row([])),
        (Rule::Components, json!({"components": [button("a")]})),
        (Rule::Components, one_row([button("a"), menu(json!({}))])),
        (Rule::Components, one_row([with(button("a"), json!({"label": ""}))])),
        (Rule::Components, one_row([with(button("a"), json!({"emoji": {"name": ":x:"}}))])),
        (Rule::Components, one_row([menu(json!({"options": []}))])),
        (Rule::Components, one_row([menu(json!({"options": [option("a"), option("a")]}))])),
        (Rule::AllowedMentions, json!({"content": "-", "allowed_mentions": both})),
        (Rule::Files, json!({"content": "-", "attachments": [{"id": 0}]})),
    ] {
        stage.refuses(&posting(stage.track), body, rule).await;
    }
    assert_eq!(stage.post(say(" ")).await, (400, 50006));
    assert_eq!(stage.call("GET /users/1", Value::Null).await, (404, 0));
    assert_eq!(stage.broken(), [Rule::EmptyMessage, Rule::UnknownCall]);
}

#[tokio::test]
async fn files_are_held_to_each_limit() {
    let stage = Stage::offline().await;
    let line = posting(stage.track);
    let alt = |length: usize| json!({"attachments": [{"id": 0, "description": x(length)}]});
    assert_eq!(stage.upload(&line, alt(1024), &[10 << 20]).await, OK);
    assert_eq!(stage.upload(&line, json!({}), &[1; 10]).await, OK);
    assert_eq!(stage.upload(&line, alt(1025), &[1]).await, BAD_BODY);
    assert_eq!(stage.upload(&line, json!({}), &[1; 11]).await, BAD_BODY);
    assert_eq!(stage.upload(&line, json!({}), &[(10 << 20) + 1]).await, (413, 40005));
    assert_eq!(stage.broken(), [Rule::Files; 3]);
}

#[tokio::test]
async fn forms_and_suggestions_are_held_to_each_limit() {
    let mut stage = Stage::new().await;
    fn input(more: Value) -> Value {
        form([row([with(field("a")["components"][0].clone(), more)])])
    }
    let limits: [Limit; 5] = [
        (Rule::Form, 5, |n| form(many(n, field))),
        (Rule::Form, 45, |n| form([field(&x(n))])),
        (Rule::Form, 100, |n| input(json!({"placeholder": x(n)}))),
        (Rule::Form, 4000, |n| input(json!({"value": x(n)}))),
        (Rule::Form, 4000, |n| input(json!({"max_length": n}))),
    ];
    for limit in limits {
        let (_, routes) = stage.ping().await;
        stage.holds_to(&routes.callback, limit).await;
    }
    let limits: [Limit; 2] = [
        (Rule::Autocomplete, 25, |n| json!({"type": 8, "data": {"choices": choices(n)}})),
        (
            Rule::Autocomplete,
            100,
            |n| json!({"type": 8, "data": {"choices": [{"name": x(n), "value": "a"}]}}),
        ),
    ];
    for limit in limits {
        let (ann, track) = (stage.ann, stage.track);
        let _pending = stage.discord.autocomplete(ann, track, "attack trip", "target", json!({}));
        let routes = stage.routes().await;
        stage.holds_to(&routes.callback, limit).await;
    }
}

#[tokio::test]
async fn command_trees_are_held_to_each_limit() {
    let stage = Stage::offline().await;
    let line = format!("PUT /applications/{APPLICATION_ID}/commands");
    let limits: [Limit; 5] = [
        (Rule::Commands, 32, |n| command([node(3, &x(n), json!({}))])),
        (Rule::Commands, 100, |n| command([node(3, "a", json!({"description": x(n)}))])),
        (Rule::Commands, 25, |n| command(many(n, |name| node(3, name, json!({}))))),
        (Rule::Commands, 25, |n| command([node(3, "a", json!({"choices": choices(n)}))])),
        (Rule::Commands, 8000, |n| {
            // All but the last description comes to 7,903 characters.
            let choices = vec![json!({"name": x(100), "value": x(100)}); 19];
            let full = |name: &str| node(3, name, json!({"choices": choices}));
            let filler = |name: &str, n: usize| node(3, name, json!({"description": x(n)}));
            let fillers = [("c", 96), ("d", 97), ("e", 100), ("f", n - 7903)];
            command([full("a"), full("b")].into_iter().chain(fillers.map(|(it, n)| filler(it, n))))
        }),
    ];
    for limit in limits {
        stage.holds_to(&line, limit).await;
    }
    let plain = |name: &str| node(3, name, json!({}));
    for options in [
        vec![plain("Upper")],
        vec![plain("a"), plain("a")],
        vec![plain("a"), node(3, "b", json!({"required": true}))],
        vec![plain("a"), node(1, "b", json!({}))],
        vec![node(1, "a", json!({"options": [node(1, "b", json!({}))]}))],
        vec![node(3, "a", json!({"choices": choices(1), "autocomplete": true}))],
    ] {
        stage.refuses(&line, command(options), Rule::Commands).await;
    }
}

#[tokio::test]
async fn a_mass_mention_must_be_ruled_out_in_every_post_and_edit() {
    let stage = Stage::offline().await;
    for content in ["@everyone", "@here", "<@&7>"] {
        assert_eq!(stage.post(say(content)).await, OK);
        assert_eq!(stage.broken(), [Rule::MassPing]);
        stage.post(json!({"content": content, "allowed_mentions": {"parse": ["users"]}})).await;
        stage.post(embed(json!({"title": content}))).await;
        assert_eq!(stage.broken(), []);
    }
    stage.post(json!({"content": "<@&7>", "allowed_mentions": {"roles": ["7"]}})).await;
    let quiet = &stage.discord.messages(stage.track)[1];
    stage.call(&editing(quiet), json!({"components": []})).await;
    assert_eq!(stage.broken(), [Rule::MassPing; 2]);
}

#[tokio::test]
async fn a_violation_left_untaken_fails_the_test() {
    let stage = Stage::offline().await;
    stage.post(say("")).await;
    assert!(refusal(|| drop(stage)).contains("EmptyMessage"));
}
