//! Games against bots and on one screen, and the front page's lists of them.

use serde_json::{Value, json};

use crate::client::{RunningSite, Socket, get, resign_all, until_a_crash};

#[tokio::test]
async fn play_again_starts_the_next_game_at_once_and_the_last_to_end_is_listed_first() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let (slow, code) = (site.against_a_bot().await, site.against_a_bot().await);
    let mut page = site.seat(&code).await;
    resign_all(&mut [&mut page]).await;
    page.say(json!({ "ready": true })).await;
    let next = loop {
        let game = page.sit_down().await["game"].take();
        if game != code {
            break game;
        }
    };
    resign_all(&mut [&mut page]).await;
    resign_all(&mut [&mut site.seat(&slow).await]).await;

    let state = site.state().await;
    let recent = state["recent"].as_array().unwrap();
    assert_eq!(Vec::from_iter(recent.iter().map(|one| &one["game"])), [&json!(slow), &next, &json!(code)]);
    assert_eq!((&recent[0]["standing"]["fleet"], &recent[0]["place"]), (&json!("Ana"), &json!(2)));
    assert_eq!(state["places"], json!([]));
    assert_eq!(site.get(&format!("/r/{slow}/games/{slow}/data")).await.json()["joined"]["game"], slow);
}

#[tokio::test]
async fn an_unfinished_game_is_listed_with_its_round_until_it_is_discarded() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let code = site.against_a_bot().await;
    let mut page = site.seat(&code).await;
    page.place_at_random().await;
    assert_eq!(site.state().await["places"][0]["round"], Value::Null);
    for cell in ["A1", "B2"] {
        page.until("roundOpened").await;
        page.play(json!({ "fire": cell })).await;
    }
    assert_eq!(page.until("roundOpened").await["round"], site.state().await["places"][0]["round"]);

    site.discard(&code).await;
    assert_eq!(page.until("turnedAway").await["code"], "roomClosed");
    let state = site.state().await;
    assert_eq!((&state["places"], &state["recent"]), (&json!([]), &json!([])));
    for folder in ["seats", "members", "places"] {
        assert_eq!(data.path().join(folder).read_dir().unwrap().count(), 0, "{folder}");
    }
}

#[test]
fn the_computer_waits_while_no_page_is_in_sight_also_after_a_crash() {
    let data = tempfile::tempdir().unwrap();
    let runs = |table: &Value| table["phase"] == "PHASE_PLAYING" && table["stopped"] != true;
    let code = until_a_crash(async {
        let site = RunningSite::start(data.path()).await;
        let code =
            site.begin(json!({ "mode": "play", "bots": ["easy"], "options": { "game": "curuk" } })).await;
        let mut page = site.seat(&code).await;
        page.play(json!({ "ready": true })).await;
        page.table_where(runs).await;
        page.play(json!({ "present": false })).await;
        page.table_where(|table| table["stopped"] == true).await;
        let second_tab = site.seat(&code).await;
        page.table_where(runs).await;
        drop(second_tab);
        page.table_where(|table| table["stopped"] == true).await;
        site.home.close().await;
        code
    });
    until_a_crash(async {
        RunningSite::start(data.path()).await.seat(&code).await.table_where(runs).await;
    });
}

#[tokio::test]
async fn a_partner_at_the_same_screen_has_a_visit_and_a_seat_of_their_own() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let code = site.begin(json!({ "mode": "play", "partner": "Bo", "options": { "game": "curuk" } })).await;
    let mut bo = Socket::visit(site.own, &site.path(""), json!({ "room": code, "name": "Bo" })).await;
    bo.sit_down().await;
    assert_eq!(bo.until("joined").await["fleet"], "Bo");
    assert_eq!(site.seat(&code).await.until("joined").await["fleet"], "Ana");
}

#[tokio::test]
async fn the_network_sees_neither_a_private_room_nor_the_users_page() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let (code, door) = (site.against_a_bot().await, site.host().await.door);
    let mut stranger = Socket::visit(door, "", json!({ "room": code })).await;
    assert_eq!(stranger.until("turnedAway").await["code"], "noSuchRoom");
    assert_eq!(get(door, &site.path("/site")).await.status, 404);
}
