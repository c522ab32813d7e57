//! A running site, and the least of a browser.

use std::{net::SocketAddr, path::Path, sync::Arc, time::Duration};

use broadside_host::{Home, HomeConfig, HostingConfig, PageToken};
use broadside_node::{FleetChoice, Node, NodeConfig, Seating, files, options::battleship_settings};
use broadside_proto::{FleetName, GameCode};
use broadside_rules::battleship::Grid;
use broadside_web::{Audience, serve, start_path};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    time::timeout,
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

pub(crate) struct Socket(pub(crate) WebSocketStream<MaybeTlsStream<TcpStream>>);

/// A game that Ana hosts.
pub(crate) struct HostedGame {
    pub(crate) host: Socket,
    pub(crate) host_page: String,
    /// The first message on the host's socket.
    pub(crate) page: Value,
    /// The guests' listener, and the path of the invitation on it.
    pub(crate) door: SocketAddr,
    pub(crate) link: String,
}

impl RunningSite {
    pub(crate) async fn start(data: &Path) -> Self {
        Self::start_at(data, None).await
    }

    pub(crate) async fn start_at(data: &Path, public_url: Option<&str>) -> Self {
        let public_url = public_url.map(|url| url.parse().unwrap());
        let hosting = HostingConfig { listen: "127.0.0.1:0".parse().unwrap(), guest_port: 0, public_url };
        let config = HomeConfig { data: data.to_owned(), hosting: Some(hosting) };
        let (home, mut guest_listener) = Home::open(config).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let own = listener.local_addr().unwrap();
        tokio::spawn(serve(listener, home.clone(), Audience::User));
        let guests = home.clone();
        tokio::spawn(
            async move { serve(guest_listener.recv().await.unwrap(), guests, Audience::Guests).await },
        );
        Self { home, own }
    }

    pub(crate) async fn ask_to_start(&self, wish: Value) -> HttpAnswer {
        post(self.own, &format!("{}/start", start_path(&self.home)), &wish).await
    }

    /// The address of the new seat's page.
    pub(crate) async fn begin(&self, wish: Value) -> String {
        self.ask_to_start(wish).await.url()
    }

    pub(crate) async fn state(&self) -> Value {
        get(self.own, &format!("{}/state", start_path(&self.home))).await.json()
    }

    pub(crate) async fn host(&self, players: u32) -> HostedGame {
        self.host_with(json!({ "players": players })).await
    }

    pub(crate) async fn host_with(&self, mut form: Value) -> HostedGame {
        (form["mode"], form["name"], form["side"]) = ("host".into(), "Ana".into(), 5.into());
        self.hosted_at(self.begin(form).await).await
    }

    /// A lobby for two, saved as a host saved it before there were rooms, and resumed.
    pub(crate) async fn host_as_before_rooms(&self, number: u64) -> HostedGame {
        let (game, name) = (GameCode::from_number(number), "Ana".parse::<FleetName>().unwrap());
        let settings = battleship_settings(2, Grid::new(5).unwrap(), 0, Default::default());
        let address = self.home.hosting().await.unwrap().address();
        let mut config = NodeConfig::new(address, name.clone(), Seating::CreateOrJoin(game, settings));
        (config.fleet, config.data) = (FleetChoice::Ask, Some(self.home.data().to_owned()));
        let node = Node::start(config).await.unwrap();
        node.stop();
        node.stopped().await.unwrap();
        let owner = json!({ "name": "Ana", "role": "owner", "token": PageToken::random().to_string() });
        let party = json!({ "game": game.as_str(), "settings": settings, "mode": "host", "owner": owner, "others": [] });
        let folder = self.home.data().join("parties").join(files::seat_name(game, &name));
        files::write_json(&folder.join("party.json"), &party).unwrap();
        self.hosted_at(self.begin(json!({ "mode": "resume", "name": "Ana", "game": game.as_str() })).await)
            .await
    }

    async fn hosted_at(&self, host_page: String) -> HostedGame {
        let mut host = Socket::open(self.own, &host_page).await;
        let page = host.until("page").await;
        let (door, path) = page["invitation"]["link"]
            .as_str()
            .unwrap()
            .trim_start_matches("http://")
            .split_once('/')
            .unwrap();
        HostedGame { host, host_page, door: door.parse().unwrap(), link: format!("/{path}"), page }
    }
}

impl HostedGame {
    pub(crate) fn code(&self) -> &str {
        &self.link["/join/".len()..]
    }

    /// The visit that the room's page makes for the holder of this seat.
    pub(crate) async fn visit(&self, seat: &str) -> Socket {
        Socket::visit(self.door, json!({ "room": self.code(), "token": seat["/seat/".len()..] })).await
    }

    pub(crate) async fn guest(&self, name: &str) -> (String, Socket) {
        let page = post(self.door, &self.link, &json!({ "name": name })).await.url();
        let socket = Socket::open(self.door, &page).await;
        (page, socket)
    }

    pub(crate) async fn refusal_of(&self, name: &str) -> Value {
        post(self.door, &self.link, &json!({ "name": name })).await.json()["error"]["code"].take()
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

    pub(crate) fn url(&self) -> String {
        self.json()["url"].as_str().unwrap_or_else(|| panic!("no url: {}", self.body)).to_owned()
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
    pub(crate) async fn open(server: SocketAddr, page: &str) -> Self {
        Self(connect_async(format!("ws://{server}{page}/socket")).await.unwrap().0)
    }

    pub(crate) async fn visit(server: SocketAddr, hello: Value) -> Self {
        let mut socket = Self(connect_async(format!("ws://{server}/rooms")).await.unwrap().0);
        socket.say(json!({ "hello": hello })).await;
        socket
    }

    /// Returns once the room has carried out the request.
    pub(crate) async fn tell_and_wait(&mut self, request: Value) {
        self.say(request).await;
        self.say(json!({ "ping": true })).await;
        self.until("pong").await;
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
        self.0.send(Message::text(message.to_string())).await.unwrap();
    }

    /// `None` once the socket has closed.
    pub(crate) async fn next(&mut self) -> Option<Value> {
        let text = async {
            loop {
                if let Message::Text(text) = self.0.next().await?.ok()? {
                    return Some(serde_json::from_str(&text).unwrap());
                }
            }
        };
        timeout(PATIENCE, text).await.expect("a message")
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
        self.say(json!({ "suggest": true })).await;
        let fleet = self.until("suggested").await;
        self.say(json!({ "place": fleet })).await;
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

    /// Presses Rematch, and gives the address that it leads to.
    pub(crate) async fn rematch(&mut self) -> String {
        self.say(json!({ "rematch": true })).await;
        self.until("goTo").await["url"].as_str().unwrap().to_owned()
    }
}

/// Takes a game of Battleship from its lobby to its end.
pub(crate) async fn resign_all(pages: &mut [&mut Socket]) {
    for page in pages.iter_mut() {
        page.place_at_random().await;
    }
    for page in pages.iter_mut() {
        page.until("started").await;
        page.say(json!({ "resign": true })).await;
    }
    for page in pages {
        page.until("gameOver").await;
    }
}
