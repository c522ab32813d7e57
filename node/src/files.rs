//! Small files that survive a crash at any instant, readable by the user alone.
//!
//! A JSON file carries the version of its format and a checksum, so that damage is refused
//! rather than played on.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::Path,
    time::Duration,
};

use broadside_core::stored;
use broadside_proto::{
    FleetName, GameCode,
    chain::sha256,
    folder::{create_private_folder, folder_of, lock_private_folder, sync_folder},
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{ErrorKind, NodeError};

/// How long the seats of a finished game are kept. Its transcript stays.
pub const KEEP_FINISHED: Duration = Duration::from_secs(30 * 24 * 3600);

/// Disks are built to write this much whole or not at all. Where one does not, the checksum shows it.
const SECTOR_BYTES: usize = 512;
const JSON_BYTES: u64 = 1 << 20;
/// How the name of a file starts until it is whole.
const UNFINISHED: &str = ".unfinished-";

/// A file name for a seat. The fleet's name is hashed, so that it is never part of a path.
pub fn seat_name(game: GameCode, name: &FleetName) -> String {
    format!("{game}-{}", hex::encode(&sha256(&[name.key().as_bytes()])[..8]))
}

/// `None` when there is no such file.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, NodeError> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(JSON_BYTES).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => {
            read.map_err(NodeError::storage("read", path))?;
            stored::from_bytes(&bytes).map(Some).map_err(|cause| {
                NodeError::new(ErrorKind::Damaged, format_args!("cannot use {}: {cause}", path.display()))
            })
        }
    }
}

/// Replaces the file whole or not at all, and returns once that is durable.
pub fn write_json(path: &Path, value: &impl Serialize) -> Result<(), NodeError> {
    write(path, &stored::to_bytes(value).map_err(NodeError::storage("encode", path))?)
}

/// As `write`, for a file that holds `before` durably. If only its first sector changes, that is
/// written in place, which takes one sync in place of two, no rename and no new room on the disk.
pub(crate) fn rewrite(path: &Path, before: &[u8], bytes: &[u8]) -> Result<(), NodeError> {
    match (before.split_at_checked(SECTOR_BYTES), bytes.split_at_checked(SECTOR_BYTES)) {
        (Some((_, old_rest)), Some((sector, rest))) if rest == old_rest => File::options()
            .write(true)
            .open(path)
            .and_then(|mut file| file.write_all(sector).and_then(|()| file.sync_data()))
            .map_err(NodeError::storage("write", path)),
        _ => write(path, bytes),
    }
}

/// Replaces the file whole or not at all, and returns once that is durable.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), NodeError> {
    let folder = folder_of(path);
    let replace = || {
        create_private_folder(folder)?;
        let mut file = tempfile::NamedTempFile::with_prefix_in(UNFINISHED, folder)?;
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        sync_folder(folder)
    };
    replace().map_err(NodeError::storage("write", path))
}

/// Clears up after a crash in `write`. The folder must be locked.
pub(crate) fn remove_unfinished_writes(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(UNFINISHED) {
            // It does no harm where it stays.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Fails now if `write` would fail for want of a place, rather than after a whole game.
pub(crate) fn check_writable(path: &Path) -> Result<(), NodeError> {
    let check = || match fs::metadata(path) {
        Ok(existing) if !existing.is_file() => Err(io::Error::other("it is not a regular file")),
        _ => create_private_folder(folder_of(path))
            .and_then(|()| tempfile::tempfile_in(folder_of(path)))
            .map(drop),
    };
    check().map_err(NodeError::storage("write", path))
}

/// Keeps other processes out of the folder until the returned file is dropped, or this process dies.
pub fn lock_folder(folder: &Path) -> Result<File, NodeError> {
    lock_private_folder(folder, "lock").map_err(|error| match error {
        TryLockError::WouldBlock => NodeError::folder_in_use(folder),
        TryLockError::Error(error) => NodeError::storage("use the folder", folder)(error),
    })
}
