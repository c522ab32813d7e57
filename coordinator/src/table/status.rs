//! What anybody may know about a table beyond its log.

use std::{collections::BTreeMap, mem, time::Duration};

use broadside_proto::{
    SeatNumber,
    v1::{Game, GameSeat, Phase, Status, Wait},
};

use super::{
    GamePlay, Table,
    seat::{Attendance, TakenSeat},
};

impl Table {
    /// What is true at this moment.
    pub fn status(&self, now: Duration) -> Status {
        let reading = self.stopwatch.reading_at(now);
        let ms_until = |limit: Duration| milliseconds(limit.saturating_sub(reading));
        let clocks_ms = match &self.play {
            GamePlay::Battleship(_) => Vec::new(),
            GamePlay::Curuk(play) => {
                self.seats.keys().map(|&seat| milliseconds(play.clock_left(seat, reading))).collect()
            }
        };
        let waits = self.seats.iter().filter_map(|(&number, seat)| {
            let since = self.waited_for_since(seat, self.waits_for(number, seat))?;
            // A lobby has been waiting since before most of its players came.
            let since = if self.phase == Phase::Lobby { seat.offline_since } else { since };
            Some(Wait { fleet: seat.name.to_string(), ms: milliseconds(reading.saturating_sub(since)) })
        });
        Status {
            seq: self.seq(),
            round: self.round,
            waiting_for: self.names(|number, seat| self.waits_for(number, seat)),
            turn_ms_left: self.turn_end().map(ms_until),
            grace_ms_left: self.first_grace_end().map(ms_until),
            clocks_ms,
            rematch: self.rematch.clone(),
            waits: waits.collect(),
            paused: self.steering.paused,
            unawaited: self.names(|number, seat| self.is_unawaited(number, seat)),
            ..self.presence()
        }
    }

    /// Whether the status would say no more than the log does: a round is open, no time is running
    /// out, and everybody is at the board and still to fire.
    pub fn status_is_implied(&self) -> bool {
        self.collecting_shots().is_some_and(|play| !play.has_any_shot())
            && self.stopwatch.is_running()
            && self.turn_end().is_none()
            && self.seats.iter().all(|(&number, seat)| !seat.in_fog && !self.is_unawaited(number, seat))
            && self.seats.values().all(|seat| seat.attendance == Attendance::Present)
    }

    /// The answer to `GetGame`.
    pub fn describe(&self, now: Duration) -> Game {
        self.game_with(self.status(now))
    }

    /// The game without what changes in every round or with the time.
    pub fn outline(&self) -> Game {
        let waiting_for = self.names(|number, seat| match self.phase {
            Phase::Playing => false,
            Phase::Closed => seat.missed_the_close,
            _ => self.waits_for(number, seat),
        });
        self.game_with(Status { waiting_for, ..self.presence() })
    }

    /// Whether an entry may have changed the outline since the last call. Most rounds do not.
    pub fn take_outline_news(&mut self) -> bool {
        mem::take(&mut self.outline_is_news)
    }

    /// The game as it will be once it is on disk alone, with nobody online.
    pub fn describe_deserted(&self) -> Game {
        let offline = self.names(|_, _| true);
        self.game_with(Status {
            seq: self.seq(),
            round: self.round,
            offline,
            stopped: true,
            ..Status::default()
        })
    }

    /// Who had last taken each seat when the log was this long.
    pub fn names_at(&self, seq: u32) -> BTreeMap<u32, String> {
        let former = self.former_seats.iter().map(|former| (&former.number, &former.seat));
        let seated = former.chain(&self.seats).filter(|(_, seat)| seat.seated_at <= seq);
        seated.map(|(number, seat)| (number.get(), seat.name.to_string())).collect()
    }

    /// The part of the status that `take_presence_news` tells of.
    fn presence(&self) -> Status {
        let turn = self.play.curuk().ok().and_then(|play| play.turn);
        let helm = self.steering.helm.and_then(|number| self.seats.get(&number));
        Status {
            offline: self.names(|_, seat| seat.attendance == Attendance::Offline),
            away: self.names(|_, seat| seat.attendance == Attendance::Away),
            steering: helm.map(|seat| seat.name.to_string()).unwrap_or_default(),
            stopped: !self.stopwatch.is_running() || turn.is_some_and(|turn| turn.clock_started.is_none()),
            ..Status::default()
        }
    }

    fn game_with(&self, status: Status) -> Game {
        let seats = self.seats.iter().map(|(number, seat)| GameSeat {
            seat: number.get(),
            fleet: seat.name.to_string(),
            bot: seat.bot,
            ready: seat.commitment.is_some(),
            out: seat.is_out(),
            ghost: seat.is_ghost(),
            in_fog: seat.in_fog,
            forfeit: seat.forfeit().unwrap_or_default().into(),
        });
        Game {
            game: self.code.to_string(),
            settings: Some(self.settings),
            phase: self.phase.into(),
            seats: seats.collect(),
            status: Some(status),
        }
    }

    fn names(&self, keep: impl Fn(SeatNumber, &TakenSeat) -> bool) -> Vec<String> {
        let kept = self.seats.iter().filter(|&(&number, seat)| keep(number, seat));
        kept.map(|(_, seat)| seat.name.to_string()).collect()
    }
}

fn milliseconds(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}
