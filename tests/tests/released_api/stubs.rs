//! The gRPC client and server of `broadside_proto::v1`.

use broadside_proto::v1::{
    Game, GetGameRequest, ListGamesRequest, ListGamesResponse, PlayRequest, PlayResponse, WatchRequest,
    WatchResponse,
    coordinator_client::CoordinatorClient,
    coordinator_server::{Coordinator, CoordinatorServer, SERVICE_NAME},
};
use tokio_stream::Empty;
use tonic::{Request, Response, Status, Streaming, transport::Channel};

type CallResult<T> = Result<Response<T>, Status>;

const _: &str = SERVICE_NAME;

async fn call_each_method(mut client: CoordinatorClient<Channel>, requests: Empty<PlayRequest>) {
    let _: CallResult<ListGamesResponse> = client.list_games(ListGamesRequest {}).await;
    let _: CallResult<Game> = client.get_game(GetGameRequest::default()).await;
    let _: CallResult<Streaming<WatchResponse>> = client.watch(WatchRequest::default()).await;
    let _: CallResult<Streaming<PlayResponse>> = client.play(requests).await;
}

/// It would stop compiling if the service gained a method.
struct EmptyCoordinator;

const _: fn(EmptyCoordinator) -> CoordinatorServer<EmptyCoordinator> = CoordinatorServer::new;

#[tonic::async_trait]
impl Coordinator for EmptyCoordinator {
    type WatchStream = Empty<Result<WatchResponse, Status>>;
    type PlayStream = Empty<Result<PlayResponse, Status>>;

    async fn list_games(&self, _: Request<ListGamesRequest>) -> CallResult<ListGamesResponse> {
        Ok(Response::new(ListGamesResponse::default()))
    }

    async fn get_game(&self, _: Request<GetGameRequest>) -> CallResult<Game> {
        Err(Status::not_found("there is no such game"))
    }

    async fn watch(&self, _: Request<WatchRequest>) -> CallResult<Self::WatchStream> {
        Ok(Response::new(tokio_stream::empty()))
    }

    async fn play(&self, _: Request<Streaming<PlayRequest>>) -> CallResult<Self::PlayStream> {
        Ok(Response::new(tokio_stream::empty()))
    }
}
