//! Taking a seat, coming back to it and giving it up.

use std::time::Duration;

use broadside_proto::{
    FleetName, GameCode, NEWEST_PROTOCOL, NameError, SeatNumber,
    chain::{Hash, sha256},
    limits::{SEATINGS, TOKEN_BYTES},
    signed::PublicKeys,
    v1::{Closed, Committed, Created, Hello, Left, Phase, Seated, Settings, Welcome, entry::Kind},
};

use super::{CommandRefusal, CommandResult, Effect, HelloError, Table, seat::FormerSeat};

impl Table {
    /// Answers a hello for a game that does not exist, from a node that speaks the protocol up to
    /// that version. The creator is then online at the first seat.
    pub fn create(hello: &Hello, protocol: u32, now: Duration) -> Result<Self, HelloError> {
        let code: GameCode = hello.game.parse()?;
        let token_hash = token_hash(&hello.token)?;
        // A node that has read entries means a game that is gone, and a new one would only confuse it.
        let settings = hello.create.filter(|_| hello.after == 0).ok_or(HelloError::NoSuchGame(code))?;
        let mut table = Self::created(code, settings, Box::default(), now)?;
        table.check_protocol(protocol)?;
        let seat = table.take_seat(hello.join.as_ref().ok_or(HelloError::CreateWithoutJoin)?, token_hash)?;
        table.come_online(seat);
        Ok(table)
    }

    /// A table whose log has its first entry.
    pub(super) fn created(
        code: GameCode,
        settings: Settings,
        private: Box<[u8]>,
        now: Duration,
    ) -> Result<Self, HelloError> {
        settings.check()?;
        let mut table = Self::empty(code, settings, now);
        let created = Created { game: code.to_string(), settings: Some(settings), protocol: table.protocol };
        table.log_with_private(None, Kind::Created(created), private);
        Ok(table)
    }

    /// Answers a hello from a node that speaks the protocol up to that version. The seat is online
    /// from now on, whether or not it was before.
    pub fn attach(&mut self, hello: &Hello, protocol: u32, now: Duration) -> Result<SeatNumber, HelloError> {
        self.tick(now);
        let token_hash = token_hash(&hello.token)?;
        self.check_protocol(protocol)?;
        let seat = match self.seat_held_by(token_hash) {
            Some(seat) => self.check_cursor(hello.after).map(|()| seat)?,
            None => self.admit(hello, token_hash)?,
        };
        self.come_online(seat);
        Ok(seat)
    }

    /// What a seat that has just been attached is told first.
    pub fn welcome(&self, seat: SeatNumber) -> Welcome {
        Welcome { seat: seat.get(), seq: self.seq(), protocol: NEWEST_PROTOCOL }
    }

    /// Whether the token holds a seat here, once held one, or has one reserved.
    pub fn knows_token(&self, token: &[u8]) -> bool {
        token_hash(token).is_ok_and(|hash| {
            self.seat_held_by(hash).is_some()
                || self.former_seat_of(hash).is_some()
                || self.reserved_name(hash).is_some()
        })
    }

    /// Whether a reader can have this many entries already.
    pub fn check_cursor(&self, after: u32) -> Result<(), HelloError> {
        if after <= self.seq() { Ok(()) } else { Err(HelloError::BeyondLog { after, length: self.seq() }) }
    }

    /// Why the player who last left this seat is no longer in it.
    pub fn departure(&self, seat: SeatNumber) -> HelloError {
        match self.former_seats.iter().rfind(|former| former.number == seat) {
            Some(former) => self.departure_of(former),
            None => HelloError::UnknownToken(self.code),
        }
    }

    fn departure_of(&self, former: &FormerSeat) -> HelloError {
        if former.freed { HelloError::Freed(self.code) } else { HelloError::Left(self.code) }
    }

    fn seat_held_by(&self, token_hash: Hash) -> Option<SeatNumber> {
        self.seats.iter().find(|(_, seat)| seat.token_hash == token_hash).map(|(&number, _)| number)
    }

    fn former_seat_of(&self, token_hash: Hash) -> Option<&FormerSeat> {
        self.former_seats.iter().find(|former| former.seat.token_hash == token_hash)
    }

    fn check_protocol(&self, spoken: u32) -> Result<(), HelloError> {
        if spoken >= self.protocol { Ok(()) } else { Err(HelloError::NodeTooOld(self.code)) }
    }

    fn admit(&mut self, hello: &Hello, token_hash: Hash) -> Result<SeatNumber, HelloError> {
        if let Some(former) = self.former_seat_of(token_hash) {
            return Err(self.departure_of(former));
        }
        let joining = hello.join.as_ref().ok_or(HelloError::UnknownToken(self.code))?;
        if hello.create.is_some_and(|settings| !hello.or_join || settings != self.settings) {
            return Err(HelloError::CodeTaken(self.code));
        }
        self.check_cursor(hello.after)?;
        self.take_seat(joining, token_hash)
    }

    fn take_seat(&mut self, joining: &Seated, token_hash: Hash) -> Result<SeatNumber, HelloError> {
        let reserved_name = self.reserved_name(token_hash);
        let name = new_name(reserved_name.unwrap_or(&joining.name))?;
        PublicKeys::of(joining)?;
        match self.phase {
            Phase::Lobby => {}
            Phase::Closed => return Err(HelloError::Over(self.code)),
            _ => return Err(HelloError::Started(self.code)),
        }
        let free = SeatNumber::all(self.settings.players).find(|seat| !self.seats.contains_key(seat));
        let seat = free.ok_or(HelloError::Full(self.code))?;
        if reserved_name.is_none() {
            self.check_open_place(&name, token_hash)?;
        }
        if self.seats.values().any(|seat| seat.name.looks_like(&name)) {
            return Err(HelloError::NameTaken { game: self.code, name: name.to_string() });
        }
        if self.seats.len() + self.former_seats.len() >= SEATINGS as usize {
            return Err(HelloError::TooManySeatings(self.code));
        }
        let seated = Seated { name: name.to_string(), ..joining.clone() };
        self.log_with_private(Some(seat), Kind::Seated(seated), token_hash.into());
        Ok(seat)
    }

    pub(super) fn commit(&mut self, seat: SeatNumber, committed: Committed) -> CommandResult {
        let commitment = Hash::try_from(&committed.commitment[..])
            .map_err(|_| CommandRefusal::Length { what: "a commitment", bytes: size_of::<Hash>() })?;
        match self.seat(seat)?.commitment {
            Some(earlier) if earlier == commitment => Ok(Effect::Nothing),
            Some(_) => Err(CommandRefusal::Changed("commitment")),
            None if self.phase != Phase::Lobby => Err(CommandRefusal::Over),
            None => {
                self.log(Some(seat), Kind::Committed(committed));
                Ok(Effect::Advanced)
            }
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.seats.len() == self.settings.players as usize
    }

    pub(super) fn leave(&mut self, seat: SeatNumber) {
        if self.is_creator(seat) {
            self.cancel()
        } else {
            self.log(Some(seat), Kind::Left(Left { freed: false }))
        }
    }

    pub(super) fn cancel(&mut self) {
        self.log(None, Kind::Closed(Closed { cancelled: true }));
    }
}

/// A name for a seat that is yet to be taken. A stored log may hold names that this refuses.
pub(super) fn new_name(text: &str) -> Result<FleetName, NameError> {
    let name: FleetName = text.parse()?;
    if name.shows_nothing() { Err(NameError::Empty) } else { Ok(name) }
}

/// Only the hash is kept, so that a copy of the store gives nobody a seat.
pub(super) fn token_hash(token: &[u8]) -> Result<Hash, HelloError> {
    if TOKEN_BYTES.contains(&token.len()) {
        Ok(sha256(&[b"broadside/1 token", token]))
    } else {
        Err(HelloError::Token)
    }
}
