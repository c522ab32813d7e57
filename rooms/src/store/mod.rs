//! The rooms and their results, in one SQLite database: `rooms.sqlite`, or one in memory.

mod copy;
mod folder;
mod history;
mod import;
mod rows;
mod saving;

use std::{error::Error, fmt, path::Path, sync::Arc, time::Duration};

use broadside_files::{create_private_folder, open_private_file};
use broadside_node::{ErrorKind, NodeError};
use parking_lot::Mutex;
use rusqlite::{Connection, OpenFlags, config::DbConfig};

use self::saving::WaitingSave;
pub use self::{
    copy::{ROOMS_FILE, copy_rooms, damaged_rooms},
    folder::last_change,
    import::take_over_game,
};
pub(crate) use self::{
    folder::RoomFolder,
    rows::{RoomRow, StoredRoom},
};
use crate::RoomRefusal;

const FORMAT: u32 = 1;
/// For a lock that another process has, such as a backup.
const LOCK_TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) type StoreResult<T> = Result<T, Box<dyn Error + Send + Sync>>;
type SharedConnection = Arc<Mutex<Connection>>;

/// On disk it has three connections, so that finding a room waits neither for a save nor for a long history.
/// Every method blocks.
#[derive(Clone)]
pub(crate) struct RoomStore {
    folder: Option<Arc<Path>>,
    writer: SharedConnection,
    waiting: Arc<Mutex<Vec<WaitingSave>>>,
    finder: SharedConnection,
    historian: SharedConnection,
}

impl RoomStore {
    /// The caller must keep other processes out of the folder.
    pub(crate) fn open(rooms: Option<&Path>) -> Result<Self, NodeError> {
        let opened = rooms.map_or_else(Self::in_memory, Self::on_disk);
        opened.map_err(|error| failure(rooms.unwrap_or(Path::new("")), &*error))
    }

    fn in_memory() -> StoreResult<Self> {
        let connection = Connection::open_in_memory()?;
        connection.execute_batch(include_str!("format-1.sql"))?;
        let writer = SharedConnection::new(connection.into());
        Ok(Self {
            folder: None,
            finder: writer.clone(),
            historian: writer.clone(),
            writer,
            waiting: Arc::default(),
        })
    }

    fn on_disk(rooms: &Path) -> StoreResult<Self> {
        let file = rooms.join(ROOMS_FILE);
        if !file.try_exists()? {
            create_private_folder(rooms)?;
            open_private_file(&file)?;
        }
        let mut writer = connect(&file, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        let is_new = format_of(&writer)? == 0;
        writer
            .execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
        if is_new {
            import::create(&mut writer, rooms)?;
        }
        let reader = || connect(&file, OpenFlags::SQLITE_OPEN_READ_ONLY).map(|one| Arc::new(one.into()));
        Ok(Self {
            folder: Some(rooms.into()),
            finder: reader()?,
            historian: reader()?,
            writer: Arc::new(writer.into()),
            waiting: Arc::default(),
        })
    }

    /// Leaves all in the one file.
    pub(crate) fn settle(&self) {
        if let Err(error) = self.writer.lock().execute_batch("PRAGMA wal_checkpoint(TRUNCATE)") {
            tracing::warn!(%error, "the rooms' journal stays until the next start");
        }
    }
}

impl fmt::Debug for RoomStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RoomStore").field("folder", &self.folder).finish_non_exhaustive()
    }
}

fn connect(file: &Path, access: OpenFlags) -> StoreResult<Connection> {
    let connection = Connection::open_with_flags(file, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    // The journal's files then stay, and a start on a full disk need not make them.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection.busy_timeout(LOCK_TIMEOUT)?;
    Ok(connection)
}

/// 0 for a database that has no tables yet.
fn format_of(connection: &Connection) -> StoreResult<u32> {
    match connection.pragma_query_value(None, "user_version", |row| row.get(0))? {
        format @ ..=FORMAT => Ok(format),
        format => Err(format!("it has format {format}, which needs a later release").into()),
    }
}

fn failure(rooms: &Path, error: &dyn Error) -> NodeError {
    NodeError::new(
        ErrorKind::Storage,
        format_args!("cannot use {}: {error}", rooms.join(ROOMS_FILE).display()),
    )
}

/// The cause is for the operator alone.
pub(crate) fn unreadable(error: Box<dyn Error + Send + Sync>) -> RoomRefusal {
    tracing::error!("cannot read a room: {error}");
    // A database that fails, or is busy, says nothing of that room.
    if error.is::<rusqlite::Error>() { RoomRefusal::RoomUnavailable } else { RoomRefusal::RoomDamaged }
}
