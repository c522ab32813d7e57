//! What strangers, other sites and broken pages get.

use futures_util::SinkExt;
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};
use serde_json::{Value, json};
use tokio::{io::AsyncWriteExt, net::TcpStream};
use tokio_tungstenite::{
    connect_async,
    tungstenite::{Error, Message, client::IntoClientRequest},
};

use crate::client::{RunningSite, exchange, get};

#[tokio::test]
async fn only_this_computers_own_names_and_origin_are_served() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let status_with = async |headers: &str| {
        exchange(site.own, &format!("GET {} HTTP/1.1\r\n{headers}", site.path("/")), "").await.status
    };
    for host in ["localhost:7466", "127.0.0.1", "[::1]:7466", "laptop:7467", "Laptop.local:7467"] {
        assert_eq!(status_with(&format!("host: {host}\r\norigin: http://{host}")).await, 200, "{host}");
    }
    for headers in [
        "host: rebound.example",
        "host: 127.0.0.1.example:7466",
        "host: localhost\r\norigin: http://other.example",
        "host: localhost:7466\r\norigin: http://localhost:8080",
        "host: localhost\r\norigin: null",
    ] {
        assert_eq!(status_with(headers).await, 403, "{headers}");
    }

    let mut request = format!("ws://{}{}", site.own, site.path("/rooms")).into_client_request().unwrap();
    request.headers_mut().insert("origin", "http://other.example".parse().unwrap());
    assert!(matches!(connect_async(request).await, Err(Error::Http(response)) if response.status() == 403));
}

#[tokio::test]
async fn a_page_needs_its_token_and_comes_with_a_strict_policy() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let code = site.against_a_bot().await;
    let page = site.get(&format!("/r/{code}")).await;
    assert_eq!(page.status, 200);
    assert!(
        page.head
            .contains("content-security-policy: default-src 'none'; script-src 'self' 'wasm-unsafe-eval';"),
        "{}",
        page.head
    );

    for root in ["", "/home", "/home/0123456789abcdef0123456789abcdef"] {
        for path in ["/", "/site", "/rooms", &format!("/r/{code}"), &format!("/r/{code}/invitation")] {
            assert!(
                matches!(get(site.own, &format!("{root}{path}")).await.status, 307 | 404),
                "{root}{path}"
            );
        }
    }
    for path in ["/assets/../Cargo.toml", "/assets/types.d.ts"] {
        assert_eq!(site.get(path).await.status, 404, "{path}");
    }
    assert_eq!(site.visit("K7QM2X").await.until("turnedAway").await["code"], "noSuchRoom");
}

#[tokio::test]
async fn a_bad_wish_names_its_cause_and_leaves_no_game_behind() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    for (wish, code, cause) in [
        (json!({ "mode": "play", "name": " " }), "badName", "cannot be empty"),
        (json!({ "mode": "play", "bots": ["easy"], "options": { "side": 27 } }), "other", "27"),
        (json!({ "mode": "host", "options": { "side": 27 } }), "other", "27"),
        (json!({ "mode": "play", "bots": vec!["easy"; 10] }), "other", "2 to 10, not 11"),
        (
            json!({ "mode": "play", "partner": "ANA", "options": { "game": "curuk" } }),
            "nameTaken",
            "different names",
        ),
        (json!({ "mode": "play", "partner": "Bo" }), "other", "Curuk"),
        (json!({ "mode": "join", "link": "two words" }), "badInvitation", "not an address"),
        (json!({ "mode": "play", "name": "x".repeat(5000) }), "other", "length limit"),
    ] {
        let refused = &site.ask_to_start(wish).await["refused"];
        assert!(refused["code"] == code && refused["reason"].as_str().unwrap().contains(cause), "{refused}");
    }
    assert_eq!(site.state().await["places"], json!([]));
}

fn json_values() -> impl Strategy<Value = Value> {
    let keys =
        "fire|place|ships|ship|cell|suggest|heatMap|pause|skip|drop|free|move|hand|target|give|hint|.{0,3}";
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        (0..7).prop_map(Value::from),
        "[A-Z][0-9]{1,2}|SHIP_CARRIER|hard|.{0,30}".prop_map(Value::from),
    ];
    let value = leaf.prop_recursive(3, 12, 5, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..6).prop_map(Value::from),
            prop::collection::vec((keys, inner), 0..3).prop_map(Value::from_iter),
        ]
    });
    (keys, value).prop_map(|(key, value)| json!({ key: value }))
}

#[tokio::test]
async fn arbitrary_messages_and_bytes_leave_the_game_playable() {
    let data = tempfile::tempdir().unwrap();
    let site = RunningSite::start(data.path()).await;
    let code = site.begin(json!({ "mode": "play", "bots": ["easy"], "options": { "side": 26 } })).await;
    let mut runner = TestRunner::deterministic();
    let bytes = prop::collection::vec(any::<u8>(), 0..200);
    let message = prop_oneof![
        6 => json_values().prop_map(|value| Message::text(json!({ "play": value }).to_string())),
        1 => ".*".prop_map(Message::text),
        1 => bytes.clone().prop_map(Message::binary),
    ];
    let sequence = (prop::collection::vec(message, 1..60), bytes);
    for case in 0..40 {
        let (messages, noise) = sequence.new_tree(&mut runner).unwrap().current();
        let mut socket = site.seat(&code).await;
        if case == 20 {
            socket.place_at_random().await;
        }
        for message in messages {
            socket.socket.send(message).await.unwrap();
        }
        // Commands are answered in order, so this answer shows that all the others were survived.
        socket.play(json!({ "skip": "the last word" })).await;
        while !socket.until("refused").await["reason"].as_str().unwrap().contains("the last word") {}
        socket.socket.get_mut().write_all(&noise).await.unwrap();
        TcpStream::connect(site.own).await.unwrap().write_all(&noise).await.unwrap();
    }
    let mut socket = site.seat(&code).await;
    socket.play(json!({ "resign": true })).await;
    let standings = socket.until("gameOver").await["standings"].take();
    assert!(
        standings.as_array().unwrap().iter().all(|standing| standing["verdict"] == "VERDICT_HONEST"),
        "{standings}"
    );
}
