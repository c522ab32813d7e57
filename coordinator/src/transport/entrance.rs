//! Where accepted connections come in.

use std::{convert::Infallible, fmt, sync::Arc, time::Duration};

use axum::response::IntoResponse;
use http::{HeaderMap, Request};
use tokio::{
    net::{TcpListener, TcpStream},
    time::sleep,
};
use tokio_rustls::TlsAcceptor;
use tonic::{body::Body, server::NamedService};
use tower::Service;

use super::{
    connections::{ConnectionLimits, ConnectionPlace, Counting},
    grpc::{self, Caller, Services, TLS_HANDSHAKE},
    proxies::{ClientAddress, Proxies},
    websocket::{self, WebSocketQuery},
};
use crate::{Limits, directory::Directory};

/// Accepting fails while the process has no file to spare.
const ACCEPT_RETRY: Duration = Duration::from_millis(250);
/// Of HTTP/2's greeting. No method of HTTP/1 begins so.
const HTTP2_START: &[u8] = b"PRI ";

/// Hands a coordinator the connections that another server has accepted, so that both share a port.
/// They count towards the coordinator's limits, and end when it shuts down.
#[derive(Clone)]
pub struct Entrance {
    directory: Arc<Directory>,
    limits: Arc<ConnectionLimits>,
    counting: Counting,
    tls: Option<TlsAcceptor>,
    services: Arc<Services>,
}

impl Entrance {
    pub(crate) async fn new(directory: Arc<Directory>, tls: Option<TlsAcceptor>) -> Self {
        Self {
            limits: ConnectionLimits::new(&directory.limits, directory.metrics.clone()).into(),
            counting: Counting::Peer,
            tls,
            services: Services::new(directory.clone()).await.into(),
            directory,
        }
    }

    /// For the nodes of this process: no TLS, and no limit on connections, since whoever starts them has their own.
    pub(crate) fn for_own_nodes(self) -> Self {
        let unlimited = Limits { connections: u32::MAX, ..self.directory.limits };
        let limits = ConnectionLimits::new(&unlimited, self.directory.metrics.clone()).into();
        Self { limits, counting: Counting::Nobody, tls: None, ..self }
    }

    /// Counts each request against the address that these proxies give, in place of the peer's.
    pub fn behind(self, proxies: Proxies) -> Self {
        Self { counting: Counting::Behind(proxies), ..self }
    }

    /// Serves one more gRPC service, with health and reflection. Its descriptors must be among
    /// `broadside_proto::DESCRIPTORS`. Its requests carry a [`ClientAddress`]
    /// as an extension, and have the coordinator's limit on rate. The limit on size is the service's to set. Past a limit on
    /// connections they also carry an `Arc<Overflow>`, which the service must let in or refuse.
    pub async fn with_service<S>(self, service: S) -> Self
    where
        S: Service<Request<Body>, Error = Infallible> + NamedService + Clone + Send + Sync + 'static,
        S::Response: IntoResponse,
        S::Future: Send + 'static,
    {
        Self { services: self.services.with(service).await.into(), ..self }
    }

    /// Whether a connection that begins so is for [`serve_grpc`](Self::serve_grpc), as HTTP/2 and
    /// TLS are. `None` if that takes more bytes to tell; four are always enough.
    pub fn is_grpc(first_bytes: &[u8]) -> Option<bool> {
        let is_undecided = first_bytes.len() < HTTP2_START.len() && HTTP2_START.starts_with(first_bytes);
        (!is_undecided).then(|| first_bytes.starts_with(HTTP2_START) || first_bytes[0] == TLS_HANDSHAKE)
    }

    /// Speaks gRPC on a connection of which nothing has been read, in a task of its own.
    pub fn serve_grpc(&self, socket: TcpStream) {
        let Ok(peer) = socket.peer_addr().map(|peer| peer.ip()) else { return };
        let place = self.limits.admit(self.counting.of_connection(peer).into());
        let caller =
            Caller::new(peer, self.counting.clone(), place, self.limits.clone(), &self.directory.limits);
        self.directory.tasks.spawn(grpc::serve(
            socket,
            self.tls.clone(),
            self.services.clone(),
            caller.into(),
        ));
    }

    /// Speaks `Play` on a WebSocket whose upgrade has been answered, in a task of its own. `headers`
    /// are those of that request, and `unread` is what came after them.
    pub fn serve_websocket(
        &self,
        socket: TcpStream,
        unread: &[u8],
        headers: &HeaderMap,
        query: WebSocketQuery,
    ) {
        let Ok(peer) = socket.peer_addr().map(|peer| peer.ip()) else { return };
        let origin = self.counting.of_request(peer, headers).into();
        let (directory, place) = (self.directory.clone(), self.limits.admit(origin));
        self.directory.tasks.spawn(websocket::serve(
            socket,
            unread.to_vec(),
            query,
            directory,
            origin,
            place,
        ));
    }

    /// A place among the connections, for one that the other server keeps open itself. It is
    /// given back when it is dropped.
    pub fn admit(&self, client: ClientAddress) -> ConnectionPlace {
        self.limits.admit(client.into())
    }

    /// Speaks gRPC on every connection to this listener, until it is dropped.
    pub async fn accept(self, listener: TcpListener) {
        loop {
            match listener.accept().await {
                Ok((socket, _)) => self.serve_grpc(socket),
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    sleep(ACCEPT_RETRY).await;
                }
            }
        }
    }
}

impl fmt::Debug for Entrance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrance").field("counting", &self.counting).finish_non_exhaustive()
    }
}
