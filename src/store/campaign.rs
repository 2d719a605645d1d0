//! Seasons and ranked results.

use super::{Batch, Store, StoreError, parse, parse_long};
use crate::campaign::{GameResult, Points, Season};
use crate::table::{GameId, RoleId, SeasonId, ServerId};

impl Store {
    /// Oldest first.
    pub async fn seasons(&self, server: ServerId) -> Result<Vec<Season>, StoreError> {
        let rows: Vec<(i64, i64, String, String, bool)> = sqlx::query_as(
            "SELECT id, number, name, points_json, is_open FROM season WHERE server = ? ORDER BY number",
        )
        .bind(server.0)
        .fetch_all(&self.readers)
        .await?;
        let season = |(id, number, name, points, is_open): (i64, i64, String, String, bool)| {
            Ok(Season { id: SeasonId(id), number, name, points: parse(&points)?, is_open })
        };
        rows.into_iter().map(season).collect()
    }

    /// The results that count, in the order that their games ended.
    pub async fn results(&self, server: ServerId) -> Result<Vec<GameResult>, StoreError> {
        let results: String = sqlx::query_scalar(
            "SELECT '[' || coalesce(group_concat(result_json, ',' ORDER BY id), '') || ']'
             FROM result WHERE server = ? AND NOT is_void",
        )
        .bind(server.0)
        .fetch_one(&self.readers)
        .await?;
        parse_long(&results)
    }

    /// One game's result, and whether it is void.
    pub async fn result(
        &self,
        server: ServerId,
        game: GameId,
    ) -> Result<Option<(GameResult, bool)>, StoreError> {
        let row: Option<(String, bool)> =
            sqlx::query_as("SELECT result_json, is_void FROM result WHERE game = ? AND server = ?")
                .bind(game.0)
                .bind(server.0)
                .fetch_optional(&self.readers)
                .await?;
        row.map(|(json, is_void)| Ok((parse(&json)?, is_void))).transpose()
    }

    pub async fn gm_role(&self, server: ServerId) -> Result<Option<RoleId>, StoreError> {
        let query = sqlx::query_scalar("SELECT gm_role FROM server WHERE id = ?").bind(server.0);
        let role: Option<Option<i64>> = query.fetch_optional(&self.readers).await?;
        Ok(role.flatten().map(RoleId))
    }
}

impl Batch {
    pub fn start_season(&mut self, server: ServerId, number: i64, name: &str, points: &Points) {
        self.add_server(server);
        self.run("INSERT INTO season (server, number, name, points_json, is_open) VALUES (?, ?, ?, ?, 1)");
        self.bind(server.0).bind(number).bind(name).bind_json(points);
    }

    pub fn update_season(&mut self, season: &Season) {
        self.run("UPDATE season SET points_json = ?, is_open = ? WHERE id = ?");
        self.bind_json(&season.points).bind(season.is_open).bind(season.id.0);
    }

    pub fn set_gm_role(&mut self, server: ServerId, role: Option<RoleId>) {
        self.add_server(server);
        self.run("UPDATE server SET gm_role = ? WHERE id = ?")
            .bind(role.map(|role| role.0))
            .bind(server.0);
    }

    /// Saving a game's result again replaces its names, and leaves its place in the order.
    pub fn put_result(&mut self, server: ServerId, result: &GameResult) {
        self.run(
            "INSERT INTO result (game, server, result_json) VALUES (?1, ?2, ?3)
             ON CONFLICT (game) DO UPDATE SET result_json = ?3",
        );
        self.bind(result.game.0).bind(server.0).bind_json(result);
    }

    pub fn set_void(&mut self, game: GameId, is_void: bool) {
        self.run("UPDATE result SET is_void = ? WHERE game = ?").bind(is_void).bind(game.0);
    }
}
