//! The gRPC service `broadside.v1.Coordinator`.

mod play;
mod status;
mod watch;

use std::sync::Arc;

use broadside_proto::{
    GameCode,
    v1::{
        Game, GetGameRequest, ListGamesRequest, ListGamesResponse, Phase, PlayRequest, PlayResponse,
        WatchRequest, WatchResponse, coordinator_server::Coordinator,
    },
};
use futures_util::{StreamExt, stream::BoxStream};
use prost::Message;
use tonic::{Request, Response, Status, Streaming};

pub(crate) use self::status::{reword_oversized, shutting_down};
use crate::{directory::Directory, game, quota::Origin, table::HelloError};

const LISTED_GAMES: usize = 1000;
/// Well under the 4 MiB that gRPC clients accept by default, whatever the names.
const LISTED_BYTES: usize = 2 * 1024 * 1024;

#[derive(Debug)]
pub(crate) struct Service(pub Arc<Directory>);

#[tonic::async_trait]
impl Coordinator for Service {
    type WatchStream = BoxStream<'static, Result<WatchResponse, Status>>;
    type PlayStream = BoxStream<'static, Result<PlayResponse, Status>>;

    async fn list_games(&self, _: Request<ListGamesRequest>) -> Result<Response<ListGamesResponse>, Status> {
        let mut games = self.0.unclosed_games(LISTED_GAMES).await?;
        games.sort_by_key(|game| !has_free_seat(game));
        games.truncate(LISTED_GAMES);
        let mut bytes = 0;
        games.retain(|game| {
            bytes += game.encoded_len();
            bytes <= LISTED_BYTES
        });
        Ok(Response::new(ListGamesResponse { games }))
    }

    async fn get_game(&self, request: Request<GetGameRequest>) -> Result<Response<Game>, Status> {
        let code = parse_code(&request.get_ref().game)?;
        self.0.ask(code, game::Request::Describe).await.map(Response::new)
    }

    async fn watch(&self, request: Request<WatchRequest>) -> Result<Response<Self::WatchStream>, Status> {
        let WatchRequest { game, after, stored } = request.into_inner();
        let access = self.0.ask(parse_code(&game)?, |reply| game::Request::Watch { after, reply }).await?;
        Ok(Response::new(watch::responses(access, stored).boxed()))
    }

    async fn play(
        &self,
        request: Request<Streaming<PlayRequest>>,
    ) -> Result<Response<Self::PlayStream>, Status> {
        let origin =
            *request.extensions().get::<Origin>().expect("the server notes where each call comes from");
        Ok(Response::new(play::responses(self.0.clone(), origin, request.into_inner()).boxed()))
    }
}

fn parse_code(text: &str) -> Result<GameCode, HelloError> {
    Ok(text.parse()?)
}

fn has_free_seat(game: &Game) -> bool {
    game.phase() == Phase::Lobby
        && game.settings.is_some_and(|settings| game.seats.len() < settings.players as usize)
}
