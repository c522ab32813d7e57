//! Hosting: the same room server as a site's, on the user's own computer, where nobody else opens rooms.
//!
//! Friends' nodes reach it on a port with a pinned certificate, and browsers on the guests' port.

mod certificate;
mod hosted_room;
mod owner;
mod transcripts;
mod visits;

use std::{
    fs::File,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    path::{Path, PathBuf},
    sync::Arc,
};

use broadside_coordinator::{Config, Proxies, Storage};
use broadside_node::{Address, ErrorKind, Fingerprint, NodeError, files};
use broadside_proto::{DEFAULT_PORT, GameCode};
use broadside_rooms::RoomLimits;
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;

pub use self::{
    hosted_room::HostedRoom,
    visits::{latest_game, lists_game, open_game},
};
use crate::{
    invitation::{Invitation, own_sites},
    ports::listen_as_before,
    public_url::PublicUrl,
    room_server::{RoomServer, RoomServerConfig},
};

const USUAL_GUEST_PORT: u16 = DEFAULT_PORT + 2;
/// Of the rooms that were opened for one game and have had it.
const SPENT_ROOMS_KEPT: usize = 20;

/// Where a host can be reached.
#[derive(Clone, Debug)]
pub struct HostingConfig {
    /// For friends' nodes. Port 0 is the port of last time, or any free one.
    pub listen: SocketAddr,
    /// The port of the guests' pages, likewise.
    pub guest_port: u16,
    /// Where a proxy or a tunnel shows those pages.
    pub public_url: Option<PublicUrl>,
}

/// This computer's rooms, and the way in to them.
#[derive(Debug)]
pub struct Hosting {
    /// The rooms and their coordinator.
    pub server: Arc<RoomServer>,
    data: PathBuf,
    /// With the ports that were bound.
    config: HostingConfig,
    fingerprint: Fingerprint,
    _accepting: AbortOnDropHandle<()>,
    _lock: File,
}

impl Hosting {
    /// Takes up the saved rooms. It also gives the listener for the guests' pages.
    pub(crate) async fn start(data: &Path, wanted: &HostingConfig) -> Result<(Self, TcpListener), NodeError> {
        let folder = data.join("host");
        let _lock = files::lock_folder(&folder)?;
        let (tls, fingerprint) = certificate::certificate(&folder.join("identity.json"))?;
        let nodes = listen_as_before(wanted.listen, None, &folder.join("port.json")).await?;
        let usual = (wanted.listen.port() == DEFAULT_PORT).then_some(USUAL_GUEST_PORT);
        let guest_address = (wanted.listen.ip(), wanted.guest_port).into();
        let guests = listen_as_before(guest_address, usual, &folder.join("guest-port.json")).await?;
        let bound = |listener: &TcpListener| {
            listener.local_addr().map_err(|error| NodeError::new(ErrorKind::Other, error))
        };
        let (listen, guest_port) = (bound(&nodes)?, bound(&guests)?.port());

        let mut coordinator = Config::new(Storage::Disk(folder.join("coordinator")));
        coordinator.tls = Some(tls);
        let on_the_network = || format!("http://{}", own_sites(listen.ip(), guest_port)[0]).parse().ok();
        let server = RoomServer::start(RoomServerConfig {
            coordinator,
            rooms_folder: Some(hosted_room::rooms_folder(data)),
            limits: RoomLimits { anybody_opens: false, ..RoomLimits::default() },
            public_url: wanted.public_url.clone().or_else(on_the_network),
            proxies: Proxies::default(),
        })
        .await?;
        let hosting = Self {
            _accepting: AbortOnDropHandle::new(tokio::spawn(server.entrance.clone().accept(nodes))),
            server: server.into(),
            data: data.to_owned(),
            config: HostingConfig { listen, guest_port, public_url: wanted.public_url.clone() },
            fingerprint,
            _lock,
        };
        hosting.tidy_up().await;
        Ok((hosting, guests))
    }

    /// A room without its owner's file was given up, or cut short before anybody was told of it.
    async fn tidy_up(&self) {
        let spent = HostedRoom::all(&self.data).into_iter().filter(|room| room.is_spent);
        let old: Vec<_> = spent.skip(SPENT_ROOMS_KEPT).map(|room| room.code).collect();
        for code in self.server.rooms.list().iter().filter_map(|room| room.code.parse().ok()) {
            if old.contains(&code) || matches!(HostedRoom::read(&self.data, code), Ok(None)) {
                self.close_room(code).await;
            } else {
                tokio::spawn(self.save_transcripts(code, None));
            }
        }
    }

    pub(crate) async fn close_room(&self, room: GameCode) {
        // It may have expired just now.
        _ = self.server.rooms.close(room.as_str()).await;
    }

    /// For the nodes on this computer.
    pub fn address(&self) -> Address {
        let mut socket = self.config.listen;
        match socket.ip() {
            IpAddr::V4(ip) if ip.is_unspecified() => socket.set_ip(Ipv4Addr::LOCALHOST.into()),
            IpAddr::V6(ip) if ip.is_unspecified() => socket.set_ip(Ipv6Addr::LOCALHOST.into()),
            _ => {}
        }
        Address::from(socket).with_fingerprint(self.fingerprint)
    }

    /// Whether the user has said where the guests' pages are shown.
    pub fn has_public_url(&self) -> bool {
        self.config.public_url.is_some()
    }

    /// Its line leads to `game`, and its links to `path`.
    pub fn invitation(&self, game: GameCode, path: &str) -> Invitation {
        let HostingConfig { listen, guest_port, ref public_url } = self.config;
        let invitation = Invitation::to_page(listen, guest_port, self.fingerprint, game, path);
        match public_url {
            Some(site) => invitation.with_link(format!("{site}{path}")),
            None => invitation,
        }
    }
}
