//! Folders and files for their user's eyes only, and for one process at a time.

use std::{
    fs::{DirBuilder, File, TryLockError},
    io,
    path::Path,
};

use crate::sync_folder;

/// Makes the folder if need be, and keeps other processes out of it until the returned file is
/// dropped. The system releases the lock when the process ends, however it ends.
pub fn lock_private_folder(folder: &Path, lock_file_name: &str) -> Result<File, TryLockError> {
    create_private_folder(folder).map_err(TryLockError::Error)?;
    let lock = open_private_file(&folder.join(lock_file_name)).map_err(TryLockError::Error)?;
    lock.try_lock().map(|()| lock)
}

/// Opens the file for writing, and makes it if need be. What it holds stays.
pub fn open_private_file(file: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(file)
}

/// Makes the folder and those above it, durably.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    if folder.is_dir() {
        return Ok(());
    }
    let parent = folder_of(folder);
    if parent != folder {
        create_private_folder(parent)?;
    }
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    sync_folder(parent)
}

/// The folder that holds this path.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
