//! A seat is away while no page shows it, and no clock runs before its player is at the board.

use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::client::{PATIENCE, RunningSite, Socket};

fn runs(table: &Value) -> bool {
    table["phase"] == "PHASE_PLAYING" && table["stopped"] != true
}

#[tokio::test]
async fn a_guest_is_present_while_any_of_their_pages_is_in_sight() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let mut hosted = site.host(2).await;
    let (page, mut first) = hosted.guest("Bo").await;
    let mut becomes_away =
        async |away: bool| hosted.host.table_where(|table| (table["seats"][1]["away"] == true) == away).await;
    first.say(json!({ "present": false })).await;
    becomes_away(true).await;
    let second = Socket::open(hosted.door, &page).await;
    becomes_away(false).await;
    drop(second);
    becomes_away(true).await;
}

#[test]
fn the_clock_stands_against_the_computer_when_the_game_is_left_or_resumed() {
    let data = tempfile::tempdir().unwrap();
    let the_clock_stands = async |site: &RunningSite, seat: &str| {
        let (_, seat) = site.home.seat_with(seat["/seat/".len()..].parse().unwrap()).await.unwrap();
        let mut events = seat.node().events();
        let stands = async {
            loop {
                let table = json!(events.next().await.unwrap())["table"].take();
                if table["stopped"] == true && table["seats"][0]["away"] == true {
                    break;
                }
            }
        };
        tokio::time::timeout(PATIENCE, stands).await.expect("the clock stands");
    };
    let seat = Runtime::new().unwrap().block_on(async {
        let site = RunningSite::start(data.path()).await;
        let seat = site.begin(json!({ "mode": "play", "kind": "curuk" })).await;
        let mut page = Socket::open(site.own, &seat).await;
        page.say(json!({ "ready": true })).await;
        page.until("turnOpened").await;
        drop(page);
        the_clock_stands(&site, &seat).await;
        site.home.close().await;
        seat
    });
    Runtime::new().unwrap().block_on(async {
        let site = RunningSite::start(data.path()).await;
        the_clock_stands(&site, &seat).await;
        Socket::open(site.own, &seat).await.table_where(runs).await;
    });
}

#[tokio::test]
async fn hosted_curuk_and_its_rematch_start_only_when_both_are_at_the_board() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let hosted = site.host_with(json!({ "kind": "curuk" })).await;
    let (mut guest, mut host) = (hosted.guest("Bo").await.1, hosted.host);
    guest.say(json!({ "ready": true })).await;
    let table = guest.table_where(|table| table["seats"][1]["activity"] == "ACTIVITY_READY").await;
    assert_eq!((&table["phase"], &table["seats"][0]["ready"]), (&json!("PHASE_LOBBY"), &Value::Null));
    host.say(json!({ "ready": true })).await;
    guest.until("rolled").await;
    guest.say(json!({ "resign": true })).await;
    guest.until("gameOver").await;
    host.until("gameOver").await;

    let mut guest = Socket::open(hosted.door, &guest.rematch().await).await;
    guest.say(json!({ "ready": true })).await;
    let hosts_page = host.rematch().await;
    let waits = |table: &Value| {
        table["seats"][1]["away"] == true && table["seats"][0]["activity"] == "ACTIVITY_READY"
    };
    assert_eq!(guest.table_where(waits).await["phase"], "PHASE_LOBBY");
    let mut host = Socket::open(site.own, &hosts_page).await;
    host.say(json!({ "ready": true })).await;
    guest.until("rolled").await;
}
