//! The two barriers of a round.

use broadside_coordinator::table::CommandRefusal;
use broadside_proto::v1::{self, play_request::Command, settings::Kind};

use super::game::TestTable;
use crate::messages::*;

#[test]
fn ten_shots_give_the_same_log_in_any_order() {
    let logs = [[1, 2, 3, 4, 5, 6, 7, 8, 9, 10], [7, 10, 2, 9, 1, 4, 8, 3, 6, 5]].map(|order| {
        let mut game = TestTable::started(battleship(10, 0));
        for seat in order {
            assert_eq!(game.news(), "");
            game.send(seat, fire(1, &format!("z{seat}")));
        }
        assert_eq!(game.news(), "salvo 1: 1=Z1 2=Z2 3=Z3 4=Z4 5=Z5 6=Z6 7=Z7 8=Z8 9=Z9 10=Z10");
        game.report(&order, &[]);
        game.log()
    });
    assert_eq!(logs[0], logs[1]);
}

#[test]
fn a_resend_changes_nothing_and_a_second_or_late_shot_is_refused() {
    let mut game = TestTable::started(battleship(2, 0));
    assert_eq!(game.refusal(1, fire(2, "B7")), CommandRefusal::NoShotsDue(2));
    assert_eq!(game.refusal(1, fire(0, "B7")), CommandRefusal::NoShotsDue(0));
    game.fire(&[1]);
    game.send_in_vain(1, fire(1, " b7"));
    assert_eq!(game.refusal(1, fire(1, "B8")), CommandRefusal::SecondShot(1));
    game.fire(&[2]);
    game.send_in_vain(1, fire(1, "B7"));
    assert_eq!(game.refusal(1, fire(2, "B7")), CommandRefusal::NoShotsDue(2));
    game.report(&[1, 2], &[]);
    game.send_in_vain(1, fire(1, "B7"));
    assert_eq!(game.refusal(1, fire(1, "B8")), CommandRefusal::NoShotsDue(1));
    assert_eq!(game.news(), "salvo 1: 1=B7 2=B7; reports 1: 1 2");
    assert_eq!(game.status().waiting_for, ["Ana", "Bo"]);
}

#[test]
fn reports_have_one_length_and_one_version() {
    let mut game = TestTable::started(battleship(3, 0));
    assert_eq!(game.refusal(1, report(1, 3, true)), CommandRefusal::NoReportsDue(1));
    game.fire(&[1, 2, 3]);
    assert_eq!(game.refusal(1, report(1, 2, true)).to_string(), "the sealed reports must be 40 bytes long");
    game.report(&[1], &[]);
    game.send_in_vain(1, report(1, 3, true));
    assert_eq!(game.refusal(1, report(1, 3, false)), CommandRefusal::Changed("report"));
    game.report(&[2], &[3]);
    game.send_in_vain(3, report(1, 3, false));
    assert_eq!(game.refusal(3, fire(2, "A1")).to_string(), "Cy is out of the game");
}

#[test]
fn a_report_that_crosses_its_seats_resignation_is_dropped_in_silence() {
    let mut game = TestTable::started(battleship(2, 0));
    game.fire(&[1, 2]);
    game.send(2, Command::Resign(v1::Resign {}));
    game.send_in_vain(2, report(1, 2, true));
    game.report(&[1], &[]);
    assert_eq!(game.table.phase(), v1::Phase::Opening);
    game.send_in_vain(2, report(1, 2, true));
}

#[test]
fn the_log_implies_the_status_of_a_fresh_round_alone() {
    let is_implied_after = |settings, change: fn(&mut TestTable)| {
        let mut game = TestTable::started(settings);
        change(&mut game);
        game.table.status_is_implied()
    };
    let untimed = battleship(3, 0);
    assert!(is_implied_after(untimed, |_| {}));
    assert!(is_implied_after(untimed, |game| {
        game.fire(&[1, 2, 3]);
        game.report(&[1, 2], &[3]);
    }));
    assert!(!is_implied_after(untimed, |game| game.fire(&[2])));
    assert!(!is_implied_after(untimed, |game| game.fire(&[1, 2, 3])));
    assert!(!is_implied_after(untimed, |game| game.detach(2)));
    assert!(!is_implied_after(untimed, |game| game.pause(true)));
    assert!(!is_implied_after(battleship(3, 30), |_| {}));
    assert!(!is_implied_after(curuk(60), |_| {}));
}

#[test]
fn a_pending_shot_shows_only_as_who_has_fired() {
    let mut game = TestTable::started(battleship(2, 0));
    game.send(1, fire(1, "Q17"));
    assert_eq!(game.status().waiting_for, ["Bo"]);
    assert_eq!(game.news(), "");
    let everything = format!("{:?} {:?}", game.table.describe(game.now), game.table);
    assert!(!everything.contains("Q17") && !everything.contains("token"), "{everything}");
    let stored: Vec<u8> =
        game.records.iter().flat_map(|record| [&record.entry[..], &record.private].concat()).collect();
    assert!(!String::from_utf8_lossy(&stored).contains("token"));
}

#[test]
fn the_last_fleets_may_sink_together() {
    let mut game = TestTable::started(battleship(2, 0));
    game.fire(&[1, 2]);
    game.report(&[], &[1, 2]);
    assert_eq!(game.news(), "salvo 1: 1=B7 2=B7; reports 1: 1=sunk 2=sunk; ended");
    assert_eq!(game.refusal(1, fire(2, "A1")), CommandRefusal::Over);
    assert_eq!(game.status().round, 1);
}

#[test]
fn the_game_ends_after_its_last_round() {
    let kind = Kind::Battleship(v1::BattleshipSettings { side: 7, max_rounds: 2, turn_seconds: 0 });
    let mut game = TestTable::started(v1::Settings { kind: Some(kind), ..battleship(2, 0) });
    for ending in ["reports 1: 1 2", "reports 2: 1 2; ended"] {
        game.fire(&[1, 2]);
        game.news();
        game.report(&[1, 2], &[]);
        assert_eq!(game.news(), ending);
    }
}

#[test]
fn a_forfeit_discards_a_pending_shot_and_may_complete_the_salvo() {
    let mut game = TestTable::started(battleship(4, 0));
    game.fire(&[1, 2, 3]);
    game.send(3, resign());
    game.send_in_vain(3, resign());
    game.send(1, Command::Drop(removal(4)));
    game.send_in_vain(1, Command::Drop(removal(4)));
    assert_eq!(game.news(), "forfeited 3 resigned; forfeited 4 dropped; salvo 1: 1=B7 2=B7");
    assert_eq!(game.refusal(2, Command::Drop(removal(1))), CommandRefusal::NotSteering);
    assert_eq!(game.refusal(1, Command::Drop(removal(3))).to_string(), "Cy is out of the game");
}

#[test]
fn a_forfeit_among_the_shots_ends_the_game_at_once() {
    let mut game = TestTable::started(battleship(2, 0));
    game.fire(&[1]);
    game.send(2, resign());
    assert_eq!(game.news(), "forfeited 2 resigned; ended");
}

#[test]
fn a_forfeit_among_the_reports_lets_the_round_finish() {
    let mut game = TestTable::started(battleship(2, 0));
    game.fire(&[1, 2]);
    game.report(&[2], &[]);
    game.send(2, resign());
    assert_eq!(game.news(), "salvo 1: 1=B7 2=B7; forfeited 2 resigned");
    game.report(&[], &[1]);
    assert_eq!(game.news(), "reports 1: 1=sunk; ended");
}

#[test]
fn after_a_restart_what_was_pending_is_owed_again() {
    let mut game = TestTable::started(battleship(2, 0));
    game.fire(&[1, 2]);
    game.report(&[1], &[]);
    game.restart_after(5);
    assert_eq!(game.status().waiting_for, ["Ana", "Bo"]);
    game.come_back(1);
    game.come_back(2);
    game.send_in_vain(1, fire(1, "B7"));
    game.report(&[1, 2], &[]);
    assert_eq!(game.news(), "salvo 1: 1=B7 2=B7; reports 1: 1 2");
}
