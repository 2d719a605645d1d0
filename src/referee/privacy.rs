//! `/forget-me`.

use std::sync::Arc;

use tokio::task::block_in_place;

use super::visit::private;
use super::{Answer, Referee, Visit};
use crate::campaign::GameResult;
use crate::store::{Batch, StoreError};
use crate::table::{ChannelId, GameId, Notice, ServerId, Table, Turn, UserId};
use crate::view::message::{Button, Message, Reply};
use crate::view::press::Press;
use crate::view::text::counted;

impl Visit {
    pub async fn ask_to_forget(self) -> Answer {
        let text = "This erases your Discord id, your name, your characters and the text that you gave me, **on every \
                    server**, and cannot be undone. Games that you played keep their dice and results under a made-up \
                    name, and the computer takes any seat that you hold now. Whatever you added to a server as its GM \
                    (its roster, and the names of its seasons and titles) stays with that server. \
                    `/character export` saves your characters first.";
        Ok(Reply::Private(
            Message::text(text)
                .with_buttons(vec![Button::danger("Erase my data", Press::ForgetMe)]),
        ))
    }

    pub(super) async fn forget_me(self) -> Answer {
        let user = self.caller.person.id;
        let games = self.referee.store.games_of(user).await?;
        for &(server, channel, game) in &games {
            self.referee.forget_in(server, channel, game, user).await?;
        }
        self.write(|batch| batch.erase_person(user)).await?;
        private(format!(
            "Done. Your characters are deleted, and you are erased from {}. Messages already posted are Discord's, \
             and a server's moderators can delete those.",
            counted(games.len(), "game")
        ))
    }
}

impl Referee {
    async fn forget_in(
        self: &Arc<Self>,
        server: ServerId,
        channel: ChannelId,
        game: GameId,
        user: UserId,
    ) -> Result<(), StoreError> {
        let desk = self.desk(channel);
        let mut sitting = desk.sit(self).await?;
        // Posts that are still unsent have his name in them. The log keeps what they told.
        sitting.batch.remove_posts_of(game);
        let stored = match self.store.game(server, game).await {
            Ok(Some(stored)) => stored,
            Ok(None) => return Ok(()),
            Err(StoreError::UnreadableGame(..)) => {
                sitting.batch.blank_cast(game);
                if let Some((mut result, _)) = self.store.result(server, game).await? {
                    result.erase_names();
                    sitting.batch.put_result(server, &result);
                }
                return sitting.commit().await;
            }
            Err(error) => return Err(error),
        };
        let (mut table, mut turn) = (stored.clone(), Turn::new(self.now()));
        if let Err(refusal) = block_in_place(|| table.forget(&mut turn, user)) {
            tracing::error!(%game, ?refusal, "a game could not play on after someone was erased from it");
        }
        self.rename_result(&table, &mut sitting.batch).await?;
        if sitting.latest.table().is_none_or(|latest| latest.id != game) {
            sitting.batch.save_table(Some(&stored), &table, &turn.steps);
            return sitting.commit().await;
        }
        if table.is_open() {
            turn.notices.push(Notice::Board { call: !table.is_timing() });
        }
        sitting.save(table, &turn).await
    }

    async fn rename_result(&self, table: &Table, batch: &mut Batch) -> Result<(), StoreError> {
        let counted = self.store.result(table.server, table.id).await?;
        if let Some(result) = counted.and_then(|(result, _)| GameResult::of(table, result.ended)) {
            batch.put_result(table.server, &result);
        }
        Ok(())
    }
}
