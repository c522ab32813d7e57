//! What a host gives to friends.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use broadside_node::Fingerprint;
use broadside_proto::GameCode;
use qrcode::{Color, EcLevel, QrCode};

use crate::addresses::own_addresses;

/// The ways into a hosted game.
#[derive(Clone, Debug)]
pub struct Invitation {
    /// For a friend who has broadside: `broadside join HOST:PORT/CODE/FINGERPRINT`.
    pub line: String,
    /// For a friend with only a browser.
    pub link: String,
    /// The same link on this computer's other addresses, the likeliest first.
    pub others: Vec<String>,
    /// No other device can follow this invitation.
    pub loopback_only: bool,
}

/// The path of the link that a host prints.
pub fn join_path(code: GameCode) -> String {
    format!("/join/{code}")
}

/// Where a listener on this address is reached, the likeliest first. There is at least one.
pub(crate) fn own_sites(listening: IpAddr, port: u16) -> Vec<SocketAddr> {
    let mut addresses = if listening.is_unspecified() { own_addresses() } else { vec![listening] };
    if addresses.is_empty() {
        addresses.push(Ipv4Addr::LOCALHOST.into());
    }
    addresses.into_iter().map(|ip| SocketAddr::new(ip, port)).collect()
}

impl Invitation {
    pub(crate) fn to_page(
        coordinator: SocketAddr,
        guest_port: u16,
        fingerprint: Fingerprint,
        game: GameCode,
        path: &str,
    ) -> Self {
        let sites = own_sites(coordinator.ip(), guest_port);
        let (ip, link) = (sites[0].ip(), |site: &SocketAddr| format!("http://{site}{path}"));
        Self {
            line: format!("broadside join {}/{game}/{fingerprint}", SocketAddr::new(ip, coordinator.port())),
            link: link(&sites[0]),
            others: sites[1..].iter().map(link).collect(),
            loopback_only: ip.is_loopback(),
        }
    }

    /// For pages that are shown through a proxy or a tunnel.
    pub fn with_link(self, link: String) -> Self {
        Self { link, others: Vec::new(), loopback_only: false, ..self }
    }

    /// The link as a QR code.
    pub fn qr(&self) -> Vec<Vec<bool>> {
        qr_code(&self.link)
    }
}

/// Without its margin, row by row: true is dark. A link of up to 2,900 bytes fits.
pub fn qr_code(link: &str) -> Vec<Vec<bool>> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).expect("a link fits in a QR code");
    let rows = code.to_colors();
    rows.chunks(code.width()).map(|row| row.iter().map(|&module| module == Color::Dark).collect()).collect()
}
