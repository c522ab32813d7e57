//! One game as a state machine: input and the time go in, records and refusals come out. It
//! reads no clock, draws no random number and does no I/O.
//!
//! Every `now` is the time since one origin of the caller's choosing. After each call, store
//! what [`Table::take_records`] gives, all or nothing, before showing anybody anything.

mod creator;
mod curuk;
mod deadlines;
mod ending;
mod errors;
mod fold;
mod lobby;
mod record;
mod rounds;
mod seat;
mod status;
mod stopwatch;

use std::{collections::BTreeMap, mem, time::Duration};

use broadside_proto::{
    CREATOR_SEAT, GameCode,
    chain::Hash,
    v1::{Forfeit, Forfeited, Phase, Presence, Rematch, Settings, entry::Kind, play_request::Command},
};

use self::{
    curuk::Turn,
    seat::{Departed, Seat},
    stopwatch::Stopwatch,
};
pub use self::{
    deadlines::{ABANDONED_LOBBY, ABANDONED_PAUSE},
    errors::{DamagedLog, HelloError, Refusal},
    record::Record,
};

#[derive(Debug)]
pub struct Table {
    code: GameCode,
    settings: Settings,
    /// The hash of every entry, since an opening may vouch for any of them.
    hashes: Vec<Hash>,
    unsaved: Vec<Record>,
    seats: BTreeMap<u32, Seat>,
    departed: Vec<Departed>,
    stage: Stage,
    /// The round or ply that is open, or that was last.
    round: u32,
    /// The stopwatch's reading when the table began to wait for what the stage lacks.
    waiting_since: Duration,
    paused: bool,
    pauses: u32,
    rematch: Option<Rematch>,
    stopwatch: Stopwatch,
    /// Since when no seat has been online, in the caller's time.
    deserted_since: Option<Duration>,
    /// Since when the creator has been offline, in the caller's time.
    creator_gone_since: Option<Duration>,
}

/// What the table is collecting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Lobby,
    Shots,
    Reports,
    Seeds,
    Move(Turn),
    Openings,
    Closed,
}

/// What an accepted command did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Advanced,
    /// It changed who is at the board, which is no part of the log.
    Noted,
    /// It was a repeat, or came too late to matter.
    Nothing,
}

type Answer = Result<Effect, Refusal>;

impl Table {
    fn empty(code: GameCode, settings: Settings, now: Duration) -> Self {
        Self {
            code,
            settings,
            hashes: Vec::new(),
            unsaved: Vec::new(),
            seats: BTreeMap::new(),
            departed: Vec::new(),
            stage: Stage::Lobby,
            round: 0,
            waiting_since: Duration::ZERO,
            paused: false,
            pauses: 0,
            rematch: None,
            stopwatch: Stopwatch::stopped(now),
            deserted_since: Some(now),
            creator_gone_since: Some(now),
        }
    }

    /// Carries out a command of the seat, after any deadline that has passed. Even a refusal
    /// may therefore leave records.
    pub fn command(&mut self, seat: u32, command: Command, now: Duration) -> Result<Effect, Refusal> {
        self.tick(now);
        self.seat(seat)?;
        let effect = match command {
            Command::Hello(_) => Err(Refusal::SecondHello),
            Command::Commit(committed) => self.commit(seat, committed),
            Command::Fire(fire) => self.fire(seat, &fire),
            Command::Report(report) => self.report(seat, report),
            Command::Open(opening) => self.open(seat, opening),
            Command::Reveal(revealed) => self.reveal(seat, revealed),
            Command::Resign(_) => Ok(self.resign(seat)),
            Command::OfferRematch(offer) => self.offer_rematch(seat, &offer),
            Command::Pause(pause) => self.pause(seat, pause),
            Command::Skip(skip) => self.skip(seat, skip),
            Command::Drop(target) => self.drop_seat(seat, &target),
            Command::Free(target) => self.free_seat(seat, &target),
            Command::Seed(seeded) => self.seed(seat, seeded),
            Command::Move(moved) => self.make_move(seat, moved),
            Command::CallEnd(_) => self.call_end(seat),
            Command::Heartbeat(_) => Ok(Effect::Nothing),
            Command::Presence(presence) => self.note_presence(seat, presence),
        }?;
        self.note_desertion(now);
        self.settle();
        Ok(effect)
    }

    /// The records made since the last call.
    pub fn take_records(&mut self) -> Vec<Record> {
        mem::take(&mut self.unsaved)
    }

    pub fn code(&self) -> GameCode {
        self.code
    }

    /// The length of the log.
    pub fn seq(&self) -> u32 {
        self.hashes.len() as u32
    }

    /// The round or ply that is open, or that was last. It is 0 before the first.
    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn phase(&self) -> Phase {
        match self.stage {
            Stage::Lobby => Phase::Lobby,
            Stage::Shots | Stage::Reports | Stage::Seeds | Stage::Move(_) => Phase::Playing,
            Stage::Openings => Phase::Opening,
            Stage::Closed => Phase::Closed,
        }
    }

    /// Whether a salvo is out and its reports are not.
    pub fn awaits_reports(&self) -> bool {
        self.stage == Stage::Reports
    }

    /// The seats that are out, while reports are owed: they have nothing to answer.
    pub fn idle_seats(&self) -> impl Iterator<Item = u32> {
        let idle = self.seats.iter().filter(|(_, seat)| self.awaits_reports() && seat.is_out());
        idle.map(|(&number, _)| number)
    }

    pub fn has_rematch(&self) -> bool {
        self.rematch.is_some()
    }

    /// False also once the seat has been freed: its stream must then be ended, without `detach`.
    pub fn is_online(&self, seat: u32) -> bool {
        self.seats.get(&seat).is_some_and(|seat| seat.online)
    }

    /// Whether the seat is sunk or has forfeited.
    pub fn is_out(&self, seat: u32) -> bool {
        self.seats.get(&seat).is_some_and(Seat::is_out)
    }

    fn seat(&self, number: u32) -> Result<&Seat, Refusal> {
        self.seats.get(&number).ok_or(Refusal::EmptySeat(number))
    }

    fn seat_mut(&mut self, number: u32) -> Result<&mut Seat, Refusal> {
        self.seats.get_mut(&number).ok_or(Refusal::EmptySeat(number))
    }

    fn in_play(&self) -> impl Iterator<Item = (u32, &Seat)> {
        self.seats.iter().filter(|(_, seat)| !seat.is_out()).map(|(&number, seat)| (number, seat))
    }

    /// Whether the stage lacks something from this seat.
    fn waits_for(&self, number: u32, seat: &Seat) -> bool {
        match self.stage {
            Stage::Lobby => seat.commitment.is_none(),
            Stage::Shots => !seat.is_out() && seat.shot.is_none() && seat.skipped_round != Some(self.round),
            Stage::Reports => !seat.is_out() && seat.report.is_none(),
            Stage::Seeds => seat.seed.is_none(),
            Stage::Move(turn) => turn.mover == number,
            Stage::Openings => !seat.opened,
            Stage::Closed => false,
        }
    }

    fn has_everything(&self) -> bool {
        !self.seats.iter().any(|(&number, seat)| self.waits_for(number, seat))
    }

    /// Moves on for as long as the stage is complete.
    fn settle(&mut self) {
        loop {
            match self.stage {
                Stage::Lobby if self.is_full() && self.has_everything() => self.start(),
                Stage::Shots | Stage::Seeds | Stage::Move(_) if self.in_play().count() <= 1 => self.end(0),
                Stage::Shots if self.has_everything() => self.release_salvo(),
                Stage::Reports if self.has_everything() => self.release_reports(),
                Stage::Seeds if self.has_everything() => self.roll(),
                Stage::Openings if self.may_close() => self.close(),
                _ => break,
            }
        }
        // Or a creator who has lied could put off the audit for ever.
        let is_held = (self.paused || self.is_unattended()) && self.stage != Stage::Openings;
        self.stopwatch.set_running(!is_held && self.deserted_since.is_none());
    }

    fn note_presence(&mut self, seat: u32, presence: Presence) -> Answer {
        let was_away = mem::replace(&mut self.seat_mut(seat)?.away, presence.away);
        Ok(if was_away == presence.away { Effect::Nothing } else { Effect::Noted })
    }

    /// Whether the creator, who could pause anyway, has left the board, and no other person is at theirs.
    fn is_unattended(&self) -> bool {
        self.seats.get(&CREATOR_SEAT).is_some_and(|creator| creator.away)
            && self.seats.values().all(|seat| seat.bot || seat.away || !seat.online)
    }

    fn resign(&mut self, seat: u32) -> Effect {
        match self.phase() {
            Phase::Lobby => self.leave(seat),
            Phase::Playing if !self.is_out(seat) => self.forfeit(seat, Forfeit::Resigned),
            _ => return Effect::Nothing,
        }
        Effect::Advanced
    }

    fn forfeit(&mut self, seat: u32, reason: Forfeit) {
        self.log(seat, Kind::Forfeited(Forfeited { reason: reason.into() }));
    }
}
