//! What happens when time runs out.

use std::time::Duration;

use broadside_proto::v1::{Forfeit, Paused, entry::Kind};

use super::{Stage, Table, curuk::Turn, seat::Seat};

/// A lobby with nobody online for this long is cancelled.
pub const ABANDONED_LOBBY: Duration = Duration::from_secs(10 * 60);
/// A pause lapses when the creator has been offline for this long.
pub const ABANDONED_PAUSE: Duration = Duration::from_secs(60 * 60);

impl Table {
    /// When `tick` next has something to do, unless other input comes first.
    pub fn next_deadline(&self) -> Option<Duration> {
        let on_stopwatch = self.first_limit().and_then(|reading| self.stopwatch.reaches(reading));
        on_stopwatch.or_else(|| self.abandonment())
    }

    /// Enforces every deadline up to `now`, the earliest first. Whatever that opens gets its
    /// full time from `now`, so a late tick costs nobody anything.
    pub fn tick(&mut self, now: Duration) {
        self.stopwatch.advance_to(now);
        if self.abandonment().is_some_and(|deadline| deadline <= now) {
            match self.stage {
                Stage::Lobby => self.cancel(),
                _ => self.log(0, Kind::Paused(Paused { paused: false })),
            }
            self.settle();
        }
        while let Some(limit) = self.first_limit().filter(|&limit| limit <= self.stopwatch.reading()) {
            self.expire(limit);
            self.settle();
        }
    }

    fn expire(&mut self, limit: Duration) {
        if self.stage == Stage::Openings {
            return self.close();
        }
        let away = self.in_play().filter(|&(number, seat)| self.grace_end(number, seat) == Some(limit));
        let away: Vec<u32> = away.map(|(number, _)| number).collect();
        match self.stage {
            _ if !away.is_empty() => away.into_iter().for_each(|seat| self.forfeit(seat, Forfeit::Away)),
            Stage::Move(turn) => self.forfeit(turn.mover, Forfeit::Clock),
            _ => self.release_salvo(),
        }
    }

    /// The deadlines that run just when the stopwatch does not, in the caller's time.
    fn abandonment(&self) -> Option<Duration> {
        match self.stage {
            Stage::Lobby => Some(self.deserted_since? + ABANDONED_LOBBY),
            Stage::Closed => None,
            _ if self.paused => Some(self.creator_gone_since? + ABANDONED_PAUSE),
            _ => None,
        }
    }

    /// Like the limits below, this is a reading of the stopwatch.
    fn first_limit(&self) -> Option<Duration> {
        [self.first_grace_end(), self.turn_end(), self.clock_end()].into_iter().flatten().min()
    }

    pub(super) fn first_grace_end(&self) -> Option<Duration> {
        match self.stage {
            Stage::Lobby | Stage::Closed => None,
            Stage::Openings => Some(self.waiting_since + self.grace()),
            _ => self.in_play().filter_map(|(number, seat)| self.grace_end(number, seat)).min(),
        }
    }

    fn grace_end(&self, number: u32, seat: &Seat) -> Option<Duration> {
        // Thinking never costs a seat: only what a node sends by itself can be overdue.
        let owes = matches!(self.stage, Stage::Reports | Stage::Seeds) && self.waits_for(number, seat);
        let since = match (seat.online, owes) {
            (true, false) => return None,
            (true, true) => self.waiting_since,
            (false, false) => seat.offline_since,
            (false, true) => seat.offline_since.min(self.waiting_since),
        };
        Some(since + self.grace())
    }

    pub(super) fn turn_end(&self) -> Option<Duration> {
        let seconds = self.settings.battleship()?.turn_seconds;
        (self.stage == Stage::Shots && seconds > 0)
            .then(|| self.waiting_since + Duration::from_secs(seconds.into()))
    }

    fn clock_end(&self) -> Option<Duration> {
        let Stage::Move(Turn { mover, clock_started, .. }) = self.stage else { return None };
        Some(clock_started? + self.seats.get(&mover)?.clock)
    }

    fn grace(&self) -> Duration {
        Duration::from_secs(self.settings.grace_seconds.into())
    }

    /// Gives everybody a full turn and a full grace period. A Curuk clock keeps its time.
    pub(super) fn renew_deadlines(&mut self) {
        self.waiting_since = self.stopwatch.reading();
        for seat in self.seats.values_mut() {
            seat.offline_since = self.waiting_since;
        }
    }
}
