//! What must hold of the room that everybody sees.

use broadside_proto::v1::{self, MemberKind, Phase, Verdict};
use broadside_rooms::GameEnd;

use super::{RoomViolation, SimulatedRoom};

impl SimulatedRoom {
    /// Against the coordinator's own record of the games that the room has stored. Nobody's going deletes a result.
    pub(super) fn check_tally(&self) -> Result<(), RoomViolation> {
        let listed = self.history.iter().map(|game| &self.games[&game.game.parse().unwrap()]);
        let results = listed.flat_map(|game| match &game.end {
            Some(GameEnd::Audited(audit)) => game.reserved.seats.iter().zip(&audit.standings),
            _ => panic!("a game counts that was not played"),
        });
        let results: Vec<_> = results
            .map(|(seat, one)| (seat.member, if one.verdict() == Verdict::Cheated { 0 } else { one.score }))
            .collect();
        let total = |of: &dyn Fn(u32) -> bool| {
            let counted = results.iter().filter(|&&(member, _)| of(member));
            counted.fold((0, 0), |(games, sum), (_, points)| (games + 1, sum + points))
        };
        let everybody = || self.shown.members.iter().chain(&self.shown.former);
        for member in everybody() {
            // One who leaves and enters again has the results of both times, and so has a bot that is added again.
            let has_inherited = self.has_left_before.contains(&member.id) || member.kind() == MemberKind::Bot;
            let own = total(&|id| id == member.id);
            if own != (member.games, member.points) && !(has_inherited && own < (member.games, member.points))
            {
                return Err(RoomViolation::WrongTally(member.name.clone()));
            }
        }
        let sums = everybody().fold((0, 0), |(games, sum), one| (games + one.games, sum + one.points));
        if sums == total(&|_| true) { Ok(()) } else { Err(RoomViolation::ResultLost) }
    }

    /// A placement carries over only from a game that has opened no fleet.
    pub(super) fn check_replacements(&self) -> Result<(), RoomViolation> {
        let tickets = self.room.private_views().flat_map(|(_, view)| view.you.tickets);
        let mut replaced = tickets.filter_map(|ticket| ticket.replaces.parse().ok());
        match replaced.all(|game| matches!(self.games[&game].end, Some(GameEnd::Cancelled))) {
            true => Ok(()),
            false => Err(RoomViolation::PublishedFleetCarriedOver),
        }
    }
}

/// What a crash may not change.
pub(super) fn lasting(room: v1::Room) -> impl PartialEq {
    let members = room.members.into_iter().map(|one| (one.id, one.name, one.ready, one.games, one.points));
    (
        members.collect::<Vec<_>>(),
        Vec::from_iter(room.tables.into_iter().map(|game| game.game)),
        room.finished,
        room.options,
        room.arrangements,
        room.season,
    )
}

pub(super) fn check_step(
    before: &v1::Room,
    after: &v1::Room,
    asker: Option<u32>,
) -> Result<(), RoomViolation> {
    let seats = |table: &v1::RoomGame, id| table.seats.iter().any(|seat| seat.member == id);
    let is_placing = |id| before.tables.iter().any(|table| table.phase() == Phase::Lobby && seats(table, id));
    let is_new = |table: &&v1::RoomGame| before.tables.iter().all(|old| old.game != table.game);
    let is_dealt = |id| after.tables.iter().filter(is_new).any(|table| seats(table, id));
    for old in before.members.iter().filter(|old| old.kind() != MemberKind::Bot) {
        let has_asked = old.ready || asker == Some(old.id) || is_placing(old.id);
        let is_ready = after.members.iter().any(|new| new.id == old.id && new.ready);
        if !has_asked && (is_ready || is_dealt(old.id)) {
            return Err(RoomViolation::SeatedUnasked(old.name.clone()));
        }
    }
    match after.members.iter().find(|member| member.name == after.owner) {
        Some(owner) if owner.kind() == MemberKind::Bot => Err(RoomViolation::BadOwner),
        _ => Ok(()),
    }
}
