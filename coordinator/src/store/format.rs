//! Makes the SQLite file, checks that it is ours and sound, and brings it up to this format.

use std::{ffi::c_int, path::Path};

use rusqlite::{Connection, OpenFlags, config::DbConfig};

use super::error::DatabaseFault;

/// "BRSD", in the file's header.
const APPLICATION_ID: c_int = 0x4252_5344;
/// What turns each format into the next, beginning with an empty file.
const STEPS: [&str; 2] = [include_str!("format-1.sql"), include_str!("format-2.sql")];
const FORMAT: c_int = STEPS.len() as c_int;
/// A larger file would take too long to check at the start. Its games are checked as they are read.
const CHECKED_AT_START_BYTES: u64 = 16 * 1024 * 1024;

/// Opens an empty file that counts only once it is complete, and so needs no journal.
pub(super) fn open_draft(file: &Path) -> Result<Connection, DatabaseFault> {
    let connection = open(file)?;
    connection.execute_batch("PRAGMA journal_mode = MEMORY")?;
    Ok(connection)
}

/// Makes a store of the empty file.
pub(super) fn create(file: &Path) -> Result<(), DatabaseFault> {
    let connection = open_draft(file)?;
    connection.execute_batch("PRAGMA auto_vacuum = FULL")?;
    upgrade(&connection)
}

/// Opens a store of this format or an older one.
pub(super) fn connect(file: &Path) -> Result<Connection, DatabaseFault> {
    let connection = open(file)?;
    let bytes = file.metadata().map_or(0, |metadata| metadata.len());
    match (number(&connection, "application_id")?, number(&connection, "user_version")?) {
        (APPLICATION_ID, 1..=FORMAT) if bytes > CHECKED_AT_START_BYTES => {}
        (APPLICATION_ID, 1..=FORMAT) => {
            let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
            if verdict != "ok" {
                return Err(DatabaseFault::Damaged(verdict.lines().last().unwrap_or_default().to_owned()));
            }
        }
        (APPLICATION_ID, newer) if newer > FORMAT => return Err(DatabaseFault::NewerFormat(newer)),
        _ => return Err(DatabaseFault::Damaged("it is not a broadside store".to_owned())),
    }
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    connection.execute_batch("PRAGMA journal_mode = WAL")?;
    Ok(connection)
}

/// Takes all the steps that the store lacks, or none of them.
pub(super) fn upgrade(connection: &Connection) -> Result<(), DatabaseFault> {
    let steps = STEPS[number(connection, "user_version")? as usize..].concat();
    if !steps.is_empty() {
        let transaction = connection.unchecked_transaction()?;
        transaction.execute_batch(&format!(
            "{steps} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}"
        ))?;
        transaction.commit()?;
    }
    Ok(())
}

/// Has the file shrink whenever games are deleted. A store that began in format 1 is written again
/// for that, which takes as much room as its games do.
pub(super) fn make_shrinkable(connection: &Connection) -> Result<(), DatabaseFault> {
    if number(connection, "auto_vacuum")? == 0 {
        connection.execute_batch("PRAGMA auto_vacuum = FULL; VACUUM")?;
    }
    Ok(())
}

fn open(file: &Path) -> Result<Connection, DatabaseFault> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(file, flags)?;
    // Until the file is known to be ours and sound, not even closing it may write to it.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection
        .execute_batch("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
    // A log is appended to and seldom read, so a quarter of the usual cache does.
    connection.execute_batch("PRAGMA cache_size = -512")?;
    Ok(connection)
}

fn number(connection: &Connection, pragma: &str) -> rusqlite::Result<c_int> {
    connection.pragma_query_value(None, pragma, |row| row.get(0))
}
