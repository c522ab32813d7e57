//! Taking a seat, coming back to it and giving it up.

use std::time::Duration;

use broadside_proto::{
    CREATOR_SEAT, FleetName, GameCode, NEWEST_PROTOCOL, PROTOCOL,
    chain::{Hash, sha256},
    limits::{SEATINGS, TOKEN_BYTES},
    signed::PublicKeys,
    v1::{Closed, Committed, Created, Hello, Left, Seated, Started, Welcome, entry::Kind},
};

use super::{Answer, Effect, HelloError, Refusal, Stage, Table};

impl Table {
    /// Answers a hello for a game that does not exist. The creator is then seated and online.
    pub fn create(hello: &Hello, now: Duration) -> Result<(Self, Welcome), HelloError> {
        let code: GameCode = hello.game.parse()?;
        let token_hash = token_hash(hello)?;
        // A node that has read entries means a game that is gone, and a new one would only confuse it.
        let settings = hello.create.filter(|_| hello.after == 0).ok_or(HelloError::NoSuchGame(code))?;
        settings.check()?;
        let joining = hello.join.as_ref().ok_or(HelloError::CreateWithoutJoin)?;

        let mut table = Self::empty(code, settings, now);
        let created = Created { game: code.to_string(), settings: Some(settings), protocol: PROTOCOL };
        table.log(0, Kind::Created(created));
        let seat = table.take_seat(joining, token_hash)?;
        let welcome = table.welcome(seat);
        Ok((table, welcome))
    }

    /// Answers a hello. The seat is online from now on, whether or not it was before.
    pub fn attach(&mut self, hello: &Hello, now: Duration) -> Result<Welcome, HelloError> {
        self.tick(now);
        let token_hash = token_hash(hello)?;
        let held = self.seats.iter().find(|(_, seat)| seat.token_hash == token_hash).map(|(&seat, _)| seat);
        let seat = match held {
            Some(seat) => self.check_cursor(hello.after).map(|()| seat)?,
            None => self.admit(hello, token_hash)?,
        };
        Ok(self.welcome(seat))
    }

    /// The seat's newest stream has ended.
    pub fn detach(&mut self, seat: u32, now: Duration) {
        self.tick(now);
        let Some(leaving) = self.seats.get_mut(&seat).filter(|seat| seat.online) else { return };
        (leaving.online, leaving.away, leaving.offline_since) = (false, false, self.stopwatch.reading());
        if seat == CREATOR_SEAT {
            self.creator_gone_since = Some(now);
        }
        self.note_desertion(now);
        self.settle();
    }

    /// Whether a reader can have this many entries already.
    pub fn check_cursor(&self, after: u32) -> Result<(), HelloError> {
        if after <= self.seq() { Ok(()) } else { Err(HelloError::BeyondLog { after, length: self.seq() }) }
    }

    /// Why the player who last left this seat is no longer in it.
    pub fn departure(&self, seat: u32) -> HelloError {
        match self.departed.iter().rfind(|departed| departed.number == seat) {
            Some(departed) => self.departure_error(departed.freed),
            None => HelloError::UnknownToken(self.code),
        }
    }

    fn departure_error(&self, freed: bool) -> HelloError {
        if freed { HelloError::Freed(self.code) } else { HelloError::Left(self.code) }
    }

    fn admit(&mut self, hello: &Hello, token_hash: Hash) -> Result<u32, HelloError> {
        if let Some(departed) = self.departed.iter().find(|departed| departed.seat.token_hash == token_hash) {
            return Err(self.departure_error(departed.freed));
        }
        let joining = hello.join.as_ref().ok_or(HelloError::UnknownToken(self.code))?;
        if hello.create.is_some_and(|settings| !hello.or_join || settings != self.settings) {
            return Err(HelloError::CodeTaken(self.code));
        }
        self.check_cursor(hello.after)?;
        self.take_seat(joining, token_hash)
    }

    fn take_seat(&mut self, joining: &Seated, token_hash: Hash) -> Result<u32, HelloError> {
        let name: FleetName = joining.name.parse()?;
        PublicKeys::of(joining)?;
        match self.stage {
            Stage::Lobby => {}
            Stage::Closed => return Err(HelloError::Over(self.code)),
            _ => return Err(HelloError::Started(self.code)),
        }
        let free = (1..=self.settings.players).find(|seat| !self.seats.contains_key(seat));
        let seat = free.ok_or(HelloError::Full(self.code))?;
        if self.seats.values().any(|seat| seat.name == name) {
            return Err(HelloError::NameTaken { game: self.code, name: name.to_string() });
        }
        if self.seats.len() + self.departed.len() >= SEATINGS as usize {
            return Err(HelloError::TooManySeatings(self.code));
        }
        let seated = Seated { name: name.to_string(), ..joining.clone() };
        self.log_with_private(seat, Kind::Seated(seated), token_hash.into());
        Ok(seat)
    }

    fn welcome(&mut self, seat: u32) -> Welcome {
        if self.deserted_since.take().is_some() {
            self.renew_deadlines();
        }
        if seat == CREATOR_SEAT {
            self.creator_gone_since = None;
        }
        if let Stage::Move(turn) = &mut self.stage
            && turn.mover == seat
        {
            turn.clock_started.get_or_insert(self.stopwatch.reading());
        }
        self.seats.entry(seat).and_modify(|seat| (seat.online, seat.away) = (true, false));
        self.settle();
        Welcome { seat, seq: self.seq(), protocol: NEWEST_PROTOCOL }
    }

    pub(super) fn note_desertion(&mut self, now: Duration) {
        if !self.seats.values().any(|seat| seat.online) {
            self.deserted_since.get_or_insert(now);
        }
    }

    pub(super) fn commit(&mut self, seat: u32, committed: Committed) -> Answer {
        let commitment = Hash::try_from(&committed.commitment[..])
            .map_err(|_| Refusal::Length { what: "a commitment", bytes: size_of::<Hash>() })?;
        match self.seat(seat)?.commitment {
            Some(earlier) if earlier == commitment => Ok(Effect::Nothing),
            Some(_) => Err(Refusal::Changed("commitment")),
            None if self.stage != Stage::Lobby => Err(Refusal::Over),
            None => {
                self.log(seat, Kind::Committed(committed));
                Ok(Effect::Advanced)
            }
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.seats.len() == self.settings.players as usize
    }

    pub(super) fn start(&mut self) {
        self.log(0, Kind::Started(Started {}));
    }

    pub(super) fn leave(&mut self, seat: u32) {
        if seat == CREATOR_SEAT { self.cancel() } else { self.log(seat, Kind::Left(Left { freed: false })) }
    }

    pub(super) fn cancel(&mut self) {
        self.log(0, Kind::Closed(Closed { cancelled: true }));
    }
}

/// Only the hash is kept, so that a copy of the store gives nobody a seat.
fn token_hash(hello: &Hello) -> Result<Hash, HelloError> {
    if TOKEN_BYTES.contains(&hello.token.len()) {
        Ok(sha256(&[b"broadside/1 token", &hello.token]))
    } else {
        Err(HelloError::Token)
    }
}
