//! A coordinator with rooms round it: all of a site but its pages.

use std::{fs::File, io::Write, path::PathBuf};

use broadside_coordinator::{Config, Coordinator, Entrance, Proxies, StoreError};
use broadside_node::{ErrorKind, NodeError, files};
use broadside_proto::v1::rooms_server::RoomsServer;
use broadside_rooms::{RoomLimits, Rooms, RoomsConfig};
use tokio::{sync::Mutex, task::spawn_blocking};

use crate::PublicUrl;

/// How a [`RoomServer`] is set up.
#[derive(Clone, Debug)]
pub struct RoomServerConfig {
    /// The coordinator's own settings.
    pub coordinator: Config,
    /// A folder for the rooms alone. Without it, they end with the process.
    pub rooms_folder: Option<PathBuf>,
    /// The limits on rooms.
    pub limits: RoomLimits,
    /// Where the links that it gives out lead.
    pub public_url: Option<PublicUrl>,
    /// Whose forwarded addresses it believes.
    pub proxies: Proxies,
}

/// It listens nowhere beyond loopback: a web server hands it connections.
#[derive(Debug)]
pub struct RoomServer {
    /// The rooms' coordinator, which also serves games outside any room.
    pub coordinator: Coordinator,
    /// The rooms.
    pub rooms: Rooms,
    /// The way in for gRPC, rooms included, and for `Play` on a WebSocket.
    pub entrance: Entrance,
    /// As in its configuration.
    pub public_url: Option<PublicUrl>,
    /// As in its configuration.
    pub proxies: Proxies,
    pub(crate) rooms_folder: Option<PathBuf>,
    probing: Mutex<()>,
    _lock: Option<File>,
}

impl RoomServer {
    /// Takes up whatever its folders hold, in tasks on the current runtime.
    pub async fn start(config: RoomServerConfig) -> Result<Self, NodeError> {
        let RoomServerConfig { coordinator, rooms_folder, limits, public_url, proxies } = config;
        let message_bytes = coordinator.limits.message_bytes as usize;
        let coordinator = Coordinator::start_without_listener(coordinator).await;
        let coordinator = coordinator.map_err(|error| NodeError::new(ErrorKind::Storage, error))?;
        let _lock = rooms_folder.as_deref().map(files::lock_folder).transpose()?;
        let rooms = Rooms::start(RoomsConfig {
            folder: rooms_folder.clone(),
            limits,
            public_url: public_url.as_ref().map(PublicUrl::to_string),
            games: coordinator.games(),
            coordinator: coordinator.address().into(),
        })
        .await?;
        let service = RoomsServer::new(rooms.clone()).max_decoding_message_size(message_bytes);
        let entrance = coordinator.entrance().behind(proxies.clone()).with_service(service).await;
        Ok(Self {
            coordinator,
            rooms,
            entrance,
            public_url,
            proxies,
            rooms_folder,
            probing: Mutex::default(),
            _lock,
        })
    }

    /// Completes if the coordinator can no longer write its log.
    pub async fn failed(&self) -> StoreError {
        self.coordinator.failed().await
    }

    /// Whether every room is saved, and the disk would take another.
    pub async fn can_save(&self) -> bool {
        let Some(folder) = self.rooms_folder.clone() else { return true };
        let _one_at_a_time = self.probing.lock().await;
        let probe = spawn_blocking(|| tempfile::tempfile_in(folder)?.write_all(&[0; 16 * 1024]));
        matches!(probe.await, Ok(Ok(()))) && !self.rooms.cannot_save()
    }

    /// Stops every room and game, ready to start again.
    pub async fn shutdown(&self) {
        self.rooms.shutdown().await;
        self.coordinator.shutdown().await;
    }
}
