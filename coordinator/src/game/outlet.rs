//! A game's way to one seat's stream.
//!
//! While a stream keeps up, its task lends its sending half to the game, which then writes to all
//! its seats in one go and wakes none of their tasks. For anything that could take time, such as a
//! full window, a read from the store or a notice, the game rings, and the task takes it back.

use std::{collections::VecDeque, future::poll_fn, sync::Arc, task::Poll};

use parking_lot::{Mutex, MutexGuard};
use tokio::sync::Notify;
use tonic::Status;

use super::{FeedReader, reader::Messages};
use crate::{
    outbound::{Gone, Outbound},
    table::CommandRefusal,
};

/// A seat that leaves this many refusals unread loses its stream.
const UNREAD_REFUSALS: usize = 256;

/// What a game tells one seat alone.
#[derive(Debug)]
pub(crate) enum StreamNotice {
    Refusal(CommandRefusal),
    End(Status),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Outlet(Arc<SharedOutlet>);

#[derive(Debug, Default)]
struct SharedOutlet {
    state: Mutex<OutletState>,
    bell: Notify,
}

#[derive(Debug, Default)]
struct OutletState {
    notices: VecDeque<StreamNotice>,
    lent: Option<(FeedReader, Box<dyn Outbound>)>,
}

/// The game's side.
impl Outlet {
    /// Brings the seat up to date with the feed, or has its task do so.
    pub(super) fn deliver(&self, messages: &mut Messages) {
        let is_done = self.state().lent.as_mut().is_some_and(|(reader, outbound)| {
            !reader.has_news()
                || outbound.has_room()
                    && reader
                        .take_message(messages, &**outbound)
                        .is_some_and(|message| outbound.send_now(message))
        });
        if !is_done {
            self.0.bell.notify_one();
        }
    }

    pub(super) fn takes_refusals(&self) -> bool {
        self.state().notices.len() < UNREAD_REFUSALS
    }

    pub(super) fn notify(&self, notice: StreamNotice) {
        self.state().notices.push_back(notice);
        self.0.bell.notify_one();
    }
}

/// The stream's side.
impl Outlet {
    pub(crate) fn next_notice(&self) -> Option<StreamNotice> {
        self.state().notices.pop_front()
    }

    pub(crate) fn lend(&self, reader: FeedReader, outbound: Box<dyn Outbound>) {
        self.state().lent = Some((reader, outbound));
    }

    pub(crate) fn take_back(&self) -> (FeedReader, Box<dyn Outbound>) {
        self.state().lent.take().expect("only what was lent is taken back")
    }

    /// Completes when the game has left something to the task, now or since the last call.
    pub(crate) async fn rung(&self) {
        self.0.bell.notified().await;
    }

    /// Completes when the caller of the lent stream is gone.
    pub(crate) async fn gone(&self) -> Gone {
        poll_fn(|context| match &mut self.state().lent {
            Some((_, outbound)) => outbound.poll_gone(context),
            None => Poll::Pending,
        })
        .await
    }

    fn state(&self) -> MutexGuard<'_, OutletState> {
        self.0.state.lock()
    }
}
