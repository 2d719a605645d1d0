//! Keeps the shards connected, and tells the referee for how long they were not.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serenity::all::{Client, ConnectionStage, GatewayError, ShardManager};
use tokio::time::{sleep, timeout};

use super::{BotError, Infallible, final_close};
use crate::referee::Referee;

const CHECK: Duration = Duration::from_secs(2);

/// Runs the shards until `stop` resolves or Discord closes them for good, and stops the referee.
pub async fn serve(
    mut client: Client,
    shard_count: u32,
    referee: &Arc<Referee>,
    stop: impl Future<Output = ()>,
) -> Result<(), BotError> {
    let shards = client.shard_manager.clone();
    let outcome = tokio::select! {
        biased;
        // serenity is now spinning on the only worker, so nothing can be awaited. All is saved.
        cause = final_close::noticed() => return Err(BotError::GatewayClosed(cause.to_owned())),
        never = restart_stuck_shards(&shards) => match never {},
        () = stop => Ok(()),
        ended = client.start_shards(shard_count) => Err(why_closed(ended.err())),
        never = give_back_outages(&shards, shard_count, referee) => match never {},
    };
    tracing::info!("stopping");
    if outcome.is_ok() {
        let _ = timeout(CHECK, shards.shutdown_all()).await;
    }
    referee.stop().await;
    outcome
}

fn why_closed(error: Option<serenity::Error>) -> BotError {
    BotError::GatewayClosed(match error {
        Some(serenity::Error::Gateway(GatewayError::InvalidAuthentication)) => {
            return BotError::BadToken;
        }
        Some(serenity::Error::Gateway(GatewayError::InvalidGatewayIntents)) => {
            "it no longer knows the intent that the bot asks for (4013); update the bot".to_owned()
        }
        Some(serenity::Error::Gateway(GatewayError::DisallowedGatewayIntents)) => {
            "the bot's intent is not allowed (4014); see Bot in the developer portal".to_owned()
        }
        Some(error) => error.to_string(),
        None => "no reason given".to_owned(),
    })
}

/// A spinning shard holds the worker, and with it every game, until its next heartbeat. This runs
/// on the main thread, and gives it something to send: that fails, and so ends it.
async fn restart_stuck_shards(shards: &Arc<ShardManager>) -> Infallible {
    loop {
        for id in final_close::stuck_shards().await {
            tracing::warn!(shard = id.0, "Discord ended the session (4003); logging in again");
            if let Some(shard) = shards.runners.lock().await.get_mut(&id) {
                shard.stage = ConnectionStage::Disconnected;
                shard.runner_tx.set_activity(None);
            }
            let shards = shards.clone();
            tokio::spawn(async move { shards.restart(id).await });
        }
    }
}

/// While a shard is down its players cannot answer, so that time counts against no deadline.
/// serenity still calls a shard connected for five seconds after its session has ended.
async fn give_back_outages(
    shards: &ShardManager,
    shard_count: u32,
    referee: &Arc<Referee>,
) -> Infallible {
    let mut was_down = false;
    loop {
        let since = Instant::now();
        sleep(CHECK).await;
        let connected = (shards.runners.lock().await.values())
            .filter(|shard| shard.stage == ConnectionStage::Connected)
            .count();
        let is_down = connected < shard_count as usize;
        if is_down {
            referee.add_downtime(since.elapsed());
            if !was_down {
                tracing::warn!(connected, shard_count, "deadlines wait for the gateway");
            }
        } else if was_down && let Err(error) = referee.refresh_countdowns().await {
            tracing::warn!(%error, "countdowns may show less time than there is");
        }
        was_down = is_down;
    }
}
