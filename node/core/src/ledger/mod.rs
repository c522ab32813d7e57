//! The public log, folded and checked. Sessions, spectators and the audit all read the log through
//! this, so none of them acts on an entry that an honest coordinator could not have written.

mod battleship;
mod curuk;
mod fog;
mod lobby;
mod seat;

use broadside_proto::{
    BattleSettings, GameCode, NEWEST_PROTOCOL, SeatNumber,
    chain::{self, Hash},
    limits,
    v1::{self, Forfeit, Phase, Settings, entry::Kind},
};
use broadside_rules::battleship::Arsenal;
use prost::Message;

pub(crate) use self::{
    battleship::{LoggedSalvo, RoundStage, RoundStep, SealedReports, Silence},
    curuk::{LoggedMove, TurnStage, TurnStep},
    seat::{LoggedSeat, OutOfPlay},
};
use crate::rules_settings::{grid_of, keeps_the_rules, options_of};

/// Why an entry cannot stand where it does.
type Flaw = &'static str;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LogError {
    #[error("entry {seq} of the log {flaw}")]
    Flawed { seq: u32, flaw: Flaw },
    #[error("the log needs version {0} of the protocol")]
    Newer(u32),
}

/// What the log waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LogStage {
    Creation,
    Lobby,
    Battleship(BattleSettings, RoundStage),
    Curuk(TurnStage),
    Openings,
    Closed,
}

/// An entry that has been checked and folded in.
#[derive(Debug)]
pub(crate) enum LogStep {
    Seated(SeatNumber),
    Left(SeatNumber),
    Committed(SeatNumber),
    Started,
    Battleship(RoundStep),
    Curuk(TurnStep),
    Forfeited(SeatNumber, Forfeit),
    Paused {
        paused: bool,
        by: SeatNumber,
    },
    Ended {
        caller: Option<SeatNumber>,
    },
    Closed,
    Cancelled,
    /// All that it says is in the ledger's own state.
    Noted,
}

#[derive(Debug)]
pub(crate) struct Ledger {
    pub(crate) game: GameCode,
    pub(crate) settings: Settings,
    /// The version of the protocol that the first entry states.
    pub(crate) protocol: u32,
    pub(crate) stage: LogStage,
    /// The round or ply that is open.
    pub(crate) round: u32,
    pub(crate) paused: bool,
    seats: Vec<Option<LoggedSeat>>,
    hashes: Vec<Hash>,
}

fn require(condition: bool, flaw: Flaw) -> Result<(), Flaw> {
    if condition { Ok(()) } else { Err(flaw) }
}

/// What the first entry of a log says. Its version is read before anything else, since a later
/// version may mean something else by the rest.
pub(crate) fn creation(stored: &[u8]) -> Result<v1::Created, LogError> {
    match v1::Entry::decode(stored).ok().and_then(|entry| entry.kind) {
        Some(Kind::Created(created)) if created.protocol > NEWEST_PROTOCOL => {
            Err(LogError::Newer(created.protocol))
        }
        Some(Kind::Created(created)) => Ok(created),
        _ => Err(LogError::Flawed { seq: 1, flaw: "does not create a game" }),
    }
}

impl Ledger {
    /// An empty ledger for the game that the first entry must describe.
    pub(crate) fn new(game: GameCode, settings: Settings) -> Self {
        Self {
            game,
            settings,
            protocol: settings.protocol(),
            stage: LogStage::Creation,
            round: 0,
            paused: false,
            seats: Vec::new(),
            hashes: Vec::new(),
        }
    }

    /// The number of the last entry.
    pub(crate) fn seq(&self) -> u32 {
        self.hashes.len() as u32
    }

    /// The hash of the last entry.
    pub(crate) fn head(&self) -> Hash {
        self.hashes.last().copied().unwrap_or(chain::ORIGIN)
    }

    pub(crate) fn hash_at(&self, seq: u32) -> Option<&Hash> {
        self.hashes.get(seq.checked_sub(1)? as usize)
    }

    pub(crate) fn phase(&self) -> Phase {
        match self.stage {
            LogStage::Creation | LogStage::Lobby => Phase::Lobby,
            LogStage::Battleship(..) | LogStage::Curuk(_) => Phase::Playing,
            LogStage::Openings => Phase::Opening,
            LogStage::Closed => Phase::Closed,
        }
    }

    pub(crate) fn apply(&mut self, stored: &[u8]) -> Result<LogStep, LogError> {
        self.hashes.push(chain::extend(&self.head(), stored));
        if self.stage == LogStage::Creation {
            self.protocol = creation(stored)?.protocol;
        }
        self.check_and_fold(stored).map_err(|flaw| LogError::Flawed { seq: self.seq(), flaw })
    }

    fn check_and_fold(&mut self, stored: &[u8]) -> Result<LogStep, Flaw> {
        require(stored.len() <= limits::ENTRY_BYTES, "is too large")?;
        require(self.seq() <= limits::LOG_ENTRIES, "is more than any game can have")?;
        let Ok(v1::Entry { seat, kind: Some(kind), .. }) = v1::Entry::decode(stored) else {
            return Err("cannot be decoded");
        };
        let seat = SeatNumber::new(seat);
        let playing = self.phase() == Phase::Playing;
        match (self.stage, kind) {
            (LogStage::Creation, Kind::Created(created)) => self.created(&created),
            (LogStage::Creation | LogStage::Closed, _) => Err("lies outside the game"),
            (_, Kind::Paused(v1::Paused { paused })) => {
                self.paused = paused;
                Ok(LogStep::Paused { paused, by: seat.unwrap_or(SeatNumber::FIRST) })
            }
            (LogStage::Lobby, kind) => self.in_lobby(seat, kind),
            (_, Kind::Forfeited(forfeited)) if playing => self.forfeited(seat, forfeited.reason()),
            (_, Kind::Deposited(_)) if playing => self.deposited(seat),
            (_, Kind::Ended(_)) if playing => self.ended(seat),
            (LogStage::Battleship(game, stage), kind) => {
                self.in_round(game, stage, seat, kind).map(LogStep::Battleship)
            }
            (LogStage::Curuk(stage), kind) => self.in_turn(stage, seat, kind),
            (LogStage::Openings, Kind::Opened(opening)) => {
                let first = self.taken(seat)?.1.opening.replace(opening).is_none();
                require(first, "opens a seat twice").map(|()| LogStep::Noted)
            }
            (LogStage::Openings, Kind::Revealed(revealed)) => {
                self.taken(seat)?.1.receiving_secret = Some(revealed.receiving_secret);
                Ok(LogStep::Noted)
            }
            (LogStage::Openings, Kind::Closed(_)) => {
                self.stage = LogStage::Closed;
                Ok(LogStep::Closed)
            }
            (LogStage::Openings, _) => Err("is out of turn"),
        }
    }

    fn created(&mut self, created: &v1::Created) -> Result<LogStep, Flaw> {
        require(created.game == self.game.as_str(), "creates another game")?;
        require(created.settings == Some(self.settings), "has other settings than were agreed")?;
        let is_legal =
            self.settings.check().is_ok() && self.settings.battleship().is_none_or(keeps_the_rules);
        require(is_legal, "has settings that the rules forbid")?;
        require(created.protocol >= self.settings.protocol(), "states too low a version of the protocol")?;
        self.seats.resize_with(self.settings.players as usize, || None);
        self.stage = LogStage::Lobby;
        Ok(LogStep::Noted)
    }

    fn forfeited(&mut self, seat: Option<SeatNumber>, reason: Forfeit) -> Result<LogStep, Flaw> {
        let (number, _) = self.taken(seat)?;
        require(self.takes_part(number), "forfeits a seat that is out")?;
        let unreported = self.is_behind(number).then_some(self[number].reported + 1);
        let out = OutOfPlay { round: unreported.unwrap_or(self.round), forfeit: Some(reason) };
        let (_, seat) = self.taken(seat)?;
        (seat.out, seat.weapons) = (Some(out), Arsenal::default());
        (seat.in_fog, seat.left_unreported) = (false, unreported);
        Ok(LogStep::Forfeited(number, reason))
    }

    fn deposited(&mut self, seat: Option<SeatNumber>) -> Result<LogStep, Flaw> {
        let (_, seat) = self.taken(seat)?;
        seat.deposited = true;
        require(seat.out.is_some(), "takes an opening from a seat in play").map(|()| LogStep::Noted)
    }

    fn ended(&mut self, caller: Option<SeatNumber>) -> Result<LogStep, Flaw> {
        let caller = match self.stage {
            LogStage::Curuk(TurnStage::Move { .. }) if caller.is_some() => Some(self.taken(caller)?.0),
            LogStage::Battleship(_, RoundStage::Shots { .. }) | LogStage::Curuk(_)
                if self.has_run_its_course() && self.in_fog().next().is_none() =>
            {
                None
            }
            _ => return Err("ends a game that is not over"),
        };
        self.stage = LogStage::Openings;
        Ok(LogStep::Ended { caller })
    }

    /// A pause stops the times of play, but not the wait for the openings.
    pub(crate) fn is_held(&self) -> bool {
        self.paused && self.stage != LogStage::Openings
    }

    /// No further round or move can follow.
    pub(crate) fn has_run_its_course(&self) -> bool {
        let in_play = self.in_play().count();
        match self.stage {
            LogStage::Creation | LogStage::Lobby => false,
            LogStage::Battleship(game, _) => options_of(game).is_over(grid_of(game), in_play, self.round - 1),
            LogStage::Curuk(_) => in_play < self.seats.len(),
            LogStage::Openings | LogStage::Closed => true,
        }
    }
}
