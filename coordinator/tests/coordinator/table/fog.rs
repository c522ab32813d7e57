//! A storm, and those who are absent from it.

use broadside_coordinator::{
    Steer,
    table::{CommandRefusal, Effect},
};
use broadside_proto::v1::{self, play_request::Command};

use super::game::TestTable;
use crate::messages::*;

fn late(round: u32, afloat: bool) -> Command {
    Command::Report(v1::Report { round, afloat, sealed: vec![7; 2 * 29 + 10].into() })
}

impl TestTable {
    fn play_rounds(&mut self, rounds: u32, seats: &[u32]) {
        for _ in 0..rounds {
            self.fire(seats);
            self.report(seats, &[]);
        }
        self.news();
    }
}

/// So many rounds have landed without Cy, who is offline.
fn with_cy_in_fog(rounds: u32) -> TestTable {
    let mut game = TestTable::started(storm(3, 0));
    game.detach(3);
    assert_eq!(game.news_after(10), "fogged 3");
    game.play_rounds(rounds, &[1, 2]);
    game
}

#[test]
fn an_action_is_any_short_text_and_is_released_as_it_came() {
    let mut game = TestTable::started(storm(2, 0));
    for text in ["", "A1\nB1", "é", &"x".repeat(33)] {
        assert_eq!(game.refusal(1, fire(1, text)), CommandRefusal::NoAction);
    }
    game.send(1, fire(1, "strike B7"));
    game.send(2, fire(1, " what? "));
    assert_eq!(game.news(), "salvo 1: 1=strike B7 2= what? ");
    game.restart_after(1);
    game.come_back(2);
    game.send_in_vain(2, fire(1, " what? "));
}

#[test]
fn a_fleet_in_fog_reports_what_it_missed_in_order_also_across_a_restart() {
    let mut game = with_cy_in_fog(2);
    game.come_back(3);
    assert_eq!(game.refusal(3, fire(3, "B7")), CommandRefusal::InFog("Cy".into()));
    assert_eq!(game.refusal(3, late(2, true)), CommandRefusal::NoReportsDue(2));
    game.send(3, late(1, true));
    game.restart_after(1);
    [1, 2, 3].into_iter().for_each(|seat| game.come_back(seat));
    game.send_in_vain(3, late(1, false));
    assert_eq!(game.status().waiting_for, ["Ana", "Bo"]);
    game.send(3, late(2, true));
    assert_eq!(game.news(), "late 1: 3; late 2: 3; lifted 3");
    assert_eq!(game.status().waiting_for, ["Ana", "Bo", "Cy"]);
}

#[test]
fn a_salvo_that_is_out_does_not_wait_for_a_fleet_that_is_catching_up() {
    let mut game = with_cy_in_fog(1);
    game.fire(&[1, 2]);
    game.come_back(3);
    game.send(3, late(1, true));
    game.report(&[1, 2], &[]);
    game.fire(&[1, 2]);
    game.send(3, late(2, true));
    game.report(&[3, 1, 2], &[]);
    assert_eq!(
        game.news(),
        "salvo 2: 1=B7 2=B7; late 1: 3; reports 2: 1 2; salvo 3: 1=B7 2=B7; late 2: 3; lifted 3; reports 3: 1 2 3"
    );
}

#[test]
fn a_pick_stands_and_withholding_reports_costs_the_next_round_from_the_second_time() {
    let mut game = TestTable::started(storm(3, 0));
    for (round, lifted) in [(1, "lifted 3"), (2, "lifted 3 to sit out")] {
        game.fire(&[1, 2, 3]);
        game.report(&[1, 2], &[]);
        assert_eq!(game.news_after(10), format!("fogged 3; reports {round}: 1 2"));
        game.send(3, late(round, true));
        assert!(game.news().ends_with(lifted));
    }
    assert_eq!(game.refusal(3, fire(3, "B7")), CommandRefusal::Skipped(3));
}

#[test]
fn a_skip_puts_a_missing_fleet_in_fog_at_once() {
    let mut game = TestTable::started(storm(3, 0));
    game.fire(&[3]);
    game.detach(3);
    assert_eq!(
        [(); 2].map(|()| game.steer(Steer::Skip(name(3)))),
        [Ok(Effect::Advanced), Ok(Effect::Nothing)]
    );
    game.fire(&[1, 2]);
    game.report(&[1], &[]);
    assert_eq!(game.steer(Steer::Skip(name(2))), Ok(Effect::Advanced));
    assert_eq!(game.news(), "fogged 3; salvo 1: 1=B7 2=B7 3=B7; fogged 2; reports 1: 1");
}

#[test]
fn a_fleet_that_sank_in_fog_returns_as_a_ghost() {
    let mut game = with_cy_in_fog(3);
    game.come_back(3);
    game.send(3, late(1, false));
    assert_eq!(game.refusal(3, late(2, true)), CommandRefusal::NoReportsDue(2));
    game.fire(&[3, 1, 2]);
    assert_eq!(game.news(), "late 1: 3=sunk; lifted 3; salvo 4: 1=B7 2=B7 3=B7");
}

#[test]
fn somebody_who_is_away_is_waited_for_once_and_so_is_their_sleeping_phone() {
    let mut game = TestTable::started(storm(3, 0));
    game.fire(&[1, 2]);
    game.set_away(3, true);
    assert_eq!(game.news_after(10), "salvo 1: 1=B7 2=B7 3 unawaited");
    game.report(&[1, 2, 3], &[]);
    assert_eq!(game.status().unawaited, ["Cy"]);
    game.set_away(3, false);
    game.fire(&[1, 2]);
    game.set_away(3, true);
    assert_eq!(game.news_after(10), "salvo 2: 1=B7 2=B7 3 unawaited");
    game.report(&[1, 2], &[]);
    assert_eq!(game.news_after(2), "fogged 3; reports 2: 1 2");
}

#[test]
fn three_passes_forfeit_nothing_and_end_the_waiting_until_the_player_is_back() {
    let mut game = TestTable::started(storm(3, 20));
    for round in 1..=3 {
        game.fire(&[1, 2]);
        assert_eq!(game.news_after(20), format!("salvo {round}: 1=B7 2=B7"));
        game.report(&[1, 2, 3], &[]);
    }
    assert_eq!(game.status().waiting_for, ["Ana", "Bo"]);
    game.come_back(3);
    assert_eq!(game.status().waiting_for, ["Ana", "Bo", "Cy"]);
}

#[test]
fn a_fleet_that_returns_has_no_time_limit_though_only_a_ghost_was_waited_for() {
    let mut game = with_cy_in_fog(0);
    game.fire(&[1, 2]);
    game.report(&[1], &[2]);
    game.fire(&[1]);
    game.come_back(3);
    game.send(3, late(1, true));
    game.wait(1000);
    assert_eq!(game.status().waiting_for, ["Bo", "Cy"]);
}

/// Only these seats are people.
fn among_bots(people: &[u32]) -> TestTable {
    let mut game = TestTable::reserved(&broadside_coordinator::Reservation {
        settings: storm(3, 20),
        seats: Vec::new(),
        listed: false,
    });
    for seat in 1..=3 {
        let mut hello = join(seat);
        hello.join.as_mut().unwrap().bot = !people.contains(&seat);
        game.attach(hello).unwrap();
    }
    game.start()
}

#[test]
fn bots_do_not_finish_the_game_of_a_person_who_is_gone() {
    let mut game = among_bots(&[3]);
    game.fire(&[1, 2]);
    game.detach(3);
    game.wait(10 * GRACE);
    assert_eq!((game.news(), game.status().stopped), ("fogged 3".into(), true));
    game.come_back(3);
    assert_eq!(game.news_after(20), "salvo 1: 1=B7 2=B7");

    let mut game = among_bots(&[]);
    game.fire(&[1, 2]);
    game.detach(3);
    assert_eq!(game.news_after(10), "fogged 3; salvo 1: 1=B7 2=B7");
}

#[test]
fn with_one_seat_left_in_sight_the_fleets_in_fog_forfeit_after_the_grace_period() {
    let mut game = with_cy_in_fog(1);
    game.wait(10 * GRACE);
    game.detach(2);
    assert_eq!(game.news_after(10), "fogged 2");
    assert_eq!(game.news_after(GRACE), "forfeited 2 away; forfeited 3 away; ended");
}

#[test]
fn the_end_waits_the_grace_period_for_a_fleet_in_fog_unless_that_is_cut_short() {
    let mut game = with_cy_in_fog(12);
    assert_eq!(game.status().waiting_for, ["Cy"]);
    assert_eq!(game.refusal(1, fire(13, "B7")), CommandRefusal::NoShotsDue(13));
    assert_eq!(game.news_after(GRACE), "forfeited 3 away; ended");

    let mut game = with_cy_in_fog(12);
    assert_eq!(game.steer(Steer::Skip(name(3))), Ok(Effect::Nothing), "it was meant for the last round");
    assert_eq!(game.steer(Steer::Drop(name(3))), Ok(Effect::Advanced));
    assert!(game.news().ends_with("; ended"));

    let mut game = with_cy_in_fog(12);
    game.come_back(3);
    (1..=12).for_each(|round| game.send(3, late(round, true)));
    assert!(game.news().ends_with("late 12: 3; lifted 3; ended"));
}

#[test]
fn a_double_skip_does_no_more_than_one() {
    let mut game = TestTable::started(storm(3, 0));
    game.fire(&[1, 2]);
    assert_eq!(
        [(); 2].map(|()| game.steer(Steer::Skip(name(3)))),
        [Ok(Effect::Advanced), Ok(Effect::Nothing)]
    );
    assert_eq!(game.news(), "skipped 3; salvo 1: 1=B7 2=B7");
    game.report(&[1, 2], &[]);
    assert_eq!(game.news_after(2), "fogged 3; reports 1: 1 2");
}

#[test]
fn a_skip_leaves_their_shot_to_those_whom_a_standing_table_needs() {
    let mut game = TestTable::started(storm(2, 0));
    for _ in 0..3 {
        [1, 2].into_iter().for_each(|seat| _ = game.steer(Steer::Skip(name(seat))).unwrap());
        game.report(&[1, 2], &[]);
    }
    game.news();
    assert_eq!([1, 2].map(|seat| game.steer(Steer::Skip(name(seat)))), [const { Ok(Effect::Nothing) }; 2]);
    game.fire(&[1]);
    assert_eq!(game.news(), "salvo 4: 1=B7 2 unawaited");
}

#[test]
fn nobody_is_told_to_sit_out_a_round_in_which_they_have_fired() {
    let mut game = TestTable::started(storm(3, 0));
    game.fire(&[3]);
    for _ in 0..2 {
        game.detach(3);
        game.steer(Steer::Skip(name(3))).unwrap();
        game.come_back(3);
        assert_eq!(game.news(), "fogged 3; lifted 3");
    }
}

#[test]
fn a_resignation_from_the_fog_waits_a_moment_for_the_reports() {
    let mut game = with_cy_in_fog(1);
    game.come_back(3);
    game.send(3, resign());
    assert_eq!(game.news_after(10), "forfeited 3 resigned");

    let mut game = with_cy_in_fog(1);
    game.come_back(3);
    game.send(3, resign());
    game.send(3, late(1, true));
    assert_eq!(game.news(), "late 1: 3; lifted 3; forfeited 3 resigned");
}
