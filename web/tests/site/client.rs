//! A running site, and the least of a browser.

use std::{net::SocketAddr, path::Path, sync::Arc, time::Duration};

use broadside_host::{Home, HomeConfig};
use broadside_web::{Audience, serve, start_path};
use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    time::timeout,
};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async, tungstenite::Message};

pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Site {
    pub(crate) home: Arc<Home>,
    /// The user's own listener.
    pub(crate) own: SocketAddr,
}

pub(crate) struct Answer {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: String,
}

pub(crate) struct Socket(pub(crate) WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Site {
    pub(crate) async fn start(data: &Path) -> Self {
        let config = HomeConfig { data: data.to_owned(), listen: "127.0.0.1:0".parse().ok(), guest_port: 0 };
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

    pub(crate) async fn ask_to_start(&self, wish: Value) -> Answer {
        post(self.own, &format!("{}/start", start_path(&self.home)), &wish).await
    }

    /// The address of the new seat's page.
    pub(crate) async fn begin(&self, wish: Value) -> String {
        self.ask_to_start(wish).await.url()
    }
}

impl Answer {
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.body))
    }

    pub(crate) fn url(&self) -> String {
        self.json()["url"].as_str().unwrap_or_else(|| panic!("no url: {}", self.body)).to_owned()
    }
}

/// `head` is the request without its last, empty line.
pub(crate) async fn exchange(server: SocketAddr, head: &str, body: &str) -> Answer {
    let mut stream = TcpStream::connect(server).await.unwrap();
    let request = format!("{head}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}", body.len());
    stream.write_all(request.as_bytes()).await.unwrap();
    let mut response = String::new();
    timeout(PATIENCE, stream.read_to_string(&mut response)).await.unwrap().unwrap();
    let (head, body) = response.split_once("\r\n\r\n").unwrap();
    Answer { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
}

pub(crate) async fn get(server: SocketAddr, path: &str) -> Answer {
    exchange(server, &format!("GET {path} HTTP/1.1\r\nhost: {server}"), "").await
}

pub(crate) async fn post(server: SocketAddr, path: &str, body: &Value) -> Answer {
    let head = format!(
        "POST {path} HTTP/1.1\r\nhost: {server}\r\norigin: http://{server}\r\ncontent-type: application/json"
    );
    exchange(server, &head, &body.to_string()).await
}

impl Socket {
    pub(crate) async fn open(server: SocketAddr, page: &str) -> Self {
        Self(connect_async(format!("ws://{server}{page}/socket")).await.unwrap().0)
    }

    pub(crate) async fn say(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).await.unwrap();
    }

    /// `None` once the socket has closed.
    pub(crate) async fn next(&mut self) -> Option<Value> {
        loop {
            if let Message::Text(text) = timeout(PATIENCE, self.0.next()).await.expect("a message")?.ok()? {
                return Some(serde_json::from_str(&text).unwrap());
            }
        }
    }

    /// The next message of this kind.
    pub(crate) async fn until(&mut self, kind: &str) -> Value {
        loop {
            let mut message = self.next().await.unwrap_or_else(|| panic!("closed before {kind}"));
            if let Some(found) = message.get_mut(kind) {
                return found.take();
            }
        }
    }

    pub(crate) async fn place_at_random(&mut self) {
        self.say(serde_json::json!({ "suggest": true })).await;
        let fleet = self.until("suggested").await;
        self.say(serde_json::json!({ "place": fleet })).await;
    }
}
