//! A copy of a site's data folder, as a tar archive.

use std::{
    collections::HashSet,
    fs::{self, File, Metadata, TryLockError},
    io::{self, Seek},
    path::{Path, PathBuf},
    time::Duration,
};

use broadside_coordinator::{Config, Coordinator, Storage};
use broadside_files::{create_private_folder, folder_of, sync_folder};
use broadside_proto::GameCode;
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
    let mut archive = Archive::begin(into, data.join("rooms"), scratch)?;
    archive.add_rooms("json")?;
    let games = File::open(copy.path().join(GAMES_FILE))?;
    archive.finish(games, &data.join(GAMES_FILE).metadata()?).map(drop)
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
    let mut archive =
        off_thread(move || Archive::begin(tempfile::tempfile_in(&rooms)?, rooms.clone(), &rooms)).await?;
    // A saved seat goes on only with the log that it has answered. So the server's nodes send nothing
    // from before their seats are copied until the log is.
    let standstill = server.rooms.hold_nodes().await;
    let archive = off_thread(move || archive.add_rooms("json").map(|()| archive));
    let (archive, games) = (archive.await?, server.coordinator.games().backup().await?);
    drop(standstill);
    off_thread(move || {
        let original = games.metadata()?;
        let mut file = archive.finish(games, &original)?;
        file.rewind().map(|()| file)
    })
    .await
}

struct Archive {
    tar: Builder<File>,
    rooms: PathBuf,
    /// The folder of a room that is newer than the database's copy would be restored as a damaged one.
    copied_rooms: Option<HashSet<GameCode>>,
}

impl Archive {
    /// With the rooms' database.
    fn begin(file: File, rooms: PathBuf, scratch: &Path) -> io::Result<Self> {
        let copy = NamedTempFile::with_prefix_in(UNFINISHED, scratch)?;
        let mut archive =
            Self { tar: Builder::new(file), copied_rooms: copy_rooms(&rooms, copy.path())?, rooms };
        if archive.copied_rooms.is_some() {
            let original = archive.rooms.join(ROOMS_FILE).metadata()?;
            archive.add_copy(&format!("rooms/{ROOMS_FILE}"), copy.reopen()?, &original)?;
        }
        Ok(archive)
    }

    /// It is entered with the owner of the `original`, who is the site's user.
    fn add_copy(&mut self, name: &str, copy: File, original: &Metadata) -> io::Result<()> {
        let mut header = Header::new_gnu();
        header.set_metadata(original);
        header.set_size(copy.metadata()?.len());
        self.tar.append_data(&mut header, name, copy)
    }

    fn finish(mut self, games: File, original: &Metadata) -> io::Result<File> {
        self.add_copy(GAMES_FILE, games, original)?;
        self.add_rooms("transcript")?;
        self.tar.into_inner()
    }

    fn add_rooms(&mut self, extension: &str) -> io::Result<()> {
        for entry in WalkDir::new(&self.rooms) {
            match entry.map_err(io::Error::from).and_then(|entry| self.add(entry.path(), extension)) {
                // Its game or its room has just ended.
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                added => added?,
            }
        }
        Ok(())
    }

    fn add(&mut self, path: &Path, extension: &str) -> io::Result<()> {
        let name = path.strip_prefix(&self.rooms).map_err(io::Error::other)?;
        let room = name.iter().next().and_then(|folder| folder.to_str()?.parse().ok());
        let is_newer =
            room.zip(self.copied_rooms.as_ref()).is_some_and(|(room, copied)| !copied.contains(&room));
        if is_newer || path.extension().is_none_or(|found| found != extension) {
            return Ok(());
        }
        // Read whole first, since the header gives its length and a seat's file can change in place.
        let (bytes, mut header) = (fs::read(path)?, Header::new_gnu());
        header.set_metadata(&path.metadata()?);
        header.set_size(bytes.len() as u64);
        self.tar.append_data(&mut header, Path::new("rooms").join(name), &bytes[..])
    }
}

async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> Result<T, Status> {
    let done = spawn_blocking(work).await.map_err(io::Error::other).flatten();
    done.map_err(|error| Status::internal(format!("cannot make the backup: {error}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_room_that_opens_after_the_database_is_copied_is_left_out() {
        let (rooms, fixtures) =
            (TempDir::new().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures"));
        fs::copy(fixtures.join("seasons-1/rooms/rooms.sqlite"), rooms.path().join(ROOMS_FILE)).unwrap();
        let save_a_seat = |room: &str| {
            fs::create_dir(rooms.path().join(room)).unwrap();
            fs::write(rooms.path().join(room).join("seat.json"), "").unwrap();
        };
        let mut archive =
            Archive::begin(tempfile::tempfile().unwrap(), rooms.path().into(), rooms.path()).unwrap();
        let stored = archive.copied_rooms.iter().flatten().next().unwrap().to_string();
        save_a_seat(&stored);
        save_a_seat("K7QM2X");
        archive.add_rooms("json").unwrap();
        let mut file = archive.tar.into_inner().unwrap();
        file.rewind().unwrap();
        let mut tar = tar::Archive::new(file);
        let names = tar.entries().unwrap().map(|entry| entry.unwrap().path().unwrap().into_owned());
        assert_eq!(
            Vec::from_iter(names),
            [format!("rooms/{ROOMS_FILE}"), format!("rooms/{stored}/seat.json")].map(PathBuf::from)
        );
    }
}
