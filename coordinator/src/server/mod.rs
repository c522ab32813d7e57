//! Accepts connections and speaks HTTP/2 on them.

mod connection;
mod socket;
mod tls;

use std::{sync::Arc, time::Duration};

use tokio::{net::TcpListener, time::sleep};
use tokio_rustls::TlsAcceptor;
use tonic::Status;

pub(crate) use self::tls::tls_acceptor;
use crate::{
    directory::Directory,
    quota::{Origin, Quota, Reached, Ticket},
    service::{Caller, Services},
};

/// Accepting fails while the process has no file to spare.
const ACCEPT_RETRY: Duration = Duration::from_millis(250);
const STREAMS_PER_CONNECTION: u32 = 32;
const HEADER_BYTES: u32 = 16 * 1024;
/// What a connection may have sent that has not been looked at.
const RECEIVE_WINDOW_BYTES: u32 = 128 * 1024;
/// A stream with this much unsent waits for its reader.
const SEND_BUFFER_BYTES: usize = 16 * 1024;
/// Connections past a limit are kept for a moment to be told so. Beyond these they are just closed.
const REFUSED_CONNECTIONS: u32 = 256;
const REFUSED_CONNECTIONS_PER_ADDRESS: u32 = 32;

pub(crate) struct Server {
    directory: Arc<Directory>,
    tls: Option<TlsAcceptor>,
    http: h2::server::Builder,
    services: Arc<Services>,
    connections: Arc<Quota>,
    refused_connections: Arc<Quota>,
}

impl Server {
    pub(crate) async fn new(directory: Arc<Directory>, tls: Option<TlsAcceptor>) -> Arc<Self> {
        let mut http = h2::server::Builder::new();
        http.max_concurrent_streams(STREAMS_PER_CONNECTION)
            .max_header_list_size(HEADER_BYTES)
            .initial_connection_window_size(RECEIVE_WINDOW_BYTES)
            .max_send_buffer_size(SEND_BUFFER_BYTES);
        Arc::new(Self {
            tls,
            http,
            services: Services::new(directory.clone()).await,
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
                        let caller = Arc::new(Caller::new(origin, refusal, &self.directory.limits));
                        self.directory.tasks.spawn(self.clone().serve(socket, caller, ticket));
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
}
