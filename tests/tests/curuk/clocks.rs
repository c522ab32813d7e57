//! The chess clocks, and what a crash does to them.

use broadside_proto::v1::{self, Ending, Forfeit};

use crate::pair::{Pair, assert_won, move_made, refusal, turn};

fn clock_ms(position: &Option<v1::CurukPosition>, fleet: &str) -> u32 {
    position.as_ref().unwrap().players.iter().find(|player| player.fleet == fleet).unwrap().clock_ms
}

#[test]
fn a_player_who_does_not_move_loses_on_time() {
    let mut pair = Pair::start(&["--clock-seconds", "1"]);
    let table = pair.players[1].wait_for_table(|table| table.seats.iter().any(|seat| seat.out));
    assert!(table.seats.iter().all(|seat| seat.clock_ms == if seat.out { 0 } else { 1000 }), "{table:?}");
    let result = pair.result();
    assert_eq!(assert_won(&result, &pair.players[1].name, Ending::Forfeit).forfeit(), Forfeit::Clock);
    assert_eq!(result.curuk.unwrap().losing_ply, 0);
}

#[test]
fn a_restart_of_the_coordinator_costs_neither_clock_any_time() {
    let mut pair = Pair::start(&[]);
    let made = pair.play(0, "left their-left");
    pair.server.process.kill();
    // With the mover away too, the clocks must stand still, so they can be compared to the millisecond.
    pair.players[1].process.kill();
    pair.players[0].wait_for_table(|table| table.reconnecting);
    pair.server.restart();

    let away = |table: &v1::Table| table.seats.iter().any(|seat| seat.offline && seat.awaited);
    let table = pair.players[0].wait_for_table(|table| !table.reconnecting && table.stopped && away(table));
    for seat in &table.seats {
        assert_eq!(seat.clock_ms, clock_ms(&made.position, &seat.fleet), "{}", seat.fleet);
    }
    assert_eq!(clock_ms(&made.position, &pair.players[1].name), 180_000);

    pair.players[1].restart(&pair.code);
    assert_eq!(move_made(&mut pair.players[1]), made);
    let next = pair.play(1, "left their-left");
    let first = &pair.players[0].name;
    assert_eq!((next.ply, clock_ms(&next.position, first)), (2, clock_ms(&made.position, first)));
}

#[test]
fn a_move_typed_while_the_coordinator_is_down_survives_a_crash_of_its_node() {
    let mut pair = Pair::start(&[]);
    turn(&mut pair.players[0]);
    pair.server.process.kill();
    pair.players[0].wait_for_table(|table| table.reconnecting);
    pair.players[0].send("move right their-left");
    // The answer to the second command shows that the first is saved.
    pair.players[0].send("move left their-left");
    assert_eq!(refusal(&mut pair.players[0]), "you have already moved");
    pair.players[0].process.kill();

    pair.server.restart();
    pair.players[0].restart(&pair.code);
    let [made, seen] = pair.players.each_mut().map(move_made);
    assert_eq!(made, seen);
    assert_eq!((made.ply, made.r#move.unwrap().hand()), (1, v1::Hand::Right));
}
