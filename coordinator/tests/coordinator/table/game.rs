//! A table with a fake clock and a fake store.

use std::time::Duration;

use broadside_coordinator::{
    Reservation, Steer,
    table::{CommandRefusal, Effect, HelloError, StoredEntry, Table},
};
use broadside_proto::{
    GameKind,
    v1::{self, play_request::Command},
};
use bytes::Bytes;

use crate::messages::*;

const START: Duration = Duration::from_secs(1000);

pub(super) struct TestTable {
    pub table: Table,
    pub now: Duration,
    pub records: Vec<StoredEntry>,
    players: u32,
    told: usize,
}

impl TestTable {
    /// With the creator alone.
    pub(super) fn created(settings: v1::Settings) -> Self {
        Self::at(Table::create(&create(settings), settings.protocol(), START).unwrap())
    }

    /// With nobody seated.
    pub(super) fn reserved(reservation: &Reservation) -> Self {
        Self::at(Table::reserve(code(), reservation, START).unwrap())
    }

    fn at(mut table: Table) -> Self {
        let records = table.take_unsaved();
        Self { told: records.len(), records, now: START, players: table.players(), table }
    }

    pub(super) fn started(settings: v1::Settings) -> Self {
        Self::created(settings).start()
    }

    /// The nth player takes the nth seat, unless it has one, and all commit.
    pub(super) fn start(mut self) -> Self {
        for seat in 1..=self.players {
            self.attach(join(seat)).unwrap();
        }
        for seat in 1..=self.players {
            self.send(seat, commit(seat));
        }
        assert!(self.news().ends_with("started"));
        self
    }

    pub(super) fn step<T>(&mut self, input: impl FnOnce(&mut Table, Duration) -> T) -> T {
        let output = input(&mut self.table, self.now);
        self.records.extend(self.table.take_unsaved());
        output
    }

    pub(super) fn attach(&mut self, hello: v1::Hello) -> Result<u32, HelloError> {
        let protocol = self.settings().protocol();
        self.step(|table, now| table.attach(&hello, protocol, now)).map(|seat| seat.get())
    }

    fn settings(&self) -> v1::Settings {
        self.table.outline().settings.unwrap()
    }

    pub(super) fn come_back(&mut self, seat: u32) {
        assert_eq!(self.attach(resume(seat, 0)), Ok(seat));
    }

    pub(super) fn detach(&mut self, seat: u32) {
        self.step(|table, now| table.detach(seat_number(seat), now));
    }

    pub(super) fn try_send(&mut self, seat: u32, command: Command) -> Result<Effect, CommandRefusal> {
        self.step(|table, now| table.command(seat_number(seat), command, now))
    }

    pub(super) fn steer(&mut self, steer: Steer) -> Result<Effect, CommandRefusal> {
        self.step(|table, now| table.steer(&steer, now))
    }

    #[track_caller]
    pub(super) fn set_away(&mut self, seat: u32, is_away: bool) {
        assert_eq!(self.try_send(seat, away(is_away)), Ok(Effect::Noted));
    }

    #[track_caller]
    pub(super) fn send(&mut self, seat: u32, command: Command) {
        assert_eq!(self.try_send(seat, command), Ok(Effect::Advanced));
    }

    #[track_caller]
    pub(super) fn send_in_vain(&mut self, seat: u32, command: Command) {
        assert_eq!(self.try_send(seat, command), Ok(Effect::Nothing));
    }

    #[track_caller]
    pub(super) fn refusal(&mut self, seat: u32, command: Command) -> CommandRefusal {
        self.try_send(seat, command).unwrap_err()
    }

    #[track_caller]
    pub(super) fn fire(&mut self, seats: &[u32]) {
        for &seat in seats {
            self.send(seat, fire(self.table.round(), "B7"));
        }
    }

    #[track_caller]
    pub(super) fn report(&mut self, afloat: &[u32], sunk: &[u32]) {
        let round = self.table.round();
        let GameKind::Battleship(game) = self.settings().game_kind() else { panic!("Curuk has no reports") };
        for seat in afloat.iter().chain(sunk) {
            let sealed = vec![7; game.answer_bytes(self.players)].into();
            self.send(*seat, Command::Report(v1::Report { round, afloat: afloat.contains(seat), sealed }));
        }
    }

    #[track_caller]
    pub(super) fn open(&mut self, seat: u32) {
        self.send(seat, Command::Open(opening(seat, &self.log())));
    }

    pub(super) fn pause(&mut self, paused: bool) {
        self.send(1, pause(paused));
    }

    /// Lets the time pass as a driver would, with a tick at each deadline and no other.
    pub(super) fn wait(&mut self, seconds: u32) {
        let end = self.now + Duration::from_secs(seconds.into());
        while let Some(deadline) = self.table.next_deadline().filter(|&deadline| deadline <= end) {
            self.now = self.now.max(deadline);
            let seen = |game: &Self| (game.records.len(), game.status().steering, game.status().waiting_for);
            let before = seen(self);
            self.step(Table::tick);
            assert_ne!(seen(self), before, "a deadline passed and nothing happened");
        }
        self.now = end;
    }

    /// What is logged after exactly this long, and not a second sooner.
    #[track_caller]
    pub(super) fn news_after(&mut self, seconds: u32) -> String {
        self.news();
        self.wait(seconds - 1);
        assert_eq!(self.news(), "", "too soon");
        self.wait(1);
        self.news()
    }

    pub(super) fn restart_after(&mut self, seconds: u32) {
        self.now += Duration::from_secs(seconds.into());
        self.table = Table::restore(&self.records, self.now).unwrap();
    }

    pub(super) fn log(&self) -> Vec<Bytes> {
        self.records.iter().map(|record| record.entry.clone()).collect()
    }

    /// What has been logged since the last call.
    pub(super) fn news(&mut self) -> String {
        let from = std::mem::replace(&mut self.told, self.records.len());
        story(&self.log()[from..])
    }

    pub(super) fn status(&self) -> v1::Status {
        self.table.status(self.now)
    }
}
