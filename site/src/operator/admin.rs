//! `broadside.v1.Admin`: the operator's service.

use std::sync::Arc;

use broadside_proto::{
    DESCRIPTORS,
    v1::{
        self,
        admin_server::{Admin, AdminServer, SERVICE_NAME},
    },
};
use futures_util::{
    StreamExt, TryStreamExt,
    stream::{self, BoxStream},
};
use tokio::{net::TcpListener, sync::mpsc, task::spawn_blocking};
use tokio_util::io::ReaderStream;
use tonic::{
    Request, Response, Status,
    transport::{
        Server,
        server::{Router, TcpIncoming},
    },
};

use super::backup;
use crate::RoomServer;

const PIECE_BYTES: usize = 192 * 1024;
const ROOMS_READ_AHEAD: usize = 16;

type Replied<T> = Result<Response<T>, Status>;
type Streamed<T> = BoxStream<'static, Result<T, Status>>;

struct AdminService(Arc<RoomServer>);

/// Serves until it is dropped.
pub async fn serve_admin(
    listener: TcpListener,
    server: Arc<RoomServer>,
) -> Result<(), tonic::transport::Error> {
    routes(server).serve_with_incoming(TcpIncoming::from(listener).with_nodelay(Some(true))).await
}

pub(crate) fn routes(server: Arc<RoomServer>) -> Router {
    let reflection = || {
        let described =
            tonic_reflection::server::Builder::configure().register_encoded_file_descriptor_set(DESCRIPTORS);
        described.with_service_name(SERVICE_NAME)
    };
    let valid = "the descriptors were made by the build";
    Server::builder()
        .add_service(AdminServer::new(AdminService(server)))
        .add_service(reflection().build_v1().expect(valid))
        .add_service(reflection().build_v1alpha().expect(valid))
}

#[tonic::async_trait]
impl Admin for AdminService {
    type ListRoomsStream = Streamed<v1::Room>;
    type ListGamesStream = Streamed<v1::Game>;
    type BackupStream = Streamed<v1::BackupResponse>;

    async fn list_rooms(&self, _: Request<v1::ListRoomsRequest>) -> Replied<Self::ListRoomsStream> {
        let (rooms, (sender, mut listed)) = (self.0.rooms.clone(), mpsc::channel(ROOMS_READ_AHEAD));
        // It reads every room, which on this thread would hold up every game.
        spawn_blocking(move || {
            rooms.list().all(|room| sender.blocking_send(v1::Room { finished: Vec::new(), ..room }).is_ok())
        });
        Ok(stream::poll_fn(move |context| listed.poll_recv(context)).map(Ok).boxed().into())
    }

    async fn close_room(&self, request: Request<v1::CloseRoomRequest>) -> Replied<v1::CloseRoomResponse> {
        self.0.rooms.close(&request.get_ref().room).await?;
        Ok(v1::CloseRoomResponse {}.into())
    }

    async fn make_owner_link(
        &self,
        request: Request<v1::MakeOwnerLinkRequest>,
    ) -> Replied<v1::MakeOwnerLinkResponse> {
        Ok(v1::MakeOwnerLinkResponse { link: self.0.rooms.owner_link(&request.get_ref().room).await? }.into())
    }

    async fn list_games(&self, _: Request<v1::ListGamesRequest>) -> Replied<Self::ListGamesStream> {
        Ok(stream::iter(self.0.coordinator.games().list_all().await?).map(Ok).boxed().into())
    }

    async fn close_game(&self, request: Request<v1::CloseGameRequest>) -> Replied<v1::CloseGameResponse> {
        let game =
            request.get_ref().game.parse().map_err(|error| Status::invalid_argument(format!("{error}")))?;
        self.0.rooms.abandon(game).await;
        self.0.coordinator.games().close(game).await?;
        Ok(v1::CloseGameResponse {}.into())
    }

    async fn backup(&self, _: Request<v1::BackupRequest>) -> Replied<Self::BackupStream> {
        let pieces =
            ReaderStream::with_capacity(tokio::fs::File::from(backup::make(&self.0).await?), PIECE_BYTES);
        Ok(pieces
            .map_ok(|piece| v1::BackupResponse { data: piece.into() })
            .map_err(Status::from)
            .boxed()
            .into())
    }
}
