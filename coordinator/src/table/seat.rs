//! What the table knows of one player.

use std::{fmt, time::Duration};

use broadside_proto::{
    FleetName,
    chain::Hash,
    signed::PublicKeys,
    v1::{Forfeit, Opening, Report, Seated},
};

pub(super) struct Seat {
    pub name: FleetName,
    pub keys: PublicKeys,
    pub bot: bool,
    pub token_hash: Hash,
    /// The number of its `seated` entry.
    pub seated_at: u32,
    pub commitment: Option<Hash>,
    pub sunk: bool,
    pub forfeit: Option<Forfeit>,

    pub online: bool,
    /// Its node is online, and says that nobody is at the board.
    pub away: bool,
    /// The stopwatch's reading when it went offline.
    pub offline_since: Duration,

    /// Not yet released, and in memory only: after a restart the node sends them again.
    pub shot: Option<Cell>,
    pub report: Option<Report>,
    /// Its shot in every salvo that it was in play for.
    pub released_shots: Vec<Option<Cell>>,
    pub reported_rounds: u32,
    pub skipped_round: Option<u32>,

    pub seed: Option<Vec<u8>>,
    pub clock: Duration,
    /// The ply and signature of its last move.
    pub last_move: Option<(u32, Vec<u8>)>,

    pub opening: Option<Box<Opening>>,
    /// The opening is in the log.
    pub opened: bool,
    pub receiving_secret: Option<Vec<u8>>,
}

impl Seat {
    pub(super) fn new(seated: &Seated, seated_at: u32, token_hash: Hash, clock: Duration) -> Option<Self> {
        Some(Self {
            name: seated.name.parse().ok()?,
            keys: PublicKeys::of(seated).ok()?,
            bot: seated.bot,
            token_hash,
            seated_at,
            commitment: None,
            sunk: false,
            forfeit: None,
            online: false,
            away: false,
            offline_since: Duration::ZERO,
            shot: None,
            report: None,
            released_shots: Vec::new(),
            reported_rounds: 0,
            skipped_round: None,
            seed: None,
            clock,
            last_move: None,
            opening: None,
            opened: false,
            receiving_secret: None,
        })
    }

    pub(super) fn is_out(&self) -> bool {
        self.sunk || self.forfeit.is_some()
    }

    pub(super) fn passes_in_a_row(&self) -> u32 {
        self.released_shots.iter().rev().take_while(|shot| shot.is_none()).count() as u32
    }

    /// Whether the text names this fleet, in any spelling.
    pub(super) fn is_called(&self, text: &str) -> bool {
        text.parse().is_ok_and(|name: FleetName| name == self.name)
    }
}

impl fmt::Debug for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Seat").field("name", &self.name.as_str()).finish_non_exhaustive()
    }
}

/// A player who left the lobby, or was made to. The token stays refused.
#[derive(Debug)]
pub(super) struct Departed {
    pub number: u32,
    pub seat: Seat,
    pub freed: bool,
}

/// A cell in its canonical spelling, small enough to keep one for every round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell {
    column: u8,
    row: u8,
}

impl Cell {
    pub(super) fn from_canonical(text: &str) -> Option<Self> {
        Some(Self { column: *text.as_bytes().first()?, row: text.get(1..)?.parse().ok()? })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(self.column), self.row)
    }
}
