//! `Play` over a WebSocket, for browsers and for tunnels that do not carry gRPC. Each binary message
//! is one request or response.

mod socket_line;

use std::sync::Arc;

use serde::Deserialize;
use tokio::net::TcpStream;
use tonic::Status;

use self::socket_line::{SocketLine, binary};
use super::{connections::ConnectionPlace, overflow::Overflow, play::PlayCall, pulse::Pulse};
use crate::{directory::Directory, line::Line, quota::Origin, table::HelloError};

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
    place: ConnectionPlace,
) {
    // Without it a small write waits some 40 ms for the one before to be acknowledged.
    _ = socket.set_nodelay(true);
    let line = Box::new(SocketLine::new(socket, unread, directory.clone()));
    let overflow = place.overflow();
    let speaking = async {
        match (overflow.clone(), query.describe) {
            (Some(overflow), Some(code)) if !directory.admission.has_ticket(origin, &code) => {
                line.end(overflow.refusal()).await;
            }
            (_, Some(code)) => Box::pin(describe(&directory, &code, query.protocol, origin, line)).await,
            (overflow, None) => {
                let protocol = query.protocol.unwrap_or(broadside_proto::PROTOCOL);
                // Every WebSocket answers pings, and a proxy passes them on.
                let pulse = Pulse::new(true);
                let mut call =
                    PlayCall { directory, origin, overflow, protocol, watches_without_token: true, pulse };
                call.run(line).await;
            }
        }
    };
    tokio::select! {
        biased;
        () = speaking => {}
        () = Overflow::pushed_out(overflow.as_deref()) => {}
    }
}

async fn describe(
    directory: &Arc<Directory>,
    code: &str,
    protocol: Option<u32>,
    origin: Origin,
    mut line: Box<SocketLine>,
) {
    let described = directory.describe(code, origin).await.and_then(|game| {
        // An older node would find settings that it cannot read, and not know why.
        match (game.settings.zip(protocol), game.game.parse()) {
            (Some((settings, spoken)), Ok(code)) if spoken < settings.protocol() => {
                Err(HelloError::NodeTooOld(code).into())
            }
            _ => Ok(game),
        }
    });
    let status = described.map(|game| line.send_now(&binary(&game))).err();
    line.end(status.unwrap_or_else(|| Status::ok(""))).await;
}
