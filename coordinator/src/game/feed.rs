//! What a game shows to all its readers. Each pulls at its own pace, with its own cursor, so a
//! slow one costs the game nothing.

use std::{collections::VecDeque, mem, sync::Arc};

use broadside_proto::v1::{Phase, PlayResponse, Status};
use bytes::Bytes;
use tokio::sync::watch;

use crate::{
    framing::frame,
    store::{Log, Stopped, Unreadable},
    table::{Record, Table},
};

/// A reader that is further behind than this reads from the store.
const TAIL_BYTES: usize = 6 * 1024;
const TAIL_ENTRIES: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Feed {
    /// The length of the log, all of it synced.
    length: u32,
    tail: VecDeque<Bytes>,
    tail_bytes: usize,
    /// The newest entries as a whole message of `Play`, for the seats that have all before them.
    newest: Bytes,
    before_newest: u32,
    /// True of the log at this length.
    status: Option<Arc<Status>>,
    /// A bit for each seat that is out, while the last entry is a salvo that they can wait for.
    idle_seats: u16,
    closed: bool,
    /// How many notices the game has sent, so that a stream need not keep looking for one.
    notices: u64,
}

impl Feed {
    pub(super) fn extend(&mut self, records: Vec<Record>, table: &Table) {
        let entries = records.into_iter().map(|record| record.entry).collect();
        let response = PlayResponse { entries, ..PlayResponse::default() };
        self.newest = frame(&response);
        self.before_newest = table.seq() - response.entries.len() as u32;
        self.tail_bytes += response.entries.iter().map(Bytes::len).sum::<usize>();
        self.tail.extend(response.entries);
        while (self.tail_bytes > TAIL_BYTES || self.tail.len() > TAIL_ENTRIES)
            && let Some(oldest) = self.tail.pop_front()
        {
            self.tail_bytes -= oldest.len();
        }
        self.length = table.seq();
        self.status = None;
        self.idle_seats = table.idle_seats().fold(0, |bits, seat| bits | 1 << seat);
        self.closed = table.phase() == Phase::Closed;
    }

    /// A status is never sent before its entry, so a slow barrier is no longer held back from anybody.
    pub(super) fn show(&mut self, status: Status) {
        self.status = Some(Arc::new(status));
        self.idle_seats = 0;
    }

    /// Whether that is news.
    pub(super) fn count_notices(&mut self, sent: u64) -> bool {
        mem::replace(&mut self.notices, sent) != sent
    }

    /// How far the seat is to read for now.
    fn length_for(&self, seat: u32) -> u32 {
        self.length - u32::from(self.idle_seats & (1 << seat) != 0)
    }
}

/// The next entries for one reader, and the status that holds after them.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    pub entries: Vec<Bytes>,
    pub status: Option<Status>,
}

#[derive(Debug)]
pub(crate) struct Reader {
    feed: watch::Receiver<Feed>,
    log: Log,
    /// 0 for a watcher.
    seat: u32,
    cursor: u32,
    /// The status when the reader arrived, until it has read that far.
    greeting: Option<Box<Status>>,
    /// The feed's status that it needs no more.
    seen: Option<Arc<Status>>,
}

impl Reader {
    pub(super) fn new(
        feed: watch::Receiver<Feed>,
        log: Log,
        seat: u32,
        after: u32,
        greeting: Status,
    ) -> Self {
        let seen = feed.borrow().status.clone();
        Self { feed, log, seat, cursor: after, greeting: Some(greeting.into()), seen }
    }

    /// The number of the last entry that it has been given.
    pub(crate) fn cursor(&self) -> u32 {
        self.cursor
    }

    /// Whether it has been given the whole of a closed log.
    pub(crate) fn is_finished(&self) -> bool {
        let feed = self.feed.borrow();
        feed.closed && self.cursor == feed.length
    }

    /// Completes when `take` may have more. It is cancel-safe.
    pub(crate) async fn changed(&mut self) -> Result<(), Stopped> {
        self.feed.changed().await.map_err(|_| Stopped)
    }

    /// How many notices the game has sent to all its seats.
    pub(crate) fn notices_sent(&self) -> u64 {
        self.feed.borrow().notices
    }

    /// What `take` would give, as a message of `Play`, in the usual case that it is the same for
    /// many seats and has been encoded once for them all.
    pub(crate) fn take_encoded(&mut self) -> Option<Bytes> {
        let feed = self.feed.borrow();
        let lacks_newest = self.cursor == feed.before_newest && self.cursor < feed.length;
        let is_usual = feed.length_for(self.seat) == feed.length && feed.status.is_none();
        (lacks_newest && is_usual && self.greeting.is_none()).then(|| {
            self.cursor = feed.length;
            feed.newest.clone()
        })
    }

    /// What is there for this reader now, or the first part of it. It may be nothing.
    pub(crate) async fn take(&mut self) -> Result<Batch, Unreadable> {
        let entries = match self.take_from_tail() {
            Ok(entries) => entries,
            Err(until) => {
                self.feed.mark_changed();
                Box::pin(self.log.read(self.cursor, until)).await?
            }
        };
        self.cursor += entries.len() as u32;
        Ok(Batch { entries, status: self.take_status() })
    }

    /// If the tail does not reach back far enough, the error is how far to read from the store.
    fn take_from_tail(&mut self) -> Result<Vec<Bytes>, u32> {
        let feed = self.feed.borrow_and_update();
        // A welcome promises the whole log.
        let until = if self.greeting.is_some() { feed.length } else { feed.length_for(self.seat) };
        let until = until.max(self.cursor);
        let before_tail = feed.length - feed.tail.len() as u32;
        let start = self.cursor.checked_sub(before_tail).ok_or(until)?;
        Ok(feed.tail.range(start as usize..(until - before_tail) as usize).cloned().collect())
    }

    fn take_status(&mut self) -> Option<Status> {
        let greeting = self.greeting.take_if(|greeting| greeting.seq <= self.cursor);
        let feed = self.feed.borrow();
        let is_news =
            |status: &&Arc<Status>| !self.seen.as_ref().is_some_and(|seen| Arc::ptr_eq(seen, status));
        match feed.status.as_ref().filter(|status| status.seq == self.cursor).filter(is_news) {
            Some(status) => Some(Status::clone(self.seen.insert(status.clone()))),
            None => greeting.filter(|greeting| greeting.seq == self.cursor).map(|greeting| *greeting),
        }
    }
}
