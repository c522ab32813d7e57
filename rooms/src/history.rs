//! What anybody with a room's code may read of its past.

use broadside_coordinator::ClientAddress;
use broadside_core::ClosedLog;
use broadside_node::Transcript;
use broadside_proto::{GameCode, quoted, v1};
use tokio::{sync::OwnedMutexGuard, task::spawn_blocking};

use crate::{RoomRefusal, Rooms, room::season_of, room_task::RoomHandle};

impl Rooms {
    /// One result.
    pub async fn finished_game(
        &self,
        room: &str,
        game: &str,
        from: ClientAddress,
    ) -> Result<v1::FinishedGame, RoomRefusal> {
        self.result(self.find(room, None, from).await?.code, game).await
    }

    async fn result(&self, room: GameCode, game: &str) -> Result<v1::FinishedGame, RoomRefusal> {
        let missing = || RoomRefusal::NoSuchRoomGame { game: quoted(game) };
        let game = game.parse().map_err(|_| missing())?;
        self.read(move |store| store.result(room, game)).await?.ok_or_else(missing)
    }

    /// A page of results.
    pub async fn history(
        &self,
        asked: &v1::GetHistoryRequest,
        from: ClientAddress,
    ) -> Result<v1::History, RoomRefusal> {
        let before = if asked.before == 0 { u32::MAX } else { asked.before };
        let (room, record) = (self.find(&asked.room, None, from).await?.code, asked.record);
        self.read(move |store| store.history(room, before, record)).await
    }

    /// A season's standings.
    pub async fn season(
        &self,
        asked: &v1::GetSeasonRequest,
        from: ClientAddress,
    ) -> Result<v1::Season, RoomRefusal> {
        let room = self.find(&asked.room, None, from).await?;
        let shown = room.shown();
        match asked.season {
            season if season == 0 || season == shown.season => {
                Ok(season_of(shown.season, shown.members.iter().chain(&shown.former).cloned()))
            }
            season => {
                let stored = self.read(move |store| store.season(room.code, season)).await?;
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
        let room = self.find(&asked.room, None, from).await?;
        let present = room.shown().season;
        let season = match asked.season {
            0 => present,
            season if season > present => return Err(RoomRefusal::NoSuchSeason { season }),
            season => season,
        };
        let (turn, record) = (self.await_turn_to_read(&room).await, asked.record);
        // It may take longer than the pause between two reads, and must not pile up.
        self.read(move |store| {
            let _turn = turn;
            store.record(room.code, record, season)
        })
        .await
    }

    /// A finished game's log.
    pub async fn transcript(
        &self,
        room: &str,
        game: &str,
        from: ClientAddress,
    ) -> Result<Transcript, RoomRefusal> {
        let room = self.find(room, None, from).await?;
        let missing = || RoomRefusal::NoSuchRoomGame { game: quoted(game) };
        let code = game.parse().map_err(|_| missing())?;
        // A player may hear of the end before the room has counted it.
        if !room.has_game(code) {
            self.result(room.code, game).await?;
        }
        self.await_turn_to_read(&room).await;
        let path = room.folder.map(|folder| folder.transcript(code));
        if let Ok(Some(transcript)) = spawn_blocking(|| Transcript::read(path?).ok()).await {
            return Ok(transcript);
        }
        let log = self.context.config.games.log(code).await.map_err(|_| missing())?;
        let checked = spawn_blocking(|| ClosedLog::from_entries(log).ok().map(Transcript::from)).await;
        checked.ok().flatten().ok_or_else(missing)
    }

    /// Rooms take turns, so that no room's readers hold up another's for long.
    async fn await_turn_to_read(&self, room: &RoomHandle) -> OwnedMutexGuard<()> {
        let turn = room.reading_turn.clone().lock_owned().await;
        self.long_reads.lock().await.until_ready().await;
        turn
    }
}
