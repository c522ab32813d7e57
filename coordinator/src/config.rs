//! How a coordinator is set up.

use std::{fmt, net::SocketAddr, path::PathBuf, time::Duration};

/// All that a coordinator is started with.
#[derive(Clone, Debug)]
pub struct Config {
    /// Where the games are kept.
    pub storage: Storage,
    /// Without it, connections are plain HTTP/2.
    pub tls: Option<Tls>,
    /// What it refuses to do more of.
    pub limits: Limits,
    /// When old games are deleted.
    pub retention: Retention,
    /// Where to serve Prometheus metrics, at `/metrics`.
    pub metrics: Option<SocketAddr>,
}

impl Config {
    /// With the default limits, and no TLS or metrics.
    pub fn new(storage: Storage) -> Self {
        Self { storage, tls: None, limits: Limits::default(), retention: Retention::default(), metrics: None }
    }
}

/// Where a coordinator keeps its games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Storage {
    /// The games end with the process.
    Memory,
    /// A folder for this coordinator alone. It is made if it does not exist.
    Disk(PathBuf),
}

/// What a coordinator shows to prove who it is.
#[derive(Clone)]
pub struct Tls {
    /// The certificate, followed by its chain if it has one.
    pub certificate_pem: String,
    /// The certificate's private key.
    pub key_pem: String,
}

impl fmt::Debug for Tls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tls").finish_non_exhaustive()
    }
}

/// What is past a limit fails with `RESOURCE_EXHAUSTED`. The defaults leave room for a school
/// behind one address. All of an IPv6 /64 counts as one address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Games that were made since the start and are under way, lobbies included.
    pub games: u32,
    /// Of those, the ones created from one address.
    pub games_per_address: u32,
    /// Of those, the ones that have not started.
    pub lobbies_per_address: u32,
    /// Games created from one address, whatever becomes of them.
    pub new_games_per_minute: u32,
    /// Different codes that lead to no game, from one address. Past that, for a minute, the address is
    /// told of no game but those in which its token holds a seat.
    pub unknown_codes_per_minute: u32,
    /// Open connections. Past this limit or the next, as many again get in whose token holds a seat.
    pub connections: u32,
    /// Of those, the ones from one address.
    pub connections_per_address: u32,
    /// Open `Watch` streams on one game.
    pub watchers_per_game: u32,
    /// The size of one request.
    pub message_bytes: u32,
    /// Calls on one connection, and commands on one stream that are refused or repeated.
    /// Commands that advance a game are never counted.
    pub commands_per_second: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            games: 2_000,
            games_per_address: 200,
            lobbies_per_address: 100,
            new_games_per_minute: 600,
            unknown_codes_per_minute: 120,
            connections: 15_000,
            connections_per_address: 1_000,
            watchers_per_game: 200,
            message_bytes: 16 * 1024,
            commands_per_second: 100,
        }
    }
}

/// How long a game stays on disk after it was last played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Retention {
    /// For a game whose log is closed.
    pub finished: Duration,
    /// For any other.
    pub unfinished: Duration,
}

impl Default for Retention {
    fn default() -> Self {
        const DAY: Duration = Duration::from_secs(24 * 60 * 60);
        Self { finished: 7 * DAY, unfinished: 30 * DAY }
    }
}
