//! The calls that a node makes, to a coordinator or to a site.

use std::time::Duration;

use broadside_proto::{
    GameCode, NEWEST_PROTOCOL, PROTOCOL_METADATA,
    v1::{self, PlayRequest, play_request::Command},
};
use tokio::sync::mpsc;
use tokio_stream::wrappers::ReceiverStream;

use super::{
    address::Address,
    grpc,
    site::{self, SiteSocket},
    stream::{Carrier, Link},
    tcp,
};
use crate::{ErrorKind, NodeError};

/// A proxy can keep a connection alive for a coordinator that will never answer.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(12);
/// A seat owes two things at most, so only a coordinator that has stopped reading fills this.
const UNSENT_REQUESTS: usize = 32;

#[derive(Debug)]
pub(crate) struct Connection {
    address: Address,
    transport: Transport,
}

#[derive(Debug)]
enum Transport {
    Grpc(grpc::CoordinatorStub),
    /// Each call takes a socket of its own. The first has been dialled already.
    Site(Option<SiteSocket>),
}

impl Connection {
    pub(super) fn over_grpc(address: Address, client: grpc::CoordinatorStub) -> Self {
        Self { address, transport: Transport::Grpc(client) }
    }

    pub(super) fn to_site(address: Address, socket: SiteSocket) -> Self {
        Self { address, transport: Transport::Site(Some(socket)) }
    }

    pub(crate) async fn list_games(&mut self) -> Result<Vec<v1::Game>, NodeError> {
        let Transport::Grpc(client) = &mut self.transport else {
            return Err(NodeError::new(
                ErrorKind::Invalid,
                "a site does not list its games: name one by its code",
            ));
        };
        let call = async { Ok(client.list_games(v1::ListGamesRequest {}).await?.into_inner().games) };
        tcp::within(ANSWER_TIMEOUT, &self.address, call).await
    }

    pub(crate) async fn get_game(&mut self, game: GameCode) -> Result<v1::Game, NodeError> {
        let call = async {
            match &mut self.transport {
                Transport::Grpc(client) => describe(client, game.to_string()).await,
                Transport::Site(dialled) => {
                    let query = format!("&describe={game}");
                    site::receive(&mut open_play(&self.address, dialled.take(), &query).await?).await
                }
            }
        };
        tcp::within(ANSWER_TIMEOUT, &self.address, call).await
    }

    /// Plays, or only watches if the hello has no token.
    pub(crate) async fn link(self, hello: v1::Hello) -> Result<Link, NodeError> {
        let Self { address, transport } = self;
        let call = async {
            match transport {
                Transport::Grpc(client) if hello.token.is_empty() => watch(client, hello).await,
                Transport::Grpc(client) => play(client, hello).await,
                Transport::Site(dialled) => {
                    let mut socket = open_play(&address, dialled, "").await?;
                    site::send(&mut socket, &PlayRequest::from(Command::Hello(hello.into())));
                    Ok(Carrier::WebSocket(socket.into()))
                }
            }
        };
        tcp::within(ANSWER_TIMEOUT, &address, call).await.map(Link::new)
    }
}

async fn open_play(
    address: &Address,
    dialled: Option<SiteSocket>,
    query: &str,
) -> Result<site::WebSocket, NodeError> {
    let path = format!("play?protocol={NEWEST_PROTOCOL}{query}");
    match dialled {
        Some(socket) => site::upgrade(address, socket, &path).await,
        None => site::open_websocket(address, &path).await,
    }
}

async fn describe(client: &mut grpc::CoordinatorStub, game: String) -> Result<v1::Game, NodeError> {
    Ok(client.get_game(v1::GetGameRequest { game }).await?.into_inner())
}

async fn watch(mut client: grpc::CoordinatorStub, hello: v1::Hello) -> Result<Carrier, NodeError> {
    let status = describe(&mut client, hello.game.clone()).await?.status.unwrap_or_default();
    let welcome = Some(v1::Welcome { seq: status.seq, ..Default::default() });
    let updates =
        client.watch(v1::WatchRequest { game: hello.game, after: hello.after, stored: true }).await?;
    Ok(Carrier::Watch { welcome, updates: updates.into_inner().into() })
}

async fn play(mut client: grpc::CoordinatorStub, hello: v1::Hello) -> Result<Carrier, NodeError> {
    let (requests, outgoing) = mpsc::channel(UNSENT_REQUESTS);
    requests.try_send(Command::Hello(hello.into()).into()).expect("a new channel has room");
    let mut call = tonic::Request::new(ReceiverStream::new(outgoing));
    call.metadata_mut().insert(PROTOCOL_METADATA, NEWEST_PROTOCOL.into());
    Ok(Carrier::Play { requests, responses: client.play(call).await?.into_inner().into() })
}
