//! The user's own page at somebody else's room, and at a bare seat.

use broadside_coordinator::{Config, Coordinator, Storage};
use broadside_node::{FleetChoice, Seating, options::battleship_settings};
use broadside_proto::v1::Settings;
use broadside_rooms::FirstGame;
use broadside_rules::battleship::Grid;
use broadside_site::{Joining, OwnSeat};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{RunningSite, resign_all};

async fn two_computers() -> ([RunningSite; 2], [TempDir; 2]) {
    let data = [(); 2].map(|()| tempfile::tempdir().unwrap());
    ([RunningSite::start(data[0].path()).await, RunningSite::start(data[1].path()).await], data)
}

fn table_for(players: u32) -> Settings {
    battleship_settings(players, Grid::new(5).unwrap(), 0, Default::default())
}

fn ana() -> OwnSeat {
    OwnSeat::on_a_page("Ana".parse().unwrap())
}

#[tokio::test]
async fn a_line_or_a_link_makes_a_member_whose_fleet_and_tokens_stay_in_the_program() {
    for form in ["line", "link"] {
        let ([host, friend], data) = two_computers().await;
        let hosted = host.host().await;
        assert_eq!(friend.join("Bo", &hosted.invitation[form]).await, hosted.code);
        let (mut ana, mut bo) = (host.visit(&hosted.code).await, friend.visit(&hosted.code).await);
        ana.start_with(2).await;
        ana.sit_down().await;
        let ticket = bo.sit_down().await;
        assert_eq!((&ticket["name"], &ticket["token"]), (&json!("Bo"), &Value::Null));
        for page in [&mut ana, &mut bo] {
            page.place_at_random().await;
        }
        bo.until("roundOpened").await;
        assert_eq!(data[1].path().join("seats").read_dir().unwrap().count(), 1);
        assert!(!data[0].path().join("host/rooms").join(&hosted.code).join("seats").exists());
        let passed_on = friend.get(&format!("/r/{}/invitation", hosted.code)).await.json();
        assert_eq!(passed_on["link"], hosted.invitation["link"]);

        friend.discard(&hosted.code).await;
        assert_eq!(ana.until("notice").await["forfeit"], "FORFEIT_RESIGNED");
        assert_eq!(friend.state().await["places"], json!([]));
    }
}

#[tokio::test]
async fn of_several_names_in_one_room_the_front_page_lists_the_owner_or_else_the_newest() {
    let ([host, friend], data) = two_computers().await;
    let hosted = host.host().await;
    let link = hosted.invitation["link"].as_str().unwrap().parse().unwrap();
    for (site, name) in [(&host, "Bo"), (&friend, "Cy"), (&friend, "Di")] {
        site.home.join(&link, Joining::Enter, &OwnSeat::on_a_page(name.parse().unwrap())).await.unwrap();
    }
    for (site, data, name) in [(&host, &data[0], "Ana"), (&friend, &data[1], "Di")] {
        assert_eq!(data.path().join("places").read_dir().unwrap().count(), 2);
        let places = site.state().await["places"].take();
        assert_eq!(Vec::from_iter(places.as_array().unwrap().iter().map(|place| &place["name"])), [name]);
    }
}

#[tokio::test]
async fn a_fleet_file_is_not_placed_again_when_its_place_is_taken_again() {
    let ([host, friend], _data) = two_computers().await;
    let hosted = host.host().await;
    let file = "carrier A1 h\nbattleship A1 h\ncruiser A1 h\nsubmarine A1 h\ndestroyer A1 h";
    let seat = OwnSeat { fleet: FleetChoice::File(file.into()), ..OwnSeat::on_a_page("Bo".parse().unwrap()) };
    let link = hosted.invitation["link"].as_str().unwrap().parse().unwrap();
    friend.home.show(friend.home.join(&link, Joining::Enter, &seat).await.unwrap()).await;
    let mut bo = friend.visit(&hosted.code).await;
    bo.say(json!({ "leave": true })).await;
    bo.until("turnedAway").await;

    let mut bo = friend.visit(&hosted.code).await;
    bo.until("you").await;
    let mut ana = host.visit(&hosted.code).await;
    ana.start_with(2).await;
    bo.sit_down().await;
    bo.place_at_random().await;
    assert!(bo.until("placed").await["ships"].as_array().unwrap().iter().any(|ship| ship["cell"] != "A1"));
}

#[tokio::test]
async fn a_friend_moves_along_with_their_fleet_when_the_host_makes_the_game_larger() {
    let ([host, friend], _data) = two_computers().await;
    let place = host.home.open_hosted(Some(&FirstGame::new(table_for(3), &[])), &ana()).await.unwrap();
    let hosted = host.hosted(place.code.to_string()).await;
    let mut bo = friend.seat(&friend.join("Bo", &hosted.invitation["line"]).await).await;
    bo.place_at_random().await;
    let fleet = bo.until("placed").await;

    let mut ana = host.visit(&hosted.code).await;
    ana.say(json!({ "set": { "players": 4 } })).await;
    let larger = loop {
        let ticket = bo.sit_down().await;
        if ticket["settings"]["players"] == 4 {
            break ticket;
        }
    };
    while bo.until("joined").await["game"] != larger["game"] {}
    assert_eq!(bo.until("placed").await, fleet);

    // The line now names that game, and so does a look at the host's computer.
    let data = tempfile::tempdir().unwrap();
    let line = host.hosted(hosted.code.clone()).await.invitation["line"].take();
    let (computer, _) =
        line.as_str().unwrap().split_once(&format!("/{}/", larger["game"].as_str().unwrap())).unwrap();
    assert_eq!(RunningSite::start(data.path()).await.join("Cy", &json!(computer)).await, hosted.code);
}

#[tokio::test]
async fn bare_seats_play_on_the_same_page_and_meet_again_at_the_rematch() {
    let ([anas, bos], _data) = two_computers().await;
    let coordinator = Coordinator::start_without_listener(Config::new(Storage::Memory)).await.unwrap();
    let taken = anas
        .home
        .sit_down(coordinator.address().into(), Seating::Create(table_for(2)), &ana())
        .await
        .unwrap();
    let code = taken.place.code.to_string();
    anas.home.show(taken).await;
    assert_eq!(bos.join("Bo", &json!(coordinator.address())).await, code);
    let (mut ana, mut bo) = (anas.seat(&code).await, bos.seat(&code).await);
    resign_all(&mut [&mut ana, &mut bo]).await;

    ana.say(json!({ "ready": true })).await;
    let rematch = bo.until("rematchOffered").await["game"].take();
    bo.say(json!({ "ready": true })).await;
    for page in [&mut ana, &mut bo] {
        while page.sit_down().await["game"] != rematch {}
    }
    assert_eq!(bos.state().await["places"][0]["code"], rematch);
    ana.table_where(|table| table["phase"] == "PHASE_LOBBY" && table["seats"][1].is_object()).await;
    ana.say(json!({ "drop": "Bo" })).await;
    assert_eq!(bo.until("turnedAway").await["code"], "seatFreed");
}
