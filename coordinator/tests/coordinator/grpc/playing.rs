//! Whole games, and what happens to a seat's stream.

use broadside_coordinator::Coordinator;
use broadside_proto::v1::{self, play_request::Command};
use tonic::Code;

use super::client::*;
use crate::messages::*;

async fn play_to_the_rematch(coordinator: &Coordinator) {
    let mut players = started::<2>(coordinator).await;
    play_round(&mut players, 1).await;
    let [mut ana, mut bo] = players;
    ana.send(fire(2, "c3")).await;
    bo.send(fire(2, "D4")).await;
    assert_eq!(ana.read_until("salvo").await, "salvo 2: 1=C3 2=D4");
    ana.send(report(2, 2, true)).await;
    bo.send(report(2, 2, false)).await;
    assert_eq!(ana.read_until("ended").await, "reports 2: 1 2=sunk; ended");
    ana.send(reveal()).await;
    ana.send(Command::Open(opening(1, &ana.log))).await;
    bo.read_until("opened 1").await;
    bo.send(Command::Open(opening(2, &bo.log))).await;
    assert_eq!(ana.read_until("closed").await, "revealed 1; opened 1; opened 2; closed");

    bo.send(Command::OfferRematch(v1::Rematch { game: "abcdef".into(), fleet: "Ana".into() })).await;
    let offer = ana.status(|status| status.rematch.is_some()).await.rematch.unwrap();
    assert_eq!((&offer.game[..], &offer.fleet[..]), ("ABCDEF", "Bo"));
    bo.read_until("closed").await;
    assert_eq!(ana.log, bo.log);
}

#[tokio::test]
async fn a_whole_game_in_memory() {
    play_to_the_rematch(&in_memory().await).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_whole_game_on_disk_and_on_several_threads() {
    let folder = tempfile::tempdir().unwrap();
    play_to_the_rematch(&on_disk(folder.path()).await.unwrap()).await;
}

#[tokio::test]
async fn the_welcome_comes_with_the_log_and_a_status() {
    let coordinator = in_memory().await;
    let _ana = GrpcPlayer::hello(&coordinator, create(battleship(3, 0))).await.unwrap();
    let bo = GrpcPlayer::hello(&coordinator, v1::Hello { game: " k7qm2x".into(), ..join(2) }).await.unwrap();
    assert_eq!(
        bo.first.welcome,
        Some(v1::Welcome { seat: 2, seq: 3, protocol: broadside_proto::NEWEST_PROTOCOL })
    );
    assert_eq!(story(&bo.first.entries), "created; seated 1 Ana; seated 2 Bo");
    assert_eq!(bo.first.status.unwrap().waiting_for, ["Ana", "Bo"]);
}

#[tokio::test]
async fn each_bad_hello_has_its_code() {
    let coordinator = in_memory().await;
    let _ana = GrpcPlayer::hello(&coordinator, create(battleship(2, 0))).await.unwrap();
    let fails = async |hello| GrpcPlayer::hello(&coordinator, hello).await.unwrap_err().code();
    assert_eq!(fails(v1::Hello { game: "../..".into(), ..join(2) }).await, Code::InvalidArgument);
    assert_eq!(fails(v1::Hello { token: vec![], ..join(2) }).await, Code::InvalidArgument);
    assert_eq!(fails(v1::Hello { game: "AAAAAA".into(), ..join(2) }).await, Code::NotFound);
    assert_eq!(fails(join(11)).await, Code::AlreadyExists);
    assert_eq!(fails(resume(2, 0)).await, Code::PermissionDenied);
    assert_eq!(fails(resume(1, 3)).await, Code::OutOfRange);
    let _bo = GrpcPlayer::hello(&coordinator, join(2)).await.unwrap();
    assert_eq!(fails(join(3)).await, Code::FailedPrecondition);

    let mut rude = GrpcPlayer::dial(&coordinator).await.unwrap();
    rude.send(fire(1, "A1")).await;
    assert_eq!(rude.end().await.message(), "the first request must be a hello");
}

#[tokio::test]
async fn of_those_who_join_at_once_as_many_get_in_as_there_are_seats() {
    for (players, admitted) in [(2, 1), (3, 2)] {
        let coordinator = in_memory().await;
        let _ana = GrpcPlayer::hello(&coordinator, create(battleship(players, 0))).await.unwrap();
        let (bo, cy) =
            tokio::join!(GrpcPlayer::hello(&coordinator, join(2)), GrpcPlayer::hello(&coordinator, join(3)));
        assert_eq!(bo.iter().chain(&cy).count(), admitted);
    }
}

#[tokio::test]
async fn two_who_create_the_same_rematch_at_once_share_it() {
    let folder = tempfile::tempdir().unwrap();
    let coordinator = on_disk(folder.path()).await.unwrap();
    let hello = |player| v1::Hello { create: Some(battleship(2, 0)), or_join: true, ..join(player) };
    let (ana, bo) =
        tokio::join!(GrpcPlayer::hello(&coordinator, hello(1)), GrpcPlayer::hello(&coordinator, hello(2)));
    let mut seats = [ana, bo].map(|player| player.unwrap().first.welcome.unwrap().seat);
    seats.sort();
    assert_eq!(seats, [1, 2]);
}

#[tokio::test]
async fn a_bad_command_is_refused_and_the_stream_goes_on() {
    let coordinator = in_memory().await;
    let mut players = started::<2>(&coordinator).await;
    players[0].send(fire(1, "Z99")).await;
    assert_eq!(players[0].refusal().await, "Z99 is outside the 26 x 26 grid");
    players[0].send(v1::PlayRequest::default()).await;
    assert_eq!(players[0].refusal().await, "the request holds no command that this coordinator knows");
    play_round(&mut players, 1).await;
}

#[tokio::test]
async fn a_reconnect_outruns_the_disconnect() {
    let coordinator = in_memory().await;
    let [mut ana, mut bo] = started::<2>(&coordinator).await;
    ana.send(fire(1, "B7")).await;
    bo.status(|status| status.waiting_for == ["Bo"]).await;
    for _ in 0..5 {
        let newer = GrpcPlayer::hello(&coordinator, resume(1, 6)).await.unwrap();
        assert_eq!(
            newer.first.welcome,
            Some(v1::Welcome { seat: 1, seq: 6, protocol: broadside_proto::NEWEST_PROTOCOL })
        );
        assert_eq!(ana.end().await.code(), Code::Aborted);
        ana = newer;
    }
    assert!(get_game(&coordinator, GAME).await.unwrap().status.unwrap().offline.is_empty());
    bo.send(fire(1, "C3")).await;
    assert_eq!(ana.read_until("salvo").await, "salvo 1: 1=B7 2=C3");
}

#[tokio::test]
async fn the_others_hear_who_is_back_even_if_a_round_is_over_first() {
    let coordinator = in_memory().await;
    let [mut ana, bo] = started::<2>(&coordinator).await;
    drop(bo);
    ana.status(|status| status.offline == ["Bo"]).await;
    let mut bo = GrpcPlayer::hello(&coordinator, resume(2, 6)).await.unwrap();
    ana.send(fire(1, "B7")).await;
    bo.send(fire(1, "C3")).await;
    bo.read_until("salvo").await;
    for player in [&ana, &bo] {
        player.send(report(1, 2, true)).await;
    }
    ana.status(|status| status.offline.is_empty()).await;
}

#[tokio::test]
async fn the_others_see_who_is_gone_and_finish_after_the_grace_period() {
    let coordinator = in_memory().await;
    let settings = v1::Settings { grace_seconds: 1, ..battleship(2, 0) };
    let mut ana = GrpcPlayer::hello(&coordinator, create(settings)).await.unwrap();
    let bo = GrpcPlayer::hello(&coordinator, join(2)).await.unwrap();
    bo.send(commit(2)).await;
    ana.read_until("committed 2").await;
    drop(bo);
    ana.status(|status| status.offline == ["Bo"]).await;
    ana.send(commit(1)).await;
    assert_eq!(ana.read_until("closed").await, "committed 1; started; forfeited 2 away; ended; closed");
}

#[tokio::test]
async fn a_stream_that_has_finished_sending_still_receives() {
    let coordinator = in_memory().await;
    let [mut ana, mut bo] = started::<2>(&coordinator).await;
    ana.send(fire(1, "B7")).await;
    ana.requests = None;
    assert!(bo.status(|status| status.waiting_for == ["Bo"]).await.offline.is_empty());
    bo.send(fire(1, "C3")).await;
    assert_eq!(ana.read_until("salvo").await, "salvo 1: 1=B7 2=C3");
}

#[tokio::test]
async fn a_freed_player_reads_why_and_stays_out() {
    let coordinator = in_memory().await;
    let ana = GrpcPlayer::hello(&coordinator, create(battleship(2, 0))).await.unwrap();
    let mut bo = GrpcPlayer::hello(&coordinator, join(2)).await.unwrap();
    ana.send(Command::Free(removal(2))).await;
    bo.read_until("freed 2").await;
    for status in [bo.end().await, GrpcPlayer::hello(&coordinator, join(2)).await.unwrap_err()] {
        assert_eq!(status.code(), Code::PermissionDenied);
        assert_eq!(status.message(), "the creator of game K7QM2X has freed your seat");
    }
}

#[tokio::test]
async fn a_seat_that_is_out_gets_a_salvo_with_its_reports() {
    let coordinator = in_memory().await;
    let [ana, mut bo, mut cy] = started::<3>(&coordinator).await;
    cy.send(resign()).await;
    cy.read_until("forfeited").await;
    ana.send(fire(1, "B7")).await;
    bo.send(fire(1, "C3")).await;
    bo.read_until("salvo").await;
    ana.send(report(1, 3, true)).await;
    bo.send(report(1, 3, true)).await;
    let response = loop {
        let response = cy.next().await.unwrap();
        if !response.entries.is_empty() {
            break response;
        }
    };
    // On a busy machine the reports may be slow enough for a status, which takes the salvo along.
    let expected =
        if response.status.is_some_and(|status| status.round == 1) { "" } else { "; reports 1: 1 2" };
    assert_eq!(story(&response.entries), format!("salvo 1: 1=B7 2=C3{expected}"));
}

#[tokio::test]
async fn a_shutdown_ends_every_stream_with_unavailable() {
    let coordinator = in_memory().await;
    let [mut ana, mut bo] = started::<2>(&coordinator).await;
    let mut silent = GrpcPlayer::dial(&coordinator).await.unwrap();
    patiently(coordinator.shutdown()).await;
    for player in [&mut ana, &mut bo, &mut silent] {
        assert_eq!(player.end().await.code(), Code::Unavailable);
    }
}
