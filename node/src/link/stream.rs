//! A node's long-lived stream, and the heartbeats that show whether anybody is still at its far end.

use std::{pin::Pin, time::Duration};

use broadside_proto::v1::{self, PlayRequest, PlayResponse, play_request::Command, watch_response::Update};
use tokio::{
    sync::mpsc::{self, error::TrySendError},
    time::{Instant, Sleep, sleep},
};
use tonic::Streaming;

use super::site;
use crate::{ErrorKind, NodeError};

/// Silence is counted in ticks, not read from the clock: a computer that was suspended for an hour
/// wakes one tick later.
const TICK: Duration = Duration::from_millis(2500);
const QUIET_TICKS: u32 = 2;
const DEAD_TICKS: u32 = 5;
/// A node needs this version of its coordinator, for heartbeats, presence and who steers.
const OLDEST_COORDINATOR: u32 = 2;

/// A seat's or a spectator's stream to its game.
#[derive(Debug)]
pub struct Link {
    carrier: Carrier,
    tick: Pin<Box<Sleep>>,
    ticks_since_sent: u32,
    ticks_since_heard: u32,
    is_welcomed: bool,
}

#[derive(Debug)]
pub(super) enum Carrier {
    Play { requests: mpsc::Sender<PlayRequest>, responses: Box<Streaming<PlayResponse>> },
    Watch { welcome: Option<v1::Welcome>, updates: Box<Streaming<v1::WatchResponse>> },
    WebSocket(Box<site::WebSocket>),
}

impl Link {
    pub(super) fn new(carrier: Carrier) -> Self {
        Self {
            carrier,
            tick: Box::pin(sleep(TICK)),
            ticks_since_sent: 0,
            ticks_since_heard: 0,
            is_welcomed: false,
        }
    }

    /// The coordinator's next message. The link stays alive only while this is awaited. Cancel-safe.
    pub async fn receive(&mut self) -> Result<PlayResponse, NodeError> {
        loop {
            tokio::select! {
                biased;
                () = &mut self.tick, if self.carrier.has_heartbeats() => self.count_tick()?,
                response = self.carrier.receive() => {
                    let response = response?;
                    self.hear(&response)?;
                    // An empty one only answers a heartbeat.
                    if response != PlayResponse::default() {
                        return Ok(response);
                    }
                }
            }
        }
    }

    /// Whether the request is on its way. If not, the coordinator has stopped reading.
    pub fn send(&mut self, request: PlayRequest) -> bool {
        self.ticks_since_sent = 0;
        match &mut self.carrier {
            Carrier::Play { requests, .. } => {
                !matches!(requests.try_send(request), Err(TrySendError::Full(_)))
            }
            Carrier::Watch { .. } => true,
            Carrier::WebSocket(socket) => site::send(socket, &request),
        }
    }

    fn hear(&mut self, response: &PlayResponse) -> Result<(), NodeError> {
        self.ticks_since_heard = 0;
        if let Some(welcome) = response.welcome {
            if self.carrier.has_heartbeats() && welcome.protocol < OLDEST_COORDINATOR {
                return Err(NodeError::old_coordinator());
            }
            self.is_welcomed = true;
            // The first one asks the coordinator to expect more.
            self.send_heartbeat();
        }
        Ok(())
    }

    fn count_tick(&mut self) -> Result<(), NodeError> {
        self.tick.as_mut().reset(Instant::now() + TICK);
        self.ticks_since_sent += 1;
        self.ticks_since_heard += 1;
        if self.ticks_since_heard >= DEAD_TICKS {
            return Err(NodeError::broken_link("it has fallen silent"));
        }
        if self.ticks_since_sent.max(self.ticks_since_heard) >= QUIET_TICKS {
            self.send_heartbeat();
        }
        Ok(())
    }

    fn send_heartbeat(&mut self) {
        if self.is_welcomed {
            // One that finds no room goes unanswered, which is noticed in its turn.
            self.send(Command::Heartbeat(v1::Heartbeat {}).into());
        }
    }
}

impl Drop for Link {
    /// Only a close frame tells a host that this end has hung up, and not a proxy on the way.
    fn drop(&mut self) {
        if let Carrier::WebSocket(socket) = &mut self.carrier
            && self.ticks_since_heard < DEAD_TICKS
        {
            site::close(socket);
        }
    }
}

impl Carrier {
    /// `Watch` goes one way, and its welcome is made by this node.
    fn has_heartbeats(&self) -> bool {
        !matches!(self, Self::Watch { .. })
    }

    async fn receive(&mut self) -> Result<PlayResponse, NodeError> {
        let response = match self {
            Self::WebSocket(socket) => Some(site::receive(socket).await?),
            Self::Play { responses, .. } => responses.message().await?,
            Self::Watch { welcome: welcome @ Some(_), .. } => {
                Some(PlayResponse { welcome: welcome.take(), ..Default::default() })
            }
            Self::Watch { updates, .. } => updates.message().await?.map(|watched| match watched.update {
                Some(Update::Stored(stored)) => PlayResponse { entries: vec![stored], ..Default::default() },
                Some(Update::Status(status)) => PlayResponse { status: Some(status), ..Default::default() },
                _ => PlayResponse::default(),
            }),
        };
        response.ok_or_else(|| NodeError::new(ErrorKind::Unreachable, "the coordinator has ended the stream"))
    }
}
