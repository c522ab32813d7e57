//! WebSockets to a site, which pass the tunnels and proxies that gRPC does not.

use bytes::Bytes;
use futures_util::{FutureExt, SinkExt, StreamExt};
use http::{StatusCode, header::AUTHORIZATION};
use serde::Deserialize;
use tokio::{net::TcpStream, task::coop::unconstrained};
use tokio_rustls::client::TlsStream;
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Error, Message, client::IntoClientRequest, protocol::WebSocketConfig},
};
use tokio_util::either::Either;

use super::{
    address::Address,
    tcp::{self, DIAL_TIMEOUT},
    tls,
};
use crate::{ErrorKind, NodeError};

/// A round of ten players fits. The library clears all of this buffer for each read.
const READ_BYTES: usize = 2560;
/// As for gRPC.
const MESSAGE_BYTES: usize = 4 * 1024 * 1024;

/// An open WebSocket to a site.
pub type WebSocket = WebSocketStream<SiteSocket>;
pub(super) type SiteSocket = Either<TcpStream, Box<TlsStream<TcpStream>>>;

/// The last message of a call, and its only one in text.
#[derive(Deserialize)]
struct CallEnding {
    status: i32,
    code: Option<String>,
    message: String,
}

/// Opens the WebSocket at this path below the site, such as `play?protocol=2`.
pub async fn open_websocket(site: &Address, path: &str) -> Result<WebSocket, NodeError> {
    upgrade(site, connect(site).await?, path).await
}

pub(super) async fn connect(site: &Address) -> Result<SiteSocket, NodeError> {
    let connecting = async {
        let tcp = tcp::connect(site).await?;
        if !site.needs_tls && site.fingerprint.is_none() {
            return Ok(Either::Left(tcp));
        }
        match tls::handshake(site, tcp).await {
            Ok((_, shown)) if site.fingerprint.is_some_and(|expected| expected != shown) => {
                Err(NodeError::new(
                    ErrorKind::WrongFingerprint,
                    format_args!(
                        "the site's certificate has the fingerprint {shown}, which was not expected"
                    ),
                ))
            }
            Ok((stream, _)) => Ok(Either::Right(stream.into())),
            Err(error) => Err(site.unreachable(format_args!("the TLS handshake failed: {error}"))),
        }
    };
    tcp::within(DIAL_TIMEOUT, site, connecting).await
}

pub(super) async fn upgrade(site: &Address, socket: SiteSocket, path: &str) -> Result<WebSocket, NodeError> {
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BYTES)
        .max_message_size(Some(MESSAGE_BYTES))
        .max_frame_size(Some(MESSAGE_BYTES));
    let url = format!("{site}/{}", path.trim_start_matches('/'));
    let mut request = url.into_client_request().map_err(|error| site.unreachable(error))?;
    request.headers_mut().extend(site.authorization.clone().map(|value| (AUTHORIZATION, value)));
    let upgrading = async {
        match client_async_with_config(request, socket, Some(config)).await {
            Ok((socket, _)) => Ok(socket),
            Err(Error::Http(answer)) if answer.status() == StatusCode::UNAUTHORIZED => Err(unauthorized(site)),
            Err(Error::Http(answer)) if answer.status().is_server_error() => {
                Err(site.unreachable(format_args!("it answers {}", answer.status())))
            }
            Err(Error::Http(answer)) => Err(site.unreachable(format_args!(
                "it answers {} and opens no WebSocket: check the address, and that its proxy passes WebSockets",
                answer.status()
            ))),
            Err(error) => Err(site.unreachable(error)),
        }
    };
    tcp::within(DIAL_TIMEOUT, site, upgrading).await
}

fn unauthorized(site: &Address) -> NodeError {
    let cause = match site.authorization {
        Some(_) => "does not take that user and password",
        None => "asks for a password: write USER:PASSWORD@ before its name in the link",
    };
    NodeError::new(ErrorKind::Invalid, format_args!("{} {cause}", site.site_url().unwrap_or_default()))
}

/// False if the site has stopped reading. A socket that has failed says so when it is read.
pub(super) fn send(socket: &mut WebSocket, message: &impl prost::Message) -> bool {
    // Unconstrained, or a task that has run for long would take the socket for full.
    unconstrained(socket.send(Message::binary(message.encode_to_vec()))).now_or_never().is_some()
}

pub(super) fn close(socket: &mut WebSocket) {
    _ = unconstrained(socket.close(None)).now_or_never();
}

/// The next message of a call, or how the call has ended. Cancel-safe.
pub(super) async fn receive<M: prost::Message + Default>(socket: &mut WebSocket) -> Result<M, NodeError> {
    loop {
        match socket.next().await.transpose().map_err(NodeError::broken_link)? {
            // A copy, or each entry of the log would hold on to a whole read buffer.
            Some(Message::Binary(bytes)) => {
                return M::decode(Bytes::copy_from_slice(&bytes)).map_err(NodeError::broken_link);
            }
            Some(Message::Text(text)) => {
                let CallEnding { status, code, message } =
                    serde_json::from_str(&text).map_err(NodeError::broken_link)?;
                return Err(NodeError::from_coordinator(status.into(), code.as_deref(), &message));
            }
            Some(Message::Close(_)) | None => return Err(NodeError::broken_link("the site has closed it")),
            Some(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => {}
        }
    }
}
