//! Opens a room, for which an idle one may have to make way.

use std::{cmp::Reverse, collections::HashMap, net::IpAddr, time::SystemTime};

use broadside_coordinator::ClientAddress;
use broadside_proto::{GameCode, chain::sha256, v1::RoomHello};
use tokio::sync::oneshot;

use crate::{
    FirstGame, RoomRefusal, RoomState, Rooms, TokenHash,
    directory::Listing,
    room_task::{RoomCommand, RoomHandle},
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
        let code = self.code_for(token);
        match self.look_up(code.as_str()) {
            Err(RoomRefusal::NoSuchRoom { .. }) => {}
            theirs => return theirs,
        }
        // What is refused here leaves no room behind, and closes none.
        let now = self.context.clock.now();
        let mut state = RoomState::new(code, rand::random(), self.limits(), now);
        state.open(hello, game)?;
        while let Some(spare) = self.room_in_the_way(from)? {
            let (stay, stays) = oneshot::channel();
            _ = spare.commands.send(RoomCommand::MakeWay(stay)).await;
            if stays.await.is_err() {
                spare.commands.closed().await;
                self.listings.lock().retain(|_, one| !one.room.commands.is_closed());
            }
        }
        tracing::info!(room = %code, "a room has opened");
        Ok(self.spawn(state, from, Some(token), None))
    }

    /// The code derives from the token, so that a hello whose answer was lost can be sent again.
    fn code_for(&self, token: TokenHash) -> GameCode {
        let listings = self.listings.lock();
        let is_theirs = |one: &Listing| one.room.knows(token) || one.opened_by == Some(token);
        let mut codes =
            (0_u32..).map(|attempt| GameCode::from_hash(&sha256(&[&token.0, &attempt.to_be_bytes()])));
        codes.find(|code| listings.get(code).is_none_or(is_theirs)).expect("most codes are free")
    }

    /// The room that must close before this address opens one, if any must.
    fn room_in_the_way(&self, from: ClientAddress) -> Result<Option<RoomHandle>, RoomRefusal> {
        let (limits, listings) = (self.limits(), self.listings.lock());
        let mut counts = HashMap::<Option<IpAddr>, u32>::new();
        listings.values().for_each(|one| *counts.entry(one.room.opener.counted()).or_default() += 1);
        let spare = listings.values().filter_map(|Listing { room, .. }| {
            let view = room.view.borrow();
            Some((room, view.spare_since.filter(|_| !view.cannot_save)?))
        });
        let is_old = |since: SystemTime| since.elapsed().is_ok_and(|idle| idle >= limits.idle);
        let asker_has = from.0.and_then(|_| counts.get(&from.counted()).copied());
        let found = if asker_has >= Some(limits.rooms_per_address) {
            // Only a room that is long idle, since all who share the address could otherwise close each other's.
            let own = spare.filter(|&(room, since)| room.opener.counted() == from.counted() && is_old(since));
            let oldest = own.min_by_key(|&(_, since)| since);
            oldest.ok_or(RoomRefusal::TooManyOwnRooms { most: limits.rooms_per_address })?
        } else if listings.len() >= limits.rooms as usize {
            // Or one who keeps many rooms in use could close everybody else's.
            let spare = spare
                .filter(|&(room, since)| Some(counts[&room.opener.counted()]) > asker_has || is_old(since));
            let first = spare.min_by_key(|&(room, since)| (Reverse(counts[&room.opener.counted()]), since));
            first.ok_or(RoomRefusal::TooManyRooms { most: limits.rooms })?
        } else {
            return Ok(None);
        };
        Ok(Some(found.0.clone()))
    }
}
