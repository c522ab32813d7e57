//! What a host gives to friends.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use broadside_node::Fingerprint;
use broadside_proto::v1;
use qrcode::{Color, EcLevel, QrCode};

use super::addresses::own_addresses;
use crate::PublicUrl;

/// The ways into a room.
#[derive(Clone, Debug)]
pub struct Invitation {
    /// For a friend who has broadside, such as `broadside join HOST:PORT/CODE/FINGERPRINT`.
    pub line: String,
    /// For a friend with only a browser.
    pub link: String,
    /// The same link on this computer's other addresses, the likeliest first.
    pub others: Vec<String>,
    /// No other device can follow this invitation.
    pub loopback_only: bool,
}

/// Where a host is reached.
#[derive(Debug)]
pub(crate) struct HostAddresses {
    pub(super) nodes: SocketAddr,
    pub(super) guest_port: u16,
    pub(super) fingerprint: Fingerprint,
    pub(crate) public_url: Option<PublicUrl>,
}

/// Where a listener on this address is reached, the likeliest first. There is at least one.
pub(super) fn own_sites(listening: IpAddr, port: u16) -> Vec<SocketAddr> {
    let mut addresses = if listening.is_unspecified() { own_addresses() } else { vec![listening] };
    if addresses.is_empty() {
        addresses.push(Ipv4Addr::LOCALHOST.into());
    }
    addresses.into_iter().map(|ip| SocketAddr::new(ip, port)).collect()
}

impl HostAddresses {
    /// Its links lead to `path`. Its line names any first game that waits, where a bare seat can sit down too.
    pub(crate) fn invitation(&self, room: &v1::Room, path: &str) -> Invitation {
        let waiting = room.playing.as_ref().filter(|game| game.open);
        let (code, sites) =
            (waiting.map_or(&room.code, |game| &game.game), own_sites(self.nodes.ip(), self.guest_port));
        let (ip, link) = (sites[0].ip(), |site: &SocketAddr| format!("http://{site}{path}"));
        let invitation = Invitation {
            line: format!(
                "broadside join {}/{code}/{}",
                SocketAddr::new(ip, self.nodes.port()),
                self.fingerprint
            ),
            link: link(&sites[0]),
            others: sites[1..].iter().map(link).collect(),
            loopback_only: ip.is_loopback(),
        };
        match &self.public_url {
            Some(site) => invitation.with_link(format!("{site}{path}")),
            None => invitation,
        }
    }
}

impl Invitation {
    /// What any member passes on.
    pub fn to(link: String) -> Self {
        Self { line: format!("broadside join {link}"), link, others: Vec::new(), loopback_only: false }
    }

    /// For pages that are shown through a proxy or a tunnel.
    pub(crate) fn with_link(self, link: String) -> Self {
        Self { line: self.line, ..Self::to(link) }
    }
}

/// Without its margin, row by row: true is dark. It is empty for a link that no phone could read.
pub fn qr_code(link: &str) -> Vec<Vec<bool>> {
    const LINK_BYTES: usize = 500;
    let code = (link.len() <= LINK_BYTES).then(|| QrCode::with_error_correction_level(link, EcLevel::L));
    let Some(Ok(code)) = code else { return Vec::new() };
    let rows = code.to_colors();
    rows.chunks(code.width()).map(|row| row.iter().map(|&module| module == Color::Dark).collect()).collect()
}
