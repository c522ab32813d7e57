//! Who gets which seat in the next game, and which game that is.

use serde_json::json;

use crate::client::{RunningSite, Socket, post, resign_all};

#[tokio::test]
async fn one_press_each_leads_to_the_same_rematch_and_the_big_screen_follows() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let mut hosted = site.host(3).await;
    let (_, mut guest) = hosted.guest("Bo").await;
    let mut screen = Socket::open(hosted.door, &hosted.link.replace("join", "screen")).await;
    hosted.host.say(json!({ "addBot": "easy" })).await;
    resign_all(&mut [&mut hosted.host, &mut guest]).await;

    guest.say(json!({ "rematch": true })).await;
    let mut next = Socket::open(hosted.door, guest.until("goTo").await["url"].as_str().unwrap()).await;
    let game = next.until("joined").await["game"].take();
    assert_eq!(hosted.host.until("rematchOffered").await, json!({ "game": game, "fleet": "Bo" }));
    assert_eq!(screen.until("goTo").await["url"], format!("/screen/{}", game.as_str().unwrap()));
    next.place_at_random().await;

    hosted.host.say(json!({ "rematch": true })).await;
    let mut host = Socket::open(site.own, hosted.host.until("goTo").await["url"].as_str().unwrap()).await;
    assert_eq!(host.until("joined").await["game"], game);
    host.table_where(|table| table["steering"] == "Ana").await;
    host.place_at_random().await;
    let fleets = host.until("started").await["fleets"].take();
    assert_eq!((fleets.as_array().unwrap().len(), &fleets[0]), (3, &json!("Bo")));
}

#[tokio::test]
async fn a_seat_in_a_rematch_is_not_given_to_another_guest_of_the_same_name() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let mut hosted = site.host(2).await;
    let (_, mut first) = hosted.guest("Bo").await;
    resign_all(&mut [&mut hosted.host, &mut first]).await;
    let mut host = Socket::open(site.own, &hosted.host.rematch().await).await;
    let link = format!("/join/{}", host.until("joined").await["game"].as_str().unwrap());
    assert_eq!(post(hosted.door, &link, &json!({ "name": "bo" })).await.json()["error"]["code"], "nameTaken");
    assert_eq!(Socket::open(hosted.door, &first.rematch().await).await.until("joined").await["fleet"], "Bo");
}

#[tokio::test]
async fn a_name_does_not_open_a_guests_seat_in_a_finished_game() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let mut hosted = site.host(2).await;
    let (page, mut guest) = hosted.guest("Bo").await;
    resign_all(&mut [&mut hosted.host, &mut guest]).await;
    drop(guest);

    assert_eq!(hosted.refusal_of("bo").await, "nameTaken");
    let mut guest = Socket::open(hosted.door, &page).await;
    guest.until("gameOver").await;
    assert_eq!(guest.rematch().await, guest.rematch().await);
}

#[tokio::test]
async fn a_rematch_of_an_older_game_leads_everybody_to_the_one_that_is_not_finished() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let mut hosted = site.host(2).await;
    let (_, mut guest) = hosted.guest("Bo").await;
    resign_all(&mut [&mut hosted.host, &mut guest]).await;
    let mut second_host = Socket::open(site.own, &hosted.host.rematch().await).await;
    let mut second_guest = Socket::open(hosted.door, &guest.rematch().await).await;
    resign_all(&mut [&mut second_host, &mut second_guest]).await;

    let third = guest.rematch().await;
    assert_eq!(second_guest.rematch().await, third);
    assert_eq!(hosted.host.rematch().await, second_host.rematch().await);
    assert_eq!(Socket::open(hosted.door, &third).await.until("table").await["phase"], "PHASE_LOBBY");
}

/// The limit holds for a whole process, so the test runs itself again in a new one.
#[cfg(unix)]
#[test]
fn ten_players_have_many_rematches_with_256_open_files() {
    const IS_LIMITED: &str = "BROADSIDE_TEST_HAS_FEW_FILES";
    if std::env::var_os(IS_LIMITED).is_some() {
        return tokio::runtime::Runtime::new().unwrap().block_on(twelve_games_among_ten());
    }
    let output = std::process::Command::new("sh")
        .args(["-c", r#"ulimit -n 256 && exec "$0" with_256_open_files"#])
        .arg(std::env::current_exe().unwrap())
        .env(IS_LIMITED, "1")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
}

#[cfg(unix)]
async fn twelve_games_among_ten() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let hosted = site.host_with(json!({ "players": 10, "bots": vec!["easy"; 6] })).await;
    let mut pages = Vec::new();
    for name in ["Bo", "Cy", "Dee"] {
        pages.push((hosted.door, hosted.guest(name).await.1));
    }
    pages.push((site.own, hosted.host));
    let mut forgotten_tabs = Vec::new();
    for _ in 0..12 {
        for (_, page) in &mut pages {
            page.place_at_random().await;
        }
        let host = &mut pages[3].1;
        for fleet in
            host.until("started").await["fleets"].as_array().unwrap().iter().filter(|&fleet| fleet != "Ana")
        {
            host.say(json!({ "drop": fleet })).await;
        }
        for (server, page) in &mut pages {
            page.until("gameOver").await;
            let next = Socket::open(*server, &page.rematch().await).await;
            let last = std::mem::replace(page, next);
            forgotten_tabs.extend((*server == site.own).then_some(last));
        }
    }
}
