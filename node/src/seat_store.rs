//! A seat on disk: `seats/CODE-NAMEHASH/seat.json` in the data folder. Each seat has a lock of its
//! own, so the players at one computer can share a data folder.

use std::{
    fs::{self, File},
    io, mem,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use broadside_core::{SeatState, stored};
use broadside_proto::{FleetName, GameCode};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{NodeError, files};

const SEAT_FILE: &str = "seat.json";
/// The room for what changes every round. With the file's checksum before it, it fits one sector.
const CHANGING_BYTES: usize = 400;
/// How long the seats of a finished game are kept. Its transcript stays.
const KEEP_FINISHED: Duration = Duration::from_secs(30 * 24 * 3600);
/// A bot on a ladder leaves thousands a day. With more than these, a folder is not swept for every new game.
const MANY_SEATS: usize = 100;
const BETWEEN_LONG_SWEEPS: Duration = Duration::from_secs(3600);

/// The last folder with so many that this process has swept, and when.
static LONG_SWEEP: Mutex<Option<(PathBuf, Instant)>> = Mutex::new(None);

pub(crate) struct SeatStore {
    folder: PathBuf,
    /// What the file durably holds. Empty until a save of this process has succeeded.
    written: Vec<u8>,
    _lock: File,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedSeat {
    #[serde(rename = "memory")]
    pub(crate) state: SeatState,
    /// The game is no longer offered: its log has closed, or the seat was set aside.
    pub(crate) finished: bool,
}

impl SavedSeat {
    /// The usual JSON, with the mark and the pick first and padded, so that a round moves nothing else.
    fn laid_out(&self) -> serde_json::Result<Box<RawValue>> {
        let mut state: serde_json::Map<_, _> = serde_json::from_value(serde_json::to_value(&self.state)?)?;
        let [mark, pick] = ["mark", "pick"].map(|field| state.remove(field).unwrap_or_default());
        let changing = format!(r#"{{"memory":{{"mark":{mark},"pick":{pick},"#);
        let lasting = serde_json::to_string(&state)?;
        let (lasting, finished) = (lasting.trim_start_matches('{'), self.finished);
        RawValue::from_string(format!(r#"{changing:CHANGING_BYTES$}{lasting},"finished":{finished}}}"#))
    }
}

fn seat_folder(data: &Path, game: GameCode, name: &FleetName) -> PathBuf {
    data.join("seats").join(files::seat_name(game, name))
}

/// Where a node saves a game's transcript, in its data folder.
pub fn transcript_path(data: &Path, game: GameCode) -> PathBuf {
    data.join("transcripts").join(format!("{game}.transcript"))
}

/// Whether this data folder holds a seat under that name, in a game that may be over.
pub fn has_seat(data: &Path, game: GameCode, name: &FleetName) -> bool {
    seat_folder(data, game, name).join(SEAT_FILE).exists()
}

/// Whether this data folder holds a seat under that name in a game that can go on. One that cannot be
/// read counts, so that it is never cleared away, and resuming it tells what is wrong.
pub fn has_unfinished_seat(data: &Path, game: GameCode, name: &FleetName) -> bool {
    let saved = files::read_json(&seat_folder(data, game, name).join(SEAT_FILE));
    matches!(saved, Ok(Some(SavedSeat { finished: false, .. })) | Err(_))
}

/// The round or ply that a saved seat comes to next, once it has played one.
pub fn next_round(data: &Path, game: GameCode, name: &FleetName) -> Option<u32> {
    files::read_json::<SavedSeat>(&seat_folder(data, game, name).join(SEAT_FILE)).ok()??.state.next_round()
}

/// Deletes a saved seat, unless a node plays it.
pub fn delete_seat(data: &Path, game: GameCode, name: &FleetName) -> Result<(), NodeError> {
    SeatStore::lock(seat_folder(data, game, name)).map(|store| store.discard())
}

/// For a game that cannot go on: it is offered no more, but its keys stay.
pub(crate) fn set_seat_aside(data: &Path, game: GameCode, name: &FleetName) -> Result<(), NodeError> {
    SeatStore::lock(seat_folder(data, game, name))?.set_aside()
}

/// Copies a saved seat that no node plays into another data folder, if there is one.
pub fn copy_seat(from: &Path, to: &Path, game: GameCode, name: &FleetName) -> Result<(), NodeError> {
    let [from, to] = [from, to].map(|data| seat_folder(data, game, name).join(SEAT_FILE));
    match fs::read(&from) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        read => files::write(&to, &read.map_err(NodeError::storage("read", &from))?),
    }
}

impl SeatStore {
    fn lock(folder: PathBuf) -> Result<Self, NodeError> {
        Ok(Self { _lock: files::lock_folder(&folder)?, written: Vec::new(), folder })
    }

    pub(crate) fn open(
        data: &Path,
        game: GameCode,
        name: &FleetName,
    ) -> Result<(Self, Option<SavedSeat>), NodeError> {
        let store = Self::lock(seat_folder(data, game, name))?;
        broadside_files::remove_unfinished_writes(&store.folder);
        let saved = files::read_json(&store.folder.join(SEAT_FILE))?;
        if saved.is_none() {
            sweep(&data.join("seats"));
        }
        Ok((store, saved))
    }

    pub(crate) fn save(&mut self, seat: &SavedSeat) -> Result<(), NodeError> {
        let path = self.folder.join(SEAT_FILE);
        let bytes = seat
            .laid_out()
            .and_then(|json| stored::to_bytes_as(seat.state.format(), &json))
            .map_err(NodeError::storage("encode", &path))?;
        broadside_files::rewrite(&path, &mem::take(&mut self.written), &bytes)
            .map_err(NodeError::storage("write", &path))?;
        self.written = bytes;
        Ok(())
    }

    /// Makes the seat count as finished, though its game is not. Its keys stay, so it can still be
    /// resumed by its code.
    pub(crate) fn set_aside(&mut self) -> Result<(), NodeError> {
        let saved: Option<SavedSeat> = files::read_json(&self.folder.join(SEAT_FILE))?;
        saved.map_or(Ok(()), |saved| self.save(&SavedSeat { finished: true, ..saved }))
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
    if LONG_SWEEP
        .lock()
        .as_ref()
        .is_some_and(|(swept, at)| swept == seats && at.elapsed() < BETWEEN_LONG_SWEEPS)
    {
        return;
    }
    let folders =
        Vec::from_iter(fs::read_dir(seats).into_iter().flatten().flatten().map(|entry| entry.path()));
    if folders.len() > MANY_SEATS {
        *LONG_SWEEP.lock() = Some((seats.to_owned(), Instant::now()));
    }
    for folder in folders {
        let file = folder.join(SEAT_FILE);
        let age =
            fs::metadata(&file).and_then(|file| file.modified()).ok().and_then(|time| time.elapsed().ok());
        if age > Some(KEEP_FINISHED)
            && matches!(files::read_json(&file), Ok(Some(SavedSeat { finished: true, .. })))
            && let Ok(store) = SeatStore::lock(folder)
        {
            store.discard();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use broadside_core::SeatRequest;

    use super::*;
    use crate::options::curuk_settings;

    fn old_seat(data: &Path, number: u64, finished: bool) -> PathBuf {
        let (game, name) = (GameCode::from_number(number), "Ana".parse().unwrap());
        let mut store = SeatStore::lock(seat_folder(data, game, &name)).unwrap();
        let state =
            SeatState::new(game, curuk_settings(60, false), name, false, SeatRequest::Join, &mut rand::rng());
        store.save(&SavedSeat { state, finished }).unwrap();
        let file = File::options().write(true).open(store.folder.join(SEAT_FILE)).unwrap();
        file.set_modified(SystemTime::now() - 2 * KEEP_FINISHED).unwrap();
        store.folder
    }

    #[test]
    fn only_finished_seats_are_swept_and_a_large_folder_not_for_every_game() {
        let data = tempfile::tempdir().unwrap();
        let (data, seats) = (data.path(), data.path().join("seats"));
        let unfinished = old_seat(data, 0, false);
        let survives_a_sweep = |number| {
            let seat = old_seat(data, number, true);
            sweep(&seats);
            seat.exists()
        };
        assert_eq!([1, 2].map(survives_a_sweep), [false, false]);
        (0..MANY_SEATS).for_each(|number| fs::create_dir(seats.join(number.to_string())).unwrap());
        assert_eq!([3, 4].map(survives_a_sweep), [false, true]);
        assert!(unfinished.exists());
    }
}
