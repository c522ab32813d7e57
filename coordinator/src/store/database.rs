//! The SQLite file. Every call blocks.

use std::{
    ffi::c_int,
    path::Path,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use broadside_proto::{
    GameCode,
    chain::sha256,
    v1::{Game, Phase},
};
use prost::Message;
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, config::DbConfig, params};

use super::{StoreError, folder::Folder};
use crate::{Retention, table::Record};

/// "BRSD", in the file's header.
const APPLICATION_ID: c_int = 0x4252_5344;
const FORMAT: c_int = 1;
/// A larger file would take too long to check at the start. Its games are checked as they are read.
const CHECKED_AT_START_BYTES: u64 = 16 * 1024 * 1024;

#[derive(Debug)]
pub(super) struct Database {
    // Closed before the folder is unlocked.
    connection: Connection,
    folder: Folder,
}

#[derive(Debug)]
pub(super) struct Append {
    pub code: GameCode,
    pub after: u32,
    pub records: Vec<Record>,
    pub summary: Option<Box<Game>>,
}

#[derive(Debug)]
enum Fault {
    Sqlite(rusqlite::Error),
    Damaged(String),
    NewerFormat(c_int),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error)
    }
}

impl Fault {
    fn in_file(self, file: &Path) -> StoreError {
        let file = file.to_owned();
        match self {
            Self::Damaged(cause) => StoreError::Damaged { file, cause },
            Self::NewerFormat(found) => StoreError::NewerFormat { file, found },
            Self::Sqlite(error) => match error.sqlite_error_code() {
                Some(ErrorCode::DiskFull) => StoreError::Full { file },
                Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) | None => {
                    StoreError::Damaged { file, cause: error.to_string() }
                }
                Some(_) => StoreError::Io { path: file, cause: error.to_string() },
            },
        }
    }
}

impl Database {
    pub(super) fn open(folder: &Path) -> Result<Self, StoreError> {
        let folder = Folder::lock(folder)?;
        let connection = connect(&folder.database).map_err(|fault| fault.in_file(&folder.database))?;
        Ok(Self { connection, folder })
    }

    fn run<T>(&self, work: impl FnOnce(&Connection) -> Result<T, Fault>) -> Result<T, StoreError> {
        work(&self.connection).map_err(|fault| fault.in_file(&self.folder.database))
    }

    /// From now on SQLite answers as it does on a full disk.
    #[cfg(test)]
    pub(super) fn forbid_growth(&self) {
        self.connection.pragma_update(None, "max_page_count", 1).unwrap();
    }

    /// One transaction and one sync for all of them.
    pub(super) fn append<'a>(&self, appends: impl Iterator<Item = &'a Append>) -> Result<(), StoreError> {
        self.run(|connection| {
            let transaction = connection.unchecked_transaction()?;
            let mut insert = connection.prepare_cached("INSERT INTO entries VALUES (?, ?, ?, ?, ?)")?;
            let mut summarise = connection.prepare_cached("REPLACE INTO games VALUES (?, ?, ?, ?, ?)")?;
            for Append { code, after, records, summary } in appends {
                for (seq, record) in (after + 1..).zip(records) {
                    let checksum = checksum(*code, seq, record);
                    insert.execute(params![
                        code.as_str(),
                        seq,
                        &record.entry[..],
                        &record.private[..],
                        checksum
                    ])?;
                }
                if let Some(game) = summary {
                    let (closed, length) = (game.phase() == Phase::Closed, after + records.len() as u32);
                    let played = seconds_ago(Duration::ZERO);
                    summarise.execute(params![
                        code.as_str(),
                        closed,
                        played,
                        length,
                        game.encode_to_vec()
                    ])?;
                }
            }
            Ok(transaction.commit()?)
        })
    }

    pub(super) fn read_all(&self, code: GameCode) -> Result<Vec<Record>, StoreError> {
        let records = self.read(code, 0, u32::MAX, usize::MAX)?;
        self.run(|connection| {
            let mut select = connection.prepare_cached("SELECT length FROM games WHERE game = ?")?;
            let length: Option<u32> = select.query_row([code.as_str()], |row| row.get(0)).optional()?;
            if length.is_some_and(|length| records.len() < length as usize) {
                return Err(Fault::Damaged(format!("the end of game {code} is missing")));
            }
            Ok(records)
        })
    }

    /// The records after `after` and up to `until`, as far as the one that passes `most_bytes`.
    pub(super) fn read(
        &self,
        code: GameCode,
        after: u32,
        until: u32,
        most_bytes: usize,
    ) -> Result<Vec<Record>, StoreError> {
        self.run(|connection| {
            let mut select = connection.prepare_cached(
                "SELECT entry, private, checksum FROM entries WHERE game = ? AND seq > ? AND seq <= ? ORDER BY seq",
            )?;
            let mut rows = select.query(params![code.as_str(), after, until])?;
            let (mut records, mut bytes) = (Vec::new(), 0);
            while bytes < most_bytes
                && let Some(row) = rows.next()?
            {
                let seq = after + records.len() as u32 + 1;
                let (entry, private): (Vec<u8>, Vec<u8>) = (row.get(0)?, row.get(1)?);
                let record = Record { entry: entry.into(), private: private.into() };
                if row.get::<_, [u8; 8]>(2)? != checksum(code, seq, &record) {
                    return Err(Fault::Damaged(format!("entry {seq} of game {code} is changed or missing")));
                }
                bytes += record.entry.len();
                records.push(record);
            }
            Ok(records)
        })
    }

    pub(super) fn unclosed_games(&self, most: usize) -> Result<Vec<Game>, StoreError> {
        self.run(|connection| {
            let mut select = connection
                .prepare_cached("SELECT summary FROM games WHERE closed = 0 ORDER BY played DESC LIMIT ?")?;
            let summaries = select.query_map([most as i64], |row| row.get::<_, Vec<u8>>(0))?;
            let summaries = summaries.collect::<Result<Vec<_>, _>>()?;
            Ok(summaries.iter().filter_map(|summary| Game::decode(&summary[..]).ok()).collect())
        })
    }

    /// Deletes one game that is past its time and not in use, if there is any, and names it.
    pub(super) fn delete_one_old_game(
        &self,
        retention: Retention,
        is_in_use: impl Fn(GameCode) -> bool,
    ) -> Result<Option<GameCode>, StoreError> {
        self.run(|connection| {
            let mut select = connection.prepare_cached(
                "SELECT game FROM games WHERE (closed = 1 AND played <= ?) OR (closed = 0 AND played <= ?)",
            )?;
            let ages = [retention.finished, retention.unfinished].map(seconds_ago);
            let old = select.query_map(ages, |row| row.get::<_, String>(0))?;
            let unused = old.filter_map(|code| code.ok()?.parse().ok()).find(|&code| !is_in_use(code));
            let Some(code) = unused else { return Ok(None) };

            let transaction = connection.unchecked_transaction()?;
            transaction.execute("DELETE FROM entries WHERE game = ?", [code.as_str()])?;
            transaction.execute("DELETE FROM games WHERE game = ?", [code.as_str()])?;
            transaction.commit()?;
            Ok(Some(code))
        })
    }
}

fn connect(file: &Path) -> Result<Connection, Fault> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(file, flags)?;
    // Until the file is known to be ours and sound, not even closing it may write to it.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection
        .execute_batch("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;

    let number = |pragma| connection.pragma_query_value(None, pragma, |row| row.get::<_, c_int>(0));
    let bytes = file.metadata().map_or(0, |metadata| metadata.len());
    match (number("application_id")?, number("user_version")?) {
        // Reading has rolled back a first start that was cut short, so measure the file again.
        (0, 0) if file.metadata().is_ok_and(|metadata| metadata.len() == 0) => {
            let schema = include_str!("schema.sql");
            connection.execute_batch(&format!(
                "BEGIN; {schema} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; COMMIT"
            ))?;
        }
        (APPLICATION_ID, FORMAT) if bytes > CHECKED_AT_START_BYTES => {}
        (APPLICATION_ID, FORMAT) => {
            let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
            if verdict != "ok" {
                return Err(Fault::Damaged(verdict.lines().last().unwrap_or_default().to_owned()));
            }
        }
        (APPLICATION_ID, newer) if newer > FORMAT => return Err(Fault::NewerFormat(newer)),
        _ => return Err(Fault::Damaged("it is not a broadside store".to_owned())),
    }
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    connection.execute_batch("PRAGMA journal_mode = WAL")?;
    Ok(connection)
}

/// Unlike the chain, this covers the private bytes, and can be checked from any entry on.
fn checksum(code: GameCode, seq: u32, record: &Record) -> [u8; 8] {
    let hash = sha256(&[code.as_str().as_bytes(), &seq.to_be_bytes(), &record.entry, &record.private]);
    hash.as_chunks().0[0]
}

fn seconds_ago(age: Duration) -> i64 {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    now.saturating_sub(age).as_secs() as i64
}
