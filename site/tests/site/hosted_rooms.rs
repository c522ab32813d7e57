//! A room on the user's computer: the ways into it, a restart, and its end.

use std::{
    fs::File,
    pin::pin,
    time::{Duration, UNIX_EPOCH},
};

use broadside_site::{Farewell, qr_code};
use serde_json::{Value, json};
use tokio::time::timeout;

use crate::client::{PATIENCE, RunningSite, Socket, exchange, get, post, resign_all, until_a_crash};

#[test]
fn a_restart_opens_the_room_again_without_being_asked_and_closing_it_tells_its_guests() {
    let data = tempfile::tempdir().unwrap();
    let hosted = until_a_crash(async {
        let site = RunningSite::start(data.path()).await;
        let hosted = site.host().await;
        let (mut ana, mut bo) = (site.visit(&hosted.code).await, hosted.guest("Bo").await);
        ana.start_with(2).await;
        for page in [&mut ana, &mut bo] {
            page.sit_down().await;
            page.place_at_random().await;
        }
        ana.until("roundOpened").await;
        ana.play(json!({ "fire": "C3" })).await;
        ana.until("fired").await;
        site.home.close().await;
        hosted
    });
    until_a_crash(async {
        let site = RunningSite::start(data.path()).await;
        // No page of Ana's is open, and her node answers.
        let mut bo = hosted.guest("Bo").await;
        bo.sit_down().await;
        bo.until("roundOpened").await;
        bo.play(json!({ "fire": "B2" })).await;
        assert_eq!(bo.until("roundResolved").await["shots"].as_array().unwrap().len(), 2);
        bo.play(json!({ "resign": true })).await;
        site.visit(&hosted.code).await.room_where(|room| room["games"] == 1).await;

        assert_eq!(site.state().await["places"][0]["hosted"], true);
        site.discard(&hosted.code).await;
        assert_eq!(bo.until("turnedAway").await["code"], "roomClosed");
        let state = site.state().await;
        assert_eq!((&state["places"], &state["recent"][0]["standing"]["fleet"]), (&json!([]), &json!("Ana")));
        let game = state["recent"][0]["game"].as_str().unwrap();
        assert_eq!(site.get(&format!("/r/{game}/games/{game}")).await.status, 200);
    });
}

#[tokio::test]
async fn an_old_room_is_of_this_evening_again_once_it_has_changed() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let code = site.host().await.code;
    let mut page = site.visit(&code).await;
    let mut say = async |id: u32| {
        page.say(json!({ "say": "hello", "id": id })).await;
        page.until("answer").await;
    };
    say(1).await;
    let changed = data.path().join("host/rooms").join(&code).join("changed");
    File::options().write(true).open(changed).unwrap().set_modified(UNIX_EPOCH).unwrap();
    assert!(!site.home.places()[0].is_of_this_evening(data.path()));
    say(2).await;
    assert!(site.home.places()[0].is_of_this_evening(data.path()));
}

#[tokio::test]
async fn the_link_that_a_host_s_page_is_given_leads_to_the_standings() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let hosted = site.host().await;
    let path = format!("/r/{}", hosted.code);
    let room = site.visit(&hosted.code).await.until("room").await;
    assert_eq!(room["link"], format!("http://{}{path}", hosted.door));
    for part in ["standings", "standings.csv", "season", "history", "record?record=1"] {
        assert_eq!(get(hosted.door, &format!("{path}/{part}")).await.status, 200, "{part}");
    }
}

#[tokio::test]
async fn a_host_who_has_left_the_room_can_go_back_to_it() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let code = site.host().await.code;
    let mut page = site.visit(&code).await;
    page.say(json!({ "leave": true })).await;
    assert_eq!(page.until("turnedAway").await["code"], "leftRoom");
    assert_eq!(site.state().await["places"][0]["code"], code);
    assert_eq!(site.visit(&code).await.until("you").await["owner"], true);
}

#[test]
fn a_host_who_has_moved_to_another_device_and_back_stays_the_owner() {
    let own_link = async |page: &mut Socket| {
        page.say(json!({ "ownLink": true })).await;
        page.until("ownLink").await["key"].take()
    };
    let data = tempfile::tempdir().unwrap();
    let code = until_a_crash(async {
        let site = RunningSite::start(data.path()).await;
        let hosted = site.host().await;
        let mut page = site.visit(&hosted.code).await;
        let hello = json!({ "room": hosted.code, "token": "the token of her phone", "linkKey": own_link(&mut page).await });
        let mut phone = Socket::visit(hosted.door, "", hello).await;
        page.until("turnedAway").await;
        let key = own_link(&mut phone).await;
        let back = format!("{}#place={}", hosted.invitation["link"].as_str().unwrap(), key.as_str().unwrap());
        site.join("Ana", &json!(back)).await;
        phone.until("turnedAway").await;
        site.home.close().await;
        hosted.code
    });
    until_a_crash(async {
        let site = RunningSite::start(data.path()).await;
        assert_eq!(site.visit(&code).await.until("you").await["owner"], true);
    });
}

#[tokio::test]
async fn guests_come_under_any_name_of_the_host_but_open_no_room() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let hosted = site.host().await;
    let head =
        format!("GET /r/{} HTTP/1.1\r\nhost: tunnel.example\r\norigin: https://tunnel.example", hosted.code);
    assert_eq!(exchange(hosted.door, &head, "").await.status, 200);
    assert_eq!(exchange(site.own, &head, "").await.status, 403);

    assert_eq!(get(hosted.door, "/site").await.json()["opensRooms"], false);
    let hello = json!({ "open": true, "name": "Bo", "token": "a token of sixteen" });
    assert_eq!(
        Socket::visit(hosted.door, "", hello).await.until("turnedAway").await["code"],
        "onlyHostOpens"
    );
}

#[tokio::test]
async fn an_invitation_has_the_guests_link_or_a_tunnels_and_its_qr_code() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let hosted = site.host().await;
    let (code, shown) = (&hosted.code, &hosted.invitation);
    let link = format!("http://{}/r/{code}", hosted.door);
    assert_eq!(
        (&shown["link"], &shown["loopbackOnly"], &shown["others"]),
        (&json!(link), &json!(true), &json!([]))
    );
    let tunnel = format!("https://tunnel.example/r/{code}");
    let shown = get(hosted.door, &format!("/r/{code}/invitation?link={tunnel}")).await.json();
    assert_eq!((&shown["link"], &shown["loopbackOnly"]), (&json!(tunnel), &json!(false)));

    let draw = async |link: &str| {
        post(hosted.door, "/r/AAAAAA/qr", &json!({ "link": link })).await.json()["qr"].take()
    };
    let rows: Vec<String> = serde_json::from_value(draw(&tunnel).await).unwrap();
    let drawn: Vec<Vec<_>> =
        rows.iter().map(|row| row.chars().map(|module| module == '1').collect()).collect();
    assert!(drawn.len() > 20 && drawn == qr_code(&tunnel));
    assert_eq!(draw(&"x".repeat(501)).await, json!([]));
}

#[tokio::test]
async fn a_public_url_is_in_every_link() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start_at(data.path(), Some("https://play.example.org/games")).await;
    let code = site.begin(json!({ "mode": "host", "options": { "game": "curuk" } })).await;
    let link = json!(format!("https://play.example.org/games/r/{code}"));
    let shown = site.get(&format!("/r/{code}/invitation")).await.json();
    assert_eq!((&shown["link"], &shown["loopbackOnly"]), (&link, &json!(false)));
    let room = site.visit(&code).await.until("room").await;
    assert_eq!(
        (&room["link"], &room["options"]["game"], &room["playing"]),
        (&link, &json!("curuk"), &Value::Null)
    );
}

#[tokio::test]
async fn a_host_stays_until_a_guest_whose_page_was_gone_has_seen_the_end() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let hosted = site.host().await;
    let farewell = Farewell::prepare(site.home.hosting().await.unwrap(), &site.home.places()[0]).await;
    let (mut ana, mut bo) = (site.visit(&hosted.code).await, hosted.guest("Bo").await);
    ana.start_with(2).await;
    bo.sit_down().await;
    bo.place_at_random().await;
    bo.until("placed").await;
    drop(bo);
    ana.sit_down().await;
    resign_all(&mut [&mut ana]).await;

    // With nobody to wait for, it would go after a second.
    let mut farewell = pin!(farewell.wait());
    assert!(timeout(Duration::from_millis(1500), &mut farewell).await.is_err());
    let _back = hosted.guest("Bo").await;
    timeout(PATIENCE, farewell).await.expect("the host may go");
}
