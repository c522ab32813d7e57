//! A table with a fake clock and a fake store.

use std::time::Duration;

use broadside_coordinator::table::{Effect, HelloError, Record, Refusal, Table};
use broadside_proto::v1::{self, play_request::Command};
use bytes::Bytes;

use crate::messages::*;

pub(super) struct Game {
    pub table: Table,
    pub now: Duration,
    pub records: Vec<Record>,
    players: u32,
    told: usize,
}

impl Game {
    /// With the creator alone.
    pub(super) fn created(settings: v1::Settings) -> Self {
        let now = Duration::from_secs(1000);
        let (mut table, _) = Table::create(&create(settings), now).unwrap();
        Self { records: table.take_records(), table, now, players: settings.players, told: 2 }
    }

    pub(super) fn started(settings: v1::Settings) -> Self {
        let mut game = Self::created(settings);
        for seat in 2..=settings.players {
            game.attach(join(seat)).unwrap();
        }
        for seat in 1..=settings.players {
            game.send(seat, commit(seat));
        }
        assert!(game.news().ends_with("started"));
        game
    }

    fn step<T>(&mut self, input: impl FnOnce(&mut Table, Duration) -> T) -> T {
        let output = input(&mut self.table, self.now);
        self.records.extend(self.table.take_records());
        output
    }

    pub(super) fn attach(&mut self, hello: v1::Hello) -> Result<u32, HelloError> {
        self.step(|table, now| table.attach(&hello, now)).map(|welcome| welcome.seat)
    }

    pub(super) fn come_back(&mut self, seat: u32) {
        assert_eq!(self.attach(resume(seat, 0)), Ok(seat));
    }

    pub(super) fn detach(&mut self, seat: u32) {
        self.step(|table, now| table.detach(seat, now));
    }

    pub(super) fn try_send(&mut self, seat: u32, command: Command) -> Result<Effect, Refusal> {
        self.step(|table, now| table.command(seat, command, now))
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
    pub(super) fn refusal(&mut self, seat: u32, command: Command) -> Refusal {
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
        for seat in afloat.iter().chain(sunk) {
            self.send(*seat, report(round, self.players, afloat.contains(seat)));
        }
    }

    #[track_caller]
    pub(super) fn open(&mut self, seat: u32) {
        self.send(seat, Command::Open(opening(seat, &self.log())));
    }

    pub(super) fn pause(&mut self, paused: bool) {
        self.send(1, Command::Pause(v1::Paused { paused }));
    }

    /// Lets the time pass as a driver would, with a tick at each deadline and no other.
    pub(super) fn wait(&mut self, seconds: u32) {
        let end = self.now + Duration::from_secs(seconds.into());
        while let Some(deadline) = self.table.next_deadline().filter(|&deadline| deadline <= end) {
            self.now = self.now.max(deadline);
            let length = self.records.len();
            self.step(Table::tick);
            assert!(self.records.len() > length, "a deadline passed and nothing happened");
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
