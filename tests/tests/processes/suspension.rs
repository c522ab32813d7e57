//! A coordinator that is stopped and continued, as Ctrl-Z does.

#![cfg(unix)]

use std::{thread, time::Duration};

use broadside_tests::{CoordinatorProcess, RefereedGame};
use rustix::process::Signal;

use crate::fleet_in_rows;

#[test]
fn shots_fired_while_the_coordinator_is_stopped_past_the_turn_limit_still_count() {
    let server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(server.address(), 6, &[fleet_in_rows(); 2], &["--turn-seconds", "3"]);
    (0..2).for_each(|seat| game.await_turn(seat));
    server.process.signal(Signal::STOP);
    game.fire(0, "A1");
    game.fire(1, "A2");
    // No fake clock reaches into another process.
    thread::sleep(Duration::from_millis(3500));
    server.process.signal(Signal::CONT);
    game.land();
}
