//! Turn limits, the grace period, and the creator's pause and skip.

use std::time::Duration;

use broadside_coordinator::table::CommandRefusal;
use broadside_proto::v1::{self, play_request::Command};

use super::game::TestTable;
use crate::messages::*;

const WEEK: u32 = 7 * 86_400;

fn skip(round: u32, seat: u32) -> Command {
    Command::Skip(v1::Skip { round, seat })
}

#[test]
fn without_a_turn_limit_thinking_never_costs_a_seat() {
    let mut game = TestTable::started(battleship(2, 0));
    game.fire(&[1]);
    assert_eq!(game.table.next_deadline(), None);
    game.wait(WEEK);
    game.fire(&[2]);
    assert_eq!(game.news(), "salvo 1: 1=B7 2=B7");
}

#[test]
fn who_has_not_fired_in_time_passes() {
    let mut game = TestTable::started(battleship(3, 30));
    game.wait(10);
    game.fire(&[2]);
    assert_eq!(game.status().turn_ms_left, Some(20_000));
    assert_eq!(game.news_after(20), "salvo 1: 2=B7");
    assert_eq!(game.refusal(1, fire(1, "B7")), CommandRefusal::NoShotsDue(1));
    game.wait(5);
    game.report(&[1, 2, 3], &[]);
    assert_eq!(game.news_after(30), "salvo 2:");
}

#[test]
fn a_shot_after_the_deadline_is_late_even_before_the_tick() {
    let mut game = TestTable::started(battleship(2, 30));
    game.now += Duration::from_secs(1000);
    assert_eq!(game.refusal(1, fire(1, "B7")), CommandRefusal::NoShotsDue(1));
    assert_eq!(game.news(), "salvo 1:");
    assert_eq!(game.status().grace_ms_left, Some(120_000));
}

#[test]
fn three_passes_in_a_row_forfeit_and_a_shot_starts_the_count_again() {
    let mut game = TestTable::started(battleship(3, 30));
    for round in 1..=6 {
        game.fire(if round == 3 { &[1, 2, 3] } else { &[1, 2] });
        match round {
            3 => {}
            5 => game.send(1, skip(5, 3)),
            _ => game.wait(30),
        }
        game.news();
        game.report(&[1, 2, 3], &[]);
        let forfeit = if round == 6 { "; forfeited 3 passed" } else { "" };
        assert_eq!(game.news(), format!("reports {round}: 1 2 3{forfeit}"));
    }
}

#[test]
fn the_third_pass_forfeits_everybody_alike_unless_its_reports_end_the_game() {
    for (afloat, sunk, ending) in [
        (&[1, 2][..], &[][..], "reports 3: 1 2; forfeited 1 passed; forfeited 2 passed; ended"),
        (&[1], &[2], "reports 3: 1 2=sunk; ended"),
    ] {
        let mut game = TestTable::started(battleship(2, 30));
        for _ in 0..2 {
            game.wait(30);
            game.report(&[1, 2], &[]);
        }
        assert_eq!(game.news_after(30), "salvo 3:");
        game.report(afloat, sunk);
        assert_eq!(game.news(), ending);
    }
}

#[test]
fn the_creator_skips_only_a_seat_that_has_not_fired() {
    let mut game = TestTable::started(battleship(3, 0));
    game.fire(&[2]);
    assert_eq!(game.refusal(2, skip(1, 3)), CommandRefusal::NotSteering);
    assert_eq!(game.refusal(1, skip(1, 2)).to_string(), "Bo has already fired");
    assert_eq!(game.refusal(1, skip(2, 3)), CommandRefusal::NoShotsDue(2));
    game.send(1, skip(1, 3));
    game.send_in_vain(1, skip(1, 3));
    assert_eq!(game.refusal(3, fire(1, "A1")), CommandRefusal::Skipped(1));
    game.fire(&[1]);
    game.report(&[1, 2, 3], &[]);
    assert_eq!(game.news(), "skipped 3; salvo 1: 1=B7 2=B7; reports 1: 1 2 3");
    game.fire(&[3]);
}

#[test]
fn a_node_that_vanishes_before_its_shot_forfeits_after_the_grace_period() {
    let mut game = TestTable::started(battleship(3, 0));
    game.fire(&[1, 2]);
    game.wait(500);
    game.detach(3);
    let status = game.status();
    assert_eq!((status.waiting_for, status.offline), (vec!["Cy".into()], vec!["Cy".into()]));
    assert_eq!(status.grace_ms_left, Some(120_000));
    assert_eq!(game.news_after(GRACE), "forfeited 3 away; salvo 1: 1=B7 2=B7");
}

#[test]
fn coming_back_ends_the_grace_period() {
    let mut game = TestTable::started(battleship(2, 0));
    game.detach(2);
    game.wait(GRACE - 1);
    game.come_back(2);
    assert_eq!(game.table.next_deadline(), None);
    game.detach(2);
    assert_eq!(game.news_after(GRACE), "forfeited 2 away; ended");
}

#[test]
fn a_report_is_owed_from_the_salvo_however_often_the_node_reconnects() {
    let mut game = TestTable::started(battleship(3, 0));
    game.wait(500);
    game.fire(&[1, 2, 3]);
    game.report(&[1, 2], &[]);
    game.wait(100);
    game.detach(3);
    game.come_back(3);
    game.detach(3);
    assert_eq!(game.news_after(20), "forfeited 3 away; reports 1: 1 2");
}

#[test]
fn seats_whose_grace_ends_together_all_forfeit() {
    let mut game = TestTable::started(battleship(2, 0));
    game.fire(&[1, 2]);
    assert_eq!(game.news_after(GRACE), "forfeited 1 away; forfeited 2 away; reports 1:; ended; closed");
}

#[test]
fn a_seat_that_was_offline_in_the_lobby_gets_its_grace_from_the_start() {
    let mut game = TestTable::created(battleship(2, 0));
    game.attach(join(2)).unwrap();
    game.send(2, commit(2));
    game.detach(2);
    game.wait(500);
    game.send(1, commit(1));
    assert_eq!(game.news_after(GRACE), "forfeited 2 away; ended");
}

#[test]
fn a_pause_holds_every_deadline_but_not_the_play() {
    let mut game = TestTable::started(battleship(3, 100));
    game.detach(3);
    game.wait(40);
    assert_eq!(game.refusal(2, Command::Pause(v1::Paused { paused: true })), CommandRefusal::NotSteering);
    game.pause(true);
    game.send_in_vain(1, Command::Pause(v1::Paused { paused: true }));
    game.wait(WEEK);
    game.fire(&[1, 2]);
    let status = game.status();
    assert_eq!(
        (status.stopped, status.turn_ms_left, status.grace_ms_left),
        (true, Some(60_000), Some(80_000))
    );
    game.pause(false);
    assert_eq!(game.news(), "paused; resumed");
    assert_eq!(game.news_after(60), "salvo 1: 1=B7 2=B7");
    assert_eq!(game.news_after(20), "forfeited 3 away");
}

#[test]
fn a_pause_lapses_when_the_creator_has_been_gone_for_an_hour() {
    let mut game = TestTable::started(battleship(2, 0));
    game.pause(true);
    game.wait(WEEK);
    game.detach(1);
    assert_eq!(game.news_after(3600), "resumed");
    assert_eq!(game.news_after(GRACE), "forfeited 1 away; ended");
}

#[test]
fn a_creator_who_pauses_and_never_opens_cannot_put_off_the_audit() {
    let mut game = TestTable::started(battleship(2, 0));
    game.pause(true);
    game.send(2, Command::Resign(v1::Resign {}));
    assert_eq!(game.news(), "paused; forfeited 2 resigned; ended");
    assert_eq!(game.news_after(GRACE), "closed");
}

#[test]
fn a_game_can_be_paused_200_times() {
    let mut game = TestTable::started(battleship(2, 0));
    for _ in 0..200 {
        game.pause(true);
        game.pause(false);
    }
    assert_eq!(game.refusal(1, Command::Pause(v1::Paused { paused: true })), CommandRefusal::TooManyPauses);
}

#[test]
fn with_nobody_online_no_time_runs_and_the_first_one_back_renews_it() {
    let mut game = TestTable::started(battleship(2, 200));
    game.detach(2);
    game.wait(100);
    game.detach(1);
    game.wait(WEEK);
    assert!(game.status().stopped);
    game.come_back(1);
    assert_eq!(game.status().turn_ms_left, Some(200_000));
    assert_eq!(game.news_after(GRACE), "forfeited 2 away; ended");
}

#[test]
fn a_restart_renews_every_deadline_and_keeps_a_pause() {
    let mut game = TestTable::started(battleship(2, 30));
    game.wait(29);
    game.restart_after(20);
    game.wait(WEEK);
    game.come_back(2);
    assert_eq!(game.news_after(30), "salvo 1:");

    game.come_back(1);
    game.pause(true);
    game.restart_after(20);
    game.come_back(1);
    assert_eq!(game.table.next_deadline(), None);
}
