-- Format 1. Rows of all games are appended to one table, so that a batch touches few pages.
CREATE TABLE entries (
    game     TEXT    NOT NULL,
    seq      INTEGER NOT NULL,
    -- The Entry exactly as it is hashed and sent.
    entry    BLOB    NOT NULL,
    -- The token's hash with `seated`, the early opening with `deposited`.
    private  BLOB    NOT NULL,
    -- The first 8 bytes of SHA-256 over game, seq (4 bytes, big-endian), entry and private.
    checksum BLOB    NOT NULL
) STRICT;
CREATE UNIQUE INDEX entries_in_order ON entries (game, seq);

-- Written when a game's seats or phase change, and now and then during play.
CREATE TABLE games (
    game    TEXT    PRIMARY KEY,
    closed  INTEGER NOT NULL,
    -- Seconds since 1970.
    played  INTEGER NOT NULL,
    -- The log has at least this many entries.
    length  INTEGER NOT NULL,
    -- An encoded Game, for ListGames.
    summary BLOB    NOT NULL
) STRICT;
CREATE INDEX games_by_age ON games (closed, played);
