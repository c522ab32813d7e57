//! A hosted game through the routes of seats, which know no rooms: who may do what, and a restart.

use std::{fs, time::Duration};

use broadside_host::RoomFarewell;
use broadside_web::start_path;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::client::{PATIENCE, RunningSite, Socket, get, resign_all};

#[tokio::test]
async fn a_guest_gets_a_seat_of_their_own_and_none_of_the_hosts_controls() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let mut hosted = site.host(3).await;
    let (_, mut guest) = hosted.guest("Bo").await;
    let page = guest.until("page").await;
    assert_eq!((&page["role"], &page["home"]), (&json!("guest"), &Value::Null));
    assert_eq!(get(hosted.door, &start_path(&site.home)).await.status, 404);
    for command in [json!({ "addBot": "easy" }), json!({ "free": "Ana" }), json!({ "pause": true })] {
        guest.say(command).await;
        assert!(guest.until("refused").await["reason"].as_str().unwrap().starts_with("only the"));
    }
    for taken in ["ana", " BO "] {
        assert_eq!(hosted.refusal_of(taken).await, "nameTaken");
    }
    hosted.guest("Cy").await;
    assert_eq!(hosted.refusal_of("Di").await, "gameFull");

    hosted.host.say(json!({ "free": "Bo" })).await;
    assert_eq!(guest.until("stopped").await["code"], "removed");
    let (_, mut again) = hosted.guest("Bo").await;
    assert_eq!(again.until("joined").await["seat"], 2);
}

#[tokio::test]
async fn the_network_cannot_see_a_game_that_is_not_hosted() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let hosted = site.host(2).await;
    let mut private = Socket::open(site.own, &site.begin(json!({ "mode": "play" })).await).await;
    let screen = format!("/screen/{}", private.until("joined").await["game"].as_str().unwrap());
    assert_eq!(get(site.own, &screen).await.status, 200);
    assert_eq!(get(hosted.door, &screen).await.status, 404);
}

#[test]
fn a_restart_brings_back_the_host_the_guest_and_the_bot_behind_the_same_links() {
    let data = tempfile::tempdir().unwrap();
    // Dropping a runtime ends every task at whatever point it has reached.
    let (host_page, guest_page, invitation) = Runtime::new().unwrap().block_on(async {
        let site = RunningSite::start(data.path()).await;
        let mut hosted = site.host(3).await;
        let (guest_page, mut guest) = hosted.guest("Bo").await;
        hosted.host.say(json!({ "addBot": "easy" })).await;
        hosted.host.place_at_random().await;
        guest.place_at_random().await;
        guest.until("roundOpened").await;
        guest.say(json!({ "fire": "B2" })).await;
        guest.until("fired").await;
        let invitation =
            Socket::open(site.own, &hosted.host_page).await.until("page").await["invitation"].take();
        site.home.close().await;
        (hosted.host_page, guest_page, invitation)
    });
    Runtime::new().unwrap().block_on(async {
        let site = RunningSite::start(data.path()).await;
        let state = get(site.own, &format!("{}/state", start_path(&site.home))).await.json();
        assert_eq!(
            (&state["unfinished"][0]["name"], &state["unfinished"][0]["mode"]),
            (&json!("Ana"), &json!("host"))
        );

        let mut host = Socket::open(site.own, &host_page).await;
        let fingerprint =
            |invitation: &Value| invitation["line"].as_str().unwrap().rsplit('/').next().unwrap().to_owned();
        assert_eq!(fingerprint(&host.until("page").await["invitation"]), fingerprint(&invitation));
        let mut guest = Socket::open(site.own, &guest_page).await;
        assert_eq!(guest.until("fired").await["cell"], "B2");
        host.say(json!({ "fire": "C3" })).await;
        let resolved = guest.until("roundResolved").await;
        assert_eq!((&resolved["cell"], resolved["shots"].as_array().unwrap().len()), (&json!("B2"), 3));
    });
}

#[tokio::test]
async fn a_shot_that_arrives_after_its_round_is_refused() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let mut page = Socket::open(site.own, &site.begin(json!({ "mode": "play" })).await).await;
    page.place_at_random().await;
    page.until("roundOpened").await;
    page.say(json!({ "fireIn": { "round": 1, "cell": "A1" } })).await;
    page.until("roundOpened").await;
    page.say(json!({ "fireIn": { "round": 1, "cell": "B2" } })).await;
    let refused = page.until("refused").await;
    assert_eq!(
        (&refused["code"], &refused["values"]),
        (&json!("alreadyFired"), &json!({ "cell": "A1", "round": "1" }))
    );
    page.say(json!({ "fireIn": { "round": 2, "cell": "C3" } })).await;
    assert_eq!(page.until("roundResolved").await["cell"], "C3");
}

#[tokio::test]
async fn a_freed_bot_is_no_longer_among_those_to_resume() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let mut hosted = site.host_with(json!({ "players": 3, "bots": ["hard"] })).await;
    let levels = hosted.page["botLevels"].as_object().unwrap();
    let (bot, level) = levels.iter().next().unwrap();
    assert_eq!((levels.len(), level), (1, &json!("hard")));
    hosted.host.table_where(|table| table["seats"][1]["bot"] == true).await;
    hosted.host.say(json!({ "free": bot })).await;
    hosted.host.table_where(|table| table["seats"][1].is_null()).await;
    let room = hosted.visit(&hosted.host_page).await.until("room").await;
    assert_eq!(
        (room["members"].as_array().unwrap().len(), &room["playing"]["game"]),
        (1, &json!(hosted.code()))
    );
}

#[tokio::test]
async fn a_guests_node_that_cannot_start_is_tried_again() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let hosted = site.host(2).await;
    let seats = data.path().join("host/rooms").join(hosted.code()).join("seats");
    fs::rename(&seats, data.path().join("aside")).unwrap();
    fs::write(&seats, "").unwrap();
    let mut joining = std::pin::pin!(hosted.guest("Bo"));
    assert!(tokio::time::timeout(Duration::from_millis(500), &mut joining).await.is_err());

    fs::remove_file(&seats).unwrap();
    assert_eq!(joining.await.1.until("joined").await["seat"], 2);
}

#[tokio::test]
async fn an_invitation_on_loopback_says_that_no_phone_can_follow_it() {
    let data = tempfile::tempdir().unwrap();
    let hosted = RunningSite::start(data.path()).await.host(2).await;
    let invitation = &hosted.page["invitation"];
    assert_eq!((&invitation["loopbackOnly"], &invitation["others"]), (&json!(true), &json!([])));
}

#[tokio::test]
async fn a_host_stays_until_a_guest_whose_page_was_gone_has_seen_the_end() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let mut hosted = site.host(2).await;
    let hosting = site.home.hosting().await.unwrap();
    let farewell = RoomFarewell::prepare(&hosting, &site.home.hosted_rooms()[0]).await.unwrap();
    let (page, mut guest) = hosted.guest("Bo").await;
    guest.place_at_random().await;
    guest.until("placed").await;
    drop(guest);
    resign_all(&mut [&mut hosted.host]).await;

    let mut farewell = std::pin::pin!(farewell.wait());
    assert!(tokio::time::timeout(Duration::from_millis(1500), &mut farewell).await.is_err());
    Socket::open(hosted.door, &page).await.until("gameOver").await;
    tokio::time::timeout(PATIENCE, farewell).await.expect("the host may go");
}
