//! A running site, and the least of a browser.

use std::{collections::VecDeque, net::SocketAddr, path::Path, sync::Arc, time::Duration};

use broadside_site::{Home, HomeConfig, HostingConfig, home_path, serve_home};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    time::{Instant, timeout, timeout_at},
};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async, tungstenite::Message};

pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct RunningSite {
    pub(crate) home: Arc<Home>,
    /// The user's own listener.
    pub(crate) own: SocketAddr,
}

pub(crate) struct HttpAnswer {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: String,
}

pub(crate) struct Socket {
    pub(crate) socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    unread: VecDeque<Value>,
}

/// A room that Ana hosts.
pub(crate) struct HostedRoom {
    pub(crate) code: String,
    pub(crate) invitation: Value,
    /// The guests' listener.
    pub(crate) door: SocketAddr,
}

/// Dropping a runtime ends every task at whatever point it has reached, as a crash does.
pub(crate) fn until_a_crash<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Runtime::new().unwrap().block_on(work)
}

impl RunningSite {
    pub(crate) async fn start(data: &Path) -> Self {
        Self::start_at(data, None).await
    }

    /// As `broadside` alone does.
    pub(crate) async fn start_at(data: &Path, public_url: Option<&str>) -> Self {
        let public_url = public_url.map(|url| url.parse().unwrap());
        let hosting = HostingConfig { listen: "127.0.0.1:0".parse().unwrap(), guest_port: 0, public_url };
        let home = Home::open(HomeConfig { data: data.to_owned(), hosting: Some(hosting) }).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let own = listener.local_addr().unwrap();
        home.reopen_rooms().await;
        tokio::spawn(serve_home(listener, home.clone()));
        Self { home, own }
    }

    /// Below the page's secret root.
    pub(crate) fn path(&self, path: &str) -> String {
        home_path(&self.home) + path
    }

    pub(crate) async fn get(&self, path: &str) -> HttpAnswer {
        get(self.own, &self.path(path)).await
    }

    pub(crate) async fn ask_to_start(&self, mut wish: Value) -> Value {
        for (field, usual) in [("name", json!("Ana")), ("options", json!({}))] {
            wish.as_object_mut().unwrap().entry(field).or_insert(usual);
        }
        post(self.own, &self.path("/start"), &wish).await.json()
    }

    /// Gives the code of the new place.
    pub(crate) async fn begin(&self, wish: Value) -> String {
        let answer = self.ask_to_start(wish).await;
        answer["path"].as_str().unwrap_or_else(|| panic!("{answer}")).strip_prefix("/r/").unwrap().to_owned()
    }

    pub(crate) async fn against_a_bot(&self) -> String {
        self.begin(json!({ "mode": "play", "bots": ["easy"] })).await
    }

    pub(crate) async fn join(&self, name: &str, link: &Value) -> String {
        self.begin(json!({ "mode": "join", "name": name, "link": link })).await
    }

    pub(crate) async fn host(&self) -> HostedRoom {
        let code = self.begin(json!({ "mode": "host", "options": { "side": 5, "turnSeconds": 0 } })).await;
        self.hosted(code).await
    }

    pub(crate) async fn hosted(&self, code: String) -> HostedRoom {
        let invitation = self.get(&format!("/r/{code}/invitation")).await.json();
        let door = invitation["link"].as_str().unwrap().split('/').nth(2).unwrap().parse().unwrap();
        HostedRoom { code, invitation, door }
    }

    /// The front page's lists.
    pub(crate) async fn state(&self) -> Value {
        self.get("/site").await.json()
    }

    pub(crate) async fn discard(&self, code: &str) {
        assert_eq!(
            post(self.own, &self.path(&format!("/r/{code}/discard")), &json!({})).await.json(),
            json!({})
        );
    }

    pub(crate) async fn visit(&self, code: &str) -> Socket {
        Socket::visit(self.own, &self.path(""), json!({ "room": code })).await
    }

    /// A visit that follows the user's seat.
    pub(crate) async fn seat(&self, code: &str) -> Socket {
        let mut page = self.visit(code).await;
        page.sit_down().await;
        page
    }
}

impl HostedRoom {
    /// A browser whose seats the host keeps.
    pub(crate) async fn guest(&self, name: &str) -> Socket {
        let hello = json!({ "room": self.code, "name": name, "token": format!("{name:-<16}"), "kept": true });
        Socket::visit(self.door, "", hello).await
    }
}

impl HttpAnswer {
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.body))
    }

    pub(crate) fn location(&self) -> &str {
        let location = self.head.lines().find_map(|line| line.strip_prefix("location: "));
        location.unwrap_or_else(|| panic!("no redirect: {}", self.head))
    }
}

/// `head` is the request without its last, empty line.
pub(crate) async fn exchange(server: SocketAddr, head: &str, body: &str) -> HttpAnswer {
    let mut stream = TcpStream::connect(server).await.unwrap();
    let request = format!("{head}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}", body.len());
    stream.write_all(request.as_bytes()).await.unwrap();
    let mut response = String::new();
    timeout(PATIENCE, stream.read_to_string(&mut response)).await.unwrap().unwrap();
    let (head, body) = response.split_once("\r\n\r\n").unwrap();
    HttpAnswer { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
}

pub(crate) async fn get(server: SocketAddr, path: &str) -> HttpAnswer {
    exchange(server, &format!("GET {path} HTTP/1.1\r\nhost: {server}"), "").await
}

pub(crate) async fn post(server: SocketAddr, path: &str, body: &Value) -> HttpAnswer {
    let head = format!(
        "POST {path} HTTP/1.1\r\nhost: {server}\r\norigin: http://{server}\r\ncontent-type: application/json"
    );
    exchange(server, &head, &body.to_string()).await
}

impl Socket {
    pub(crate) async fn visit(server: SocketAddr, root: &str, hello: Value) -> Self {
        let socket = connect_async(format!("ws://{server}{root}/rooms")).await.unwrap().0;
        let mut socket = Self { socket, unread: VecDeque::new() };
        socket.say(json!({ "hello": hello })).await;
        socket
    }

    /// Follows the game of its next ticket, and gives that.
    pub(crate) async fn sit_down(&mut self) -> Value {
        loop {
            if let Some(ticket) = self.until("you").await["tickets"].as_array().and_then(|all| all.last()) {
                self.say(json!({ "follow": ticket["game"] })).await;
                return ticket.clone();
            }
        }
    }

    /// As the owner.
    pub(crate) async fn start_with(&mut self, players: usize) {
        let is_ready = |member: &&Value| member["playsNext"] == true;
        self.room_where(|room| {
            room["members"].as_array().unwrap().iter().filter(is_ready).count() == players
        })
        .await;
        self.say(json!({ "start": true })).await;
    }

    pub(crate) async fn play(&mut self, command: Value) {
        self.say(json!({ "play": command })).await;
    }

    /// The next room that is such.
    pub(crate) async fn room_where(&mut self, is_such: impl Fn(&Value) -> bool) -> Value {
        loop {
            let room = self.until("room").await;
            if is_such(&room) {
                return room;
            }
        }
    }

    pub(crate) async fn say(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).await.unwrap();
    }

    /// A game's events are unwrapped. `None` once the socket has closed.
    pub(crate) async fn next(&mut self) -> Option<Value> {
        let deadline = Instant::now() + PATIENCE;
        while self.unread.is_empty() {
            if let Message::Text(text) =
                timeout_at(deadline, self.socket.next()).await.expect("a message")?.ok()?
            {
                let message: Value = serde_json::from_str(&text).unwrap();
                match message["story"]["events"].as_array() {
                    Some(story) => self.unread.extend(story.iter().cloned()),
                    None => self.unread.push_back(message.get("gameEvent").unwrap_or(&message).clone()),
                }
            }
        }
        self.unread.pop_front()
    }

    /// The next message of this kind. Those before it are printed, for a test that fails.
    pub(crate) async fn until(&mut self, kind: &str) -> Value {
        loop {
            let mut message = self.next().await.unwrap_or_else(|| panic!("closed before {kind}"));
            match message.get_mut(kind) {
                Some(found) => return found.take(),
                None => println!("before {kind}: {:.200}", message.to_string()),
            }
        }
    }

    pub(crate) async fn place_at_random(&mut self) {
        self.play(json!({ "suggest": true })).await;
        let fleet = self.until("suggested").await;
        self.play(json!({ "place": fleet })).await;
    }

    /// The next table that is such.
    pub(crate) async fn table_where(&mut self, is_such: impl Fn(&Value) -> bool) -> Value {
        loop {
            let table = self.until("table").await;
            if is_such(&table) {
                return table;
            }
        }
    }
}

/// Takes a game of Battleship from its lobby to its end.
pub(crate) async fn resign_all(pages: &mut [&mut Socket]) {
    for page in pages.iter_mut() {
        page.place_at_random().await;
    }
    for page in pages.iter_mut() {
        page.until("started").await;
        page.play(json!({ "resign": true })).await;
    }
    for page in pages {
        page.until("gameOver").await;
    }
}
