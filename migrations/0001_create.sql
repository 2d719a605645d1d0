-- One row. `downtime_ms` is all the time that the bot has been down, which deadlines leave out.
CREATE TABLE heartbeat (
    id          INTEGER PRIMARY KEY CHECK (id = 1),
    wall_ms     INTEGER NOT NULL,
    downtime_ms INTEGER NOT NULL,
    -- When something was first erased since the file was last rewritten.
    erased_at   INTEGER
) STRICT;

-- Deleting a server deletes everything below.
CREATE TABLE server (
    id         INTEGER PRIMARY KEY,
    gm_role    INTEGER,
    removed_at INTEGER
) STRICT;
CREATE INDEX server_removed ON server (removed_at) WHERE removed_at IS NOT NULL;

-- What rarely changes. `cast_json` holds every id and every text that a person gave the game.
CREATE TABLE game (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    server    INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    channel   INTEGER NOT NULL,
    format    INTEGER NOT NULL,
    cast_json TEXT NOT NULL
) STRICT;
CREATE INDEX game_by_server ON game (server);

-- What every action rewrites.
CREATE TABLE game_state (
    game       INTEGER PRIMARY KEY REFERENCES game ON DELETE CASCADE,
    state_json TEXT NOT NULL
) STRICT;

CREATE TABLE journal (
    game       INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    turn       INTEGER NOT NULL,
    steps_json TEXT NOT NULL,
    PRIMARY KEY (game, turn)
) STRICT, WITHOUT ROWID;

-- Whom each game's cast has ever named, for /forget-me: an unsent post may name him still.
CREATE TABLE participant (
    game INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    user INTEGER NOT NULL,
    PRIMARY KEY (game, user)
) STRICT, WITHOUT ROWID;
CREATE INDEX participant_by_user ON participant (user);

-- A channel's latest game, and the one message there that has live buttons.
CREATE TABLE channel (
    id         INTEGER PRIMARY KEY,
    server     INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    game       INTEGER NOT NULL,
    is_open    INTEGER NOT NULL,
    alarm_at   INTEGER,
    board_json TEXT
) STRICT;
CREATE INDEX channel_by_server ON channel (server, is_open);
CREATE INDEX channel_by_alarm ON channel (alarm_at) WHERE alarm_at IS NOT NULL;

-- Public posts that Discord has not yet confirmed, in the order they must appear.
CREATE TABLE outbox (
    id        INTEGER PRIMARY KEY,
    game      INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    channel   INTEGER NOT NULL,
    post_json TEXT NOT NULL
) STRICT;
CREATE INDEX outbox_by_channel ON outbox (channel);

-- `owner` 0 is the server's roster. `chosen` marks the one that a player enters by default.
CREATE TABLE character (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    server     INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    owner      INTEGER NOT NULL,
    sport      TEXT NOT NULL,
    name       TEXT NOT NULL,
    name_key   TEXT NOT NULL,
    sheet_json TEXT NOT NULL,
    approved   INTEGER NOT NULL,
    chosen     INTEGER NOT NULL DEFAULT 0,
    UNIQUE (server, owner, name_key, sport)
) STRICT;
CREATE INDEX character_by_owner ON character (owner);

-- A person's last refused paste.
CREATE TABLE draft (
    owner      INTEGER NOT NULL,
    server     INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    id         INTEGER NOT NULL,
    draft_json TEXT NOT NULL,
    PRIMARY KEY (owner, server)
) STRICT;

CREATE TABLE season (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    server      INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    name        TEXT NOT NULL,
    points_json TEXT NOT NULL,
    is_open     INTEGER NOT NULL,
    UNIQUE (server, number)
) STRICT;

-- `id` is the order in which the games ended. A game can be here only once.
CREATE TABLE result (
    id          INTEGER PRIMARY KEY,
    game        INTEGER NOT NULL UNIQUE REFERENCES game ON DELETE CASCADE,
    server      INTEGER NOT NULL,
    is_void     INTEGER NOT NULL DEFAULT 0,
    result_json TEXT NOT NULL
) STRICT;
CREATE INDEX result_by_server ON result (server);
