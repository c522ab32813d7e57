//! What streams and a game's task say to each other.

use std::collections::BTreeMap;

use broadside_proto::{
    FleetName, SeatNumber,
    v1::{Game, Hello, Welcome},
};
use tokio::{
    runtime::Handle,
    sync::{
        mpsc::{self, error::TrySendError},
        oneshot, watch,
    },
};
use tonic::Status;

use super::{FeedReader, Outlet};
use crate::{
    failure::shutting_down,
    line::LineEnd,
    quota::Origin,
    store::{GameLog, GameSummary},
    table::{Reservation, Steer},
};

pub(crate) type Inbox = mpsc::Sender<GameRequest>;
pub(crate) type GameReply<T> = oneshot::Sender<Result<T, Status>>;

/// What is large is boxed, since every inbox keeps room for 64 of these.
#[derive(Debug)]
pub(crate) enum GameRequest {
    Hello {
        hello: Box<Hello>,
        protocol: u32,
        origin: Origin,
        reply: GameReply<SeatAccess>,
    },
    Watch {
        after: u32,
        origin: Origin,
        reply: GameReply<WatchAccess>,
    },
    Describe {
        origin: Origin,
        reply: GameReply<GameSummary>,
    },
    Order(Box<GameOrder>, GameReply<()>),
    Follow(GameReply<Follower>),
    /// The reply has the log's length too.
    ClosedLog(GameReply<(GameLog, u32)>),
    HangUp(StreamId, LineEnd),
}

/// What a room or the operator tells a game.
#[derive(Clone, Debug)]
pub(crate) enum GameOrder {
    Reserve(Reservation),
    Steer(Steer),
    Appoint(Option<FleetName>),
    AdmitOnly(Option<Vec<Vec<u8>>>),
    Close,
}

impl GameRequest {
    /// The address that names the game's code with this request.
    pub(super) fn origin(&self) -> Origin {
        match self {
            Self::Hello { origin, .. } | Self::Watch { origin, .. } | Self::Describe { origin, .. } => {
                *origin
            }
            _ => Origin::Uncounted,
        }
    }

    /// Answers with an error, if it expects an answer.
    pub(super) fn refuse(self, status: Status) {
        match self {
            Self::Hello { reply, .. } => drop(reply.send(Err(status))),
            Self::Watch { reply, .. } => drop(reply.send(Err(status))),
            Self::Describe { reply, .. } => drop(reply.send(Err(status))),
            Self::Order(_, reply) => drop(reply.send(Err(status))),
            Self::Follow(reply) => drop(reply.send(Err(status))),
            Self::ClosedLog(reply) => drop(reply.send(Err(status))),
            Self::HangUp(..) => {}
        }
    }
}

/// One stream that is attached to a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StreamId {
    /// A seat may have had several streams, and only its newest counts.
    Seat {
        seat: SeatNumber,
        serial: u64,
    },
    Watcher,
    Follower,
}

#[derive(Debug)]
pub(crate) struct SeatAccess {
    pub welcome: Welcome,
    pub reader: FeedReader,
    pub outlet: Outlet,
    pub attachment: Attachment,
}

#[derive(Debug)]
pub(crate) struct WatchAccess {
    /// The fleets' names where the watcher starts to read.
    pub names: BTreeMap<u32, String>,
    pub reader: FeedReader,
    pub attachment: Attachment,
}

/// A room's view of a game. Rounds and moves do not wake it.
#[derive(Debug)]
pub struct Follower {
    pub(super) outline: watch::Receiver<Game>,
    pub(super) _attachment: Attachment,
}

impl Follower {
    /// The phase and the seats, as they are on disk. Its status has `offline`, `away`, `steering`
    /// and `stopped`. Before and after play it has `waiting_for`, which after the close names the
    /// fleets that may not have heard of it.
    pub fn game(&self) -> Game {
        self.outline.borrow().clone()
    }

    /// Completes when [`game`](Self::game) has changed since the last call, and fails when the
    /// coordinator stops. It is cancel-safe.
    pub async fn changed(&mut self) -> Result<(), Status> {
        self.outline.changed().await.map_err(|_| shutting_down())
    }
}

/// A stream's hold on its game. Dropping it hangs up.
#[derive(Debug)]
pub(crate) struct Attachment {
    pub(super) stream: StreamId,
    pub(super) inbox: Inbox,
    pub end: LineEnd,
}

impl Drop for Attachment {
    fn drop(&mut self) {
        if let Err(TrySendError::Full(request)) =
            self.inbox.try_send(GameRequest::HangUp(self.stream, self.end))
            && let Ok(runtime) = Handle::try_current()
        {
            let inbox = self.inbox.clone();
            runtime.spawn(async move { drop(inbox.send(request).await) });
        }
    }
}
