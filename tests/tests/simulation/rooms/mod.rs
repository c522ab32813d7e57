//! The real room under seeded visitors, a sketch of a coordinator, and crashes that lose what was not saved.

mod checks;
mod claims;
mod games;
mod tables;
mod visitors;

use std::{collections::BTreeMap, env, ops::Range, time::Duration};

use broadside_proto::{GameCode, v1};
use broadside_rooms::{GameOrders, RoomLimits, RoomRefusal, RoomState, SavedRoom, TokenHash};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use self::{
    checks::{check_step, lasting},
    claims::Claims,
    games::SketchedGame,
    visitors::{DEVICES, token_of},
};

const STEPS: u32 = 150;
/// Each planted fault must be found within these.
const USUAL_SEEDS: Range<u64> = 0..200;

#[derive(Debug, PartialEq, Eq)]
enum RoomViolation {
    /// A crash took back something that had been shown.
    Forgot,
    SeatedUnasked(String),
    WrongTally(String),
    ResultLost,
    BadOwner,
    OwnerLockedOut,
    MemberLockedOut,
    LentToANewcomer,
    ShownAnotherSeat,
    PublishedFleetCarriedOver,
    ReservationChanged,
    NeverClosed,
    AtTwoTables,
    CountedTwice,
    WrongStandings,
    WaitsForEver,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PlantedFault {
    ShowsBeforeSaving,
    ApprovalMovesSeats,
    StandInLetsInAnOwner,
    DealsTheSeated,
    StoresResultsApart,
    NightNeverEnds,
    QueueForgets,
}

struct SimulatedRoom {
    rng: ChaCha8Rng,
    now: Duration,
    room: RoomState,
    /// It becomes JSON only at a restart, since that would take half of a step's time.
    disk: SavedRoom,
    /// The results that were stored with `disk`.
    history: Vec<v1::FinishedGame>,
    /// In seconds since 1970.
    date: u32,
    /// How often the site dies between a game's end and its count.
    crashes_at_an_end: f64,
    shown: v1::Room,
    visits: Vec<TokenHash>,
    has_entered: Vec<TokenHash>,
    leavers: Vec<TokenHash>,
    /// The members who may have results from before their present id.
    has_left_before: Vec<u32>,
    /// Every key that was given out, with the token that asked for it.
    links: Vec<(String, TokenHash)>,
    claims: Claims,
    games: BTreeMap<GameCode, SketchedGame>,
    fault: Option<PlantedFault>,
}

/// Gives the number of games that counted.
fn simulate(seed: u64, fault: Option<PlantedFault>) -> Result<u32, RoomViolation> {
    let mut evening = SimulatedRoom::new(seed, fault);
    // Every other evening begins with a crowd and small tables.
    if seed % 2 == 1 {
        evening.tamper(|saved| saved["arrangements"]["table_size"] = 2.into());
        for _ in 0..2 * DEVICES {
            evening.arrive();
            evening.save_and_show()?;
        }
    }
    for _ in 0..STEPS {
        evening.note_date();
        let asker = evening.act();
        evening.note_date();
        evening.room.deal_by_itself(|_| Ok(()));
        check_step(&evening.shown, &evening.room.shown(), asker)?;
        evening.save_and_show()?;
        if evening.rng.random_bool(0.02) {
            evening.crash()?;
        }
    }
    evening.bring_back(evening.claims.owner).map_err(|_| RoomViolation::OwnerLockedOut)?;
    evening.save_and_show()?;
    for (member, founder) in evening.claims.founders.clone() {
        if evening.bring_back(Some(founder)).ok() != Some(member) {
            return Err(RoomViolation::MemberLockedOut);
        }
        evening.save_and_show()?;
    }
    evening.play_out()?;
    let games = evening.shown.games;
    evening.run_a_ladder()?;
    Ok(games)
}

impl SimulatedRoom {
    fn new(seed: u64, fault: Option<PlantedFault>) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let room =
            RoomState::new(GameCode::from_number(seed), rng.random(), RoomLimits::default(), Duration::ZERO);
        let (disk, shown) = (room.saved().clone(), room.shown());
        let (now, visits, has_entered, leavers, has_left_before, links, claims, games) = Default::default();
        Self {
            rng,
            now,
            room,
            disk,
            history: Vec::new(),
            date: 1,
            crashes_at_an_end: 0.2,
            shown,
            visits,
            has_entered,
            leavers,
            has_left_before,
            links,
            claims,
            games,
            fault,
        }
    }

    fn play_out(&mut self) -> Result<(), RoomViolation> {
        for _ in 0..STEPS {
            let orders = self.room.orders();
            if orders.is_empty() {
                return Ok(());
            }
            orders.iter().for_each(|orders| self.advance(orders));
            self.save_and_show()?;
        }
        Err(RoomViolation::NeverClosed)
    }

    fn restart(&mut self) {
        let saved = serde_json::from_str(&serde_json::to_string(&self.disk).unwrap()).unwrap();
        self.room = RoomState::restore(saved, self.rng.random(), RoomLimits::default(), self.now);
        self.visits.clear();
        self.note_date();
    }

    fn crash(&mut self) -> Result<(), RoomViolation> {
        self.restart();
        if lasting(self.room.shown()) == lasting(self.shown.clone()) {
            Ok(())
        } else {
            Err(RoomViolation::Forgot)
        }
    }

    /// Plants a fault in the room's state.
    fn tamper(&mut self, change: impl FnOnce(&mut serde_json::Value)) {
        let mut saved = serde_json::to_value(self.room.saved()).unwrap();
        change(&mut saved);
        self.disk = serde_json::from_value(saved).unwrap();
        self.restart();
    }

    /// Has the token enter afresh with no name, and gives the member that it then is.
    fn bring_back(&mut self, wanted: Option<TokenHash>) -> Result<u32, RoomRefusal> {
        let Some((token, hash)) = (0..DEVICES).map(token_of).find(|(_, hash)| Some(*hash) == wanted) else {
            return Ok(0);
        };
        self.visits
            .extract_if(.., |visit| *visit == hash)
            .for_each(|_| self.room.end_visit(wanted, self.now));
        self.room.begin_visit(&v1::RoomHello { token, ..Default::default() }, self.now)?;
        self.visits.push(hash);
        let own = self.room.private_views().find(|(token, view)| *token == hash && !view.you.displaced);
        Ok(own.map_or(0, |(_, view)| view.you.member))
    }

    fn save_and_show(&mut self) -> Result<(), RoomViolation> {
        for (token, _) in self.room.take_dismissed() {
            let ended = self.visits.extract_if(.., |visit| *visit == token);
            ended.for_each(|token| self.room.end_visit(Some(token), self.now));
        }
        if self.fault != Some(PlantedFault::ShowsBeforeSaving) || self.rng.random() {
            self.disk = self.room.saved().clone();
        }
        self.store_results();
        for orders in self.room.orders() {
            let tokens = |orders: &GameOrders| orders.seats.iter().map(|seat| seat.token).collect::<Vec<_>>();
            let game = self.games.entry(orders.game).or_insert_with(|| SketchedGame::new(orders.clone()));
            if (tokens(&game.reserved), game.reserved.settings, orders.seats.len())
                != (tokens(&orders), orders.settings, orders.settings.players as usize)
            {
                return Err(RoomViolation::ReservationChanged);
            }
        }
        self.shown = self.room.shown();
        self.check_tables()?;
        self.claims.check(&self.room, &self.visits)?;
        self.check_replacements()?;
        self.check_history()?;
        self.check_tally()
    }
}

#[test]
fn every_evening_keeps_its_secrets_its_owner_and_its_tally() {
    let seeds = env::var_os("SEEDS").map_or(USUAL_SEEDS, |_| crate::chosen_seeds());
    let count = |seed| {
        simulate(seed, None)
            .unwrap_or_else(|found| panic!("{found:?}; replay it with SEEDS={seed}..{}", seed + 1))
    };
    let (evenings, games) =
        (seeds.end - seeds.start, seeds.into_par_iter().map(count).map(u64::from).sum::<u64>());
    println!("{games} games counted in {evenings} evenings");
    assert!(2 * games >= evenings - 1, "only {games} games counted");
}

#[test]
fn finds_each_planted_fault() {
    for (fault, violation) in [
        (PlantedFault::ShowsBeforeSaving, RoomViolation::Forgot),
        (PlantedFault::ApprovalMovesSeats, RoomViolation::ShownAnotherSeat),
        (PlantedFault::StandInLetsInAnOwner, RoomViolation::OwnerLockedOut),
        (PlantedFault::DealsTheSeated, RoomViolation::AtTwoTables),
        (PlantedFault::StoresResultsApart, RoomViolation::CountedTwice),
        (PlantedFault::NightNeverEnds, RoomViolation::WrongStandings),
        (PlantedFault::QueueForgets, RoomViolation::WaitsForEver),
    ] {
        let finds_it = |seed| simulate(seed, Some(fault)).err().as_ref() == Some(&violation);
        assert!(USUAL_SEEDS.into_par_iter().any(finds_it), "{violation:?}");
    }
}
