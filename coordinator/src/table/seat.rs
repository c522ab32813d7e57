//! What the table knows of one player, in either game.

use std::{fmt, time::Duration};

use broadside_proto::{
    FleetName, SeatNumber,
    chain::Hash,
    signed::PublicKeys,
    v1::{Forfeit, Opening, Seated},
};

pub(super) struct TakenSeat {
    pub name: FleetName,
    /// Boxed, since every command looks over all seats.
    pub keys: Box<PublicKeys>,
    pub bot: bool,
    pub token_hash: Hash,
    /// The number of its `seated` entry.
    pub seated_at: u32,
    pub commitment: Option<Hash>,
    pub exit: Option<SeatExit>,
    /// Under the storm rules: rounds land without it,
    pub in_fog: bool,
    /// as has happened so many times.
    pub fogs: u32,
    /// The stopwatch's reading when it resigned from within the fog.
    pub resigned_at: Option<Duration>,

    pub attendance: Attendance,
    /// The stopwatch's reading when it sat down or last went offline.
    pub offline_since: Duration,
    /// The uptime at that moment, which runs on through a pause.
    pub gone_since: Duration,
    /// The stopwatch's reading when its player left the board, until they are back.
    pub stepped_away_at: Option<Duration>,
    /// The round that has stopped waiting for them since.
    pub given_up_in: Option<u32>,
    /// It has not been online since the log closed.
    pub missed_the_close: bool,

    pub opening: Option<Box<Opening>>,
    /// The opening is in the log.
    pub opened: bool,
    pub receiving_secret: Option<Vec<u8>>,
}

/// How a seat went out of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SeatExit {
    Beaten,
    /// Sunk under party or storm rules. It fires on, and owes no reports.
    Ghost,
    Forfeited(Forfeit),
}

/// Whether a seat's node, and its player, are there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attendance {
    Present,
    /// The node is online, and says that nobody is at the board.
    Away,
    Offline,
}

impl TakenSeat {
    /// `None` if the name or a key is not allowed.
    pub(super) fn new(seated: &Seated, seated_at: u32, token_hash: Hash) -> Option<Self> {
        Some(Self {
            name: seated.name.parse().ok()?,
            keys: PublicKeys::of(seated).ok()?.into(),
            bot: seated.bot,
            token_hash,
            seated_at,
            commitment: None,
            exit: None,
            in_fog: false,
            fogs: 0,
            resigned_at: None,
            attendance: Attendance::Offline,
            offline_since: Duration::ZERO,
            gone_since: Duration::ZERO,
            stepped_away_at: None,
            given_up_in: None,
            missed_the_close: false,
            opening: None,
            opened: false,
            receiving_secret: None,
        })
    }

    pub(super) fn is_online(&self) -> bool {
        self.attendance != Attendance::Offline
    }

    /// Its player is at the board, or may be back in a moment.
    pub(super) fn is_at_hand(&self) -> bool {
        self.given_up_in.is_none() && (self.is_online() || !self.is_out())
    }

    pub(super) fn is_out(&self) -> bool {
        self.exit.is_some()
    }

    pub(super) fn is_ghost(&self) -> bool {
        self.exit == Some(SeatExit::Ghost)
    }

    /// It is in play, or a ghost.
    pub(super) fn takes_part(&self) -> bool {
        !self.is_out() || self.is_ghost()
    }

    pub(super) fn forfeit(&self) -> Option<Forfeit> {
        match self.exit? {
            SeatExit::Forfeited(reason) => Some(reason),
            SeatExit::Beaten | SeatExit::Ghost => None,
        }
    }

    /// Whether the text names this fleet, in any spelling.
    pub(super) fn is_called(&self, text: &str) -> bool {
        text.parse().is_ok_and(|name: FleetName| name == self.name)
    }
}

impl fmt::Debug for TakenSeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TakenSeat").field("name", &self.name.as_str()).finish_non_exhaustive()
    }
}

/// A player who left the lobby, or was made to. The token stays refused.
#[derive(Debug)]
pub(super) struct FormerSeat {
    pub number: SeatNumber,
    pub seat: TakenSeat,
    pub freed: bool,
}
