//! This computer's two coordinators, each of which starts when a game first needs it.

use std::{net::SocketAddr, path::PathBuf, sync::Arc};

use broadside_coordinator::Entrance;
use broadside_node::{Address, ErrorKind, NodeError};
use tokio::{
    net::TcpListener,
    sync::{OnceCell, mpsc, watch},
};

use crate::{embedded::EmbeddedCoordinator, party::PartyCoordinator, saved_party::PartyMode};

#[derive(Debug)]
pub(super) struct OwnCoordinators {
    data: PathBuf,
    listen: Option<SocketAddr>,
    guest_port: u16,
    private: OnceCell<Arc<EmbeddedCoordinator>>,
    public: OnceCell<Arc<EmbeddedCoordinator>>,
    guest_listener: mpsc::Sender<TcpListener>,
    report_failure: watch::Sender<Option<NodeError>>,
    failure: watch::Receiver<Option<NodeError>>,
}

impl OwnCoordinators {
    pub(super) fn new(
        data: PathBuf,
        listen: Option<SocketAddr>,
        guest_port: u16,
    ) -> (Self, mpsc::Receiver<TcpListener>) {
        let (guest_listener, guests) = mpsc::channel(1);
        let (report_failure, failure) = watch::channel(None);
        let (private, public) = Default::default();
        (Self { data, listen, guest_port, private, public, guest_listener, report_failure, failure }, guests)
    }

    /// The `remote` one if there is any, and else this computer's own for that mode.
    pub(super) async fn choose(
        &self,
        mode: PartyMode,
        remote: Option<Address>,
    ) -> Result<PartyCoordinator, NodeError> {
        let embedded = match (remote, mode) {
            (Some(address), _) => return Ok(PartyCoordinator { mode, address, embedded: None }),
            (None, PartyMode::Host) => self.public.get_or_try_init(|| self.start_public()).await?,
            (None, _) => self.private.get_or_try_init(|| self.start_private()).await?,
        };
        Ok(PartyCoordinator { mode, address: embedded.address(), embedded: Some(embedded.clone()) })
    }

    pub(super) fn public_entrance(&self) -> Option<Entrance> {
        self.public.get().map(|embedded| embedded.coordinator.entrance())
    }

    pub(super) async fn failed(&self) -> NodeError {
        let failure = self.failure.clone().wait_for(Option::is_some).await.map(|failure| failure.clone());
        failure.ok().flatten().expect("this holds the sender")
    }

    pub(super) async fn shutdown(&self) {
        for embedded in [&self.private, &self.public].into_iter().filter_map(OnceCell::get) {
            embedded.coordinator.shutdown().await;
        }
    }

    async fn start_private(&self) -> Result<Arc<EmbeddedCoordinator>, NodeError> {
        Ok(self.watch_over(EmbeddedCoordinator::private(&self.data.join("play")).await?))
    }

    async fn start_public(&self) -> Result<Arc<EmbeddedCoordinator>, NodeError> {
        let not_here =
            || NodeError::new(ErrorKind::Invalid, "that is a hosted game: resume it with broadside host");
        let listen = self.listen.ok_or_else(not_here)?;
        let (embedded, guests) =
            EmbeddedCoordinator::public(&self.data.join("host"), listen, self.guest_port).await?;
        // Whoever serves no pages has dropped the receiver.
        let _ = self.guest_listener.try_send(guests);
        Ok(self.watch_over(embedded))
    }

    fn watch_over(&self, embedded: EmbeddedCoordinator) -> Arc<EmbeddedCoordinator> {
        let embedded = Arc::new(embedded);
        let (watched, report) = (embedded.clone(), self.report_failure.clone());
        tokio::spawn(async move {
            tokio::select! {
                () = report.closed() => {}
                error = watched.coordinator.failed() => {
                    report.send_replace(Some(NodeError::new(ErrorKind::Storage, error)));
                }
            }
        });
        embedded
    }
}
