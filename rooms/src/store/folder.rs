//! A room's files, in a folder that is named by its code:
//!
//! ```text
//! transcripts/GAME.transcript
//! seats/GAME/SEAT/         the data folder of a kept seat or a bot, while its game lasts
//! changed                  at a host: an empty file with the date of the room's last change
//! ```

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use broadside_files::{create_private_folder, open_private_file};
use broadside_node::transcript_path;
use broadside_proto::{GameCode, chain::sha256};

use crate::OrderedSeat;

const CHANGED_FILE: &str = "changed";

#[derive(Clone, Debug)]
pub(crate) struct RoomFolder(PathBuf);

impl RoomFolder {
    pub(crate) fn new(rooms: &Path, room: GameCode) -> Self {
        Self(rooms.join(room.as_str()))
    }

    /// For [`last_change`].
    pub(crate) fn note_a_change(&self) {
        let file =
            create_private_folder(&self.0).and_then(|()| open_private_file(&self.0.join(CHANGED_FILE)));
        // Without it, the room only seems older.
        _ = file.and_then(|file| file.set_modified(SystemTime::now()));
    }

    pub(super) fn has_games(&self) -> bool {
        self.0.join("transcripts").exists() || self.seats().exists()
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
        let stored = codes_in(&self.seats());
        stored.filter(|game| !games.contains(game)).for_each(|game| self.delete_seats(game));
    }

    pub(crate) fn delete_transcript(&self, game: GameCode) {
        note_failure(fs::remove_file(self.transcript(game)));
    }

    pub(crate) fn delete(&self) {
        note_failure(fs::remove_dir_all(&self.0));
    }
}

/// When a room of a host's last changed, whether or not its server runs.
pub fn last_change(rooms: &Path, room: GameCode) -> Option<SystemTime> {
    let RoomFolder(folder) = RoomFolder::new(rooms, room);
    // An earlier release saved the room itself in its folder.
    folder.join(CHANGED_FILE).metadata().or_else(|_| folder.metadata()).ok()?.modified().ok()
}

/// Of the folders in this one.
pub(super) fn codes_in(folder: &Path) -> impl Iterator<Item = GameCode> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

fn note_failure(deleted: io::Result<()>) {
    if let Some(error) = deleted.err().filter(|error| error.kind() != io::ErrorKind::NotFound) {
        tracing::warn!(%error, "a room's old files were left behind");
    }
}
