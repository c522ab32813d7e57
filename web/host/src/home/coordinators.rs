//! This computer's two coordinators, each of which starts when a game first needs it: a private one
//! for games against bots, and the one of its rooms.

use std::{fs::File, net::Ipv4Addr, path::PathBuf, sync::Arc};

use broadside_coordinator::{Config, Coordinator, Storage, StoreError};
use broadside_node::{Address, ErrorKind, NodeError, files};
use tokio::{
    net::TcpListener,
    sync::{OnceCell, mpsc, watch},
};

use crate::{
    hosting::{Hosting, HostingConfig},
    party::PartyCoordinator,
    saved_party::PartyMode,
};

#[derive(Debug)]
pub(super) struct OwnCoordinators {
    data: PathBuf,
    config: Option<HostingConfig>,
    /// With the lock on its folder.
    private: OnceCell<(Arc<Coordinator>, File)>,
    hosting: OnceCell<Arc<Hosting>>,
    guest_listener: mpsc::Sender<TcpListener>,
    report_failure: watch::Sender<Option<NodeError>>,
    failure: watch::Receiver<Option<NodeError>>,
}

pub(super) fn hosted_elsewhere() -> NodeError {
    NodeError::new(ErrorKind::Invalid, "that is a hosted game: resume it with broadside host")
}

impl OwnCoordinators {
    pub(super) fn new(data: PathBuf, config: Option<HostingConfig>) -> (Self, mpsc::Receiver<TcpListener>) {
        let (guest_listener, guests) = mpsc::channel(1);
        let (report_failure, failure) = watch::channel(None);
        let (private, hosting) = Default::default();
        (Self { data, config, private, hosting, guest_listener, report_failure, failure }, guests)
    }

    /// The `remote` one if there is any, and else this computer's own for that mode.
    pub(super) async fn choose(
        &self,
        mode: PartyMode,
        remote: Option<Address>,
    ) -> Result<PartyCoordinator, NodeError> {
        let (address, hosting) = match (remote, mode) {
            (Some(address), _) => (address, None),
            (None, PartyMode::Host) => {
                self.hosting().await.map(|hosting| (hosting.address(), Some(hosting)))?
            }
            (None, _) => {
                (self.private.get_or_try_init(|| self.start_private()).await?.0.address().into(), None)
            }
        };
        Ok(PartyCoordinator { mode, address, hosting })
    }

    pub(super) async fn hosting(&self) -> Result<Arc<Hosting>, NodeError> {
        self.hosting.get_or_try_init(|| self.start_hosting()).await.cloned()
    }

    pub(super) fn running_hosting(&self) -> Option<Arc<Hosting>> {
        self.hosting.get().cloned()
    }

    pub(super) async fn failed(&self) -> NodeError {
        let failure = self.failure.clone().wait_for(Option::is_some).await.map(|failure| failure.clone());
        failure.ok().flatten().expect("this holds the sender")
    }

    pub(super) async fn shutdown(&self) {
        if let Some((coordinator, _)) = self.private.get() {
            coordinator.shutdown().await;
        }
        if let Some(hosting) = self.hosting.get() {
            hosting.server.shutdown().await;
        }
    }

    async fn start_private(&self) -> Result<(Arc<Coordinator>, File), NodeError> {
        let folder = self.data.join("play");
        let lock = files::lock_folder(&folder)?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await;
        let listener = listener.map_err(|error| NodeError::new(ErrorKind::Other, error))?;
        let started =
            Coordinator::start(listener, Config::new(Storage::Disk(folder.join("coordinator")))).await;
        let coordinator = Arc::new(started.map_err(|error| NodeError::new(ErrorKind::Storage, error))?);
        let watched = coordinator.clone();
        self.report(async move { watched.failed().await });
        Ok((coordinator, lock))
    }

    async fn start_hosting(&self) -> Result<Arc<Hosting>, NodeError> {
        let config = self.config.as_ref().ok_or_else(hosted_elsewhere)?;
        let (hosting, guests) = Hosting::start(&self.data, config).await?;
        // Whoever serves no pages has dropped the receiver.
        let _ = self.guest_listener.try_send(guests);
        let watched = hosting.server.clone();
        self.report(async move { watched.failed().await });
        Ok(hosting.into())
    }

    fn report(&self, failure: impl Future<Output = StoreError> + Send + 'static) {
        let report = self.report_failure.clone();
        tokio::spawn(async move {
            tokio::select! {
                () = report.closed() => {}
                error = failure => drop(report.send_replace(Some(NodeError::new(ErrorKind::Storage, error)))),
            }
        });
    }
}
