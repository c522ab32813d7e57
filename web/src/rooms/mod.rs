//! The routes of a site with rooms. They use no cookie, so they need trust neither Host nor Origin.

pub(crate) mod invitation;
mod play;
pub(crate) mod replays;
mod socket;

use std::{convert::Infallible, net::SocketAddr, sync::Arc};

use axum::{
    Json, Router,
    extract::{ConnectInfo, FromRequestParts, State},
    http::{StatusCode, request::Parts},
    routing::get,
};
use broadside_coordinator::ClientAddress;
use broadside_host::{Hosting, RoomServer, suggested_name};
use serde_json::{Value, json};

use crate::shell::EntryPage;

#[derive(Clone)]
pub(crate) struct RoomSite {
    server: Arc<RoomServer>,
    /// Set on a user's own computer.
    hosting: Option<Arc<Hosting>>,
}

/// The address that a request counts against.
#[derive(Clone, Copy)]
struct RequestAddress(ClientAddress);

/// The address of a room, from the site's root.
pub(crate) fn room_path(code: &str) -> String {
    format!("/r/{code}")
}

pub(crate) fn routes(server: Arc<RoomServer>, hosting: Option<Arc<Hosting>>) -> Router {
    Router::new()
        .route("/", get(EntryPage::Front))
        .route("/healthz", get(health))
        .route("/site", get(describe_site))
        // Any code gets the page, which says what there is behind it. So a member always gets in.
        .route("/r/{room}", get(EntryPage::Room))
        .route("/tv/{room}", get(EntryPage::Tv))
        .route("/rooms", get(socket::upgrade))
        .route("/play", get(play::upgrade))
        .merge(invitation::routes())
        .merge(replays::routes())
        .with_state(RoomSite { server, hosting })
}

async fn health(State(site): State<RoomSite>) -> (StatusCode, &'static str) {
    match site.server.can_save().await {
        true => (StatusCode::OK, "ok\n"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "the site cannot save: its disk may be full\n"),
    }
}

async fn describe_site(State(site): State<RoomSite>) -> Json<Value> {
    let limits = site.server.rooms.limits();
    Json(json!({
        "name": suggested_name().as_str(),
        "keepsSeats": limits.keeps_seats,
        "opensRooms": limits.anybody_opens,
    }))
}

impl FromRequestParts<RoomSite> for RequestAddress {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, site: &RoomSite) -> Result<Self, Infallible> {
        let ConnectInfo(peer) =
            request.extensions.get::<ConnectInfo<SocketAddr>>().expect("the server adds it");
        Ok(Self(site.server.proxies.client_address(peer.ip(), &request.headers)))
    }
}
