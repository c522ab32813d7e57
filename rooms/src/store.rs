//! A room on disk, in a folder that is named by its code:
//!
//! ```text
//! room.json                the room and the address that opened it, with the version of its format
//! transcripts/GAME.transcript
//! seats/GAME/SEAT/         the data folder of a kept seat or a bot, while its game lasts
//! ```

use std::{
    fs, io,
    net::IpAddr,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use broadside_node::{ErrorKind, NodeError, files, transcript_path};
use broadside_proto::{FleetName, GameCode, chain::sha256, v1::RoomHello};
use serde::{Deserialize, Serialize};

use crate::{FirstGame, HeldBy, OrderedSeat, RoomLimits, RoomState, SavedRoom};

const ROOM_FILE: &str = "room.json";
/// It names its rules, where format 1 has a switch.
const ROOM_FORMAT: u32 = 3;

#[derive(Clone, Debug)]
pub(crate) struct RoomFolder(PathBuf);

#[derive(Serialize, Deserialize)]
pub(crate) struct RoomFile {
    #[serde(flatten)]
    pub(crate) room: SavedRoom,
    #[serde(default)]
    pub(crate) opener: Option<IpAddr>,
}

pub(crate) enum StoredRoom {
    /// With the time of its last change.
    Whole(Box<RoomFile>, SystemTime),
    /// It has been reported, and is left as it is.
    Damaged,
}

/// Every room in the folder.
pub(crate) fn read_all(rooms: &Path) -> Vec<(GameCode, StoredRoom)> {
    let codes = entries(rooms).filter_map(|folder| folder.file_name()?.to_str()?.parse().ok());
    codes.filter_map(|code| Some((code, RoomFolder::new(rooms, code).read()?))).collect()
}

/// Saves a room round a game that its coordinator has already, while no server runs. It gives the data folder
/// in which each of the server's own seats belongs, the same each time.
pub fn take_over_game(
    rooms: &Path,
    limits: RoomLimits,
    code: GameCode,
    owner: &RoomHello,
    game: &FirstGame,
) -> Result<Vec<(FleetName, PathBuf)>, NodeError> {
    let secret = sha256(&[b"broadside/1 taken over", owner.token.as_bytes()]);
    let (mut state, folder) =
        (RoomState::new(code, secret, limits, Duration::ZERO), RoomFolder::new(rooms, code));
    state.open(owner, Some(game)).map_err(|refusal| NodeError::new(ErrorKind::Invalid, refusal))?;
    folder.save(&RoomFile { room: state.saved().clone(), opener: None })?;
    let seats = state.orders().into_iter().flat_map(|orders| orders.seats);
    let own = seats.filter(|seat| seat.held_by != HeldBy::Device);
    Ok(own.map(|seat| (seat.name.clone(), folder.seat(code, &seat))).collect())
}

impl RoomFolder {
    pub(crate) fn new(rooms: &Path, room: GameCode) -> Self {
        Self(rooms.join(room.as_str()))
    }

    fn read(&self) -> Option<StoredRoom> {
        let path = self.0.join(ROOM_FILE);
        match files::read_json(&path) {
            Ok(Some(file)) => {
                let changed = path.metadata().and_then(|file| file.modified());
                return Some(StoredRoom::Whole(file, changed.unwrap_or_else(|_| SystemTime::now())));
            }
            Ok(None) if self.0.join("transcripts").exists() || self.seats().exists() => {
                tracing::error!("{} is missing", path.display());
            }
            Ok(None) => return None,
            Err(error) => tracing::error!("{error}"),
        }
        Some(StoredRoom::Damaged)
    }

    pub(crate) fn save(&self, room: &RoomFile) -> Result<(), NodeError> {
        files::write_json_as(ROOM_FORMAT, &self.0.join(ROOM_FILE), room)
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
        // In this order, so that a crash on the way leaves nothing that looks like a damaged room.
        note_failure(fs::remove_dir_all(self.seats()));
        note_failure(fs::remove_dir_all(self.0.join("transcripts")));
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
