//! What must hold of a room's tables and stored results, and of a room that deals by itself.

use std::{
    collections::BTreeSet,
    time::{Duration, UNIX_EPOCH},
};

use broadside_proto::v1::{self, MemberKind, room_request::Request};
use broadside_rooms::{NewHistory, TokenHash};

use super::{PlantedFault, RoomViolation, SimulatedRoom};

const NIGHT_BREAK: u32 = 8 * 3600;
/// One who is alone waits for 16, and then meets each of the server's bots.
const DEALS: u32 = 40;

impl SimulatedRoom {
    pub(super) fn note_date(&mut self) {
        let date = if self.fault == Some(PlantedFault::NightNeverEnds) { 1 } else { self.date };
        self.room.note_date(UNIX_EPOCH + Duration::from_secs(date.into()));
    }

    pub(super) fn store_results(&mut self) {
        for news in self.room.take_new_history() {
            if let NewHistory::Game(game) = news {
                self.history.push(v1::FinishedGame { ended: self.date, ..game });
            }
        }
    }

    pub(super) fn check_tables(&self) -> Result<(), RoomViolation> {
        let mut orders = self.room.orders();
        orders.retain(|orders| self.shown.tables.iter().any(|table| table.game == orders.game.as_str()));
        let (mut seats, mut seated) = (orders.iter().flat_map(|orders| &orders.seats), BTreeSet::new());
        match seats.all(|seat| seat.withdrawn || seated.insert(seat.member)) {
            true => Ok(()),
            false => Err(RoomViolation::AtTwoTables),
        }
    }

    pub(super) fn check_history(&self) -> Result<(), RoomViolation> {
        // One that is stored and still open would count again.
        let mut codes = BTreeSet::from_iter(self.room.orders().iter().map(|orders| orders.game.to_string()));
        if !self.history.iter().all(|game| codes.insert(game.game.clone())) {
            return Err(RoomViolation::CountedTwice);
        }
        if !self.history.iter().map(|game| game.number).eq(1..=self.shown.games) {
            return Err(RoomViolation::ResultLost);
        }
        let mut later = self.date;
        let is_tonight =
            |game: &&v1::FinishedGame| std::mem::replace(&mut later, game.ended) - game.ended < NIGHT_BREAK;
        let tonight: usize =
            self.history.iter().rev().take_while(is_tonight).map(|game| game.places.len()).sum();
        let season = self.history.iter().filter(|game| game.season == self.shown.season);
        let season: usize = season.map(|game| game.places.len()).sum();
        let sum = |of: fn(&v1::RoomMember) -> f64| {
            self.shown.members.iter().chain(&self.shown.former).map(of).sum::<f64>()
        };
        // A table's place points are 50 a seat.
        let shown = [
            sum(|one| one.games_tonight.into()),
            sum(|one| one.place_points / 50.0),
            sum(|one| one.season_games.into()),
        ];
        match shown.map(|sum| sum.round() as usize) == [tonight, tonight, season] {
            true => Ok(()),
            false => Err(RoomViolation::WrongStandings),
        }
    }

    /// Everybody keeps asking for a game of two, and the room wakes only at its own deadlines.
    pub(super) fn run_a_ladder(&mut self) -> Result<(), RoomViolation> {
        self.crashes_at_an_end = 0.0;
        self.tamper(|saved| {
            saved["arrangements"]["auto"] = true.into();
            saved["arrangements"]["table_size"] = 2.into();
        });
        let mut players = Vec::new();
        for (id, founder) in self.claims.founders.clone() {
            self.bring_back(Some(founder)).map_err(|_| RoomViolation::MemberLockedOut)?;
            self.save_and_show()?;
            let plays = self.shown.members.iter().any(|one| one.id == id && one.kind() != MemberKind::Screen);
            players.extend(plays.then_some((id, founder)));
        }
        let bots = self.shown.members.iter().filter(|one| one.kind() == MemberKind::Bot && one.ready);
        let mut waiting =
            BTreeSet::from_iter(players.iter().map(|&(id, _)| id).chain(bots.map(|bot| bot.id)));
        for _ in 0..DEALS {
            if players.is_empty() || waiting.is_empty() {
                return Ok(());
            }
            for &(_, token) in &players {
                if self.fault == Some(PlantedFault::QueueForgets) {
                    self.set_ready(token, false);
                }
                self.set_ready(token, true);
            }
            self.now = self.now.max(self.room.next_deadline().ok_or(RoomViolation::WaitsForEver)?);
            self.room.tick(self.now);
            self.room.deal_by_itself(|_| Ok(()));
            self.save_and_show()?;
            self.shown
                .tables
                .iter()
                .flat_map(|table| &table.seats)
                .for_each(|seat| _ = waiting.remove(&seat.member));
            self.play_out()?;
            // A bot that takes no seat is removed.
            waiting.retain(|&id| self.shown.members.iter().any(|one| one.id == id));
        }
        if waiting.is_empty() { Ok(()) } else { Err(RoomViolation::WaitsForEver) }
    }

    fn set_ready(&mut self, token: TokenHash, ready: bool) {
        self.room.request(Some(token), Request::Ready(ready).into(), |_| Ok(()), self.now).unwrap();
    }
}
