//! Slow work, kept off the thread that answers players.

use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};

const PAINTERS: usize = 2;
/// Simulations that may wait their turn before more are refused.
const LONGEST_LINE: usize = 64;

pub(super) struct Workshop {
    painters: Semaphore,
    line: Semaphore,
    /// One simulation at a time, on every core, so that the first in line is answered soonest.
    bench: Semaphore,
    simulators: OnceLock<Option<ThreadPool>>,
}

impl Default for Workshop {
    fn default() -> Workshop {
        Workshop {
            painters: Semaphore::new(PAINTERS),
            line: Semaphore::new(LONGEST_LINE),
            bench: Semaphore::new(1),
            simulators: OnceLock::new(),
        }
    }
}

impl Workshop {
    /// None if the drawing panicked.
    pub async fn draw<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let _easel = self.painters.acquire().await.ok()?;
        tokio::task::spawn_blocking(work).await.ok()
    }

    /// None if too many are waiting already, or the simulation panicked.
    pub async fn simulate<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let _place = self.line.try_acquire().ok()?;
        let _bench = self.bench.acquire().await.ok()?;
        let (done, result) = oneshot::channel();
        self.simulators.get_or_init(simulators).as_ref()?.spawn(move || drop(done.send(work())));
        result.await.ok()
    }
}

fn simulators() -> Option<ThreadPool> {
    ThreadPoolBuilder::new()
        .start_handler(|_| give_way_to_games())
        // Without a handler rayon would abort the process. The panic has been logged already.
        .panic_handler(drop)
        .build()
        .inspect_err(|error| tracing::error!(%error, "cannot start the threads for odds"))
        .ok()
}

/// Linux sets priorities by thread. Elsewhere this would slow the whole bot, so it is left out.
/// The lowest priority of all would starve the odds on a machine that is busy with other work.
fn give_way_to_games() {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::nice(5) {
        tracing::warn!(%error, "odds will run at normal priority");
    }
}
