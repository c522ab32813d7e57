//! An invitation's link: a friend with only a browser gets a node on this computer.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Path, State, rejection::JsonRejection},
    routing::get,
};
use broadside_host::{Mode, Party, Role, suggested_name};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Audience, Site, assets, failure::Failure, seat_path, start::Kind};

#[derive(Deserialize)]
struct Join {
    name: String,
}

pub(crate) fn routes() -> Router<Site> {
    Router::new()
        .route("/join/{game}", get(async || assets::file("join.html")).post(join))
        .route("/join/{game}/state", get(state))
}

impl Site {
    /// A game by its code. The network learns of none but those that are hosted.
    pub(crate) fn party(&self, game: &str) -> Result<Arc<Party>, Failure> {
        let party = game.parse().ok().and_then(|game| self.home.running(game));
        party
            .filter(|party| self.audience == Audience::Owner || party.mode() == Mode::Host)
            .ok_or_else(Failure::not_found)
    }
}

async fn state(State(site): State<Site>, Path(game): Path<String>) -> Result<Json<Value>, Failure> {
    let party = site.party(&game)?;
    let (host, name) = (party.owner(), suggested_name());
    let kind = Kind::from(host.node.settings());
    Ok(Json(
        json!({ "game": party.game().as_str(), "kind": kind, "host": host.name.as_str(), "name": name.as_str() }),
    ))
}

/// The seats of the game bound the number of guests.
async fn join(
    State(site): State<Site>,
    Path(game): Path<String>,
    asked: Result<Json<Join>, JsonRejection>,
) -> Result<Json<Value>, Failure> {
    let party = site.party(&game)?;
    site.admit_arrival()?;
    let name = asked?.name.parse()?;
    // In a task of its own, so that a phone that hangs up cannot leave a seat without a node.
    let guest =
        tokio::spawn(async move { party.add(name, Role::Guest).await }).await.map_err(Failure::invalid)??;
    Ok(Json(json!({ "url": seat_path(guest.token) })))
}
