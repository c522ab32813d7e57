//! Each limit refuses clearly, and the games go on.

use broadside_coordinator::ClientAddress;
use broadside_coordinator::{Config, Coordinator, Limits, Storage};
use broadside_proto::v1::{self, play_request::Command};
use tokio::net::TcpStream;
use tonic::{Code, Status};

use super::client::*;
use crate::messages::*;

async fn limited(change: impl FnOnce(&mut Limits)) -> Coordinator {
    let mut config = Config::new(Storage::Memory);
    change(&mut config.limits);
    try_start(config).await.unwrap()
}

async fn create_another(coordinator: &Coordinator) -> Result<GrpcPlayer, Status> {
    GrpcPlayer::hello(coordinator, v1::Hello { game: "AAAAAA".into(), ..create(battleship(2, 0)) }).await
}

#[track_caller]
fn assert_limit(status: Status, message: &str) {
    assert_eq!((status.code(), status.message()), (Code::ResourceExhausted, message));
}

#[tokio::test]
async fn a_game_holds_its_place_until_it_is_closed() {
    let in_all = limited(|limits| limits.games = 1).await;
    let per_address = limited(|limits| limits.games_per_address = 1).await;
    for (coordinator, whose) in [(in_all, "this coordinator"), (per_address, "your address")] {
        let mut players = started::<2>(&coordinator).await;
        let message = format!("{whose} is at its limit of games, which is 1");
        assert_limit(create_another(&coordinator).await.unwrap_err(), &message);
        finish(&mut players).await;
        create_another(&coordinator).await.unwrap();
    }
}

#[tokio::test]
async fn a_lobby_holds_its_place_until_it_starts() {
    let coordinator = limited(|limits| limits.lobbies_per_address = 1).await;
    let _playing = started::<2>(&coordinator).await;
    let _waiting = create_another(&coordinator).await.unwrap();
    let third =
        GrpcPlayer::hello(&coordinator, v1::Hello { game: "BBBBBB".into(), ..create(curuk(60)) }).await;
    assert_limit(third.unwrap_err(), "your address is at its limit of waiting games, which is 1");
}

#[tokio::test]
async fn cancelling_games_does_not_earn_an_address_more_of_them() {
    let coordinator = limited(|limits| limits.new_games_per_minute = 1).await;
    let mut ana = GrpcPlayer::hello(&coordinator, create(curuk(60))).await.unwrap();
    ana.send(resign()).await;
    ana.read_until("cancelled").await;
    let message = "your address is at its limit of new games a minute, which is 1";
    assert_limit(create_another(&coordinator).await.unwrap_err(), message);
    // A room is not an address.
    coordinator.games().reserve("AAAAAA".parse().unwrap(), reservation(curuk(60), &[])).await.unwrap();
}

#[tokio::test]
async fn an_address_that_guesses_codes_learns_of_no_game_but_its_tokens_get_in() {
    let coordinator = limited(|limits| limits.unknown_codes_per_minute = 2).await;
    coordinator.games().reserve(code(), reservation(battleship(3, 0), &[1, 2])).await.unwrap();
    let _ana = GrpcPlayer::hello(&coordinator, join(1)).await.unwrap();
    let elsewhere = || v1::Hello { game: "CCCCCC".into(), ..join(3) };
    let unknown = v1::WatchRequest { game: "BBBBBB".into(), ..Default::default() };
    let misses = [
        get_game(&coordinator, "AAAAAA").await.unwrap_err(),
        client(&coordinator).await.watch(unknown).await.unwrap_err(),
        GrpcPlayer::hello(&coordinator, elsewhere()).await.unwrap_err(),
    ];
    assert_eq!(misses.map(|status| status.code()), [Code::NotFound; 3]);

    for status in [
        get_game(&coordinator, "AAAAAA").await.unwrap_err(),
        get_game(&coordinator, GAME).await.unwrap_err(),
        watch(&coordinator, 0, false).await.unwrap_err(),
        GrpcPlayer::hello(&coordinator, elsewhere()).await.unwrap_err(),
        GrpcPlayer::hello(&coordinator, join(3)).await.unwrap_err(),
        coordinator.games().check_guesser(ClientAddress(Some(coordinator.address().ip()))).unwrap_err(),
    ] {
        assert_limit(status, "your address has tried more than 2 unknown codes in a minute: wait a minute");
    }
    coordinator.games().check_guesser(ClientAddress(Some([192, 0, 2, 1].into()))).unwrap();
    GrpcPlayer::hello(&coordinator, resume(1, 0)).await.unwrap();
    GrpcPlayer::hello(&coordinator, join(2)).await.unwrap();
}

#[tokio::test]
async fn to_redial_a_dead_code_is_no_guessing() {
    let coordinator = limited(|limits| limits.unknown_codes_per_minute = 2).await;
    let _players = started::<2>(&coordinator).await;
    for code in ["AAAAAA", "BBBBBB"].repeat(5) {
        assert_eq!(get_game(&coordinator, code).await.unwrap_err().code(), Code::NotFound);
    }
    get_game(&coordinator, GAME).await.unwrap();
}

#[tokio::test]
async fn a_seat_gets_in_past_the_limit_on_connections_and_a_stranger_does_not() {
    let coordinator = limited(|limits| limits.connections_per_address = 1).await;
    coordinator.games().reserve(code(), reservation(battleship(3, 0), &[1, 2])).await.unwrap();
    let _neighbour = watch(&coordinator, 0, false).await.unwrap();
    let message = "your address is at its limit of connections, which is 1";
    assert_limit(GrpcPlayer::hello(&coordinator, join(3)).await.unwrap_err(), message);
    coordinator.games().note_ticket(ClientAddress(Some(coordinator.address().ip())), code());
    get_game(&coordinator, GAME).await.unwrap();
    assert_limit(get_game(&coordinator, "AAAAAA").await.unwrap_err(), message);
    GrpcPlayer::hello(&coordinator, join(1)).await.unwrap();
}

#[tokio::test]
async fn games_outside_rooms_do_not_use_up_the_rooms_games() {
    let coordinator = limited(|limits| limits.games = 1).await;
    let _players = started::<2>(&coordinator).await;
    let another = "AAAAAA".parse().unwrap();
    coordinator.games().reserve(another, reservation(battleship(2, 0), &[1, 2])).await.unwrap();
}

#[tokio::test]
async fn a_connection_past_the_limit_is_told_so() {
    let in_all = limited(|limits| limits.connections = 2).await;
    let per_address = limited(|limits| limits.connections_per_address = 2).await;
    for (coordinator, whose) in [(in_all, "this coordinator"), (per_address, "your address")] {
        let mut players = started::<2>(&coordinator).await;
        let message = format!("{whose} is at its limit of connections, which is 2");
        assert_limit(get_game(&coordinator, GAME).await.unwrap_err(), &message);
        play_round(&mut players, 1).await;
    }
}

#[tokio::test]
async fn watchers_are_counted_by_game() {
    let coordinator = limited(|limits| limits.watchers_per_game = 1).await;
    let _players = started::<2>(&coordinator).await;
    let _first = watch(&coordinator, 0, false).await.unwrap();
    let message = "this game is at its limit of watchers, which is 1";
    assert_limit(watch(&coordinator, 0, false).await.unwrap_err(), message);
}

#[tokio::test]
async fn an_oversized_request_ends_its_own_call_alone() {
    let coordinator = in_memory().await;
    let [mut ana, bo] = started::<2>(&coordinator).await;
    let (huge, message) = ("A".repeat(20_000), "a request has at most 16384 bytes");
    assert_limit(get_game(&coordinator, &huge).await.unwrap_err(), message);
    assert_limit(
        GrpcPlayer::hello(&coordinator, v1::Hello { game: huge.clone(), ..join(3) }).await.unwrap_err(),
        message,
    );
    ana.send(fire(1, &huge)).await;
    assert_limit(ana.end().await, message);
    play_round(&mut [GrpcPlayer::hello(&coordinator, resume(1, 6)).await.unwrap(), bo], 1).await;
}

#[tokio::test]
async fn the_largest_honest_hello_fits_in_2048_bytes() {
    let coordinator = limited(|limits| limits.message_bytes = 2048).await;
    let mut hello = v1::Hello { token: vec![1; 64], ..create(battleship(10, 86_400)) };
    hello.join.as_mut().unwrap().name = "👨‍👩‍👧‍👦".repeat(24);
    assert_eq!(GrpcPlayer::hello(&coordinator, hello).await.unwrap().log.len(), 2);
}

#[tokio::test]
async fn only_commands_that_do_nothing_count_towards_the_rate() {
    let coordinator = limited(|limits| limits.commands_per_second = 1).await;
    let mut players = started::<2>(&coordinator).await;
    for round in 1..=20 {
        play_round(&mut players, round).await;
    }
    for _ in 0..100 {
        players[0].send(Command::Pause(v1::Paused { paused: false })).await;
    }
    assert_limit(
        players[0].end().await,
        "too many commands were refused or repeated: the limit is 1 a second",
    );
    players[1].status(|status| status.offline == ["Ana"]).await;
}

#[tokio::test]
async fn calls_are_counted_by_connection() {
    let coordinator = limited(|limits| limits.commands_per_second = 1).await;
    let mut client = client(&coordinator).await;
    let mut refusal = None;
    for _ in 0..100 {
        refusal = refusal.or(client.list_games(v1::ListGamesRequest {}).await.err());
    }
    assert_limit(refusal.unwrap(), "too many calls: the limit is 1 a second");
    assert_eq!(list_games(&coordinator).await, []);
}

#[tokio::test]
async fn slow_readers_hold_up_neither_the_rounds_nor_the_shutdown() {
    let folder = tempfile::tempdir().unwrap();
    let coordinator = on_disk(folder.path()).await.unwrap();
    let mut players = started::<10>(&coordinator).await;
    let request = v1::WatchRequest { game: GAME.into(), after: 0, stored: true };
    let late = narrow_client(&coordinator).watch(request.clone()).await.unwrap().into_inner();
    let _never = narrow_client(&coordinator).watch(request).await.unwrap();
    let _idle = TcpStream::connect(coordinator.address()).await.unwrap();
    for round in 1..=80 {
        play_round(&mut players, round).await;
    }
    finish(&mut players).await;
    assert_eq!(stored_log(late).await.unwrap(), players[0].log);
    patiently(coordinator.shutdown()).await;
}

#[tokio::test]
async fn a_seat_that_stops_reading_now_and_then_misses_nothing_and_holds_up_nobody() {
    let folder = tempfile::tempdir().unwrap();
    let coordinator = on_disk(folder.path()).await.unwrap();
    let mut players = started::<10>(&coordinator).await;
    let mut slow = GrpcPlayer::over(narrow_client(&coordinator)).await.unwrap();
    slow.send(Command::Hello(resume(10, 0).into())).await;
    slow.send(resign()).await;
    slow.read_until("forfeited 10").await;
    for round in 1..=60 {
        for (command, entry) in [(fire(round, "B7"), "salvo"), (report(round, 10, true), "reports")] {
            for player in &players[..9] {
                player.send(command.clone()).await;
            }
            players[0].read_until(entry).await;
        }
        // Behind by nothing, by what the game has at hand, and by what only the store has.
        if [1, 2, 4, 5, 8, 30, 31, 60].contains(&round) {
            slow.read_until(&format!("reports {round}:")).await;
            assert_eq!(slow.log, players[0].log);
        }
    }
}
