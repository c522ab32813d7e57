//! Visits that this process pays to its own rooms, for a member or only to look.

use std::time::Duration;

use broadside_coordinator::ClientAddress;
use broadside_node::{ErrorKind, NodeError};
use broadside_proto::{
    FleetName, GameCode,
    v1::{self, RoomHello, room_request::Request},
};
use broadside_rooms::{RoomRefusal, Rooms, Visit};
use tokio::time::timeout;

use super::Hosting;
use crate::token::PageToken;

/// For a room to draw the consequences of a request.
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) fn refused(refusal: RoomRefusal) -> NodeError {
    let v1::Refused { reason, code, values } = refusal.into();
    let error = NodeError::new(ErrorKind::Invalid, reason).with_code(&code);
    values.iter().fold(error, |error, (name, value)| error.with_value(name, value))
}

pub(super) fn game_full() -> NodeError {
    NodeError::new(ErrorKind::GameFull, "every seat is taken")
}

/// Without a token, it only looks on.
pub(super) async fn enter(rooms: &Rooms, room: &str, token: Option<PageToken>) -> Result<Visit, NodeError> {
    let token = token.map(|token| token.to_string()).unwrap_or_default();
    let hello = RoomHello { room: room.to_owned(), token, ..Default::default() };
    rooms.enter(hello, ClientAddress(None)).await.map_err(refused)
}

pub(super) async fn ask(visit: &mut Visit, request: Request) {
    visit.request(request.into()).await;
}

/// It gives up after a while.
pub(super) async fn wait_until(visit: &mut Visit, is_so: impl Fn(&Visit) -> bool) {
    _ = timeout(PATIENCE, async { while !is_so(visit) && visit.next().await.is_some() {} }).await;
}

async fn wait_until_counted(visit: &mut Visit, game: &str) {
    wait_until(visit, |visit| visit.you().tickets.iter().all(|ticket| ticket.game != game)).await;
}

/// Whether somebody who has left the room still has a seat in its open game.
fn is_freeing_a_seat(room: &v1::Room) -> bool {
    let mut seats = room.playing.iter().filter(|game| game.open).flat_map(|game| &game.seats);
    seats.any(|seat| room.members.iter().all(|member| member.id != seat.member))
}

/// The member's seat in the game that is being placed or played.
pub(super) fn present_ticket(visit: &Visit) -> Option<v1::SeatTicket> {
    let playing = visit.room().playing?;
    visit.you().tickets.into_iter().find(|ticket| ticket.game == playing.game && !ticket.lost)
}

/// The code of the room's latest game in which this fleet has a seat, or of its latest game of all.
pub fn latest_game(room: &v1::Room, fleet: Option<&str>) -> Option<String> {
    let is_wanted = |seated: &str| fleet.is_none_or(|fleet| fleet == seated);
    let mut unclosed = room.playing.iter().chain(room.closing.iter().rev());
    let unclosed = unclosed.find(|game| game.seats.iter().any(|seat| is_wanted(&seat.fleet)));
    let finished = room.finished.iter().rfind(|game| game.standings.iter().any(|one| is_wanted(&one.fleet)));
    unclosed.map(|game| &game.game).or(finished.map(|game| &game.game)).cloned()
}

/// The game at which any node may sit down, while it waits for its players.
pub fn open_game(room: &v1::Room) -> Option<GameCode> {
    room.playing.as_ref().filter(|game| game.open)?.game.parse().ok()
}

/// Whether the game is under way in the room, or has been played there.
pub fn lists_game(room: &v1::Room, game: &str) -> bool {
    room.playing.iter().chain(&room.closing).any(|one| one.game == game)
        || room.finished.iter().any(|one| one.game == game)
}

impl Hosting {
    /// A member's visit, or without a token an onlooker's.
    pub async fn visit(&self, room: &str, token: Option<PageToken>) -> Result<Visit, NodeError> {
        enter(&self.server.rooms, room, token).await
    }

    /// Makes a member whose seats the server keeps, and who has sat down at any open game when this
    /// returns. One who comes `for_a_seat` does not stay without one.
    pub async fn add_guest(
        &self,
        room: &str,
        name: &FleetName,
        token: PageToken,
        for_a_seat: bool,
    ) -> Result<(), NodeError> {
        let hello = RoomHello {
            room: room.to_owned(),
            token: token.to_string(),
            name: name.to_string(),
            kept: true,
            ..Default::default()
        };
        let entered = self.server.rooms.enter(hello, ClientAddress(None)).await;
        let mut visit = entered.map_err(|refusal| match refusal {
            RoomRefusal::MemberNameTaken { name } | RoomRefusal::MemberNameOffline { name } => {
                NodeError::new(ErrorKind::NameTaken, format_args!("the name {name} is taken in this game"))
            }
            refusal => refused(refusal),
        })?;
        wait_until(&mut visit, |visit| present_ticket(visit).is_some() || !is_freeing_a_seat(&visit.room()))
            .await;
        match present_ticket(&visit) {
            Some(ticket) => ask(&mut visit, Request::Follow(ticket.game)).await,
            None if for_a_seat => {
                ask(&mut visit, Request::Leave(true)).await;
                return Err(game_full());
            }
            None => {}
        }
        Ok(())
    }

    /// The member's latest game that has ended.
    pub async fn last_finished(
        &self,
        room: &str,
        token: PageToken,
    ) -> Result<Option<v1::FinishedGame>, NodeError> {
        let mut visit = self.visit(room, Some(token)).await?;
        // A seat may have heard of the end just before the room has counted it.
        if let Some(game) =
            visit.you().tickets.first().and_then(|ticket| ticket.game.parse::<GameCode>().ok())
            && self.server.coordinator.games().log(game).await.is_ok()
        {
            wait_until_counted(&mut visit, game.as_str()).await;
        }
        let name = visit.you().name;
        Ok(visit.room().finished.into_iter().rfind(|game| game.standings.iter().any(|one| one.fleet == name)))
    }

    /// Gets the member a seat in the game after `last`, which has ended. For a caller who knows no rooms,
    /// that game is made at once with open seats, unless the room has a game under way.
    pub async fn play_again(&self, room: &str, token: PageToken, last: &str) -> Result<(), NodeError> {
        let mut visit = self.visit(room, Some(token)).await?;
        wait_until_counted(&mut visit, last).await;
        if present_ticket(&visit).is_none() {
            ask(&mut visit, Request::Ready(true)).await;
            self.server.rooms.open_next_game(room).await.map_err(refused)?;
        }
        let ticket = present_ticket(&visit).ok_or_else(game_full)?;
        ask(&mut visit, Request::Follow(ticket.game)).await;
        Ok(())
    }
}
