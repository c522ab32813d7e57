//! Logs that end with the process.

use std::{collections::VecDeque, sync::Arc};

use broadside_proto::GameCode;
use bytes::Bytes;
use parking_lot::Mutex;

use super::CHUNK_BYTES;
use crate::table::StoredEntry;

/// Room for the longest game that the rules allow, which logs under 3 MiB.
const SHELF_BYTES: usize = 4 * 1024 * 1024;

#[derive(Clone, Debug, Default)]
pub(crate) struct MemoryLog(Arc<Mutex<Vec<StoredEntry>>>);

impl MemoryLog {
    pub(super) fn entries(&self) -> Vec<StoredEntry> {
        self.0.lock().clone()
    }

    pub(super) fn append(&self, entries: &[StoredEntry]) {
        self.0.lock().extend_from_slice(entries);
    }

    pub(super) fn read(&self, after: u32, until: u32) -> Vec<Bytes> {
        let mut bytes = 0;
        let log = self.0.lock();
        let entries = log[after as usize..until as usize].iter().map(|stored| stored.entry.clone());
        let has_room = |entry: &Bytes| {
            let had_room = bytes < CHUNK_BYTES;
            bytes += entry.len();
            had_room
        };
        entries.take_while(has_room).collect()
    }

    fn bytes(&self) -> usize {
        let size =
            |stored: &StoredEntry| size_of::<StoredEntry>() + stored.entry.len() + stored.private.len();
        self.0.lock().iter().map(size).sum()
    }
}

/// The logs of the games that have no task, as many of the latest as fit in `SHELF_BYTES`.
#[derive(Debug, Default)]
pub(crate) struct Shelf(Mutex<VecDeque<Shelved>>);

#[derive(Debug)]
struct Shelved {
    code: GameCode,
    log: MemoryLog,
    bytes: usize,
}

impl Shelf {
    pub(super) fn take(&self, code: GameCode) -> MemoryLog {
        let mut shelf = self.0.lock();
        let place = shelf.iter().position(|shelved| shelved.code == code);
        place.and_then(|place| shelf.remove(place)).map(|shelved| shelved.log).unwrap_or_default()
    }

    pub(super) fn put(&self, code: GameCode, log: MemoryLog) {
        let bytes = log.bytes();
        let mut shelf = self.0.lock();
        shelf.push_back(Shelved { code, log, bytes });
        let mut total: usize = shelf.iter().map(|shelved| shelved.bytes).sum();
        while total > SHELF_BYTES
            && let Some(oldest) = shelf.pop_front()
        {
            total -= oldest.bytes;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_game_makes_room_on_the_shelf() {
        let shelf = Shelf::default();
        let codes = [1, 2, 3].map(GameCode::from_number);
        for code in codes {
            let log = MemoryLog::default();
            log.append(&[StoredEntry { entry: vec![0; SHELF_BYTES / 3].into(), private: Box::default() }]);
            shelf.put(code, log);
        }
        assert_eq!(codes.map(|code| shelf.take(code).entries().len()), [0, 1, 1]);
    }
}
