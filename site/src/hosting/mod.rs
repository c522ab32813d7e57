//! Hosting: the same room server as a site's, on the user's own computer, where nobody else opens rooms.
//!
//! Friends' nodes reach it on a port with a pinned certificate, and browsers on the guests' port.

mod addresses;
mod certificate;
mod farewell;
mod invitation;
mod ports;
mod transcripts;

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    path::Path,
    sync::Arc,
};

use broadside_coordinator::ClientAddress;
use broadside_node::{Address, ErrorKind, NodeError, files};
use broadside_proto::{
    DEFAULT_PORT, GameCode,
    v1::{self, RoomHello},
};
use broadside_rooms::Visit;
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;

pub(crate) use self::invitation::HostAddresses;
pub use self::{
    farewell::Farewell,
    invitation::{Invitation, qr_code},
    ports::listen_as_before,
};
use crate::{
    PublicUrl,
    home::{OwnRooms, OwnServer},
    room_routes,
};

const CONFIG_FILE: &str = "addresses.json";
const USUAL_GUEST_PORT: u16 = DEFAULT_PORT + 2;

/// Where a host can be reached.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HostingConfig {
    /// For friends' nodes. Port 0 is the port of last time, or any free one.
    pub listen: SocketAddr,
    /// The port of the guests' pages, likewise.
    pub guest_port: u16,
    /// Where a proxy or a tunnel shows those pages.
    #[serde(with = "As::<Option<DisplayFromStr>>")]
    pub public_url: Option<PublicUrl>,
}

impl Default for HostingConfig {
    fn default() -> Self {
        Self { listen: (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into(), guest_port: 0, public_url: None }
    }
}

impl HostingConfig {
    /// With what it was last time in place of whatever is at its default.
    pub(crate) fn or_as_before(&self, data: &Path) -> Result<Self, NodeError> {
        let before: Self =
            files::read_json(&OwnRooms::Hosted.folder(data).join(CONFIG_FILE))?.unwrap_or_default();
        Ok(Self {
            listen: if self.listen == Self::default().listen { before.listen } else { self.listen },
            guest_port: if self.guest_port == 0 { before.guest_port } else { self.guest_port },
            public_url: self.public_url.clone().or(before.public_url),
        })
    }
}

/// This computer's rooms for friends, and the way in to them.
#[derive(Debug)]
pub struct Hosting {
    pub(crate) own: OwnServer,
    addresses: Arc<HostAddresses>,
    _serving_guests: AbortOnDropHandle<()>,
}

impl Hosting {
    /// Takes up the saved rooms, and opens them to the network.
    pub(crate) async fn start(data: &Path, wanted: &HostingConfig) -> Result<Self, NodeError> {
        let (folder, lock) = (OwnRooms::Hosted.folder(data), OwnRooms::Hosted.lock(data)?);
        let (tls, fingerprint) = certificate::certificate(&folder.join("identity.json"))?;
        let nodes = listen_as_before(wanted.listen, None, &folder.join("port.json")).await?;
        let usual = (wanted.listen.port() == DEFAULT_PORT).then_some(USUAL_GUEST_PORT);
        let guest_address = (wanted.listen.ip(), wanted.guest_port).into();
        let guests = listen_as_before(guest_address, usual, &folder.join("guest-port.json")).await?;
        files::write_json(&folder.join(CONFIG_FILE), wanted)?;
        let bound = |listener: &TcpListener| {
            listener.local_addr().map_err(|error| NodeError::new(ErrorKind::Other, error))
        };
        let (listen, guest_port, public_url) =
            (bound(&nodes)?, bound(&guests)?.port(), wanted.public_url.clone());

        let mut config = OwnRooms::Hosted.config(data);
        let on_the_network =
            || format!("http://{}", invitation::own_sites(listen.ip(), guest_port)[0]).parse().ok();
        (config.coordinator.tls, config.public_url) = (Some(tls), public_url.clone().or_else(on_the_network));
        let address = Address::from(on_loopback(listen)).with_fingerprint(fingerprint);
        let own = OwnServer::start(config, nodes, address, lock).await?;
        let addresses = Arc::new(HostAddresses { nodes: listen, guest_port, fingerprint, public_url });
        let serving = tokio::spawn(room_routes::serve(guests, own.server.clone(), Some(addresses.clone())));
        Ok(Self { own, addresses, _serving_guests: AbortOnDropHandle::new(serving) })
    }

    /// For the nodes on this computer.
    pub fn address(&self) -> Address {
        self.own.address.clone()
    }

    /// Its links lead to `path`.
    pub fn invitation(&self, room: &v1::Room, path: &str) -> Invitation {
        self.addresses.invitation(room, path)
    }

    /// The room that has this code, or a game with it.
    pub fn room_with(&self, code: GameCode) -> Option<v1::Room> {
        self.own.server.rooms.room_with(code)
    }

    /// An onlooker's visit, unless the room has closed.
    async fn look_on(&self, room: GameCode) -> Option<Visit> {
        let hello = RoomHello { room: room.to_string(), ..Default::default() };
        self.own.server.rooms.enter(hello, ClientAddress(None)).await.ok()
    }
}

fn on_loopback(mut listening: SocketAddr) -> SocketAddr {
    match listening.ip() {
        IpAddr::V4(ip) if ip.is_unspecified() => listening.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(ip) if ip.is_unspecified() => listening.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    listening
}
