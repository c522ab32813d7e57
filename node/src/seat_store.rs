//! A seat on disk: `seats/CODE-NAMEHASH/seat.json` in the data folder. Each seat has a lock of its
//! own, so the players at one computer can share a data folder.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use broadside_core::SeatState;
use broadside_proto::{FleetName, GameCode};
use serde::{Deserialize, Serialize};

use crate::{NodeError, files};

const SEAT_FILE: &str = "seat.json";

#[derive(Debug)]
pub(crate) struct SeatStore {
    folder: PathBuf,
    _lock: File,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedSeat {
    pub(crate) memory: SeatState,
    /// There is nothing left to play: the log has closed, or the coordinator no longer has it.
    pub(crate) finished: bool,
}

fn seat_folder(data: &Path, game: GameCode, name: &FleetName) -> PathBuf {
    data.join("seats").join(files::seat_name(game, name))
}

/// Where a node saves a game's transcript, in its data folder.
pub fn transcript_path(data: &Path, game: GameCode) -> PathBuf {
    data.join("transcripts").join(format!("{game}.transcript"))
}

/// Whether this data folder holds a seat under that name in a game that can go on. One that cannot be
/// read counts, so that it is never cleared away, and resuming it tells what is wrong.
pub fn has_unfinished_seat(data: &Path, game: GameCode, name: &FleetName) -> bool {
    let saved = files::read_json(&seat_folder(data, game, name).join(SEAT_FILE));
    matches!(saved, Ok(Some(SavedSeat { finished: false, .. })) | Err(_))
}

impl SeatStore {
    pub(crate) fn open(
        data: &Path,
        game: GameCode,
        name: &FleetName,
    ) -> Result<(Self, Option<SavedSeat>), NodeError> {
        let folder = seat_folder(data, game, name);
        let store = Self { _lock: files::lock_folder(&folder)?, folder };
        files::remove_unfinished_writes(&store.folder);
        let saved = files::read_json(&store.folder.join(SEAT_FILE))?;
        if saved.is_none() {
            sweep(&data.join("seats"));
        }
        Ok((store, saved))
    }

    pub(crate) fn save(&self, seat: &SavedSeat) -> Result<(), NodeError> {
        files::write_json(&self.folder.join(SEAT_FILE), seat)
    }

    /// For a seat that was refused or given up before the start, whose keys guard nothing.
    pub(crate) fn discard(&self) {
        if let Err(error) = fs::remove_dir_all(&self.folder) {
            tracing::debug!(%error, "a seat's folder was left behind");
        }
    }
}

/// Removes old seats of finished games. Whatever cannot be read is left alone.
fn sweep(seats: &Path) {
    for folder in fs::read_dir(seats).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let file = folder.join(SEAT_FILE);
        let age =
            fs::metadata(&file).and_then(|file| file.modified()).ok().and_then(|time| time.elapsed().ok());
        if age > Some(files::KEEP_FINISHED)
            && matches!(files::read_json(&file), Ok(Some(SavedSeat { finished: true, .. })))
            && let Ok(_lock) = files::lock_folder(&folder)
        {
            SeatStore { folder, _lock }.discard();
        }
    }
}
