//! Acknowledging interactions, and what people can and cannot send.

use super::*;
use crate::stand_in::Outcome;

#[tokio::test]
async fn an_interaction_is_acknowledged_once_and_with_a_fitting_type() {
    let mut stage = Stage::new().await;
    let (pending, routes) = stage.ping().await;
    for kind in [6, 7, 8] {
        let callback = json!({"type": kind, "data": say("-")});
        assert_eq!(stage.call(&routes.callback, callback).await, BAD_BODY);
    }
    assert_eq!(stage.broken(), [Rule::WrongAnswerType; 3]);
    assert_eq!(stage.call(&routes.callback, form([field("Name")])).await, DONE);
    assert_eq!(stage.call(&routes.callback, reply("Again")).await, (400, 40060));

    let _pending = stage.discord.submit(&pending.await, json!({"name": "Vex"}));
    let routes = stage.routes().await;
    assert_eq!(stage.call(&routes.callback, form([field("Name")])).await, BAD_BODY);
    assert_eq!(stage.broken(), [Rule::DoubleAnswer, Rule::WrongAnswerType]);
}

#[tokio::test]
async fn a_missing_or_late_acknowledgement_is_a_violation() {
    let mut stage = Stage::new().await;
    stage.discord.configure(|settings| settings.answer_within = Duration::ZERO);
    let (pending, routes) = stage.ping().await;
    assert_eq!(pending.await.outcome, Outcome::Unanswered);
    assert_eq!(stage.call(&routes.callback, reply("Late")).await, (404, 10062));
    assert_eq!(stage.broken(), [Rule::NoAnswer, Rule::LateAnswer]);
}

#[tokio::test]
async fn a_deferral_must_be_finished() {
    let mut stage = Stage::new().await;
    let (pending, routes) = stage.ping().await;
    stage.call(&routes.callback, json!({"type": 5})).await;
    stage.discord.configure(|settings| settings.patience = Duration::ZERO);
    assert_eq!(pending.await.outcome, Outcome::Unanswered);
    assert_eq!(stage.broken(), [Rule::UnfinishedDeferral]);
}

#[tokio::test]
async fn filling_a_public_deferral_neither_hides_it_nor_pings() {
    let mut stage = Stage::new().await;
    let (pending, routes) = stage.ping().await;
    stage.call(&routes.callback, json!({"type": 5})).await;
    stage.call(&routes.follow_up, json!({"content": stage.ann.mention(), "flags": 64})).await;
    let answer = pending.await;
    assert!(answer.deferred && !answer.is_private() && answer.pings.is_empty());
    assert_eq!(stage.discord.messages(stage.track).len(), 1);
}

#[tokio::test]
async fn a_silent_click_is_followed_to_its_edit_unless_it_counts_as_the_answer() {
    let mut stage = Stage::new().await;
    let old = stage.board(stage.track).await;
    let pending = stage.discord.click(stage.ann, stage.track, "Run");
    let routes = stage.routes().await;
    stage.call(&routes.callback, json!({"type": 6})).await;
    stage.call(&routes.original, json!({"content": "Over", "components": []})).await;
    assert_eq!(pending.await.outcome, Outcome::Updated);
    assert!(stage.discord.live_messages(stage.track).is_empty());

    stage.discord.configure(|settings| settings.silent_clicks = true);
    let pending = stage.discord.click(stage.ann, &old, "Join");
    let routes = stage.routes().await;
    stage.call(&routes.callback, json!({"type": 6})).await;
    assert_eq!(pending.await.outcome, Outcome::Silent);
}

#[tokio::test]
async fn a_token_works_only_from_the_acknowledgement_until_it_expires() {
    let mut stage = Stage::new().await;
    let (_, routes) = stage.ping().await;
    assert_eq!(stage.call(&routes.follow_up, say("Early")).await, (404, 10015));
    stage.call(&routes.callback, reply("Pong")).await;
    assert_eq!(stage.call(&routes.original, say("Pong!")).await, OK);
    stage.discord.expire_tokens();
    assert_eq!(stage.call(&routes.original, say("Late")).await, (401, 50027));
    assert_eq!(stage.broken(), [Rule::DeadToken; 2]);
}

#[tokio::test]
async fn concurrent_actions_get_their_own_answers() {
    let mut stage = Stage::new().await;
    let (first, first_routes) = stage.ping().await;
    let (second, second_routes) = stage.ping().await;
    let (first, second, ..) = tokio::join!(
        first,
        second,
        stage.call(&second_routes.callback, reply("2")),
        stage.call(&first_routes.callback, reply("1")),
    );
    assert_eq!([first.text(), second.text()], ["1", "2"]);
}

#[tokio::test]
async fn the_death_of_the_last_bot_interrupts_what_it_has_not_finished() {
    let mut stage = Stage::new().await;
    let (bot, twin) = (stage.discord.running(), stage.discord.running());
    let (deferred, routes) = stage.ping().await;
    drop(twin);
    stage.call(&routes.callback, json!({"type": 5})).await;
    stage.discord.configure(|settings| settings.refuse_logins = Some(4004));
    drop(bot);
    let deferred = deferred.await;
    assert!(deferred.is_interrupted() && deferred.latency.is_some());
    let unheard = stage.discord.slash(stage.ann, stage.track, "ping", json!({})).await;
    assert!(unheard.is_interrupted() && unheard.latency.is_none());
}

#[tokio::test]
async fn commands_that_no_client_could_send_are_refused() {
    let Stage { discord, server, track, ann, .. } = Stage::offline().await;
    for (path, options, why) in [
        ("pong", json!({}), "not registered"),
        ("attack", json!({}), "needs a subcommand"),
        ("gm", json!({}), "hidden"),
        ("ping", json!({"laps": 1}), "no option"),
        ("attack trip", json!({}), "required"),
        ("attack trip", json!({"target": "eleven long"}), "does not fit"),
        ("attack trip", json!({"target": "a", "laps": 41}), "does not fit"),
        ("attack trip", json!({"target": "a", "laps": "3"}), "does not fit"),
        ("attack trip", json!({"target": "a", "pace": "weekly"}), "does not fit"),
        ("attack trip", json!({"target": "a", "role": ann}), "does not fit"),
    ] {
        assert!(refusal(|| discord.slash(ann, track, path, options)).contains(why), "{why}");
    }
    let gm = discord.manager(server, "gm");
    assert!(discord.slash(gm, track, "gm", json!({})).await.is_interrupted());
    assert!(refusal(|| discord.slash(gm, discord.dm(gm), "gm", json!({}))).contains("hidden"));
    let typing = || discord.autocomplete(ann, track, "attack trip", "laps", json!({}));
    assert!(refusal(typing).contains("no autocomplete"));
}

#[tokio::test]
async fn clicks_and_forms_that_no_client_could_send_are_refused() {
    let mut stage = Stage::new().await;
    let (pending, routes) = stage.ping().await;
    let rows = [row([button("Mine"), with(button("Off"), json!({"disabled": true}))])];
    let private = json!({"type": 4, "data": {"flags": 64, "components": rows}});
    stage.call(&routes.callback, private).await;
    let (private, bob) = (pending.await, stage.discord.user("bob"));
    assert!(refusal(|| stage.discord.click(stage.ann, &private, "Off")).contains("no such"));
    assert!(refusal(|| stage.discord.click(bob, &private, "Mine")).contains("no such"));
    assert_eq!(stage.call(&editing(&private), say("-")).await, (404, 10008));

    let (pending, routes) = stage.ping().await;
    stage.call(&routes.callback, form([field("Name")])).await;
    let opened = pending.await;
    for entries in [json!({}), json!({"Name": "a\nb"}), json!({"Name": "a".repeat(4001)})] {
        assert!(refusal(|| stage.discord.submit(&opened, entries)).contains("does not fit"));
    }
}

#[tokio::test]
#[should_panic(expected = "in vain at tests")]
async fn a_wait_that_runs_out_says_where() {
    let discord = Discord::with(Settings { patience: Duration::ZERO, ..Settings::default() });
    discord.until(|| discord.is_ready()).await;
}
