//! The pages of a game: a seat's, the big screen and the replay. In a room, those addresses lead to the
//! room's own pages, and their sockets serve whoever knows no rooms.

use axum::{
    Json, Router,
    extract::{Path, State, WebSocketUpgrade},
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use broadside_coordinator::ClientAddress;
use broadside_host::SeatRole;
use broadside_proto::v1;
use serde::Serialize;

use crate::{
    failure::{Failure, PlainFailure},
    party_feed::PartyFeed,
    room_feed::RoomFeed,
    rooms::replays::replay_of,
    server::SocketPermit,
    shell::EntryPage,
    site::{FoundGame, FoundSeat, Requester, RoomSeat, SiteState, member_path, seat_path},
    socket,
};

/// The ways out of a replay.
#[derive(Serialize)]
struct ReplayLinks {
    #[serde(skip_serializing_if = "Option::is_none")]
    home: Option<String>,
    seat: String,
}

pub(crate) fn routes() -> Router<SiteState> {
    Router::new()
        .route("/seat/{token}", get(seat_page))
        .route("/seat/{token}/socket", get(seat_socket))
        .route("/screen/{game}", get(screen_page))
        .route("/screen/{game}/socket", get(screen_socket))
        .route("/screen/{game}/data", get(screen_data))
        .route("/replay/{token}", get(replay_page))
        .route("/replay/{token}/data", get(replay_data))
        .route("/replay/{token}/links", get(replay_links))
}

/// From an address of two parts to a path from the site's root, under any sub-path.
pub(crate) fn redirect(path: &str) -> Response {
    Redirect::temporary(&format!("..{path}")).into_response()
}

async fn seat_page(
    State(site): State<SiteState>,
    Path(token): Path<String>,
) -> Result<Response, PlainFailure> {
    Ok(match site.seat_with(&token).await? {
        FoundSeat::OfParty(party, _) => EntryPage::Seat(party.settings()).into_response(),
        FoundSeat::InRoom(seat) => redirect(&member_path(seat.room, seat.token)),
    })
}

async fn seat_socket(
    State(site): State<SiteState>,
    Path(token): Path<String>,
    permit: SocketPermit,
    upgrade: WebSocketUpgrade,
) -> Response {
    match site.seat_with(&token).await {
        Ok(FoundSeat::OfParty(party, seat)) => {
            socket::serve(upgrade, permit, Ok(PartyFeed::at_seat(site, party, seat.visit().await)))
        }
        Ok(FoundSeat::InRoom(seat)) => socket::serve(upgrade, permit, RoomFeed::at_seat(site, seat).await),
        Err(failure) => socket::serve::<PartyFeed>(upgrade, permit, Err(failure)),
    }
}

async fn screen_page(
    State(site): State<SiteState>,
    caller: Requester,
    Path(game): Path<String>,
) -> Result<Response, PlainFailure> {
    Ok(match site.game_with(&game, &caller).await? {
        FoundGame::OfParty(_) => EntryPage::Screen.into_response(),
        FoundGame::InRoom(_, room) => redirect(&format!("/tv/{}", room.code)),
    })
}

async fn screen_socket(
    State(site): State<SiteState>,
    caller: Requester,
    Path(game): Path<String>,
    permit: SocketPermit,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Failure> {
    // A refused upgrade makes the page try again.
    Ok(match site.game_with(&game, &caller).await? {
        FoundGame::OfParty(party) => {
            let node = party.spectator().await.map_err(|error| site.failure(error))?;
            socket::serve(upgrade, permit, Ok(PartyFeed::at_screen(site, party, node)))
        }
        FoundGame::InRoom(hosting, room) => {
            let feed = RoomFeed::at_screen(site, hosting, &room.code, game.to_ascii_uppercase()).await?;
            socket::serve(upgrade, permit, Ok(feed))
        }
    })
}

/// For the race and the awards. A room's big screen asks its room.
async fn screen_data(
    State(site): State<SiteState>,
    caller: Requester,
    Path(game): Path<String>,
) -> Result<Json<v1::Replay>, Failure> {
    let FoundGame::OfParty(party) = site.game_with(&game, &caller).await? else {
        return Err(Failure::not_found());
    };
    site.admit_costly_request()?;
    let node = party.spectator().await.map_err(|error| site.failure(error))?;
    replay_of(node.transcript().ok_or_else(Failure::not_over)?).await
}

async fn last_finished(site: &SiteState, seat: &RoomSeat) -> Result<v1::FinishedGame, Failure> {
    let found = seat.hosting.last_finished(seat.room.as_str(), seat.token).await;
    found.map_err(|error| site.failure(error))?.ok_or_else(Failure::not_over)
}

async fn replay_page(
    State(site): State<SiteState>,
    Path(token): Path<String>,
) -> Result<EntryPage, PlainFailure> {
    Ok(EntryPage::Replay(match site.seat_with(&token).await? {
        FoundSeat::OfParty(party, _) => party.settings(),
        FoundSeat::InRoom(seat) => last_finished(&site, &seat).await?.settings.unwrap_or_default(),
    }))
}

async fn replay_data(
    State(site): State<SiteState>,
    Path(token): Path<String>,
) -> Result<Json<v1::Replay>, Failure> {
    let found = site.seat_with(&token).await?;
    site.admit_costly_request()?;
    let transcript = match found {
        FoundSeat::OfParty(_, seat) => seat.node().transcript().ok_or_else(Failure::not_over)?,
        FoundSeat::InRoom(seat) => {
            let (game, rooms) = (last_finished(&site, &seat).await?.game, &seat.hosting.server.rooms);
            rooms.transcript(seat.room.as_str(), &game, ClientAddress(None)).await?.into()
        }
    };
    replay_of(transcript).await
}

async fn replay_links(
    State(site): State<SiteState>,
    Path(token): Path<String>,
) -> Result<Json<ReplayLinks>, Failure> {
    let (is_guest, token) = match site.seat_with(&token).await? {
        FoundSeat::OfParty(_, seat) => (seat.role() == SeatRole::Guest, seat.token()),
        FoundSeat::InRoom(seat) => (seat.is_guest(), seat.token),
    };
    Ok(Json(ReplayLinks { home: site.way_home(is_guest), seat: seat_path(token) }))
}
