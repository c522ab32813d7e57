//! The real room under seeded visitors, a sketch of a coordinator, and crashes that lose what was not saved.

use std::{collections::BTreeMap, time::Duration};

use broadside_proto::{
    GameCode,
    v1::{self, GameOptions, MemberKind, Phase, RoomHello, Standing, Verdict, room_request::Request},
};
use broadside_rooms::{GameEnd, GameOrders, RoomLimits, RoomState, TokenHash};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

const STEPS: u32 = 120;
const NAMES: [&str; 6] = ["Ana", "Bo", "Cy", "Di", "Eve", "ana"];
const DEVICES: u32 = 8;

#[derive(Debug, PartialEq, Eq)]
enum RoomViolation {
    /// A crash took back something that had been shown.
    Forgot,
    SeatedUnasked(String),
    WrongTally(String),
    BadOwner,
    ReservationChanged,
    NeverClosed,
}

/// A game at the coordinator, which no crash of the room changes.
struct SketchedGame {
    reserved: GameOrders,
    phase: Phase,
    seated: Vec<String>,
    end: Option<GameEnd>,
}

struct SimulatedRoom {
    rng: ChaCha8Rng,
    now: Duration,
    room: RoomState,
    disk: String,
    shown: v1::Room,
    visits: Vec<Option<TokenHash>>,
    games: BTreeMap<GameCode, SketchedGame>,
    /// The planted fault.
    shows_before_saving: bool,
}

/// Gives the number of games that counted.
fn simulate(seed: u64, shows_before_saving: bool) -> Result<u32, RoomViolation> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let room =
        RoomState::new(GameCode::from_number(seed), rng.random(), RoomLimits::default(), Duration::ZERO);
    let (disk, shown) = (serde_json::to_string(room.saved()).unwrap(), room.shown());
    let (now, visits, games) = Default::default();
    let mut evening = SimulatedRoom { rng, now, room, disk, shown, visits, games, shows_before_saving };
    for _ in 0..STEPS {
        let before = evening.room.shown();
        let asker = evening.act();
        check_step(&before, &evening.room.shown(), asker)?;
        if evening.rng.random_bool(0.03) {
            evening.crash()?;
        }
        evening.save_and_show()?;
    }
    for _ in 0..STEPS {
        evening.room.orders().iter().for_each(|orders| evening.advance(orders));
        evening.save_and_show()?;
    }
    if evening.room.orders().is_empty() { Ok(evening.shown.games) } else { Err(RoomViolation::NeverClosed) }
}

impl SimulatedRoom {
    /// One input. It gives the member who has asked to play, if that is what it was.
    fn act(&mut self) -> Option<u32> {
        match self.rng.random_range(0..20) {
            0..3 => self.arrive(),
            3 if !self.visits.is_empty() => {
                let token = self.visits.swap_remove(self.rng.random_range(..self.visits.len()));
                self.room.end_visit(token, self.now);
            }
            4 => {
                self.now += Duration::from_secs(self.rng.random_range(0..100));
                self.room.tick(self.now);
            }
            5..11 => return self.ask(),
            _ => self.room.orders().choose(&mut self.rng).into_iter().for_each(|orders| self.advance(orders)),
        }
        None
    }

    fn arrive(&mut self) {
        let kinds = [MemberKind::Person, MemberKind::Person, MemberKind::Program, MemberKind::Screen];
        let hello = RoomHello {
            token: format!("{:016}", self.rng.random_range(0..DEVICES)),
            name: NAMES.choose(&mut self.rng).unwrap().to_string(),
            kind: (*kinds.choose(&mut self.rng).unwrap()).into(),
            kept: self.rng.random(),
            come_back: self.rng.random(),
            ..Default::default()
        };
        self.visits.extend(self.room.begin_visit(&hello, self.now));
    }

    fn ask(&mut self) -> Option<u32> {
        let (room, rng) = (self.room.shown(), &mut self.rng);
        let other = room.members.choose(rng)?;
        let (by_owner, request) = match rng.random_range(0..24) {
            0..9 => (false, Request::Ready(true)),
            9 => (false, Request::Ready(false)),
            10 => (false, Request::Leave(true)),
            11 => (false, Request::LostSeat(room.playing?.game)),
            12 => (true, Request::AddBot("easy".into())),
            13 => (true, [Request::Remove(other.id), Request::HandOver(other.id)].choose(rng)?.clone()),
            14 => (true, [Request::Abandon(true), Request::Drop(other.name.clone())].choose(rng)?.clone()),
            15 => (true, Request::Approve(room.returns.choose(rng)?.id)),
            16 => {
                let game = Some(["battleship", "curuk"].choose(rng)?.to_string());
                (true, Request::Set(GameOptions { game, ..Default::default() }))
            }
            _ => (true, Request::Start(true)),
        };
        let places: Vec<_> = self
            .room
            .private_views()
            .map(|(token, view)| (token, view.you))
            .filter(|(token, you)| self.visits.contains(&Some(*token)) && (you.owner || !by_owner))
            .collect();
        let (token, you) = places.choose(rng)?;
        let asks_to_play = request == Request::Ready(true);
        self.room
            .request(Some(*token), request.into(), |_| Ok(()), self.now)
            .ok()
            .and(asks_to_play.then_some(you.member))
    }

    /// Takes a game one step further, and tells the room.
    fn advance(&mut self, orders: &GameOrders) {
        let Some(game) = self.games.get_mut(&orders.game) else { return };
        let names: Vec<_> = game.reserved.seats.iter().map(|seat| seat.name.to_string()).collect();
        match (game.phase, &game.end) {
            (_, Some(end)) => {
                self.room.end_game(orders.game, end.clone(), self.now);
                return;
            }
            (Phase::Lobby, _) if orders.abandoned || self.rng.random_bool(0.05) => {
                game.end = Some(GameEnd::Cancelled)
            }
            (Phase::Lobby, _) if game.seated.is_empty() => game.seated = names[..1].to_vec(),
            (Phase::Lobby, _) => (game.phase, game.seated) = (Phase::Playing, names),
            (Phase::Playing, _) => game.phase = Phase::Opening,
            _ => {
                let standings = names.into_iter().map(|fleet| {
                    let verdict =
                        if self.rng.random_bool(0.8) { Verdict::Honest } else { Verdict::Cheated }.into();
                    Standing { fleet, score: self.rng.random_range(0..300), verdict, ..Default::default() }
                });
                game.end = Some(GameEnd::Audited(v1::GameOver {
                    standings: standings.collect(),
                    ..Default::default()
                }));
            }
        }
        let seats = (1..).zip(&game.seated).map(|(seat, fleet)| v1::GameSeat {
            seat,
            fleet: fleet.clone(),
            ..Default::default()
        });
        let summary = v1::Game {
            game: orders.game.to_string(),
            phase: game.phase.into(),
            seats: seats.collect(),
            ..Default::default()
        };
        self.room.see_game(&summary, self.now);
    }

    fn crash(&mut self) -> Result<(), RoomViolation> {
        self.room = RoomState::restore(
            serde_json::from_str(&self.disk).unwrap(),
            self.rng.random(),
            RoomLimits::default(),
            self.now,
        );
        self.visits.clear();
        if lasting(self.room.shown()) == lasting(self.shown.clone()) {
            Ok(())
        } else {
            Err(RoomViolation::Forgot)
        }
    }

    fn save_and_show(&mut self) -> Result<(), RoomViolation> {
        for (token, _) in self.room.take_dismissed() {
            self.visits
                .extract_if(.., |visit| *visit == Some(token))
                .for_each(|token| self.room.end_visit(token, self.now));
        }
        if !self.shows_before_saving || self.rng.random() {
            self.disk = serde_json::to_string(self.room.saved()).unwrap();
        }
        for orders in self.room.orders() {
            let tokens = |orders: &GameOrders| orders.seats.iter().map(|seat| seat.token).collect::<Vec<_>>();
            let sketch = || SketchedGame {
                reserved: orders.clone(),
                phase: Phase::Lobby,
                seated: Vec::new(),
                end: None,
            };
            let reserved = &self.games.entry(orders.game).or_insert_with(sketch).reserved;
            if (tokens(reserved), reserved.settings, orders.seats.len())
                != (tokens(&orders), orders.settings, orders.settings.players as usize)
            {
                return Err(RoomViolation::ReservationChanged);
            }
        }
        self.shown = self.room.shown();
        self.check_tally()
    }

    /// Against the coordinator's own record of the games that the room lists.
    fn check_tally(&self) -> Result<(), RoomViolation> {
        for member in &self.shown.members {
            let listed = |code: &GameCode| self.shown.finished.iter().any(|game| game.game == code.as_str());
            let standings = self.games.iter().filter(|(code, _)| listed(code)).filter_map(|(_, game)| {
                let seat = game.reserved.seats.iter().position(|seat| seat.member == member.id)?;
                if let Some(GameEnd::Audited(audit)) = &game.end { audit.standings.get(seat) } else { None }
            });
            let points = standings.map(|one| if one.verdict() == Verdict::Honest { one.score } else { 0 });
            if points.fold((0, 0), |(games, sum), points| (games + 1, sum + points))
                != (member.games, member.points)
            {
                return Err(RoomViolation::WrongTally(member.name.clone()));
            }
        }
        Ok(())
    }
}

/// What a crash may not change.
fn lasting(room: v1::Room) -> impl PartialEq {
    let members = room.members.into_iter().map(|one| (one.id, one.name, one.ready, one.games, one.points));
    (members.collect::<Vec<_>>(), room.playing.map(|game| game.game), room.finished, room.options)
}

fn check_step(before: &v1::Room, after: &v1::Room, asker: Option<u32>) -> Result<(), RoomViolation> {
    let plays =
        |room: &v1::Room, id| room.playing.iter().flat_map(|game| &game.seats).any(|seat| seat.member == id);
    let is_placing = before.playing.as_ref().is_some_and(|game| game.phase() == Phase::Lobby);
    let is_new_game =
        after.playing.as_ref().map(|game| &game.game) != before.playing.as_ref().map(|game| &game.game);
    for old in before.members.iter().filter(|old| old.kind() != MemberKind::Bot) {
        let has_asked = old.ready || asker == Some(old.id) || is_placing && plays(before, old.id);
        let is_ready = after.members.iter().any(|new| new.id == old.id && new.ready);
        if !has_asked && (is_ready || is_new_game && plays(after, old.id)) {
            return Err(RoomViolation::SeatedUnasked(old.name.clone()));
        }
    }
    let has_person = after.members.iter().any(|member| member.online && member.kind() == MemberKind::Person);
    match after.members.iter().find(|member| member.name == after.owner) {
        Some(owner) if owner.kind() == MemberKind::Bot => Err(RoomViolation::BadOwner),
        None if has_person => Err(RoomViolation::BadOwner),
        _ => Ok(()),
    }
}

#[test]
fn every_evening_keeps_its_room_and_its_tally() {
    // An evening costs more than a game, so a tenth of the seeds have one.
    let seeds: Vec<_> = crate::chosen_seeds().step_by(10).collect();
    let count = |seed| {
        simulate(seed, false)
            .unwrap_or_else(|found| panic!("{found:?}; replay it with SEEDS={seed}..{}", seed + 1))
    };
    let games: u64 = seeds.par_iter().copied().map(count).map(u64::from).sum();
    println!("{games} games counted in {} evenings", seeds.len());
    assert!(2 * games >= seeds.len() as u64 - 1, "only {games} games counted");
}

#[test]
fn finds_a_room_that_shows_before_it_saves() {
    assert!((0..100).any(|seed| simulate(seed, true) == Err(RoomViolation::Forgot)));
}
