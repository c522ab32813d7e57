//! A game that a room makes: it has no creator, and its seats are kept for the room's members.

use std::{fmt, time::Duration};

use broadside_proto::{FleetName, GameCode, chain::Hash, v1::Settings};
use prost::Message;

use super::{
    HelloError, Table,
    lobby::{new_name, token_hash},
};

/// A game to be made, and for whom.
#[derive(Clone)]
pub struct Reservation {
    /// Any of its `players` seats beyond those reserved is open to all.
    pub settings: Settings,
    /// Each name with the seat token that claims it. Seats are numbered as they are taken.
    pub seats: Vec<(FleetName, Vec<u8>)>,
    /// Whether `ListGames` shows it.
    pub listed: bool,
}

/// The tokens are secrets.
impl fmt::Debug for Reservation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reservation").field("settings", &self.settings).finish_non_exhaustive()
    }
}

/// A reservation as it is stored beside `created`.
#[derive(Clone, PartialEq, Message)]
pub(super) struct ReservedSeats {
    /// Never 0, so that the bytes are never empty, as they are for a game that a player created.
    #[prost(uint32, tag = 1)]
    format: u32,
    #[prost(message, repeated, tag = 2)]
    seats: Vec<ReservedSeat>,
    #[prost(bool, tag = 3)]
    listed: bool,
}

#[derive(Clone, PartialEq, Message)]
struct ReservedSeat {
    #[prost(string, tag = 1)]
    name: String,
    #[prost(bytes = "vec", tag = 2)]
    token_hash: Vec<u8>,
}

impl ReservedSeats {
    const FORMAT: u32 = 1;

    fn checked(game: GameCode, reservation: &Reservation) -> Result<Self, HelloError> {
        if reservation.seats.len() > reservation.settings.players as usize {
            return Err(HelloError::Full(game));
        }
        let mut reserved = Self { format: Self::FORMAT, seats: Vec::new(), listed: reservation.listed };
        for (name, token) in &reservation.seats {
            reserved.check_name_is_free(game, &new_name(name.as_str())?)?;
            let token_hash = token_hash(token)?;
            if reserved.name_for(token_hash).is_some() {
                return Err(HelloError::SharedToken);
            }
            reserved.seats.push(ReservedSeat { name: name.to_string(), token_hash: token_hash.into() });
        }
        Ok(reserved)
    }

    pub(super) fn from_stored(bytes: &[u8]) -> Option<Self> {
        Self::decode(bytes).ok().filter(|reserved| reserved.format == Self::FORMAT)
    }

    fn name_for(&self, token_hash: Hash) -> Option<&str> {
        self.seats.iter().find(|seat| seat.token_hash == token_hash).map(|seat| seat.name.as_str())
    }

    fn check_name_is_free(&self, game: GameCode, name: &FleetName) -> Result<(), HelloError> {
        if self.seats.iter().any(|seat| seat.name.parse().is_ok_and(|other| name.looks_like(&other))) {
            return Err(HelloError::NameTaken { game, name: name.to_string() });
        }
        Ok(())
    }
}

impl Table {
    /// A lobby in which nobody sits yet.
    pub fn reserve(code: GameCode, reservation: &Reservation, now: Duration) -> Result<Self, HelloError> {
        let reserved = ReservedSeats::checked(code, reservation)?;
        Self::created(code, reservation.settings, reserved.encode_to_vec().into(), now)
    }

    /// Whether this is the game that the reservation makes, so that asking again does no harm.
    pub fn check_reserved_as(&self, reservation: &Reservation) -> Result<(), HelloError> {
        let reserved = ReservedSeats::checked(self.code, reservation)?;
        let is_the_same = self.settings == reservation.settings && self.reserved == Some(reserved);
        if is_the_same { Ok(()) } else { Err(HelloError::CodeTaken(self.code)) }
    }

    /// Whether `ListGames` shows it.
    pub fn is_listed(&self) -> bool {
        self.reserved.as_ref().is_none_or(|reserved| reserved.listed)
    }

    /// Keeps the open seats for these tokens, or with `None` gives them to anybody. It is not logged.
    pub fn admit_only(&mut self, tokens: Option<&[Vec<u8>]>) -> Result<(), HelloError> {
        self.admitted =
            tokens.map(|tokens| tokens.iter().map(|token| token_hash(token)).collect()).transpose()?;
        Ok(())
    }

    pub(super) fn reserved_name(&self, token_hash: Hash) -> Option<&str> {
        self.reserved.as_ref()?.name_for(token_hash)
    }

    /// Whether somebody without a reservation may take a free seat under this name.
    pub(super) fn check_open_place(&self, name: &FleetName, token_hash: Hash) -> Result<(), HelloError> {
        if self.admitted.as_ref().is_some_and(|admitted| !admitted.contains(&token_hash)) {
            return Err(HelloError::Locked(self.code));
        }
        let Some(reserved) = &self.reserved else { return Ok(()) };
        let others = self.seats.values().filter(|seat| reserved.name_for(seat.token_hash).is_none()).count();
        if reserved.seats.len() + others >= self.settings.players as usize {
            return Err(HelloError::Full(self.code));
        }
        reserved.check_name_is_free(self.code, name)
    }
}
