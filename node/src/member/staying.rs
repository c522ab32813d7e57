//! Keeps a member's visit up: it hears the room, and sends what waits in the outbox.

use crate::{NodeError, link::RoomLink};
use broadside_proto::v1::room_request::Request;
use tokio::{sync::watch, time::timeout};

use super::{
    news::MemberLog,
    seating::LAST_WORDS,
    visiting::{Greeting, NOT_MEMBER, PLACE_TAKEN, RoomVisitor, is_missing, is_refusal, refusal},
};

/// Gives the reason why there can be no more visits.
pub(super) async fn stay(
    mut visitor: RoomVisitor,
    mut greeting: Greeting,
    log: &watch::Sender<MemberLog>,
    gets_ready: bool,
) -> NodeError {
    loop {
        let Greeting { link, you, room } = greeting;
        if you.member == 0 && !you.returning {
            return refusal(NOT_MEMBER, "you are no longer a member of this room, or not on this device");
        }
        log.send_modify(|log| log.begin_visit(you, room));
        let cause = converse(&mut visitor, link, log, gets_ready).await;
        greeting = match come_again(&visitor, cause, log).await {
            Ok(greeting) => greeting,
            Err(error) => return error,
        };
    }
}

/// Gives what has ended the visit.
async fn converse(
    visitor: &mut RoomVisitor,
    mut link: RoomLink,
    log: &watch::Sender<MemberLog>,
    gets_ready: bool,
) -> NodeError {
    let mut changes = log.subscribe();
    loop {
        // With a name or a key, a later hello would try to bring back somebody who has left.
        if log.borrow().you.member > 0 && !std::mem::take(&mut visitor.hello.name).is_empty() {
            visitor.hello.link_key.clear();
            log.send_modify(|log| settle_in(log, gets_ready));
        }
        log.send_if_modified(|log| {
            log.outbox.take_unsent().into_iter().for_each(|request| link.send(request));
            false
        });
        tokio::select! {
            event = visitor.receive(&mut link) => match event {
                Ok(event) => log.send_modify(|log| log.hear(event)),
                Err(cause) => return cause,
            },
            _ = changes.changed() => {}
        }
    }
}

/// A member who is back may have been at another front end before.
fn settle_in(log: &mut MemberLog, gets_ready: bool) {
    let own = log.room.members.iter().find(|member| member.id == log.you.member && !log.you.displaced);
    let Some((is_kept, is_ready)) = own.map(|own| (own.kept, own.ready)) else { return };
    if is_kept {
        log.ask(Request::KeepSeat(false));
    }
    if gets_ready && !is_ready && log.you.tickets.is_empty() {
        log.ask(Request::Ready(true));
    }
}

async fn come_again(
    visitor: &RoomVisitor,
    cause: NodeError,
    log: &watch::Sender<MemberLog>,
) -> Result<Greeting, NodeError> {
    if cause.code() == PLACE_TAKEN {
        // The room may have heard the end of the last game before its node has.
        _ = timeout(LAST_WORDS, play_out(log)).await;
        return Err(cause);
    }
    // Another hello would take the place back, which only the member may decide.
    if log.borrow().you.displaced && !is_refusal(&cause) {
        play_out(log).await;
        return Err(refusal(PLACE_TAKEN, "another device has taken your place in this room"));
    }
    log.send_modify(|log| log.is_reconnecting = !is_refusal(&cause));
    match visitor.visit_again(cause).await {
        Err(cause) if is_missing(&cause) => {
            tracing::warn!("{cause}; your place is kept, and the room is looked for now and then");
            log.send_modify(|log| {
                log.is_reconnecting = true;
                log.tell(&cause);
            });
            visitor.await_repair().await
        }
        greeted => greeted,
    }
}

async fn play_out(log: &watch::Sender<MemberLog>) {
    let nodes = log.borrow().nodes();
    for node in nodes {
        // Whatever went wrong comes with the news.
        _ = node.stopped().await;
    }
}
