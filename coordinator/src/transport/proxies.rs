//! Whose address a request counts against, when proxies may stand before the server.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use http::HeaderMap;
use ipnet::IpNet;

use crate::quota::Origin;

const FORWARDED_FOR: &str = "x-forwarded-for";

/// The address that limits by address count. This process has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClientAddress(pub Option<IpAddr>);

impl ClientAddress {
    /// The same for all addresses that a limit counts as one.
    pub fn counted(self) -> Option<IpAddr> {
        Origin::from(self).address()
    }
}

impl From<ClientAddress> for Origin {
    fn from(ClientAddress(address): ClientAddress) -> Self {
        address.map_or(Self::Uncounted, Self::from)
    }
}

/// The proxies that the operator has named. Only their `X-Forwarded-For` is believed, and this computer's.
#[derive(Clone, Debug, Default)]
pub struct Proxies(Arc<[IpNet]>);

impl Proxies {
    /// Proxies at any address in these networks.
    pub fn new(named: Vec<IpNet>) -> Self {
        Self(named.into())
    }

    /// The peer itself, or behind a proxy the rightmost forwarded address that is not a named proxy.
    /// Those for whom a proxy gives no address share its own.
    pub fn client_address(&self, peer: IpAddr, headers: &HeaderMap) -> ClientAddress {
        let forwarded = self.may_forward(peer).then(|| self.forwarded(headers)).flatten();
        ClientAddress(forwarded.or(Some(peer.to_canonical())))
    }

    /// Whether a connection from this peer may carry the requests of many clients.
    pub fn may_forward(&self, peer: IpAddr) -> bool {
        self.is_named(peer.to_canonical()) || peer.to_canonical().is_loopback()
    }

    fn is_named(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address))
    }

    fn forwarded(&self, headers: &HeaderMap) -> Option<IpAddr> {
        // As bytes, since what the client wrote further left need not even be text.
        let lines = headers.get_all(FORWARDED_FOR).into_iter().rev();
        let mut client = None;
        for hop in lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b',')) {
            let hop = str::from_utf8(hop).ok()?.trim();
            let address = hop.parse().or_else(|_| hop.parse().map(|socket: SocketAddr| socket.ip())).ok()?;
            if !self.is_named(*client.insert(address.to_canonical())) {
                break;
            }
        }
        client
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_named_or_local_proxy_is_believed_and_only_for_its_own_part() {
        let proxies = Proxies::new(vec!["10.0.0.0/8".parse().unwrap()]);
        for (peer, forwarded, client) in [
            ("192.0.2.1", &["198.51.100.7"][..], Some("192.0.2.1")),
            ("10.0.0.1", &["198.51.100.7"], Some("198.51.100.7")),
            ("::ffff:10.0.0.1", &["203.0.113.9, 198.51.100.7, 10.0.0.2"], Some("198.51.100.7")),
            ("10.0.0.1", &["203.0.113.9", "[2001:db8::1]:443"], Some("2001:db8::1")),
            ("10.0.0.1", &["né, 198.51.100.7"], Some("198.51.100.7")),
            ("10.0.0.1", &["10.0.0.3"], Some("10.0.0.3")),
            ("10.0.0.1", &["198.51.100.7, unknown"], Some("10.0.0.1")),
            ("10.0.0.1", &[], Some("10.0.0.1")),
            ("127.0.0.1", &["203.0.113.9, 198.51.100.7"], Some("198.51.100.7")),
            ("::1", &["203.0.113.9, 127.0.0.1"], Some("127.0.0.1")),
            ("127.0.0.1", &[], Some("127.0.0.1")),
        ] {
            let mut headers = HeaderMap::new();
            for line in forwarded {
                headers.append(FORWARDED_FOR, line.as_bytes().try_into().unwrap());
            }
            let expected = ClientAddress(client.map(|client| client.parse().unwrap()));
            assert_eq!(
                proxies.client_address(peer.parse().unwrap(), &headers),
                expected,
                "{peer} {forwarded:?}"
            );
        }
    }
}
