//! What gRPC's PROTOCOL-HTTP2.md asks of a server, and what `Play` adds to it.

use broadside_coordinator::Coordinator;
use broadside_proto::v1::{self, play_request::Command};
use http::{HeaderMap, Request, response::Parts};
use prost::Message;
use tokio::net::TcpStream;
use tonic::{Code, Status};

use super::client::*;
use crate::messages::*;

const GRPC: (&str, &str) = ("content-type", "application/grpc");

fn framed(compressed: bool, message: impl Message) -> Vec<u8> {
    let length = u32::try_from(message.encoded_len()).unwrap();
    [&[u8::from(compressed)][..], &length.to_be_bytes(), &message.encode_to_vec()].concat()
}

/// Sends all of the body, and gives the answer's head and the headers that end it.
async fn call(
    coordinator: &Coordinator,
    method: &str,
    headers: &[(&str, &str)],
    body: Vec<u8>,
) -> (Parts, HeaderMap) {
    let socket = TcpStream::connect(coordinator.address()).await.unwrap();
    let (mut calls, connection) = h2::client::handshake(socket).await.unwrap();
    tokio::spawn(connection);
    let request = Request::post(format!("http://localhost/broadside.v1.Coordinator/{method}"));
    let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
    let (response, mut sending) = calls.send_request(request.body(()).unwrap(), false).unwrap();
    sending.send_data(body.into(), true).unwrap();
    let (head, mut body) = patiently(response).await.unwrap().into_parts();
    while patiently(body.data()).await.is_some() {}
    let ending = body.trailers().await.unwrap().unwrap_or_else(|| head.headers.clone());
    (head, ending)
}

fn status(ending: &HeaderMap) -> Code {
    Status::from_header_map(ending).unwrap().code()
}

fn hello() -> v1::PlayRequest {
    Command::Hello(create(battleship(2, 0)).into()).into()
}

#[tokio::test]
async fn another_content_type_gets_415() {
    let coordinator = in_memory().await;
    for method in ["Play", "ListGames"] {
        for headers in [&[("content-type", "application/json")][..], &[]] {
            assert_eq!(call(&coordinator, method, headers, framed(false, ())).await.0.status, 415);
        }
    }
    let headers = [("content-type", "application/grpc+proto")];
    assert_eq!(status(&call(&coordinator, "ListGames", &headers, framed(false, ())).await.1), Code::Ok);
}

#[tokio::test]
async fn gzip_is_refused_with_the_encoding_that_is_accepted() {
    let coordinator = in_memory().await;
    for method in ["Play", "GetGame"] {
        let headers = [GRPC, ("grpc-encoding", "gzip")];
        let (head, ending) = call(&coordinator, method, &headers, framed(true, hello())).await;
        assert_eq!(status(&ending), Code::Unimplemented);
        assert_eq!(head.headers["grpc-accept-encoding"], "identity");
    }
}

#[tokio::test]
async fn a_stream_ends_at_its_callers_timeout() {
    let coordinator = in_memory().await;
    let _ana = GrpcPlayer::hello(&coordinator, create(battleship(2, 0))).await.unwrap();
    let join = framed(false, v1::PlayRequest::from(Command::Hello(join(2).into())));
    let watch = framed(false, v1::WatchRequest { game: GAME.into(), ..Default::default() });
    for (method, body) in [("Play", join), ("Watch", watch)] {
        let (_, ending) = call(&coordinator, method, &[GRPC, ("grpc-timeout", "100m")], body).await;
        assert_eq!(status(&ending), Code::DeadlineExceeded);
    }
}

#[tokio::test]
async fn a_header_that_cannot_be_read_is_refused() {
    let coordinator = in_memory().await;
    for header in [("grpc-timeout", "soon"), ("broadside-protocol", "two")] {
        let (_, ending) = call(&coordinator, "Play", &[GRPC, header], framed(false, hello())).await;
        assert_eq!(status(&ending), Code::InvalidArgument);
    }
    assert_eq!(list_games(&coordinator).await, []);
}

#[tokio::test]
async fn a_heartbeat_gets_an_empty_response_and_a_flood_of_them_ends_the_stream() {
    let coordinator = in_memory().await;
    let mut ana = GrpcPlayer::hello(&coordinator, create(battleship(2, 0))).await.unwrap();
    ana.send(Command::Heartbeat(v1::Heartbeat {})).await;
    while ana.next().await.unwrap() != v1::PlayResponse::default() {}
    for _ in 0..500 {
        ana.send(Command::Heartbeat(v1::Heartbeat {})).await;
    }
    assert_eq!(ana.end().await.code(), Code::ResourceExhausted);
}

#[tokio::test]
async fn a_refusal_and_a_failure_carry_their_codes() {
    let coordinator = in_memory().await;
    let [mut ana, _bo] = started::<2>(&coordinator).await;
    ana.send(fire(7, "B7")).await;
    while ana.next().await.unwrap().refusal_code != "roundNotOpen" {}
    let full = GrpcPlayer::hello(&coordinator, join(3)).await.unwrap_err();
    assert_eq!(full.metadata().get("broadside-refusal").unwrap(), "gameStarted");
}
