//! The two coordinators that a computer can run for itself: a private one for games against bots,
//! and one that friends on the local network can reach.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    path::Path,
};

use broadside_coordinator::{Config, Coordinator, Storage, Tls};
use broadside_node::{Address, ErrorKind, Fingerprint, NodeError, files};
use broadside_proto::{DEFAULT_PORT, GameCode};
use rustls::pki_types::{CertificateDer, pem::PemObject};
use serde::{Deserialize, Serialize};
use tokio::net::TcpListener;

use crate::{invitation::Invitation, ports::listen_as_before};

const USUAL_GUEST_PORT: u16 = DEFAULT_PORT + 2;

#[derive(Debug)]
pub(crate) struct EmbeddedCoordinator {
    pub(crate) coordinator: Coordinator,
    /// Set where friends are invited: the certificate's fingerprint, and the port of the guests' pages.
    guest_access: Option<(Fingerprint, u16)>,
    _lock: std::fs::File,
}

/// Kept across restarts, because friends' nodes pin it.
#[derive(Serialize, Deserialize)]
struct SavedCertificate {
    certificate_pem: String,
    key_pem: String,
}

fn other(cause: impl std::fmt::Display) -> NodeError {
    NodeError::new(ErrorKind::Other, cause)
}

impl EmbeddedCoordinator {
    pub(crate) async fn private(folder: &Path) -> Result<Self, NodeError> {
        let lock = files::lock_folder(folder)?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(other)?;
        Ok(Self { coordinator: start(listener, folder, None).await?, guest_access: None, _lock: lock })
    }

    /// With the listener for the guests' pages, which is on the same network as the coordinator.
    pub(crate) async fn public(
        folder: &Path,
        listen: SocketAddr,
        guest_port: u16,
    ) -> Result<(Self, TcpListener), NodeError> {
        let lock = files::lock_folder(folder)?;
        let SavedCertificate { certificate_pem, key_pem } = certificate(&folder.join("identity.json"))?;
        let fingerprint =
            Fingerprint::of(&CertificateDer::from_pem_slice(certificate_pem.as_bytes()).map_err(other)?);
        let listener = listen_as_before(listen, None, &folder.join("port.json")).await?;
        let usual = (listen.port() == DEFAULT_PORT).then_some(USUAL_GUEST_PORT);
        let guests =
            listen_as_before((listen.ip(), guest_port).into(), usual, &folder.join("guest-port.json"))
                .await?;
        let guest_access = Some((fingerprint, guests.local_addr().map_err(other)?.port()));
        let coordinator = start(listener, folder, Some(Tls { certificate_pem, key_pem })).await?;
        Ok((Self { coordinator, guest_access, _lock: lock }, guests))
    }

    /// For the nodes on this computer.
    pub(crate) fn address(&self) -> Address {
        let mut socket = self.coordinator.address();
        match socket.ip() {
            IpAddr::V4(ip) if ip.is_unspecified() => socket.set_ip(Ipv4Addr::LOCALHOST.into()),
            IpAddr::V6(ip) if ip.is_unspecified() => socket.set_ip(Ipv6Addr::LOCALHOST.into()),
            _ => {}
        }
        self.guest_access
            .iter()
            .fold(socket.into(), |address: Address, &(fingerprint, _)| address.with_fingerprint(fingerprint))
    }

    pub(crate) fn invitation(&self, game: GameCode) -> Option<Invitation> {
        self.guest_access.map(|(fingerprint, guest_port)| {
            Invitation::new(self.coordinator.address(), guest_port, fingerprint, game)
        })
    }
}

async fn start(listener: TcpListener, folder: &Path, tls: Option<Tls>) -> Result<Coordinator, NodeError> {
    let mut config = Config::new(Storage::Disk(folder.join("coordinator")));
    config.tls = tls;
    Coordinator::start(listener, config).await.map_err(|error| NodeError::new(ErrorKind::Storage, error))
}

fn certificate(path: &Path) -> Result<SavedCertificate, NodeError> {
    if let Some(identity) = files::read_json(path)? {
        return Ok(identity);
    }
    let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).map_err(other)?;
    let identity =
        SavedCertificate { certificate_pem: made.cert.pem(), key_pem: made.signing_key.serialize_pem() };
    files::write_json(path, &identity).map(|()| identity)
}
