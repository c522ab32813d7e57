//! One game as a state machine: input and the time go in, entries and refusals come out. It
//! reads no clock, draws no random number and does no I/O.
//!
//! Every `now` is the time since one origin of the caller's choosing. After each call, store
//! what [`Table::take_unsaved`] gives, all or nothing, before showing anybody anything.

mod battleship;
mod curuk;
mod deadlines;
mod ending;
mod errors;
mod fog;
mod fold;
mod lobby;
mod pick;
mod presence;
mod reservation;
mod seat;
mod status;
mod steering;
mod stopwatch;
mod stored;
mod suspension;

use std::{collections::BTreeMap, mem, time::Duration};

use broadside_proto::{
    GameCode, GameKind, SeatNumber,
    chain::Hash,
    v1::{Forfeit, Forfeited, Phase, Rematch, Settings, Started, entry::Kind, play_request::Command},
};

use self::{
    battleship::BattleshipPlay,
    curuk::CurukPlay,
    reservation::ReservedSeats,
    seat::{FormerSeat, TakenSeat},
    steering::{PowerOwner, Steering},
    stopwatch::Stopwatch,
};
pub use self::{
    errors::{CommandRefusal, HelloError, UnreadableLog},
    reservation::Reservation,
    steering::Steer,
    stored::StoredEntry,
    suspension::{ClockReading, SuspensionDetector},
};

/// One game, from its lobby to the close of its log.
#[derive(Debug)]
pub struct Table {
    code: GameCode,
    settings: Settings,
    /// The version of the protocol that a node needs to play here.
    protocol: u32,
    /// `None` for a game that a player created.
    reserved: Option<ReservedSeats>,
    /// While its room is locked: the hashes of the only tokens that may take an open seat.
    admitted: Option<Vec<Hash>>,
    /// The hash of every entry, since an opening may vouch for any of them.
    hashes: Vec<Hash>,
    unsaved: Vec<StoredEntry>,
    seats: BTreeMap<SeatNumber, TakenSeat>,
    former_seats: Vec<FormerSeat>,
    phase: Phase,
    play: GamePlay,
    /// The round or ply that is open, or that was last.
    round: u32,
    steering: Steering,
    rematch: Option<Rematch>,

    /// The time that counts against the players.
    stopwatch: Stopwatch,
    /// The stopwatch's reading when the table began to wait for what it now lacks.
    waiting_since: Duration,
    /// The time in which the coordinator was not suspended.
    uptime: Stopwatch,
    /// The uptime since which no seat has been online.
    deserted_since: Option<Duration>,
    /// The uptime until which the links get to recover from a suspension.
    recovering_until: Option<Duration>,
    presence_is_news: bool,
    outline_is_news: bool,
}

/// What the table keeps of the play itself, which differs between the games.
#[derive(Debug)]
enum GamePlay {
    Battleship(BattleshipPlay),
    Curuk(Box<CurukPlay>),
}

/// What an accepted command did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It took the game a step further.
    Advanced,
    /// It changed who is at the board, which is no part of the log.
    Noted,
    /// It was a repeat, or came too late to matter.
    Nothing,
}

type CommandResult = Result<Effect, CommandRefusal>;

impl Table {
    fn empty(code: GameCode, settings: Settings, now: Duration) -> Self {
        Self {
            code,
            settings,
            protocol: settings.protocol(),
            reserved: None,
            admitted: None,
            hashes: Vec::new(),
            unsaved: Vec::new(),
            seats: BTreeMap::new(),
            former_seats: Vec::new(),
            phase: Phase::Lobby,
            play: match settings.game_kind() {
                GameKind::Battleship(game) => {
                    GamePlay::Battleship(BattleshipPlay::new(game, settings.players))
                }
                GameKind::Curuk(game) => GamePlay::Curuk(CurukPlay::new(game).into()),
            },
            round: 0,
            steering: Steering::by(PowerOwner::Creator),
            rematch: None,
            stopwatch: Stopwatch::stopped(now),
            waiting_since: Duration::ZERO,
            uptime: Stopwatch::running(now),
            deserted_since: Some(Duration::ZERO),
            recovering_until: None,
            presence_is_news: false,
            outline_is_news: false,
        }
    }

    /// Carries out a command of the seat, after any deadline that has passed. Even a refusal
    /// may therefore leave entries.
    pub fn command(
        &mut self,
        seat: SeatNumber,
        command: Command,
        now: Duration,
    ) -> Result<Effect, CommandRefusal> {
        self.tick(now);
        self.seat(seat)?;
        let effect = match command {
            Command::Hello(_) => Err(CommandRefusal::SecondHello),
            Command::Commit(committed) => self.commit(seat, committed),
            Command::Fire(fire) => self.fire(seat, &fire),
            Command::Report(report) => self.report(seat, report),
            Command::Open(opening) => self.open(seat, opening),
            Command::Reveal(revealed) => self.reveal(seat, revealed),
            Command::Resign(_) => Ok(self.resign(seat)),
            Command::OfferRematch(offer) => self.offer_rematch(seat, &offer),
            Command::Pause(pause) => self.steered_by(seat)?.pause(pause.paused, Some(seat)),
            Command::Skip(skip) => self.steered_by(seat)?.skip(seat_number(skip.seat)?, skip.round),
            Command::Drop(target) => self.steered_by(seat)?.drop_target(&target),
            Command::Free(target) => self.steered_by(seat)?.free_target(&target),
            Command::Seed(seeded) => self.seed(seat, seeded),
            Command::Move(moved) => self.make_move(seat, moved),
            Command::CallEnd(_) => self.call_end(seat),
            Command::Heartbeat(_) => Ok(Effect::Nothing),
            Command::Presence(presence) => self.set_away(seat, presence.away),
        }?;
        self.settle();
        Ok(effect)
    }

    /// The entries logged since the last call.
    pub fn take_unsaved(&mut self) -> Vec<StoredEntry> {
        mem::take(&mut self.unsaved)
    }

    /// The number of seats.
    pub fn players(&self) -> u32 {
        self.settings.players
    }

    /// The length of the log.
    pub fn seq(&self) -> u32 {
        self.hashes.len() as u32
    }

    /// The round or ply that is open, or that was last. It is 0 before the first.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// How far the game has come.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether anybody has offered a rematch.
    pub fn has_rematch(&self) -> bool {
        self.rematch.is_some()
    }

    fn seat(&self, number: SeatNumber) -> Result<&TakenSeat, CommandRefusal> {
        self.seats.get(&number).ok_or(CommandRefusal::EmptySeat(number.get()))
    }

    fn in_play(&self) -> impl Iterator<Item = (SeatNumber, &TakenSeat)> {
        self.seats.iter().filter(|(_, seat)| !seat.is_out()).map(|(&number, seat)| (number, seat))
    }

    fn check_takes_part(&self, number: SeatNumber) -> Result<(), CommandRefusal> {
        let seat = self.seat(number)?;
        match self.phase {
            Phase::Lobby => Err(CommandRefusal::NotStarted),
            Phase::Playing if !seat.takes_part() => Err(CommandRefusal::Out(seat.name.to_string())),
            Phase::Playing => Ok(()),
            _ => Err(CommandRefusal::Over),
        }
    }

    /// Whether the table lacks something from this seat before it can move on.
    fn waits_for(&self, number: SeatNumber, seat: &TakenSeat) -> bool {
        match (self.phase, &self.play) {
            (Phase::Lobby, _) => seat.commitment.is_none(),
            _ if self.ends_in_fog() => seat.in_fog,
            (Phase::Playing, GamePlay::Battleship(play)) => play.waits_for(number, seat, self.round),
            (Phase::Playing, GamePlay::Curuk(play)) => play.waits_for(number),
            (Phase::Opening, _) => !seat.opened,
            _ => false,
        }
    }

    fn has_everything(&self) -> bool {
        !self.seats.iter().any(|(&number, seat)| self.waits_for(number, seat))
    }

    /// A salvo that is out is answered first.
    fn is_over(&self) -> bool {
        !self.awaits_reports() && self.has_run_its_course()
    }

    /// Whether no further round or move can follow.
    fn has_run_its_course(&self) -> bool {
        let is_past_last_round = match &self.play {
            GamePlay::Battleship(play) => self.round > play.settings.max_rounds,
            GamePlay::Curuk(_) => false,
        };
        is_past_last_round || self.in_play().count() <= 1
    }

    /// Moves on for as long as nothing is lacking, and then sees who steers and whether time runs.
    fn settle(&mut self) {
        loop {
            match self.phase {
                Phase::Lobby if self.is_full() && self.has_everything() => {
                    self.log(None, Kind::Started(Started {}))
                }
                Phase::Playing if let Some(seat) = self.first_to_lift() => self.lift(seat),
                Phase::Playing if self.ends_in_fog() || self.stands() => break,
                Phase::Playing if self.is_over() => self.end(None),
                Phase::Playing if self.has_everything() => match &self.play {
                    GamePlay::Battleship(play) if play.awaits_reports => self.release_reports(),
                    GamePlay::Battleship(_) => self.release_salvo(),
                    GamePlay::Curuk(play) => self.log(None, Kind::Rolled(play.roll())),
                },
                Phase::Opening if self.may_close() => self.close(),
                _ => break,
            }
        }
        self.review_fog();
        self.review_ghosts();
        self.review_presence();
    }

    fn resign(&mut self, seat: SeatNumber) -> Effect {
        match self.phase {
            Phase::Lobby => self.leave(seat),
            _ if let Some(fogged) = self.seats.get_mut(&seat).filter(|seat| seat.in_fog) => {
                let None = fogged.resigned_at else { return Effect::Nothing };
                fogged.resigned_at = Some(self.stopwatch.reading());
            }
            _ if self.check_takes_part(seat).is_ok() => self.forfeit(seat, Forfeit::Resigned),
            _ => return Effect::Nothing,
        }
        Effect::Advanced
    }

    fn forfeit(&mut self, seat: SeatNumber, reason: Forfeit) {
        self.log(Some(seat), Kind::Forfeited(Forfeited { reason: reason.into() }));
    }

    /// Forfeits the seats in play that are picked, all before the table moves on.
    fn forfeit_all(&mut self, reason: Forfeit, is_picked: impl Fn(&Self, SeatNumber, &TakenSeat) -> bool) {
        let picked = self.in_play().filter(|&(number, seat)| is_picked(self, number, seat));
        for number in picked.map(|(number, _)| number).collect::<Vec<_>>() {
            self.forfeit(number, reason);
        }
    }
}

/// The seat that a command names.
fn seat_number(number: u32) -> Result<SeatNumber, CommandRefusal> {
    SeatNumber::new(number).ok_or(CommandRefusal::EmptySeat(number))
}
