//! Takes in what was stored before there was a database: a `room.json` for each room, and games without a room.

use std::{
    fs,
    net::IpAddr,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use broadside_coordinator::ClientAddress;
use broadside_node::{ErrorKind, NodeError, files};
use broadside_proto::{FleetName, GameCode, chain::sha256, v1::RoomHello};
use rusqlite::Connection;
use serde::Deserialize;

use super::{RoomFolder, RoomRow, RoomStore, StoreResult, failure, folder::codes_in};
use crate::{FirstGame, HeldBy, RoomLimits, RoomState, SavedRoom};

#[derive(Deserialize)]
pub(super) struct RoomFile {
    #[serde(flatten)]
    room: SavedRoom,
    #[serde(default)]
    opener: Option<IpAddr>,
}

fn file_of(rooms: &Path, code: GameCode) -> PathBuf {
    rooms.join(code.as_str()).join("room.json")
}

/// `None` where there never was a room.
pub(super) fn read_room_file(rooms: &Path, code: GameCode) -> StoreResult<Option<RoomFile>> {
    let path = file_of(rooms, code);
    match files::read_json(&path)? {
        None if RoomFolder::new(rooms, code).has_games() => {
            Err(format!("{} is missing", path.display()).into())
        }
        Some(RoomFile { room, .. }) if room.code() != code => {
            Err(format!("{} is another room's", path.display()).into())
        }
        file => Ok(file),
    }
}

/// Gives a new database its tables and all the rooms that can be read, in one step.
pub(super) fn create(database: &mut Connection, rooms: &Path) -> StoreResult<()> {
    let step = database.transaction()?;
    step.execute_batch(include_str!("format-1.sql"))?;
    let mut taken_in = Vec::new();
    for code in codes_in(rooms) {
        match read_room_file(rooms, code) {
            Ok(Some(file)) => taken_in.push(file.write(&step, file_of(rooms, code))?),
            Ok(None) => {}
            Err(error) => tracing::error!("{error}"),
        }
    }
    step.commit()?;
    // One that stays is never read again.
    taken_in.into_iter().for_each(|path| _ = fs::remove_file(path));
    Ok(())
}

impl RoomFile {
    /// Gives the path back, to be deleted once this is committed.
    fn write(self, to: &Connection, path: PathBuf) -> StoreResult<PathBuf> {
        let mut state = RoomState::restore(self.room, rand::random(), RoomLimits::default(), Duration::ZERO);
        let row = RoomRow::of(&state, ClientAddress(self.opener), Some(path.metadata()?.modified()?));
        row.write(to, &state.take_new_history()).map(|_| path)
    }
}

impl RoomStore {
    /// For a room that the database lacks, whose file may since have been repaired or copied in. It says whether there was one.
    pub(super) fn take_in(&self, code: GameCode) -> StoreResult<bool> {
        let Some(rooms) = &self.folder else { return Ok(false) };
        let Some(file) = read_room_file(rooms, code)? else { return Ok(false) };
        let mut writer = self.writer.lock();
        let step = writer.transaction()?;
        let path = file.write(&step, file_of(rooms, code))?;
        step.commit()?;
        _ = fs::remove_file(path);
        Ok(true)
    }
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
    let row = RoomRow::of(&state, ClientAddress(None), Some(SystemTime::now()));
    RoomStore::open(Some(rooms))?.save(row, Vec::new()).map_err(|error| failure(rooms, &*error))?;
    let seats = state.orders().into_iter().flat_map(|orders| orders.seats);
    let own = seats.filter(|seat| seat.held_by != HeldBy::Device);
    Ok(own.map(|seat| (seat.name.clone(), folder.seat(code, &seat))).collect())
}
