//! `Play` over a WebSocket, at one table with gRPC.

use broadside_coordinator::{Config, Coordinator, Storage, WebSocketQuery};
use broadside_proto::v1::{self, PlayRequest, PlayResponse, play_request::Command};
use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use prost::Message as _;
use serde_json::{Value, json};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Message,
        protocol::{
            Role,
            frame::{
                Frame,
                coding::{Data, OpCode},
            },
        },
    },
};

use super::client::*;
use crate::messages::*;

struct SocketPlayer {
    socket: WebSocketStream<TcpStream>,
    log: Vec<Bytes>,
}

impl SocketPlayer {
    /// Its buffers are as small as the system allows, so that it is soon behind if it does not read.
    async fn open(coordinator: &Coordinator, query: WebSocketQuery) -> Self {
        let (server, client) = (TcpSocket::new_v4().unwrap(), TcpSocket::new_v4().unwrap());
        server.set_send_buffer_size(4096).and(client.set_recv_buffer_size(4096)).unwrap();
        server.bind(([127, 0, 0, 1], 0).into()).unwrap();
        let listener = server.listen(1).unwrap();
        let socket = client.connect(listener.local_addr().unwrap()).await.unwrap();
        socket.set_nodelay(true).unwrap();
        let (accepted, _) = listener.accept().await.unwrap();
        coordinator.entrance().serve_websocket(accepted, &[], &http::HeaderMap::new(), query);
        Self { socket: WebSocketStream::from_raw_socket(socket, Role::Client, None).await, log: Vec::new() }
    }

    async fn hello(coordinator: &Coordinator, hello: v1::Hello) -> Self {
        let mut player = Self::open(coordinator, WebSocketQuery::default()).await;
        player.send(Command::Hello(hello.into())).await;
        player
    }

    async fn send(&mut self, command: Command) {
        self.socket.send(Message::binary(PlayRequest::from(command).encode_to_vec())).await.unwrap();
    }

    async fn message(&mut self) -> Message {
        patiently(self.socket.next()).await.unwrap().unwrap()
    }

    async fn next(&mut self) -> PlayResponse {
        let response = PlayResponse::decode(self.message().await.into_data()).unwrap();
        self.log.extend(response.entries.iter().cloned());
        response
    }

    async fn read_as_far_as(&mut self, log: &[Bytes]) {
        while self.log.len() < log.len() {
            self.next().await;
        }
        assert_eq!(self.log, log);
    }

    /// The text that tells of a failure, if there is one, and the close code.
    async fn end(mut self) -> (Value, u16) {
        let mut ending = Value::Null;
        loop {
            match self.message().await {
                Message::Text(text) => ending = serde_json::from_str(&text).unwrap(),
                Message::Close(frame) => return (ending, frame.unwrap().code.into()),
                _ => {}
            }
        }
    }
}

#[tokio::test]
async fn it_shares_a_table_with_grpc_and_gets_the_same_log() {
    let coordinator = in_memory().await;
    let [mut ana, _displaced] = started::<2>(&coordinator).await;
    let mut bo = SocketPlayer::hello(&coordinator, resume(2, 0)).await;
    assert_eq!(bo.next().await.welcome.unwrap().seat, 2);
    for round in 1..=3 {
        for (command, entry) in [(fire(round, "B7"), "salvo"), (report(round, 2, true), "reports")] {
            ana.send(command.clone()).await;
            bo.send(command).await;
            ana.read_until(entry).await;
            bo.read_as_far_as(&ana.log).await;
        }
    }
    bo.send(fire(9, "B7")).await;
    while bo.next().await.refusal_code != "roundNotOpen" {}
    bo.send(Command::Heartbeat(v1::Heartbeat {})).await;
    while bo.next().await != PlayResponse::default() {}
    bo.socket.send(Message::Ping("there?".into())).await.unwrap();
    while bo.message().await != Message::Pong("there?".into()) {}

    bo.socket.close(None).await.unwrap();
    assert_eq!(bo.end().await, (Value::Null, 1000));
    ana.status(|status| status.offline == ["Bo"]).await;
}

#[tokio::test]
async fn one_that_stops_reading_misses_nothing_and_holds_up_nobody() {
    let coordinator = in_memory().await;
    let mut players = started::<10>(&coordinator).await;
    let mut slow = SocketPlayer::hello(&coordinator, resume(10, 0)).await;
    slow.send(resign()).await;
    players[0].read_until("forfeited 10").await;
    for round in 1..=60 {
        for (command, entry) in [(fire(round, "B7"), "salvo"), (report(round, 10, true), "reports")] {
            for player in &players[..9] {
                player.send(command.clone()).await;
            }
            players[0].read_until(entry).await;
        }
        if [1, 2, 4, 30, 31].contains(&round) {
            slow.read_as_far_as(&players[0].log).await;
        }
    }
    patiently(coordinator.shutdown()).await;
}

#[tokio::test]
async fn a_hello_without_a_token_watches_until_the_log_closes() {
    let coordinator = in_memory().await;
    let mut players = started::<2>(&coordinator).await;
    let watch = || SocketPlayer::hello(&coordinator, v1::Hello { game: GAME.into(), ..Default::default() });
    let (mut watcher, mut meddler) = (watch().await, watch().await);
    let welcome = watcher.next().await.welcome.unwrap();
    assert_eq!((welcome.seat, welcome.seq as usize), (0, players[0].log.len()));
    meddler.send(resign()).await;
    assert_eq!(meddler.end().await.0["message"], "a watcher gives no commands");

    play_round(&mut players, 1).await;
    finish(&mut players).await;
    watcher.read_as_far_as(&players[0].log).await;
    assert_eq!(watcher.end().await, (Value::Null, 1000));
}

#[tokio::test]
async fn a_game_is_described_as_get_game_would() {
    let coordinator = in_memory().await;
    let _players = started::<2>(&coordinator).await;
    let describe = |code: &str| {
        SocketPlayer::open(&coordinator, WebSocketQuery { describe: Some(code.into()), protocol: None })
    };
    let mut asker = describe("k7qm2x").await;
    let game = v1::Game::decode(asker.message().await.into_data()).unwrap();
    assert_eq!((game.settings, game.seats.len()), (Some(battleship(2, 0)), 2));
    assert_eq!(asker.end().await, (Value::Null, 1000));
    let missing = json!({ "status": 5, "code": "noSuchGame", "message": "there is no game AAAAAA" });
    assert_eq!(describe("AAAAAA").await.end().await, (missing, 4005));
}

#[tokio::test]
async fn bad_input_ends_its_own_socket_with_the_cause() {
    let coordinator = in_memory().await;
    for (message, cause, close_code) in [
        (Message::text("hello"), "a request is a binary message", 4003),
        (Message::binary(vec![0x08]), "this is no PlayRequest", 4003),
        (Message::binary(vec![]), "the first request must be a hello", 4003),
        (Message::binary(vec![0; 20_000]), "a request has at most 16384 bytes", 4008),
    ] {
        let mut player = SocketPlayer::open(&coordinator, WebSocketQuery::default()).await;
        player.socket.send(message).await.unwrap();
        let (ending, code) = player.end().await;
        assert_eq!((ending["message"].as_str(), code), (Some(cause), close_code));
    }
}

#[tokio::test]
async fn a_message_of_endless_empty_frames_is_too_large() {
    let coordinator = in_memory().await;
    let mut player = SocketPlayer::open(&coordinator, WebSocketQuery::default()).await;
    for kind in [Data::Binary].into_iter().chain([Data::Continue; 6000]) {
        let frame = Frame::message(Bytes::new(), OpCode::Data(kind), false);
        player.socket.feed(Message::Frame(frame)).await.unwrap();
    }
    player.socket.flush().await.unwrap();
    assert_eq!(player.end().await.0["message"], "a request has at most 16384 bytes");
}

#[tokio::test]
async fn it_is_told_of_the_limit_on_connections_and_of_a_shutdown() {
    let mut config = Config::new(Storage::Memory);
    config.limits.connections = 1;
    let coordinator = try_start(config).await.unwrap();
    let mut ana = SocketPlayer::hello(&coordinator, create(battleship(2, 0))).await;
    ana.next().await;
    let (ending, code) = SocketPlayer::hello(&coordinator, join(2)).await.end().await;
    assert_eq!(
        (ending["message"].as_str(), code),
        (Some("this coordinator is at its limit of connections, which is 1"), 4008)
    );
    let ((), (ending, code)) = tokio::join!(coordinator.shutdown(), ana.end());
    assert_eq!((ending["code"].as_str(), code), (Some("shuttingDown"), 4014));
}

#[tokio::test]
async fn only_who_hangs_up_in_good_order_has_heard_the_end() {
    let coordinator = in_memory().await;
    let games = coordinator.games();
    games.reserve(code(), reservation(battleship(4, 0), &[1, 2, 3, 4])).await.unwrap();
    let mut follower = games.follow(code()).await.unwrap();
    let mut ana = GrpcPlayer::hello(&coordinator, join(1)).await.unwrap();
    let mut bo = SocketPlayer::hello(&coordinator, join(2)).await;
    bo.next().await;
    let mut cy = SocketPlayer::hello(&coordinator, join(3)).await;
    cy.next().await;
    games.close(code()).await.unwrap();
    ana.read_until("cancelled").await;

    bo.socket.close(None).await.unwrap();
    drop((ana, bo, cy));
    while follower.game().status.unwrap().offline.len() < 3 {
        patiently(follower.changed()).await.unwrap();
    }
    assert_eq!(follower.game().status.unwrap().waiting_for, ["Cy"]);
}
