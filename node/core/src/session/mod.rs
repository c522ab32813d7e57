//! One player's game as a state machine: the log and the player's commands go in, and requests,
//! events and the need to save come out. It does no I/O, reads no clock and draws no random number.
//!
//! There is no code for recovery. After every input the session works out what it owes from the
//! log and its `SeatState`, so a node that starts again and one that never stopped do the same.

mod battle;
mod commands;
mod duties;
mod fold;
mod heat;
mod state;
mod table;

use std::{fmt, mem};

use broadside_proto::{
    GameCode,
    signed::PublicKeys,
    v1::{self, PlayRequest, PlayResponse, PlayerEvent, Settings, player_event::Event},
};
use broadside_rules::battleship::Fleet;
use bytes::Bytes;

use self::{battle::Battle, duties::Duty, state::Mark, table::ShownTable};
pub use self::{
    commands::rematch_code,
    state::{SeatRequest, SeatState},
    table::aged,
};
use crate::{
    ClosedLog,
    curuk_game::CurukGame,
    events,
    ledger::{Ledger, Salvo, Stage},
};

/// What the driver must do, in this order.
#[derive(Debug, Default)]
pub struct Effects {
    /// Make `Session::state` durable before anything else leaves.
    pub save: bool,
    pub requests: Vec<PlayRequest>,
    pub events: Vec<PlayerEvent>,
    /// The coordinator has refused a command. Unlike `events`, this is no part of the game's story.
    pub refused: Option<v1::Refused>,
    /// The log has just closed.
    pub closed_log: Option<ClosedLog>,
}

impl Effects {
    /// Audits a log that has just closed, and puts `game_over` in its place among the events.
    /// That is the one slow step of a session, so the driver chooses the thread for it.
    pub fn with_game_over(mut self) -> Self {
        if let Some(log) = &self.closed_log {
            // An offer of a rematch can come in the same message as the close.
            let offer =
                self.events.iter().position(|told| matches!(told.event, Some(Event::RematchOffered(_))));
            self.events.insert(offer.unwrap_or(self.events.len()), Event::GameOver(log.audit()).into());
        }
        self
    }
}

/// How the front end of a seat is used. It is not saved.
#[derive(Clone, Copy, Debug, Default)]
pub struct SeatOptions {
    /// A game of Curuk starts only once the player has said `ready`, and both are at their boards.
    pub waits_for_ready: bool,
    /// Both players of Curuk sit at one screen, so a hint is no secret help.
    pub shares_screen: bool,
}

/// Why a session cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("you have left the game")]
    Left,
    #[error("the game's creator has freed your seat")]
    Freed,
    #[error("the game was cancelled before it started")]
    Cancelled,
    #[error("the coordinator cannot be trusted, so this node has stopped and signs nothing: {0}")]
    Tampered(String),
}

impl Halt {
    fn tampered(evidence: impl fmt::Display) -> Self {
        Self::Tampered(evidence.to_string())
    }

    pub fn rewound() -> Self {
        Self::tampered("its log does not continue the one that this node has already answered")
    }
}

struct Player {
    memory: SeatState,
    seated: v1::Seated,
    /// The seat's index, from the moment that the log shows it.
    index: Option<usize>,
    fleet: Option<Fleet>,
    battle: Option<Battle>,
    /// What the present link has been sent already.
    sent: Vec<Duty>,
    /// The last round or ply that the player was told of: open, or fired in.
    announced: u32,
}

pub struct Session {
    ledger: Ledger,
    log: Vec<Bytes>,
    /// `None` for a spectator.
    player: Option<Player>,
    /// The salvo that awaits its reports.
    salvo: Option<Salvo>,
    bout: Option<CurukGame>,
    /// The log's length when the present link came up.
    welcomed_at: Option<u32>,
    status: v1::Status,
    /// The last entry after which a status from before it no longer holds.
    barrier: u32,
    halted: bool,
    /// The link is known to be down, as opposed to coming up or catching up.
    cut_off: bool,
    options: SeatOptions,
    shown: ShownTable,
    effects: Effects,
}

impl Session {
    pub fn new(memory: SeatState) -> Self {
        let mut session = Self::empty(memory.game, memory.settings);
        let ships = memory.ships.as_deref().zip(session.ledger.grid());
        let fleet = ships.and_then(|(ships, grid)| Fleet::from_plain(ships, grid).ok());
        let seated = memory.seated();
        let known_seat = memory.seat;
        session.player =
            Some(Player { memory, seated, index: None, fleet, battle: None, sent: Vec::new(), announced: 0 });
        if let Some(seat) = known_seat {
            session.announce_seat(seat);
        }
        session
    }

    /// A session that follows the public log and holds no seat.
    pub fn spectator(game: GameCode, settings: Settings) -> Self {
        let mut session = Self::empty(game, settings);
        session.emit(Event::Joined(events::joined(game, settings, "", 0)));
        session
    }

    fn empty(game: GameCode, settings: Settings) -> Self {
        Self {
            ledger: Ledger::new(game, settings),
            log: Vec::new(),
            player: None,
            salvo: None,
            bout: None,
            welcomed_at: None,
            status: v1::Status::default(),
            barrier: 0,
            halted: false,
            cut_off: false,
            options: SeatOptions::default(),
            shown: ShownTable::default(),
            effects: Effects::default(),
        }
    }

    pub fn with_options(self, options: SeatOptions) -> Self {
        Self { options, ..self }
    }

    pub fn game(&self) -> (GameCode, Settings) {
        (self.ledger.game, self.ledger.settings)
    }

    pub fn state(&self) -> Option<&SeatState> {
        self.player.as_ref().map(|player| &player.memory)
    }

    /// Starts a new link, and gives its first message. A spectator's has no token.
    pub fn hello(&mut self) -> v1::Hello {
        self.welcomed_at = None;
        let mut hello =
            v1::Hello { game: self.ledger.game.to_string(), after: self.ledger.seq(), ..Default::default() };
        if let Some(Player { memory, seated, sent, .. }) = &mut self.player {
            sent.clear();
            hello.token = memory.secrets.token.to_vec();
            // Once seated, never ask again: a coordinator that lost the game must not get a new one.
            if memory.seat.is_none() {
                hello.join = Some(seated.clone());
                hello.create = (memory.arrival != SeatRequest::Join).then_some(memory.settings);
                hello.or_join = memory.arrival == SeatRequest::CreateOrJoin;
            }
        }
        hello
    }

    pub fn link_lost(&mut self) {
        (self.welcomed_at, self.cut_off) = (None, true);
    }

    /// The link is up, and has brought all that the coordinator had when it came up.
    pub fn is_caught_up(&self) -> bool {
        self.welcomed_at.is_some_and(|seq| self.ledger.seq() >= seq)
    }

    pub fn has_started(&self) -> bool {
        self.ledger.round > 0
    }

    pub fn is_closed(&self) -> bool {
        self.ledger.stage == Stage::Closed
    }

    /// Folds in one message of the coordinator. After a `Halt` the session sends nothing more.
    pub fn receive(&mut self, response: PlayResponse) -> Result<(), Halt> {
        if self.halted {
            return Ok(());
        }
        self.fold_response(response).inspect_err(|_| {
            self.halted = true;
            self.effects.requests.clear();
        })
    }

    fn fold_response(&mut self, response: PlayResponse) -> Result<(), Halt> {
        self.cut_off = false;
        if !response.refusal.is_empty() {
            let reason = broadside_proto::printable(&response.refusal);
            self.effects.refused = Some(v1::Refused {
                reason,
                code: broadside_proto::printable(&response.refusal_code),
                ..Default::default()
            });
        }
        if let Some(welcome) = response.welcome {
            if welcome.seq < self.state().map_or(0, SeatState::marked_seq) {
                return Err(Halt::rewound());
            }
            self.welcomed_at = Some(welcome.seq);
        }
        for stored in response.entries {
            self.fold_entry(stored)?;
        }
        if let Some(status) = response.status {
            self.note_status(status);
        }
        if self.is_caught_up() && self.player.as_ref().is_some_and(|player| player.index.is_none()) {
            return Err(Halt::tampered("its log does not seat this node with the keys that it gave"));
        }
        self.act();
        Ok(())
    }

    pub fn take_effects(&mut self) -> Effects {
        mem::take(&mut self.effects)
    }

    fn emit(&mut self, event: Event) {
        self.effects.events.push(event.into());
    }

    fn announce_seat(&mut self, seat: u32) {
        let Some(Player { memory, fleet, .. }) = &self.player else { return };
        let placed = fleet.as_ref().map(events::fleet);
        self.emit(Event::Joined(events::joined(memory.game, memory.settings, memory.name.as_str(), seat)));
        if let Some(placed) = placed {
            self.emit(Event::Placed(placed));
        }
    }

    /// Asks for the memory to be saved, marked with the furthest entry that has been seen.
    fn save(&mut self) {
        let Some(Player { memory, .. }) = &mut self.player else { return };
        if self.ledger.seq() > memory.marked_seq() {
            memory.mark = Some(Mark { seq: self.ledger.seq(), hash: self.ledger.head() });
        }
        self.effects.save = true;
    }

    fn own_index(&self) -> Option<usize> {
        self.player.as_ref()?.index
    }
}

impl Player {
    fn holds(&self, keys: &PublicKeys) -> bool {
        PublicKeys::of(&self.seated).is_ok_and(|own| own == *keys)
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("game", &self.ledger.game)
            .field("seq", &self.ledger.seq())
            .finish_non_exhaustive()
    }
}
