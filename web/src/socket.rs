//! A page's WebSocket.
//!
//! To the page: `page`, every event so far, `caughtUp`, then events as they happen; `goTo` for a
//! rematch, and `stopped` when the node is gone. From it: a `PlayerCommand`, `addBot`, `rematch`,
//! or `ping`, which is answered by `pong`: a script cannot see the protocol's own pings.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::{
        WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    response::Response,
};
use broadside_host::{Member, Mode, Party, Role};
use broadside_node::Node;
use broadside_proto::v1::PlayerCommand;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::time::{Instant, interval_at, timeout};

use crate::{
    Audience, Site,
    failure::Failure,
    pace::Pace,
    replay_path, seat_path,
    server::{Admission, MESSAGE_BYTES},
    start_path,
};

/// A page that has not answered one ping by the next is gone.
const PING_INTERVAL: Duration = Duration::from_secs(30);
const SEND_TIMEOUT: Duration = Duration::from_secs(30);

pub(crate) struct Visitor {
    pub(crate) site: Site,
    pub(crate) party: Arc<Party>,
    pub(crate) node: Node,
    /// `None` for the big screen.
    pub(crate) member: Option<Member>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "that is not a command")]
enum Request {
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

/// The page has closed, or has stopped reading.
struct Gone;

pub(crate) fn serve(
    upgrade: WebSocketUpgrade,
    admission: Admission,
    visitor: Result<Visitor, Failure>,
) -> Response {
    let upgrade =
        upgrade.max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES).read_buffer_size(MESSAGE_BYTES);
    upgrade.on_upgrade(async move |mut socket| {
        let _admission = admission;
        let end = match visitor {
            Ok(visitor) => visitor.converse(&mut socket).await,
            Err(failure) => Ok(failure),
        };
        if let Ok(failure) = end {
            _ = tell(&mut socket, &json!({ "stopped": failure })).await;
        }
    })
}

async fn send(socket: &mut WebSocket, message: Message) -> Result<(), Gone> {
    timeout(SEND_TIMEOUT, socket.send(message)).await.map_err(|_| Gone)?.map_err(|_| Gone)
}

async fn tell(socket: &mut WebSocket, message: &impl Serialize) -> Result<(), Gone> {
    send(socket, Message::text(serde_json::to_string(message).map_err(|_| Gone)?)).await
}

impl Visitor {
    /// Until the node stops, and then why it did.
    async fn converse(&self, socket: &mut WebSocket) -> Result<Failure, Gone> {
        tell(socket, &json!({ "page": self.page() })).await?;
        let mut events = self.node.events();
        while let Some(told) = events.try_next() {
            tell(socket, &told).await?;
        }
        tell(socket, &json!({ "caughtUp": {} })).await?;

        let (mut pace, mut heard) = (Pace::of_messages(), true);
        let mut pings = interval_at(Instant::now() + PING_INTERVAL, PING_INTERVAL);
        let mut follows_rematch = self.member.is_none();
        loop {
            tokio::select! {
                // What has happened is told before the answer to a later command.
                biased;
                told = events.next() => match told {
                    Some(told) => tell(socket, &told).await?,
                    // The seat is only put away, and the page gets it back by dialling again.
                    None if self.node.was_told_to_stop() => return Err(Gone),
                    None => return Ok(self.node.stopped().await.map_or_else(Failure::from, |()| Failure::left())),
                },
                game = self.party.next_game(), if follows_rematch => {
                    follows_rematch = false;
                    tell(socket, &json!({ "goTo": { "url": format!("/screen/{game}") } })).await?;
                }
                _ = pings.tick() => match std::mem::take(&mut heard) {
                    true => send(socket, Message::Ping(Default::default())).await?,
                    false => return Err(Gone),
                },
                message = socket.recv() => {
                    let message = message.ok_or(Gone)?.map_err(|_| Gone)?;
                    heard = true;
                    let answer = match (pace.admit(Instant::now()), message) {
                        (Err(failure), _) => Err(failure),
                        (Ok(()), Message::Text(text)) => self.obey(&text).await,
                        (Ok(()), Message::Binary(_)) => Err(Failure::invalid("a command is JSON text")),
                        (Ok(()), _) => Ok(None),
                    };
                    if let Some(answer) = answer.unwrap_or_else(|failure| Some(json!({ "refused": { "reason": failure.message } }))) {
                        tell(socket, &answer).await?;
                    }
                }
            }
        }
    }

    fn is_host(&self) -> bool {
        self.party.mode() == Mode::Host
            && self.member.as_ref().is_some_and(|member| member.role == Role::Owner)
    }

    fn page(&self) -> Value {
        let mut page = json!({ "role": "screen" });
        if let Some(invitation) = self.party.invitation() {
            let row =
                |row: &Vec<bool>| row.iter().map(|&dark| if dark { '1' } else { '0' }).collect::<String>();
            let qr: Vec<_> = invitation.qr().iter().map(row).collect();
            page["invitation"] = json!({ "line": invitation.line, "link": invitation.link, "qr": qr });
        }
        let Some(member) = &self.member else { return page };
        page["role"] = match member.role {
            Role::Guest => "guest",
            _ if self.is_host() => "host",
            _ => "player",
        }
        .into();
        page["replay"] = replay_path(member.token).into();
        page["local"] = matches!(self.party.mode(), Mode::Play | Mode::OneScreen).into();
        if member.role != Role::Guest && self.site.audience == Audience::Owner {
            page["home"] = start_path(&self.site.home).into();
        }
        if matches!(self.party.mode(), Mode::Host | Mode::Join) && self.node.settings().battleship().is_some()
        {
            page["screen"] = format!("/screen/{}", self.party.game()).into();
        }
        if let Some(partner) = self.party.partner().filter(|_| member.role == Role::Owner) {
            page["partner"] = seat_path(partner.token).into();
        }
        page
    }

    async fn obey(&self, text: &str) -> Result<Option<Value>, Failure> {
        match (serde_json::from_str(text).map_err(Failure::invalid)?, &self.member) {
            (Request::Ping { .. }, _) => Ok(Some(json!({ "pong": {} }))),
            (_, None) => Err(Failure::invalid("the big screen can only watch")),
            (Request::Command(PlayerCommand { command }), _) => {
                let command = command.ok_or_else(|| Failure::invalid("that is not a command"))?;
                Ok(self.node.command(command).await.map(|answer| json!(answer)))
            }
            (Request::AddBot { level }, _) if self.is_host() => {
                self.site.admit_arrival()?;
                self.party.add_bot(level.parse().map_err(Failure::invalid)?).await?;
                Ok(None)
            }
            (Request::AddBot { .. }, _) => Err(Failure::invalid("only the host can add a bot")),
            (Request::Rematch { .. }, Some(member)) => {
                self.site.admit_arrival()?;
                let (_, seat) = self.site.home.rematch(&self.party, member).await?;
                Ok(Some(json!({ "goTo": { "url": seat_path(seat.token) } })))
            }
        }
    }
}
