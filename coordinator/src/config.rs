//! How a coordinator is set up.

use std::{fmt, net::SocketAddr, path::PathBuf, time::Duration};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    pub storage: Storage,
    /// Without it, connections are plain HTTP/2.
    pub tls: Option<Tls>,
    pub limits: Limits,
    pub retention: Retention,
    /// Where to serve Prometheus metrics, at `/metrics`.
    pub metrics: Option<SocketAddr>,
}

impl Config {
    pub fn new(storage: Storage) -> Self {
        Self { storage, tls: None, limits: Limits::default(), retention: Retention::default(), metrics: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Storage {
    /// The games end with the process.
    Memory,
    /// A folder for this coordinator alone. It is made if it does not exist.
    Disk(PathBuf),
}

#[derive(Clone)]
pub struct Tls {
    /// The certificate, followed by its chain if it has one.
    pub certificate_pem: String,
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
#[non_exhaustive]
pub struct Limits {
    /// Games that are under way, lobbies included.
    pub games: u32,
    /// Of those, the ones created from one address.
    pub games_per_address: u32,
    /// Of those, the ones that have not started.
    pub lobbies_per_address: u32,
    pub connections: u32,
    pub connections_per_address: u32,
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
#[non_exhaustive]
pub struct Retention {
    pub finished: Duration,
    pub unfinished: Duration,
}

impl Default for Retention {
    fn default() -> Self {
        const DAY: Duration = Duration::from_secs(24 * 60 * 60);
        Self { finished: 7 * DAY, unfinished: 30 * DAY }
    }
}
