//! Where a coordinator is, and how to know it.

use std::{
    fmt,
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use broadside_proto::{DEFAULT_PORT, chain::sha256, quoted};
use http::{HeaderValue, Uri};
use percent_encoding::percent_decode_str;
use url::{Position, Url};

use crate::{ErrorKind, NodeError};

const HOST_BYTES: usize = 253;

/// A coordinator's `host:port`, with the fingerprint of its certificate when an invitation gave one,
/// or a [site](Self::site).
///
/// In text, `https://` before a coordinator insists on TLS, and a site is `ws://` or `wss://`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub(super) host: String,
    pub(super) port: u16,
    /// Never without TLS. If not, a coordinator may have it or not, and a site has none.
    pub(super) needs_tls: bool,
    /// Set for a site: empty, or its sub-path with a slash before it.
    pub(super) site_path: Option<String>,
    pub(super) fingerprint: Option<Fingerprint>,
    /// From the user and password in a site's address. Neither `Display` nor `Debug` shows it.
    pub(super) authorization: Option<HeaderValue>,
}

/// SHA-256 of a certificate in DER.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint([u8; 32]);

impl Address {
    /// The site at `http(s)://[user:password@]host[:port][/sub-path]`, where a node plays over a WebSocket. Its
    /// certificate is checked against the system's authorities, and is not pinned.
    pub fn site(typed: &str) -> Result<Self, NodeError> {
        let parse = || {
            let url = Url::parse(typed.trim()).ok()?;
            let needs_tls = match url.scheme() {
                "http" | "ws" => false,
                "https" | "wss" => true,
                _ => return None,
            };
            let path = &url[Position::BeforePath..];
            // In `USER:12/34@SITE`, what reads as a port and a path is a password.
            let (before_last_at, _) =
                typed.split_once("://").map_or(typed, |(_, rest)| rest).rsplit_once('@').unwrap_or_default();
            if path.contains('@') && before_last_at.contains(':') {
                return None;
            }
            let is_path =
                path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-._~%+@:".contains(&byte));
            let site_path = Some(is_path.then(|| path.trim_end_matches('/').to_owned())?);
            let server = Self::from_authority(url.host_str()?, url.port_or_known_default()?)?;
            Some(Self { needs_tls, site_path, authorization: basic_authorization(&url), ..server })
        };
        parse().ok_or_else(|| {
            let cause = format_args!("{} is not a site's address, such as https://example.org", shown(typed));
            NodeError::new(ErrorKind::Invalid, cause)
        })
    }

    /// A site's address as a browser has it, with no slash at its end. `None` for a coordinator.
    pub fn site_url(&self) -> Option<String> {
        self.site_url_with("http")
    }

    /// Insists on TLS with this certificate.
    pub fn with_fingerprint(self, fingerprint: Fingerprint) -> Self {
        Self { fingerprint: Some(fingerprint), ..self }
    }

    /// The certificate that is insisted on.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        self.fingerprint
    }

    pub(super) fn is_loopback(&self) -> bool {
        self.host == "localhost" || self.host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

    /// `host:port`.
    pub(super) fn authority(&self) -> String {
        format!("{}:{}", self.bracketed_host(), self.port)
    }

    /// Its scheme, host and port.
    pub(super) fn origin(&self) -> Result<Uri, NodeError> {
        let scheme = if self.needs_tls { "https" } else { "http" };
        format!("{scheme}://{}", self.authority()).parse().map_err(|error| self.unreachable(error))
    }

    /// The error for a dial that has failed.
    pub(super) fn unreachable(&self, cause: impl fmt::Display) -> NodeError {
        let (what, address) =
            self.site_url().map_or(("a coordinator", self.to_string()), |url| ("a site", url));
        NodeError::new(ErrorKind::Unreachable, format_args!("cannot reach {what} at {address}: {cause}"))
            .with_value("address", address)
    }

    fn site_url_with(&self, plain_scheme: &str) -> Option<String> {
        let (path, secure) = (self.site_path.as_ref()?, if self.needs_tls { "s" } else { "" });
        let host =
            if self.port == web_port(self.needs_tls) { self.bracketed_host() } else { self.authority() };
        Some(format!("{plain_scheme}{secure}://{host}{path}"))
    }

    fn bracketed_host(&self) -> String {
        if self.host.contains(':') { format!("[{}]", self.host) } else { self.host.clone() }
    }

    fn from_authority(text: &str, usual_port: u16) -> Option<Self> {
        if let Ok(socket) = text.parse::<SocketAddr>() {
            return Some(socket.into());
        }
        if let Ok(ip) = text.trim_matches(['[', ']']).parse() {
            return Some(SocketAddr::new(ip, usual_port).into());
        }
        let (host, port) =
            text.split_once(':').map_or((text, Ok(usual_port)), |(host, port)| (host, port.parse()));
        let is_name = (1..=HOST_BYTES).contains(&host.len())
            && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte));
        is_name.then_some(Self::coordinator(host.to_ascii_lowercase(), port.ok()?))
    }

    fn coordinator(host: String, port: u16) -> Self {
        Self { host, port, needs_tls: false, site_path: None, fingerprint: None, authorization: None }
    }
}

fn basic_authorization(url: &Url) -> Option<HeaderValue> {
    let pair = format!("{}:{}", url.username(), url.password().unwrap_or_default());
    let encoded = BASE64_STANDARD.encode(Vec::from_iter(percent_decode_str(&pair)));
    let mut header = HeaderValue::try_from(format!("Basic {encoded}")).ok().filter(|_| pair != ":")?;
    header.set_sensitive(true);
    Some(header)
}

/// An address that cannot be read, without what may be a password or a key.
fn shown(typed: &str) -> String {
    let server = typed.rsplit('@').next().unwrap_or(typed);
    quoted(server.split('#').next().unwrap_or(server))
}

fn web_port(tls: bool) -> u16 {
    if tls { 443 } else { 80 }
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        Self::coordinator(socket.ip().to_string(), socket.port())
    }
}

impl FromStr for Address {
    type Err = NodeError;

    fn from_str(typed: &str) -> Result<Self, NodeError> {
        let text = typed.trim().to_ascii_lowercase();
        let (scheme, authority) = text.split_once("://").unwrap_or(("", &text));
        if matches!(scheme, "ws" | "wss") {
            return Self::site(typed);
        }
        let address =
            Self::from_authority(authority.trim_end_matches('/'), DEFAULT_PORT).ok_or_else(|| {
                let advice = format_args!("give host or host:port, such as laptop:{DEFAULT_PORT}");
                NodeError::new(
                    ErrorKind::Invalid,
                    format_args!("{} is not an address: {advice}", shown(typed)),
                )
            })?;
        Ok(Self { needs_tls: matches!(scheme, "https" | "grpcs"), ..address })
    }
}

/// The text that parses to this address again, but for its fingerprint and password.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.site_url_with("ws") {
            Some(url) => f.write_str(&url),
            None if self.needs_tls => write!(f, "https://{}", self.authority()),
            None => f.write_str(&self.authority()),
        }
    }
}

impl Fingerprint {
    /// The fingerprint of this certificate.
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
            ("HTTPS://laptop", "https://laptop:7465"),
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

    #[test]
    fn a_site_keeps_its_path_and_survives_being_saved_as_text() {
        for (typed, url, port) in [
            (" HTTPS://Play.Example.org/ ", "https://play.example.org", 443),
            ("https://example.org:443/Games/sea/", "https://example.org/Games/sea", 443),
            ("https://example.org/@ana", "https://example.org/@ana", 443),
            ("http://[::1]", "http://[::1]", 80),
            ("http://192.0.2.1:7467", "http://192.0.2.1:7467", 7467),
        ] {
            let site = Address::site(typed).unwrap();
            assert_eq!((site.site_url().as_deref(), site.port), (Some(url), port));
            assert_eq!(site.to_string().parse(), Ok(site));
        }
        for typed in
            ["example.org", "ftp://x", "https://", "https://ana@", "https://x:99999", "https://x/a?b"]
        {
            assert!(Address::site(typed).is_err(), "{typed}");
        }
        assert_eq!("https://example.org".parse::<Address>().unwrap().site_url(), None);
    }

    #[test]
    fn a_password_is_kept_for_the_site_and_never_shown() {
        let site = Address::site("https://Aladdin:open%20sesame@example.org/sea").unwrap();
        // The example of RFC 7617.
        assert_eq!(site.authorization.as_ref().unwrap(), "Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==");
        assert_eq!(site.to_string(), "wss://example.org/sea");
        assert!(!format!("{site:?}").contains("QWxh"));
        for typed in [
            "wss://ana:sesame@x:99999",
            "wss://ana:12/sesame@x",
            "wss://ana:/sesame@x",
            "ana:sesame@laptop",
            "wss://x/#place=sesame",
        ] {
            assert!(!typed.parse::<Address>().unwrap_err().to_string().contains("sesame"), "{typed}");
        }
    }
}
