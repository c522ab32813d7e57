//! A coordinator in this process, and players who dial it.

use std::{net::SocketAddr, path::Path, time::Duration};

use broadside_coordinator::{Config, Coordinator, StartError, Storage};
use broadside_proto::v1::{
    self, PlayRequest, PlayResponse, coordinator_client::CoordinatorClient, play_request::Command,
};
use bytes::Bytes;
use futures_util::stream;
use tokio::{net::TcpListener, sync::mpsc, time::timeout};
use tonic::{Status, Streaming, transport::Channel};

use crate::messages::{GAME, battleship, commit, create, fire, join, opening, report, resign, story};

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) async fn patiently<T>(wait: impl Future<Output = T>) -> T {
    timeout(PATIENCE, wait).await.expect("the coordinator should have answered")
}

pub(super) async fn try_start(config: Config) -> Result<Coordinator, StartError> {
    Coordinator::start(TcpListener::bind("127.0.0.1:0").await.unwrap(), config).await
}

pub(super) async fn in_memory() -> Coordinator {
    try_start(Config::new(Storage::Memory)).await.unwrap()
}

pub(super) async fn on_disk(folder: &Path) -> Result<Coordinator, StartError> {
    try_start(Config::new(Storage::Disk(folder.to_owned()))).await
}

pub(super) async fn channel(address: SocketAddr) -> Channel {
    Channel::from_shared(format!("http://{address}")).unwrap().connect().await.unwrap()
}

pub(super) async fn client(coordinator: &Coordinator) -> CoordinatorClient<Channel> {
    CoordinatorClient::new(channel(coordinator.address()).await)
}

/// With a window this small, a stream that is not read stalls within a few rounds.
pub(super) fn narrow_client(coordinator: &Coordinator) -> CoordinatorClient<Channel> {
    let endpoint = Channel::from_shared(format!("http://{}", coordinator.address())).unwrap();
    CoordinatorClient::new(endpoint.initial_stream_window_size(1024).connect_lazy())
}

pub(super) async fn get_game(coordinator: &Coordinator, game: &str) -> Result<v1::Game, Status> {
    let request = v1::GetGameRequest { game: game.to_owned() };
    Ok(client(coordinator).await.get_game(request).await?.into_inner())
}

pub(super) async fn watch(
    coordinator: &Coordinator,
    after: u32,
    stored: bool,
) -> Result<Streaming<v1::WatchResponse>, Status> {
    let request = v1::WatchRequest { game: GAME.to_owned(), after, stored };
    Ok(client(coordinator).await.watch(request).await?.into_inner())
}

#[derive(Debug)]
pub(super) struct GrpcPlayer {
    /// `None` once it has finished sending.
    pub requests: Option<mpsc::Sender<PlayRequest>>,
    responses: Streaming<PlayResponse>,
    pub first: PlayResponse,
    /// The entries that this stream has brought.
    pub log: Vec<Bytes>,
    told: usize,
}

impl GrpcPlayer {
    /// A stream that has said nothing yet.
    pub(super) async fn dial(coordinator: &Coordinator) -> Result<Self, Status> {
        Self::over(client(coordinator).await).await
    }

    pub(super) async fn over(mut client: CoordinatorClient<Channel>) -> Result<Self, Status> {
        let (requests, mut queue) = mpsc::channel(1024);
        let outbound = stream::poll_fn(move |context| queue.poll_recv(context));
        let responses = client.play(outbound).await?.into_inner();
        Ok(Self {
            requests: Some(requests),
            responses,
            first: PlayResponse::default(),
            log: Vec::new(),
            told: 0,
        })
    }

    pub(super) async fn hello(coordinator: &Coordinator, hello: v1::Hello) -> Result<Self, Status> {
        let mut player = Self::dial(coordinator).await?;
        player.send(Command::Hello(hello.into())).await;
        player.first = player.next().await?;
        Ok(player)
    }

    pub(super) async fn send(&self, request: impl Into<PlayRequest>) {
        // A stream that the coordinator has ended says so when it is read.
        _ = self.requests.as_ref().unwrap().send(request.into()).await;
    }

    pub(super) async fn next(&mut self) -> Result<PlayResponse, Status> {
        let response = patiently(self.responses.message()).await?.expect("Play ends only with an error");
        self.log.extend(response.entries.iter().cloned());
        Ok(response)
    }

    /// Reads as far as an entry whose story starts so, and tells what came since the last call.
    pub(super) async fn read_until(&mut self, start: &str) -> String {
        let from = self.told;
        loop {
            while self.told < self.log.len() {
                self.told += 1;
                if story(&self.log[self.told - 1..self.told]).starts_with(start) {
                    return story(&self.log[from..self.told]);
                }
            }
            assert_eq!(self.next().await.unwrap().refusal, "");
        }
    }

    /// The log as far as the welcome said that it went.
    pub(super) async fn catch_up(mut self) -> Vec<Bytes> {
        while self.log.len() < self.first.welcome.unwrap().seq as usize {
            self.next().await.unwrap();
        }
        self.log
    }

    pub(super) async fn status(&mut self, is_awaited: impl Fn(&v1::Status) -> bool) -> v1::Status {
        loop {
            if let Some(status) = self.next().await.unwrap().status.filter(&is_awaited) {
                return status;
            }
        }
    }

    pub(super) async fn refusal(&mut self) -> String {
        loop {
            let refusal = self.next().await.unwrap().refusal;
            if !refusal.is_empty() {
                return refusal;
            }
        }
    }

    pub(super) async fn end(&mut self) -> Status {
        loop {
            if let Err(status) = self.next().await {
                return status;
            }
        }
    }
}

/// A game of Battleship whose first round is open.
pub(super) async fn started<const PLAYERS: usize>(coordinator: &Coordinator) -> [GrpcPlayer; PLAYERS] {
    let mut players = Vec::new();
    for seat in 1..=PLAYERS as u32 {
        let hello = if seat == 1 { create(battleship(PLAYERS as u32, 0)) } else { join(seat) };
        let player = GrpcPlayer::hello(coordinator, hello).await.unwrap();
        player.send(commit(seat)).await;
        players.push(player);
    }
    for player in &mut players {
        player.read_until("started").await;
    }
    players.try_into().unwrap()
}

/// Everybody fires at B7 and stays afloat.
pub(super) async fn play_round(players: &mut [GrpcPlayer], round: u32) {
    let count = players.len() as u32;
    for (command, entry) in [(fire(round, "B7"), "salvo"), (report(round, count, true), "reports")] {
        for player in players.iter() {
            player.send(command.clone()).await;
        }
        for player in players.iter_mut() {
            player.read_until(entry).await;
        }
    }
}

pub(super) async fn list_games(coordinator: &Coordinator) -> Vec<v1::Game> {
    client(coordinator).await.list_games(v1::ListGamesRequest {}).await.unwrap().into_inner().games
}

/// The stored entries that a watcher gets until its stream ends.
pub(super) async fn stored_log(mut watcher: Streaming<v1::WatchResponse>) -> Result<Vec<Bytes>, Status> {
    let mut log = Vec::new();
    while let Some(response) = patiently(watcher.message()).await? {
        if let Some(v1::watch_response::Update::Stored(entry)) = response.update {
            log.push(entry);
        }
    }
    Ok(log)
}

/// The others resign, and everybody opens.
pub(super) async fn finish(players: &mut [GrpcPlayer]) {
    for player in &players[1..] {
        player.send(resign()).await;
    }
    for (seat, player) in (1..).zip(players.iter_mut()) {
        player.read_until("ended").await;
        player.send(Command::Open(opening(seat, &player.log))).await;
    }
    for player in players {
        player.read_until("closed").await;
    }
}
