//! Invitations: written by a host, and read from whatever a friend pastes.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    str::FromStr,
};

use broadside_node::{Address, ErrorKind, Fingerprint, NodeError};
use broadside_proto::GameCode;
use qrcode::{Color, EcLevel, QrCode};

#[derive(Clone, Debug)]
pub struct Invitation {
    /// For a friend who has broadside: `broadside join HOST:PORT/CODE/FINGERPRINT`.
    pub line: String,
    /// For a friend with only a browser.
    pub link: String,
}

/// Where an invitation or a bare address leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Destination {
    pub address: Address,
    pub game: Option<GameCode>,
}

impl Invitation {
    pub(crate) fn new(
        coordinator: SocketAddr,
        guest_port: u16,
        fingerprint: Fingerprint,
        game: GameCode,
    ) -> Self {
        let ip =
            if coordinator.ip().is_unspecified() { address_on_the_local_network() } else { coordinator.ip() };
        Self {
            line: format!("broadside join {}/{game}/{fingerprint}", SocketAddr::new(ip, coordinator.port())),
            link: format!("http://{}/join/{game}", SocketAddr::new(ip, guest_port)),
        }
    }

    /// The link as a QR code without its margin, row by row: true is dark.
    pub fn qr(&self) -> Vec<Vec<bool>> {
        let code =
            QrCode::with_error_correction_level(&self.link, EcLevel::L).expect("a link fits in a QR code");
        code.to_colors()
            .chunks(code.width())
            .map(|row| row.iter().map(|&module| module == Color::Dark).collect())
            .collect()
    }
}

fn address_on_the_local_network() -> IpAddr {
    const VIRTUAL: [&str; 8] = ["docker", "br-", "veth", "virbr", "vmnet", "vEthernet", "tun", "utun"];
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let candidates = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) if !ip.is_loopback() => {
            let is_virtual = VIRTUAL.iter().any(|prefix| interface.name.starts_with(prefix));
            // Home routers nearly always hand out 192.168.x.x.
            Some((
                !interface.is_oper_up(),
                is_virtual,
                ip.is_link_local(),
                !ip.is_private(),
                ip.octets()[0] != 192,
                ip,
            ))
        }
        _ => None,
    });
    candidates.min().map_or(Ipv4Addr::LOCALHOST, |(.., ip)| ip).into()
}

impl FromStr for Destination {
    type Err = NodeError;

    fn from_str(pasted: &str) -> Result<Self, NodeError> {
        // A chat program may wrap the line in quotes or add a full stop.
        let text = pasted.trim().trim_matches(|c| "\"'`<>“”.".contains(c)).trim();
        let text = text.rsplit_once("join ").map_or(text, |(_, rest)| rest).trim();
        let text = text.split_once("://").map_or(text, |(_, rest)| rest);
        let (host, game, fingerprint) = match text.trim_end_matches('/').split('/').collect::<Vec<_>>()[..] {
            // A guest's link has the port of the page; the coordinator is then at its usual one.
            [page, "join", game] => (page.rsplit_once(':').map_or(page, |(host, _)| host), Some(game), None),
            [host] => (host, None, None),
            [host, game] => (host, Some(game), None),
            [host, game, fingerprint] => (host, Some(game), Some(fingerprint)),
            _ => {
                return Err(NodeError::new(
                    ErrorKind::Invalid,
                    "an invitation is HOST:PORT/CODE/FINGERPRINT, or the start of that",
                ));
            }
        };
        let fingerprint = fingerprint.map(Fingerprint::from_str).transpose()?;
        Ok(Self {
            address: fingerprint.into_iter().fold(host.parse()?, Address::with_fingerprint),
            game: game
                .map(GameCode::from_str)
                .transpose()
                .map_err(|error| NodeError::new(ErrorKind::Invalid, error))?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invitation_is_read_however_it_is_pasted() {
        let (fingerprint, game) = (Fingerprint::of(b"a certificate"), "K7QM2X".parse().unwrap());
        let Invitation { line, link } =
            Invitation::new("127.0.0.9:7465".parse().unwrap(), 7467, fingerprint, game);
        let address: Address = "127.0.0.9:7465".parse().unwrap();
        let whole = Destination { address: address.clone().with_fingerprint(fingerprint), game: Some(game) };
        let bare = line.trim_start_matches("broadside join ");
        for pasted in [&line, bare, &format!(" `{line}`\r\n"), &format!("Run {line}."), &line.to_lowercase()]
        {
            assert_eq!(pasted.parse(), Ok(whole.clone()), "{pasted}");
        }
        assert_eq!(link, "http://127.0.0.9:7467/join/K7QM2X");
        assert_eq!(link.parse(), Ok(Destination { address: address.clone(), game: Some(game) }));
        assert_eq!("127.0.0.9".parse(), Ok(Destination { address, game: None }));
    }

    #[test]
    fn a_fingerprint_that_was_cut_short_is_refused_rather_than_ignored() {
        let error = "laptop/K7QM2X/0123abcd".parse::<Destination>().unwrap_err();
        assert!(error.to_string().contains("not a fingerprint"), "{error}");
    }
}
