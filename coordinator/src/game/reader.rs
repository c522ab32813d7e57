//! One stream's place in a game's feed.

use std::any::{Any, TypeId};

use broadside_proto::{
    SeatNumber,
    v1::{PlayResponse, Status},
};
use bytes::Bytes;
use tokio::sync::watch;

use super::feed::Feed;
use crate::{
    line::Line,
    store::{GameLog, Stopped, Unreadable},
};

/// The next entries for one reader, and the status that holds after them.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    pub entries: Vec<Bytes>,
    pub status: Option<Status>,
}

#[derive(Debug)]
pub(crate) struct FeedReader {
    feed: watch::Receiver<Feed>,
    log: GameLog,
    /// `None` for a watcher.
    seat: Option<SeatNumber>,
    cursor: u32,
    /// The status when the reader arrived, until it has read that far.
    greeting: Option<Box<Status>>,
    /// How many of the feed's statuses it needs no more.
    statuses_seen: u32,
}

/// What a reader lacks of the feed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Gap {
    after: u32,
    until: u32,
    status: bool,
}

/// The messages of `Play` for one state of the feed, each encoded once for all seats that lack the
/// same and have the same transport.
#[derive(Debug, Default)]
pub(super) struct Messages(Vec<((Gap, TypeId), Bytes)>);

impl Messages {
    fn filling(&mut self, gap: Gap, feed: &Feed, line: &dyn Line) -> Option<&Bytes> {
        let key = (gap, (line as &dyn Any).type_id());
        if let Some(index) = self.0.iter().position(|(known, _)| *known == key) {
            return Some(&self.0[index].1);
        }
        let entries = feed.entries(gap.after, gap.until)?;
        let status = feed.status.as_ref().filter(|_| gap.status).cloned();
        let message = line.frame(&PlayResponse { entries, status, ..PlayResponse::default() });
        Some(&self.0.push_mut((key, message)).1)
    }
}

impl FeedReader {
    pub(super) fn new(
        feed: watch::Receiver<Feed>,
        log: GameLog,
        seat: Option<SeatNumber>,
        after: u32,
        greeting: Status,
    ) -> Self {
        let statuses_seen = feed.borrow().statuses_shown;
        Self { feed, log, seat, cursor: after, greeting: Some(greeting.into()), statuses_seen }
    }

    /// The number of the last entry that it has been given.
    pub(crate) fn cursor(&self) -> u32 {
        self.cursor
    }

    /// How many entries the log has now.
    pub(crate) fn log_length(&self) -> u32 {
        self.feed.borrow().length
    }

    /// Whether it has been given the whole of a closed log.
    pub(crate) fn is_finished(&self) -> bool {
        let feed = self.feed.borrow();
        feed.closed && self.cursor == feed.length
    }

    /// Whether its seat is sunk, and fires on.
    pub(crate) fn is_of_ghost(&self) -> bool {
        self.feed.borrow().ghosts.has(self.seat)
    }

    /// Whether `take` would give anything.
    pub(crate) fn has_news(&self) -> bool {
        let gap = self.gap(&self.feed.borrow());
        gap.after < gap.until || gap.status || self.greeting.is_some()
    }

    /// Completes when `take` may have more. It is cancel-safe.
    pub(crate) async fn changed(&mut self) -> Result<(), Stopped> {
        self.feed.changed().await.map_err(|_| Stopped)
    }

    /// What is there for this reader now, or the first part of it. It may be nothing.
    pub(crate) async fn take(&mut self) -> Result<Batch, Unreadable> {
        self.feed.mark_unchanged();
        let Gap { after, until, .. } = self.gap(&self.feed.borrow());
        let recent = self.feed.borrow().entries(after, until);
        let entries = match recent {
            Some(entries) => entries,
            None => {
                self.feed.mark_changed();
                Box::pin(self.log.read(after, until)).await?
            }
        };
        self.cursor += entries.len() as u32;
        Ok(Batch { entries, status: self.take_status() })
    }

    /// What `take` would give, as a message of `Play`, unless it needs the store or a greeting.
    pub(super) fn take_message<'a>(
        &mut self,
        messages: &'a mut Messages,
        line: &dyn Line,
    ) -> Option<&'a Bytes> {
        if self.greeting.is_some() {
            return None;
        }
        let feed = self.feed.borrow();
        let gap = self.gap(&feed);
        let message = messages.filling(gap, &feed, line)?;
        (self.cursor, self.statuses_seen) = (gap.until, feed.statuses_shown);
        Some(message)
    }

    fn gap(&self, feed: &Feed) -> Gap {
        // A welcome promises the whole log.
        let until = if self.greeting.is_some() { feed.length } else { feed.length_for(self.seat) };
        let status = feed.status.is_some() && self.statuses_seen != feed.statuses_shown;
        Gap { after: self.cursor, until: until.max(self.cursor), status }
    }

    fn take_status(&mut self) -> Option<Status> {
        let greeting = self.greeting.take_if(|greeting| greeting.seq <= self.cursor);
        let feed = self.feed.borrow();
        if self.cursor == feed.length && self.gap(&feed).status {
            self.statuses_seen = feed.statuses_shown;
            return feed.status.clone();
        }
        greeting.filter(|greeting| greeting.seq == self.cursor).map(|greeting| *greeting)
    }
}
