//! What a game tells one seat alone. That is rare, so an empty queue takes next to no room, where
//! a channel would take a kilobyte a seat. The feed wakes the stream that reads it.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tonic::Status;

use crate::table::Refusal;

/// A seat that leaves this many refusals unread loses its stream.
const UNREAD_REFUSALS: usize = 256;

#[derive(Debug)]
pub(crate) enum Notice {
    Refusal(Refusal),
    End(Status),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Notices(Arc<Mutex<VecDeque<Notice>>>);

impl Notices {
    pub(super) fn has_room(&self) -> bool {
        self.queue().len() < UNREAD_REFUSALS
    }

    pub(super) fn push(&self, notice: Notice) {
        self.queue().push_back(notice);
    }

    pub(crate) fn pop(&self) -> Option<Notice> {
        self.queue().pop_front()
    }

    fn queue(&self) -> MutexGuard<'_, VecDeque<Notice>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
