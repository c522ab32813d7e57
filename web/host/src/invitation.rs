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

impl Invitation {
    pub(crate) fn new(
        coordinator: SocketAddr,
        guest_port: u16,
        fingerprint: Fingerprint,
        game: GameCode,
    ) -> Self {
        let listening = coordinator.ip();
        let addresses = if listening.is_unspecified() { own_addresses() } else { vec![listening] };
        let ip = addresses.first().copied().unwrap_or(Ipv4Addr::LOCALHOST.into());
        let link = |ip: IpAddr| format!("http://{}/join/{game}", SocketAddr::new(ip, guest_port));
        Self {
            line: format!("broadside join {}/{game}/{fingerprint}", SocketAddr::new(ip, coordinator.port())),
            link: link(ip),
            others: addresses.into_iter().skip(1).map(link).collect(),
            loopback_only: ip.is_loopback(),
        }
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
