//! What can go wrong with a store.

use std::{
    ffi::c_int,
    path::{Path, PathBuf},
};

use broadside_proto::GameCode;
use rusqlite::ErrorCode;
use tonic::{Code, Status};

use crate::failure::{failure, shutting_down};

/// Why a data folder cannot be used, or no longer. What it holds is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// Another process holds the folder.
    #[error("the data folder {} is in use by another broadside process", folder.display())]
    InUse {
        /// The data folder.
        folder: PathBuf,
    },
    /// The file is cut, changed or no store at all.
    #[error("{} is damaged ({cause}): restore it from a backup, or move its folder away to start afresh", file.display())]
    Damaged {
        /// The store's file.
        file: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A later version of broadside has written the file.
    #[error("{} has format {found}, which is newer than this broadside reads: upgrade broadside", file.display())]
    NewerFormat {
        /// The store's file.
        file: PathBuf,
        /// Its format.
        found: i32,
    },
    /// The disk has no room left.
    #[error("the disk is full: make room for {}, then start again to resume the games", file.display())]
    Full {
        /// The file that could not grow.
        file: PathBuf,
    },
    /// The system refused for another reason.
    #[error("cannot use {}: {cause}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: String,
    },
}

/// Why one read gives nothing. The other games go on.
#[derive(Debug)]
pub(crate) enum Unreadable {
    Stopped,
    /// The coordinator's log says how. With no code, it is the list of games.
    Damaged(Option<GameCode>),
    /// The game needs a newer protocol.
    Newer(GameCode),
}

impl From<Stopped> for Unreadable {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// The store has failed or is closed.
#[derive(Debug)]
pub(crate) struct Stopped;

/// Why there is no backup. The games go on.
#[derive(Debug)]
pub(crate) enum BackupError {
    Stopped,
    InMemory,
    Failed(StoreError),
}

impl From<Stopped> for Status {
    fn from(_: Stopped) -> Self {
        shutting_down()
    }
}

impl From<Unreadable> for Status {
    fn from(error: Unreadable) -> Self {
        let damaged =
            |what| failure(Code::DataLoss, "gameDamaged", format!("the coordinator's {what} is damaged"));
        match error {
            Unreadable::Stopped => shutting_down(),
            Unreadable::Damaged(Some(game)) => damaged(format!("copy of game {game}")),
            Unreadable::Damaged(None) => damaged("list of games".to_owned()),
            Unreadable::Newer(game) => {
                let message = format!("game {game} was made by a newer broadside: upgrade the coordinator");
                failure(Code::FailedPrecondition, "coordinatorTooOld", message)
            }
        }
    }
}

impl From<BackupError> for Status {
    fn from(error: BackupError) -> Self {
        match error {
            BackupError::Stopped => shutting_down(),
            BackupError::InMemory => failure(
                Code::FailedPrecondition,
                "inMemory",
                "the games are in memory only, so there is no backup",
            ),
            BackupError::Failed(error) => {
                failure(Code::Internal, "backupFailed", format!("the backup has failed: {error}"))
            }
        }
    }
}

/// A `StoreError` that does not know its file yet.
#[derive(Debug)]
pub(super) enum DatabaseFault {
    Sqlite(rusqlite::Error),
    Damaged(String),
    NewerFormat(c_int),
}

impl From<rusqlite::Error> for DatabaseFault {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error)
    }
}

impl DatabaseFault {
    pub(super) fn in_file(self, file: &Path) -> StoreError {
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
