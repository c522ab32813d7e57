//! Whose each seat and the room are by right, worked out from what the visitors did and not from the room's state.

use std::collections::{BTreeMap, BTreeSet};

use broadside_proto::{chain::Hash, v1::room_request::Request};
use broadside_rooms::{RoomState, TokenHash};

use super::RoomViolation;

#[derive(Default)]
pub(super) struct Claims {
    /// By seat token: the token that was dealt the seat, and those to which an own link has led from it.
    seats: BTreeMap<Hash, Vec<TokenHash>>,
    /// `None` once it has given the room up, until the room has found another.
    pub(super) owner: Option<TokenHash>,
    /// By member: the token that made the place, or to which its own link has led.
    pub(super) founders: BTreeMap<u32, TokenHash>,
    /// Those that have had a place, and of them those that had it while the owner was last there.
    placed: BTreeSet<TokenHash>,
    old_hands: BTreeSet<TokenHash>,
}

impl Claims {
    pub(super) fn follow_link(&mut self, maker: TokenHash, device: TokenHash) {
        self.seats
            .values_mut()
            .filter(|tokens| tokens.contains(&maker))
            .for_each(|tokens| tokens.push(device));
        let claims = self.owner.iter_mut().chain(self.founders.values_mut());
        claims.filter(|token| **token == maker).for_each(|token| *token = device);
        if self.old_hands.contains(&maker) {
            self.old_hands.insert(device);
        }
    }

    /// For one that has taken effect.
    pub(super) fn note_request(&mut self, by: TokenHash, request: &Request) {
        if let Request::HandOver(member) = request {
            self.founders.remove(member);
        }
        self.owner
            .take_if(|owner| *owner == by && matches!(request, Request::Leave(true) | Request::HandOver(_)));
    }

    /// No token is shown a seat that another took, no newcomer stands in, and the owner's token has the room
    /// whenever it is there.
    pub(super) fn check(&mut self, room: &RoomState, online: &[TokenHash]) -> Result<(), RoomViolation> {
        let (views, games): (Vec<_>, _) = (room.private_views().collect(), room.orders());
        for seat in games.iter().flat_map(|game| &game.seats) {
            let holder = views.iter().find(|(_, view)| view.you.member == seat.member && !view.you.displaced);
            self.seats.entry(seat.token).or_insert_with(|| holder.iter().map(|(token, _)| *token).collect());
        }
        for (token, view) in &views {
            let ticketed = view.you.tickets.iter().map(|ticket| {
                let game = games.iter().find(|game| game.game.as_str() == ticket.game).unwrap();
                game.seats.iter().find(|seat| seat.name.as_str() == ticket.name).unwrap().token
            });
            let mut shown = ticketed.chain(view.kept_seats.iter().map(|&(_, seat)| seat));
            if shown.any(|seat| !self.seats[&seat].contains(token)) {
                return Err(RoomViolation::ShownAnotherSeat);
            }
        }
        let acting = views.iter().find(|(_, view)| view.you.owner);
        let in_full = acting.filter(|(_, view)| !view.you.stand_in).map(|(token, _)| *token);
        self.owner = self.owner.or(in_full);
        self.founders.retain(|&member, _| {
            views.iter().any(|(_, view)| view.you.member == member && !view.you.displaced)
        });
        for (token, view) in views.iter().filter(|(_, view)| view.you.member > 0 && !view.you.displaced) {
            self.founders.entry(view.you.member).or_insert(*token);
            self.placed.insert(*token);
        }
        if self.owner.is_none_or(|owner| online.contains(&owner)) {
            self.old_hands.clone_from(&self.placed);
        }
        if acting.is_some_and(|(token, view)| view.you.stand_in && !self.old_hands.contains(token)) {
            return Err(RoomViolation::LentToANewcomer);
        }
        let is_due = in_full.is_some() || self.owner.is_some_and(|owner| online.contains(&owner));
        if is_due && in_full != self.owner { Err(RoomViolation::OwnerLockedOut) } else { Ok(()) }
    }
}
