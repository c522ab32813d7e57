//! Where the logs are kept: in memory, or in SQLite behind one thread that syncs for all games.

mod database;
mod disk;
mod error;
mod folder;
mod format;
mod memory;

use std::{fs::File, future, sync::Arc};

use broadside_proto::{GameCode, v1::Game};
use bytes::Bytes;
use tokio_util::sync::CancellationToken;

pub use self::error::StoreError;
pub(crate) use self::error::{BackupError, Stopped, Unreadable};
use self::{
    disk::{Disk, DiskLog},
    memory::{MemoryLog, Shelf},
};
use crate::{
    config::{Retention, Storage},
    metrics::Metrics,
    table::StoredEntry,
};

/// A read stops after the entry that takes it past this size.
const CHUNK_BYTES: usize = 16 * 1024;

#[derive(Debug)]
pub(crate) enum Store {
    Memory(Shelf),
    Disk(Disk),
}

/// One game's part of the store. The game is not deleted while a clone of this exists.
#[derive(Clone, Debug)]
pub(crate) enum GameLog {
    Memory(MemoryLog),
    Disk(DiskLog),
}

/// What a list of games says of one.
#[derive(Debug)]
pub(crate) struct GameSummary {
    pub game: Game,
    /// Whether `ListGames` shows it.
    pub listed: bool,
}

/// Which games a list holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    Listed,
    All,
}

impl Store {
    /// A store that cannot be written any more cancels `stop`.
    pub(crate) async fn start(
        storage: Storage,
        retention: Retention,
        metrics: Arc<Metrics>,
        stop: CancellationToken,
    ) -> Result<Self, StoreError> {
        Ok(match storage {
            Storage::Memory => Self::Memory(Shelf::default()),
            Storage::Disk(folder) => Self::Disk(Disk::start(folder, retention, metrics, stop).await?),
        })
    }

    /// A game's log and all that it holds, which is nothing if there is no such game.
    pub(crate) async fn open(&self, code: GameCode) -> Result<(GameLog, Vec<StoredEntry>), Unreadable> {
        match self {
            Self::Memory(shelf) => {
                let log = shelf.take(code);
                Ok((GameLog::Memory(log.clone()), log.entries()))
            }
            Self::Disk(disk) => disk.open(code).await.map(|(log, entries)| (GameLog::Disk(log), entries)),
        }
    }

    /// Takes back the log of a game whose task is leaving.
    pub(crate) fn put_away(&self, code: GameCode, log: GameLog) {
        if let (Self::Memory(shelf), GameLog::Memory(log)) = (self, log) {
            shelf.put(code, log);
        }
    }

    /// The last summaries of the games on disk that are not closed, the most recent first.
    pub(crate) async fn unclosed_games(
        &self,
        selection: Selection,
        most: usize,
    ) -> Result<Vec<Game>, Unreadable> {
        match self {
            Self::Memory(_) => Ok(Vec::new()),
            Self::Disk(disk) => disk.unclosed_games(selection, most).await,
        }
    }

    pub(crate) async fn delete_old_games(&self, retention: Retention) {
        if let Self::Disk(disk) = self {
            disk.delete_old_games(retention).await;
        }
    }

    pub(crate) async fn backup(&self) -> Result<File, BackupError> {
        match self {
            Self::Memory(_) => Err(BackupError::InMemory),
            Self::Disk(disk) => disk.backup().await,
        }
    }

    pub(crate) async fn failed(&self) -> StoreError {
        match self {
            Self::Memory(_) => future::pending().await,
            Self::Disk(disk) => disk.failed().await,
        }
    }

    pub(crate) async fn close(&self) {
        if let Self::Disk(disk) = self {
            disk.close().await;
        }
    }
}

impl GameLog {
    pub(crate) fn is_on_disk(&self) -> bool {
        matches!(self, Self::Disk(_))
    }

    /// Completes when the entries, which follow entry `after`, are synced: all of them, or none
    /// if the store has failed. A summary replaces the one that `unclosed_games` gives.
    pub(crate) async fn append(
        &self,
        after: u32,
        entries: &[StoredEntry],
        summary: Option<GameSummary>,
    ) -> Result<(), Stopped> {
        match self {
            Self::Memory(log) => {
                log.append(entries);
                Ok(())
            }
            Self::Disk(log) => log.append(after, entries.to_vec(), summary).await,
        }
    }

    /// The first entries of those after `after` and up to `until`: at least one, and about
    /// `CHUNK_BYTES` at most.
    pub(crate) async fn read(&self, after: u32, until: u32) -> Result<Vec<Bytes>, Unreadable> {
        match self {
            Self::Memory(log) => Ok(log.read(after, until)),
            Self::Disk(log) => log.read(after, until).await,
        }
    }
}
