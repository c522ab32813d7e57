//! The data folder: for its user's eyes only, and for one process at a time.

use std::{
    fs::{DirBuilder, File, OpenOptions, TryLockError},
    io,
    path::{Path, PathBuf},
};

use super::StoreError;

const LOCK_FILE: &str = "coordinator.lock";
const DATABASE_FILE: &str = "games.sqlite";
const JOURNAL_FILE: &str = "games.sqlite-wal";

/// The system releases the lock when the process ends, however it ends.
#[derive(Debug)]
pub(super) struct Folder {
    pub database: PathBuf,
    _lock: File,
}

impl Folder {
    pub(super) fn lock(folder: &Path) -> Result<Self, StoreError> {
        create_private_folder(folder).map_err(at(folder))?;
        let lock = open_private_file(&folder.join(LOCK_FILE)).map_err(at(folder))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::InUse { folder: folder.to_owned() },
            TryLockError::Error(error) => at(folder)(error),
        })?;

        let database = folder.join(DATABASE_FILE);
        let length = |file: &Path| file.metadata().map_or(0, |metadata| metadata.len());
        // SQLite would take this for a new database, and delete the journal.
        if length(&database) == 0 && length(&folder.join(JOURNAL_FILE)) > 0 {
            let cause = "it is empty or missing, but its journal is not".to_owned();
            return Err(StoreError::Damaged { file: database, cause });
        }
        // SQLite gives its journal the permissions of this file.
        open_private_file(&database).map_err(at(&database))?;
        Ok(Self { database, _lock: lock })
    }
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

fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

fn open_private_file(file: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(file)
}
