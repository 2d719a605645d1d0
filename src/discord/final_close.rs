//! Notices the close codes that serenity 0.12 mishandles, and reports nowhere but in its log.
//! After 4003, 4010 or 4011 it spins on the dead socket, and after 4012 it reconnects for ever.

use std::sync::OnceLock;

use parking_lot::Mutex;
use serenity::all::ShardId;
use tokio::sync::Notify;
use tracing::field::Field;
use tracing::{Event, Level, Metadata, Subscriber};
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::layer::{Context, Layer};
use tracing_subscriber::registry::LookupSpan;

/// What serenity logs, and what it means.
const SIGNS: [(&str, &str); 3] = [
    ("Sent invalid shard data", "invalid shard (4010); start the bot again"),
    ("Shard has too many guilds", "more shards are needed (4011); start the bot again to get them"),
    (
        "Unknown unclean close 4012",
        "this gateway version is no longer served (4012); update the bot",
    ),
];

/// Code 4003 ends only the session: the shard may log in again.
const SESSION_ENDED: &str = "Sent no authentication";

static STUCK: Mutex<Vec<ShardId>> = Mutex::new(Vec::new());
static SHARD_STUCK: Notify = Notify::const_new();
static CAUSE: OnceLock<&'static str> = OnceLock::new();
static CLOSED: Notify = Notify::const_new();

pub struct FinalCloseWatch;

impl FinalCloseWatch {
    /// It has its own filter, so it works whatever `RUST_LOG` says.
    pub fn layer<S: Subscriber + for<'a> LookupSpan<'a>>() -> impl Layer<S> {
        let from_shard = |about: &Metadata<'_>| {
            about.target() == "serenity::gateway::shard" && *about.level() <= Level::WARN
        };
        FinalCloseWatch.with_filter(filter_fn(from_shard).with_max_level_hint(Level::WARN))
    }
}

impl<S: Subscriber> Layer<S> for FinalCloseWatch {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        event.record(&mut |_: &Field, value: &dyn std::fmt::Debug| {
            let line = format!("{value:?}");
            if let Some((_, cause)) = SIGNS.iter().find(|(sign, _)| line.contains(sign)) {
                CAUSE.get_or_init(|| cause);
                CLOSED.notify_one();
            } else if line.contains(SESSION_ENDED) {
                STUCK.lock().extend(shard_in(&line));
                SHARD_STUCK.notify_one();
            }
        });
    }
}

pub(super) async fn noticed() -> &'static str {
    CLOSED.notified().await;
    CAUSE.get().copied().unwrap_or_default()
}

pub(super) async fn stuck_shards() -> Vec<ShardId> {
    SHARD_STUCK.notified().await;
    std::mem::take(&mut STUCK.lock())
}

fn shard_in(line: &str) -> Option<ShardId> {
    let (_, rest) = line.split_once("ShardId(")?;
    rest.split_once(')')?.0.parse().ok().map(ShardId)
}
