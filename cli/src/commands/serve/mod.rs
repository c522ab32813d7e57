//! `broadside serve`: a site on which anybody can open a room.

mod flags;

use std::{
    io::{self, Write},
    sync::Arc,
};

use anyhow::Context;
use broadside_host::{RoomServer, RoomServerConfig};
use broadside_proto::quoted;
pub(crate) use flags::ServeArgs;

use crate::{listening::bind, server, signals::termination};

pub(crate) fn run(args: ServeArgs) -> anyhow::Result<()> {
    let config = args.config()?;
    server::run(config.coordinator.limits, serve(&args.listen, config))
}

async fn serve(listen: &str, config: RoomServerConfig) -> anyhow::Result<()> {
    let terminated = termination()?;
    let listener = bind(listen).with_context(|| format!("cannot listen on {}", quoted(listen)))?;
    let site = Arc::new(RoomServer::start(config).await?);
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
        () = broadside_web::serve_site(listener, site.clone()) => Ok(()),
    };
    site.shutdown().await;
    outcome
}
