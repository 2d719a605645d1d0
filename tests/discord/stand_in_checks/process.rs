//! Running a child process. A shell script plays the bot.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use super::*;
use crate::stand_in::Bot;

fn script(discord: &Discord, script: &str) -> Bot {
    let mut bot = Bot::new(discord, "/bin/sh");
    bot.arg("-c").arg(script);
    bot
}

#[tokio::test]
async fn a_bot_gets_only_its_own_settings() {
    let discord = Discord::start();
    let mut bot = script(&discord, "env; echo oops >&2; exit 3");
    bot.env("RUST_LOG", "debug").env("DISCORD_API_BASE", "elsewhere").launch();
    assert_eq!(bot.exited().await.code(), Some(3));
    let log = bot.log();
    for line in [
        format!("DISCORD_API_BASE={}", discord.base_url()),
        format!("DISCORD_TOKEN={TOKEN}"),
        format!("DATABASE_URL=sqlite://{}", bot.database().display()),
        "RUST_LOG=debug".into(),
        "oops".into(),
    ] {
        assert!(log.lines().any(|logged| logged == line), "{line}");
    }
    assert!(!log.contains("HOME=") && !log.contains("CARGO"));
}

#[tokio::test]
async fn a_bot_is_measured_killed_and_started_again_in_the_same_folder() {
    let mut stage = Stage::offline().await;
    let mut bot = script(&stage.discord, "echo run >> runs; wc -l < runs; exec sleep 600");
    bot.launch();
    stage.connect(TOKEN, GatewayIntents::GUILDS, [0, 1]).await;
    bot.ready().await;
    stage.discord.until(|| bot.log() == "1" && bot.rss_bytes() > 100_000).await;
    let (pending, _) = stage.ping().await;
    assert_eq!(bot.kill().await.signal(), Some(9));
    assert!(pending.await.is_interrupted());

    bot.launch();
    stage.discord.until(|| bot.log() == "1\n2").await;
    assert_eq!(bot.terminate().await.signal(), Some(15));
}

#[tokio::test]
async fn a_busy_bot_uses_cpu_until_it_is_dropped() {
    let discord = Discord::start();
    let mut bot = script(&discord, "while :; do :; done");
    bot.launch();
    discord.until(|| bot.cpu_time() >= Duration::from_millis(20)).await;
    let entry = format!("/proc/{}", bot.pid());
    drop(bot);
    assert!(!Path::new(&entry).exists());
}

#[tokio::test]
#[should_panic(expected = "exited before it was ready")]
async fn a_bot_that_exits_is_not_waited_for() {
    script(&Discord::start(), "exit 1").start().await;
}
