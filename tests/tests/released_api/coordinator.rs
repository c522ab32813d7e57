//! `broadside_coordinator`.

use std::{error::Error, fmt::Debug, io, net::SocketAddr, path::PathBuf, time::Duration};

use broadside_coordinator::*;
use tokio::net::TcpListener;

fields! {
    Config => storage: Storage, tls: Option<Tls>, limits: Limits, retention: Retention,
    metrics: Option<SocketAddr>, ..
}
traits! { Config => Send + Sync + Clone + Debug }
const _: fn(Storage) -> Config = Config::new;

fields! {
    Limits => games: u32, games_per_address: u32, lobbies_per_address: u32, connections: u32,
    connections_per_address: u32, watchers_per_game: u32, message_bytes: u32, commands_per_second: u32, ..
}
traits! { Limits => Send + Sync + Copy + Debug + Eq + Default }

fields! { Retention => finished: Duration, unfinished: Duration, .. }
traits! { Retention => Send + Sync + Copy + Debug + Eq + Default }

variants! { Storage => Memory, Disk(PathBuf) }
traits! { Storage => Send + Sync + Clone + Debug + Eq }

fields! { Tls => certificate_pem: String, key_pem: String }
traits! { Tls => Send + Sync + Clone + Debug }

traits! { Coordinator => Send + Sync + Debug }
async fn coordinator_start(listener: TcpListener, config: Config) -> Result<Coordinator, StartError> {
    Coordinator::start(listener, config).await
}
const _: fn(&Coordinator) -> SocketAddr = Coordinator::address;
const _: fn(&Coordinator) -> Option<SocketAddr> = Coordinator::metrics_address;
async fn coordinator_failed(this: &Coordinator) -> StoreError {
    Coordinator::failed(this).await
}
async fn coordinator_shutdown(this: &Coordinator) {
    Coordinator::shutdown(this).await
}

variants! {
    StartError => Store(StoreError), Tls(String), Metrics { address: SocketAddr, source: io::Error },
    Listener(io::Error), ..
}
traits! { StartError => Send + Sync + Error + From<StoreError> }

variants! {
    StoreError => InUse { folder: PathBuf }, Damaged { file: PathBuf, cause: String },
    NewerFormat { file: PathBuf, found: i32 }, Full { file: PathBuf }, Io { path: PathBuf, cause: String },
    ..
}
traits! { StoreError => Send + Sync + Clone + Eq + Error }
