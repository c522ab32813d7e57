//! The routes of a site with rooms. They use no cookie, so they need trust neither Host nor Origin.

mod replays;
mod socket;

use std::{convert::Infallible, net::SocketAddr, sync::Arc};

use axum::{
    Json, Router,
    extract::{ConnectInfo, FromRequestParts, Path, Query, Request, State},
    http::request::Parts,
    routing::get,
};
use broadside_coordinator::ClientAddress;
use broadside_host::{RoomServer, qr_code, suggested_name};
use governor::{DefaultDirectRateLimiter, RateLimiter};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{failure::Failure, play, rates, shell::EntryPage};

/// Far more than a link needs, and few enough for a QR code.
const LINK_BYTES: usize = 500;

#[derive(Clone)]
pub(crate) struct RoomSite {
    server: Arc<RoomServer>,
    audits: Arc<DefaultDirectRateLimiter>,
}

/// The address that a request counts against.
#[derive(Clone, Copy)]
struct Client(ClientAddress);

#[derive(Deserialize)]
struct OwnLink {
    link: String,
}

/// The address of a room, from the site's root.
pub fn room_path(code: &str) -> String {
    format!("/r/{code}")
}

pub(crate) fn routes(server: Arc<RoomServer>) -> Router {
    Router::new()
        .route("/", get(EntryPage::Front))
        .route("/healthz", get("ok\n"))
        .route("/site", get(describe_site))
        // Any code gets the page, which says what there is behind it. So a member always gets in.
        .route("/r/{room}", get(EntryPage::Room))
        .route("/tv/{room}", get(EntryPage::Tv))
        .route("/r/{room}/invitation", get(invitation))
        .route("/rooms", get(socket::upgrade))
        .route(
            "/play",
            get(async |State(site): State<RoomSite>, request: Request| {
                play::upgrade(&site.server.entrance, request, ())
            }),
        )
        .merge(replays::routes())
        .with_state(RoomSite { server, audits: RateLimiter::direct(rates::AUDITS).into() })
}

async fn describe_site(State(site): State<RoomSite>) -> Json<Value> {
    Json(json!({ "name": suggested_name().as_str(), "keepsSeats": site.server.rooms.limits().keeps_seats }))
}

/// It tells nothing of whether there is such a room.
async fn invitation(
    State(site): State<RoomSite>,
    Path(room): Path<String>,
    Query(OwnLink { link }): Query<OwnLink>,
) -> Result<Json<Value>, Failure> {
    let room = room.parse::<broadside_proto::GameCode>().map_err(Failure::invalid)?;
    let link =
        site.server.public_url.as_ref().map_or(link, |site| format!("{site}{}", room_path(room.as_str())));
    if link.len() > LINK_BYTES {
        return Err(Failure::invalid(format_args!("a link has at most {LINK_BYTES} bytes")));
    }
    Ok(Json(json!({ "link": link, "qr": qr_rows(&link) })))
}

/// As the page draws it: a text for each row, in which 1 is dark.
pub(crate) fn qr_rows(link: &str) -> Vec<String> {
    qr_code(link).iter().map(|row| row.iter().map(|&dark| if dark { '1' } else { '0' }).collect()).collect()
}

impl FromRequestParts<RoomSite> for Client {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, site: &RoomSite) -> Result<Self, Infallible> {
        let ConnectInfo(peer) =
            request.extensions.get::<ConnectInfo<SocketAddr>>().expect("the server adds it");
        Ok(Self(site.server.proxies.client_address(peer.ip(), &request.headers)))
    }
}
