//! The page that a node serves to its player. The page knows no rules: it draws the node's events
//! and sends its commands over a WebSocket.
//!
//! A site serves it on one listener, and a user's computer on two. The user's own is on loopback. The
//! guests' exists only while hosting, and is a site with no start page. Every seat's address holds a token of its own.

#![warn(missing_docs)]

mod assets;
mod dead_end;
mod failure;
mod guard;
mod guests;
mod imports;
mod liveness;
mod marks;
mod own_rooms;
mod party_feed;
mod rates;
mod room_feed;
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
use serde_json::json;
pub use site::{Audience, replay_path, seat_path, start_path};
use tokio::net::TcpListener;

use crate::{server::NOWHERE, shell::EntryPage, site::SiteState};

/// Serves until it is dropped.
pub async fn serve(listener: TcpListener, home: Arc<Home>, audience: Audience) {
    let site = SiteState::new(home.clone(), audience);
    match audience {
        Audience::User => {
            let routes = seats::routes().merge(start::routes()).with_state(site);
            serve_privately(listener, routes.fallback_service(own_rooms::routes(home))).await;
        }
        Audience::Guests => {
            // Without hosting there are no guests.
            let Ok(hosting) = home.hosting().await else { return };
            let routes = seats::routes().merge(guests::routes()).with_state(site);
            let server = hosting.server.clone();
            serve_publicly(listener, routes.merge(rooms::routes(server.clone(), Some(hosting))), &server)
                .await;
        }
    }
}

/// Serves a public site, with its page, its WebSockets and gRPC on one port, until it is dropped.
pub async fn serve_site(listener: TcpListener, site: Arc<RoomServer>) {
    serve_publicly(listener, rooms::routes(site.clone(), None), &site).await;
}

/// Serves one replay, at `replay_path(token)`, until it is dropped.
pub async fn serve_replay(listener: TcpListener, token: PageToken, replay: v1::Replay) {
    let settings = replay.joined.as_ref().and_then(|joined| joined.settings).unwrap_or_default();
    let path = replay_path(token);
    let routes = Router::new()
        .route(&path, get(EntryPage::Replay(settings)))
        .route(&format!("{path}/data"), get(Json(replay)))
        .route(&format!("{path}/links"), get(Json(json!({}))));
    serve_privately(listener, routes.fallback(NOWHERE)).await;
}

async fn serve_publicly(listener: TcpListener, routes: Router, site: &RoomServer) {
    let sub_path = site.public_url.as_ref().map_or("", |url| url.sub_path()).to_owned();
    let routes = Router::new()
        .fallback_service(server::with_page(routes.fallback(NOWHERE)))
        .layer(middleware::from_fn_with_state(sub_path, sub_path::take_off));
    server::serve(listener, routes, Some(site.entrance.clone())).await;
}

async fn serve_privately(listener: TcpListener, routes: Router) {
    let routes = server::with_page(routes).layer(middleware::from_fn(guard::refuse_other_sites));
    server::serve(listener, routes, None).await;
}
