//! A hosted game with its guests: who may do what, a restart, and a rematch.

use std::net::SocketAddr;

use broadside_web::start_path;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::client::{Site, Socket, get, post};

struct Hosted {
    host: Socket,
    host_page: String,
    /// The guests' listener, and the path of the invitation on it.
    door: SocketAddr,
    link: String,
}

async fn host(site: &Site, players: u32) -> Hosted {
    let host_page = site.begin(json!({ "mode": "host", "name": "Ana", "players": players, "side": 5 })).await;
    let mut host = Socket::open(site.own, &host_page).await;
    let page = host.until("page").await;
    let (door, path) =
        page["invitation"]["link"].as_str().unwrap().trim_start_matches("http://").split_once('/').unwrap();
    Hosted { host, host_page, door: door.parse().unwrap(), link: format!("/{path}") }
}

impl Hosted {
    async fn guest(&self, name: &str) -> (String, Socket) {
        let page = post(self.door, &self.link, &json!({ "name": name })).await.url();
        let socket = Socket::open(self.door, &page).await;
        (page, socket)
    }

    async fn refusal_of(&self, name: &str) -> Value {
        post(self.door, &self.link, &json!({ "name": name })).await.json()["error"]["code"].take()
    }
}

#[tokio::test]
async fn a_guest_gets_a_seat_of_their_own_and_none_of_the_hosts_controls() {
    let data = tempfile::tempdir().unwrap();
    let site = Site::start(data.path()).await;
    let mut hosted = host(&site, 3).await;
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
    let site = Site::start(data.path()).await;
    let hosted = host(&site, 2).await;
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
        let site = Site::start(data.path()).await;
        let mut hosted = host(&site, 3).await;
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
        let site = Site::start(data.path()).await;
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
async fn one_press_each_leads_to_the_same_rematch_and_the_big_screen_follows() {
    let data = tempfile::tempdir().unwrap();
    let site = Site::start(data.path()).await;
    let mut hosted = host(&site, 3).await;
    let (_, mut guest) = hosted.guest("Bo").await;
    let mut screen = Socket::open(hosted.door, &hosted.link.replace("join", "screen")).await;
    hosted.host.say(json!({ "addBot": "easy" })).await;
    for socket in [&mut hosted.host, &mut guest] {
        socket.place_at_random().await;
    }
    for socket in [&mut hosted.host, &mut guest] {
        socket.until("roundOpened").await;
        socket.say(json!({ "resign": true })).await;
    }
    hosted.host.until("gameOver").await;
    guest.until("gameOver").await;

    guest.say(json!({ "rematch": true })).await;
    let mut next = Socket::open(hosted.door, guest.until("goTo").await["url"].as_str().unwrap()).await;
    let game = next.until("joined").await["game"].take();
    assert_eq!(hosted.host.until("rematchOffered").await, json!({ "game": game, "fleet": "Bo" }));
    assert_eq!(screen.until("goTo").await["url"], format!("/screen/{}", game.as_str().unwrap()));
    next.place_at_random().await;

    hosted.host.say(json!({ "rematch": true })).await;
    let mut host = Socket::open(site.own, hosted.host.until("goTo").await["url"].as_str().unwrap()).await;
    assert_eq!(host.until("joined").await["creator"], true);
    host.place_at_random().await;
    let fleets = host.until("started").await["fleets"].take();
    assert_eq!((&fleets[0], &fleets[2]), (&json!("Ana"), &json!("Bo")));
}

#[tokio::test]
async fn a_shot_that_arrives_after_its_round_is_refused() {
    let data = tempfile::tempdir().unwrap();
    let site = Site::start(data.path()).await;
    let mut page = Socket::open(site.own, &site.begin(json!({ "mode": "play" })).await).await;
    page.place_at_random().await;
    page.until("roundOpened").await;
    page.say(json!({ "fireIn": { "round": 1, "cell": "A1" } })).await;
    page.until("roundOpened").await;
    page.say(json!({ "fireIn": { "round": 1, "cell": "B2" } })).await;
    let refused = page.until("refused").await;
    assert_eq!((&refused["code"], &refused["values"]), (&json!("roundPassed"), &json!({ "round": "1" })));
    page.say(json!({ "fireIn": { "round": 2, "cell": "C3" } })).await;
    assert_eq!(page.until("roundResolved").await["cell"], "C3");
}
