//! A member's handle, and the task behind it.

use std::{path::PathBuf, pin::pin, sync::Arc, time::Duration};

use broadside_node::{Address, ErrorKind, Node, NodeError};
use broadside_proto::v1::{self, room_request::Request};
use tokio::{
    sync::{mpsc, watch},
    time::timeout,
};
use tokio_util::task::AbortOnDropHandle;

use crate::{
    MembershipConfig, NewsReader,
    admission::{AdmittedMember, admit},
    news::MemberLog,
    seating::{OwnSeats, resign},
    visiting::{Greeting, LEFT_ROOM, NOT_MEMBER, RoomVisitor, ends_membership, is_refusal},
};

/// They wait here while the room is being dialled again.
const WAITING_REQUESTS: usize = 32;
/// How long somebody who leaves waits for a room that does not answer.
const LEAVING: Duration = Duration::from_secs(8);

/// A handle to one member of one room. The member is online until the last handle is dropped.
#[derive(Clone, Debug)]
pub struct Membership {
    log: watch::Sender<MemberLog>,
    requests: mpsc::Sender<Request>,
    address: Address,
    data: PathBuf,
    _task: Arc<AbortOnDropHandle<()>>,
}

impl Membership {
    /// Enters the room, as the same member as before if the data folder holds one. That one waits for a
    /// server that is down. With `come_back` it returns before the owner has answered.
    pub async fn enter(config: MembershipConfig) -> Result<Self, NodeError> {
        let AdmittedMember { file, visitor, greeting } = admit(&config).await?;
        let log = watch::Sender::new(MemberLog::new(greeting.you.clone(), greeting.room.clone()));
        let (requests, waiting) = mpsc::channel(WAITING_REQUESTS);
        let (address, data) = (config.address.clone(), config.data.clone());
        let gets_ready = !config.player.is_person();
        let mut seats = OwnSeats::new(config, file, log.clone(), requests.clone());
        let publisher = log.clone();
        let task = tokio::spawn(async move {
            let mut staying = pin!(stay(visitor, greeting, &publisher, waiting, gets_ready));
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
            if is_refusal(&error) {
                let nodes = publisher.borrow().nodes();
                resign(nodes).await;
            }
            seats.close(ends_membership(&error));
            let has_left =
                error.code() == LEFT_ROOM || (error.code() == NOT_MEMBER && publisher.borrow().is_leaving);
            publisher.send_modify(|log| log.end = Some(if has_left { Ok(()) } else { Err(error) }));
        });
        Ok(Self { log, requests, address, data, _task: AbortOnDropHandle::new(task).into() })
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

    /// A spectator of the room's present game.
    pub async fn watch(&self) -> Result<Node, NodeError> {
        let game = self.room().playing.and_then(|game| game.game.parse().ok());
        let game = game.ok_or_else(|| NodeError::new(ErrorKind::NoSuchGame, "no game is under way"))?;
        Node::watch(self.address.clone(), game, Some(&self.data)).await
    }

    /// Sends a request, as soon as the room answers. Any refusal comes with the news.
    pub fn send(&self, request: Request) {
        if self.requests.try_send(request).is_err() {
            let (reason, code) =
                ("the room is not taking requests just now".into(), "roomUnavailable".into());
            let refused = v1::Refused { reason, code, ..Default::default() };
            self.log.send_modify(|log| log.hear(v1::room_event::Event::Refused(refused)));
        }
    }

    /// Resigns any game that is under way, and leaves the room for good.
    pub async fn leave(&self) {
        if self.you().member == 0 {
            return;
        }
        // First, or the room would have the seat dropped.
        let nodes = self.log.borrow().nodes();
        resign(nodes).await;
        self.log.send_modify(|log| log.is_leaving = true);
        self.send(Request::Leave(true));
        if timeout(LEAVING, self.log.subscribe().wait_for(|log| log.end.is_some())).await.is_err() {
            tracing::warn!("the room has not answered, and still counts you as a member who is offline");
        }
    }
}

/// Keeps a visit up, and gives the reason why there can be no more.
async fn stay(
    mut visitor: RoomVisitor,
    mut greeting: Greeting,
    log: &watch::Sender<MemberLog>,
    mut requests: mpsc::Receiver<Request>,
    mut gets_ready: bool,
) -> NodeError {
    loop {
        let Greeting { mut link, you, room } = greeting;
        if you.member == 0 && !you.returning {
            let cause = "you are no longer a member of this room";
            return NodeError::new(ErrorKind::Removed, cause).with_code(NOT_MEMBER);
        }
        log.send_modify(|log| (log.you, log.room, log.is_reconnecting) = (you, room, false));
        if log.borrow().is_leaving {
            link.send(Request::Leave(true));
        }
        let cause = loop {
            // With a name, a later hello would bring back somebody who has left.
            if log.borrow().you.member > 0 && !std::mem::take(&mut visitor.hello.name).is_empty() {
                first_requests(&log.borrow(), std::mem::take(&mut gets_ready)).for_each(|one| link.send(one));
            }
            tokio::select! {
                event = visitor.receive(&mut link) => match event {
                    Ok(event) => log.send_modify(|log| log.hear(event)),
                    Err(cause) => break cause,
                },
                Some(request) = requests.recv() => link.send(request),
            }
        };
        drop(link);
        log.send_modify(|log| log.is_reconnecting = !is_refusal(&cause));
        greeting = match visitor.visit_again(cause).await {
            Ok(greeting) => greeting,
            Err(error) => return error,
        };
        log.send_modify(|log| log.revisits += 1);
    }
}

/// A member who is back may have been at another front end before.
fn first_requests(log: &MemberLog, gets_ready: bool) -> impl Iterator<Item = Request> + use<> {
    let own = log.room.members.iter().find(|member| member.id == log.you.member);
    let is_idle = log.you.tickets.is_empty() && own.is_some_and(|own| !own.ready);
    let keeps_own_seat = own.is_some_and(|own| own.kept).then_some(Request::KeepSeat(false));
    keeps_own_seat.into_iter().chain((gets_ready && is_idle).then_some(Request::Ready(true)))
}
