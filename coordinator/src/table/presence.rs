//! Who is online and at the board, and what follows from that: whether time runs, and who steers.

use std::{mem, time::Duration};

use broadside_proto::{SeatNumber, v1::Phase};

use super::{
    CommandRefusal, CommandResult, Effect, Table,
    seat::{Attendance, TakenSeat},
};

impl Table {
    /// The seat's newest stream has ended.
    pub fn detach(&mut self, number: SeatNumber, now: Duration) {
        self.tick(now);
        let Some(seat) = self.seats.get_mut(&number).filter(|seat| seat.is_online()) else { return };
        seat.attendance = Attendance::Offline;
        (seat.offline_since, seat.gone_since) = (self.stopwatch.reading(), self.uptime.reading());
        self.presence_is_news = true;
        self.settle();
    }

    /// False also once the seat has been freed: its stream must then be ended, without `detach`.
    pub fn is_online(&self, seat: SeatNumber) -> bool {
        self.seats.get(&seat).is_some_and(TakenSeat::is_online)
    }

    /// Whether, since the last call, the status has changed in a way that no entry tells: a seat
    /// has come or gone, another one steers, or the time has stopped or started.
    pub fn take_presence_news(&mut self) -> bool {
        mem::take(&mut self.presence_is_news)
    }

    pub(super) fn come_online(&mut self, number: SeatNumber) {
        if self.deserted_since.take().is_some() {
            self.renew_deadlines();
        }
        if let Some(turn) = self.play.open_turn().filter(|turn| turn.mover == number) {
            turn.clock_started.get_or_insert(self.stopwatch.reading());
        }
        if let Some(seat) = self.seats.get_mut(&number) {
            (seat.attendance, seat.missed_the_close) = (Attendance::Present, false);
        }
        self.note_return(number);
        self.presence_is_news = true;
        self.settle();
    }

    pub(super) fn set_away(&mut self, number: SeatNumber, away: bool) -> CommandResult {
        let seat = self.seats.get_mut(&number).ok_or(CommandRefusal::EmptySeat(number.get()))?;
        let attendance = if away { Attendance::Away } else { Attendance::Present };
        if !seat.is_online() || seat.attendance == attendance {
            return Ok(Effect::Nothing);
        }
        (seat.attendance, self.presence_is_news) = (attendance, true);
        if away {
            seat.stepped_away_at = Some(self.stopwatch.reading());
        } else {
            self.note_return(number);
        }
        Ok(Effect::Noted)
    }

    fn note_return(&mut self, number: SeatNumber) {
        self.seats.entry(number).and_modify(|seat| (seat.stepped_away_at, seat.given_up_in) = (None, None));
        if let Some(play) = self.play.battleship_mut().ok().filter(|play| play.settings.is_storm()) {
            play.forget_passes(number);
        }
    }

    pub(super) fn review_presence(&mut self) {
        if !self.seats.values().any(TakenSeat::is_online) {
            self.deserted_since.get_or_insert(self.uptime.reading());
        }
        let helm = self.rightful_helm();
        self.presence_is_news |= mem::replace(&mut self.steering.helm, helm) != helm;

        // No player can hold up the openings, or one who has lied could put off the audit for ever.
        let is_held = self.phase != Phase::Opening
            && (self.steering.paused || self.is_unattended() || self.computer_waits() || self.stands());
        let runs = !is_held && self.deserted_since.is_none() && self.recovering_until.is_none();
        self.presence_is_news |= self.stopwatch.is_running() != runs;
        self.stopwatch.set_running(runs);
    }

    /// Whether the player who could pause anyway has left the board, and no other person is at theirs.
    fn is_unattended(&self) -> bool {
        let helm = self.steering.helm.and_then(|number| self.seats.get(&number));
        helm.is_some_and(|seat| seat.attendance == Attendance::Away)
            && self.seats.values().all(|seat| seat.bot || seat.attendance != Attendance::Present)
    }

    /// Whether one person is in play against the computer, and cannot see the board.
    fn computer_waits(&self) -> bool {
        let mut people = self.seats.values().filter(|seat| !seat.bot);
        let (Some(person), None) = (people.next(), people.next()) else { return false };
        let is_gone = match person.attendance {
            Attendance::Present => false,
            Attendance::Away => true,
            // A Curuk clock is shorter than the grace period, and a room's owner can end the wait.
            Attendance::Offline => self.reserved.is_some() && self.play.curuk().is_ok(),
        };
        is_gone && self.phase == Phase::Playing && !person.is_out()
    }
}
