//! The link that a host prints. It leads a browser into the room, and gives a script a seat there.

use axum::{
    Json, Router,
    extract::{Path, State, rejection::JsonRejection},
    response::{IntoResponse, Response},
    routing::get,
};
use broadside_host::{PageToken, suggested_name};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    failure::Failure,
    rooms::room_path,
    seats::redirect,
    shell::EntryPage,
    site::{FoundGame, GameName, Requester, SiteState, seat_path},
};

#[derive(Deserialize)]
struct JoinRequest {
    name: String,
}

pub(crate) fn routes() -> Router<SiteState> {
    Router::new().route("/join/{game}", get(page).post(join)).route("/join/{game}/state", get(state))
}

/// The room's page finds its room by the code in its address, and says so if there is none.
async fn page(State(site): State<SiteState>, caller: Requester, Path(code): Path<String>) -> Response {
    match site.game_with(&code, &caller).await {
        Ok(FoundGame::OfParty(_)) => EntryPage::Join.into_response(),
        Ok(FoundGame::InRoom(_, room)) if !room.code.eq_ignore_ascii_case(&code) => {
            redirect(&room_path(&room.code))
        }
        _ => EntryPage::Room.into_response(),
    }
}

async fn state(
    State(site): State<SiteState>,
    caller: Requester,
    Path(code): Path<String>,
) -> Result<Json<Value>, Failure> {
    let (game, settings, host) = match site.game_with(&code, &caller).await? {
        FoundGame::OfParty(party) => {
            (party.game().to_string(), party.settings(), party.own_seat().name().to_string())
        }
        FoundGame::InRoom(_, room) => match room.playing {
            Some(playing) => (playing.game, playing.settings.unwrap_or_default(), room.owner),
            None => (room.code, room.next.unwrap_or_default(), room.owner),
        },
    };
    let name = suggested_name();
    Ok(Json(json!({ "game": game, "kind": GameName::from(settings), "host": host, "name": name.as_str() })))
}

/// The seats of a game, or the members of a room, bound the number of guests.
async fn join(
    State(site): State<SiteState>,
    caller: Requester,
    Path(code): Path<String>,
    asked: Result<Json<JoinRequest>, JsonRejection>,
) -> Result<Json<Value>, Failure> {
    let found = site.game_with(&code, &caller).await?;
    site.admit_costly_request()?;
    let name = asked?.name.parse()?;
    // In a task of its own, so that a phone that hangs up cannot leave a seat without a node.
    let added = tokio::spawn(async move {
        match found {
            FoundGame::OfParty(party) => party.add_guest(name).await.map(|seat| seat.token()),
            FoundGame::InRoom(hosting, room) => {
                let for_a_seat = room.playing.is_some_and(|game| game.game.eq_ignore_ascii_case(&code));
                let token = PageToken::random();
                hosting.add_guest(&room.code, &name, token, for_a_seat).await.map(|()| token)
            }
        }
    });
    let token = added.await.map_err(Failure::invalid)?.map_err(|error| site.failure(error))?;
    Ok(Json(json!({ "url": seat_path(token) })))
}
