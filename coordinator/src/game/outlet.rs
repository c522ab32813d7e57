//! A game's way to one seat's stream.
//!
//! While a stream keeps up, its task lends its line to the game, which then reads and writes all
//! its seats in one go and wakes none of their tasks. For anything else, such as a full window, a
//! read from the store, a refusal or a heartbeat, the game rings, and the task takes the line back.

use std::{
    collections::VecDeque,
    mem,
    sync::Arc,
    task::{Context, Poll, ready},
};

use broadside_proto::v1::play_request::Command;
use futures_util::task::AtomicWaker;
use parking_lot::{Mutex, MutexGuard};
use tokio::sync::Notify;
use tonic::Status;

use super::{FeedReader, reader::Messages};
use crate::{
    line::{Aside, CallerInput, Line},
    table::CommandRefusal,
};

/// What a game leaves to the task of one seat's stream.
#[derive(Debug)]
pub(crate) enum StreamNotice {
    Heard(Aside),
    Refusal(CommandRefusal),
    End(Status),
}

#[derive(Clone, Debug)]
pub(crate) struct Outlet(Arc<SharedOutlet>);

#[derive(Debug)]
struct SharedOutlet {
    state: Mutex<OutletState>,
    bell: Notify,
    game: Arc<AtomicWaker>,
}

#[derive(Debug, Default)]
struct OutletState {
    notices: VecDeque<StreamNotice>,
    lent: Option<(FeedReader, Box<dyn Line>)>,
    has_had_command: bool,
}

/// The game's side.
impl Outlet {
    /// `game` is woken whenever the line is lent.
    pub(super) fn new(game: Arc<AtomicWaker>) -> Self {
        Self(Arc::new(SharedOutlet { state: Mutex::default(), bell: Notify::new(), game }))
    }

    /// Nothing is read while a notice waits, so a caller that never reads holds up itself alone.
    pub(super) fn poll_command(&self, context: &mut Context<'_>) -> Poll<Option<Command>> {
        let mut state = self.state();
        let OutletState { notices, lent, has_had_command } = &mut *state;
        let Some((_, line)) = lent.as_mut().filter(|_| notices.is_empty()) else { return Poll::Pending };
        notices.push_back(match ready!(line.poll_receive(context)) {
            Ok(CallerInput::Command(command)) => {
                *has_had_command = true;
                return Poll::Ready(command);
            }
            Ok(CallerInput::Aside(aside)) => StreamNotice::Heard(aside),
            Err(status) => StreamNotice::End(status),
        });
        self.0.bell.notify_one();
        Poll::Pending
    }

    /// Brings the seat up to date with the feed, or has its task do so.
    pub(super) fn deliver(&self, messages: &mut Messages) {
        let is_done = self.state().lent.as_mut().is_some_and(|(reader, line)| {
            !reader.has_news()
                || line.has_room()
                    && reader.take_message(messages, &**line).is_some_and(|message| line.send_now(message))
        });
        if !is_done {
            self.0.bell.notify_one();
        }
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

    pub(crate) fn lend(&self, reader: FeedReader, line: Box<dyn Line>) {
        self.state().lent = Some((reader, line));
        self.0.game.wake();
    }

    pub(crate) fn take_back(&self) -> (FeedReader, Box<dyn Line>) {
        self.state().lent.take().expect("only what was lent is taken back")
    }

    /// Completes when the game has left something to the task, now or since the last call.
    pub(crate) async fn rung(&self) {
        self.0.bell.notified().await;
    }

    /// Whether the game has read a command since this was last asked.
    pub(crate) fn take_sign_of_life(&self) -> bool {
        mem::take(&mut self.state().has_had_command)
    }

    pub(crate) fn probe(&self) {
        self.state().lent.iter_mut().for_each(|(_, line)| line.probe());
    }

    fn state(&self) -> MutexGuard<'_, OutletState> {
        self.0.state.lock()
    }
}
