//! The page that a node serves to its player. The page knows no rules: it draws the node's events
//! and sends its commands over a WebSocket.
//!
//! Two listeners serve it. The user's own is on loopback. The guests' is on the local network, exists
//! only while hosting, and has no start page. Every seat's address holds a token of its own.
//!
//! This crate serves the `broadside` binary, and is no part of its stable interface.

#![warn(missing_docs)]

mod assets;
mod failure;
mod guard;
mod guests;
mod liveness;
mod marks;
mod play;
mod rates;
mod rooms;
mod seats;
mod server;
mod shell;
mod site;
mod socket;
mod start;
mod sub_path;

use std::sync::Arc;

use axum::{Json, Router, middleware, routing::get};
use broadside_host::{Home, PageToken, RoomServer};
use broadside_proto::v1;
pub use rooms::room_path;
use serde_json::json;
pub use site::{Audience, replay_path, seat_path, start_path};
use tokio::net::TcpListener;

use crate::{shell::EntryPage, site::SiteState};

/// Serves until it is dropped.
pub async fn serve(listener: TcpListener, home: Arc<Home>, audience: Audience) {
    let routes = match audience {
        Audience::User => seats::routes().merge(start::routes()),
        Audience::Guests => seats::routes().merge(guests::routes()).merge(play::routes()),
    };
    serve_privately(listener, routes.with_state(SiteState::new(home, audience))).await;
}

/// Serves a public site, with its page, its WebSockets and gRPC on one port, until it is dropped.
pub async fn serve_site(listener: TcpListener, site: Arc<RoomServer>) {
    let sub_path = site.public_url.as_ref().map_or("", |url| url.sub_path()).to_owned();
    let routes = Router::new()
        .fallback_service(server::with_page(rooms::routes(site.clone())))
        .layer(middleware::from_fn_with_state(sub_path, sub_path::take_off));
    server::serve(listener, routes, Some(site.entrance.clone())).await;
}

/// Serves one replay, at `replay_path(token)`, until it is dropped.
pub async fn serve_replay(listener: TcpListener, token: PageToken, replay: v1::Replay) {
    let settings = replay.joined.as_ref().and_then(|joined| joined.settings).unwrap_or_default();
    let path = replay_path(token);
    let routes = Router::new()
        .route(&path, get(EntryPage::Replay(settings)))
        .route(&format!("{path}/data"), get(Json(replay)))
        .route(&format!("{path}/links"), get(Json(json!({}))));
    serve_privately(listener, routes).await;
}

async fn serve_privately(listener: TcpListener, routes: Router) {
    let routes = server::with_page(routes).layer(middleware::from_fn(guard::refuse_other_sites));
    server::serve(listener, routes, None).await;
}
