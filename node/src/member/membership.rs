//! A member's handle, and the task behind it.

use std::{pin::pin, sync::Arc, time::Duration};

use crate::{ErrorKind, Node, NodeError, link::RoomLink};
use broadside_proto::{
    GameCode,
    v1::{self, room_request::Request},
};
use tokio::{sync::watch, time::timeout};
use tokio_util::task::AbortOnDropHandle;

use super::{
    MembershipConfig, NewsReader,
    admission::{AdmittedMember, admit},
    news::MemberLog,
    seating::{LAST_WORDS, OwnSeats, resign},
    staying::stay,
    visiting::{LEFT_ROOM, NOT_MEMBER, REMOVED, ROOM_CLOSED, RoomVisitor},
};

/// How long somebody who leaves waits for a room that does not answer.
const LEAVING: Duration = Duration::from_secs(8);

/// A handle to one member of one room. The member is online until the last handle is dropped.
#[derive(Clone, Debug)]
pub struct Membership {
    log: watch::Sender<MemberLog>,
    /// With the member's token, and no wish.
    visitor: RoomVisitor,
    task: Arc<AbortOnDropHandle<()>>,
}

impl Membership {
    /// Enters the room, as the same member as before if the data folder holds one. That one waits for a
    /// server that is down. With `come_back` it returns before the owner has answered.
    pub async fn enter(config: MembershipConfig) -> Result<Self, NodeError> {
        // Or each seat would wait for a place to save it.
        if let Some(path) = &config.transcript {
            broadside_files::check_writable(path).map_err(NodeError::storage("write", path))?;
        }
        let AdmittedMember { file, visitor, greeting } = admit(&config).await?;
        let log = MemberLog::new(greeting.you.clone(), greeting.room.clone(), file.outbox());
        let log = watch::Sender::new(log);
        let mut later = visitor.clone();
        (later.hello.name, later.hello.link_key) = Default::default();
        let gets_ready = !config.player.is_person() && !greeting.room.private;
        let mut seats = OwnSeats::new(config, file, log.clone());
        let publisher = log.clone();
        let task = tokio::spawn(async move {
            let mut staying = pin!(stay(visitor, greeting, &publisher, gets_ready));
            let error = tokio::select! {
                error = &mut staying => error,
                error = seats.follow_tickets() => {
                    tokio::select! {
                        _ = &mut staying => {}
                        () = seats.stand_aside() => {}
                    }
                    error
                }
            };
            let has_left =
                error.code() == LEFT_ROOM || (error.code() == NOT_MEMBER && publisher.borrow().is_leaving);
            // After any other end, the token and the seats may serve again.
            let is_spent = has_left || error.code() == ROOM_CLOSED;
            if is_spent || error.code() == REMOVED {
                let nodes = publisher.borrow().nodes();
                resign(nodes).await;
            }
            publisher.send_modify(|log| {
                log.finish(if has_left { Ok(()) } else { Err(error) });
                log.nodes().iter().for_each(Node::stop);
                seats.close(is_spent);
            });
        });
        Ok(Self { log, visitor: later, task: AbortOnDropHandle::new(task).into() })
    }

    /// The room as it was last heard of.
    pub fn room(&self) -> v1::Room {
        self.log.borrow().room.clone()
    }

    /// The member's own place in it.
    pub fn you(&self) -> v1::You {
        self.log.borrow().you.clone()
    }

    /// A new reader of the news.
    pub fn news(&self) -> NewsReader {
        NewsReader::new(self.log.subscribe())
    }

    /// Whether the member has left, or can stay no longer.
    pub fn has_ended(&self) -> bool {
        self.log.borrow().end.is_some()
    }

    /// Completes when the member has no seat in a game that has yet to close.
    pub async fn await_no_seat(&self) {
        _ = self.log.subscribe().wait_for(|log| log.end.is_some() || log.you.tickets.is_empty()).await;
    }

    /// The member's node in that game, if it runs or has seen the end.
    pub fn seat_in(&self, game: GameCode) -> Option<Node> {
        self.log.borrow().node_in(game).filter(|node| !node.has_stopped() || node.game_over().is_some())
    }

    /// Whether another device with this member's token has taken the seat in that game.
    pub fn is_seated_elsewhere(&self, game: &str) -> bool {
        self.log.borrow().elsewhere.as_ref().is_some_and(|ticket| ticket.game == game)
    }

    /// The member's node, which may still be on its way. `None` once it cannot come.
    pub async fn await_seat_in(&self, game: GameCode) -> Option<Node> {
        let mut log = self.log.subscribe();
        let may_come = || !self.has_ended() && !self.is_seated_elsewhere(game.as_str());
        while self.seat_in(game).is_none() && may_come() && log.changed().await.is_ok() {}
        self.seat_in(game)
    }

    /// A spectator of one of the room's games.
    pub async fn watch(&self, game: GameCode) -> Result<Node, NodeError> {
        self.visitor.watch(game).await
    }

    /// One more visit as this member, for a page that is never given the token.
    pub async fn visit(&self) -> Result<RoomLink, NodeError> {
        self.visitor.dial().await
    }

    /// Goes offline without resigning, whoever else holds a handle. The seats can then be taken back.
    pub async fn stop(&self) {
        self.task.abort();
        let nodes = self.log.borrow().nodes();
        for node in nodes {
            node.stop();
            // A failure in its last moment shows again when the seat is resumed.
            _ = node.stopped().await;
        }
    }

    /// Sends a request, which takes effect once, or else comes back with the news as a refusal.
    pub fn send(&self, request: Request) {
        self.log.send_modify(|log| log.ask(request));
    }

    /// For one who quits: gives the room a moment to answer what was sent last.
    pub async fn finish_sending(&self) {
        if timeout(LAST_WORDS, self.log.subscribe().wait_for(|log| log.outbox.is_empty())).await.is_err() {
            tracing::warn!(
                "the room has not answered all that you sent: the same command takes that up again"
            );
        }
    }

    /// Resigns any game that is under way, and leaves the room for good.
    pub async fn leave(&self) -> Result<(), NodeError> {
        if self.you().member == 0 {
            return Ok(());
        }
        // First, or the room would have the seat dropped.
        let nodes = self.log.borrow().nodes();
        resign(nodes).await;
        self.log.send_modify(|log| log.is_leaving = true);
        self.send(Request::Leave(true));
        _ = timeout(LEAVING, self.log.subscribe().wait_for(|log| log.end.is_some())).await;
        self.log.borrow().end.clone().unwrap_or_else(|| {
            let cause =
                "the room does not answer, so you may not have left it: enter again later, and leave then";
            Err(NodeError::new(ErrorKind::Unreachable, cause))
        })
    }
}
