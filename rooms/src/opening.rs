//! Opens a room, for which an idle one may have to make way.

use std::time::SystemTime;

use broadside_coordinator::ClientAddress;
use broadside_proto::{GameCode, chain::sha256, v1::RoomHello};

use crate::{
    FirstGame, RoomRefusal, RoomState, Rooms, TokenHash,
    room_task::{RoomCommand, RoomHandle},
    store::{RoomRow, RoomStore},
};

impl Rooms {
    pub(crate) async fn open(
        &self,
        hello: &RoomHello,
        from: ClientAddress,
        game: Option<&FirstGame>,
    ) -> Result<RoomHandle, RoomRefusal> {
        let token =
            TokenHash::of(&hello.token)?.ok_or_else(|| RoomRefusal::bad_request("an owner needs a token"))?;
        let _turn = self.openings.lock().await;
        let code = self.code_for(token).await;
        match self.look_up(code.as_str()).await {
            Err(RoomRefusal::NoSuchRoom { .. }) => {}
            theirs => return theirs,
        }
        // What is refused here leaves no room behind, and closes none.
        let now = self.context.clock.now();
        let mut state = RoomState::new(code, rand::random(), self.limits(), now);
        state.open(hello, game)?;
        self.make_way_for(from).await?;
        let (store, row) = (self.context.store.clone(), RoomRow::of(&state, from, Some(SystemTime::now())));
        let saved = self.context.tasks.spawn_blocking(move || store.save(row, Vec::new())).await;
        if let Err(error) = saved.map_err(|_| RoomRefusal::RoomUnavailable)? {
            tracing::error!("cannot save a new room: {error}");
            return Err(RoomRefusal::CannotSave);
        }
        tracing::info!(room = %code, "a room has opened");
        self.context.metrics.rooms.inc();
        self.look_up(code.as_str()).await
    }

    /// The code derives from the token, so that a hello whose answer was lost can be sent again.
    async fn code_for(&self, token: TokenHash) -> GameCode {
        for attempt in 0..u32::MAX {
            let code = GameCode::from_hash(&sha256(&[&token.0, &attempt.to_be_bytes()]));
            if !matches!(self.load(code).await, Ok(Some(room)) if !room.was_opened_by(token)) {
                return code;
            }
        }
        unreachable!("most codes are free")
    }

    /// Closes the rooms that must go before this address opens one.
    async fn make_way_for(&self, from: ClientAddress) -> Result<(), RoomRefusal> {
        let limits = self.limits();
        let own = if from.0.is_some() { self.read(move |store| store.count_from(from)).await? } else { 0 };
        if own >= limits.rooms_per_address {
            // Only a room that is long idle, since all who share the address could otherwise close each other's.
            let spare = self.read(move |store| store.own_spare_rooms(from, limits.idle)).await?;
            let refusal = RoomRefusal::TooManyOwnRooms { most: limits.rooms_per_address };
            self.close_some(spare, own + 1 - limits.rooms_per_address).await.ok_or(refusal)?;
        }
        let all = self.read(RoomStore::count).await?;
        if all >= limits.rooms {
            // Or one who keeps many rooms in use could close everybody else's.
            let spare = self.read(move |store| store.spare_rooms(limits.idle, own)).await?;
            let refusal = RoomRefusal::TooManyRooms { most: limits.rooms };
            self.close_some(spare, all + 1 - limits.rooms).await.ok_or(refusal)?;
        }
        Ok(())
    }

    /// `None` if too few of them would close.
    async fn close_some(&self, spare: Vec<GameCode>, mut wanted: u32) -> Option<()> {
        let mut spare = spare.into_iter();
        while wanted > 0 {
            wanted -= u32::from(self.close_if(spare.next()?, RoomCommand::MakeWay).await);
        }
        Some(())
    }
}
