//! A copy of a site's data folder, as a tar archive.

use std::{
    fs::{self, File, Metadata, TryLockError},
    io::{self, Seek},
    path::{Path, PathBuf},
    time::Duration,
};

use broadside_coordinator::{Config, Coordinator, Storage};
use broadside_files::{create_private_folder, folder_of, sync_folder};
use broadside_rooms::{ROOMS_FILE, copy_rooms, damaged_rooms};
use tar::{Builder, Header};
use tempfile::{NamedTempFile, TempDir};
use tokio::task::spawn_blocking;
use tonic::Status;
use walkdir::WalkDir;

#[cfg(unix)]
use super::admin_socket::fetch_backup;
use crate::RoomServer;

pub(crate) const GAMES_FILE: &str = "coordinator/games.sqlite";
const JOURNAL_FILE: &str = "coordinator/games.sqlite-wal";
pub(crate) const UNFINISHED: &str = ".unfinished-";

type Archive = Builder<File>;

/// Saves the site in `data`, running or not, as a private file. An earlier file is replaced only by a whole backup.
pub async fn back_up(data: &Path, file: &Path) -> io::Result<()> {
    if !data.join(GAMES_FILE).try_exists()? {
        return Err(io::Error::other("there is no site in that folder: name its folder with --data"));
    }
    let file = file.canonicalize().unwrap_or_else(|_| file.to_owned());
    if file.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("a backup must be a regular file"));
    }
    let beside = folder_of(&file);
    let mut draft = NamedTempFile::with_prefix_in(UNFINISHED, beside)?;
    // Nothing is made in the site's folder, where a file of root's would keep the site from starting.
    let lock = File::open(data.join("rooms").join("lock"));
    match lock.as_ref().map(File::try_lock) {
        Ok(Err(TryLockError::WouldBlock)) => fetch_backup(data, draft.as_file_mut()).await?,
        _ => copy_stopped_site(data, beside, draft.as_file().try_clone()?).await?,
    }
    draft.as_file().sync_all()?;
    let damaged = Vec::from_iter(damaged_rooms(&data.join("rooms"))?.iter().map(ToString::to_string));
    if !damaged.is_empty() {
        // The earlier backup may have the only good copy of such a room.
        let (rooms, partial) = (damaged.join(", "), file.with_added_extension("partial"));
        draft.persist(&partial)?;
        sync_folder(beside)?;
        return Err(io::Error::other(format!(
            "the room {rooms} is damaged: repair it, close it, or restore an earlier backup; all else is saved in {}",
            partial.display()
        )));
    }
    draft.persist(&file)?;
    sync_folder(beside)
}

#[cfg(not(unix))]
async fn fetch_backup(_: &Path, _: &mut File) -> io::Result<()> {
    Err(io::Error::other("it is running: on this system, stop it first"))
}

async fn copy_stopped_site(data: &Path, scratch: &Path, into: File) -> io::Result<()> {
    // Opening the games checks them, and takes in the journal that a kill has left. That is done to a copy.
    let copy = TempDir::with_prefix_in(UNFINISHED, scratch)?;
    create_private_folder(&copy.path().join("coordinator"))?;
    for name in [GAMES_FILE, JOURNAL_FILE].into_iter().filter(|name| data.join(name).exists()) {
        fs::copy(data.join(name), copy.path().join(name))?;
    }
    settle_games(copy.path()).await?;
    let (mut archive, rooms) = (Builder::new(into), data.join("rooms"));
    add_database(&mut archive, &rooms, scratch)?;
    add_rooms(&mut archive, &rooms, "json")?;
    let games = File::open(copy.path().join(GAMES_FILE))?;
    finish(archive, &rooms, games, &data.join(GAMES_FILE).metadata()?).map(drop)
}

/// Fails unless a site could start on the games in this data folder, and leaves them all in one file.
pub(crate) async fn settle_games(data: &Path) -> io::Result<()> {
    let mut config = Config::new(Storage::Disk(data.join("coordinator")));
    config.retention.finished = Duration::MAX;
    let started = Coordinator::start_without_listener(config).await;
    started.map_err(io::Error::other)?.shutdown().await;
    if data.join(JOURNAL_FILE).exists() { Err(io::Error::other("the disk may be full")) } else { Ok(()) }
}

/// The file has no name, so its space is free again when it is dropped.
pub(crate) async fn make(server: &RoomServer) -> Result<File, Status> {
    let in_memory =
        || Status::failed_precondition("this site keeps its rooms in memory, so it has nothing to back up");
    let rooms = server.rooms_folder.clone().ok_or_else(in_memory)?;
    let archive = off_thread(rooms.clone(), |rooms| {
        let mut archive = Builder::new(tempfile::tempfile_in(rooms)?);
        add_database(&mut archive, rooms, rooms).map(|()| archive)
    });
    let mut archive = archive.await?;
    // A saved seat goes on only with the log that it has answered. So the server's nodes send nothing
    // from before their seats are copied until the log is.
    let standstill = server.rooms.hold_nodes().await;
    let archive = off_thread(rooms.clone(), |rooms| add_rooms(&mut archive, rooms, "json").map(|()| archive));
    let (archive, games) = (archive.await?, server.coordinator.games().backup().await?);
    drop(standstill);
    off_thread(rooms, move |rooms| {
        let original = games.metadata()?;
        let mut file = finish(archive, rooms, games, &original)?;
        file.rewind().map(|()| file)
    })
    .await
}

fn add_database(archive: &mut Archive, rooms: &Path, scratch: &Path) -> io::Result<()> {
    let copy = NamedTempFile::with_prefix_in(UNFINISHED, scratch)?;
    if copy_rooms(rooms, copy.path())? {
        add_copy(
            archive,
            &format!("rooms/{ROOMS_FILE}"),
            copy.reopen()?,
            &rooms.join(ROOMS_FILE).metadata()?,
        )?;
    }
    Ok(())
}

/// It is entered with the owner of the `original`, who is the site's user.
fn add_copy(archive: &mut Archive, name: &str, copy: File, original: &Metadata) -> io::Result<()> {
    let mut header = Header::new_gnu();
    header.set_metadata(original);
    header.set_size(copy.metadata()?.len());
    archive.append_data(&mut header, name, copy)
}

fn finish(mut archive: Archive, rooms: &Path, games: File, original: &Metadata) -> io::Result<File> {
    add_copy(&mut archive, GAMES_FILE, games, original)?;
    add_rooms(&mut archive, rooms, "transcript")?;
    archive.into_inner()
}

fn add_rooms(archive: &mut Archive, rooms: &Path, extension: &str) -> io::Result<()> {
    for entry in WalkDir::new(rooms) {
        match entry.map_err(io::Error::from).and_then(|entry| add(archive, rooms, entry.path(), extension)) {
            // Its game or its room has just ended.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            added => added?,
        }
    }
    Ok(())
}

fn add(archive: &mut Archive, rooms: &Path, path: &Path, extension: &str) -> io::Result<()> {
    if path.extension().is_none_or(|found| found != extension) {
        return Ok(());
    }
    // Read whole first, since the header gives its length and a seat's file can change in place.
    let (bytes, mut header) = (fs::read(path)?, Header::new_gnu());
    header.set_metadata(&path.metadata()?);
    header.set_size(bytes.len() as u64);
    let name = Path::new("rooms").join(path.strip_prefix(rooms).map_err(io::Error::other)?);
    archive.append_data(&mut header, name, &bytes[..])
}

async fn off_thread<T: Send + 'static>(
    rooms: PathBuf,
    work: impl FnOnce(&Path) -> io::Result<T> + Send + 'static,
) -> Result<T, Status> {
    let done = spawn_blocking(move || work(&rooms)).await.map_err(io::Error::other).flatten();
    done.map_err(|error| Status::internal(format!("cannot make the backup: {error}")))
}
