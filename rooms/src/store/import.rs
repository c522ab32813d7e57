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

use super::{RoomFolder, RoomRow, RoomStore, StoreResult, failure, folder::codes_in, rows::codes};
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
        file => Ok(file),
    }
}

/// A new database gets its tables and all the rooms in one step. A file is deleted only after that.
pub(super) fn take_in_room_files(database: &mut Connection, rooms: &Path, is_new: bool) -> StoreResult<()> {
    let step = database.transaction()?;
    if is_new {
        step.execute_batch(include_str!("format-1.sql"))?;
    }
    let unread =
        if is_new { codes_in(rooms).collect() } else { codes(&step, "SELECT code FROM unread", [])? };
    let mut taken_in = Vec::new();
    for code in unread {
        match read_room_file(rooms, code) {
            Ok(Some(RoomFile { room, opener })) => {
                let changed = file_of(rooms, code).metadata()?.modified()?;
                let mut state =
                    RoomState::restore(room, rand::random(), RoomLimits::default(), Duration::ZERO);
                RoomRow::of(&state, ClientAddress(opener), Some(changed))
                    .write(&step, &state.take_new_history())?;
                taken_in.push(code);
            }
            Ok(None) => {}
            Err(error) => {
                tracing::error!("{error}");
                step.execute("INSERT OR IGNORE INTO unread VALUES (?)", [code.as_str()])?;
                continue;
            }
        }
        step.execute("DELETE FROM unread WHERE code = ?", [code.as_str()])?;
    }
    step.commit()?;
    // One that stays is never read again.
    taken_in.into_iter().for_each(|code| _ = fs::remove_file(file_of(rooms, code)));
    Ok(())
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
    RoomStore::open(Some(rooms))?.save(&row, &[]).map_err(|error| failure(rooms, &*error))?;
    let seats = state.orders().into_iter().flat_map(|orders| orders.seats);
    let own = seats.filter(|seat| seat.held_by != HeldBy::Device);
    Ok(own.map(|seat| (seat.name.clone(), folder.seat(code, &seat))).collect())
}
