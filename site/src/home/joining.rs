//! From a pasted link to a place: in the room that it leads to, or else at a bare seat.

use broadside_node::{
    Address, ErrorKind, NodeError, PastedLink, Seating, find_game, has_seat, has_unfinished_seat,
    member::{
        Membership, MembershipConfig, RoomChoice, is_member, look_into_room, name_for_link, saved_games,
    },
};
use broadside_proto::{GameCode, v1};

use super::{Entered, Home, OwnSeat, Place, PlaceKind, TakenPlace, place::Server};

/// What the user wants at the end of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joining {
    /// A place, or the one that they have.
    Enter,
    /// The place that their name has, from the room's owner.
    ComeBack,
    /// A room of their own at that site.
    NewRoom,
}

impl Home {
    /// An own link gives the user that member's name.
    pub async fn join(
        &self,
        link: &PastedLink,
        joining: Joining,
        seat: &OwnSeat,
    ) -> Result<TakenPlace, NodeError> {
        let (address, mut seat) = (&link.destination.address, seat.clone());
        let choice = match (joining, link.destination.game, link.place.clone()) {
            (Joining::NewRoom, ..) => RoomChoice::New,
            (_, Some(room), Some(link)) => {
                seat.name = name_for_link(address, room, &self.data, &link).await?;
                RoomChoice::Place { room, link }
            }
            (_, Some(room), None) if link.is_for_a_member() || joining == Joining::ComeBack => {
                RoomChoice::Code(room)
            }
            (_, code, _) => {
                let code = match code {
                    Some(code) => code,
                    None => find_game(address, &seat.name, Some(&self.data), |_| true).await?,
                };
                match self.room_behind(address, code, &seat).await? {
                    Some(room) => RoomChoice::Code(room),
                    None => return self.sit_down(address.clone(), Seating::Join(code), &seat).await,
                }
            }
        };
        let member = Membership::enter(MembershipConfig {
            always_ready: link.is_for_a_member() && !seat.player.is_person(),
            come_back: joining == Joining::ComeBack,
            ..self.membership(address.clone(), choice, &seat)
        })
        .await?;
        let code = member.room().code.parse().map_err(|error| NodeError::new(ErrorKind::Other, error))?;
        let is_own =
            |place: &Place| place.code == code && place.name == seat.name && place.own_rooms().is_some();
        let place = match Place::all(&self.data).into_iter().find(is_own) {
            Some(own) => own,
            None => Place::new(code, &seat.name, PlaceKind::Elsewhere { server: Server(address.clone()) })
                .save(&self.data)?,
        };
        Ok(TakenPlace { place, entered: Entered::Room(member, None), seat })
    }

    /// The room that an invitation's code leads to, unless it is only a game's.
    async fn room_behind(
        &self,
        address: &Address,
        code: GameCode,
        seat: &OwnSeat,
    ) -> Result<Option<GameCode>, NodeError> {
        let (data, name, is_person) = (&self.data, &seat.name, seat.player.is_person());
        let mut rooms = self.places().into_iter().map(|place| place.code).chain([code]);
        let own_room = rooms.find(|&room| {
            is_member(data, room, name) && (room == code || saved_games(data, room, name).contains(&code))
        });
        // A saved seat needs no server, and a program that has played its one game is told that game again.
        if has_unfinished_seat(data, code, name) {
            return Ok(own_room);
        } else if has_seat(data, code, name) && !is_person {
            return Ok(None);
        } else if own_room.is_some() {
            return Ok(own_room);
        }
        match look_into_room(address, code, Some(data), |_| true).await {
            Ok(room) if !is_person && is_full(&room, code) => Ok(None),
            Ok(room) => Ok(room.code.parse().ok()),
            // The seat meets any failure again.
            Err(_) => Ok(None),
        }
    }
}

/// A program that has come for this game is refused a seat, rather than left to wait for another.
fn is_full(room: &v1::Room, game: GameCode) -> bool {
    room.tables.iter().any(|playing| {
        let has_free_seat =
            playing.open && playing.seats.len() < playing.settings.unwrap_or_default().players as usize;
        playing.game == game.as_str() && !has_free_seat
    })
}
