//! The WebSocket of a seat or a big screen.
//!
//! To the page: `page`, every event so far, `caughtUp`, then events as they happen; `goTo` for a
//! rematch, and `stopped` when the node is gone. From it: a `PlayerCommand`, `addBot`, `rematch`,
//! or `ping`, which is answered by `pong`: a script cannot see the protocol's own pings. The command
//! `present` speaks for this page alone: the seat is present while any of its pages is.

use std::time::Duration;

use axum::{
    extract::{
        WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    response::Response,
};
use broadside_proto::v1::{PlayerCommand, player_command::Command};
use governor::RateLimiter;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use crate::{
    failure::Failure,
    liveness::{Liveness, PING_INTERVAL},
    rates,
    server::{MESSAGE_BYTES, SocketPermit},
};

const SEND_TIMEOUT: Duration = Duration::from_secs(12);

/// What is behind a socket: a party's node, or a place in a room.
pub(crate) trait SocketFeed: Send + 'static {
    /// Cancel-safe.
    fn next(&mut self) -> impl Future<Output = FeedItem> + Send;

    /// Says whether anybody can see this page's board.
    fn set_in_sight(&mut self, in_sight: bool) -> impl Future<Output = ()> + Send;

    /// Gives the answer, if there is one at once.
    fn obey(&mut self, order: PageOrder) -> impl Future<Output = Result<Option<Value>, Failure>> + Send;
}

/// What a feed has for its page.
pub(crate) enum FeedItem {
    Message(Value),
    /// The node is gone for good.
    Stopped(Failure),
    /// The page gets a running node by dialling again.
    Redial,
}

/// What a page asks of its feed.
pub(crate) enum PageOrder {
    Play(Command),
    AddBot(String),
    Rematch,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "that is not a command")]
enum PageRequest {
    AddBot {
        #[serde(rename = "addBot")]
        level: String,
    },
    Rematch {
        #[serde(rename = "rematch")]
        _asked: bool,
    },
    Ping {
        #[serde(rename = "ping")]
        _asked: bool,
    },
    Command(PlayerCommand),
}

/// The page has closed or stopped reading, or is to dial again.
struct PageGone;

pub(crate) fn go_to(path: String) -> Value {
    json!({ "goTo": { "url": path } })
}

pub(crate) fn serve<F: SocketFeed>(
    upgrade: WebSocketUpgrade,
    permit: SocketPermit,
    feed: Result<F, Failure>,
) -> Response {
    let upgrade =
        upgrade.max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES).read_buffer_size(MESSAGE_BYTES);
    upgrade.on_upgrade(async move |mut socket| {
        let _permit = permit;
        let end = match feed {
            Ok(feed) => converse(feed, &mut socket).await,
            Err(failure) => Ok(failure),
        };
        if let Ok(failure) = end {
            _ = tell(&mut socket, json!({ "stopped": failure })).await;
        }
    })
}

async fn send(socket: &mut WebSocket, message: Message) -> Result<(), PageGone> {
    timeout(SEND_TIMEOUT, socket.send(message)).await.map_err(|_| PageGone)?.map_err(|_| PageGone)
}

async fn tell(socket: &mut WebSocket, message: Value) -> Result<(), PageGone> {
    send(socket, Message::text(message.to_string())).await
}

/// Until the node stops, and then why it did.
async fn converse(mut feed: impl SocketFeed, socket: &mut WebSocket) -> Result<Failure, PageGone> {
    let (messages, mut liveness) = (RateLimiter::direct(rates::MESSAGES), Liveness::default());
    let mut pings = interval_at(Instant::now() + PING_INTERVAL, PING_INTERVAL);
    // Time in which this process stood still is no silence of the page's.
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        feed.set_in_sight(liveness.is_in_sight()).await;
        tokio::select! {
            // What has happened is told before the answer to a later command.
            biased;
            item = feed.next() => match item {
                FeedItem::Message(message) => tell(socket, message).await?,
                FeedItem::Stopped(failure) => return Ok(failure),
                FeedItem::Redial => return Err(PageGone),
            },
            _ = pings.tick() => {
                liveness.note_a_ping();
                if liveness.is_gone() {
                    return Err(PageGone);
                }
                send(socket, Message::Ping(Default::default())).await?;
            }
            message = socket.recv() => {
                let message = message.ok_or(PageGone)?.map_err(|_| PageGone)?;
                liveness.note_a_sign_of_life();
                let answer = match (messages.check(), message) {
                    (Err(_), _) => Err(Failure::too_fast()),
                    (Ok(()), Message::Text(text)) => answer(&mut feed, &mut liveness, &text).await,
                    (Ok(()), Message::Binary(_)) => Err(Failure::invalid("a command is JSON text")),
                    (Ok(()), _) => Ok(None),
                };
                if let Some(answer) = answer.unwrap_or_else(|failure| Some(failure.as_refusal())) {
                    tell(socket, answer).await?;
                }
            }
        }
    }
}

async fn answer(
    feed: &mut impl SocketFeed,
    liveness: &mut Liveness,
    text: &str,
) -> Result<Option<Value>, Failure> {
    let order = match serde_json::from_str(text).map_err(Failure::invalid)? {
        PageRequest::Ping { .. } => return Ok(Some(json!({ "pong": {} }))),
        PageRequest::Command(PlayerCommand { command: Some(Command::Present(present)) }) => {
            liveness.note_presence(present);
            return Ok(None);
        }
        PageRequest::Command(PlayerCommand { command }) => {
            PageOrder::Play(command.ok_or_else(|| Failure::invalid("that is not a command"))?)
        }
        PageRequest::AddBot { level } => PageOrder::AddBot(level),
        PageRequest::Rematch { .. } => PageOrder::Rematch,
    };
    feed.obey(order).await
}
