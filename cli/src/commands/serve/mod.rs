//! `broadside serve`: a site on which anybody can open a room.

mod flags;

use std::{
    io::{self, Write},
    net::SocketAddr,
    sync::Arc,
};

use anyhow::Context;
use broadside_proto::quoted;
use broadside_site::{RoomServer, RoomServerConfig, serve_admin};
pub(crate) use flags::{ServeArgs, site_folder};
use futures_util::future::OptionFuture;
use tokio::net::TcpListener;

use crate::{listening::bind, server, signals::termination};

pub(crate) fn run(args: ServeArgs) -> anyhow::Result<()> {
    let config = args.config()?;
    server::run(config.coordinator.limits, serve(&args, config))
}

async fn serve(args: &ServeArgs, config: RoomServerConfig) -> anyhow::Result<()> {
    let terminated = termination()?;
    let listener = listen(&args.listen)?;
    let admin = args.admin_listen.map(listen_for_the_operator).transpose()?;
    let site = Arc::new(RoomServer::start(config).await?);
    #[cfg(unix)]
    let _socket = args.folder()?.and_then(|data| serve_the_private_socket(&data, &site));
    if let Some(address) = site.coordinator.metrics_address() {
        tracing::info!("serving metrics at http://{address}/metrics");
    }
    // A server goes on serving when nobody reads its output.
    _ = writeln!(io::stdout(), "Listening on http://{}", listener.local_addr()?);
    if let Some(public_url) = &site.public_url {
        _ = writeln!(io::stdout(), "Friends open {public_url}/");
    }
    let outcome = tokio::select! {
        () = terminated => Ok(()),
        error = site.failed() => Err(error.into()),
        Some(Err(error)) = OptionFuture::from(admin.map(|admin| serve_admin(admin, site.clone()))) => Err(error.into()),
        () = broadside_site::serve_site(listener, site.clone()) => Ok(()),
    };
    site.shutdown().await;
    outcome
}

/// A site that can have none, as on a full disk, still serves its players.
#[cfg(unix)]
fn serve_the_private_socket(data: &std::path::Path, site: &Arc<RoomServer>) -> Option<impl Sized + use<>> {
    let socket = broadside_site::AdminSocket::bind(data).inspect_err(|error| {
        tracing::warn!("`broadside backup` cannot reach this site while it runs: {error}")
    });
    Some(tokio_util::task::AbortOnDropHandle::new(tokio::spawn(socket.ok()?.serve(site.clone()))))
}

fn listen(address: &str) -> anyhow::Result<TcpListener> {
    bind(address).with_context(|| format!("cannot listen on {}", quoted(address)))
}

fn listen_for_the_operator(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let listener = listen(&address.to_string())?;
    tracing::info!("serving the operator at {}", listener.local_addr()?);
    if !address.ip().is_loopback() {
        tracing::warn!(
            "--admin-listen is beyond loopback: whoever reaches it can close rooms and read kept fleets"
        );
    }
    Ok(listener)
}
