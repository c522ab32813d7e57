//! The pages of a game: a seat's, the big screen and the replay.

use std::sync::Arc;

use axum::{
    Extension, Json, Router,
    extract::{Path, State, WebSocketUpgrade},
    response::Response,
    routing::get,
};
use broadside_host::{Member, Party};
use broadside_proto::v1;

use crate::{
    Site, assets,
    failure::Failure,
    server::Admission,
    socket::{self, Visitor},
};

pub(crate) fn routes() -> Router<Site> {
    Router::new()
        .route("/seat/{token}", get(seat_page))
        .route("/seat/{token}/socket", get(seat_socket))
        .route("/screen/{game}", get(screen_page))
        .route("/screen/{game}/socket", get(screen_socket))
        .route("/replay/{token}", get(replay_page))
        .route("/replay/{token}/data", get(replay_data))
}

async fn member(site: &Site, token: &str) -> Result<(Arc<Party>, Member), Failure> {
    Ok(site.home.member(token.parse().map_err(|_| Failure::not_found())?).await?)
}

async fn seat_page(State(site): State<Site>, Path(token): Path<String>) -> Response {
    let found = member(&site, &token).await;
    found.map_or_else(Failure::for_a_person, |(_, member)| assets::seat_page(member.node.settings()))
}

async fn seat_socket(
    State(site): State<Site>,
    Path(token): Path<String>,
    Extension(admission): Extension<Admission>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let found = member(&site, &token).await;
    let visitor =
        found.map(|(party, member)| Visitor { site, party, node: member.node.clone(), member: Some(member) });
    socket::serve(upgrade, admission, visitor)
}

async fn screen_page(State(site): State<Site>, Path(game): Path<String>) -> Response {
    site.party(&game).map_or_else(Failure::for_a_person, |_| assets::file("screen.html"))
}

async fn screen_socket(
    State(site): State<Site>,
    Path(game): Path<String>,
    Extension(admission): Extension<Admission>,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Failure> {
    // A refused upgrade makes the page try again: after a restart the game may not be running yet.
    let party = site.party(&game)?;
    let node = party.spectator().await?;
    Ok(socket::serve(upgrade, admission, Ok(Visitor { site, party, node, member: None })))
}

async fn replay_page(State(site): State<Site>, Path(token): Path<String>) -> Response {
    let found = member(&site, &token).await;
    found.map_or_else(Failure::for_a_person, |(_, member)| assets::replay_page(member.node.settings()))
}

async fn replay_data(
    State(site): State<Site>,
    Path(token): Path<String>,
) -> Result<Json<v1::Replay>, Failure> {
    let (_, member) = member(&site, &token).await?;
    site.admit_arrival()?;
    let transcript = member.node.transcript().ok_or_else(|| Failure::invalid("the game is not over yet"))?;
    // It audits the whole game, which would hold up every other seat on this thread.
    Ok(Json(tokio::task::spawn_blocking(move || transcript.replay()).await.map_err(Failure::invalid)?))
}
