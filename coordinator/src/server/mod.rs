//! Accepts connections and speaks HTTP/2 on them.

mod calls;
mod tls;

use std::{pin::pin, sync::Arc, time::Duration};

use hyper::server::conn::http2;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpStream},
    time::{sleep, timeout},
};
use tokio_rustls::TlsAcceptor;
use tonic::{Status, service::Routes};

use self::calls::Calls;
pub(crate) use self::tls::tls_acceptor;
use crate::{
    directory::Directory,
    metrics::Counted,
    quota::{Origin, Quota, Reached, Ticket},
};

/// A connection that is silent for the first is pinged, and dropped after the second.
const KEEPALIVE_INTERVAL: Duration = Duration::from_secs(7);
const KEEPALIVE_TIMEOUT: Duration = Duration::from_secs(7);
/// For the TLS handshake, and again for the first call.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// For the last words on a connection that is being closed.
const GOODBYE_TIMEOUT: Duration = Duration::from_millis(250);
/// Accepting fails while the process has no file to spare.
const ACCEPT_RETRY: Duration = Duration::from_millis(250);

const STREAMS_PER_CONNECTION: u32 = 32;
/// What one stream may have waiting in each direction.
const STREAM_BUFFER_BYTES: u32 = 64 * 1024;
/// Connections past a limit are kept for a moment to be told so. Beyond these they are just closed.
const REFUSED_CONNECTIONS: u32 = 256;
const REFUSED_CONNECTIONS_PER_ADDRESS: u32 = 32;
/// The first byte of a TLS ClientHello.
const TLS_HANDSHAKE: u8 = 0x16;

pub(crate) struct Server {
    directory: Arc<Directory>,
    tls: Option<TlsAcceptor>,
    http: http2::Builder<TokioExecutor>,
    routes: Routes,
    connections: Arc<Quota>,
    refused_connections: Arc<Quota>,
}

impl Server {
    pub(crate) async fn new(directory: Arc<Directory>, tls: Option<TlsAcceptor>) -> Arc<Self> {
        let mut http = http2::Builder::new(TokioExecutor::new());
        http.timer(TokioTimer::new())
            .keep_alive_interval(KEEPALIVE_INTERVAL)
            .keep_alive_timeout(KEEPALIVE_TIMEOUT)
            .max_concurrent_streams(STREAMS_PER_CONNECTION)
            .initial_stream_window_size(STREAM_BUFFER_BYTES)
            .initial_connection_window_size(4 * STREAM_BUFFER_BYTES)
            .max_send_buf_size(STREAM_BUFFER_BYTES as usize)
            .auto_date_header(false);
        Arc::new(Self {
            tls,
            http,
            routes: calls::routes(&directory).await,
            connections: Quota::new(directory.limits.connections, directory.limits.connections_per_address),
            refused_connections: Quota::new(REFUSED_CONNECTIONS, REFUSED_CONNECTIONS_PER_ADDRESS),
            directory,
        })
    }

    pub(crate) async fn accept(self: Arc<Self>, listener: TcpListener) {
        loop {
            match listener.accept().await {
                Ok((socket, peer)) => {
                    let origin = Origin::from(peer.ip());
                    if let Some((ticket, refusal)) = self.admit(origin) {
                        let calls = Calls::new(self.routes.clone(), self.directory.clone(), origin, refusal);
                        self.directory.tasks.spawn(self.clone().serve(socket, Arc::new(calls), ticket));
                    }
                }
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    sleep(ACCEPT_RETRY).await;
                }
            }
        }
    }

    /// A place for the connection, with the refusal that it is to be given if it is past a limit.
    fn admit(&self, origin: Origin) -> Option<(Ticket, Option<Status>)> {
        let (limit, message) = match self.connections.take(origin) {
            Ok(ticket) => return Some((ticket, None)),
            Err(Reached::InAll(most)) => {
                ("connections", format!("this coordinator is at its limit of connections, which is {most}"))
            }
            Err(Reached::PerOrigin(most)) => (
                "connections_per_address",
                format!("your address is at its limit of connections, which is {most}"),
            ),
        };
        let refusal = self.directory.metrics.limit_hit(limit, message);
        Some((self.refused_connections.take(origin).ok()?, Some(refusal)))
    }

    async fn serve(self: Arc<Self>, socket: TcpStream, calls: Arc<Calls>, _ticket: Ticket) {
        let _counted = Counted::new(&self.directory.metrics.connections);
        // Without it a small write waits some 40 ms for the one before to be acknowledged.
        if socket.set_nodelay(true).is_err() {
            return;
        }
        // Each way is boxed, so that a connection takes memory for its own alone.
        match &self.tls {
            Some(tls) => {
                if let Some(Ok(stream)) = Box::pin(self.in_time(tls.accept(socket))).await {
                    Box::pin(self.speak_http(stream, calls)).await;
                }
            }
            None => {
                // Nodes try TLS first, and should learn at once that there is none.
                let mut first = [0];
                if matches!(self.in_time(socket.peek(&mut first)).await, Some(Ok(1)))
                    && first != [TLS_HANDSHAKE]
                {
                    Box::pin(self.speak_http(socket, calls)).await;
                }
            }
        }
    }

    async fn in_time<T>(&self, handshake: impl Future<Output = T>) -> Option<T> {
        self.directory.stop.run_until_cancelled(timeout(HANDSHAKE_TIMEOUT, handshake)).await?.ok()
    }

    async fn speak_http(&self, stream: impl AsyncRead + AsyncWrite + Unpin, calls: Arc<Calls>) {
        let mut connection = pin!(self.http.serve_connection(TokioIo::new(stream), calls.clone()));
        let stop = &self.directory.stop;
        let mut ended = self.in_time(connection.as_mut()).await;
        if ended.is_none() && calls.any_made() {
            ended = stop.run_until_cancelled(connection.as_mut()).await;
        }
        match ended {
            Some(Ok(())) => {}
            Some(Err(error)) => tracing::debug!(%error, "a connection broke off"),
            None => {
                connection.as_mut().graceful_shutdown();
                _ = timeout(GOODBYE_TIMEOUT, connection).await;
            }
        }
    }
}
