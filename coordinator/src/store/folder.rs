//! The data folder: for its user's eyes only, and for one process at a time.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read},
    path::{Path, PathBuf},
};

use broadside_files::{lock_private_folder, open_private_file};

use super::StoreError;

const LOCK_FILE: &str = "coordinator.lock";
const DATABASE_FILE: &str = "games.sqlite";
const JOURNAL_FILE: &str = "games.sqlite-wal";
/// A new store or a backup, until it is complete.
const DRAFT_FILE: &str = "games.sqlite.draft";
/// Even deleting takes room, so this file holds some back for the day on which the disk is full.
const SPARE_FILE: &str = "spare-space";
const SPARE_BYTES: u64 = 2 * 1024 * 1024;

/// The system releases the lock when the process ends, however it ends.
#[derive(Debug)]
pub(super) struct StoreFolder {
    pub database: PathBuf,
    draft: PathBuf,
    spare: PathBuf,
    _lock: File,
}

impl StoreFolder {
    pub(super) fn lock(folder: &Path) -> Result<Self, StoreError> {
        let lock = lock_private_folder(folder, LOCK_FILE).map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::InUse { folder: folder.to_owned() },
            TryLockError::Error(error) => at(folder)(error),
        })?;

        let [database, journal, draft, spare] =
            [DATABASE_FILE, JOURNAL_FILE, DRAFT_FILE, SPARE_FILE].map(|name| folder.join(name));
        // SQLite would take either for a new database, and delete the journal. A new store gets its
        // name only when it is complete, so an empty one has been cut.
        let cause = match length(&database) {
            None if length(&journal).is_some_and(|bytes| bytes > 0) => {
                "it is missing, but its journal is not"
            }
            Some(0) => "it is empty",
            _ => return Ok(Self { database, draft, spare, _lock: lock }),
        };
        Err(StoreError::Damaged { file: database, cause: cause.to_owned() })
    }

    /// An empty, private file for SQLite to fill. SQLite gives a journal the permissions of its database.
    pub(super) fn new_draft(&self) -> Result<&Path, StoreError> {
        open_private_file(&self.draft).and_then(|file| file.set_len(0)).map_err(at(&self.draft))?;
        Ok(&self.draft)
    }

    /// SQLite syncs the folder when it makes the journal, which is before anything is stored.
    pub(super) fn make_draft_the_database(&self) -> Result<(), StoreError> {
        fs::rename(&self.draft, &self.database).map_err(at(&self.database))
    }

    pub(super) fn open_draft(&self) -> Result<File, StoreError> {
        File::open(&self.draft).map_err(at(&self.draft))
    }

    pub(super) fn remove_draft(&self) {
        // There may be none, and one that stays is emptied when it is next needed.
        _ = fs::remove_file(&self.draft);
    }

    /// Holds the spare space back, if the disk has that much.
    pub(super) fn hold_spare_space(&self) {
        let fill = |mut file: File| io::copy(&mut io::repeat(0).take(SPARE_BYTES), &mut file);
        if length(&self.spare) != Some(SPARE_BYTES) && open_private_file(&self.spare).and_then(fill).is_err()
        {
            self.release_spare_space();
        }
    }

    pub(super) fn release_spare_space(&self) {
        // There may be none.
        _ = fs::remove_file(&self.spare);
    }

    /// Whether deleting every game would free less than the spare space takes.
    pub(super) fn is_small(&self) -> bool {
        length(&self.database).is_some_and(|bytes| bytes < SPARE_BYTES)
    }
}

fn length(file: &Path) -> Option<u64> {
    file.metadata().ok().map(|metadata| metadata.len())
}

fn at(path: &Path) -> impl Fn(io::Error) -> StoreError {
    move |error| match error.kind() {
        io::ErrorKind::StorageFull => StoreError::Full { file: path.to_owned() },
        io::ErrorKind::AlreadyExists => {
            StoreError::Io { path: path.to_owned(), cause: "it is not a folder".into() }
        }
        _ => StoreError::Io { path: path.to_owned(), cause: error.to_string() },
    }
}
