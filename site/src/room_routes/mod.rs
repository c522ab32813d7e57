//! The routes of a site with rooms. They use no cookie, so they need trust neither Host nor Origin.

pub(crate) mod front;
pub(crate) mod invitation;
mod play;
pub(crate) mod replays;
pub(crate) mod socket;
mod standings;

use std::{convert::Infallible, net::SocketAddr, sync::Arc};

use axum::{
    Json, Router,
    extract::{ConnectInfo, FromRequestParts, Path, State},
    http::{StatusCode, request::Parts},
    middleware,
    response::Redirect,
    routing::get,
};
use broadside_coordinator::ClientAddress;
use broadside_proto::GameCode;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use crate::{
    RoomServer,
    hosting::HostAddresses,
    http::{self, EntryPage, NOWHERE, sub_path},
    names::suggested_name,
};

#[derive(Clone)]
struct RoomSite {
    server: Arc<RoomServer>,
    /// Set on a user's own computer.
    host: Option<Arc<HostAddresses>>,
}

/// The address that a request counts against.
#[derive(Clone, Copy)]
struct RequestAddress(ClientAddress);

/// The address of a room, from the site's root.
pub fn room_path(code: impl std::fmt::Display) -> String {
    format!("/r/{code}")
}

/// Serves a public site, with its page, its WebSockets and gRPC on one port, until it is dropped.
pub async fn serve_site(listener: TcpListener, server: Arc<RoomServer>) {
    serve(listener, server, None).await;
}

pub(crate) async fn serve(listener: TcpListener, server: Arc<RoomServer>, host: Option<Arc<HostAddresses>>) {
    let sub_path = server.public_url.as_ref().map_or("", |url| url.sub_path()).to_owned();
    let entrance = server.entrance.clone();
    let routes = Router::new()
        .route("/healthz", get(health))
        .route("/site", get(describe_site))
        // Any code gets the page, which says what there is behind it. So a member always gets in.
        .route("/r/{room}", get(EntryPage::Room))
        .route("/tv/{room}", get(EntryPage::Tv))
        .route("/join/{room}", get(lead_to_room))
        .route("/rooms", get(socket::upgrade))
        .route("/play", get(play::upgrade))
        .merge(invitation::routes())
        .merge(replays::routes())
        .merge(standings::routes())
        .with_state(RoomSite { server, host })
        .merge(front::routes());
    let routes = Router::new()
        .fallback_service(http::with_page(routes.fallback(NOWHERE)))
        .layer(middleware::from_fn_with_state(sub_path, sub_path::take_off));
    http::serve(listener, routes, Some(entrance)).await;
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
        "grids": front::grids(),
        "keepsSeats": limits.keeps_seats,
        "opensRooms": limits.anybody_opens,
    }))
}

/// The link that a host prints. The address is relative, so it holds under any sub-path.
async fn lead_to_room(
    State(site): State<RoomSite>,
    RequestAddress(from): RequestAddress,
    Path(typed): Path<String>,
) -> Redirect {
    let room = site.server.rooms.describe(&typed, from).await.ok().and_then(|room| room.code.parse().ok());
    let path = room.or(typed.parse::<GameCode>().ok()).map_or_else(|| "/".to_owned(), room_path);
    Redirect::temporary(&format!("..{path}"))
}

impl FromRequestParts<RoomSite> for RequestAddress {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, site: &RoomSite) -> Result<Self, Infallible> {
        let ConnectInfo(peer) =
            request.extensions.get::<ConnectInfo<SocketAddr>>().expect("the server adds it");
        Ok(Self(site.server.proxies.client_address(peer.ip(), &request.headers)))
    }
}
