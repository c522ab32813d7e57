//! The creator's powers: who has them, and what they do.

use std::time::Duration;

use broadside_proto::{
    FleetName, SeatNumber,
    limits::PAUSES,
    v1::{Forfeit, Left, Paused, Phase, Remove, entry::Kind},
};

use super::{CommandRefusal, CommandResult, Effect, Table, seat_number};

/// A creator who has been offline for this long lends the powers until they are back.
const LENT_AFTER: Duration = Duration::from_secs(2 * 60);
/// A pause lapses when the player who asked for it has been offline for this long.
const ABANDONED_PAUSE: Duration = Duration::from_secs(60 * 60);

/// What a room, which has no seat, does with the creator's powers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Steer {
    /// Stops all deadlines and clocks, or lets them run again.
    Pause(bool),
    /// Makes the fleet pass the round that is open.
    Skip(FleetName),
    /// Forfeits a fleet that is in play, or a ghost.
    Drop(FleetName),
    /// Frees a seat before the start.
    Free(FleetName),
    /// Cancels a lobby, and leaves a game that has started as it is.
    Cancel,
    /// Cancels a lobby. In a game under way it drops every fleet in play, and the log closes as
    /// soon as the nodes that are online have opened.
    Abandon,
}

#[derive(Debug)]
pub(super) struct Steering {
    owner: PowerOwner,
    /// The seat that has the powers now.
    pub helm: Option<SeatNumber>,
    pub paused: bool,
    pauses: u32,
    /// `None` for a room.
    paused_by: Option<SeatNumber>,
    pub abandoned: bool,
}

/// Whose the powers are by right.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum PowerOwner {
    /// The first seat.
    Creator,
    /// The room's, and also those of the fleet that it names.
    Appointed(Option<FleetName>),
}

impl Steering {
    pub(super) fn by(owner: PowerOwner) -> Self {
        let helm = (owner == PowerOwner::Creator).then_some(SeatNumber::FIRST);
        Self { owner, helm, paused: false, pauses: 0, paused_by: None, abandoned: false }
    }

    pub(super) fn apply_paused(&mut self, paused: Paused, by: Option<SeatNumber>) {
        (self.paused, self.paused_by) = (paused.paused, by);
        self.pauses += u32::from(paused.paused);
    }
}

impl Table {
    /// Uses the creator's powers without a seat, after any deadline that has passed.
    pub fn steer(&mut self, steer: &Steer, now: Duration) -> Result<Effect, CommandRefusal> {
        self.tick(now);
        let effect = match steer {
            Steer::Pause(paused) => self.pause(*paused, None),
            Steer::Skip(name) => self.skip(self.seat_called(name)?, self.round),
            Steer::Drop(name) => self.drop_seat(self.seat_called(name)?),
            Steer::Free(name) => match self.seat_called(name) {
                Err(_) if self.former_seats.iter().any(|former| former.seat.name == *name) => {
                    Ok(Effect::Nothing)
                }
                seat => self.free_seat(seat?),
            },
            Steer::Cancel if self.phase != Phase::Lobby => Ok(Effect::Nothing),
            Steer::Cancel | Steer::Abandon => Ok(self.abandon()),
        }?;
        self.settle();
        Ok(effect)
    }

    /// Abandons the game and closes its log at once, with whatever openings it has.
    pub fn close_now(&mut self, now: Duration) {
        self.tick(now);
        self.abandon();
        self.settle();
        if self.phase == Phase::Opening {
            self.close();
        }
    }

    /// Gives the powers to this fleet, whenever it has a seat, and to no other. It is not logged.
    pub fn appoint(&mut self, name: Option<FleetName>, now: Duration) {
        self.tick(now);
        self.steering.owner = PowerOwner::Appointed(name);
        self.settle();
    }

    /// The table, if this seat has the powers.
    pub(super) fn steered_by(&mut self, seat: SeatNumber) -> Result<&mut Self, CommandRefusal> {
        if self.steering.helm == Some(seat) { Ok(self) } else { Err(CommandRefusal::NotSteering) }
    }

    pub(super) fn is_creator(&self, seat: SeatNumber) -> bool {
        self.reserved.is_none() && seat == SeatNumber::FIRST
    }

    /// The seat that should have the powers now. A creator who has forfeited or stays offline
    /// keeps them only while there is nobody to take them.
    pub(super) fn rightful_helm(&self) -> Option<SeatNumber> {
        if let PowerOwner::Appointed(name) = &self.steering.owner {
            return self.seat_called(name.as_ref()?).ok();
        }
        let has_forfeited = self.seats.get(&SeatNumber::FIRST)?.forfeit().is_some();
        let stays_offline =
            self.offline_for(SeatNumber::FIRST, LENT_AFTER).is_some_and(|time| time <= self.uptime.reading());
        let deputy = if has_forfeited || stays_offline { self.deputy() } else { None };
        deputy.or(Some(SeatNumber::FIRST))
    }

    /// The person online who sat down first, of those who have not forfeited.
    fn deputy(&self) -> Option<SeatNumber> {
        let able =
            self.seats.iter().filter(|(_, seat)| seat.is_online() && !seat.bot && seat.forfeit().is_none());
        able.min_by_key(|(_, seat)| seat.seated_at).map(|(&number, _)| number)
    }

    /// The uptime at which the creator's powers will be lent.
    pub(super) fn lending_time(&self) -> Option<Duration> {
        let has_them =
            self.steering.owner == PowerOwner::Creator && self.steering.helm == Some(SeatNumber::FIRST);
        let time = self.offline_for(SeatNumber::FIRST, LENT_AFTER)?;
        (has_them && self.phase != Phase::Closed && self.deputy().is_some()).then_some(time)
    }

    /// The uptime at which the pause will lapse.
    pub(super) fn pause_end(&self) -> Option<Duration> {
        let seat = self.steering.paused_by.filter(|_| self.steering.paused && self.phase != Phase::Closed)?;
        self.offline_for(seat, ABANDONED_PAUSE)
    }

    /// The uptime at which the seat, if it is offline, will have been so for this long.
    fn offline_for(&self, seat: SeatNumber, time: Duration) -> Option<Duration> {
        self.seats.get(&seat).filter(|seat| !seat.is_online()).map(|seat| seat.gone_since + time)
    }

    pub(super) fn pause(&mut self, paused: bool, by: Option<SeatNumber>) -> CommandResult {
        match self.phase {
            _ if paused == self.steering.paused => return Ok(Effect::Nothing),
            Phase::Lobby => return Err(CommandRefusal::NotStarted),
            Phase::Closed => return Err(CommandRefusal::Over),
            _ if paused && self.steering.pauses >= PAUSES => return Err(CommandRefusal::TooManyPauses),
            _ => self.log(by, Kind::Paused(Paused { paused })),
        }
        Ok(Effect::Advanced)
    }

    pub(super) fn drop_target(&mut self, target: &Remove) -> CommandResult {
        self.drop_seat(self.target_seat(target)?)
    }

    fn drop_seat(&mut self, seat: SeatNumber) -> CommandResult {
        if self.seat(seat)?.forfeit() == Some(Forfeit::Dropped) {
            return Ok(Effect::Nothing);
        }
        self.check_takes_part(seat)?;
        self.forfeit(seat, Forfeit::Dropped);
        Ok(Effect::Advanced)
    }

    pub(super) fn free_target(&mut self, target: &Remove) -> CommandResult {
        let mut former = self.former_seats.iter().filter(|former| former.number.get() == target.seat);
        match self.target_seat(target) {
            Err(_) if former.any(|former| former.seat.is_called(&target.fleet)) => Ok(Effect::Nothing),
            seat => self.free_seat(seat?),
        }
    }

    fn free_seat(&mut self, seat: SeatNumber) -> CommandResult {
        match self.phase {
            Phase::Lobby if self.is_creator(seat) => return Err(CommandRefusal::OwnSeat),
            Phase::Lobby => self.log(Some(seat), Kind::Left(Left { freed: true })),
            Phase::Closed => return Err(CommandRefusal::Over),
            _ => return Err(CommandRefusal::AlreadyStarted),
        }
        Ok(Effect::Advanced)
    }

    fn abandon(&mut self) -> Effect {
        match self.phase {
            Phase::Closed => return Effect::Nothing,
            Phase::Lobby => self.cancel(),
            Phase::Playing => self.forfeit_all(Forfeit::Dropped, |_, _, _| true),
            _ => {}
        }
        self.steering.abandoned = true;
        Effect::Advanced
    }

    fn target_seat(&self, target: &Remove) -> Result<SeatNumber, CommandRefusal> {
        let number = seat_number(target.seat)?;
        if self.seat(number)?.is_called(&target.fleet) {
            Ok(number)
        } else {
            Err(CommandRefusal::OtherFleet(target.seat))
        }
    }

    fn seat_called(&self, name: &FleetName) -> Result<SeatNumber, CommandRefusal> {
        let found = self.seats.iter().find(|(_, seat)| seat.name == *name);
        found.map(|(&number, _)| number).ok_or_else(|| CommandRefusal::NoSuchFleet(name.to_string()))
    }
}
