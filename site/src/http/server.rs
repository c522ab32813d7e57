//! The accept loop, with the limits that `axum::serve` lacks.

use std::{
    collections::HashMap,
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use axum::{
    Extension, Router,
    extract::{ConnectInfo, DefaultBodyLimit},
    http::{Request, StatusCode},
    middleware,
};
use broadside_coordinator::Entrance;
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{
    net::{TcpListener, TcpStream},
    time::{sleep, timeout},
};
use tokio_util::task::AbortOnDropHandle;
use tower::ServiceExt;

use super::{
    assets,
    dead_end::{self, DeadEnd},
    guard::harden,
    marks::drop_marks,
};

const BODY_BYTES: usize = 4096;
const HEADER_BYTES: usize = 64 * 1024;
/// Those that have not become a WebSocket or gRPC. A browser holds up to six. Past this, one is closed.
const PLAIN_CONNECTIONS: usize = 1024;
const IDLE_TIMEOUT: Duration = Duration::from_secs(20);
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
const PEEK_RETRY: Duration = Duration::from_millis(20);

/// The answer for an address that no route has.
pub(crate) const NOWHERE: (StatusCode, Extension<DeadEnd>, &str) = (
    StatusCode::NOT_FOUND,
    Extension(DeadEnd { code: None }),
    "broadside: open the whole address that it printed, or an invitation's link.",
);

/// Oldest first.
#[derive(Default)]
struct PlainConnections(Vec<(IpAddr, AbortOnDropHandle<()>)>);

/// Adds the page's files, and what every request passes.
pub(crate) fn with_page(routes: Router) -> Router {
    routes
        .merge(assets::routes())
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .layer(middleware::from_fn(dead_end::show_as_page))
        .layer(middleware::from_fn(drop_marks))
        .layer(middleware::from_fn(harden))
}

/// With `grpc`, a connection that begins as gRPC does is handed to it.
pub(crate) async fn serve(listener: TcpListener, routes: Router, grpc: Option<Entrance>) {
    let mut connections = PlainConnections::default();
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // The process has no file to spare.
            connections.close_one();
            sleep(ACCEPT_RETRY).await;
            continue;
        };
        let (routes, grpc) = (routes.clone(), grpc.clone());
        connections.add(peer.ip(), async move {
            match grpc {
                Some(grpc) => match timeout(IDLE_TIMEOUT, is_grpc(&stream)).await {
                    Ok(Some(true)) => grpc.serve_grpc(stream),
                    Ok(Some(false)) => speak_http(stream, peer, routes).await,
                    Ok(None) | Err(_) => {}
                },
                None => speak_http(stream, peer, routes).await,
            }
        });
    }
}

/// `None` if the connection ends first.
async fn is_grpc(stream: &TcpStream) -> Option<bool> {
    let mut first_bytes = [0; 4];
    loop {
        let count = stream.peek(&mut first_bytes).await.ok().filter(|&count| count > 0)?;
        match Entrance::is_grpc(&first_bytes[..count]) {
            None => sleep(PEEK_RETRY).await,
            decided => return decided,
        }
    }
}

async fn speak_http(stream: TcpStream, peer: SocketAddr, routes: Router) {
    // Without it a shot is only a little slower.
    _ = stream.set_nodelay(true);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        routes.clone().oneshot(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(IDLE_TIMEOUT)
        .max_buf_size(HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service);
    // A connection that breaks off concerns nobody else.
    _ = connection.with_upgrades().await;
}

impl PlainConnections {
    fn add(&mut self, peer: IpAddr, serving: impl Future<Output = ()> + Send + 'static) {
        self.0.retain(|(_, task)| !task.is_finished());
        if self.0.len() >= PLAIN_CONNECTIONS {
            self.close_one();
        }
        self.0.push((peer, AbortOnDropHandle::new(tokio::spawn(serving))));
    }

    /// The oldest from the address that has the most. So those who only hold connections never lock
    /// a newcomer out.
    fn close_one(&mut self) {
        let mut counts = HashMap::<IpAddr, usize>::new();
        self.0.iter().for_each(|&(peer, _)| *counts.entry(peer).or_default() += 1);
        let most = counts.values().max();
        if let Some(oldest) = self.0.iter().position(|(peer, _)| counts.get(peer) == most) {
            drop(self.0.remove(oldest));
        }
    }
}
