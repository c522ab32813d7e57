//! A room's own row: all that it saves, and what the site must know of it without loading it.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use broadside_coordinator::ClientAddress;
use broadside_core::stored;
use broadside_proto::{
    GameCode,
    chain::{Hash, sha256},
};
use rusqlite::{Connection, OptionalExtension, Params, params};

use super::{RoomStore, StoreResult, history};
use crate::{NewHistory, RoomLimits, RoomState, SavedRoom, room::RoomUse};

/// Format 1 has a switch for the rules, and no seasons.
const SAVED_FORMAT: u32 = 3;

pub(crate) struct RoomRow {
    code: GameCode,
    opener: ClientAddress,
    idle_since: Option<SystemTime>,
    usage: RoomUse,
    is_spare: bool,
    is_busy: bool,
    saved: Vec<u8>,
}

pub(crate) struct StoredRoom {
    pub(crate) saved: SavedRoom,
    pub(crate) opener: ClientAddress,
    pub(crate) idle_since: Option<SystemTime>,
}

impl RoomRow {
    pub(crate) fn of(state: &RoomState, opener: ClientAddress, idle_since: Option<SystemTime>) -> Self {
        Self {
            code: state.code(),
            opener,
            idle_since,
            usage: state.usage(),
            is_spare: state.has_nothing_to_lose(),
            is_busy: state.is_busy(),
            saved: stored::to_bytes_as(SAVED_FORMAT, state.saved()).expect("a room is plain data"),
        }
    }

    /// The other columns derive from these two.
    pub(crate) fn digest(&self) -> Hash {
        sha256(&[&self.saved, &[self.idle_since.is_some().into()]])
    }

    /// Gives the games whose transcripts are no longer kept.
    pub(super) fn write(&self, to: &Connection, news: &[NewHistory]) -> StoreResult<Vec<GameCode>> {
        let Self { code, opener, idle_since, usage, is_spare, is_busy, saved } = self;
        to.prepare_cached("INSERT OR REPLACE INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?)")?.execute(params![
            code.as_str(),
            text_of(*opener),
            idle_since.map(millis),
            *usage as u8,
            is_spare,
            is_busy,
            saved
        ])?;
        news.iter().filter_map(|news| history::write(to, *code, news).transpose()).collect()
    }
}

impl RoomStore {
    pub(crate) fn load(&self, code: GameCode) -> StoreResult<Option<StoredRoom>> {
        let find = "SELECT saved, opener, idle_since FROM rooms WHERE code = ?";
        let found = self
            .finder
            .lock()
            .query_row(find, [code.as_str()], |row| <(Vec<u8>, String, Option<i64>)>::try_from(row));
        let Some((saved, opener, idle_since)) = found.optional()? else {
            return if self.take_in(code)? { self.load(code) } else { Ok(None) };
        };
        Ok(Some(StoredRoom {
            saved: stored::from_bytes(&saved).map_err(|cause| format!("{code}: {cause}"))?,
            opener: ClientAddress(opener.parse().ok()),
            idle_since: idle_since.map(|millis| UNIX_EPOCH + Duration::from_millis(millis.unsigned_abs())),
        }))
    }

    pub(crate) fn delete(&self, code: GameCode) -> StoreResult<()> {
        let mut writer = self.writer.lock();
        let all = writer.transaction()?;
        for rows in ["rooms WHERE code", "games WHERE room", "places WHERE room", "seasons WHERE room"] {
            all.execute(&format!("DELETE FROM {rows} = ?"), [code.as_str()])?;
        }
        Ok(all.commit()?)
    }

    /// For a start: whoever was online when the last process ended has only just gone.
    pub(crate) fn note_all_deserted(&self) -> StoreResult<()> {
        let desert = "UPDATE rooms SET idle_since = ? WHERE idle_since IS NULL";
        Ok(self.writer.lock().execute(desert, [millis(SystemTime::now())]).map(drop)?)
    }

    pub(crate) fn all_rooms(&self) -> StoreResult<Vec<GameCode>> {
        self.codes("SELECT code FROM rooms ORDER BY code", [])
    }

    pub(crate) fn has(&self, code: GameCode) -> StoreResult<bool> {
        Ok(self.finder.lock().prepare("SELECT 1 FROM rooms WHERE code = ?")?.exists([code.as_str()])?)
    }

    pub(crate) fn busy_rooms(&self) -> StoreResult<Vec<GameCode>> {
        self.codes("SELECT code FROM rooms WHERE busy", [])
    }

    pub(crate) fn expired_rooms(&self, limits: RoomLimits) -> StoreResult<Vec<GameCode>> {
        let expired = RoomUse::ALL.map(|usage| {
            let find = "SELECT code FROM rooms WHERE usage = ? AND idle_since <= ?";
            self.codes(find, params![usage as u8, millis_ago(usage.kept_for(limits))])
        });
        Ok(expired.into_iter().collect::<StoreResult<Vec<_>>>()?.concat())
    }

    pub(crate) fn count(&self) -> StoreResult<u32> {
        Ok(self.historian.lock().query_row("SELECT count(*) FROM rooms", [], |row| row.get(0))?)
    }

    pub(crate) fn count_from(&self, opener: ClientAddress) -> StoreResult<u32> {
        let count = "SELECT count(*) FROM rooms WHERE opener = ?";
        Ok(self.finder.lock().query_row(count, [text_of(opener)], |row| row.get(0))?)
    }

    /// That address's spare rooms that have been idle for so long, the oldest first.
    pub(crate) fn own_spare_rooms(
        &self,
        opener: ClientAddress,
        idle: Duration,
    ) -> StoreResult<Vec<GameCode>> {
        let find =
            "SELECT code FROM rooms WHERE opener = ? AND spare AND idle_since <= ? ORDER BY idle_since";
        self.codes(find, params![text_of(opener), millis_ago(idle)])
    }

    /// Some spare rooms that have been idle for so long, or whose address has more rooms than that. Those of
    /// the address that has most come first, and then the oldest.
    pub(crate) fn spare_rooms(&self, idle: Duration, more_than: u32) -> StoreResult<Vec<GameCode>> {
        let find = "SELECT code FROM rooms JOIN (SELECT opener, count(*) AS has FROM rooms GROUP BY opener) USING (opener)
            WHERE spare AND idle_since IS NOT NULL AND (idle_since <= ? OR has > ?) ORDER BY has DESC, idle_since LIMIT 100";
        self.codes(find, params![millis_ago(idle), more_than])
    }

    fn codes(&self, query: &str, values: impl Params) -> StoreResult<Vec<GameCode>> {
        codes(&self.historian.lock(), query, values)
    }
}

pub(super) fn codes(from: &Connection, query: &str, values: impl Params) -> StoreResult<Vec<GameCode>> {
    let mut query = from.prepare_cached(query)?;
    let found = query.query_map(values, |row| row.get::<_, String>(0))?;
    found.map(|code| Ok(code?.parse()?)).collect()
}

fn text_of(opener: ClientAddress) -> String {
    opener.counted().map(|address| address.to_string()).unwrap_or_default()
}

fn millis(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64
}

fn millis_ago(time: Duration) -> i64 {
    SystemTime::now().checked_sub(time).map_or(0, millis)
}
