//! A hosted room: who opens one, the ways into it, and its games after the first.

use std::net::SocketAddr;

use broadside_web::start_path;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::client::{HttpAnswer, RunningSite, Socket, exchange, get, post, resign_all};

/// Opens a room as the start page does, and gives its code and its owner's token.
async fn open_room(site: &RunningSite, kind: &str) -> (String, String) {
    let url = site.begin(json!({ "mode": "room", "name": "Ana", "kind": kind })).await;
    let (code, pass) = code_and_pass(&url);
    (code.to_owned(), ask_for_token(site.own, code, pass).await.json()["token"].as_str().unwrap().to_owned())
}

fn code_and_pass(url: &str) -> (&str, &str) {
    url.split_once("/r/").unwrap().1.split_once("#host=").unwrap()
}

async fn ask_for_token(server: SocketAddr, code: &str, pass: &str) -> HttpAnswer {
    post(server, &format!("/r/{code}/owner"), &json!({ "pass": pass })).await
}

async fn invitation(server: SocketAddr, code: &str, own_link: &str) -> Value {
    get(server, &format!("/r/{code}/invitation?link={own_link}")).await.json()
}

fn fleets(game: &Value) -> Vec<&str> {
    let seats = game["seats"].as_array().into_iter().flatten();
    let mut fleets: Vec<_> = seats.map(|seat| seat["fleet"].as_str().unwrap()).collect();
    fleets.sort_unstable();
    fleets
}

#[test]
fn the_start_page_opens_a_room_that_outlives_a_restart_until_it_is_closed() {
    let data = tempfile::tempdir().unwrap();
    let (code, token) = Runtime::new().unwrap().block_on(async {
        let site = RunningSite::start(data.path()).await;
        let opened = open_room(&site, "curuk").await;
        site.home.close().await;
        opened
    });
    Runtime::new().unwrap().block_on(async {
        let site = RunningSite::start(data.path()).await;
        let listed = site.state().await["unfinished"][0].take();
        assert_eq!((&listed["room"], &listed["game"]), (&json!(true), &json!(code)));
        assert!(site.home.hosting_for(|_| false).await.unwrap().is_none(), "a list opens no port");

        let mut owner = Socket::visit(site.own, json!({ "room": code, "token": token })).await;
        assert_eq!(owner.until("you").await["owner"], true);
        let room = owner.until("room").await;
        assert_eq!((&room["playing"], &room["options"]["game"]), (&Value::Null, &json!("curuk")));
        let seat = site.begin(json!({ "mode": "resume", "game": code })).await;
        let led_to = get(site.own, &seat).await;
        let (room, pass) = code_and_pass(led_to.location());
        assert_eq!(ask_for_token(site.own, room, pass).await.json()["token"], token);

        post(site.own, &format!("{}/discard", start_path(&site.home)), &listed).await;
        assert_eq!(owner.until("turnedAway").await["code"], "roomClosed");
        assert_eq!(site.state().await["unfinished"], json!([]));
    });
}

#[tokio::test]
async fn only_the_users_own_page_is_given_the_owners_token() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let hosted = site.host(2).await;
    let led_to = get(site.own, &hosted.host_page).await;
    let (code, pass) = code_and_pass(led_to.location());
    let token = hosted.host_page.strip_prefix("/seat/").unwrap();
    assert!(!led_to.location().contains(token));
    assert_eq!(ask_for_token(site.own, code, pass).await.json()["token"], token);

    assert_eq!(ask_for_token(hosted.door, code, pass).await.status, 404);
    let guest_led_to = get(hosted.door, &hosted.guest("Bo").await.0).await;
    for wrong in ["", "0", code_and_pass(guest_led_to.location()).1] {
        assert_eq!(ask_for_token(site.own, code, wrong).await.status, 404);
    }
}

#[tokio::test]
async fn a_posted_link_gets_its_qr_code_unless_it_is_too_long() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let door = site.host(2).await.door;
    let draw = async |link: &str| post(door, "/r/AAAAAA/qr", &json!({ "link": link })).await;

    let link = "https://example.org/r/AAAAAA#place=1-secret";
    let rows: Vec<String> = serde_json::from_value(draw(link).await.json()["qr"].clone()).unwrap();
    let drawn: Vec<Vec<_>> =
        rows.iter().map(|row| row.chars().map(|module| module == '1').collect()).collect();
    assert_eq!(drawn, broadside_host::qr_code(link));
    assert_eq!(draw(&"x".repeat(501)).await.status, 400);
}

#[tokio::test]
async fn guests_come_under_any_name_of_the_host_but_open_no_room() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let hosted = site.host(2).await;
    let head = format!(
        "GET /r/{} HTTP/1.1\r\nhost: tunnel.example\r\norigin: https://tunnel.example",
        hosted.code()
    );
    assert_eq!(exchange(hosted.door, &head, "").await.status, 200);
    assert_eq!(exchange(site.own, &head, "").await.status, 403);

    assert_eq!(get(hosted.door, "/site").await.json()["opensRooms"], false);
    let hello = json!({ "open": true, "name": "Bo", "token": "a token of sixteen" });
    assert_eq!(Socket::visit(hosted.door, hello).await.until("turnedAway").await["code"], "onlyHostOpens");
}

#[tokio::test]
async fn an_invitation_has_the_networks_link_and_the_line_of_the_game_that_waits() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let hosted = site.host(2).await;
    let (code, link) = (hosted.code(), format!("http://{}/r/{}", hosted.door, hosted.code()));
    let shown = invitation(site.own, code, &format!("http://{}/r/{code}", site.own)).await;
    assert_eq!((&shown["link"], &shown["loopbackOnly"]), (&json!(link), &json!(true)));
    assert_eq!(shown["line"], hosted.page["invitation"]["line"]);
    let tunnel = format!("https://tunnel.example/r/{code}");
    let shown = invitation(hosted.door, code, &tunnel).await;
    assert_eq!((&shown["link"], &shown["loopbackOnly"]), (&json!(tunnel), &json!(false)));

    let mut owner = hosted.visit(&hosted.host_page).await;
    owner.say(json!({ "set": { "players": 3 } })).await;
    let is_made_again = |game: &Value| game["settings"]["players"] == 3 && game["game"] != code;
    let room = owner.room_where(|room| is_made_again(&room["playing"])).await;
    assert_eq!(room["link"], link);
    let game = room["playing"]["game"].as_str().unwrap();
    assert!(invitation(site.own, code, &link).await["line"].as_str().unwrap().contains(game));
    assert_eq!(get(hosted.door, &format!("/join/{game}")).await.location(), format!("../r/{code}"));
}

#[tokio::test]
async fn a_public_url_is_in_every_link() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start_at(data.path(), Some("https://play.example.org/games")).await;
    let (code, _) = open_room(&site, "battleship").await;
    let link = format!("https://play.example.org/games/r/{code}");
    let shown = invitation(site.own, &code, "http://localhost/").await;
    assert_eq!((&shown["link"], &shown["loopbackOnly"]), (&json!(link), &json!(false)));
    assert_eq!(Socket::visit(site.own, json!({ "room": code })).await.until("room").await["link"], link);
}

#[tokio::test]
async fn a_rematch_has_one_friend_more_and_then_one_fewer() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let mut hosted = site.host(2).await;
    let (bos_page, mut bo) = hosted.guest("Bo").await;
    resign_all(&mut [&mut hosted.host, &mut bo]).await;
    let replay = get(hosted.door, &format!("{}/data", bos_page.replace("seat", "replay"))).await.json();
    assert_eq!(replay["joined"]["game"], hosted.code());
    assert!(get(hosted.door, &hosted.link).await.body.contains("room/room.js"));
    let (cys_page, _cy) = hosted.guest("Cy").await;

    let (mut owner, mut bo) = (hosted.visit(&hosted.host_page).await, hosted.visit(&bos_page).await);
    let mut start_with = async |bo: &mut Socket, players: u32, games: u32| {
        for member in [&mut owner, bo] {
            member.say(json!({ "ready": true })).await;
        }
        let is_ready = |member: &&Value| member["playsNext"] == true;
        let ready = |room: &Value| room["members"].as_array().unwrap().iter().filter(is_ready).count();
        owner.room_where(|room| room["games"] == games && ready(room) == players as usize).await;
        owner.say(json!({ "start": true })).await;
        owner.room_where(|room| room["playing"].is_object()).await["playing"].take()
    };
    assert_eq!(fleets(&start_with(&mut bo, 3, 1).await), ["Ana", "Bo", "Cy"]);
    let mut seats = Vec::new();
    for page in [&hosted.host_page, &bos_page, &cys_page] {
        seats.push(Socket::open(hosted.door, page).await);
    }
    resign_all(&mut seats.iter_mut().collect::<Vec<_>>()).await;
    assert_eq!(fleets(&start_with(&mut bo, 2, 2).await), ["Ana", "Bo"]);
    assert!(data.path().join("transcripts").join(format!("{}.transcript", hosted.code())).exists());
}

#[tokio::test]
async fn a_friend_with_a_node_who_asks_for_the_rematch_first_takes_no_powers() {
    let (data, friends_data) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (site, friend) =
        (RunningSite::start(data.path()).await, RunningSite::start(friends_data.path()).await);
    let mut hosted = site.host(2).await;
    let form = json!({ "mode": "join", "name": "Bo", "invitation": hosted.page["invitation"]["line"] });
    let mut bo = Socket::open(friend.own, &friend.begin(form).await).await;
    resign_all(&mut [&mut hosted.host, &mut bo]).await;
    let mut owner = hosted.visit(&hosted.host_page).await;
    owner.room_where(|room| room["games"] == 1).await;

    let mut next = Socket::open(friend.own, &bo.rematch().await).await;
    next.until("table").await;
    let mut host = Socket::open(site.own, &hosted.host.rematch().await).await;
    next.table_where(|table| table["steering"] == "Ana").await;
    next.say(json!({ "free": "Ana" })).await;
    assert!(next.until("refused").await["reason"].as_str().unwrap().starts_with("only the"));
    resign_all(&mut [&mut host, &mut next]).await;
    let room = owner.room_where(|room| room["games"] == 2).await;
    assert_eq!((&room["members"][1]["games"], &room["members"][2]), (&json!(2), &Value::Null));

    // Nor does the room stand still when that friend leaves the next lobby.
    let mut last = Socket::open(friend.own, &next.rematch().await).await;
    last.until("table").await;
    last.say(json!({ "resign": true })).await;
    last.until("stopped").await;
    host.rematch().await;
    owner.room_where(|room| fleets(&room["playing"]) == ["Ana"]).await;
}

#[tokio::test]
async fn a_friends_start_page_goes_to_a_room_that_has_no_free_seat() {
    let (data, friends_data) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (site, friend) =
        (RunningSite::start(data.path()).await, RunningSite::start(friends_data.path()).await);
    let (code, _) = open_room(&site, "battleship").await;
    let shown = invitation(site.own, &code, "http://localhost/").await;
    for pasted in [&shown["line"], &shown["link"]] {
        assert_eq!(friend.begin(json!({ "mode": "join", "invitation": pasted })).await, shown["link"]);
    }
}

#[tokio::test]
async fn a_guest_whose_seat_was_freed_is_still_in_the_room_and_can_sit_down_again() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let hosted = site.host(2).await;
    let (page, mut seat) = hosted.guest("Bo").await;
    hosted.visit(&hosted.host_page).await.tell_and_wait(json!({ "drop": "Bo" })).await;
    assert_eq!(seat.until("stopped").await["code"], "removed");

    let mut guest = hosted.visit(&page).await;
    guest.tell_and_wait(json!({ "ready": true })).await;
    assert_eq!(Socket::open(hosted.door, &page).await.until("joined").await["fleet"], "Bo");
}
