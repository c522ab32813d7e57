//! Where a coordinator is, and how to know it.

use std::{
    fmt,
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

use broadside_proto::{DEFAULT_PORT, chain::sha256, quoted};

use crate::{ErrorKind, NodeError};

const HOST_BYTES: usize = 253;

/// `host:port`, with the fingerprint of its certificate when an invitation gave one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub(super) host: String,
    pub(super) port: u16,
    pub(super) fingerprint: Option<Fingerprint>,
}

/// SHA-256 of a certificate in DER.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint([u8; 32]);

impl Address {
    /// Insists on TLS with this certificate.
    pub fn with_fingerprint(self, fingerprint: Fingerprint) -> Self {
        Self { fingerprint: Some(fingerprint), ..self }
    }

    pub fn fingerprint(&self) -> Option<Fingerprint> {
        self.fingerprint
    }

    pub(super) fn is_loopback(&self) -> bool {
        self.host == "localhost" || self.host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        Self { host: socket.ip().to_string(), port: socket.port(), fingerprint: None }
    }
}

impl FromStr for Address {
    type Err = NodeError;

    fn from_str(typed: &str) -> Result<Self, NodeError> {
        let text = typed.trim().to_ascii_lowercase();
        let text = text.split_once("://").map_or(&*text, |(_, rest)| rest).trim_end_matches('/');
        if let Ok(socket) = text.parse::<SocketAddr>() {
            return Ok(socket.into());
        }
        if let Ok(ip) = text.trim_matches(['[', ']']).parse() {
            return Ok(SocketAddr::new(ip, DEFAULT_PORT).into());
        }
        let (host, port) =
            text.split_once(':').map_or((text, Ok(DEFAULT_PORT)), |(host, port)| (host, port.parse()));
        let is_name = (1..=HOST_BYTES).contains(&host.len())
            && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte));
        match port {
            Ok(port) if is_name => Ok(Self { host: host.to_owned(), port, fingerprint: None }),
            _ => Err(NodeError::new(
                ErrorKind::Invalid,
                format_args!(
                    "{} is not an address: give host or host:port, such as laptop:{DEFAULT_PORT}",
                    quoted(typed)
                ),
            )),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port, .. } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

impl Fingerprint {
    pub fn of(certificate_der: &[u8]) -> Self {
        Self(sha256(&[certificate_der]))
    }
}

impl FromStr for Fingerprint {
    type Err = NodeError;

    /// Also as OpenSSL prints it, with colons.
    fn from_str(typed: &str) -> Result<Self, NodeError> {
        let refusal = |_| {
            NodeError::new(
                ErrorKind::Invalid,
                format_args!("{} is not a fingerprint, which has 64 hex digits", quoted(typed)),
            )
        };
        hex::FromHex::from_hex(typed.trim().replace(':', "")).map(Self).map_err(refusal)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_host_gets_the_default_port() {
        for (typed, meant) in [
            (" Anas-Laptop.local ", "anas-laptop.local:7465"),
            ("http://localhost:9000/", "localhost:9000"),
            ("127.0.0.1", "127.0.0.1:7465"),
            ("::1", "[::1]:7465"),
            ("[::1]:80", "[::1]:80"),
        ] {
            assert_eq!(typed.parse::<Address>().unwrap().to_string(), meant);
        }
        for typed in ["", ":80", "host:", "host:65536", "two words", "../pins"] {
            assert!(typed.parse::<Address>().is_err(), "{typed}");
        }
    }
}
