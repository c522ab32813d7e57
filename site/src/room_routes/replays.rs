//! A room's finished games: each one's replay and transcript.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Path, State},
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE},
    response::IntoResponse,
    routing::get,
};
use broadside_node::Transcript;
use broadside_proto::v1;
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

use super::{RequestAddress, RoomSite, room_path};
use crate::http::{EntryPage, Failure, PlainFailure};

type RoomAndGame = Path<(String, String)>;

pub(super) fn routes() -> Router<RoomSite> {
    Router::new()
        .route("/r/{room}/games/{game}", get(page))
        .route("/r/{room}/games/{game}/data", get(data))
        .route("/r/{room}/games/{game}/links", get(links))
        .route("/r/{room}/games/{game}/transcript", get(download))
}

impl RoomSite {
    async fn finished_game(
        &self,
        (room, game): &(String, String),
        RequestAddress(from): RequestAddress,
    ) -> Result<(v1::Room, v1::FinishedGame), Failure> {
        let rooms = &self.server.rooms;
        Ok((rooms.describe(room, from).await?, rooms.finished_game(room, game, from).await?))
    }

    async fn transcript(
        &self,
        (room, game): &(String, String),
        RequestAddress(from): RequestAddress,
    ) -> Result<Transcript, Failure> {
        Ok(self.server.rooms.transcript(room, game, from).await?)
    }
}

async fn page(
    State(site): State<RoomSite>,
    address: RequestAddress,
    Path(codes): RoomAndGame,
) -> Result<EntryPage, PlainFailure> {
    site.finished_game(&codes, address).await?;
    Ok(EntryPage::RoomReplay)
}

async fn data(
    State(site): State<RoomSite>,
    address: RequestAddress,
    Path(codes): RoomAndGame,
) -> Result<Json<v1::Replay>, Failure> {
    replay_of(site.transcript(&codes, address).await?.into()).await
}

/// It audits the whole game, which on this thread would hold up every other room and seat.
pub(crate) async fn replay_of(transcript: Arc<Transcript>) -> Result<Json<v1::Replay>, Failure> {
    Ok(Json(spawn_blocking(move || transcript.replay()).await.map_err(Failure::invalid)?))
}

async fn links(
    State(site): State<RoomSite>,
    address: RequestAddress,
    Path(codes): RoomAndGame,
) -> Result<Json<Value>, Failure> {
    let (room, game) = site.finished_game(&codes, address).await?;
    let path = room_path(&room.code);
    let transcript = format!("{path}/games/{}/transcript", game.game);
    Ok(Json(json!({ "room": path, "transcript": transcript, "members": member_ids(&room) })))
}

/// By name, for the flags of a replay's fleets.
pub(crate) fn member_ids(room: &v1::Room) -> Value {
    room.former.iter().chain(&room.members).map(|member| json!([member.name, member.id])).collect()
}

async fn download(
    State(site): State<RoomSite>,
    address: RequestAddress,
    Path(codes): RoomAndGame,
) -> Result<impl IntoResponse, PlainFailure> {
    let (_, game) = site.finished_game(&codes, address).await?;
    Ok(as_download(&game.game, &site.transcript(&codes, address).await?))
}

pub(crate) fn as_download(game: &str, transcript: &Transcript) -> impl IntoResponse + use<> {
    let headers = [
        (CONTENT_TYPE, "application/octet-stream".to_owned()),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"{game}.transcript\"")),
    ];
    (headers, transcript.to_bytes())
}
