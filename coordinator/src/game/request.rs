//! What streams and a game's task say to each other.

use std::collections::BTreeMap;

use broadside_proto::v1::{Game, Hello, PlayRequest, Welcome};
use tokio::{
    runtime::Handle,
    sync::{
        mpsc::{self, error::TrySendError},
        oneshot,
    },
};
use tonic::Status;

use super::{Outlet, Reader};
use crate::quota::Origin;

pub(crate) type Inbox = mpsc::Sender<Request>;
pub(crate) type Reply<T> = oneshot::Sender<Result<T, Status>>;

/// What is large is boxed, since every inbox keeps room for 64 of these.
#[derive(Debug)]
pub(crate) enum Request {
    Hello(Box<Hello>, Origin, Reply<SeatAccess>),
    Watch { after: u32, reply: Reply<WatchAccess> },
    Describe(Reply<Game>),
    Command(Guest, Box<PlayRequest>),
    HangUp(Guest),
}

impl Request {
    /// Answers with an error, if it expects an answer.
    pub(super) fn refuse(self, status: Status) {
        match self {
            Self::Hello(_, _, reply) => drop(reply.send(Err(status))),
            Self::Watch { reply, .. } => drop(reply.send(Err(status))),
            Self::Describe(reply) => drop(reply.send(Err(status))),
            Self::Command(..) | Self::HangUp(_) => {}
        }
    }
}

/// One stream that is attached to a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guest {
    /// A seat may have had several streams, and only its newest counts.
    Player {
        seat: u32,
        stream: u64,
    },
    Watcher,
}

#[derive(Debug)]
pub(crate) struct SeatAccess {
    pub welcome: Welcome,
    pub reader: Reader,
    pub outlet: Outlet,
    pub link: Link,
}

#[derive(Debug)]
pub(crate) struct WatchAccess {
    /// The fleets' names where the watcher starts to read.
    pub names: BTreeMap<u32, String>,
    pub reader: Reader,
    pub link: Link,
}

/// A stream's way to its game. Dropping it hangs up.
#[derive(Debug)]
pub(crate) struct Link {
    pub(super) guest: Guest,
    pub(super) inbox: Inbox,
}

impl Link {
    /// Waits for room in the inbox. If the game's task is gone, the stream hears so from its outlet.
    pub(crate) async fn send(&self, request: Box<PlayRequest>) {
        _ = self.inbox.send(Request::Command(self.guest, request)).await;
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Err(TrySendError::Full(request)) = self.inbox.try_send(Request::HangUp(self.guest))
            && let Ok(runtime) = Handle::try_current()
        {
            let inbox = self.inbox.clone();
            runtime.spawn(async move { drop(inbox.send(request).await) });
        }
    }
}
