//! The heartbeat, and servers that have removed the bot.

use super::{Batch, Store, StoreError};
use crate::table::{ChannelId, ServerId, Uptime};

impl Store {
    /// The wall time of the last heartbeat and the downtime until then, in milliseconds.
    pub async fn last_heartbeat(&self) -> Result<Option<(i64, i64)>, StoreError> {
        let query = sqlx::query_as("SELECT wall_ms, downtime_ms FROM heartbeat");
        Ok(query.fetch_optional(&self.readers).await?)
    }

    /// Every server with data here, and when it removed the bot, if it has.
    pub async fn servers(&self) -> Result<Vec<(ServerId, Option<Uptime>)>, StoreError> {
        let rows: Vec<(i64, Option<i64>)> =
            sqlx::query_as("SELECT id, removed_at FROM server").fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(|(id, removed)| (ServerId(id), removed.map(Uptime))).collect())
    }

    pub async fn servers_removed_by(&self, moment: Uptime) -> Result<Vec<ServerId>, StoreError> {
        let query =
            sqlx::query_scalar("SELECT id FROM server WHERE removed_at <= ?").bind(moment.0);
        Ok(query.fetch_all(&self.readers).await?.into_iter().map(ServerId).collect())
    }

    pub async fn channels_of(&self, server: ServerId) -> Result<Vec<ChannelId>, StoreError> {
        let query = sqlx::query_scalar("SELECT id FROM channel WHERE server = ?").bind(server.0);
        Ok(query.fetch_all(&self.readers).await?.into_iter().map(ChannelId).collect())
    }
}

impl Batch {
    pub fn heartbeat(&mut self, wall_ms: i64, downtime_ms: i64) {
        self.run("INSERT OR REPLACE INTO heartbeat VALUES (1, ?, ?)")
            .bind(wall_ms)
            .bind(downtime_ms);
    }

    pub fn add_server(&mut self, server: ServerId) {
        self.run("INSERT OR IGNORE INTO server (id) VALUES (?)").bind(server.0);
    }

    /// Keeps the earlier date if the server is already marked.
    pub fn mark_removed(&mut self, server: ServerId, at: Uptime) {
        self.run("UPDATE server SET removed_at = coalesce(removed_at, ?) WHERE id = ?");
        self.bind(at.0).bind(server.0);
    }

    pub fn mark_present(&mut self, server: ServerId) {
        self.run("UPDATE server SET removed_at = NULL WHERE id = ? AND removed_at IS NOT NULL");
        self.bind(server.0);
    }

    /// Deletes all of a server's data, unless it has added the bot again meanwhile.
    pub fn purge_server(&mut self, server: ServerId) {
        self.run("DELETE FROM server WHERE id = ? AND removed_at IS NOT NULL").bind(server.0);
        self.erases = true;
    }
}
