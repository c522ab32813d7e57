//! A finished game, from the user's own transcript. One that they only watched elsewhere is fetched.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Path, State},
    response::IntoResponse,
    routing::get,
};
use broadside_node::{ErrorKind, NodeError, Transcript, transcript_path};
use broadside_proto::{GameCode, v1};
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

use crate::{
    Home,
    http::{EntryPage, Failure, PlainFailure},
    room_path,
    room_routes::replays::{as_download, member_ids, replay_of},
};

type RoomAndGame = Path<(String, String)>;

pub(super) fn routes() -> Router<Arc<Home>> {
    Router::new()
        .route("/r/{room}/games/{game}", get(page))
        .route("/r/{room}/games/{game}/data", get(data))
        .route("/r/{room}/games/{game}/links", get(links))
        .route("/r/{room}/games/{game}/transcript", get(download))
}

fn parse(Path((room, game)): RoomAndGame) -> Result<(GameCode, GameCode), Failure> {
    Ok((room.parse().map_err(Failure::invalid)?, game.parse().map_err(Failure::invalid)?))
}

async fn transcript(home: &Home, (room, game): (GameCode, GameCode)) -> Result<Arc<Transcript>, Failure> {
    let path = transcript_path(home.data(), game);
    if let Ok(Ok(own)) = spawn_blocking(|| Transcript::read(path)).await {
        return Ok(own.into());
    }
    let missing = || NodeError::new(ErrorKind::NoSuchGame, format_args!("there is no finished game {game}"));
    let spectator = home.shown(room).await?.members().first().ok_or_else(missing)?.watch(game).await?;
    Ok(spectator.transcript().ok_or_else(missing)?)
}

async fn page(State(home): State<Arc<Home>>, codes: RoomAndGame) -> Result<EntryPage, PlainFailure> {
    transcript(&home, parse(codes)?).await?;
    Ok(EntryPage::RoomReplay)
}

async fn data(State(home): State<Arc<Home>>, codes: RoomAndGame) -> Result<Json<v1::Replay>, Failure> {
    replay_of(transcript(&home, parse(codes)?).await?).await
}

async fn links(State(home): State<Arc<Home>>, codes: RoomAndGame) -> Result<Json<Value>, Failure> {
    let (room, game) = parse(codes)?;
    let (path, is_open) = (room_path(room), home.place(room).is_ok());
    let running = home.running_at(room).and_then(|taken| Some(taken.members().first()?.room()));
    Ok(Json(json!({
        "home": "/",
        "room": is_open.then_some(&path),
        "transcript": format!("{path}/games/{game}/transcript"),
        "members": member_ids(&running.unwrap_or_default()),
    })))
}

async fn download(
    State(home): State<Arc<Home>>,
    codes: RoomAndGame,
) -> Result<impl IntoResponse, PlainFailure> {
    let codes = parse(codes)?;
    Ok(as_download(codes.1.as_str(), &*transcript(&home, codes).await?))
}
