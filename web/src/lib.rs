//! The page that a node serves to its player. The page knows no rules: it draws the node's events
//! and sends its commands over a WebSocket.
//!
//! Two listeners serve it. The user's own is on loopback. The guests' is on the local network, exists
//! only while hosting, and has no start page. Every seat's address holds a token of its own.
//!
//! This crate serves the `broadside` binary, and is no part of its stable interface.

mod assets;
mod failure;
mod guard;
mod guests;
mod pace;
mod seats;
mod server;
mod socket;
mod start;

use std::sync::{Arc, Mutex};

use axum::{Json, Router, routing::get};
use broadside_host::{Home, Token};
use broadside_proto::v1;
use tokio::net::TcpListener;

use crate::pace::Pace;

/// Who a listener is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Owner,
    Guests,
}

#[derive(Clone)]
struct Site {
    home: Arc<Home>,
    audience: Audience,
    /// Of the requests that start a node.
    arrivals: Arc<Mutex<Pace>>,
}

pub fn start_path(home: &Home) -> String {
    format!("/home/{}", home.token())
}

pub fn seat_path(token: Token) -> String {
    format!("/seat/{token}")
}

pub fn replay_path(token: Token) -> String {
    format!("/replay/{token}")
}

/// Serves until it is dropped.
pub async fn serve(listener: TcpListener, home: Arc<Home>, audience: Audience) {
    let routes = match audience {
        Audience::Owner => seats::routes().merge(start::routes()),
        Audience::Guests => seats::routes().merge(guests::routes()),
    };
    let site = Site { home, audience, arrivals: Arc::new(Pace::of_arrivals().into()) };
    server::serve(listener, routes.with_state(site)).await;
}

/// Serves one replay, at `replay_path(token)`, until it is dropped.
pub async fn serve_replay(listener: TcpListener, token: Token, replay: v1::Replay) {
    let settings = replay.joined.as_ref().and_then(|joined| joined.settings).unwrap_or_default();
    let path = replay_path(token);
    let routes = Router::new()
        .route(&path, get(async move || assets::replay_page(settings)))
        .route(&format!("{path}/data"), get(Json(replay)));
    server::serve(listener, routes).await;
}
