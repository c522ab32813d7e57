//! Visitors who try every request at any moment, with second windows and with each other's names.

use std::time::Duration;

use broadside_proto::v1::{
    Arrangements, GameOptions, MemberKind, RoomHello, RoomRequest, room_request::Request,
};
use broadside_rooms::{RoomRefusal, TokenHash};
use rand::{RngExt, seq::IndexedRandom};

use super::{PlantedFault, SimulatedRoom};

const NAMES: [&str; 8] = ["Ana", "Bo", "Cy", "Di", "Eve", "Fay", "Gus", "ana"];
pub(super) const DEVICES: u32 = 10;

pub(super) fn token_of(device: u32) -> (String, TokenHash) {
    let token = format!("{device:016}");
    let hash = TokenHash::of(&token).unwrap().unwrap();
    (token, hash)
}

impl SimulatedRoom {
    /// One input. It gives the member who has asked to play, if that is what it was.
    pub(super) fn act(&mut self) -> Option<u32> {
        match self.rng.random_range(0..24) {
            0..4 => self.arrive(),
            4..6 if !self.visits.is_empty() => {
                let token = self.visits.swap_remove(self.rng.random_range(..self.visits.len()));
                self.room.end_visit(Some(token), self.now);
            }
            6 => {
                self.now += Duration::from_secs(self.rng.random_range(0..200));
                // Two of the longer breaks are just enough to end a night.
                self.date += [60, 4 * 3600].choose(&mut self.rng).unwrap();
                self.room.tick(self.now);
            }
            7 => self.make_link(),
            8..17 => return self.ask(),
            _ => self.room.orders().choose(&mut self.rng).into_iter().for_each(|orders| self.advance(orders)),
        }
        None
    }

    pub(super) fn arrive(&mut self) {
        let rng = &mut self.rng;
        let kinds = [MemberKind::Person, MemberKind::Person, MemberKind::Program, MemberKind::Screen];
        let (token, hash) = token_of(rng.random_range(0..DEVICES));
        // A device draws a new token for a link.
        let link = self.links.choose(rng).filter(|_| !self.has_entered.contains(&hash)).cloned();
        let hello = RoomHello {
            token,
            name: NAMES.choose(rng).unwrap().to_string(),
            kind: (*kinds.choose(rng).unwrap()).into(),
            kept: rng.random(),
            come_back: rng.random(),
            link_key: link.clone().map(|(key, _)| key).unwrap_or_default(),
            ..Default::default()
        };
        let is_lent = !self.room.shown().lent_by.is_empty();
        match self.room.begin_visit(&hello, self.now) {
            Ok(_) => {
                self.visits.push(hash);
                self.has_entered.push(hash);
                link.into_iter().for_each(|(_, maker)| self.claims.follow_link(maker, hash));
                let place = self.room.private_views().find(|(token, _)| *token == hash);
                self.has_left_before
                    .extend(place.filter(|_| self.leavers.contains(&hash)).map(|(_, view)| view.you.member));
            }
            Err(RoomRefusal::OwnerNeedsLink)
                if is_lent && self.fault == Some(PlantedFault::StandInLetsInAnOwner) =>
            {
                self.tamper(|saved| {
                    let owner = saved["owner"].clone();
                    let mut members = saved["members"].as_array_mut().unwrap().iter_mut();
                    members.find(|member| member["id"] == owner).unwrap()["token"] =
                        serde_json::to_value(hash).unwrap();
                });
            }
            Err(_) => {}
        }
    }

    fn make_link(&mut self) {
        let Some(&maker) = self.visits.choose(&mut self.rng) else { return };
        self.links.extend(self.room.own_link(Some(maker), self.rng.random()).map(|key| (key, maker)));
    }

    fn ask(&mut self) -> Option<u32> {
        let (room, rng) = (self.room.shown(), &mut self.rng);
        let (other, game) =
            (room.members.choose(rng)?, room.tables.choose(rng).map(|game| game.game.clone()));
        let wish = room.returns.choose(rng).map(|wish| wish.id);
        let (for_owner, request) = match rng.random_range(0..46) {
            0..9 => (false, Request::Ready(true)),
            9 => (false, Request::Ready(false)),
            10 => (false, Request::Leave(true)),
            11 => (false, Request::LostSeat(game?)),
            12 => (false, Request::Rename(NAMES.choose(rng)?.to_string())),
            13 => (false, [Request::KeepSeat(rng.random()), Request::Say("hi".into())].choose(rng)?.clone()),
            14 => (true, Request::AddBot("easy".into())),
            15 => (true, [Request::Remove(other.id), Request::HandOver(other.id)].choose(rng)?.clone()),
            16 => (true, [Request::Mute(other.id), Request::Unmute(other.id)].choose(rng)?.clone()),
            17 => (true, [Request::Abandon(true), Request::Lock(rng.random_bool(0.3))].choose(rng)?.clone()),
            18 => (true, [Request::Pause(true), Request::Skip(other.name.clone())].choose(rng)?.clone()),
            19 => (true, Request::Drop(other.name.clone())),
            20 => (true, Request::Decline(wish?)),
            21 => {
                let game = Some(["battleship", "curuk"].choose(rng)?.to_string());
                (true, Request::Set(GameOptions { game, ..Default::default() }))
            }
            22..32 if let Some(wish) = wish => (true, Request::Approve(wish)),
            40..44 => {
                let (table_size, auto) = (Some(rng.random_range(2..5)), Some(rng.random()));
                (true, Request::Arrange(Arrangements { table_size, auto, ..Default::default() }))
            }
            44 => (true, Request::Final(true)),
            45 => (true, Request::NewSeason(true)),
            _ => (true, Request::Start(true)),
        };
        // Mostly one who may, and now and then anybody.
        let must_own = for_owner && rng.random_bool(0.8);
        let views = self.room.private_views();
        let askers: Vec<_> = views
            .filter(|(token, view)| self.visits.contains(token) && (view.you.owner || !must_own))
            .collect();
        let (token, view) = askers.choose(rng)?;
        let sent = RoomRequest::from(request.clone());
        self.room.request(Some(*token), sent, |_| Ok(()), self.now).ok()?;
        self.claims.note_request(*token, &request);
        match request {
            Request::Leave(_) => self.leavers.push(*token),
            Request::Final(_) => assert_eq!(room.closing, [], "a final must wait for every count"),
            Request::Approve(_) if self.fault == Some(PlantedFault::ApprovalMovesSeats) => {
                self.tamper(|saved| {
                    let games = saved["unclosed"].as_array_mut().unwrap().iter_mut();
                    for entrant in games.flat_map(|game| game["entrants"].as_array_mut().unwrap()) {
                        entrant["taken_by"].take();
                    }
                })
            }
            Request::Start(_) if self.fault == Some(PlantedFault::DealsTheSeated) => self.tamper(|saved| {
                if let [first, .., last] = &mut saved["unclosed"].as_array_mut().unwrap()[..] {
                    last["entrants"][0]["member"] = first["entrants"][0]["member"].clone();
                }
            }),
            _ => {}
        }
        (request == Request::Ready(true)).then_some(view.you.member)
    }
}
