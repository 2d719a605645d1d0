use std::time::{Duration, SystemTime, UNIX_EPOCH};

use tokio::sync::watch;

/// The system's clock, which can be wound forward to play three weeks in a moment.
#[derive(Clone, Default)]
pub struct Clock {
    skipped: watch::Sender<Duration>,
}

impl Clock {
    pub fn skip(&self, span: Duration) {
        self.skipped.send_modify(|skipped| *skipped += span);
    }

    pub fn wall_ms(&self) -> i64 {
        let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        (since_epoch + *self.skipped.borrow()).as_millis() as i64
    }

    pub(super) fn skips(&self) -> watch::Receiver<Duration> {
        self.skipped.subscribe()
    }
}
