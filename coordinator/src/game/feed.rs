//! What a game shows to all its readers. Each has its own cursor, so a slow one costs the game nothing.

use std::collections::VecDeque;

use broadside_proto::{
    SeatNumber,
    v1::{Phase, Status},
};
use bytes::Bytes;

use crate::table::{StoredEntry, Table};

/// A reader that is further behind than this reads from the store.
const TAIL_BYTES: usize = 6 * 1024;
const TAIL_ENTRIES: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Feed {
    /// The length of the log, all of it synced.
    pub length: u32,
    pub closed: bool,
    /// True of the log at this length.
    pub status: Option<Status>,
    pub statuses_shown: u32,
    tail: VecDeque<Bytes>,
    tail_bytes: usize,
    /// The seats that only watch, while the last entry is a salvo that they can wait for.
    idle_seats: SeatSet,
    pub ghosts: SeatSet,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SeatSet(u16);

impl SeatSet {
    fn of(seats: impl Iterator<Item = SeatNumber>) -> Self {
        Self(seats.fold(0, |bits, seat| bits | 1 << seat.index()))
    }

    /// `None`, a watcher, is in no set.
    pub(super) fn has(self, seat: Option<SeatNumber>) -> bool {
        seat.is_some_and(|seat| self.0 & (1 << seat.index()) != 0)
    }
}

impl Feed {
    pub(super) fn extend(&mut self, entries: Vec<StoredEntry>, table: &Table) {
        self.tail_bytes += entries.iter().map(|stored| stored.entry.len()).sum::<usize>();
        self.tail.extend(entries.into_iter().map(|stored| stored.entry));
        while (self.tail_bytes > TAIL_BYTES || self.tail.len() > TAIL_ENTRIES)
            && let Some(oldest) = self.tail.pop_front()
        {
            self.tail_bytes -= oldest.len();
        }
        self.length = table.seq();
        self.status = None;
        self.idle_seats = SeatSet::of(table.idle_seats());
        self.ghosts = SeatSet::of(table.ghosts());
        self.closed = table.phase() == Phase::Closed;
    }

    /// A status is never sent before its entry, so a slow barrier is no longer held back from anybody.
    pub(super) fn show(&mut self, status: Status) {
        self.status = Some(status);
        self.statuses_shown = self.statuses_shown.wrapping_add(1);
        self.idle_seats = SeatSet::default();
    }

    /// How far the seat, or a watcher, is to read for now.
    pub(super) fn length_for(&self, seat: Option<SeatNumber>) -> u32 {
        self.length - u32::from(self.idle_seats.has(seat))
    }

    /// The entries after `after` and up to `until`, if the tail reaches back that far.
    pub(super) fn entries(&self, after: u32, until: u32) -> Option<Vec<Bytes>> {
        let before_tail = self.length - self.tail.len() as u32;
        let start = after.checked_sub(before_tail)?;
        Some(self.tail.range(start as usize..(until - before_tail) as usize).cloned().collect())
    }
}
