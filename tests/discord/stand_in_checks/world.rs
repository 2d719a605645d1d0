//! Posts and edits in a world that changes.

use super::*;
use crate::stand_in::permission::{
    ATTACH_FILES, EMBED_LINKS, SEND_IN_THREADS, SEND_MESSAGES, USUAL, VIEW_CHANNEL,
};

#[tokio::test]
async fn only_allowed_mentions_in_the_content_of_a_new_message_ping() {
    let stage = Stage::offline().await;
    let (ann, bob) = (stage.ann, stage.discord.user("bob"));
    let both = format!("{} {} {0}", ann.mention(), bob.mention());
    stage.post(say(&both)).await;
    stage.post(json!({"content": both, "allowed_mentions": {"users": [bob]}})).await;
    stage.post(json!({"content": both, "flags": 4096})).await;
    stage.post(json!({"embeds": [{"description": both}]})).await;
    stage.call(&editing(&stage.board(stage.track).await), say(&both)).await;
    let messages = stage.discord.messages(stage.track);
    let pings: Vec<&[User]> = messages.iter().map(|message| message.pings.as_slice()).collect();
    assert_eq!(pings, [&[ann, bob][..], &[bob], &[], &[], &[]]);
}

#[tokio::test]
async fn an_enforced_nonce_posts_once_until_it_expires() {
    let stage = Stage::offline().await;
    let count_after = async |enforce: bool| {
        stage.post(json!({"content": "-", "nonce": "n", "enforce_nonce": enforce})).await;
        stage.discord.messages(stage.track).len()
    };
    assert_eq!([count_after(true).await, count_after(true).await], [1, 1]);
    stage.discord.expire_nonces();
    assert_eq!([count_after(true).await, count_after(false).await], [2, 3]);
}

#[tokio::test]
async fn an_edit_keeps_the_attachments_that_it_lists_or_all_if_it_has_no_list() {
    let stage = Stage::offline().await;
    let body = json!({"embeds": [{"image": {"url": "attachment://1.png"}}]});
    stage.upload(&posting(stage.track), body, &[1, 1]).await;
    let message = stage.discord.messages(stage.track).remove(0);
    let files_after = async |body: Value, uploads: &[usize]| {
        assert_eq!(stage.upload(&editing(&message), body, uploads).await, OK);
        stage.discord.refresh(&message).unwrap().files.len()
    };
    assert_eq!(files_after(say("-"), &[]).await, 2);
    assert_eq!(files_after(say("-"), &[1]).await, 3);
    assert_eq!(files_after(json!({"attachments": [{"id": message.files[1].id}]}), &[]).await, 1);
    assert_eq!(stage.broken(), []);
    assert_eq!(files_after(json!({"attachments": []}), &[]).await, 0);
    assert_eq!(stage.broken(), [Rule::LostPicture]);
}

#[tokio::test]
async fn posts_need_permissions_and_replies_do_not() {
    let mut stage = Stage::new().await;
    let (track, thread) = (stage.track, stage.discord.thread(stage.track, "heat"));
    let denied = (403, 50013);
    for (missing, in_channel, in_thread) in [
        (SEND_MESSAGES, denied, OK),
        (SEND_IN_THREADS, OK, denied),
        (EMBED_LINKS, denied, denied),
        (ATTACH_FILES, denied, denied),
        (VIEW_CHANNEL, (403, 50001), (403, 50001)),
    ] {
        stage.discord.set_bot_permissions(track, USUAL & !missing);
        for (place, expected) in [(track, in_channel), (thread, in_thread)] {
            let body = json!({"embeds": [{"title": "-"}]});
            assert_eq!(stage.upload(&posting(place), body, &[1]).await, expected, "{missing:#x}");
        }
    }
    let (_, routes) = stage.ping().await;
    assert_eq!(stage.call(&routes.callback, reply("Pong")).await, DONE);
}

#[tokio::test]
async fn an_archived_thread_refuses_edits_until_a_post_reopens_it() {
    let stage = Stage::offline().await;
    let thread = stage.discord.thread(stage.track, "heat");
    let board = stage.board(thread).await;
    stage.discord.archive(thread);
    assert!(refusal(|| stage.discord.click(stage.ann, thread, "Join")).contains("archived"));
    assert_eq!(stage.call(&editing(&board), say("-")).await, (400, 50083));
    assert_eq!(stage.call(&posting(thread), say("-")).await, OK);
    assert_eq!(stage.call(&editing(&board), say("-")).await, OK);
    stage.discord.lock(thread);
    assert_eq!(stage.call(&posting(thread), say("-")).await, (403, 160005));
}

#[tokio::test]
async fn what_has_gone_answers_with_its_own_code() {
    let stage = Stage::offline().await;
    let (discord, board) = (&stage.discord, stage.board(stage.track).await);
    discord.delete_message(&board);
    assert_eq!(stage.call(&editing(&board), say("-")).await, (404, 10008));
    discord.begin_outage(stage.server);
    assert_eq!(stage.post(say("-")).await, (503, 0));
    discord.remove_bot(stage.server);
    assert_eq!(stage.post(say("-")).await, (403, 50001));
    discord.restore(stage.server);
    assert_eq!(stage.post(say("-")).await, OK);
    let thread = discord.thread(stage.track, "heat");
    discord.delete_channel(stage.track);
    assert_eq!(stage.post(say("-")).await, (404, 10003));
    assert_eq!(stage.call(&posting(thread), say("-")).await, (404, 10003));
}

#[tokio::test]
async fn without_history_a_channel_keeps_only_live_and_recent_messages() {
    let stage = Stage::offline().await;
    stage.discord.configure(|settings| settings.history = false);
    let board = stage.board(stage.track).await;
    for n in 0..40 {
        stage.post(say(&n.to_string())).await;
    }
    let kept = stage.discord.messages(stage.track);
    assert_eq!((kept.len(), kept[0].id, kept[31].text().as_str()), (32, board.id, "39"));
    assert!(stage.discord.requests("POST").is_empty() && stage.discord.transcript().is_empty());
}
