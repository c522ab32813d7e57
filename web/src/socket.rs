//! A page's WebSocket.
//!
//! To the page: `page`, every event so far, `caughtUp`, then events as they happen; `goTo` for a
//! rematch, and `stopped` when the node is gone. From it: a `PlayerCommand`, `addBot`, `rematch`,
//! or `ping`, which is answered by `pong`: a script cannot see the protocol's own pings. The command
//! `present` speaks for this page alone: the seat is present while any of its pages is.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::{
        WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    response::Response,
};
use broadside_host::{LocalSeat, Party, PartyMode, SeatRole, SeatVisit};
use broadside_node::Node;
use broadside_proto::{
    GameKind,
    v1::{PlayerCommand, PlayerEvent, player_command::Command, player_event::Event},
};
use governor::RateLimiter;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use crate::{
    failure::Failure,
    liveness::{Liveness, PING_INTERVAL},
    rates,
    rooms::qr_rows,
    server::{MESSAGE_BYTES, SocketPermit},
    site::{SiteState, replay_path, seat_path},
};

const SEND_TIMEOUT: Duration = Duration::from_secs(12);

/// A page, with the node that it follows.
pub(crate) struct Visitor {
    site: SiteState,
    party: Arc<Party>,
    node: Node,
    /// `None` for the big screen.
    visit: Option<SeatVisit>,
    liveness: Liveness,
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

/// The page has closed, or has stopped reading.
struct PageGone;

pub(crate) fn serve(
    upgrade: WebSocketUpgrade,
    permit: SocketPermit,
    visitor: Result<Visitor, Failure>,
) -> Response {
    let upgrade =
        upgrade.max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES).read_buffer_size(MESSAGE_BYTES);
    upgrade.on_upgrade(async move |mut socket| {
        let _permit = permit;
        let end = match visitor {
            Ok(visitor) => visitor.converse(&mut socket).await,
            Err(failure) => Ok(failure),
        };
        if let Ok(failure) = end {
            _ = tell(&mut socket, &json!({ "stopped": failure })).await;
        }
    })
}

async fn send(socket: &mut WebSocket, message: Message) -> Result<(), PageGone> {
    timeout(SEND_TIMEOUT, socket.send(message)).await.map_err(|_| PageGone)?.map_err(|_| PageGone)
}

async fn tell(socket: &mut WebSocket, message: &impl Serialize) -> Result<(), PageGone> {
    send(socket, Message::text(serde_json::to_string(message).map_err(|_| PageGone)?)).await
}

impl Visitor {
    pub(crate) fn at_seat(site: SiteState, party: Arc<Party>, visit: SeatVisit) -> Self {
        Self { site, party, node: visit.node().clone(), visit: Some(visit), liveness: Liveness::default() }
    }

    pub(crate) fn at_screen(site: SiteState, party: Arc<Party>, node: Node) -> Self {
        Self { site, party, node, visit: None, liveness: Liveness::default() }
    }

    /// Until the node stops, and then why it did.
    async fn converse(mut self, socket: &mut WebSocket) -> Result<Failure, PageGone> {
        tell(socket, &json!({ "page": self.page() })).await?;
        let mut events = self.node.events();
        while let Some(told) = events.try_next() {
            self.pass_on(socket, &told).await?;
        }
        tell(socket, &json!({ "caughtUp": {} })).await?;

        let messages = RateLimiter::direct(rates::MESSAGES);
        let mut pings = interval_at(Instant::now() + PING_INTERVAL, PING_INTERVAL);
        // Time in which this process stood still is no silence of the page's.
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut follows_rematch = self.visit.is_none();
        loop {
            if let Some(visit) = &mut self.visit {
                visit.set_in_sight(self.liveness.is_in_sight());
            }
            tokio::select! {
                // What has happened is told before the answer to a later command.
                biased;
                told = events.next() => match told {
                    Some(told) => self.pass_on(socket, &told).await?,
                    None => return self.why_the_node_stopped().await.ok_or(PageGone),
                },
                game = self.party.next_game(), if follows_rematch => {
                    follows_rematch = false;
                    tell(socket, &json!({ "goTo": { "url": format!("/screen/{game}") } })).await?;
                }
                _ = pings.tick() => {
                    self.liveness.note_a_ping();
                    if self.liveness.is_gone() {
                        return Err(PageGone);
                    }
                    send(socket, Message::Ping(Default::default())).await?;
                }
                message = socket.recv() => {
                    let message = message.ok_or(PageGone)?.map_err(|_| PageGone)?;
                    self.liveness.note_a_sign_of_life();
                    let answer = match (messages.check(), message) {
                        (Err(_), _) => Err(Failure::too_fast()),
                        (Ok(()), Message::Text(text)) => self.obey(&text).await,
                        (Ok(()), Message::Binary(_)) => Err(Failure::invalid("a command is JSON text")),
                        (Ok(()), _) => Ok(None),
                    };
                    if let Some(answer) = answer.unwrap_or_else(|failure| Some(failure.as_refusal())) {
                        tell(socket, &answer).await?;
                    }
                }
            }
        }
    }

    async fn pass_on(&self, socket: &mut WebSocket, told: &PlayerEvent) -> Result<(), PageGone> {
        tell(socket, told).await?;
        if let (Some(Event::GameOver(_)), Some(visit)) = (&told.event, &self.visit) {
            visit.note_the_end_is_shown();
        }
        Ok(())
    }

    /// `None` if the page gets a running node by dialling again.
    async fn why_the_node_stopped(&self) -> Option<Failure> {
        let end = match &self.visit {
            Some(visit) => visit.end().await?,
            None if self.node.was_told_to_stop() => return None,
            None => self.node.stopped().await,
        };
        Some(end.map_or_else(|error| self.site.failure(error), |()| Failure::left()))
    }

    fn seat(&self) -> Option<&LocalSeat> {
        self.visit.as_ref().map(SeatVisit::seat)
    }

    fn is_host(&self) -> bool {
        self.party.mode() == PartyMode::Host && self.seat().is_some_and(|seat| seat.role() == SeatRole::User)
    }

    fn page(&self) -> Value {
        let bot_levels = self.party.seats().into_iter().filter_map(|seat| match seat.role() {
            SeatRole::Bot(level) => Some((seat.name().to_string(), level.to_string())),
            _ => None,
        });
        let mut page = json!({ "role": "screen", "botLevels": bot_levels.collect::<Value>() });
        if let Some(invitation) = self.party.invitation() {
            page["invitation"] = json!({
                "line": invitation.line,
                "link": invitation.link,
                "qr": qr_rows(&invitation.link),
                "others": invitation.others,
                "loopbackOnly": invitation.loopback_only,
            });
        }
        let Some(seat) = self.seat() else { return page };
        page["role"] = match seat.role() {
            SeatRole::Guest => "guest",
            _ if self.is_host() => "host",
            _ => "player",
        }
        .into();
        page["replay"] = replay_path(seat.token()).into();
        page["local"] = self.party.mode().is_local().into();
        if let Some(home) = self.site.way_home(seat) {
            page["home"] = home.into();
        }
        if !self.party.mode().is_local()
            && matches!(self.party.settings().game_kind(), GameKind::Battleship(_))
        {
            page["screen"] = format!("/screen/{}", self.party.game()).into();
        }
        if let Some(partner) = self.party.partner().filter(|_| seat.role() == SeatRole::User) {
            page["partner"] = seat_path(partner.token()).into();
        }
        page
    }

    async fn obey(&mut self, text: &str) -> Result<Option<Value>, Failure> {
        match (serde_json::from_str(text).map_err(Failure::invalid)?, self.seat()) {
            (PageRequest::Ping { .. }, _) => Ok(Some(json!({ "pong": {} }))),
            (PageRequest::Command(PlayerCommand { command: Some(Command::Present(present)) }), _) => {
                self.liveness.note_presence(present);
                Ok(None)
            }
            (_, None) => Err(Failure::only_watching()),
            (PageRequest::Command(PlayerCommand { command }), _) => {
                let command = command.ok_or_else(|| Failure::invalid("that is not a command"))?;
                Ok(self.node.command(command).await.map(|answer| json!(answer)))
            }
            (PageRequest::AddBot { level }, _) if self.is_host() => {
                self.site.admit_costly_request()?;
                let level = level.parse().map_err(Failure::invalid)?;
                self.party.add_bot(level).await.map_err(|error| self.site.failure(error))?;
                Ok(None)
            }
            (PageRequest::AddBot { .. }, _) => Err(Failure::only_the_host()),
            (PageRequest::Rematch { .. }, Some(seat)) => {
                self.site.admit_costly_request()?;
                let next = self.site.home.rematch(&self.party, seat).await;
                let (_, seat) = next.map_err(|error| self.site.failure(error))?;
                Ok(Some(json!({ "goTo": { "url": seat_path(seat.token()) } })))
            }
        }
    }
}
