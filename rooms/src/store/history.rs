//! A room's results and closed seasons.

use broadside_proto::{GameCode, v1};
use prost::Message;
use rusqlite::{Connection, Params, params};

use super::{RoomStore, StoreResult, rows::codes};
use crate::{
    NewHistory,
    limits::{HISTORY_PAGE, RATINGS_SHOWN, REPLAYS_KEPT, RESULTS_KEPT},
};

/// Gives the game whose transcript this one pushes out.
pub(super) fn write(to: &Connection, room: GameCode, news: &NewHistory) -> StoreResult<Option<GameCode>> {
    let room = room.as_str();
    let game = match news {
        NewHistory::Game(game) => game,
        NewHistory::Season(season) => {
            let row = params![room, season.number, season.encode_to_vec()];
            to.execute("INSERT OR REPLACE INTO seasons VALUES (?, ?, ?)", row)?;
            return Ok(None);
        }
    };
    let row = params![room, game.number, game.game, game.encode_to_vec()];
    to.prepare_cached("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?)")?.execute(row)?;
    for place in game.places.iter().filter(|place| place.record > 0) {
        let row = params![room, game.number, place.record, game.season, place.place, place.rating];
        to.prepare_cached("INSERT OR REPLACE INTO places VALUES (?, ?, ?, ?, ?, ?)")?.execute(row)?;
    }
    for table in ["games", "places"] {
        let mut forget = to.prepare_cached(&format!("DELETE FROM {table} WHERE room = ? AND number <= ?"))?;
        forget.execute(params![room, game.number.saturating_sub(RESULTS_KEPT)])?;
    }
    let unkept = params![room, game.number.saturating_sub(REPLAYS_KEPT)];
    Ok(codes(to, "SELECT game FROM games WHERE room = ? AND number = ?", unkept)?.pop())
}

fn messages<M: Message + Default>(
    from: &Connection,
    query: &str,
    values: impl Params,
) -> StoreResult<Vec<M>> {
    let mut query = from.prepare_cached(query)?;
    let found = query.query_map(values, |row| row.get::<_, Vec<u8>>(0))?;
    found.map(|bytes| Ok(M::decode(&bytes?[..])?)).collect()
}

impl RoomStore {
    pub(crate) fn room_of(&self, game: GameCode) -> StoreResult<Option<GameCode>> {
        Ok(codes(&self.finder.lock(), "SELECT room FROM games WHERE game = ?", [game.as_str()])?.pop())
    }

    pub(crate) fn result(&self, room: GameCode, game: GameCode) -> StoreResult<Option<v1::FinishedGame>> {
        let find = "SELECT result FROM games INDEXED BY games_by_code WHERE game = ? AND room = ?";
        Ok(messages(&self.finder.lock(), find, [game.as_str(), room.as_str()])?.pop())
    }

    pub(crate) fn season(&self, room: GameCode, number: u32) -> StoreResult<Option<v1::Season>> {
        let find = "SELECT standings FROM seasons WHERE room = ? AND number = ?";
        Ok(messages(&self.finder.lock(), find, params![room.as_str(), number])?.pop())
    }

    /// A `record` of 0 is anybody's.
    pub(crate) fn history(&self, room: GameCode, before: u32, record: u32) -> StoreResult<v1::History> {
        let find = match record {
            0 => "SELECT result FROM games WHERE room = ?1 AND number < ?2 ORDER BY number DESC LIMIT ?4",
            _ => {
                "SELECT result FROM places JOIN games USING (room, number)
                WHERE room = ?1 AND record = ?3 AND number < ?2 ORDER BY places.number DESC LIMIT ?4"
            }
        };
        let values = params![room.as_str(), before, record, HISTORY_PAGE + 1];
        let mut games = messages(&self.finder.lock(), find, values)?;
        let more = games.len() > HISTORY_PAGE as usize;
        games.truncate(HISTORY_PAGE as usize);
        Ok(v1::History { games, more })
    }

    /// It reads every game of that member.
    pub(crate) fn record(&self, room: GameCode, record: u32, season: u32) -> StoreResult<v1::MemberRecord> {
        let (historian, values) = (self.historian.lock(), params![room.as_str(), record, season]);
        let mut ratings = historian.prepare_cached(
            "SELECT rating FROM places INDEXED BY places_by_record WHERE room = ? AND record = ? AND season = ? ORDER BY number",
        )?;
        let all = ratings.query_map(values, |row| row.get(0))?.collect::<Result<Vec<u32>, _>>()?;
        let shown = all.len().min(RATINGS_SHOWN);
        let ratings = (1..=shown).map(|step| all[step * all.len() / shown - 1]).collect();
        let mut rivals = historian.prepare_cached(
            "SELECT rival.record, sum(own.place < rival.place), sum(own.place = rival.place), sum(own.place > rival.place)
            FROM places AS own INDEXED BY places_by_record CROSS JOIN places AS rival USING (room, number)
            WHERE room = ? AND own.record = ? AND own.season = ? AND rival.record != own.record GROUP BY rival.record",
        )?;
        let rivals = rivals.query_map(values, |row| {
            let (record, ahead, level, behind) = row.try_into()?;
            Ok(v1::Rival { record, ahead, level, behind })
        })?;
        Ok(v1::MemberRecord { ratings, rivals: rivals.collect::<Result<_, _>>()? })
    }
}
