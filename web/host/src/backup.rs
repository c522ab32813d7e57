//! A copy of a running site's data folder, as a tar archive.

use std::{
    fs::File,
    io::{self, Seek},
    path::{Path, PathBuf},
};

use tar::{Builder, Header};
use tokio::task::spawn_blocking;
use tonic::Status;
use walkdir::WalkDir;

use crate::RoomServer;

type Archive = Builder<File>;

/// The file has no name, so its space is free again when it is dropped.
pub(crate) async fn make(server: &RoomServer) -> Result<File, Status> {
    let in_memory =
        || Status::failed_precondition("this site keeps its rooms in memory, so it has nothing to back up");
    let rooms = server.rooms_folder.clone().ok_or_else(in_memory)?;
    // A saved seat goes on only with the log that it has answered. So the server's nodes send nothing
    // from before their seats are copied until the log is.
    let standstill = server.hold_nodes().await;
    let archive = off_thread(rooms.clone(), |rooms| {
        let mut archive = Builder::new(tempfile::tempfile_in(rooms)?);
        add_rooms(&mut archive, rooms, "json").map(|()| archive)
    });
    let (mut archive, mut games) = (archive.await?, server.coordinator.games().backup().await?);
    drop(standstill);
    off_thread(rooms, move |rooms| {
        archive.append_file("coordinator/games.sqlite", &mut games)?;
        add_rooms(&mut archive, rooms, "transcript")?;
        let mut file = archive.into_inner()?;
        file.rewind().map(|()| file)
    })
    .await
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
    let (bytes, mut header) = (std::fs::read(path)?, Header::new_gnu());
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
