//! `Play` over a WebSocket, for browsers and for tunnels that do not carry gRPC. Each binary message
//! is one request or response.

mod inbound;
mod outbound;

use std::{future::poll_fn, sync::Arc, time::Duration};

use serde::Deserialize;
use tokio::{net::TcpStream, time::timeout};
use tonic::Status;

use self::{inbound::SocketInbound, outbound::SocketOutbound};
use super::{connections::ConnectionPlace, play::PlayCall, pulse::Pulse};
use crate::{directory::Directory, outbound::Outbound, quota::Origin};

/// For the caller to read how its call has ended, and to hang up.
const GOODBYE_TIMEOUT: Duration = Duration::from_millis(500);

/// The query of `GET /play`.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct WebSocketQuery {
    /// The highest version of the protocol that the caller speaks. Without it, the first.
    pub protocol: Option<u32>,
    /// A game's code. In place of `Play`, the socket then brings what `GetGame` would, and closes.
    pub describe: Option<String>,
}

pub(super) async fn serve(
    socket: TcpStream,
    unread: Vec<u8>,
    query: WebSocketQuery,
    directory: Arc<Directory>,
    origin: Origin,
    mut place: ConnectionPlace,
) {
    // Without it a small write waits some 40 ms for the one before to be acknowledged.
    _ = socket.set_nodelay(true);
    let (reading, writing) = socket.into_split();
    let mut outbound = SocketOutbound::new(writing);
    let inbound = SocketInbound::new(reading, unread, outbound.clone(), directory.clone());
    let protocol = query.protocol.unwrap_or(broadside_proto::PROTOCOL);
    // Every WebSocket answers pings, and a proxy passes them on.
    let mut call = PlayCall { directory, origin, protocol, inbound, pulse: Pulse::new(true, None) };
    match (place.refusal.take(), query.describe) {
        (Some(refusal), _) => outbound.end(&refusal),
        (None, Some(code)) => Box::pin(describe(&call.directory, &code, origin, &mut outbound)).await,
        (None, None) => call.run(Box::new(outbound.clone())).await,
    }
    _ = Box::pin(timeout(GOODBYE_TIMEOUT, hang_up(&mut call.inbound, &outbound))).await;
}

async fn describe(directory: &Arc<Directory>, code: &str, origin: Origin, outbound: &mut SocketOutbound) {
    let status =
        directory.describe(code, origin).await.map(|game| outbound.send_now(outbound::binary(&game))).err();
    outbound.end(&status.unwrap_or_else(|| Status::ok("")));
}

/// Closing a socket with unread bytes would reset it, and could take the last message with it.
async fn hang_up(inbound: &mut SocketInbound, outbound: &SocketOutbound) {
    if poll_fn(|context| outbound.poll_shutdown(context)).await.is_ok() {
        inbound.read_to_the_end().await;
    }
}
