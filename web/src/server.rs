//! The accept loop, with the limits that `axum::serve` lacks.

use std::{sync::Arc, time::Duration};

use axum::{Extension, Router, extract::DefaultBodyLimit, http::StatusCode, middleware, routing::get};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::TcpListener,
    sync::{OwnedSemaphorePermit, Semaphore},
    task::JoinSet,
};

use crate::{assets, guard::guard, marks::drop_marks};

/// Of a request's body, or a message on a WebSocket.
pub(crate) const MESSAGE_BYTES: usize = 4096;
const HEADER_BYTES: usize = 64 * 1024;
/// A browser holds up to seven. Past this, new connections are turned away.
const CONNECTIONS: usize = 256;
const IDLE_TIMEOUT: Duration = Duration::from_secs(20);
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
const BUSY: &[u8] =
    b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\r\nbroadside: too many connections.";

/// A connection's place among `CONNECTIONS`. A WebSocket outlives the task that accepted it, and keeps this.
#[derive(Clone)]
pub(crate) struct ConnectionPermit(
    #[expect(dead_code, reason = "held for its drop")] Arc<OwnedSemaphorePermit>,
);

pub(crate) async fn serve(listener: TcpListener, routes: Router) {
    let routes = routes
        .route("/assets/{*path}", get(assets::asset))
        .fallback((
            StatusCode::NOT_FOUND,
            "broadside: open the whole address that it printed, or an invitation's link.",
        ))
        .layer(DefaultBodyLimit::max(MESSAGE_BYTES))
        .layer(middleware::from_fn(drop_marks))
        .layer(middleware::from_fn(guard));
    let places = Arc::new(Semaphore::new(CONNECTIONS));
    let mut connections = JoinSet::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(ACCEPT_RETRY).await;
            continue;
        };
        while connections.try_join_next().is_some() {}
        let Ok(place) = places.clone().try_acquire_owned() else {
            // A courtesy: the connection closes either way.
            let _ = stream.into_std().and_then(|mut stream| std::io::Write::write(&mut stream, BUSY));
            continue;
        };
        // Without it a shot is only a little slower.
        let _ = stream.set_nodelay(true);
        let service = tower::Layer::layer(&Extension(ConnectionPermit(place.into())), routes.clone());
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(IDLE_TIMEOUT)
            .max_buf_size(HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(service));
        connections.spawn(connection.with_upgrades());
    }
}
