//! The start page's lists of finished and unfinished games, and what can be done from them.

use std::time::SystemTime;

use broadside_web::start_path;
use serde_json::{Value, json};

use crate::client::{RunningSite, Socket, get, post, resign_all};

async fn lose_to_a_bot(site: &RunningSite) -> String {
    let seat = site.begin(json!({ "mode": "play", "name": "Ana" })).await;
    resign_all(&mut [&mut Socket::open(site.own, &seat).await]).await;
    seat
}

async fn discard(site: &RunningSite, listed: &Value) {
    let form = json!({ "game": listed["game"], "name": listed["name"] });
    assert_eq!(post(site.own, &format!("{}/discard", start_path(&site.home)), &form).await.status, 200);
}

#[tokio::test]
async fn a_finished_game_is_listed_with_its_result_its_replay_and_a_way_back() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64;
    let (before, older, newer) = (now(), lose_to_a_bot(&site).await, lose_to_a_bot(&site).await);
    let state = site.state().await;
    assert_eq!(state["unfinished"], json!([]));
    assert_eq!([&state["recent"][0]["seat"], &state["recent"][1]["seat"]], [&json!(newer), &json!(older)]);

    let listed = &state["recent"][1];
    assert!((before..=now()).contains(&listed["date"].as_u64().unwrap()));
    assert_eq!((&listed["result"]["survivor"], &listed["result"]["place"]), (&json!(false), &json!(2)));
    let replay = listed["replay"].as_str().unwrap();
    assert_eq!(get(site.own, &format!("{replay}/data")).await.json()["joined"]["game"], listed["game"]);
    let links = get(site.own, &format!("{replay}/links")).await.json();
    assert_eq!(links, json!({ "home": start_path(&site.home), "seat": older }));
    assert_eq!(site.state().await, state);
}

#[tokio::test]
async fn an_unfinished_game_is_listed_with_its_round_until_it_is_discarded() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let seat = site.begin(json!({ "mode": "play" })).await;
    assert_eq!(site.state().await["unfinished"][0]["round"], 0);
    let mut page = Socket::open(site.own, &seat).await;
    page.place_at_random().await;
    for cell in ["A1", "B2"] {
        page.until("roundOpened").await;
        page.say(json!({ "fire": cell })).await;
        page.until("fired").await;
    }
    let listed = site.state().await["unfinished"][0].take();
    assert_eq!(listed["round"], 2);

    discard(&site, &listed).await;
    let state = site.state().await;
    assert_eq!((&state["unfinished"], &state["recent"]), (&json!([]), &json!([])));
    assert_eq!(get(site.own, &seat).await.status, 404);
    assert_eq!(data.path().join("seats").read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn a_friend_does_not_wait_for_a_seat_that_was_discarded() {
    let (data, friends_data) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (site, friend) =
        (RunningSite::start(data.path()).await, RunningSite::start(friends_data.path()).await);
    let mut hosted = site.host(2).await;
    let form = json!({ "mode": "join", "name": "Bo", "invitation": hosted.page["invitation"]["line"] });
    let mut page = Socket::open(friend.own, &friend.begin(form).await).await;
    hosted.host.place_at_random().await;
    page.place_at_random().await;
    page.until("roundOpened").await;
    discard(&friend, &friend.state().await["unfinished"][0]).await;
    assert_eq!(hosted.host.until("notice").await["forfeit"], "FORFEIT_RESIGNED");
}

#[tokio::test]
async fn a_rematch_from_the_start_page_is_one_game_even_after_the_first_was_discarded() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    lose_to_a_bot(&site).await;
    let form = json!({ "mode": "rematch", "name": "Ana", "game": site.state().await["recent"][0]["game"] });
    for _ in 0..2 {
        let seat = site.begin(form.clone()).await;
        assert_eq!(site.begin(form.clone()).await, seat);
        let mut page = Socket::open(site.own, &seat).await;
        page.place_at_random().await;
        assert_eq!(page.until("roundOpened").await["round"], 1);
        discard(&site, &site.state().await["unfinished"][0]).await;
    }
}
