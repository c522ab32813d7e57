//! The proxy that `HTTPS_PROXY`, `HTTP_PROXY`, `ALL_PROXY` and `NO_PROXY` name for an address.

use std::sync::LazyLock;

use http::Uri;
use hyper_util::client::{
    legacy::connect::{
        HttpConnector,
        proxy::{SocksV5, Tunnel},
    },
    proxy::matcher::{Intercept, Matcher},
};
use tokio::net::TcpStream;
use tower::{BoxError, ServiceExt};

use super::address::Address;

pub(super) static FROM_ENVIRONMENT: LazyLock<Matcher> = LazyLock::new(Matcher::from_env);

/// No proxy could reach this computer's loopback, and a host's invitation is no web address.
pub(super) fn for_address(proxies: &Matcher, address: &Address) -> Option<Intercept> {
    let is_on_the_web = !address.is_loopback() && (address.site_path.is_some() || address.needs_tls);
    proxies.intercept(&address.origin().ok().filter(|_| is_on_the_web)?)
}

pub(super) async fn tunnel(
    proxy: &Intercept,
    connector: HttpConnector,
    to: Uri,
) -> Result<TcpStream, BoxError> {
    let stream = match proxy.uri().scheme_str() {
        Some("http") => {
            let tunnel = Tunnel::new(proxy.uri().clone(), connector);
            proxy.basic_auth().cloned().into_iter().fold(tunnel, Tunnel::with_auth).oneshot(to).await?
        }
        Some("socks5" | "socks5h") => {
            let mut socks = SocksV5::new(proxy.uri().clone(), connector);
            if let Some((user, password)) = proxy.raw_auth() {
                socks = socks.with_auth(user.into(), password.into());
            }
            socks.oneshot(to).await?
        }
        _ => return Err("only a proxy with http:// or socks5:// can be used".into()),
    };
    Ok(stream.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_web_address_goes_through_the_proxy_for_its_scheme_unless_it_is_excepted() {
        let proxies = Matcher::builder().https("secure:1").http("plain:2").no(".home.test").build();
        for (address, proxy) in [
            ("wss://site.test", Some("secure")),
            ("https://coordinator.test", Some("secure")),
            ("ws://site.test:8080", Some("plain")),
            ("wss://nas.home.test", None),
            ("ws://localhost:7465", None),
            ("wss://[::1]", None),
            ("laptop:7465", None),
        ] {
            let chosen = for_address(&proxies, &address.parse().unwrap());
            assert_eq!(chosen.as_ref().and_then(|chosen| chosen.uri().host()), proxy, "{address}");
        }
    }
}
