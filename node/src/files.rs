//! A node's files, with errors that name them.
//!
//! A JSON file carries the version of its format and a checksum, so that damage is refused
//! rather than played on.

use std::{
    fs::{File, TryLockError},
    io::{self, Read},
    path::Path,
};

use broadside_core::stored;
use broadside_files::lock_private_folder;
use broadside_proto::{FleetName, GameCode, chain::sha256};
use serde::{Serialize, de::DeserializeOwned};

use crate::{ErrorKind, NodeError};

const JSON_BYTES: u64 = 1 << 20;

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

/// Replaces the file whole or not at all, and returns once that is durable.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), NodeError> {
    broadside_files::write(path, bytes).map_err(NodeError::storage("write", path))
}

/// Keeps other processes out of the folder until the returned file is dropped, or this process dies.
pub fn lock_folder(folder: &Path) -> Result<File, NodeError> {
    lock_private_folder(folder, "lock").map_err(|error| match error {
        TryLockError::WouldBlock => NodeError::folder_in_use(folder),
        TryLockError::Error(error) => NodeError::storage("use the folder", folder)(error),
    })
}
