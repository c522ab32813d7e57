//! The pages of a game: a seat's, the big screen and the replay.

use axum::{
    Json, Router,
    extract::{Path, State, WebSocketUpgrade},
    response::Response,
    routing::get,
};
use broadside_proto::v1;
use serde::Serialize;

use crate::{
    failure::{Failure, PlainFailure},
    server::SocketPermit,
    shell::EntryPage,
    site::{SiteState, seat_path},
    socket::{self, Visitor},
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
        .route("/replay/{token}", get(replay_page))
        .route("/replay/{token}/data", get(replay_data))
        .route("/replay/{token}/links", get(replay_links))
}

async fn seat_page(
    State(site): State<SiteState>,
    Path(token): Path<String>,
) -> Result<EntryPage, PlainFailure> {
    let (party, _) = site.seat_with(&token).await?;
    Ok(EntryPage::Seat(party.settings()))
}

async fn seat_socket(
    State(site): State<SiteState>,
    Path(token): Path<String>,
    permit: SocketPermit,
    upgrade: WebSocketUpgrade,
) -> Response {
    let visitor = match site.seat_with(&token).await {
        Ok((party, seat)) => Ok(Visitor::at_seat(site, party, seat.visit().await)),
        Err(failure) => Err(failure),
    };
    socket::serve(upgrade, permit, visitor)
}

async fn screen_page(
    State(site): State<SiteState>,
    Path(game): Path<String>,
) -> Result<EntryPage, PlainFailure> {
    site.party_in(&game).await?;
    Ok(EntryPage::Screen)
}

async fn screen_socket(
    State(site): State<SiteState>,
    Path(game): Path<String>,
    permit: SocketPermit,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Failure> {
    // A refused upgrade makes the page try again.
    let party = site.party_in(&game).await?;
    let node = party.spectator().await.map_err(|error| site.failure(error))?;
    Ok(socket::serve(upgrade, permit, Ok(Visitor::at_screen(site, party, node))))
}

async fn replay_page(
    State(site): State<SiteState>,
    Path(token): Path<String>,
) -> Result<EntryPage, PlainFailure> {
    let (party, _) = site.seat_with(&token).await?;
    Ok(EntryPage::Replay(party.settings()))
}

async fn replay_data(
    State(site): State<SiteState>,
    Path(token): Path<String>,
) -> Result<Json<v1::Replay>, Failure> {
    let (_, seat) = site.seat_with(&token).await?;
    site.admit_costly_request()?;
    let transcript = seat.node().transcript().ok_or_else(Failure::not_over)?;
    // It audits the whole game, which would hold up every other seat on this thread.
    Ok(Json(tokio::task::spawn_blocking(move || transcript.replay()).await.map_err(Failure::invalid)?))
}

async fn replay_links(
    State(site): State<SiteState>,
    Path(token): Path<String>,
) -> Result<Json<ReplayLinks>, Failure> {
    let (_, seat) = site.seat_with(&token).await?;
    Ok(Json(ReplayLinks { home: site.way_home(&seat), seat: seat_path(seat.token()) }))
}
