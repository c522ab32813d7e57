//! What anybody may know about a table beyond its log.

use std::{collections::BTreeMap, time::Duration};

use broadside_proto::v1::{Game, GameSeat, Status};

use super::{Stage, Table, curuk::Turn, seat::Seat};

impl Table {
    pub fn status(&self, now: Duration) -> Status {
        let reading = self.stopwatch.reading_at(now);
        let ms_until = |limit: Duration| milliseconds(limit.saturating_sub(reading));
        let clocks =
            self.seats.iter().map(|(&number, seat)| milliseconds(self.clock_left(number, seat, reading)));
        let awaits_mover = matches!(self.stage, Stage::Move(Turn { clock_started: None, .. }));
        Status {
            seq: self.seq(),
            round: self.round,
            waiting_for: self.names(|number, seat| self.waits_for(number, seat)),
            offline: self.names(|_, seat| !seat.online),
            turn_ms_left: self.turn_end().map(ms_until),
            grace_ms_left: self.first_grace_end().map(ms_until),
            clocks_ms: if self.settings.curuk().is_some() { clocks.collect() } else { Vec::new() },
            stopped: !self.stopwatch.is_running() || awaits_mover,
            rematch: self.rematch.clone(),
            away: self.names(|_, seat| seat.away),
            steering: self.names(|number, _| number == broadside_proto::CREATOR_SEAT).concat(),
            waits: Vec::new(),
        }
    }

    /// Whether the status would say no more than the log does: a round is open, no time is running
    /// out, and everybody is online and still to fire.
    pub fn status_is_implied(&self) -> bool {
        let is_as_logged = |seat: &Seat| seat.online && !seat.away && seat.shot.is_none();
        self.stage == Stage::Shots
            && self.stopwatch.is_running()
            && self.turn_end().is_none()
            && self.seats.values().all(is_as_logged)
    }

    /// The answer to `GetGame`.
    pub fn describe(&self, now: Duration) -> Game {
        let seats = self.seats.iter().map(|(&number, seat)| GameSeat {
            seat: number,
            fleet: seat.name.to_string(),
            bot: seat.bot,
            ready: seat.commitment.is_some(),
            out: seat.is_out(),
            forfeit: seat.forfeit.unwrap_or_default().into(),
        });
        Game {
            game: self.code.to_string(),
            settings: Some(self.settings),
            phase: self.phase().into(),
            seats: seats.collect(),
            status: Some(self.status(now)),
        }
    }

    /// Who had last taken each seat when the log was this long.
    pub fn names_at(&self, seq: u32) -> BTreeMap<u32, String> {
        let departed = self.departed.iter().map(|departed| (&departed.number, &departed.seat));
        let seated = departed.chain(&self.seats).filter(|(_, seat)| seat.seated_at <= seq);
        seated.map(|(&number, seat)| (number, seat.name.to_string())).collect()
    }

    fn names(&self, keep: impl Fn(u32, &Seat) -> bool) -> Vec<String> {
        let kept = self.seats.iter().filter(|&(&number, seat)| keep(number, seat));
        kept.map(|(_, seat)| seat.name.to_string()).collect()
    }
}

/// No limit is longer than a day, which fits.
fn milliseconds(time: Duration) -> u32 {
    time.as_millis() as u32
}
