//! What a backup needs of a folder of rooms, whether or not its site is running.

use std::{collections::HashSet, io, path::Path};

use broadside_core::stored;
use broadside_proto::GameCode;
use rusqlite::{Connection, OpenFlags};

use super::{StoreResult, connect, failure, folder::codes_in, format_of, import::read_room_file};
use crate::SavedRoom;

/// The database's name in the rooms' folder.
pub const ROOMS_FILE: &str = "rooms.sqlite";

/// `None` if no release with a database has started in that folder.
fn read_only(rooms: &Path) -> StoreResult<Option<Connection>> {
    let file = rooms.join(ROOMS_FILE);
    if !file.try_exists()? {
        return Ok(None);
    }
    let database = connect(&file, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    Ok((format_of(&database)? > 0).then_some(database))
}

/// Writes the database, as it is at one moment, into an empty file, and gives the rooms of that moment, damaged
/// ones included. `None` if there is no database.
pub fn copy_rooms(rooms: &Path, into: &Path) -> io::Result<Option<HashSet<GameCode>>> {
    let copy = || -> StoreResult<_> {
        let Some(database) = read_only(rooms)? else { return Ok(None) };
        let mut codes: HashSet<_> = codes_in(rooms).collect();
        // As bytes, since a path need not be text.
        database.execute("VACUUM INTO CAST(? AS TEXT)", [into.as_os_str().as_encoded_bytes()])?;
        let copied = connect(into, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        for code in copied.prepare("SELECT code FROM rooms")?.query_map([], |row| row.get::<_, String>(0))? {
            codes.extend(code?.parse::<GameCode>());
        }
        Ok(Some(codes))
    };
    copy().map_err(|error| io::Error::other(failure(rooms, &*error)))
}

/// The rooms that a site in this folder could not read.
pub fn damaged_rooms(rooms: &Path) -> io::Result<Vec<GameCode>> {
    let find = || -> StoreResult<_> {
        // A folder without its file is in order if the database has the room.
        let is_unreadable = |code: &GameCode| read_room_file(rooms, *code).is_err();
        let mut unknown: HashSet<_> = codes_in(rooms).filter(is_unreadable).collect();
        let Some(database) = read_only(rooms)? else { return Ok(Vec::from_iter(unknown)) };
        let mut damaged = Vec::new();
        for row in database.prepare("SELECT code, saved FROM rooms")?.query_map([], |row| row.try_into())? {
            let (code, saved): (String, Vec<u8>) = row?;
            let code = code.parse()?;
            unknown.remove(&code);
            damaged.extend(stored::from_bytes::<SavedRoom>(&saved).is_err().then_some(code));
        }
        // A site that runs may have closed the room meanwhile.
        damaged.extend(unknown.into_iter().filter(is_unreadable));
        Ok(damaged)
    };
    find().map_err(|error| io::Error::other(failure(rooms, &*error)))
}
