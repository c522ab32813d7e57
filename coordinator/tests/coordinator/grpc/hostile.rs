//! Peers that send nonsense, or nothing.

use broadside_coordinator::Coordinator;
use broadside_proto::v1;
use bytes::{BufMut, Bytes};
use futures_util::{TryStreamExt, future::join_all, stream};
use proptest::{collection::vec, prelude::*};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tonic::{
    Code, Status,
    codec::{Codec, DecodeBuf, Decoder, EncodeBuf, Encoder},
};

use super::client::*;
use crate::{
    arbitrary::{deed, seeded, settings},
    messages::*,
};

const PREFACE: &[u8] = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\x04\0\0\0\0\0";
/// The HEADERS frame of `POST http://x/`, with gRPC's content type.
const FIRST_CALL: &[u8] = b"\0\0\x19\x01\x04\0\0\0\x01\x83\x86\x84\x01\x01x\x0f\x10\x10application/grpc";
const PING: &[u8] = b"\0\0\x08\x06\0\0\0\0\0";

/// Sends the bytes and nothing more, and gives what comes back until the coordinator hangs up.
async fn answer_to(coordinator: &Coordinator, bytes: &[u8]) -> Vec<u8> {
    let mut socket = TcpStream::connect(coordinator.address()).await.unwrap();
    socket.write_all(bytes).await.unwrap();
    let mut answer = Vec::new();
    // A reset is a way of hanging up too.
    _ = patiently(socket.read_to_end(&mut answer)).await;
    answer
}

/// One test for all of them, since each takes its real timeout.
#[tokio::test]
async fn silent_peers_are_dropped_while_an_idle_lobby_stays() {
    let coordinator = in_memory().await;
    let mut ana = GrpcPlayer::hello(&coordinator, create(battleship(2, 0))).await.unwrap();
    let mut no_hello = GrpcPlayer::dial(&coordinator).await.unwrap();
    // Its connection goes on answering pings, as a proxy does for a node that is frozen.
    let mut frozen =
        GrpcPlayer::hello(&coordinator, v1::Hello { game: "AAAAAA".into(), ..create(curuk(60)) })
            .await
            .unwrap();
    frozen.send(v1::play_request::Command::Heartbeat(v1::Heartbeat {})).await;
    let with_a_call = [PREFACE, FIRST_CALL].concat();
    let silences = [&[], &PREFACE[..5], PREFACE, &with_a_call];
    let answers = join_all(silences.map(|bytes| answer_to(&coordinator, bytes))).await;
    assert!(answers[3].windows(PING.len()).any(|frame| frame == PING));
    assert_eq!(no_hello.end().await.message(), "no hello came within 10 seconds");
    assert_eq!(frozen.end().await.message(), "the stream has fallen silent");
    ana.send(commit(1)).await;
    ana.read_until("committed 1").await;
}

#[tokio::test]
async fn a_shutdown_is_announced_with_goaway() {
    const GOAWAY: &[u8] = b"\0\0\x08\x07\0\0\0\0\0";
    let coordinator = in_memory().await;
    let mut socket = TcpStream::connect(coordinator.address()).await.unwrap();
    socket.write_all(&[PREFACE, PING, &[7; 8]].concat()).await.unwrap();
    let mut answer = Vec::new();
    while !answer.windows(8).any(|pong| pong == [7; 8]) {
        assert_ne!(patiently(socket.read_buf(&mut answer)).await.unwrap(), 0);
    }
    coordinator.shutdown().await;
    patiently(socket.read_to_end(&mut answer)).await.unwrap();
    assert!(answer.windows(GOAWAY.len()).any(|frame| frame == GOAWAY));
}

#[tokio::test]
async fn a_plain_coordinator_hangs_up_on_tls_without_a_word() {
    assert_eq!(answer_to(&in_memory().await, b"\x16\x03\x01").await, b"");
}

/// Sends any bytes as a message, and ignores what comes back.
#[derive(Clone, Copy)]
struct AnyBytes;

impl Codec for AnyBytes {
    type Encode = Vec<u8>;
    type Decode = Bytes;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self
    }

    fn decoder(&mut self) -> Self {
        Self
    }
}

impl Encoder for AnyBytes {
    type Item = Vec<u8>;
    type Error = Status;

    fn encode(&mut self, message: Vec<u8>, buffer: &mut EncodeBuf<'_>) -> Result<(), Status> {
        buffer.put_slice(&message);
        Ok(())
    }
}

impl Decoder for AnyBytes {
    type Item = Bytes;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<Bytes>, Status> {
        Ok(Some(bytes::Buf::copy_to_bytes(buffer, bytes::Buf::remaining(buffer))))
    }
}

fn run(test: impl Future<Output = ()>) {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(test);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_bytes_on_a_socket_leave_a_game_alone(junk in vec((0..3usize, vec(any::<u8>(), 1..200)), 8)) {
        run(async {
            let coordinator = in_memory().await;
            let mut players = started::<2>(&coordinator).await;
            for (valid_parts, bytes) in junk {
                let mut socket = TcpStream::connect(coordinator.address()).await.unwrap();
                socket.write_all(&[[PREFACE, FIRST_CALL][..valid_parts].concat(), bytes].concat()).await.unwrap();
                socket.shutdown().await.unwrap();
                _ = patiently(socket.read_to_end(&mut Vec::new())).await;
            }
            play_round(&mut players, 1).await;
        });
    }

    #[test]
    fn any_bytes_as_a_message_get_an_answer(messages in vec(vec(any::<u8>(), 0..40), 8)) {
        run(async {
            let coordinator = in_memory().await;
            let mut players = started::<2>(&coordinator).await;
            let mut grpc = tonic::client::Grpc::new(channel(coordinator.address()).await);
            for (message, method) in messages.into_iter().zip(["Play", "Watch", "GetGame", "Sink"].repeat(2)) {
                let path = format!("/broadside.v1.Coordinator/{method}").parse().unwrap();
                grpc.ready().await.unwrap();
                let call = async {
                    let request = tonic::Request::new(stream::iter([message]));
                    grpc.streaming(request, path, AnyBytes).await?.into_inner().try_collect::<Vec<_>>().await
                };
                let code = patiently(call).await.unwrap_err().code();
                assert!([Code::InvalidArgument, Code::Internal, Code::Unimplemented].contains(&code), "{code}");
            }
            play_round(&mut players, 1).await;
        });
    }

    #[test]
    fn after_any_commands_every_seat_has_read_the_same_log(
        settings in settings().prop_filter("this client states no version", |game| game.protocol() == 1),
        steps in vec((0..2usize, deed(), prop::bool::weighted(0.05)), 0..60),
    ) {
        run(async {
            let coordinator = in_memory().await;
            let hellos = [create(v1::Settings { players: 2, ..settings }), join(2)];
            let mut players = Vec::new();
            for hello in &hellos {
                players.push(GrpcPlayer::hello(&coordinator, hello.clone()).await.unwrap());
            }
            for (index, deed, redials) in steps {
                let game = get_game(&coordinator, GAME).await.unwrap();
                while players[0].log.len() < game.status.as_ref().unwrap().seq as usize {
                    players[0].next().await.unwrap();
                }
                players[index].send(deed.command(index as u32 + 1, &game, &players[0].log)).await;
                if redials {
                    match GrpcPlayer::hello(&coordinator, hellos[index].clone()).await {
                        Ok(player) => players[index] = player,
                        Err(status) => assert_eq!((index, status.code()), (1, Code::PermissionDenied)),
                    }
                }
            }
            let log = GrpcPlayer::hello(&coordinator, resume(1, 0)).await.unwrap().catch_up().await;
            for player in &mut players {
                while player.log.len() < log.len() && player.next().await.is_ok() {}
                let shared = player.log.len().min(log.len());
                assert_eq!(player.log[..shared], log[..shared]);
            }
        });
    }
}
