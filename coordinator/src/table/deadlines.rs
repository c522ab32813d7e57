//! What happens when time runs out.
//!
//! A player's limits (turn, grace period, clock) are readings of the stopwatch. The table's own
//! timers run even while that stands, so they are readings of the uptime.

use std::time::Duration;

use broadside_proto::{
    SeatNumber,
    v1::{Forfeit, Paused, Phase, entry::Kind},
};

use super::{GamePlay, Table, seat::TakenSeat};

/// A player's lobby with nobody online for this long is cancelled.
const ABANDONED_LOBBY: Duration = Duration::from_secs(10 * 60);
/// The longest that an abandoned game waits for its openings.
const ABANDONED_OPENINGS: Duration = Duration::from_secs(5);
/// Without a turn limit, ghosts get this long after the last fleet afloat has fired.
const GHOSTS_TURN: Duration = Duration::from_secs(30);
/// A ghost who leaves the board is waited for this long, or bots would finish the game during a reload.
const GHOSTS_ABSENCE: Duration = Duration::from_secs(5);

impl Table {
    /// When `tick` next has something to do, unless other input comes first.
    pub fn next_deadline(&self) -> Option<Duration> {
        self.next_limit().into_iter().chain(self.next_timer()).min()
    }

    /// Enforces every deadline up to `now`, the earliest first. Whatever that opens gets its
    /// full time from `now`, so a late tick costs nobody anything.
    pub fn tick(&mut self, now: Duration) {
        self.stopwatch.advance_to(now);
        self.uptime.advance_to(now);
        if self.next_timer().is_some_and(|time| time <= now) {
            self.ring_timers();
        }
        while let Some(limit) = self.first_limit().filter(|&limit| limit <= self.stopwatch.reading()) {
            self.expire(limit);
            self.settle();
        }
    }

    /// Whether the table will cancel its lobby if nobody comes. A room looks after its own.
    pub fn cancels_deserted_lobby(&self) -> bool {
        self.phase == Phase::Lobby && self.reserved.is_none()
    }

    /// When the first of the players' limits runs out, in the caller's time.
    pub(super) fn next_limit(&self) -> Option<Duration> {
        self.stopwatch.reaches(self.first_limit()?)
    }

    /// When the first of the table's own timers rings, in the caller's time.
    pub(super) fn next_timer(&self) -> Option<Duration> {
        let timers = [self.lobby_end(), self.pause_end(), self.lending_time(), self.recovering_until];
        self.uptime.reaches(timers.into_iter().flatten().min()?)
    }

    fn ring_timers(&mut self) {
        let uptime = self.uptime.reading();
        let has_come = |time: Duration| time <= uptime;
        if self.lobby_end().is_some_and(has_come) {
            self.cancel();
        }
        if self.pause_end().is_some_and(has_come) {
            self.log(None, Kind::Paused(Paused { paused: false }));
        }
        self.recovering_until.take_if(|time| has_come(*time));
        self.settle();
    }

    fn lobby_end(&self) -> Option<Duration> {
        Some(self.deserted_since.filter(|_| self.cancels_deserted_lobby())? + ABANDONED_LOBBY)
    }

    fn expire(&mut self, limit: Duration) {
        if self.phase == Phase::Opening {
            self.close();
        } else if let Some((_, seat)) = self.first_to_fog().filter(|&(time, _)| time == limit) {
            self.fog(seat);
        } else if let Some((_, seat)) = self.first_to_resign().filter(|&(time, _)| time == limit) {
            self.forfeit(seat, Forfeit::Resigned);
        } else if self.first_grace_end() == Some(limit) && self.storm().is_some() {
            self.give_up_on_the_fog();
        } else if self.first_grace_end() == Some(limit) {
            self.forfeit_all(Forfeit::Away, |table, number, seat| {
                table.grace_end(number, seat) == Some(limit)
            });
        } else if let Some((_, seat)) = self.first_to_give_up_on().filter(|&(time, _)| time == limit) {
            self.seats.entry(seat).and_modify(|seat| seat.given_up_in = Some(self.round));
            self.presence_is_news = true;
        } else if let Some(&mut turn) = self.play.open_turn() {
            self.forfeit(turn.mover, Forfeit::Clock);
        } else {
            self.release_salvo();
        }
    }

    fn first_limit(&self) -> Option<Duration> {
        let thinking_end = match &self.play {
            GamePlay::Battleship(_) => self.turn_end(),
            GamePlay::Curuk(play) => play.clock_end().filter(|_| self.phase == Phase::Playing),
        };
        let of_seats = [self.first_to_give_up_on(), self.first_to_fog(), self.first_to_resign()];
        let of_seats = of_seats.into_iter().flatten().map(|(time, _)| time);
        of_seats.chain(self.first_grace_end()).chain(thinking_end).min()
    }

    /// When the round stops waiting for somebody who has left the board, and for whom. Only in a storm
    /// can that be a fleet afloat.
    fn first_to_give_up_on(&self) -> Option<(Duration, SeatNumber)> {
        self.collecting_shots()?;
        let times = self.seats.iter().filter_map(|(&number, seat)| {
            let since = seat.stepped_away_at?;
            let patience = if seat.is_ghost() { GHOSTS_ABSENCE } else { self.storm()?.1 };
            self.waits_for(number, seat).then_some((since + patience, number))
        });
        times.min()
    }

    pub(super) fn first_grace_end(&self) -> Option<Duration> {
        match self.phase {
            _ if let Some((play, _)) = self.storm() => Some(play.fog_missed_since? + self.grace()),
            Phase::Playing => self.in_play().filter_map(|(number, seat)| self.grace_end(number, seat)).min(),
            Phase::Opening if self.steering.abandoned => {
                Some(self.waiting_since + self.grace().min(ABANDONED_OPENINGS))
            }
            Phase::Opening => Some(self.waiting_since + self.grace()),
            _ => None,
        }
    }

    fn grace_end(&self, number: SeatNumber, seat: &TakenSeat) -> Option<Duration> {
        // Thinking never costs a seat: only what a node sends by itself can be overdue.
        let needs_no_thought = match &self.play {
            GamePlay::Battleship(play) => play.awaits_reports,
            GamePlay::Curuk(play) => play.turn.is_none(),
        };
        Some(self.waited_for_since(seat, needs_no_thought && self.waits_for(number, seat))? + self.grace())
    }

    /// The stopwatch's reading since which the seat has been offline or has owed something, if either is so.
    pub(super) fn waited_for_since(&self, seat: &TakenSeat, owes: bool) -> Option<Duration> {
        let offline_since = (!seat.is_online()).then_some(seat.offline_since);
        offline_since.into_iter().chain(owes.then_some(self.waiting_since)).min()
    }

    pub(super) fn turn_end(&self) -> Option<Duration> {
        let play = self.collecting_shots()?;
        match play.settings.turn_seconds {
            0 => Some(play.only_ghosts_since? + GHOSTS_TURN),
            seconds => Some(self.waiting_since + Duration::from_secs(seconds.into())),
        }
    }

    fn grace(&self) -> Duration {
        Duration::from_secs(self.settings.grace_seconds.into())
    }

    /// Gives everybody a full turn and a full grace period. A Curuk clock keeps its time.
    pub(super) fn renew_deadlines(&mut self) {
        self.begin_waiting();
        for seat in self.seats.values_mut() {
            seat.offline_since = self.waiting_since;
        }
        if let GamePlay::Battleship(play) = &mut self.play {
            play.fog_missed_since = None;
        }
    }
}
