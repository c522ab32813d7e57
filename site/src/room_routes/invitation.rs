//! The invitation that a page shows.

use std::net::IpAddr;

use axum::{
    Json, Router,
    extract::{Path, Query, State, rejection::JsonRejection},
    http::Uri,
    routing::{get, post},
};
use broadside_proto::{GameCode, v1};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{RequestAddress, RoomSite, room_path};
use crate::{Invitation, http::Failure, qr_code};

#[derive(Deserialize)]
pub(crate) struct PagesLink {
    link: String,
}

pub(super) fn routes() -> Router<RoomSite> {
    Router::new().route("/r/{room}/invitation", get(answer)).route("/r/{room}/qr", post(draw_qr))
}

/// A member's own link is posted, since a proxy would log it as part of an address.
pub(crate) async fn draw_qr(posted: Result<Json<PagesLink>, JsonRejection>) -> Result<Json<Value>, Failure> {
    Ok(Json(json!({ "qr": qr_rows(&posted?.link) })))
}

/// An unknown code is answered like any other.
async fn answer(
    State(site): State<RoomSite>,
    RequestAddress(from): RequestAddress,
    Path(code): Path<String>,
    Query(PagesLink { link }): Query<PagesLink>,
) -> Result<Json<Value>, Failure> {
    let code = code.parse::<GameCode>().map_err(Failure::invalid)?.to_string();
    let path = room_path(&code);
    let Some(host) = &site.host else {
        let link = site.server.public_url.as_ref().map_or(link, |site| format!("{site}{path}"));
        return Ok(Json(json!({ "link": link, "qr": qr_rows(&link) })));
    };
    let room =
        site.server.rooms.describe(&code, from).await.unwrap_or(v1::Room { code, ..Default::default() });
    let invitation = host.invitation(&room, &path);
    let knows_better = host.public_url.is_some() || is_direct(&link);
    Ok(describe(&if knows_better { invitation } else { invitation.with_link(link) }))
}

/// Whether the page has come to the host's own port, and not through a proxy or a tunnel.
fn is_direct(link: &str) -> bool {
    let is_own = |host: &str| host == "localhost" || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    link.parse::<Uri>()
        .ok()
        .is_none_or(|link| link.scheme_str() != Some("https") && link.host().is_none_or(is_own))
}

pub(crate) fn describe(invitation: &Invitation) -> Json<Value> {
    Json(json!({
        "line": invitation.line,
        "link": invitation.link,
        "qr": qr_rows(&invitation.link),
        "others": invitation.others,
        "loopbackOnly": invitation.loopback_only,
    }))
}

/// As the page draws it: a text for each row, in which 1 is dark.
fn qr_rows(link: &str) -> Vec<String> {
    qr_code(link).iter().map(|row| row.iter().map(|&dark| if dark { '1' } else { '0' }).collect()).collect()
}
