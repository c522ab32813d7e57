-- Format 1 of a site's rooms.

CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    -- The address that opened it, or '' for the user of this computer.
    opener TEXT NOT NULL,
    -- In milliseconds since 1970. NULL while a member is online.
    idle_since INTEGER,
    -- 0: all have left before any game. 1: it has had no game. 2: it has.
    usage INTEGER NOT NULL,
    -- Once idle, it may make way for another.
    spare INTEGER NOT NULL,
    -- It has a game that has not closed, and is loaded at a start.
    busy INTEGER NOT NULL,
    -- JSON, with the version of its format and a checksum.
    saved BLOB NOT NULL
) STRICT;
CREATE INDEX rooms_by_opener ON rooms (opener);
CREATE INDEX idle_rooms ON rooms (usage, idle_since);
CREATE INDEX attended_rooms ON rooms (code) WHERE idle_since IS NULL;
CREATE INDEX busy_rooms ON rooms (code) WHERE busy;

-- Each result is a FinishedGame.
CREATE TABLE games (
    room TEXT NOT NULL,
    number INTEGER NOT NULL,
    game TEXT NOT NULL,
    result BLOB NOT NULL,
    UNIQUE (room, number)
) STRICT;
CREATE INDEX games_by_code ON games (game);

CREATE TABLE places (
    room TEXT NOT NULL,
    number INTEGER NOT NULL,
    record INTEGER NOT NULL,
    season INTEGER NOT NULL,
    place INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    PRIMARY KEY (room, number, record)
) STRICT, WITHOUT ROWID;
CREATE INDEX places_by_record ON places (room, record, number);

-- The last standings of each closed season, as a Season.
CREATE TABLE seasons (
    room TEXT NOT NULL,
    number INTEGER NOT NULL,
    standings BLOB NOT NULL,
    UNIQUE (room, number)
) STRICT;

PRAGMA user_version = 1;
