//! gRPC on one HTTP/2 connection. tonic's own channel would dial again by itself, past the check of
//! the fingerprint.

use std::{
    task::{Context, Poll},
    time::Duration,
};

use broadside_proto::v1::{coordinator_client::CoordinatorClient, rooms_client::RoomsClient};
use futures_util::future::BoxFuture;
use hyper::{body::Incoming, client::conn::http2};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    net::TcpStream,
};
use tonic::body::Body;

use super::address::Address;
use crate::NodeError;

/// Together they notice within 12 s that a coordinator has died in silence, also on a call without heartbeats.
const PING_INTERVAL: Duration = Duration::from_secs(4);
const PING_TIMEOUT: Duration = Duration::from_secs(8);
const HTTP2_PREFACE: &[u8] = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";

pub(super) type CoordinatorStub = CoordinatorClient<Http2Sender>;

#[derive(Debug)]
pub(super) struct Http2Sender(http2::SendRequest<Body>);

/// A connection on which either service can be called.
pub(super) struct GrpcChannel {
    sender: Http2Sender,
    origin: http::Uri,
}

impl GrpcChannel {
    pub(super) fn coordinator(self) -> CoordinatorStub {
        CoordinatorClient::with_origin(self.sender, self.origin)
    }

    pub(super) fn rooms(self) -> RoomsClient<Http2Sender> {
        RoomsClient::with_origin(self.sender, self.origin)
    }
}

pub(super) async fn channel<S>(stream: S, scheme: &str, address: &Address) -> Result<GrpcChannel, NodeError>
where
    S: AsyncRead + AsyncWrite + Send + Unpin + 'static,
{
    let origin =
        format!("{scheme}://{}", address.authority()).parse().map_err(|error| address.unreachable(error))?;
    let (sender, connection) = http2::Builder::new(TokioExecutor::new())
        .timer(TokioTimer::new())
        .keep_alive_interval(PING_INTERVAL)
        .keep_alive_timeout(PING_TIMEOUT)
        .handshake(TokioIo::new(stream))
        .await
        .map_err(|error| address.unreachable(error))?;
    // It ends by itself once the last stream and sender are dropped.
    tokio::spawn(connection);
    Ok(GrpcChannel { sender: Http2Sender(sender), origin })
}

/// Sends nothing but HTTP/2's fixed greeting, which a server answers with a SETTINGS frame.
pub(super) async fn speaks_plain_http2(mut stream: TcpStream) -> bool {
    let mut frame_header = [0; 9];
    stream.write_all(HTTP2_PREFACE).await.is_ok()
        && stream.read_exact(&mut frame_header).await.is_ok()
        && matches!(frame_header, [0, _, _, 4, 0, 0, 0, 0, 0])
}

impl tower::Service<http::Request<Body>> for Http2Sender {
    type Response = http::Response<Incoming>;
    type Error = hyper::Error;
    type Future = BoxFuture<'static, hyper::Result<Self::Response>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<hyper::Result<()>> {
        self.0.poll_ready(context)
    }

    fn call(&mut self, request: http::Request<Body>) -> Self::Future {
        Box::pin(self.0.send_request(request))
    }
}
