//! Listening where we listened last time, so that links and invitations outlive a restart.

use std::{net::SocketAddr, path::Path};

use broadside_node::{ErrorKind, NodeError, files};
use tokio::net::TcpListener;

/// Binds `wanted`. With port 0 it tries the port noted in the file `note`, then `usual`, then any.
pub async fn listen_as_before(
    wanted: SocketAddr,
    usual: Option<u16>,
    note: &Path,
) -> Result<TcpListener, NodeError> {
    let failed = |error| NodeError::new(ErrorKind::Other, format_args!("cannot listen on {wanted}: {error}"));
    if wanted.port() != 0 {
        return TcpListener::bind(wanted).await.map_err(failed);
    }
    let before: Option<u16> = files::read_json(note)?;
    let ports = before.into_iter().chain(usual).chain([0]);
    let addresses: Vec<_> = ports.map(|port| SocketAddr::new(wanted.ip(), port)).collect();
    let listener = TcpListener::bind(&addresses[..]).await.map_err(failed)?;
    let port = listener.local_addr().map_err(failed)?.port();
    if before != Some(port) {
        files::write_json(note, &port)?;
    }
    Ok(listener)
}
