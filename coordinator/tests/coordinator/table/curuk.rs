//! Seeds, turns and chess clocks.

use std::time::Duration;

use broadside_coordinator::table::CommandRefusal;
use broadside_proto::{
    chain::{self, Hash},
    v1::{self, entry::Kind, play_request::Command},
};
use prost::Message;

use super::game::TestTable;
use crate::messages::*;

fn last_roll(game: &TestTable) -> Vec<v1::Throw> {
    match v1::Entry::decode(game.log().pop().unwrap()).unwrap().kind {
        Some(Kind::Rolled(roll)) => roll.throws,
        other => panic!("{other:?} is no roll"),
    }
}

/// A game in which these seeds have been revealed.
fn seeded(clock_seconds: u32, seeds: [[u8; 32]; 2]) -> TestTable {
    let mut game = TestTable::created(curuk(clock_seconds));
    game.attach(join(2)).unwrap();
    (1..).zip(seeds).for_each(|(seat, seed)| game.send(seat, commit_to(seat, seed)));
    (1..)
        .zip(seeds)
        .for_each(|(seat, seed)| game.send(seat, Command::Seed(v1::Seeded { seed: seed.into() })));
    assert!(game.news().ends_with("started; seeded 1; seeded 2; rolled"));
    game
}

fn with_any_roll(clock_seconds: u32) -> impl Iterator<Item = TestTable> {
    (0..u16::MAX).map(move |number| {
        let mut seed = [0; 32];
        seed[..2].copy_from_slice(&number.to_be_bytes());
        seeded(clock_seconds, [[1; 32], seed])
    })
}

/// A game in which seat 1 has thrown higher, with the hash that its first move signs.
fn rolled(clock_seconds: u32) -> (TestTable, Hash) {
    let starts =
        |game: &TestTable| last_roll(game).last().is_some_and(|throw| throw.seat_one > throw.seat_two);
    let game = with_any_roll(clock_seconds).find(starts).unwrap();
    let hash = hash_of(&game.log());
    (game, hash)
}

fn play(game: &mut TestTable, seat: u32, ply: u32) -> Command {
    let command = Command::Move(curuk_move(seat, ply, &hash_of(&game.log())));
    game.send(seat, command.clone());
    command
}

#[test]
fn a_tie_is_thrown_again_and_the_higher_throw_moves_first() {
    let game = with_any_roll(60).find(|game| last_roll(game).len() == 2).unwrap();
    let [tie, decisive] = last_roll(&game)[..] else { unreachable!() };
    assert_eq!(tie.seat_one, tie.seat_two);
    assert_eq!(game.status().waiting_for, [if decisive.seat_one > decisive.seat_two { "Ana" } else { "Bo" }]);
}

#[test]
fn a_seed_must_match_its_commitment_and_comes_only_after_both() {
    let mut game = TestTable::created(curuk(60));
    game.send(1, commit(1));
    assert_eq!(game.refusal(1, seed(1)), CommandRefusal::NotStarted);

    let mut game = TestTable::started(curuk(60));
    assert_eq!(game.refusal(1, seed(2)), CommandRefusal::WrongSeed);
    game.send(1, seed(1));
    game.send_in_vain(1, seed(1));
    assert_eq!(game.refusal(1, Command::CallEnd(v1::Ended {})), CommandRefusal::NotRolled);
    assert_eq!(game.refusal(1, Command::Move(curuk_move(1, 1, &[0; 32]))), CommandRefusal::NotRolled);
}

#[test]
fn who_withholds_the_seed_loses_and_no_clock_runs_meanwhile() {
    let mut game = TestTable::started(curuk(60));
    game.send(1, seed(1));
    assert_eq!(game.news_after(GRACE), "forfeited 2 away; ended");
    assert_eq!(game.status().clocks_ms, [60_000, 60_000]);
    game.open(1);
    assert_eq!(game.news(), "opened 1; closed");
}

#[test]
fn turns_alternate_and_each_move_is_stamped() {
    let (mut game, _) = rolled(60);
    game.wait(5);
    play(&mut game, 1, 1);
    game.wait(20);
    assert_eq!(game.status().clocks_ms, [55_000, 40_000]);
    let boast = v1::Moved { clock_ms: 999_999, ..curuk_move(2, 2, &hash_of(&game.log())) };
    game.send(2, Command::Move(boast));
    game.now += Duration::from_millis(1250);
    play(&mut game, 1, 3);
    assert_eq!(game.news(), "moved 1 with 55000 ms; moved 2 with 40000 ms; moved 1 with 53750 ms");
}

#[test]
fn a_move_needs_its_turn_and_its_signature_and_counts_once() {
    let (mut game, roll) = rolled(60);
    assert_eq!(game.refusal(2, Command::Move(curuk_move(2, 1, &roll))), CommandRefusal::NotYourPly(1));
    assert_eq!(game.refusal(1, Command::Move(curuk_move(1, 3, &roll))), CommandRefusal::NotYourPly(3));
    assert_eq!(game.refusal(1, Command::Move(curuk_move(1, 1, &[0; 32]))), CommandRefusal::Signature);
    assert_eq!(game.refusal(1, Command::Move(curuk_move(2, 1, &roll))), CommandRefusal::Signature);
    let first = play(&mut game, 1, 1);
    game.send_in_vain(1, first.clone());
    assert_eq!(game.refusal(1, Command::Move(curuk_move(1, 1, &[0; 32]))), CommandRefusal::Changed("move"));
    play(&mut game, 2, 2);
    play(&mut game, 1, 3);
    game.send_in_vain(1, first);
    assert_eq!(game.status().round, 4);
}

#[test]
fn a_clock_that_runs_out_loses_and_a_pause_stops_it() {
    let (mut game, roll) = rolled(60);
    game.wait(45);
    game.pause(true);
    game.wait(1000);
    game.pause(false);
    assert_eq!(game.news_after(15), "forfeited 1 clock; ended");
    assert_eq!(game.status().clocks_ms, [0, 60_000]);
    assert_eq!(game.refusal(1, Command::Move(curuk_move(1, 1, &roll))), CommandRefusal::Over);
}

#[test]
fn going_offline_does_not_stop_ones_own_clock() {
    let (mut game, _) = rolled(60);
    game.detach(1);
    game.wait(30);
    game.come_back(1);
    assert_eq!(game.news_after(30), "forfeited 1 clock; ended");
}

#[test]
fn a_restart_costs_neither_clock_any_time() {
    let (mut game, _) = rolled(60);
    game.wait(5);
    play(&mut game, 1, 1);
    game.wait(3);
    game.restart_after(20);
    game.come_back(1);
    game.wait(GRACE - 1);
    let status = game.status();
    assert_eq!((status.clocks_ms, status.stopped, status.round), (vec![55_000, 60_000], true, 2));
    game.come_back(2);
    game.wait(2);
    play(&mut game, 2, 2);
    assert_eq!(game.news(), "moved 1 with 55000 ms; moved 2 with 58000 ms");
}

#[test]
fn a_mover_who_does_not_come_back_after_a_restart_forfeits() {
    let (mut game, _) = rolled(60);
    game.restart_after(20);
    game.come_back(2);
    assert_eq!(game.news_after(GRACE), "forfeited 1 away; ended");
}

#[test]
fn either_seat_may_call_the_end() {
    let (mut game, _) = rolled(60);
    game.send(2, Command::CallEnd(v1::Ended {}));
    game.send_in_vain(1, Command::CallEnd(v1::Ended {}));
    game.open(1);
    game.open(2);
    assert_eq!(game.news(), "ended by 2; opened 1; opened 2; closed");
}

#[test]
fn each_game_refuses_the_commands_of_the_other() {
    assert_eq!(rolled(60).0.refusal(1, fire(1, "A1")).to_string(), "this is not a game of Battleship");
    let call = Command::CallEnd(v1::Ended {});
    assert_eq!(
        TestTable::started(battleship(2, 0)).refusal(1, call).to_string(),
        "this is not a game of Curuk"
    );
}

#[test]
fn after_10_000_plies_the_clock_with_less_time_has_run_out() {
    let (mut game, mut hash) = rolled(60);
    // The earlier moves come from the store, which spares the test their signatures.
    for ply in 1..10_000 {
        let (seat, clock_ms) = if ply % 2 == 1 { (1, 50_000) } else { (2, 49_000) };
        let entry = v1::Entry::about(seat, Kind::Moved(v1::Moved { ply, clock_ms, ..Default::default() }));
        let entry = entry.encode_to_vec();
        hash = chain::extend(&hash, &entry);
        game.records
            .push(broadside_coordinator::table::StoredEntry { entry: entry.into(), private: [].into() });
    }
    game.restart_after(0);
    game.come_back(2);
    game.news();
    game.send(2, Command::Move(curuk_move(2, 10_000, &hash)));
    assert_eq!(game.news(), "moved 2 with 49000 ms; forfeited 2 clock; ended");
}
