//! A node's events, kept once for any number of readers. Each reader has only a cursor, so a slow
//! one costs nothing, and a late one hears the whole game.

use std::sync::Arc;

use broadside_core::aged;
use broadside_proto::v1::{self, PlayerEvent, player_event::Event};
use tokio::{sync::watch, time::Instant};

use crate::{NodeError, Transcript};

#[derive(Debug, Default)]
pub(crate) struct EventLog {
    pub(crate) story: Vec<PlayerEvent>,
    /// With the instant at which its times were true.
    pub(crate) table: Latest<(v1::Table, Instant)>,
    /// The coordinator's refusal, which only matters to those who are reading at the time.
    pub(crate) refusal: Latest<v1::Refused>,
    /// Set before `game_over` is told.
    pub(crate) transcript: Option<Arc<Transcript>>,
    pub(crate) end: Option<Result<(), NodeError>>,
}

/// A value of which readers get only the newest.
#[derive(Debug)]
pub(crate) struct Latest<T> {
    version: u64,
    value: Option<T>,
}

impl<T> Default for Latest<T> {
    fn default() -> Self {
        Self { version: 0, value: None }
    }
}

impl<T> Latest<T> {
    pub(crate) fn get(&self) -> Option<&T> {
        self.value.as_ref()
    }

    pub(crate) fn set(&mut self, value: T) {
        *self = Self { version: self.version + 1, value: Some(value) };
    }

    fn newer_than(&self, seen: &mut u64) -> Option<&T> {
        self.get().filter(|_| std::mem::replace(seen, self.version) < self.version)
    }
}

/// A reader of a node's events: the whole story from `joined`, then whatever happens next.
#[derive(Clone, Debug)]
pub struct Events {
    log: watch::Receiver<EventLog>,
    told: usize,
    table_seen: u64,
    refusal_seen: u64,
}

impl Events {
    pub(crate) fn new(log: watch::Receiver<EventLog>) -> Self {
        let refusal_seen = log.borrow().refusal.version;
        Self { log, told: 0, table_seen: 0, refusal_seen }
    }

    /// The next event, or `None` once the node has stopped and all are told. Cancel-safe.
    pub async fn next(&mut self) -> Option<PlayerEvent> {
        loop {
            if let Some(event) = self.try_next() {
                return Some(event);
            }
            // The node's task holds the sender until it has stopped.
            self.log.changed().await.ok()?;
        }
    }

    /// The next event, or `None` when the reader has caught up.
    pub fn try_next(&mut self) -> Option<PlayerEvent> {
        let log = self.log.borrow_and_update();
        if let Some(event) = log.story.get(self.told) {
            self.told += 1;
            return Some(event.clone());
        }
        if let Some(refused) = log.refusal.newer_than(&mut self.refusal_seen) {
            return Some(Event::Refused(refused.clone()).into());
        }
        let (table, as_of) = log.table.newer_than(&mut self.table_seen)?;
        Some(Event::Table(aged(table.clone(), as_of.elapsed())).into())
    }
}
