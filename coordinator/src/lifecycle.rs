//! Starting and stopping a coordinator.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
};

use tokio::net::TcpListener;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::{
    Config, Games, StoreError,
    directory::Directory,
    metrics::Metrics,
    store::Store,
    transport::{Entrance, tls_acceptor},
};

/// A running coordinator. Dropping it stops it too, but only `shutdown` waits until the data
/// folder is free again.
#[derive(Debug)]
pub struct Coordinator {
    address: SocketAddr,
    metrics_address: Option<SocketAddr>,
    directory: Arc<Directory>,
    entrance: Entrance,
    _stop_on_drop: DropGuard,
}

/// Why a coordinator cannot start.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// The data folder cannot be used.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The certificate or the key is not usable, and why.
    #[error("cannot use the TLS certificate and key: {0}")]
    Tls(String),
    /// The listener for the metrics cannot be opened.
    #[error("cannot serve metrics on {address}")]
    Metrics {
        /// Where it was to listen.
        address: SocketAddr,
        /// Why it cannot.
        source: io::Error,
    },
    /// The listener for the calls is not usable.
    #[error("cannot use the listening socket")]
    Listener(#[source] io::Error),
}

impl Coordinator {
    /// Opens the store and serves the listener, in tasks on the current runtime.
    pub async fn start(listener: TcpListener, config: Config) -> Result<Self, StartError> {
        Self::start_listening(listener, config, |entrance| entrance).await
    }

    /// For a server that hands it connections through [`entrance`](Self::entrance). Its own
    /// [`address`](Self::address) is then a port on loopback for the nodes of this process, which
    /// has no TLS and no limit on connections.
    pub async fn start_without_listener(config: Config) -> Result<Self, StartError> {
        let loopback = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(StartError::Listener)?;
        Self::start_listening(loopback, config, Entrance::for_own_nodes).await
    }

    async fn start_listening(
        listener: TcpListener,
        config: Config,
        for_listener: fn(Entrance) -> Entrance,
    ) -> Result<Self, StartError> {
        let address = listener.local_addr().map_err(StartError::Listener)?;
        let tls = config.tls.as_ref().map(tls_acceptor).transpose().map_err(StartError::Tls)?;
        let metrics_listener = match config.metrics {
            Some(address) => Some(bind_metrics(address).await?),
            None => None,
        };
        let metrics = Arc::new(Metrics::new());
        let stop = CancellationToken::new();
        let store = Store::start(config.storage, config.retention, metrics.clone(), stop.clone()).await?;
        let directory = Arc::new(Directory::new(store, config.limits, metrics.clone(), stop.clone()));

        let metrics_address = metrics_listener.map(|(listener, address)| {
            directory.spawn_until_stop(metrics.serve(listener));
            address
        });
        directory.spawn_until_stop(directory.clone().look_after_the_store(config.retention));
        let entrance = Entrance::new(directory.clone(), tls).await;
        directory.spawn_until_stop(for_listener(entrance.clone()).accept(listener));
        Ok(Self { address, metrics_address, directory, entrance, _stop_on_drop: stop.drop_guard() })
    }

    /// A way in for connections that another server has accepted.
    pub fn entrance(&self) -> Entrance {
        self.entrance.clone()
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where it serves the metrics, if it does.
    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics_address
    }

    /// The way in for rooms and the operator's service.
    pub fn games(&self) -> Games {
        Games(self.directory.clone())
    }

    /// Completes if the store can no longer be written, as on a disk that stays full. The
    /// coordinator has then stopped serving, and all that it has shown anybody is on disk.
    pub async fn failed(&self) -> StoreError {
        self.directory.store.failed().await
    }

    /// Ends every call with `UNAVAILABLE` and closes the store. It does not wait for slow readers.
    pub async fn shutdown(&self) {
        self.directory.shut_down().await;
    }
}

async fn bind_metrics(address: SocketAddr) -> Result<(TcpListener, SocketAddr), StartError> {
    let failed = |source| StartError::Metrics { address, source };
    let listener = TcpListener::bind(address).await.map_err(failed)?;
    let bound = listener.local_addr().map_err(failed)?;
    Ok((listener, bound))
}
