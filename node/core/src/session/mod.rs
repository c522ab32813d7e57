//! One player's game as a state machine: the log and the player's commands go in, and requests,
//! events and the need to save come out. It does no I/O and reads no clock.
//!
//! There is no code for recovery. After every input the session works out what it owes from the
//! log and its `SeatState`, so a node that starts again and one that never stopped do the same.

mod battleship;
mod commands;
mod countdown;
mod curuk;
mod duties;
mod effects;
mod fold;
mod halt;
mod heat;
mod own_fleet;
mod participant;
mod state;
mod table;
mod turns;

use std::{fmt, mem};

use broadside_proto::{
    GameCode, GameKind, SeatNumber,
    chain::Hash,
    printable,
    v1::{self, PlayResponse, Settings, player_event::Event},
};
use bytes::Bytes;

use self::{
    battleship::FollowedBattleship, countdown::Countdown, curuk::FollowedCuruk, duties::Duty,
    participant::Participant, state::LogMark,
};
pub use self::{
    countdown::aged,
    effects::Effects,
    halt::Halt,
    participant::SeatOptions,
    state::{SeatRequest, SeatState},
};
use crate::{
    events,
    ledger::{Ledger, LogStage},
};

/// One seat in one game, or a spectator.
///
/// After each call that takes an input, take its [`Effects`] and ask for the [changed table](Self::changed_table).
pub struct Session {
    ledger: Ledger,
    entries: Vec<Bytes>,
    /// `None` for a spectator.
    player: Option<Participant>,
    view: FollowedGame,
    link: LinkProgress,
    /// The link is known to be down, as opposed to coming up or catching up.
    cut_off: bool,
    status: Option<v1::Status>,
    /// The last entry after which a status from before it no longer holds.
    barrier: u32,
    countdown: Countdown,
    halted: bool,
    effects: Effects,
}

enum FollowedGame {
    Battleship(Box<FollowedBattleship>),
    Curuk(FollowedCuruk),
}

/// What holds for the present link alone.
#[derive(Default)]
struct LinkProgress {
    /// The log's length when it came up.
    welcomed_at: Option<u32>,
    /// What it has been sent already.
    sent: Vec<Duty>,
    /// It was last told that nobody is at the board.
    told_away: bool,
}

/// The code of the rematch of a log that closed with this hash. Every node derives the same one,
/// so two who ask at once meet at one table.
pub fn rematch_code(head: &Hash) -> GameCode {
    GameCode::from_hash(head)
}

impl Session {
    /// The session of a new seat, or of one that was saved.
    pub fn new(state: SeatState) -> Self {
        let known_seat = state.seat.and_then(SeatNumber::new);
        let mut session = Self::following(state.game, state.settings, Some(Participant::new(state)));
        if let Some(seat) = known_seat {
            session.announce_seat(seat);
        }
        session
    }

    /// A session that follows the public log and holds no seat.
    pub fn spectator(game: GameCode, settings: Settings) -> Self {
        let mut session = Self::following(game, settings, None);
        session.effects.tell(Event::Joined(events::watching(game, settings)));
        session
    }

    fn following(game: GameCode, settings: Settings, player: Option<Participant>) -> Self {
        let state = player.as_ref().map(|player| &player.state);
        let view = match settings.game_kind() {
            GameKind::Battleship(game) => {
                FollowedGame::Battleship(FollowedBattleship::new(game, settings.players, state).into())
            }
            GameKind::Curuk(settings) => FollowedGame::Curuk(FollowedCuruk::new(settings)),
        };
        Self {
            ledger: Ledger::new(game, settings),
            entries: Vec::new(),
            player,
            view,
            link: LinkProgress::default(),
            cut_off: false,
            status: None,
            barrier: 0,
            countdown: Countdown::default(),
            halted: false,
            effects: Effects::default(),
        }
    }

    /// Says how the seat's front end is used, before the first input.
    pub fn with_options(mut self, options: SeatOptions) -> Self {
        if let Some(player) = &mut self.player {
            player.options = options;
        }
        self
    }

    /// The game's code and settings.
    pub fn game(&self) -> (GameCode, Settings) {
        (self.ledger.game, self.ledger.settings)
    }

    /// What is to be saved. A spectator has nothing.
    pub fn state(&self) -> Option<&SeatState> {
        self.player.as_ref().map(|player| &player.state)
    }

    /// Starts a new link, and gives its first message. A spectator's has no token.
    pub fn hello(&mut self) -> v1::Hello {
        self.link = LinkProgress::default();
        let mut hello =
            v1::Hello { game: self.ledger.game.to_string(), after: self.ledger.seq(), ..Default::default() };
        if let Some(Participant { state, seated, .. }) = &self.player {
            hello.token = state.secrets.token.to_vec();
            // Once seated, never ask again: a coordinator that lost the game must not get a new one.
            if !state.is_seated() {
                hello.join = Some(seated.clone());
                hello.create = (state.request != SeatRequest::Join).then_some(state.settings);
                hello.or_join = state.request == SeatRequest::CreateOrJoin;
            }
        }
        hello
    }

    /// The link has broken, or could not be made.
    pub fn link_lost(&mut self) {
        (self.link, self.cut_off) = (LinkProgress::default(), true);
    }

    /// The link is up, and has brought all that the coordinator had when it came up.
    pub fn is_caught_up(&self) -> bool {
        self.link.welcomed_at.is_some_and(|seq| self.ledger.seq() >= seq)
    }

    /// The log has left the lobby.
    pub fn has_started(&self) -> bool {
        self.ledger.round > 0
    }

    /// The log is complete.
    pub fn is_closed(&self) -> bool {
        self.ledger.stage == LogStage::Closed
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
        if let Some(welcome) = response.welcome {
            Halt::rewound().unless(welcome.seq >= self.state().map_or(0, SeatState::marked_seq))?;
            self.link.welcomed_at = Some(welcome.seq);
        }
        for stored in response.entries {
            self.fold_entry(stored)?;
        }
        if let Some(status) = response.status {
            // In a room it is the owner who steers, at whatever seat.
            if let Some(v1::PlayerEvent { event: Some(Event::Joined(joined)) }) =
                self.effects.events.first_mut()
            {
                joined.creator = !joined.fleet.is_empty() && joined.fleet == status.steering;
            }
            self.note_status(status);
        }
        if !response.refusal.is_empty() {
            let (reason, code) = (printable(&response.refusal), printable(&response.refusal_code));
            self.effects.refused = Some(v1::Refused { reason, code, ..Default::default() });
        }
        if self.is_caught_up() && self.player.is_some() && self.own_seat().is_none() {
            return Err(Halt::Tampered("its log does not seat this node with the keys that it gave".into()));
        }
        self.act();
        Ok(())
    }

    /// All that has come out since the last call.
    pub fn take_effects(&mut self) -> Effects {
        mem::take(&mut self.effects)
    }

    fn announce_seat(&mut self, seat: SeatNumber) {
        let Some(Participant { state, .. }) = &self.player else { return };
        self.effects.tell(Event::Joined(events::joined(
            state.game,
            state.settings,
            state.name.as_str(),
            seat,
        )));
        if let FollowedGame::Battleship(view) = &self.view
            && let Some(fleet) = &view.fleet
        {
            self.effects.tell(Event::Placed(events::fleet(fleet)));
        }
    }

    /// Asks for the state to be saved, marked with the furthest entry that has been seen.
    fn save(&mut self) {
        let Some(Participant { state, .. }) = &mut self.player else { return };
        if self.ledger.seq() > state.marked_seq() {
            state.mark = Some(LogMark { seq: self.ledger.seq(), hash: self.ledger.head() });
        }
        self.effects.save = true;
    }

    fn own_seat(&self) -> Option<SeatNumber> {
        self.player.as_ref()?.seat
    }
}

impl FollowedGame {
    /// A game of Curuk has a loser, though the log may not have ended yet.
    fn is_decided(&self) -> bool {
        matches!(self, Self::Curuk(view) if view.is_decided())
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
