//! What a room or the operator does from inside the process.

use std::{fs::File, io};

use broadside_coordinator::{Coordinator, Follower, Reservation, Steer, refusal_code};
use broadside_proto::{
    GameCode,
    v1::{self, Phase},
};
use futures_util::FutureExt;

use super::client::*;
use crate::messages::*;

async fn follow_until(follower: &mut Follower, is_awaited: impl Fn(&v1::Game) -> bool) -> v1::Game {
    while !is_awaited(&follower.game()) {
        patiently(follower.changed()).await.unwrap();
    }
    follower.game()
}

/// A reserved game for two whose first round is open.
async fn started_by_a_room(coordinator: &Coordinator) -> Vec<GrpcPlayer> {
    coordinator.games().reserve(code(), reservation(battleship(2, 0), &[1, 2])).await.unwrap();
    let mut players = Vec::new();
    for seat in 1..=2 {
        let player = GrpcPlayer::hello(coordinator, join(seat)).await.unwrap();
        player.send(commit(seat)).await;
        players.push(player);
    }
    for player in &mut players {
        player.read_until("started").await;
    }
    players
}

#[tokio::test]
async fn a_reservation_outlives_a_restart_and_is_listed_only_if_it_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let hidden = reservation(battleship(2, 0), &[1, 2]);
    let open = Reservation { listed: true, ..reservation(curuk(60), &[]) };
    let codes = |games: Vec<v1::Game>| {
        let mut codes: Vec<_> = games.into_iter().map(|game| game.game).collect();
        codes.sort();
        codes
    };
    for start in 1..=2 {
        let coordinator = on_disk(folder.path()).await.unwrap();
        let games = coordinator.games();
        if start == 1 {
            games.reserve(code(), hidden.clone()).await.unwrap();
            games.reserve("AAAAAA".parse().unwrap(), open.clone()).await.unwrap();
        }
        assert_eq!(codes(list_games(&coordinator).await), ["AAAAAA"]);
        assert_eq!(codes(games.list_all().await.unwrap()), ["AAAAAA", GAME]);
        games.reserve(code(), hidden.clone()).await.unwrap();
        assert_eq!(refusal_code(&games.reserve(code(), open.clone()).await.unwrap_err()), Some("codeTaken"));
        assert_eq!(
            refusal_code(&GrpcPlayer::hello(&coordinator, join(3)).await.unwrap_err()),
            Some("gameFull")
        );
        assert_eq!(
            story(&GrpcPlayer::hello(&coordinator, join(2)).await.unwrap().log),
            "created; seated 1 Bo"
        );
        coordinator.shutdown().await;
    }
}

#[tokio::test]
async fn a_follower_hears_of_seats_and_phases_but_not_of_rounds() {
    let coordinator = in_memory().await;
    let mut players = started_by_a_room(&coordinator).await;
    let games = coordinator.games();
    let mut follower = games.follow(code()).await.unwrap();
    assert_eq!(follower.game().phase(), Phase::Playing);
    for round in 1..=3 {
        play_round(&mut players, round).await;
    }
    assert_eq!(refusal_code(&games.log(code()).await.unwrap_err()), Some("notOver"));
    assert!(follower.changed().now_or_never().is_none());

    finish(&mut players).await;
    let log = players.pop().unwrap().log;
    let game = follow_until(&mut follower, |game| game.status.as_ref().unwrap().offline == ["Bo"]).await;
    assert_eq!((game.phase(), game.seats[1].forfeit()), (Phase::Closed, v1::Forfeit::Resigned));
    assert_eq!(games.log(code()).await.unwrap(), log);
    coordinator.shutdown().await;
    while follower.changed().await.is_ok() {}
}

#[tokio::test]
async fn the_players_hear_who_steers_and_what_the_room_does() {
    let coordinator = in_memory().await;
    let mut players = started_by_a_room(&coordinator).await;
    let games = coordinator.games();
    games.set_steering(code(), Some(name(2))).await.unwrap();
    players[0].status(|status| status.steering == "Bo").await;
    players[1].send(pause(true)).await;
    players[0].read_until("paused").await;

    games.steer(code(), Steer::Skip(name(1))).await.unwrap();
    assert_eq!(
        refusal_code(&games.steer(code(), Steer::Skip(name(3))).await.unwrap_err()),
        Some("noSuchFleet")
    );
    games.close(code()).await.unwrap();
    assert_eq!(
        players[0].read_until("closed").await,
        "skipped 1; forfeited 1 dropped; forfeited 2 dropped; ended; closed"
    );
    assert_eq!(refusal_code(&games.close(GameCode::from_number(1)).await.unwrap_err()), Some("noSuchGame"));
}

#[tokio::test]
async fn a_backup_taken_during_play_resumes_the_game_elsewhere() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let coordinator = on_disk(folder.path()).await.unwrap();
    let mut players = started_by_a_room(&coordinator).await;
    play_round(&mut players, 1).await;
    let (games, shown) = (coordinator.games(), players[0].log.len());
    let (backup, second, ()) = tokio::join!(games.backup(), games.backup(), play_round(&mut players, 2));
    assert!(second.is_ok() && !folder.path().join("games.sqlite.draft").exists());
    io::copy(&mut backup.unwrap(), &mut File::create(elsewhere.path().join("games.sqlite")).unwrap())
        .unwrap();

    let restored = on_disk(elsewhere.path()).await.unwrap();
    let log = GrpcPlayer::hello(&restored, resume(1, 0)).await.unwrap().catch_up().await;
    assert!(log.len() >= shown && players[0].log.starts_with(&log));
    assert_eq!(refusal_code(&in_memory().await.games().backup().await.unwrap_err()), Some("inMemory"));
}
