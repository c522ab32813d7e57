//! The SQLite file. Every call blocks.

use std::{
    ffi::c_int,
    fs::File,
    path::Path,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use broadside_proto::{
    GameCode,
    chain::sha256,
    v1::{Game, Phase},
};
use prost::Message;
use rusqlite::{
    Connection, OptionalExtension,
    backup::{Backup, StepResult},
    params,
};

use super::{GameSummary, Selection, StoreError, error::DatabaseFault, folder::StoreFolder, format};
use crate::{config::Retention, table::StoredEntry};

/// A transaction deletes no further game after this many entries, so that it needs little room.
const ENTRIES_DELETED_AT_ONCE: usize = 100;
/// A backup copies this many pages between two turns of the games.
const PAGES_COPIED_AT_ONCE: c_int = 256;

#[derive(Debug)]
pub(super) struct Database {
    // Closed before the folder is unlocked.
    connection: Connection,
    folder: StoreFolder,
}

#[derive(Debug)]
pub(super) struct Append {
    pub code: GameCode,
    pub after: u32,
    pub entries: Vec<StoredEntry>,
    pub summary: Option<Box<GameSummary>>,
}

impl Database {
    /// Opens or makes the store. It first deletes the finished games that are past their time, since
    /// on a full disk nothing else could be written.
    pub(super) fn open(folder: &Path, keep_finished: Duration) -> Result<Self, StoreError> {
        let folder = StoreFolder::lock(folder)?;
        let in_file = |fault: DatabaseFault| fault.in_file(&folder.database);
        if !folder.database.exists() {
            format::create(folder.new_draft()?).map_err(in_file)?;
            folder.make_draft_the_database()?;
        }
        let database = Self { connection: format::connect(&folder.database).map_err(in_file)?, folder };
        database.folder.remove_draft();
        if let Err(error) = database.free_space(keep_finished) {
            tracing::warn!(%error, "cannot free the space of old games");
        }
        database.run_even_if_full(format::upgrade)?;
        database.folder.hold_spare_space();
        Ok(database)
    }

    fn free_space(&self, keep_finished: Duration) -> Result<(), StoreError> {
        // A coordinator may be started just to resume a game, however old.
        let retention = Retention { finished: keep_finished, unfinished: Duration::MAX };
        let mut games = 0;
        while let more @ 1.. = self.delete_some_old_games(retention, |_| false)? {
            games += more;
        }
        if games > 0 {
            tracing::info!(games, "deleted old games");
        }
        let rewritten = self.run(format::make_shrinkable);
        self.run_even_if_full(empty_journal).and(rewritten)
    }

    /// On a full disk, tries again with the spare space and the journal's.
    fn run_even_if_full<T>(
        &self,
        work: impl Fn(&Connection) -> Result<T, DatabaseFault>,
    ) -> Result<T, StoreError> {
        match self.run(&work) {
            Err(StoreError::Full { .. }) => {
                self.folder.release_spare_space();
                self.run(empty_journal).and_then(|()| self.run(work))
            }
            outcome => outcome,
        }
    }

    fn run<T>(&self, work: impl FnOnce(&Connection) -> Result<T, DatabaseFault>) -> Result<T, StoreError> {
        work(&self.connection).map_err(|fault| fault.in_file(&self.folder.database))
    }

    /// From now on SQLite answers as it does on a full disk.
    #[cfg(test)]
    pub(super) fn forbid_growth(&self) {
        self.connection.pragma_update(None, "max_page_count", 1).unwrap();
    }

    #[cfg(test)]
    pub(super) fn allow_growth(&self) {
        self.connection.pragma_update(None, "max_page_count", c_int::MAX).unwrap();
    }

    /// One transaction and one sync for all of them.
    pub(super) fn append<'a>(&self, appends: impl Iterator<Item = &'a Append>) -> Result<(), StoreError> {
        self.run(|connection| {
            let transaction = connection.unchecked_transaction()?;
            let mut insert = connection.prepare_cached("INSERT INTO entries VALUES (?, ?, ?, ?, ?)")?;
            let mut summarise = connection.prepare_cached("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)")?;
            for Append { code, after, entries, summary } in appends {
                for (seq, stored) in (after + 1..).zip(entries) {
                    let checksum = checksum(*code, seq, stored);
                    insert.execute(params![
                        code.as_str(),
                        seq,
                        &stored.entry[..],
                        &stored.private[..],
                        checksum
                    ])?;
                }
                if let Some(GameSummary { game, listed }) = summary.as_deref() {
                    let (closed, length) = (game.phase() == Phase::Closed, after + entries.len() as u32);
                    let played = seconds_ago(Duration::ZERO);
                    summarise.execute(params![
                        code.as_str(),
                        closed,
                        played,
                        length,
                        game.encode_to_vec(),
                        listed
                    ])?;
                }
            }
            Ok(transaction.commit()?)
        })
    }

    pub(super) fn read_all(&self, code: GameCode) -> Result<Vec<StoredEntry>, StoreError> {
        let entries = self.read(code, 0, u32::MAX, usize::MAX)?;
        self.run(|connection| {
            let mut select = connection.prepare_cached("SELECT length FROM games WHERE game = ?")?;
            let length: Option<u32> = select.query_row([code.as_str()], |row| row.get(0)).optional()?;
            if length.is_some_and(|length| entries.len() < length as usize) {
                return Err(DatabaseFault::Damaged(format!("the end of game {code} is missing")));
            }
            Ok(entries)
        })
    }

    /// The entries after `after` and up to `until`, as far as the one that passes `most_bytes`.
    pub(super) fn read(
        &self,
        code: GameCode,
        after: u32,
        until: u32,
        most_bytes: usize,
    ) -> Result<Vec<StoredEntry>, StoreError> {
        self.run(|connection| {
            let mut select = connection.prepare_cached(
                "SELECT entry, private, checksum FROM entries WHERE game = ? AND seq > ? AND seq <= ? ORDER BY seq",
            )?;
            let mut rows = select.query(params![code.as_str(), after, until])?;
            let (mut entries, mut bytes) = (Vec::new(), 0);
            while bytes < most_bytes
                && let Some(row) = rows.next()?
            {
                let seq = after + entries.len() as u32 + 1;
                let (entry, private): (Vec<u8>, Vec<u8>) = (row.get(0)?, row.get(1)?);
                let stored = StoredEntry { entry: entry.into(), private: private.into() };
                if row.get::<_, [u8; 8]>(2)? != checksum(code, seq, &stored) {
                    return Err(DatabaseFault::Damaged(format!("entry {seq} of game {code} is changed or missing")));
                }
                bytes += stored.entry.len();
                entries.push(stored);
            }
            Ok(entries)
        })
    }

    pub(super) fn unclosed_games(&self, selection: Selection, most: usize) -> Result<Vec<Game>, StoreError> {
        self.run(|connection| {
            let mut select = connection.prepare_cached(
                "SELECT summary FROM games WHERE closed = 0 AND (listed OR ?) ORDER BY played DESC LIMIT ?",
            )?;
            let summaries = select.query_map(params![selection == Selection::All, most as i64], |row| {
                row.get::<_, Vec<u8>>(0)
            })?;
            let summaries = summaries.collect::<Result<Vec<_>, _>>()?;
            Ok(summaries.iter().filter_map(|summary| Game::decode(&summary[..]).ok()).collect())
        })
    }

    /// Deletes a few games that are past their time and not in use, and says how many.
    pub(super) fn delete_some_old_games(
        &self,
        retention: Retention,
        is_in_use: impl Fn(GameCode) -> bool,
    ) -> Result<usize, StoreError> {
        self.run_even_if_full(|connection| {
            let mut select = connection.prepare_cached(
                "SELECT game FROM games WHERE (closed = 1 AND played <= ?) OR (closed = 0 AND played <= ?)",
            )?;
            let ages = [retention.finished, retention.unfinished].map(seconds_ago);
            let old = select.query_map(ages, |row| row.get::<_, String>(0))?;
            let unused = old.filter_map(|code| code.ok()?.parse().ok()).filter(|&code| !is_in_use(code));
            let codes: Vec<GameCode> = unused.take(ENTRIES_DELETED_AT_ONCE).collect();

            let transaction = connection.unchecked_transaction()?;
            let (mut games, mut entries) = (0, 0);
            while games < codes.len() && entries < ENTRIES_DELETED_AT_ONCE {
                let code = [codes[games].as_str()];
                entries += transaction.execute("DELETE FROM entries WHERE game = ?", code)?;
                transaction.execute("DELETE FROM games WHERE game = ?", code)?;
                games += 1;
            }
            transaction.commit()?;
            codes[..games].iter().for_each(|game| tracing::debug!(%game, "deleted"));
            Ok(games)
        })
    }

    /// Copies the store a piece at a time. SQLite carries into the copy what is written in between.
    /// The outer error is that of `in_between`.
    pub(super) fn back_up(
        &self,
        mut in_between: impl FnMut() -> Result<(), StoreError>,
    ) -> Result<Result<File, StoreError>, StoreError> {
        let mut interruption = Ok(());
        let mut copy_to = |file: &Path| {
            let mut copy = format::open_draft(file)?;
            // The caller reads the copy at once, and a sync of all of it would stall the games.
            copy.execute_batch("PRAGMA synchronous = OFF")?;
            let backup = Backup::new(&self.connection, &mut copy)?;
            while interruption.is_ok() && backup.step(PAGES_COPIED_AT_ONCE)? != StepResult::Done {
                interruption = in_between();
            }
            Ok::<_, DatabaseFault>(())
        };
        let copied =
            self.folder.new_draft().and_then(|file| copy_to(file).map_err(|fault| fault.in_file(file)));
        let file = copied.and_then(|()| self.folder.open_draft());
        self.folder.remove_draft();
        interruption.map(|()| file)
    }

    /// For when the store has not failed.
    pub(super) fn close(self) {
        let Self { connection, folder } = self;
        drop(connection);
        if folder.is_small() {
            folder.release_spare_space();
        }
    }
}

/// Moves the journal into the file, and gives the journal's space back.
fn empty_journal(connection: &Connection) -> Result<(), DatabaseFault> {
    Ok(connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?)
}

/// Unlike the chain, this covers the private bytes, and can be checked from any entry on.
fn checksum(code: GameCode, seq: u32, stored: &StoredEntry) -> [u8; 8] {
    let hash = sha256(&[code.as_str().as_bytes(), &seq.to_be_bytes(), &stored.entry, &stored.private]);
    hash.as_chunks().0[0]
}

fn seconds_ago(age: Duration) -> i64 {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    now.saturating_sub(age).as_secs() as i64
}

#[cfg(test)]
mod tests {
    use rusqlite::ffi;

    use super::*;

    #[test]
    fn on_a_full_disk_the_spare_space_is_given_up_until_the_next_start() {
        let folder = tempfile::tempdir().unwrap();
        let spare = folder.path().join("spare-space");
        let database = Database::open(folder.path(), Duration::ZERO).unwrap();
        let needs_room = |_: &Connection| match spare.exists() {
            true => Err(rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_FULL), None).into()),
            false => Ok(()),
        };
        assert!(matches!(database.run(needs_room), Err(StoreError::Full { .. })));
        assert_eq!(database.run_even_if_full(needs_room), Ok(()));

        drop(database);
        let _database = Database::open(folder.path(), Duration::ZERO).unwrap();
        assert_eq!(spare.metadata().unwrap().len(), 2 * 1024 * 1024);
    }
}
