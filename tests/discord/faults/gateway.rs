//! Connections that break, sessions that end, and what the gateway brings that the bot cannot use.

use serde_json::json;

use super::{CALLBACKS, assert_fails_saying, assert_refuses_to_start};
use crate::club::{Club, PROGRAM};
use crate::stand_in::{Bot, Discord, Fault, TOKEN};

const FINAL_CLOSES: [(u16, &str); 6] = [
    (4004, "Discord refused the token"),
    (4010, "4010"),
    (4011, "4011"),
    (4012, "4012"),
    (4013, "4013"),
    (4014, "4014"),
];

#[tokio::test]
async fn a_broken_connection_is_resumed_and_a_command_sent_meanwhile_counts_once() {
    let club = Club::open(1).await;
    club.open_empty_lobby(club.track).await;
    let breaks: [fn(&Discord); 3] =
        [Discord::drop_gateway, Discord::ask_to_reconnect, |discord| discord.close_gateway(4000)];
    for (rivals, interrupt) in (1..).zip(breaks) {
        interrupt(&club);
        assert!(!club.say(club.ann, "race add", json!({})).await.is_interrupted());
        assert_eq!(club.entrant_count(club.track).await, rivals);
    }
    assert_eq!((club.gateway().identifies, club.gateway().resumes), (1, 3));
}

#[tokio::test]
async fn after_an_invalid_session_the_bot_logs_in_again_and_gives_the_time_back() {
    let club = Club::open(1).await;
    let board = club.start_duel(club.track, "live").await;
    club.configure(|settings| settings.refuse_logins = Some(4000));
    club.invalidate_sessions();
    club.until(|| club.transcript().contains("refuses a login")).await;
    club.configure(|settings| settings.refuse_logins = None);
    club.until(|| club.gateway().identifies == 2).await;

    let closes = |text: String| -> i64 {
        let (_, time) = text.split_once("<t:").unwrap();
        time.split_once(':').unwrap().0.parse().unwrap()
    };
    club.until(|| closes(club.refresh(&board).unwrap().text()) > closes(board.text()) + 1).await;
    club.assert_another_channel_plays().await;
}

#[tokio::test]
async fn after_close_code_4003_the_bot_logs_in_again_without_spinning() {
    let mut club = Club::open_process().await;
    club.open_empty_lobby(club.track).await;
    let before = club.process().cpu_time();
    club.close_gateway(4003);
    club.until(|| club.gateway().identifies == 2).await;

    assert!((club.process().cpu_time() - before).as_secs() < 2);
    club.press(club.bob, "Join").await;
    assert_eq!(club.entrant_count(club.track).await, 1);
}

#[tokio::test]
async fn each_of_several_shards_serves_its_own_servers() {
    let mut club = Club::open(1).await;
    let far = club.channel(club.server("on the second shard"), "far");
    club.open_empty_lobby(far).await;
    club.kill().await;
    club.configure(|settings| settings.shards = 2);
    club.start().await;

    club.click(club.bob, &club.board(far).await, "Join").await;
    assert_eq!(club.entrant_count(far).await, 1);
    club.assert_another_channel_plays().await;
    assert_eq!(club.gateway().connected, 2);
    club.until_sql("SELECT count(*) = 2 FROM server WHERE removed_at IS NULL").await;
}

#[tokio::test]
async fn each_final_close_code_ends_the_bot_with_its_reason_even_with_the_log_off() {
    let discord = Discord::start();
    let mut bot = Bot::new(&discord, PROGRAM);
    bot.env("RUST_LOG", "off");
    for (code, words) in FINAL_CLOSES {
        discord.configure(|settings| settings.refuse_logins = None);
        bot.start().await;
        discord.close_gateway(code);
        assert_fails_saying(&mut bot, words).await;
    }
    for (code, words) in FINAL_CLOSES {
        discord.configure(|settings| settings.refuse_logins = Some(code));
        assert_refuses_to_start(&mut bot, words).await;
    }
}

#[tokio::test]
async fn a_command_or_a_button_from_another_version_gets_a_private_answer() {
    let club = Club::open(1).await;
    club.open_empty_lobby(club.track).await;
    let mut board = club.board(club.track).await;
    board.rows[0]["components"][0]["custom_id"] = json!("join:1");
    let retired = json!({"name": "retired", "type": 1, "description": "Gone"});
    club.set_commands(vec![
        json!({"id": "1", "name": "retired", "type": 1}),
        json!({"id": "2", "name": "race", "type": 1, "options": [retired]}),
        json!({"id": "3", "name": "replay", "type": 1, "options": [{"name": "game", "type": 3}]}),
    ]);

    let (track, words) = (club.track, "another version");
    club.refused(track, words, async || club.click(club.bob, &board, "join:1").await).await;
    for (command, options) in
        [("retired", json!({})), ("race retired", json!({})), ("replay", json!({"game": "last"}))]
    {
        club.refused(track, words, async || club.say(club.bob, command, options).await).await;
    }
}

#[tokio::test]
async fn no_token_reaches_the_log_at_any_level() {
    let mut club = Club::open_process().await;
    club.process().env("RUST_LOG", "trace");
    club.restart().await;
    let unreadable = json!({"id": "1", "type": 99, "token": "token-1"});
    club.dispatch(club.server, "INTERACTION_CREATE", &unreadable);
    club.open_empty_lobby(club.track).await;
    club.drop_gateway();
    club.fail(CALLBACKS, usize::MAX, Fault::LoseAnswer);
    club.say(club.ann, "help", json!({})).await;
    club.autocomplete(club.ann, club.track, "rules", "topic", json!({})).await;

    let bot = club.process().twin();
    let complaints = ["an answer was not delivered", "autocomplete response"];
    club.until(|| complaints.iter().all(|words| bot.log().contains(words))).await;
    club.process().terminate().await;
    assert!(!bot.log().contains(TOKEN) && !bot.log().contains("token-"));
}
