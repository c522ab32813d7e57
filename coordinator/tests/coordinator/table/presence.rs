//! Players who are away from the board, and who steers when the creator is gone.

use broadside_coordinator::{Reservation, Steer, table::CommandRefusal};
use broadside_proto::{
    limits::NO_CLOCK_SECONDS,
    v1::{self, play_request::Command},
};

use super::game::TestTable;
use crate::messages::*;

const WEEK: u32 = 7 * 86_400;
const LONG_GRACE: u32 = 3600;

/// Seat 2 is a bot.
fn with_a_bot(settings: v1::Settings) -> TestTable {
    let (mut game, mut bot) = (TestTable::created(settings), join(2));
    bot.join.as_mut().unwrap().bot = true;
    game.attach(bot).unwrap();
    game.start()
}

/// Nobody in it steers. Seat 1 is a person.
fn in_a_room(settings: v1::Settings, against_a_bot: bool) -> TestTable {
    let mut game = TestTable::reserved(&Reservation { settings, seats: Vec::new(), listed: false });
    let mut other = join(2);
    other.join.as_mut().unwrap().bot = against_a_bot;
    for hello in [join(1), other] {
        game.attach(hello).unwrap();
    }
    game.start()
}

fn rolled(mut game: TestTable) -> TestTable {
    (1..=2).for_each(|seat| game.send(seat, seed(seat)));
    game
}

#[test]
fn against_a_bot_the_clocks_stand_while_the_creator_is_away() {
    let mut game = rolled(with_a_bot(curuk(60)));
    game.wait(20);
    game.set_away(1, true);
    game.send_in_vain(1, away(true));
    game.wait(WEEK);
    let status = game.status();
    assert_eq!(
        (status.stopped, status.away, status.clocks_ms),
        (true, vec!["Ana".into()], vec![40_000, 60_000])
    );
    game.set_away(1, false);
    assert_eq!(game.news_after(40), "forfeited 1 clock; ended");
}

#[test]
fn in_a_room_the_computer_waits_for_any_person_who_is_away_or_offline() {
    let mut game = rolled(in_a_room(curuk(60), true));
    game.wait(20);
    game.set_away(1, true);
    game.wait(WEEK);
    game.detach(1);
    game.wait(WEEK);
    assert_eq!((game.status().stopped, game.status().clocks_ms), (true, vec![40_000, 60_000]));
    game.come_back(1);
    assert_eq!(game.news_after(40), "forfeited 1 clock; ended");
}

#[test]
fn in_a_room_a_fleet_that_is_away_loses_no_turn_to_the_computer() {
    let mut game = in_a_room(battleship(2, 30), true);
    game.fire(&[2]);
    game.set_away(1, true);
    game.wait(WEEK);
    game.set_away(1, false);
    assert_eq!(game.news_after(30), "salvo 1: 2=B7");
}

#[test]
fn nobody_stops_the_clock_against_a_person_by_leaving() {
    let mut game = rolled(in_a_room(curuk(60), false));
    (1..=2).for_each(|seat| game.set_away(seat, true));
    game.wait(20);
    game.detach(1);
    assert_eq!(game.news_after(40), "forfeited 1 clock; ended");

    let mut game = rolled(in_a_room(curuk(60), true));
    game.set_away(2, true);
    assert!(!game.status().stopped, "a person gains nothing by sitting down as a bot");
}

#[test]
fn outside_a_room_a_bot_does_not_wait_for_ever_for_a_node_that_has_vanished() {
    let mut game = rolled(with_a_bot(curuk(LONG_GRACE)));
    game.detach(1);
    assert_eq!(game.news_after(GRACE), "forfeited 1 away; ended");
}

#[test]
fn skipping_a_fleet_whose_reports_cannot_come_is_refused() {
    let mut game = TestTable::started(battleship(3, 0));
    game.fire(&[1, 2]);
    game.set_away(3, true);
    game.detach(2);
    assert_eq!(game.steer(Steer::Skip(name(2))).unwrap_err().code(), "fleetOffline");
    game.steer(Steer::Skip(name(3))).unwrap();
    assert_eq!(game.steer(Steer::Skip(name(2))), Err(CommandRefusal::Offline("Bo".into())));
    game.detach(3);
    game.send_in_vain(1, Command::Skip(v1::Skip { round: 1, seat: 3 }));
    assert_eq!(game.news(), "skipped 3; salvo 1: 1=B7 2=B7");
}

#[test]
fn time_runs_while_any_person_is_at_the_board_or_the_creator_is_not_away() {
    let mut game = TestTable::started(battleship(3, 30));
    game.set_away(1, true);
    game.set_away(2, true);
    assert!(!game.status().stopped);
    game.detach(3);
    assert!(game.status().stopped);
    game.detach(1);
    assert!(!game.status().stopped);
    game.come_back(1);
    assert_eq!(game.status().away, ["Bo"]);
}

#[test]
fn being_away_costs_no_seat_and_cannot_put_off_the_audit() {
    let mut game = TestTable::started(battleship(2, 0));
    game.set_away(2, true);
    assert!(!game.table.status_is_implied());
    assert_eq!(game.table.next_deadline(), None);
    game.set_away(1, true);
    game.send(2, resign());
    assert_eq!(game.news_after(GRACE), "closed");
}

#[test]
fn a_game_without_a_clock_is_never_lost_on_time() {
    let game = rolled(TestTable::started(curuk(NO_CLOCK_SECONDS)));
    assert_eq!((game.status().waiting_for, game.table.next_deadline()), (vec!["Ana".into()], None));
}

#[test]
fn the_powers_of_a_creator_who_resigns_pass_to_the_person_online_who_came_first() {
    let mut game = with_a_bot(battleship(5, 0));
    assert_eq!(game.status().steering, "Ana");
    game.detach(3);
    game.table.take_presence_news();
    game.send(1, resign());
    assert_eq!((game.status().steering, game.table.take_presence_news()), ("Di".into(), true));
    assert_eq!(
        [1, 2, 5].map(|seat| game.refusal(seat, pause(true))),
        [const { CommandRefusal::NotSteering }; 3]
    );
    game.send(4, Command::Skip(v1::Skip { round: 1, seat: 5 }));

    game.restart_after(1);
    [1, 2, 5].into_iter().for_each(|seat| game.come_back(seat));
    assert_eq!(game.status().steering, "Ed");
}

#[test]
fn the_powers_are_lent_after_two_minutes_offline_until_the_creator_is_back() {
    let mut game = TestTable::started(v1::Settings { grace_seconds: LONG_GRACE, ..battleship(3, 0) });
    game.pause(true);
    game.detach(1);
    game.wait(119);
    assert_eq!(game.refusal(2, pause(false)), CommandRefusal::NotSteering);
    game.wait(1);
    assert_eq!(game.status().steering, "Bo");
    game.send(2, pause(false));
    game.come_back(1);
    assert_eq!(
        (game.status().steering, game.refusal(2, pause(true))),
        ("Ana".into(), CommandRefusal::NotSteering)
    );
}

#[test]
fn a_pause_lapses_by_the_absence_of_whoever_asked_for_it() {
    let mut game = TestTable::started(battleship(3, 0));
    game.send(1, resign());
    game.detach(1);
    game.send(2, pause(true));
    game.restart_after(1);
    (2..=3).for_each(|seat| game.come_back(seat));
    game.wait(WEEK);
    game.detach(2);
    assert_eq!(game.news_after(3600), "resumed");
}

#[test]
fn the_status_says_for_how_long_each_fleet_has_been_waited_for() {
    let mut game = TestTable::started(battleship(4, 0));
    game.fire(&[1, 2]);
    game.wait(30);
    game.detach(2);
    game.detach(3);
    game.wait(12);
    let waits: Vec<_> = game.status().waits.into_iter().map(|wait| (wait.fleet, wait.ms)).collect();
    assert_eq!(waits, [("Bo".into(), 12_000), ("Cy".into(), 42_000), ("Di".into(), 42_000)]);
}
