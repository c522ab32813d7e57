//! `ListGames` and `GetGame`.

use std::sync::Arc;

use broadside_proto::v1::{Game, GetGameRequest, ListGamesRequest, ListGamesResponse, Phase};
use prost::Message;
use tonic::{Request, Response, Status};

use crate::{directory::Directory, quota::Origin, transport::Overflow};

const LISTED_GAMES: usize = 1000;
/// Well under the 4 MiB that gRPC clients accept by default, whatever the names.
const LISTED_BYTES: usize = 2 * 1024 * 1024;

pub(super) async fn list_games(
    directory: Arc<Directory>,
    _: Origin,
    _: Request<ListGamesRequest>,
) -> Result<Response<ListGamesResponse>, Status> {
    let mut games = directory.listed_games(LISTED_GAMES).await?;
    games.sort_by_key(|game| !has_free_seat(game));
    games.truncate(LISTED_GAMES);
    let mut bytes = 0;
    games.retain(|game| {
        bytes += game.encoded_len();
        bytes <= LISTED_BYTES
    });
    Ok(Response::new(ListGamesResponse { games }))
}

pub(super) async fn get_game(
    directory: Arc<Directory>,
    origin: Origin,
    request: Request<GetGameRequest>,
) -> Result<Response<Game>, Status> {
    let game = &request.get_ref().game;
    match request.extensions().get::<Arc<Overflow>>() {
        Some(overflow) if !directory.admission.has_ticket(origin, game) => Err(overflow.refusal()),
        _ => directory.describe(game, origin).await.map(Response::new),
    }
}

fn has_free_seat(game: &Game) -> bool {
    let players = game.settings.map_or(0, |settings| settings.players);
    game.phase() == Phase::Lobby && game.seats.len() < players as usize
}
