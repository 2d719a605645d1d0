//! Failing requests, rate limits, and a failing gateway.

use super::*;
use crate::stand_in::{Allowance, Fault};

const HOUR: Duration = Duration::from_secs(3600);

#[tokio::test]
async fn a_fault_spoils_only_so_many_matching_requests() {
    let stage = Stage::offline().await;
    stage.discord.fail("^POST /channels", 2, Fault::Error { status: 400, code: 200_000 });
    assert_eq!(stage.call("GET /users/@me", Value::Null).await, OK);
    for expected in [(400, 200_000), (400, 200_000), OK] {
        assert_eq!(stage.post(say("-")).await, expected);
    }
    assert_eq!(stage.discord.messages(stage.track).len(), 1);
}

#[tokio::test]
async fn coming_back_before_retry_after_is_a_violation() {
    let stage = Stage::offline().await;
    let moment = Duration::from_millis(20);
    stage.discord.fail("POST", 1, Fault::RateLimited { retry_after: moment, global: false });
    let response = stage.request(&posting(stage.track)).json(&say("-")).send().await.unwrap();
    assert_eq!(response.headers()["retry-after"], "1");
    assert_eq!(response.json::<Value>().await.unwrap()["retry_after"], 0.02);
    tokio::time::sleep(moment).await;
    assert_eq!(stage.post(say("-")).await, OK);

    stage.discord.fail("POST", 1, Fault::RateLimited { retry_after: HOUR, global: true });
    assert_eq!(stage.post(say("-")).await, (429, 0));
    assert_eq!(stage.call("GET /users/@me", Value::Null).await, (429, 0));
    assert_eq!(stage.broken(), []);
    assert_eq!(stage.post(say("-")).await, (429, 0));
    assert_eq!(stage.broken(), [Rule::RetriedTooEarly]);
}

#[tokio::test]
async fn rate_limits_are_announced_and_spare_interactions() {
    let mut stage = Stage::new().await;
    stage.discord.configure(|settings| {
        settings.channel_limit = Some(Allowance { requests: 1, per: HOUR });
        settings.global_limit = Some(Allowance { requests: 3, per: HOUR });
    });
    let response = stage.request(&posting(stage.track)).json(&say("-")).send().await.unwrap();
    assert_eq!(response.headers()["x-ratelimit-remaining"], "0");
    assert_eq!(response.headers()["x-ratelimit-reset-after"], "3600");
    assert_eq!(stage.post(say("-")).await, (429, 0));
    for expected in [OK, (429, 0)] {
        let elsewhere = stage.discord.channel(stage.server, "elsewhere");
        assert_eq!(stage.call(&posting(elsewhere), say("-")).await, expected);
    }
    let (_, routes) = stage.ping().await;
    assert_eq!(stage.call(&routes.callback, reply("Pong")).await, DONE);
}

#[tokio::test]
async fn a_hung_request_takes_effect_only_if_asked_to() {
    let stage = Stage::offline().await;
    for (fault, messages) in [(Fault::Hang, 0), (Fault::HangAfterEffect, 1)] {
        stage.discord.fail("POST", 1, fault);
        let request = tokio::spawn(stage.request(&posting(stage.track)).json(&say("-")).send());
        stage.discord.until(|| stage.discord.faults_are_spent()).await;
        assert_eq!(stage.call("GET /users/@me", Value::Null).await, OK);
        assert!(!request.is_finished());
        assert_eq!(stage.discord.messages(stage.track).len(), messages);
    }
}

#[tokio::test]
async fn a_lost_answer_takes_effect_and_excuses_the_repeat() {
    let mut stage = Stage::new().await;
    stage.discord.fail("callback", 1, Fault::LoseAnswer);
    let (pending, routes) = stage.ping().await;
    assert!(stage.request(&routes.callback).json(&reply("Pong")).send().await.is_err());
    assert_eq!(pending.await.text(), "Pong");
    assert_eq!(stage.call(&routes.callback, reply("Pong")).await, (400, 40060));
    let statuses = stage.discord.requests("callback").into_iter().map(|request| request.status);
    assert_eq!(Vec::from_iter(statuses), [None, Some(400)]);
    assert_eq!(stage.broken(), []);
}

#[tokio::test]
async fn a_session_resumes_with_what_it_missed() {
    let mut stage = Stage::new().await;
    let breaks: [fn(&Discord); 3] =
        [Discord::drop_gateway, |discord| discord.close_gateway(4000), Discord::ask_to_reconnect];
    let _heard_before = stage.ping().await;
    for (resumes, cut) in (1..).zip(breaks) {
        cut(&stage.discord);
        let (pending, routes) = stage.ping().await;
        assert_eq!(stage.call(&routes.callback, reply("Pong")).await, DONE);
        assert_eq!(pending.await.text(), "Pong");
        let counts = stage.discord.gateway();
        assert_eq!((counts.identifies, counts.resumes), (1, resumes));
    }
}

#[tokio::test]
async fn an_ended_session_takes_a_new_login() {
    let stage = Stage::new().await;
    stage.discord.invalidate_sessions();
    stage.discord.until(|| stage.discord.gateway().identifies == 2).await;
    assert_eq!(stage.discord.gateway().resumes, 0);
}

#[tokio::test]
async fn each_shard_hears_its_own_servers_and_heartbeats_are_counted() {
    let mut stage = Stage::offline().await;
    stage.discord.configure(|settings| {
        (settings.shards, settings.heartbeat) = (2, Duration::from_secs(1));
    });
    let second = stage.discord.channel(stage.discord.server("second"), "ring");
    assert_eq!(stage.http.get_bot_gateway().await.unwrap().shards, 2);
    stage.connect(TOKEN, GatewayIntents::GUILDS, [1, 2]).await;
    stage.discord.until(|| stage.discord.gateway().connected == 1).await;
    assert!(!stage.discord.is_ready());
    assert!(stage.discord.slash(stage.ann, stage.track, "ping", json!({})).await.is_interrupted());
    let _pending = stage.discord.slash(stage.ann, second, "ping", json!({}));
    assert_eq!(stage.interaction().await.command().unwrap().channel_id, second.0);
    stage.discord.until(|| stage.discord.gateway().heartbeats > 0).await;
}

#[tokio::test]
async fn a_bad_login_is_closed_with_its_own_code() {
    let stage = Stage::offline().await;
    // After 4011 serenity spins without yielding until its next heartbeat fails.
    stage.discord.configure(|settings| {
        (settings.shards, settings.heartbeat) = (2, Duration::from_secs(1));
    });
    for (token, intents, shard, code) in [
        ("wrong", GatewayIntents::GUILDS, [0, 2], 4004),
        (TOKEN, GatewayIntents::MESSAGE_CONTENT, [0, 2], 4014),
        (TOKEN, GatewayIntents::GUILDS, [0, 1], 4011),
    ] {
        stage.connect(token, intents, shard).await;
        let refused = format!("refuses a login with {code}");
        stage.discord.until(|| stage.discord.transcript().contains(&refused)).await;
    }
    assert_eq!(stage.discord.gateway().identifies, 0);
    assert!(stage.broken().contains(&Rule::PrivilegedIntent));
}
