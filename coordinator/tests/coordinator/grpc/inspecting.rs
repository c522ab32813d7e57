//! What anybody may ask without a token.

use broadside_coordinator::{Config, Storage};
use broadside_proto::v1::{self, entry::Kind, play_request::Command, watch_response::Update};
use futures_util::{TryStreamExt, stream};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tonic::Code;
use tonic_health::pb::{
    HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient,
};

use super::client::*;
use crate::messages::*;

macro_rules! reflection_test {
    ($name:ident, $version:ident) => {
        #[tokio::test]
        async fn $name() {
            use tonic_reflection::pb::$version::{
                ServerReflectionRequest, server_reflection_client::ServerReflectionClient,
                server_reflection_request::MessageRequest, server_reflection_response::MessageResponse,
            };
            let coordinator = in_memory().await;
            let requests = [
                MessageRequest::ListServices(String::new()),
                MessageRequest::FileContainingSymbol("broadside.v1.Coordinator".into()),
            ]
            .map(|request| ServerReflectionRequest { host: String::new(), message_request: Some(request) });
            let mut client = ServerReflectionClient::new(channel(coordinator.address()).await);
            let responses = client.server_reflection_info(stream::iter(requests)).await.unwrap().into_inner();
            let responses: Vec<_> =
                responses.map_ok(|response| response.message_response).try_collect().await.unwrap();
            let [
                Some(MessageResponse::ListServicesResponse(list)),
                Some(MessageResponse::FileDescriptorResponse(file)),
            ] = &responses[..]
            else {
                panic!("{responses:?}");
            };
            for name in ["broadside.v1.Coordinator", "grpc.health.v1.Health"] {
                assert!(list.service.iter().any(|service| service.name == name), "{name}");
            }
            assert!(String::from_utf8_lossy(&file.file_descriptor_proto[0]).contains("ListGames"));
        }
    };
}

reflection_test!(reflection_v1_describes_the_service, v1);
reflection_test!(reflection_v1alpha_describes_the_service, v1alpha);

#[tokio::test]
async fn the_server_and_the_service_are_healthy() {
    let coordinator = in_memory().await;
    let mut health = HealthClient::new(channel(coordinator.address()).await);
    for service in ["", "broadside.v1.Coordinator"] {
        let answer = health.check(HealthCheckRequest { service: service.into() }).await.unwrap();
        assert_eq!(answer.get_ref().status(), ServingStatus::Serving);
    }
}

#[tokio::test]
async fn games_with_a_free_seat_are_listed_first_and_closed_ones_not_at_all() {
    let coordinator = in_memory().await;
    let _playing = started::<2>(&coordinator).await;
    let lobby =
        |game: &str| GrpcPlayer::hello(&coordinator, v1::Hello { game: game.into(), ..create(curuk(60)) });
    let (_waiting, mut cancelled) = (lobby("ZZZZZZ").await.unwrap(), lobby("AAAAAA").await.unwrap());
    cancelled.send(resign()).await;
    cancelled.read_until("cancelled").await;
    assert_eq!(
        list_games(&coordinator).await.iter().map(|game| &game.game).collect::<Vec<_>>(),
        ["ZZZZZZ", GAME]
    );
}

#[tokio::test]
async fn a_game_is_described_by_its_fleets() {
    let coordinator = in_memory().await;
    let [ana, _bo, mut cy] = started::<3>(&coordinator).await;
    ana.send(fire(1, "B7")).await;
    ana.send(Command::Drop(removal(3))).await;
    cy.read_until("forfeited").await;
    let game = get_game(&coordinator, "k7qm2x").await.unwrap();
    assert_eq!((game.phase(), game.settings), (v1::Phase::Playing, Some(battleship(3, 0))));
    let forfeit = v1::Forfeit::Dropped.into();
    assert_eq!(
        game.seats[2],
        v1::GameSeat {
            seat: 3,
            fleet: "Cy".into(),
            bot: false,
            ready: true,
            out: true,
            forfeit,
            ghost: false,
            in_fog: false
        }
    );
    assert_eq!(game.status.unwrap().waiting_for, ["Bo"]);
    assert_eq!(get_game(&coordinator, "AAAAAA").await.unwrap_err().code(), Code::NotFound);
    assert_eq!(get_game(&coordinator, "").await.unwrap_err().code(), Code::InvalidArgument);
}

#[tokio::test]
async fn a_watcher_reads_names_and_who_has_fired_but_no_pending_shot() {
    let coordinator = in_memory().await;
    let [ana, bo] = started::<2>(&coordinator).await;
    assert_eq!(watch(&coordinator, 7, false).await.unwrap_err().code(), Code::OutOfRange);
    let mut watcher = watch(&coordinator, 6, false).await.unwrap();
    let mut next = async || patiently(watcher.message()).await.unwrap().unwrap();
    ana.send(fire(1, "Q17")).await;
    loop {
        let Some(Update::Status(status)) = next().await.update else { panic!("an entry came too early") };
        assert!(!format!("{status:?}").contains("Q17"));
        if status.waiting_for == ["Bo"] {
            break;
        }
    }
    bo.send(fire(1, "C3")).await;
    let v1::WatchResponse { seq: 7, update: Some(Update::Entry(entry)) } = next().await else {
        panic!("no entry")
    };
    let Some(Kind::Salvo(salvo)) = entry.kind else { panic!("no salvo") };
    let shots: Vec<_> = salvo.shots.iter().map(|shot| format!("{} {}", shot.fleet, shot.cell)).collect();
    assert_eq!(shots, ["Ana Q17", "Bo C3"]);
}

#[tokio::test]
async fn a_watch_ends_with_the_log_and_a_finished_game_can_be_watched_again() {
    let coordinator = in_memory().await;
    let mut ana = GrpcPlayer::hello(&coordinator, create(battleship(2, 0))).await.unwrap();
    let early = watch(&coordinator, 0, true).await.unwrap();
    ana.send(resign()).await;
    ana.read_until("cancelled").await;
    assert_eq!(stored_log(early).await.unwrap(), ana.log);
    let log = std::mem::take(&mut ana.log);
    drop(ana);
    for after in [0, 2, 3] {
        assert_eq!(
            stored_log(watch(&coordinator, after, true).await.unwrap()).await.unwrap(),
            log[after as usize..]
        );
    }
}

#[tokio::test]
async fn metrics_count_what_is_going_on() {
    let mut config = Config::new(Storage::Memory);
    config.metrics = Some("127.0.0.1:0".parse().unwrap());
    let coordinator = try_start(config).await.unwrap();
    let mut players = started::<2>(&coordinator).await;
    play_round(&mut players, 1).await;

    let mut socket = TcpStream::connect(coordinator.metrics_address().unwrap()).await.unwrap();
    socket.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").await.unwrap();
    let mut page = String::new();
    patiently(socket.read_to_string(&mut page)).await.unwrap();
    for line in [
        "games 1",
        "players 2",
        "connections 2",
        "games_created_total 1",
        "commands_total 6",
        "rounds_total 2",
    ] {
        assert!(page.contains(&format!("\nbroadside_{line}\n")), "{line} is not in {page}");
    }
}
