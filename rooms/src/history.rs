//! What anybody with a room's code may read of its past.

use broadside_coordinator::ClientAddress;
use broadside_core::ClosedLog;
use broadside_node::Transcript;
use broadside_proto::{GameCode, quoted, v1};
use tokio::task::spawn_blocking;

use crate::{RoomRefusal, Rooms, room::season_of, room_task::RoomHandle, store::unreadable};

impl Rooms {
    /// One result.
    pub fn finished_game(
        &self,
        room: &str,
        game: &str,
        from: ClientAddress,
    ) -> Result<v1::FinishedGame, RoomRefusal> {
        self.result(&self.find(room, None, from)?, game)
    }

    fn result(&self, room: &RoomHandle, game: &str) -> Result<v1::FinishedGame, RoomRefusal> {
        let found = game.parse().map_or(Ok(None), |game| self.context.store.result(room.code, game));
        found.map_err(unreadable)?.ok_or_else(|| RoomRefusal::NoSuchRoomGame { game: quoted(game) })
    }

    /// A page of results.
    pub fn history(
        &self,
        asked: &v1::GetHistoryRequest,
        from: ClientAddress,
    ) -> Result<v1::History, RoomRefusal> {
        let before = if asked.before == 0 { u32::MAX } else { asked.before };
        self.context
            .store
            .history(self.find(&asked.room, None, from)?.code, before, asked.record)
            .map_err(unreadable)
    }

    /// A season's standings.
    pub fn season(
        &self,
        asked: &v1::GetSeasonRequest,
        from: ClientAddress,
    ) -> Result<v1::Season, RoomRefusal> {
        let room = self.find(&asked.room, None, from)?;
        let shown = room.shown();
        match asked.season {
            season if season == 0 || season == shown.season => {
                Ok(season_of(shown.season, shown.members.iter().chain(&shown.former).cloned()))
            }
            season => {
                let stored = self.context.store.season(room.code, season).map_err(unreadable)?;
                stored.ok_or(RoomRefusal::NoSuchSeason { season })
            }
        }
    }

    /// One member's season.
    pub async fn record(
        &self,
        asked: &v1::GetRecordRequest,
        from: ClientAddress,
    ) -> Result<v1::MemberRecord, RoomRefusal> {
        let room = self.find(&asked.room, None, from)?;
        let present = room.shown().season;
        let season = match asked.season {
            0 => present,
            season if season > present => return Err(RoomRefusal::NoSuchSeason { season }),
            season => season,
        };
        self.await_turn_to_read(&room).await;
        let (store, record) = (self.context.store.clone(), asked.record);
        let read = spawn_blocking(move || store.record(room.code, record, season)).await;
        read.map_err(|_| RoomRefusal::RoomUnavailable)?.map_err(unreadable)
    }

    /// A finished game's log.
    pub async fn transcript(
        &self,
        room: &str,
        game: &str,
        from: ClientAddress,
    ) -> Result<Transcript, RoomRefusal> {
        let room = self.find(room, None, from)?;
        let missing = || RoomRefusal::NoSuchRoomGame { game: quoted(game) };
        // A player may hear of the end before the room has counted it.
        let is_known = |&code: &GameCode| room.has_game(code) || self.result(&room, game).is_ok();
        let game = game.parse().ok().filter(is_known).ok_or_else(missing)?;
        self.await_turn_to_read(&room).await;
        let path = room.folder.map(|folder| folder.transcript(game));
        if let Ok(Some(transcript)) = spawn_blocking(|| Transcript::read(path?).ok()).await {
            return Ok(transcript);
        }
        let log = self.context.config.games.log(game).await.map_err(|_| missing())?;
        let checked = spawn_blocking(|| ClosedLog::from_entries(log).ok().map(Transcript::from)).await;
        checked.ok().flatten().ok_or_else(missing)
    }

    /// Rooms take turns, so that no room's readers hold up another's for long.
    async fn await_turn_to_read(&self, room: &RoomHandle) {
        let _turn = room.reading_turn.lock().await;
        self.long_reads.lock().await.until_ready().await;
    }
}
