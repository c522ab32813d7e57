//! A room on disk, in a folder that is named by its code:
//!
//! ```text
//! room.json                the room, with the version of its format
//! transcripts/GAME.transcript
//! seats/GAME/SEAT/         the data folder of a kept seat or a bot, while its game lasts
//! ```

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use broadside_node::{NodeError, files, transcript_path};
use broadside_proto::{GameCode, chain::sha256};

use crate::{OrderedSeat, SavedRoom};

const ROOM_FILE: &str = "room.json";

#[derive(Clone, Debug)]
pub(crate) struct RoomFolder(PathBuf);

/// Every room in the folder. One that cannot be read is reported, and left as it is.
pub(crate) fn read_all(rooms: &Path) -> Vec<SavedRoom> {
    let read = |folder: PathBuf| {
        files::read_json(&folder.join(ROOM_FILE)).inspect_err(|error| tracing::error!("{error}")).ok()?
    };
    entries(rooms).filter(|path| path.is_dir()).filter_map(read).collect()
}

impl RoomFolder {
    pub(crate) fn new(rooms: &Path, room: GameCode) -> Self {
        Self(rooms.join(room.as_str()))
    }

    pub(crate) fn save(&self, room: &SavedRoom) -> Result<(), NodeError> {
        files::write_json(&self.0.join(ROOM_FILE), room)
    }

    pub(crate) fn transcript(&self, game: GameCode) -> PathBuf {
        transcript_path(&self.0, game)
    }

    /// By the seat's token, so that nobody gets a saved fleet by taking a name.
    pub(crate) fn seat(&self, game: GameCode, seat: &OrderedSeat) -> PathBuf {
        self.seats().join(game.as_str()).join(hex::encode(&sha256(&[&seat.token])[..8]))
    }

    fn seats(&self) -> PathBuf {
        self.0.join("seats")
    }

    pub(crate) fn delete_seats(&self, game: GameCode) {
        note_failure(fs::remove_dir_all(self.seats().join(game.as_str())));
    }

    /// Clears up after a process that ended just after a game did.
    pub(crate) fn delete_seats_except(&self, games: &[GameCode]) {
        let stored = entries(&self.seats()).filter_map(|folder| folder.file_name()?.to_str()?.parse().ok());
        stored.filter(|game| !games.contains(game)).for_each(|game| self.delete_seats(game));
    }

    pub(crate) fn delete_transcript(&self, game: GameCode) {
        note_failure(fs::remove_file(self.transcript(game)));
    }

    pub(crate) fn delete(&self) {
        // First, so that a crash on the way leaves no half of a room.
        note_failure(fs::remove_file(self.0.join(ROOM_FILE)));
        note_failure(fs::remove_dir_all(&self.0));
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn note_failure(deleted: io::Result<()>) {
    if let Some(error) = deleted.err().filter(|error| error.kind() != io::ErrorKind::NotFound) {
        tracing::warn!(%error, "a room's old files were left behind");
    }
}
