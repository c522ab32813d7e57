//! Curuk: the coordinator logs the roll, alternates the turns and stamps the time. It judges no move.

use std::time::Duration;

use broadside_proto::{
    chain::{Hash, commitment},
    dice,
    limits::PLIES,
    signed::move_message,
    v1::{Forfeit, Moved, Seeded, entry::Kind},
};

use super::{Answer, Effect, Refusal, Stage, Table, seat::Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    pub mover: u32,
    /// The hash of the entry that opened the turn, which the move's signature covers.
    pub follows: Hash,
    /// The stopwatch's reading when the mover's clock started. After a restart it waits for the mover.
    pub clock_started: Option<Duration>,
}

impl Table {
    pub(super) fn seed(&mut self, number: u32, seeded: Seeded) -> Answer {
        self.check_curuk()?;
        let seat = self.seat(number)?;
        if seat.seed.as_ref() == Some(&seeded.seed) {
            return Ok(Effect::Nothing);
        }
        self.check_in_play(number)?;
        if seeded.seed.len() != size_of::<Hash>() {
            return Err(Refusal::Length { what: "a seed", bytes: size_of::<Hash>() });
        }
        if seat.commitment != Some(commitment(self.code, number, "", &seeded.seed)) {
            return Err(Refusal::WrongSeed);
        }
        self.log(number, Kind::Seeded(seeded));
        Ok(Effect::Advanced)
    }

    pub(super) fn roll(&mut self) {
        let seed = |number| self.seats.get(&number).and_then(|seat| seat.seed.as_deref()).unwrap_or_default();
        self.log(0, Kind::Rolled(dice::roll(seed(1), seed(2))));
    }

    pub(super) fn make_move(&mut self, number: u32, moved: Moved) -> Answer {
        self.check_curuk()?;
        let seat = self.seat(number)?;
        match &seat.last_move {
            Some((ply, signature)) if moved.ply == *ply && moved.signature != *signature => {
                return Err(Refusal::Changed("move"));
            }
            Some((ply, _)) if (1..=*ply).contains(&moved.ply) && moved.ply % 2 == ply % 2 => {
                return Ok(Effect::Nothing);
            }
            _ => self.check_in_play(number)?,
        }
        let Stage::Move(turn) = self.stage else { return Err(Refusal::NotRolled) };
        if turn.mover != number || moved.ply != self.round {
            return Err(Refusal::NotYourPly(moved.ply));
        }
        if !seat.keys.have_signed(&move_message(self.code, number, &turn.follows, &moved), &moved.signature) {
            return Err(Refusal::Signature);
        }
        // The move came in time, so the clock must not read as run out.
        let clock_ms = (self.clock_left(number, seat, self.stopwatch.reading()).as_millis() as u32).max(1);
        self.log(number, Kind::Moved(Moved { clock_ms, ..moved }));
        if self.round > PLIES {
            self.flag_the_slower(number);
        }
        Ok(Effect::Advanced)
    }

    /// With equal clocks it is the seat that would move next.
    fn flag_the_slower(&mut self, last_mover: u32) {
        let slower = self.in_play().min_by_key(|&(number, seat)| (seat.clock, number == last_mover));
        if let Some((number, _)) = slower {
            self.forfeit(number, Forfeit::Clock);
        }
    }

    pub(super) fn call_end(&mut self, seat: u32) -> Answer {
        self.check_curuk()?;
        match self.stage {
            Stage::Move(_) => {
                self.end(seat);
                Ok(Effect::Advanced)
            }
            Stage::Openings | Stage::Closed => Ok(Effect::Nothing),
            _ => Err(Refusal::NotRolled),
        }
    }

    /// What the seat's clock shows when the stopwatch shows `reading`.
    pub(super) fn clock_left(&self, number: u32, seat: &Seat, reading: Duration) -> Duration {
        match self.stage {
            Stage::Move(Turn { mover, clock_started: Some(started), .. }) if mover == number => {
                (started + seat.clock).saturating_sub(reading)
            }
            _ if seat.forfeit == Some(Forfeit::Clock) => Duration::ZERO,
            _ => seat.clock,
        }
    }

    fn check_curuk(&self) -> Result<(), Refusal> {
        self.settings.curuk().map(drop).ok_or(Refusal::OtherKind("Curuk"))
    }
}
