//! The address that a server listens on.

use std::{
    io,
    net::{IpAddr, SocketAddr, ToSocketAddrs},
};

use broadside_proto::DEFAULT_PORT;
use tokio::net::{TcpListener, TcpSocket};

/// After a restart, every node dials at once. The system may cap this.
const BACKLOG: u32 = 4096;

pub(crate) fn bind(listen: &str) -> io::Result<TcpListener> {
    let address = resolve(listen)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // So that a restart gets its port back at once. On Windows it would let others take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub(crate) fn resolve(listen: &str) -> io::Result<SocketAddr> {
    let listen = listen.trim();
    if let Ok(address) = listen.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Ok((address, DEFAULT_PORT).into());
    }
    let addresses = if listen.contains(':') {
        listen.to_socket_addrs()
    } else {
        (listen, DEFAULT_PORT).to_socket_addrs()
    };
    addresses?.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| io::Error::other("the name has no address"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_host_gets_the_default_port() {
        for (typed, meant) in [
            ("0.0.0.0", "0.0.0.0:7465"),
            (" 127.0.0.1:0 ", "127.0.0.1:0"),
            ("::", "[::]:7465"),
            ("[::1]", "[::1]:7465"),
            ("[::1]:80", "[::1]:80"),
        ] {
            assert_eq!(resolve(typed).unwrap().to_string(), meant);
        }
        assert!(resolve("127.0.0.1:70000").is_err());
    }
}
