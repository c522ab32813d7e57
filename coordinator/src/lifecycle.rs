//! Starting and stopping a coordinator.

use std::{io, net::SocketAddr, sync::Arc};

use tokio::net::TcpListener;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::{
    Config, Games, StoreError,
    directory::Directory,
    metrics::Metrics,
    server::{self, Server},
    store::Store,
};

/// A running coordinator. Dropping it stops it too, but only `shutdown` waits until the data
/// folder is free again.
#[derive(Debug)]
pub struct Coordinator {
    address: SocketAddr,
    metrics_address: Option<SocketAddr>,
    directory: Arc<Directory>,
    _stop_on_drop: DropGuard,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("cannot use the TLS certificate and key: {0}")]
    Tls(String),
    #[error("cannot serve metrics on {address}")]
    Metrics { address: SocketAddr, source: io::Error },
    #[error("cannot use the listening socket")]
    Listener(#[source] io::Error),
}

impl Coordinator {
    /// Opens the store and serves the listener, in tasks on the current runtime.
    pub async fn start(listener: TcpListener, config: Config) -> Result<Self, StartError> {
        let address = listener.local_addr().map_err(StartError::Listener)?;
        let tls = config.tls.as_ref().map(server::tls_acceptor).transpose().map_err(StartError::Tls)?;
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
        directory.spawn_until_stop(Server::new(directory.clone(), tls).await.accept(listener));
        Ok(Self { address, metrics_address, directory, _stop_on_drop: stop.drop_guard() })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics_address
    }

    /// The way in for rooms and the operator's service.
    #[doc(hidden)]
    pub fn games(&self) -> Games {
        Games(self.directory.clone())
    }

    /// Completes if the store can no longer be written, as on a full disk. The coordinator has
    /// then stopped serving, and all that it has shown anybody is on disk.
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
