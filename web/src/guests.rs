//! An invitation's link: a friend with only a browser gets a node on this computer.

use axum::{
    Json, Router,
    extract::{Path, State, rejection::JsonRejection},
    routing::get,
};
use broadside_host::suggested_name;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    failure::Failure,
    shell::EntryPage,
    site::{GameName, SiteState, seat_path},
};

#[derive(Deserialize)]
struct JoinRequest {
    name: String,
}

pub(crate) fn routes() -> Router<SiteState> {
    Router::new()
        .route("/join/{game}", get(EntryPage::Join).post(join))
        .route("/join/{game}/state", get(state))
}

async fn state(State(site): State<SiteState>, Path(game): Path<String>) -> Result<Json<Value>, Failure> {
    let party = site.party_in(&game).await?;
    Ok(Json(json!({
        "game": party.game().as_str(),
        "kind": GameName::from(party.settings()),
        "host": party.own_seat().name().as_str(),
        "name": suggested_name().as_str(),
    })))
}

/// The seats of the game bound the number of guests.
async fn join(
    State(site): State<SiteState>,
    Path(game): Path<String>,
    asked: Result<Json<JoinRequest>, JsonRejection>,
) -> Result<Json<Value>, Failure> {
    let party = site.party_in(&game).await?;
    site.admit_costly_request()?;
    let name = asked?.name.parse()?;
    // In a task of its own, so that a phone that hangs up cannot leave a seat without a node.
    let added = tokio::spawn(async move { party.add_guest(name).await }).await.map_err(Failure::invalid)?;
    Ok(Json(json!({ "url": seat_path(added.map_err(|error| site.failure(error))?.token()) })))
}
