//! The public log, folded and checked. Sessions, spectators and the audit all read the log through
//! this, so none of them acts on an entry that an honest coordinator could not have written.

mod battleship;
mod curuk;
mod lobby;
mod seat;

use broadside_proto::{
    GameCode, PROTOCOL,
    chain::{self, Hash},
    limits,
    v1::{self, Forfeit, Phase, Settings, entry::Kind},
};
use prost::Message;

pub(crate) use self::{
    battleship::{Answer, Salvo},
    seat::{Out, Seat, number},
};

/// Why an entry cannot stand where it does.
type Flaw = &'static str;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("entry {seq} of the log {flaw}")]
pub(crate) struct LogError {
    seq: u32,
    flaw: Flaw,
}

/// What the log waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Creation,
    Lobby,
    Shots,
    Reports,
    Seeds,
    /// `turn` is the hash that this seat's move must be signed over.
    Move {
        seat: usize,
        turn: Hash,
    },
    Openings,
    Closed,
}

/// An entry that has been checked and folded in. Seats are indexes from 0.
#[derive(Debug)]
pub(crate) enum Step {
    Seated(usize),
    Left(usize),
    Committed(usize),
    Started,
    Salvo(Salvo),
    Reports {
        round: u32,
        answers: Vec<Answer>,
    },
    Skipped(usize),
    Forfeited(usize, Forfeit),
    Paused(bool),
    Rolled(v1::Roll),
    Moved {
        seat: usize,
        ply: u32,
        presses: v1::CurukMove,
    },
    Ended {
        caller: Option<usize>,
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
    pub(crate) stage: Stage,
    /// The round or ply that is open.
    pub(crate) round: u32,
    pub(crate) paused: bool,
    seats: Vec<Option<Seat>>,
    hashes: Vec<Hash>,
}

fn require(condition: bool, flaw: Flaw) -> Result<(), Flaw> {
    if condition { Ok(()) } else { Err(flaw) }
}

impl Ledger {
    /// An empty ledger for the game that the first entry must describe.
    pub(crate) fn new(game: GameCode, settings: Settings) -> Self {
        Self {
            game,
            settings,
            stage: Stage::Creation,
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
            Stage::Creation | Stage::Lobby => Phase::Lobby,
            Stage::Shots | Stage::Reports | Stage::Seeds | Stage::Move { .. } => Phase::Playing,
            Stage::Openings => Phase::Opening,
            Stage::Closed => Phase::Closed,
        }
    }

    pub(crate) fn apply(&mut self, stored: &[u8]) -> Result<Step, LogError> {
        self.hashes.push(chain::extend(&self.head(), stored));
        self.check_and_fold(stored).map_err(|flaw| LogError { seq: self.seq(), flaw })
    }

    fn check_and_fold(&mut self, stored: &[u8]) -> Result<Step, Flaw> {
        require(stored.len() <= limits::ENTRY_BYTES, "is too large")?;
        require(self.seq() <= limits::LOG_ENTRIES, "is more than any game can have")?;
        let Ok(v1::Entry { seat, kind: Some(kind), .. }) = v1::Entry::decode(stored) else {
            return Err("cannot be decoded");
        };
        let playing = self.phase() == Phase::Playing;
        match (self.stage, kind) {
            (Stage::Creation, Kind::Created(created)) => self.created(&created),
            (Stage::Creation | Stage::Closed, _) => Err("lies outside the game"),
            (_, Kind::Paused(pause)) => {
                self.paused = pause.paused;
                Ok(Step::Paused(pause.paused))
            }
            (Stage::Lobby, kind) => self.in_lobby(seat, kind),
            (Stage::Shots, Kind::Skipped(skipped)) => self.skipped(seat, skipped),
            (Stage::Shots, Kind::Salvo(salvo)) => self.salvo(&salvo),
            (Stage::Reports, Kind::Reports(reports)) => self.reports(reports),
            (Stage::Seeds, Kind::Seeded(seeded)) => self.seeded(seat, seeded),
            (Stage::Seeds, Kind::Rolled(roll)) => self.rolled(roll),
            (Stage::Move { seat: mover, turn }, Kind::Moved(moved)) if number(mover) == seat => {
                self.moved(mover, &turn, &moved)
            }
            (_, Kind::Forfeited(forfeited)) if playing => self.forfeited(seat, forfeited.reason()),
            (_, Kind::Deposited(_)) if playing => self.deposited(seat),
            (_, Kind::Ended(_)) if playing => self.ended(seat),
            (Stage::Openings, Kind::Opened(opening)) => {
                let first = self.numbered(seat)?.1.opening.replace(opening).is_none();
                require(first, "opens a seat twice").map(|()| Step::Noted)
            }
            (Stage::Openings, Kind::Revealed(revealed)) => {
                self.numbered(seat)?.1.receiving_secret = Some(revealed.receiving_secret);
                Ok(Step::Noted)
            }
            (Stage::Openings, Kind::Closed(_)) => {
                self.stage = Stage::Closed;
                Ok(Step::Closed)
            }
            _ => Err("is out of turn"),
        }
    }

    fn created(&mut self, created: &v1::Created) -> Result<Step, Flaw> {
        require(created.protocol == PROTOCOL, "is of another version of the protocol")?;
        require(created.game == self.game.as_str(), "creates another game")?;
        require(created.settings == Some(self.settings), "has other settings than were agreed")?;
        require(
            self.settings.check().is_ok() && self.keeps_round_limit(),
            "has settings that the rules forbid",
        )?;
        self.seats.resize_with(self.settings.players as usize, || None);
        self.stage = Stage::Lobby;
        Ok(Step::Noted)
    }

    fn forfeited(&mut self, seat: u32, reason: Forfeit) -> Result<Step, Flaw> {
        let out = Out { round: self.round, forfeit: Some(reason) };
        let (index, seat) = self.numbered(seat)?;
        require(seat.out.replace(out).is_none(), "forfeits a seat that is out")?;
        if reason == Forfeit::Clock {
            seat.clock_ms = 0;
        }
        Ok(Step::Forfeited(index, reason))
    }

    fn deposited(&mut self, seat: u32) -> Result<Step, Flaw> {
        let (_, seat) = self.numbered(seat)?;
        seat.deposited = true;
        require(seat.out.is_some(), "takes an opening from a seat in play").map(|()| Step::Noted)
    }

    fn ended(&mut self, caller: u32) -> Result<Step, Flaw> {
        let caller = match self.stage {
            Stage::Move { .. } if caller != 0 => Some(self.numbered(caller)?.0),
            _ if self.stage != Stage::Reports && self.has_run_its_course() => None,
            _ => return Err("ends a game that is not over"),
        };
        self.stage = Stage::Openings;
        Ok(Step::Ended { caller })
    }

    /// A pause stops the times of play, but not the wait for the openings.
    pub(crate) fn is_held(&self) -> bool {
        self.paused && self.stage != Stage::Openings
    }

    /// No further round or move can follow.
    pub(crate) fn has_run_its_course(&self) -> bool {
        let past_last_round = self.settings.battleship().is_some_and(|game| self.round > game.max_rounds);
        past_last_round || self.seats().filter(|(_, seat)| seat.out.is_none()).count() <= 1
    }
}
