//! Blocking gRPC calls to a coordinator.

use std::{net::SocketAddr, sync::LazyLock};

use broadside_proto::{
    PROTOCOL_METADATA,
    v1::{
        self, coordinator_client::CoordinatorClient, entry::Kind, play_request::Command,
        watch_response::Update,
    },
};
use prost::Message;
use tokio::{
    runtime::{Builder, Runtime},
    sync::mpsc,
    time::timeout,
};
use tokio_stream::wrappers::ReceiverStream;
use tonic::{Status, Streaming, transport::Channel};

use crate::{Contender, PATIENCE};

/// Its thread answers the coordinator's pings while a test waits for something else.
static RUNTIME: LazyLock<Runtime> =
    LazyLock::new(|| Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap());

#[track_caller]
pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    RUNTIME.block_on(async { timeout(PATIENCE, work).await }).expect("it has taken too long")
}

fn client(coordinator: SocketAddr) -> CoordinatorClient<Channel> {
    block_on(CoordinatorClient::connect(format!("http://{coordinator}"))).unwrap()
}

pub fn get_game(coordinator: SocketAddr, game: &str) -> v1::Game {
    let request = v1::GetGameRequest { game: game.to_owned() };
    block_on(client(coordinator).get_game(request)).unwrap().into_inner()
}

pub fn list_games(coordinator: SocketAddr) -> Vec<v1::Game> {
    block_on(client(coordinator).list_games(v1::ListGamesRequest {})).unwrap().into_inner().games
}

/// A `Watch` stream.
#[derive(Debug)]
pub struct Watcher(Streaming<v1::WatchResponse>);

impl Watcher {
    pub fn open(coordinator: SocketAddr, game: &str, stored: bool) -> Self {
        let request = v1::WatchRequest { game: game.to_owned(), after: 0, stored };
        Self(block_on(client(coordinator).watch(request)).unwrap().into_inner())
    }

    /// Passes over updates until an entry is such. Not for a watcher of stored entries.
    pub fn wait_for_entry(&mut self, is_such: impl Fn(&Kind) -> bool) {
        let found = self
            .any(|update| matches!(update, Update::Entry(v1::Entry { kind: Some(k), .. }) if is_such(&k)));
        assert!(found, "the game has closed");
    }

    /// Passes over updates until the status is such.
    pub fn wait_for_status(&mut self, is_such: impl Fn(&v1::Status) -> bool) {
        let found = self.any(|update| matches!(update, Update::Status(s) if is_such(&s)));
        assert!(found, "the game has closed");
    }
}

impl Iterator for Watcher {
    type Item = Update;

    fn next(&mut self) -> Option<Self::Item> {
        block_on(self.0.message()).unwrap()?.update
    }
}

/// A `Play` stream.
#[derive(Debug)]
pub struct PlayLink {
    requests: mpsc::Sender<v1::PlayRequest>,
    responses: Streaming<v1::PlayResponse>,
}

impl PlayLink {
    /// Returns once the hello is answered, with that answer.
    pub fn open(coordinator: SocketAddr, hello: v1::Hello) -> Result<(Self, v1::PlayResponse), Status> {
        Self::open_speaking(None, coordinator, hello)
    }

    /// The same, for a node that names the newest protocol that it speaks. The first release named none.
    pub fn open_speaking(
        protocol: Option<u32>,
        coordinator: SocketAddr,
        hello: v1::Hello,
    ) -> Result<(Self, v1::PlayResponse), Status> {
        let (requests, outgoing) = mpsc::channel(16);
        requests.try_send(Command::Hello(hello.into()).into()).unwrap();
        let mut call = tonic::Request::new(ReceiverStream::new(outgoing));
        if let Some(protocol) = protocol {
            call.metadata_mut().insert(PROTOCOL_METADATA, protocol.into());
        }
        let responses = block_on(client(coordinator).play(call))?.into_inner();
        let mut line = Self { requests, responses };
        let welcome = line.receive()?;
        Ok((line, welcome))
    }

    pub fn send(&self, command: Command) {
        // If the stream has ended, the next `receive` tells why.
        _ = block_on(self.requests.send(command.into()));
    }

    pub fn receive(&mut self) -> Result<v1::PlayResponse, Status> {
        block_on(self.responses.message())?.ok_or_else(|| Status::cancelled("the stream has ended"))
    }

    /// Lets the party answer this response and the next ones, until the log closes.
    pub fn play(mut self, mut response: v1::PlayResponse, party: &mut impl Contender) {
        loop {
            assert_eq!(response.refusal, "");
            let last =
                response.entries.last().and_then(|stored| v1::Entry::decode(&stored[..]).unwrap().kind);
            party.receive(response).into_iter().for_each(|command| self.send(command));
            if let Some(Kind::Closed(_)) = last {
                return;
            }
            response = self.receive().unwrap();
        }
    }
}
