//! Saves that arrive during one commit share the next, and so its one sync.

use std::{mem, sync::mpsc};

use broadside_proto::GameCode;
use rusqlite::Connection;

use super::{RoomRow, RoomStore, StoreResult};
use crate::NewHistory;

pub(super) struct WaitingSave {
    room: RoomRow,
    news: Vec<NewHistory>,
    reply: mpsc::Sender<StoreResult<Vec<GameCode>>>,
}

impl RoomStore {
    /// The room and what it has counted, both or neither. It gives the games whose transcripts can go.
    pub(crate) fn save(&self, room: RoomRow, news: Vec<NewHistory>) -> StoreResult<Vec<GameCode>> {
        let (reply, answer) = mpsc::channel();
        let is_first = {
            let mut waiting = self.waiting.lock();
            waiting.push(WaitingSave { room, news, reply });
            waiting.len() == 1
        };
        // The first writes for all who come while it waits for the writer.
        if is_first {
            let mut writer = self.writer.lock();
            let saves = mem::take(&mut *self.waiting.lock());
            commit_and_answer(&mut writer, &saves);
        }
        answer.recv()?
    }
}

fn commit_and_answer(writer: &mut Connection, saves: &[WaitingSave]) {
    match (commit(writer, saves), saves) {
        (Ok(unkept), _) => saves.iter().zip(unkept).for_each(|(save, games)| _ = save.reply.send(Ok(games))),
        (Err(error), [only]) => _ = only.reply.send(Err(error)),
        // One room's failure is not to be the others'.
        (Err(_), _) => saves.chunks(1).for_each(|alone| commit_and_answer(writer, alone)),
    }
}

fn commit(writer: &mut Connection, saves: &[WaitingSave]) -> StoreResult<Vec<Vec<GameCode>>> {
    let all = writer.transaction()?;
    let unkept = saves.iter().map(|save| save.room.write(&all, &save.news)).collect::<StoreResult<_>>()?;
    all.commit()?;
    Ok(unkept)
}

#[cfg(test)]
mod tests {
    use std::{thread, time::Duration};

    use broadside_coordinator::ClientAddress;

    use super::*;
    use crate::{RoomLimits, RoomState};

    /// Saves the rooms 0 to 7 while the writer is busy, and says which were saved.
    fn save_at_once(store: &RoomStore) -> [bool; 8] {
        let save = |number| {
            let code = GameCode::from_number(number as u64);
            let room = RoomState::new(code, [0; 32], RoomLimits::default(), Duration::ZERO);
            store.save(RoomRow::of(&room, ClientAddress(None), None), Vec::new()).is_ok()
        };
        thread::scope(|threads| {
            let busy = store.writer.lock();
            let saving: [_; 8] = std::array::from_fn(|number| threads.spawn(move || save(number)));
            while store.waiting.lock().len() < saving.len() {
                thread::yield_now();
            }
            drop(busy);
            saving.map(|one| one.join().unwrap())
        })
    }

    #[test]
    fn saves_that_come_together_write_each_page_once() {
        let folder = tempfile::tempdir().unwrap();
        let store = RoomStore::open(Some(folder.path())).unwrap();
        store.settle();
        assert_eq!((save_at_once(&store), store.count().unwrap()), ([true; 8], 8));
        // Alone, each would write a page of the table and one of each of its indexes.
        let journal = |row: &rusqlite::Row| row.get::<_, u32>(1);
        let pages = store.writer.lock().query_row("PRAGMA wal_checkpoint", [], journal).unwrap();
        assert!(pages < 2 * 8, "{pages}");
    }

    #[test]
    fn a_save_that_fails_spoils_no_other() {
        let (store, code) = (RoomStore::open(None).unwrap(), GameCode::from_number(2));
        let fail =
            format!("BEFORE INSERT ON rooms WHEN new.code = '{code}' BEGIN SELECT raise(FAIL, 'no'); END");
        store.writer.lock().execute_batch(&format!("CREATE TRIGGER one {fail}")).unwrap();
        assert_eq!(save_at_once(&store), std::array::from_fn(|number| number != 2));
        assert_eq!(store.count().unwrap(), 7);
    }
}
