//! Volleys and ghosts.

use broadside_coordinator::{
    Steer,
    table::{CommandRefusal, Effect, HelloError},
};
use broadside_proto::{
    PROTOCOL,
    v1::{self, settings::Kind},
};

use super::game::TestTable;
use crate::messages::*;

fn party(turn_seconds: u32) -> v1::Settings {
    let game = v1::VolleySettings { side: 26, max_rounds: 1352, turn_seconds, shots: 2, party: true };
    v1::Settings { players: 3, grace_seconds: GRACE, kind: Some(Kind::Volleys(game)) }
}

/// Round 2 is open.
fn with_a_ghost_at_seat_3(turn_seconds: u32) -> TestTable {
    let mut game = TestTable::started(party(turn_seconds));
    game.fire(&[1, 2, 3]);
    game.report(&[1, 2], &[3]);
    game.news();
    game
}

#[test]
fn a_node_of_version_1_is_refused_before_it_takes_a_seat() {
    let mut game = TestTable::created(party(0));
    assert_eq!(
        game.step(|table, now| table.attach(&join(2), PROTOCOL, now)),
        Err(HelloError::NodeTooOld(code()))
    );
    assert_eq!(game.news(), "");
}

#[test]
fn a_volley_is_checked_and_final_and_may_be_sent_again_after_a_restart() {
    let mut game = TestTable::started(party(0));
    assert_eq!(game.refusal(1, fire(1, "A1 B1 C1")), CommandRefusal::TooManyShots(2));
    assert_eq!(game.refusal(1, fire(1, "A1 a01")), CommandRefusal::RepeatedCell("A1".into()));
    assert_eq!(game.refusal(1, fire(1, " ")).code(), "badCell");
    game.send(1, fire(1, "c7  b7"));
    for other in ["B7 C7", "C7"] {
        assert_eq!(game.refusal(1, fire(1, other)), CommandRefusal::SecondShot(1));
    }
    game.fire(&[2, 3]);
    assert_eq!(game.news(), "salvo 1: 1=C7 1=B7 2=B7 3=B7");
    game.restart_after(1);
    game.come_back(1);
    game.send_in_vain(1, fire(1, "C7 B7"));
    assert_eq!(game.refusal(1, fire(1, "C7")), CommandRefusal::NoShotsDue(1));
    assert_eq!(game.refusal(1, report(1, 3, true)).to_string(), "the sealed reports must be 43 bytes long");
}

#[test]
fn a_ghost_is_waited_for_and_gets_each_salvo_at_once_but_owes_no_reports() {
    let mut game = with_a_ghost_at_seat_3(0);
    game.open(3);
    game.fire(&[1, 2]);
    assert_eq!(game.status().waiting_for, ["Cy"]);
    game.fire(&[3]);
    assert_eq!(game.table.idle_seats().count(), 0);
    game.report(&[1, 2], &[]);
    assert_eq!(game.news(), "deposited 3; salvo 2: 1=B7 2=B7 3=B7; reports 2: 1 2");
}

#[test]
fn without_a_turn_limit_a_ghost_passes_30_seconds_after_the_last_fleet_afloat_has_fired() {
    let mut game = with_a_ghost_at_seat_3(0);
    game.fire(&[1]);
    game.wait(1000);
    assert_eq!(game.status().turn_ms_left, None);
    game.fire(&[2]);
    assert_eq!(game.status().turn_ms_left, Some(30_000));
    game.pause(true);
    game.wait(1000);
    game.pause(false);
    assert_eq!(game.news_after(30), "salvo 2: 1=B7 2=B7");
}

#[test]
fn after_three_passes_no_round_waits_for_a_ghost_until_it_fires_again() {
    let mut game = with_a_ghost_at_seat_3(50);
    for round in 2..=4 {
        game.fire(&[1, 2]);
        assert_eq!(game.news_after(50), format!("salvo {round}: 1=B7 2=B7"));
        game.report(&[1, 2], &[]);
    }
    game.restart_after(1);
    [1, 2, 3].into_iter().for_each(|seat| game.come_back(seat));
    game.fire(&[1, 2]);
    assert_eq!(game.news(), "reports 4: 1 2; salvo 5: 1=B7 2=B7");
    game.report(&[1, 2], &[]);
    game.fire(&[3, 1, 2]);
    game.report(&[1, 2], &[]);
    assert_eq!(game.status().waiting_for, ["Ana", "Bo", "Cy"]);
}

#[test]
fn a_ghost_that_goes_offline_is_not_waited_for_and_never_forfeits() {
    let mut game = with_a_ghost_at_seat_3(0);
    game.fire(&[1, 2]);
    game.detach(3);
    game.report(&[1, 2], &[]);
    game.wait(10 * GRACE);
    game.come_back(3);
    game.fire(&[3]);
    game.detach(3);
    game.fire(&[1, 2]);
    assert_eq!(game.news(), "salvo 2: 1=B7 2=B7; reports 2: 1 2; salvo 3: 1=B7 2=B7 3=B7");
}

#[test]
fn a_ghost_who_is_away_is_waited_for_once_and_only_as_long_as_a_reload_takes() {
    let mut game = with_a_ghost_at_seat_3(50);
    game.fire(&[1, 2]);
    game.set_away(3, true);
    assert_eq!(game.news_after(5), "salvo 2: 1=B7 2=B7");
    game.report(&[1, 2], &[]);
    game.fire(&[1, 2]);
    assert_eq!(game.news(), "reports 2: 1 2; salvo 3: 1=B7 2=B7");
    game.report(&[1, 2], &[]);
    game.set_away(3, false);
    game.fire(&[1, 2]);
    assert_eq!(game.news_after(50), "salvo 4: 1=B7 2=B7");
}

#[test]
fn a_ghost_can_be_skipped_and_fires_no_more_once_it_has_resigned() {
    let mut game = with_a_ghost_at_seat_3(0);
    assert_eq!(game.steer(Steer::Skip(name(3))), Ok(Effect::Advanced));
    game.fire(&[1, 2]);
    game.report(&[1, 2], &[]);
    game.fire(&[3]);
    game.send(3, resign());
    assert_eq!(game.refusal(3, fire(3, "B7")), CommandRefusal::Out("Cy".into()));
    game.fire(&[1, 2]);
    assert_eq!(
        game.news(),
        "skipped 3; salvo 2: 1=B7 2=B7; reports 2: 1 2; forfeited 3 resigned; salvo 3: 1=B7 2=B7"
    );
}

#[test]
fn ghosts_do_not_keep_a_game_going() {
    let mut game = with_a_ghost_at_seat_3(0);
    game.send(2, resign());
    assert_eq!(game.news(), "forfeited 2 resigned; ended");
}
