//! Notices the final close codes that serenity 0.12 reports nowhere but in its log.
//! After 4010 or 4011 it stays up without a connection, and after 4012 it reconnects for ever.

use std::sync::OnceLock;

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
            }
        });
    }
}

pub(super) async fn noticed() -> &'static str {
    CLOSED.notified().await;
    CAUSE.get().copied().unwrap_or_default()
}
