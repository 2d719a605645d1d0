//! One sender for each channel: it posts the outbox in order, and keeps the board up to date.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout_at};

use super::desk::Desk;
use super::{Edit, Referee, Undelivered};
use crate::store::{Batch, Board, PostId, StoreError};
use crate::table::{Events, MessageId, Notice, Stage, Table, Turn, Uptime, standing};
use crate::view::announce::{BoardPost, Post};
use crate::view::board;
use crate::view::message::{File, Message};

/// "Who is ready" waits this long for more answers, or for the round to close and spare the edit.
const REFRESH_DELAY: Duration = Duration::from_millis(800);
const FIRST_RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(30);
/// After this many failures a post goes without its pictures, and an edit is given up.
const PATIENT_TRIES: u32 = 2;

const REJECTED: &str =
    "*Discord refused a post here, perhaps through AutoMod. The **Full log** has it.*";

#[derive(Default)]
pub(super) struct Errands {
    /// A courier is at work, and will see whatever is set here.
    running: bool,
    posts: bool,
    refresh: Option<Instant>,
    /// Posts are waiting for the bot to be let into the channel again.
    blocked: bool,
}

impl Errands {
    pub fn is_idle(&self) -> bool {
        !self.running
    }

    pub fn is_blocked(&self) -> bool {
        self.blocked
    }
}

/// Waits that double while something keeps failing.
#[derive(Default)]
struct Backoff {
    failures: u32,
}

impl Backoff {
    async fn wait(&mut self) {
        sleep((FIRST_RETRY * 2u32.pow(self.failures.min(8))).min(LONGEST_RETRY)).await;
        self.failures = self.failures.saturating_add(1);
    }
}

impl Referee {
    pub(super) fn send_posts(self: &Arc<Self>, desk: &Arc<Desk>) {
        self.dispatch(desk, |errands| (errands.posts, errands.blocked) = (true, false));
    }

    pub(super) fn refresh_board(self: &Arc<Self>, desk: &Arc<Desk>, at_once: bool) {
        let due = Instant::now() + if at_once { Duration::ZERO } else { REFRESH_DELAY };
        self.dispatch(desk, |errands| {
            errands.refresh = Some(errands.refresh.map_or(due, |at| at.min(due)))
        });
    }

    fn dispatch(self: &Arc<Self>, desk: &Arc<Desk>, add: impl FnOnce(&mut Errands)) {
        let mut errands = desk.errands.lock();
        add(&mut errands);
        if std::mem::replace(&mut errands.running, true) {
            desk.new_errand.notify_one();
        } else {
            tokio::spawn(Courier { referee: self.clone(), desk: desk.clone() }.work());
        }
    }
}

struct Courier {
    referee: Arc<Referee>,
    desk: Arc<Desk>,
}

impl Courier {
    async fn work(self) {
        let mut backoff = Backoff::default();
        loop {
            let (posts, refresh) = {
                let mut errands = self.desk.errands.lock();
                errands.running = errands.posts || errands.refresh.is_some();
                (std::mem::take(&mut errands.posts), errands.refresh)
            };
            // Boxed, so that a courier who only waits to refresh a board is small.
            let outcome = match (posts, refresh) {
                (true, _) => Box::pin(self.empty_outbox()).await,
                (false, Some(due)) => {
                    match timeout_at(due, self.desk.new_errand.notified()).await {
                        Ok(()) => continue,
                        Err(_) => Box::pin(self.refresh()).await,
                    }
                }
                (false, None) => return,
            };
            if let Err(error) = outcome {
                tracing::error!(channel = %self.desk.channel, %error, "posts must wait for the database");
                self.desk.errands.lock().posts = true;
                backoff.wait().await;
            }
        }
    }

    async fn empty_outbox(&self) -> Result<(), StoreError> {
        while let Some((id, post)) = self.referee.store.next_post::<Post>(self.desk.channel).await?
        {
            let unreadable = || Post {
                text: "*A post was lost. The **Full log** has it.*".to_owned(),
                pings: Vec::new(),
                board: None,
            };
            match self.deliver(id, post.unwrap_or_else(unreadable)).await? {
                Ok(()) => {}
                Err(Undelivered::ChannelGone) => {
                    return self.referee.close_channel(self.desk.channel).await;
                }
                Err(_) => return self.wait_for_access().await,
            }
        }
        Ok(())
    }

    /// Keeps trying until the post is out. It gives up only if the channel is gone or barred.
    async fn deliver(
        &self,
        id: PostId,
        mut post: Post,
    ) -> Result<Result<(), Undelivered>, StoreError> {
        let (channel, mut backoff) = (self.desk.channel, Backoff::default());
        let mut pictures: Option<Vec<File>> = None;
        let mut plain = false;
        loop {
            let now = self.referee.now();
            let mut message = Message::text(post.text.clone());
            let live = self.live_table(post.board.as_ref()).await?;
            if let Some((mut table, board)) = live.clone().zip(post.board.as_ref()) {
                Arc::make_mut(&mut table).start_timer(now.uptime);
                let files = match pictures.take() {
                    Some(files) => files,
                    None => self.draw(&table, board).await,
                };
                let text = format!("{}\n\n{}", post.text, board.call).trim_start().to_owned();
                message =
                    Message { text, files, pings: post.pings.clone(), ..board::board(&table, now) };
                message.panel.take_if(|_| plain);
            }
            if message.text.is_empty() {
                return self.confirm(id, None).await.map(Ok);
            }
            let failure = match self.referee.outlet.post(channel, id, &message).await {
                Ok(sent) => {
                    return self
                        .confirm(id, live.map(|table| (table, sent, now.uptime)))
                        .await
                        .map(Ok);
                }
                Err(failure) => failure,
            };
            tracing::warn!(%channel, %failure, "a post was not delivered");
            let had_pictures = !message.files.is_empty();
            pictures = Some(message.files);
            match failure {
                Undelivered::RateLimited(wait) => sleep(wait).await,
                Undelivered::ChannelGone => return Ok(Err(failure)),
                Undelivered::Trouble(_) | Undelivered::Uneditable => {
                    backoff.wait().await;
                    if backoff.failures >= PATIENT_TRIES {
                        pictures = Some(Vec::new());
                    }
                }
                _ if had_pictures => pictures = Some(Vec::new()),
                Undelivered::NoAccess => return Ok(Err(failure)),
                Undelivered::Rejected(_) if plain => return self.confirm(id, None).await.map(Ok),
                // The buttons must still get out, or the game could not go on.
                Undelivered::Rejected(_) => {
                    plain = true;
                    post.text = REJECTED.to_owned();
                    post.board.iter_mut().for_each(|board| board.call.clear());
                }
            }
        }
    }

    /// The table that a post is the board of, unless the game has moved on since.
    async fn live_table(
        &self,
        board: Option<&BoardPost>,
    ) -> Result<Option<Arc<Table>>, StoreError> {
        let Some(board) = board else { return Ok(None) };
        let (latest, _) = self.desk.peek(&self.referee).await?;
        let table = match latest.table().filter(|table| table.id == board.game) {
            Some(table) => Some(table.clone()),
            // A result still gets its pictures when the next lobby is already open.
            None => {
                self.referee.store.game(board.server, board.game).await.ok().flatten().map(Arc::new)
            }
        };
        Ok(table.filter(|table| table.prompt() == board.prompt))
    }

    async fn draw(&self, table: &Arc<Table>, board: &BoardPost) -> Vec<File> {
        let journal = match table.stage() {
            Stage::Running => Vec::new(),
            Stage::Finished => self.referee.store.journal(table.id).await.unwrap_or_default(),
            Stage::Lobby | Stage::Cancelled => return Vec::new(),
        };
        let (table, clashes, now) = (table.clone(), board.clashes.clone(), self.referee.now());
        let drawn = self.referee.workshop.draw(move || {
            let history: Events = standing(&journal).iter().map(|step| &step.events).collect();
            board::pictures(&table, &clashes, &history, now)
        });
        let pictures = drawn.await.unwrap_or_default().into_iter();
        pictures
            .filter_map(|picture| {
                picture.inspect_err(|error| tracing::warn!(%error, "a picture failed")).ok()
            })
            .collect()
    }

    /// Takes a post off the outbox. A board replaces the last one, and starts its deadline.
    async fn confirm(
        &self,
        id: PostId,
        shown: Option<(Arc<Table>, MessageId, Uptime)>,
    ) -> Result<(), StoreError> {
        let shown = shown.map(|(table, message, at)| {
            (Board { message, game: table.id, prompt: table.prompt() }, at)
        });
        if let Some((board, _)) = shown
            && let (_, Some(old)) = self.desk.peek(&self.referee).await?
            && old.message != board.message
        {
            let edit = if old.game == board.game { Edit::Supersede } else { Edit::RemoveButtons };
            // If this fails, the old buttons are merely stale.
            let _ = self.edit(old.message, edit).await;
        }
        // Going back to post it again would double it once Discord has forgotten the nonce.
        let mut backoff = Backoff::default();
        while let Err(error) = self.record_delivery(id, shown).await {
            tracing::error!(channel = %self.desk.channel, %error, "cannot record that a post is out");
            backoff.wait().await;
        }
        Ok(())
    }

    async fn record_delivery(
        &self,
        id: PostId,
        shown: Option<(Board, Uptime)>,
    ) -> Result<(), StoreError> {
        let Some((board, at)) = shown else {
            let mut batch = Batch::default();
            batch.remove_post(id);
            return self.referee.store.commit(batch).await;
        };
        let mut sitting = self.desk.sit(&self.referee).await?;
        sitting.batch.remove_post(id);
        sitting.batch.set_board(self.desk.channel, board);
        sitting.board = Some(board);
        let current =
            |table: &&Arc<Table>| (table.id, table.prompt()) == (board.game, board.prompt);
        match sitting.latest.open_table().filter(current).filter(|table| !table.is_timing()) {
            Some(stored) => {
                let mut table = Table::clone(stored);
                table.start_timer(at);
                sitting.save(table, &Turn::new(self.referee.now())).await
            }
            None => sitting.commit().await,
        }
    }

    async fn edit(&self, message: MessageId, edit: Edit<'_>) -> Result<(), Undelivered> {
        let mut backoff = Backoff::default();
        loop {
            match self.referee.outlet.edit(self.desk.channel, message, edit).await {
                Err(Undelivered::RateLimited(wait)) => sleep(wait).await,
                Err(Undelivered::Trouble(_)) if backoff.failures < PATIENT_TRIES => {
                    backoff.wait().await
                }
                outcome => return outcome,
            }
        }
    }

    async fn refresh(&self) -> Result<(), StoreError> {
        self.desk.errands.lock().refresh = None;
        let (latest, board) = self.desk.peek(&self.referee).await?;
        let Some((table, board)) = latest.open_table().zip(board) else { return Ok(()) };
        if (table.id, table.prompt()) != (board.game, board.prompt) {
            return Ok(());
        }
        let fresh = board::board(table, self.referee.now());
        match self.edit(board.message, Edit::Refresh(&fresh)).await {
            Err(Undelivered::ChannelGone) => self.referee.close_channel(self.desk.channel).await,
            Err(Undelivered::Uneditable | Undelivered::NoAccess) => {
                self.post_board_again(false, |_, _| true).await
            }
            Err(failure) => {
                tracing::warn!(channel = %self.desk.channel, %failure, "a board was not refreshed");
                Ok(())
            }
            Ok(()) => Ok(()),
        }
    }

    /// Nobody loses a turn over a board that he cannot see: the deadline stops until one is posted.
    async fn wait_for_access(&self) -> Result<(), StoreError> {
        let stop_deadline = |table: &mut Table, now: Uptime| {
            let was_timing = table.stage() == Stage::Running && table.is_timing();
            table.stop_timer(now);
            was_timing
        };
        self.post_board_again(true, stop_deadline).await?;
        tracing::warn!(channel = %self.desk.channel, "no access: the game is paused until it is next used");
        *self.desk.errands.lock() = Errands { running: true, blocked: true, ..Errands::default() };
        Ok(())
    }

    async fn post_board_again(
        &self,
        call: bool,
        prepare: impl FnOnce(&mut Table, Uptime) -> bool,
    ) -> Result<(), StoreError> {
        let sitting = self.desk.sit(&self.referee).await?;
        let Some(mut table) = sitting.latest.open_table().map(|stored| Table::clone(stored)) else {
            return Ok(());
        };
        let mut turn = Turn::new(self.referee.now());
        if !prepare(&mut table, turn.now.uptime) {
            return Ok(());
        }
        turn.notices.push(Notice::Board { call });
        sitting.save(table, &turn).await
    }
}
