//! Small files that survive a crash at any instant, readable by the user alone.
//!
//! A JSON file carries the version of its format and a checksum, so that damage is refused
//! rather than played on.

use std::{
    fs::{self, DirBuilder, File, TryLockError},
    io::{self, Read, Write},
    path::Path,
    time::Duration,
};

use broadside_proto::{FleetName, GameCode, chain::sha256};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use crate::{ErrorKind, NodeError};

/// How long the seats and the party of a finished game are kept. Its transcript stays.
pub const KEEP_FINISHED: Duration = Duration::from_secs(30 * 24 * 3600);

const FORMAT: u32 = 1;
const JSON_BYTES: u64 = 1 << 20;
/// How the name of a file starts until it is whole.
const UNFINISHED: &str = ".unfinished-";

#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: u32,
    /// Of `data` exactly as it stands in the file.
    sha256: String,
    #[serde(borrow)]
    data: &'a RawValue,
}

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
            unwrap_json(&bytes).map(Some).map_err(NodeError::storage("use", path))
        }
    }
}

fn unwrap_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    // serde's own messages can quote the file, which holds secrets.
    let damaged = || "it is damaged, and has been left as it is".to_owned();
    let Versioned { format } = serde_json::from_slice(bytes).map_err(|_| damaged())?;
    if format > FORMAT {
        return Err(format!(
            "it has format {format}, and this broadside reads format {FORMAT}: it needs a newer broadside"
        ));
    }
    let envelope: Envelope = serde_json::from_slice(bytes).map_err(|_| damaged())?;
    let intact = format == FORMAT && envelope.sha256 == checksum(envelope.data);
    serde_json::from_str(envelope.data.get()).ok().filter(|_| intact).ok_or_else(damaged)
}

fn checksum(data: &RawValue) -> String {
    hex::encode(sha256(&[data.get().as_bytes()]))
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<(), NodeError> {
    let data = serde_json::value::to_raw_value(value).map_err(NodeError::storage("encode", path))?;
    let envelope = Envelope { format: FORMAT, sha256: checksum(&data), data: &data };
    write(path, &serde_json::to_vec(&envelope).map_err(NodeError::storage("encode", path))?)
}

/// Replaces the file whole or not at all, and returns once that is durable.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), NodeError> {
    let folder = folder_of(path);
    let replace = || {
        create_folder(folder)?;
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
        _ => create_folder(folder_of(path)).and_then(|()| tempfile::tempfile_in(folder_of(path))).map(drop),
    };
    check().map_err(NodeError::storage("write", path))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn create_folder(folder: &Path) -> io::Result<()> {
    if folder.is_dir() {
        return Ok(());
    }
    create_folder(folder_of(folder))?;
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    sync_folder(folder_of(folder))
}

/// Makes a new or renamed entry durable. Windows cannot open a folder for that.
fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

/// Keeps other processes out of the folder until the returned file is dropped, or this process dies.
pub fn lock_folder(folder: &Path) -> Result<File, NodeError> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let lock = create_folder(folder)
        .and_then(|()| options.create(true).append(true).read(true).open(folder.join("lock")));
    let lock = lock.map_err(NodeError::storage("use the folder", folder))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(NodeError::new(
            ErrorKind::TakenOver,
            format_args!(
                "{} is in use by another broadside: stop that one, or pass another --data",
                folder.display()
            ),
        )),
        Err(TryLockError::Error(error)) => Err(NodeError::storage("lock", folder)(error)),
    }
}
