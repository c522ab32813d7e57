//! The invitation that a page shows.

use std::net::IpAddr;

use axum::{
    Json, Router,
    extract::{Path, Query, State, rejection::JsonRejection},
    http::Uri,
    routing::{get, post},
};
use broadside_host::{Invitation, open_game, qr_code};
use broadside_proto::GameCode;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{RequestAddress, RoomSite, room_path};
use crate::failure::Failure;

/// Far more than a link needs, and few enough for a QR code.
const LINK_BYTES: usize = 500;

#[derive(Deserialize)]
struct PagesLink {
    link: String,
}

impl PagesLink {
    fn checked(self) -> Result<String, Failure> {
        if self.link.len() > LINK_BYTES {
            return Err(Failure::invalid(format_args!("a link has at most {LINK_BYTES} bytes")));
        }
        Ok(self.link)
    }
}

pub(super) fn routes() -> Router<RoomSite> {
    Router::new().route("/r/{room}/invitation", get(answer)).route("/r/{room}/qr", post(draw_qr))
}

/// A member's own link is posted, since a proxy would log it as part of an address.
async fn draw_qr(posted: Result<Json<PagesLink>, JsonRejection>) -> Result<Json<Value>, Failure> {
    Ok(Json(json!({ "qr": qr_rows(&posted?.0.checked()?) })))
}

/// An unknown code is answered like any other.
async fn answer(
    State(site): State<RoomSite>,
    RequestAddress(from): RequestAddress,
    Path(room): Path<String>,
    Query(link): Query<PagesLink>,
) -> Result<Json<Value>, Failure> {
    let room = room.parse::<GameCode>().map_err(Failure::invalid)?;
    let link = link.checked()?;
    let path = room_path(room.as_str());
    let Some(hosting) = &site.hosting else {
        let link = site.server.public_url.as_ref().map_or(link, |site| format!("{site}{path}"));
        return Ok(Json(json!({ "link": link, "qr": qr_rows(&link) })));
    };
    let game = site.server.rooms.describe(room.as_str(), from).ok().as_ref().and_then(open_game);
    let invitation = hosting.invitation(game.unwrap_or(room), &path);
    let knows_better = hosting.has_public_url() || is_direct(&link);
    Ok(Json(describe(&if knows_better { invitation } else { invitation.with_link(link) })))
}

/// Whether the page has come to the host's own port, and not through a proxy or a tunnel.
fn is_direct(link: &str) -> bool {
    let is_own = |host: &str| host == "localhost" || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    link.parse::<Uri>()
        .ok()
        .is_none_or(|link| link.scheme_str() != Some("https") && link.host().is_none_or(is_own))
}

pub(crate) fn describe(invitation: &Invitation) -> Value {
    json!({
        "line": invitation.line,
        "link": invitation.link,
        "qr": qr_rows(&invitation.link),
        "others": invitation.others,
        "loopbackOnly": invitation.loopback_only,
    })
}

/// As the page draws it: a text for each row, in which 1 is dark.
fn qr_rows(link: &str) -> Vec<String> {
    qr_code(link).iter().map(|row| row.iter().map(|&dark| if dark { '1' } else { '0' }).collect()).collect()
}
