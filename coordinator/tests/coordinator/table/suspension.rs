//! A coordinator that is suspended, whether or not its monotonic clock runs meanwhile.

use std::time::Duration;

use broadside_coordinator::table::{ClockReading, SuspensionDetector, Table};

use super::game::TestTable;
use crate::messages::*;

/// A game that is woken as its driver would wake it.
struct Driven {
    game: TestTable,
    detector: SuspensionDetector,
    /// How far the time of day is ahead of the monotonic clock.
    slept: Duration,
    looks: u32,
}

#[derive(Clone, Copy)]
enum Suspension {
    /// The process is stopped, and both clocks run.
    Stop,
    /// The computer sleeps, and the monotonic clock stands.
    Sleep,
}

const BOTH: [Suspension; 2] = [Suspension::Stop, Suspension::Sleep];

impl Driven {
    fn new(game: TestTable) -> Self {
        let detector = SuspensionDetector::new(ClockReading { steady: game.now, wall: game.now });
        Self { game, detector, slept: Duration::ZERO, looks: 0 }
    }

    fn wake(&mut self) {
        let now = ClockReading { steady: self.game.now, wall: self.game.now + self.slept };
        self.detector.look(&mut self.game.table, now);
        self.game.step(Table::tick);
    }

    fn run(&mut self, seconds: u64) {
        let end = self.game.now + Duration::from_secs(seconds);
        while let Some(time) = self.detector.next_look(&self.game.table).filter(|&time| time <= end) {
            (self.game.now, self.looks) = (time, self.looks + 1);
            self.wake();
        }
        self.game.now = end;
    }

    fn suspend(&mut self, how: Suspension, seconds: u64) {
        match how {
            Suspension::Stop => self.game.now += Duration::from_secs(seconds),
            Suspension::Sleep => self.slept += Duration::from_secs(seconds),
        }
        self.wake();
    }

    #[track_caller]
    fn news_after(&mut self, seconds: u64) -> String {
        self.game.news();
        self.run(seconds - 1);
        assert_eq!(self.game.news(), "", "too soon");
        self.run(1);
        self.game.news()
    }
}

#[test]
fn shots_fired_during_a_suspension_count_however_little_of_the_turn_was_left() {
    for how in BOTH {
        let mut driven = Driven::new(TestTable::started(battleship(2, 4)));
        driven.run(3);
        driven.suspend(how, 6);
        let status = driven.game.status();
        assert_eq!((status.stopped, status.turn_ms_left), (true, Some(1000)));
        driven.run(5);
        driven.game.fire(&[1, 2]);
        assert_eq!(driven.game.news(), "salvo 1: 1=B7 2=B7");
    }
}

#[test]
fn a_grace_period_and_a_clock_go_on_where_they_were_once_the_links_have_had_ten_seconds() {
    for how in BOTH {
        let mut game = TestTable::started(battleship(2, 0));
        game.detach(2);
        let mut driven = Driven::new(game);
        driven.run(100);
        driven.suspend(how, 86_400);
        assert_eq!(driven.news_after(10 + 20), "forfeited 2 away; ended");

        let mut game = TestTable::started(curuk(60));
        (1..=2).for_each(|seat| game.send(seat, seed(seat)));
        let mut driven = Driven::new(game);
        driven.run(15);
        driven.suspend(how, 30);
        assert_eq!(driven.game.status().clocks_ms, [45_000, 60_000]);
        assert_eq!(driven.news_after(10 + 45), "forfeited 1 clock; ended");
    }
}

#[test]
fn a_deserted_lobby_keeps_its_ten_minutes() {
    let mut game = TestTable::created(battleship(2, 0));
    game.detach(1);
    let mut driven = Driven::new(game);
    driven.run(100);
    driven.suspend(Suspension::Stop, 3600);
    assert_eq!(driven.news_after(500), "cancelled");
}

#[test]
fn a_game_in_which_no_time_runs_out_is_never_woken() {
    let mut paused = TestTable::started(battleship(2, 30));
    paused.pause(true);
    for game in [TestTable::created(curuk(60)), TestTable::started(battleship(2, 0)), paused] {
        let mut driven = Driven::new(game);
        driven.run(86_400);
        assert_eq!(driven.looks, 0);
    }
}
