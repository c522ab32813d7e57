//! What can go wrong with a store.

use std::path::PathBuf;

use broadside_proto::GameCode;

use super::Stopped;

/// Why a data folder cannot be used, or no longer. What it holds is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    #[error("the data folder {} is in use by another broadside process", folder.display())]
    InUse { folder: PathBuf },
    #[error("{} is damaged ({cause}): restore it from a backup, or move its folder away to start afresh", file.display())]
    Damaged { file: PathBuf, cause: String },
    #[error("{} has format {found}, which is newer than this broadside reads: upgrade broadside", file.display())]
    NewerFormat { file: PathBuf, found: i32 },
    #[error("the disk is full: make room for {}, then start again to resume the games", file.display())]
    Full { file: PathBuf },
    #[error("cannot use {}: {cause}", path.display())]
    Io { path: PathBuf, cause: String },
}

/// Why one read gives nothing. The other games go on.
#[derive(Debug)]
pub(crate) enum Unreadable {
    Stopped,
    /// The coordinator's log says how. With no code, it is the list of games.
    Damaged(Option<GameCode>),
}

impl From<Stopped> for Unreadable {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}
