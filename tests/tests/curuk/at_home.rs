//! `broadside curuk --json` with no coordinator but its own: one screen, and the computer.

use std::{net::SocketAddr, path::Path, process::Command};

use broadside_proto::v1::{Ending, Value, player_event::Event};
use broadside_tests::{PlayerProcess, broadside};
use tempfile::TempDir;

use crate::pair::{assert_won, audit, follow_hint, game_over, move_made, rolled, turn};

fn curuk(flags: &[&str], data: &Path) -> Command {
    let mut command = broadside(["curuk", "--json", "--name", "Ana"]);
    command.args(flags).arg("--data").arg(data);
    command
}

fn start(flags: &[&str]) -> PlayerProcess {
    let (data, embedded) = (TempDir::new().unwrap(), SocketAddr::from(([127, 0, 0, 1], 0)));
    PlayerProcess::spawn(&mut curuk(flags, data.path()), data, embedded, "Ana")
}

#[test]
fn on_one_screen_each_turn_follows_the_move_before_it_even_after_a_crash() {
    let flags = ["--one-screen", "Bo", "--cutoff"];
    let mut screen = start(&flags);
    let code = screen.joined().game;
    let first = rolled(&mut screen).position.unwrap().to_move;
    for ply in 1..=49 {
        // Once on a turn of each seat.
        if [10, 21].contains(&ply) {
            screen.restart_as(&mut curuk(&flags, screen.data()));
            assert_eq!(screen.joined().game, code);
            (1..ply).for_each(|past| assert_eq!(move_made(&mut screen).ply, past));
        }
        let Event::TurnOpened(opened) = screen.next_event() else { panic!("ply {ply} did not open") };
        assert_eq!((opened.ply, opened.hint_allowed), (ply, true));
        let hint = follow_hint(&mut screen);
        assert_eq!((hint.value(), hint.plies), ([Value::Loss, Value::Win][ply as usize % 2], 50 - ply));
        let Event::MoveMade(made) = screen.next_event() else { panic!("ply {ply} was not made") };
        assert_eq!((made.ply, made.fleet == first), (ply, ply % 2 == 1));
    }
    let result = game_over(&mut screen);
    assert_won(&result, &first, Ending::Fists);
    assert_eq!(audit(&screen.transcript(&code)), (0, result));
}

#[test]
fn the_perfect_computer_spends_its_clock_and_loses_a_drawn_game_on_time() {
    let mut ana = start(&["--level", "hard", "--clock-seconds", "4"]);
    while !matches!(ana.peek(), Event::GameOver(_)) {
        if matches!(ana.peek(), Event::TurnOpened(_)) {
            assert_eq!(turn(&mut ana).value(), Value::Draw);
            follow_hint(&mut ana);
        } else {
            ana.next_event();
        }
    }
    let result = game_over(&mut ana);
    assert!(assert_won(&result, "Ana", Ending::Forfeit).bot);
    assert!(result.rounds < 40, "the computer made {} plies last only 4 seconds", result.rounds);
}
