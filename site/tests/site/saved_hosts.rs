//! A hosted game that was saved before there were rooms, with its guests.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use serde_json::json;

use crate::client::{PATIENCE, RunningSite, Socket, get, post, resign_all};

#[tokio::test]
async fn a_guest_is_told_of_a_failure_without_the_hosts_paths() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let hosted = site.host_as_before_rooms(0).await;
    let obstacle = party_folder(data.path()).join("seats");
    fs::write(&obstacle, "").unwrap();
    let refusal = post(hosted.door, &hosted.link, &json!({ "name": "Bo" })).await;
    assert_eq!(refusal.status, 409);
    assert!(!refusal.body.contains(data.path().file_name().unwrap().to_str().unwrap()), "{}", refusal.body);

    fs::remove_file(obstacle).unwrap();
    assert_eq!(hosted.guest("Bo").await.1.until("joined").await["seat"], 2);
}

#[tokio::test]
async fn a_guests_node_that_has_failed_is_started_again() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let mut hosted = site.host_as_before_rooms(0).await;
    let (page, mut guest) = hosted.guest("Bo").await;
    let obstacle = party_folder(data.path()).join("transcripts");
    fs::write(&obstacle, "").unwrap();
    resign_all(&mut [&mut hosted.host, &mut guest]).await;
    // A page that is not told `stopped` dials again.
    while let Some(message) = guest.next().await {
        assert_eq!(message.get("stopped"), None);
    }

    fs::remove_file(&obstacle).unwrap();
    Socket::open(hosted.door, &page).await.until("gameOver").await;
    assert_eq!(obstacle.read_dir().unwrap().count(), 1);
}

#[tokio::test]
async fn a_seventeenth_game_puts_an_idle_one_away_and_a_put_away_link_still_works() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let hosted = site.host_as_before_rooms(0).await;
    let game = hosted.link.rsplit('/').next().unwrap().parse().unwrap();
    let node = site.home.party_in(game, |_| true).await.unwrap().own_seat().node();
    let (door, link) = (hosted.door, hosted.link);
    drop(hosted.host);
    for _ in 0..16 {
        site.begin(json!({ "mode": "play" })).await;
    }
    assert!(!node.was_told_to_stop());

    for number in 1..=16 {
        site.host_as_before_rooms(number).await;
    }
    assert!(node.was_told_to_stop());
    let seat = post(door, &link, &json!({ "name": "Bo" })).await.url();
    assert_eq!(Socket::open(door, &seat).await.until("joined").await["seat"], 2);
}

#[tokio::test]
async fn a_host_stays_until_a_guest_whose_page_was_gone_has_seen_the_end() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let mut hosted = site.host_as_before_rooms(0).await;
    let (page, mut guest) = hosted.guest("Bo").await;
    guest.place_at_random().await;
    guest.until("placed").await;
    drop(guest);
    resign_all(&mut [&mut hosted.host]).await;

    let (party, _) = site.home.seat_with(page["/seat/".len()..].parse().unwrap()).await.unwrap();
    let mut farewell = std::pin::pin!(party.farewell());
    assert!(tokio::time::timeout(Duration::from_millis(1500), &mut farewell).await.is_err());
    Socket::open(hosted.door, &page).await.until("gameOver").await;
    tokio::time::timeout(PATIENCE, farewell).await.expect("the host may go");
}

#[tokio::test]
async fn its_rematch_is_a_room_of_the_hosts_whoever_asks_first() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let mut hosted = site.host_as_before_rooms(0).await;
    assert!(get(hosted.door, &hosted.link).await.body.contains("start/join.js"));
    let (_, mut guest) = hosted.guest("Bo").await;
    resign_all(&mut [&mut hosted.host, &mut guest]).await;

    let seat = guest.rematch().await;
    assert_eq!(guest.rematch().await, seat);
    let mut guest = Socket::open(hosted.door, &seat).await;
    let mut host = Socket::open(site.own, &hosted.host.rematch().await).await;
    assert_eq!(host.until("page").await["role"], "host");
    resign_all(&mut [&mut host, &mut guest]).await;
    assert_eq!(site.home.hosted_rooms().len(), 1);
}

fn party_folder(data: &Path) -> PathBuf {
    data.join("parties").read_dir().unwrap().next().unwrap().unwrap().path()
}
