//! This computer's two room servers. Each has a folder, so that one process can play while another hosts.

use std::{
    fs::File,
    net::Ipv4Addr,
    path::{Path, PathBuf},
    sync::Arc,
};

use broadside_coordinator::{Config, Proxies, Storage};
use broadside_node::{Address, ErrorKind, NodeError, files};
use broadside_rooms::RoomLimits;
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;

use crate::{RoomServer, RoomServerConfig};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OwnRooms {
    /// For games against bots, and on one screen.
    Private,
    Hosted,
}

#[derive(Debug)]
pub(crate) struct OwnServer {
    pub(crate) server: Arc<RoomServer>,
    /// For the user's own nodes.
    pub(crate) address: Address,
    _accepting: AbortOnDropHandle<()>,
    _lock: File,
}

impl OwnRooms {
    pub(crate) fn folder(self, data: &Path) -> PathBuf {
        data.join(if self == Self::Private { "play" } else { "host" })
    }

    pub(crate) fn rooms_folder(self, data: &Path) -> PathBuf {
        self.folder(data).join("rooms")
    }

    pub(crate) fn lock(self, data: &Path) -> Result<File, NodeError> {
        files::lock_folder(&self.folder(data))
    }

    pub(crate) fn config(self, data: &Path) -> RoomServerConfig {
        RoomServerConfig {
            coordinator: Config::new(Storage::Disk(self.folder(data).join("coordinator"))),
            rooms_folder: Some(self.rooms_folder(data)),
            limits: RoomLimits { anybody_opens: false, private: self == Self::Private, ..Default::default() },
            public_url: None,
            proxies: Proxies::default(),
        }
    }
}

impl OwnServer {
    /// Out of the network's reach.
    pub(super) async fn start_private(data: &Path) -> Result<Self, NodeError> {
        let (lock, failed) = (OwnRooms::Private.lock(data)?, |error| NodeError::new(ErrorKind::Other, error));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?.into();
        Self::start(OwnRooms::Private.config(data), listener, address, lock).await
    }

    pub(crate) async fn start(
        config: RoomServerConfig,
        listener: TcpListener,
        address: Address,
        lock: File,
    ) -> Result<Self, NodeError> {
        let server = Arc::new(RoomServer::start(config).await?);
        let accepting = tokio::spawn(server.entrance.clone().accept(listener));
        Ok(Self { server, address, _accepting: AbortOnDropHandle::new(accepting), _lock: lock })
    }
}
