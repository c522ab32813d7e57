//! `play` and `host` carry their own coordinator, and resume like everything else.

use std::{net::SocketAddr, path::Path, process::Command};

use broadside_proto::v1::{RoundResolved, Verdict, player_event::Event};
use broadside_tests::{Game, Plan, Player, Port, broadside, cell_name, run, seeded};
use tempfile::TempDir;

use crate::fleet_in_rows;

fn play(data: &Path) -> Command {
    let mut command = broadside(["play", "--json", "--name", "Ana", "--bots", "easy,hard", "--side", "6"]);
    command.arg("--data").arg(data);
    command
}

pub(crate) fn against_bots(data: TempDir) -> Player {
    Player::spawn(&mut play(data.path()), data, SocketAddr::from(([127, 0, 0, 1], 0)), "Ana")
}

/// Its turn stays unread.
pub(crate) fn rounds_until_its_turn(player: &mut Player) -> Vec<RoundResolved> {
    let mut rounds = Vec::new();
    while !matches!(player.peek(), Event::RoundOpened(_)) {
        if let Event::RoundResolved(round) = player.next_event() {
            rounds.push(round);
        }
    }
    rounds
}

/// All three must be found honest, and nobody may have forfeited.
pub(crate) fn play_to_the_end(player: &mut Player) {
    let cells: Vec<_> = (0..36).map(|cell| cell_name(cell % 6, cell / 6)).collect();
    let end = player.play(&Plan::for_table(6, &[(fleet_in_rows(), &cells.join(" "))])[0]);
    let verdicts: Vec<_> = end.standings.iter().map(|seat| (seat.verdict(), seat.forfeit)).collect();
    assert_eq!(verdicts, [(Verdict::Honest, 0); 3]);
    player.process.finish().assert_success();
}

#[test]
fn the_same_command_takes_up_a_game_against_bots_after_each_kill() {
    let mut ana = against_bots(TempDir::new().unwrap());
    let (code, mut past) = (ana.joined().game, rounds_until_its_turn(&mut ana));
    run(&mut play(ana.data())).assert_failed("in use by another broadside");
    // Two opponents need three rounds to sink even a stacked fleet.
    for cell in ["A1", "B2"] {
        ana.send(&format!("fire {cell}"));
        ana.wait_for(|event| matches!(event, Event::Fired(_)).then_some(()));
        ana.restart_as(&mut play(ana.data()));
        assert_eq!(ana.joined().game, code);
        let retold = rounds_until_its_turn(&mut ana);
        let (last, earlier) = retold.split_last().unwrap();
        assert_eq!((earlier, &*last.cell), (&past[..], cell));
        past = retold;
    }
    play_to_the_end(&mut ana);

    ana.restart_as(&mut play(ana.data()));
    assert_ne!(ana.joined().game, code);
}

#[test]
fn a_damaged_seat_is_reported_rather_than_played_over() {
    let mut ana = against_bots(TempDir::new().unwrap());
    ana.joined();
    ana.process.kill();
    let seat = ana.data().join("seats").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(seat.join("seat.json"), "{").unwrap();
    run(&mut play(ana.data())).assert_refused("damaged");
}

#[test]
fn a_hosted_game_is_not_opened_to_the_network_by_another_command() {
    let data = TempDir::new().unwrap();
    let mut host = broadside(["host", "--json", "--name", "Ana", "--listen", "127.0.0.1:0", "--data"]);
    host.arg(data.path());
    let mut ana = Player::spawn(&mut host, data, SocketAddr::from(([127, 0, 0, 1], 0)), "Ana");
    let code = ana.joined().game;
    ana.process.kill();
    run(play(ana.data()).args(["--game", &code])).assert_refused("resume it with broadside host");
}

#[test]
fn a_killed_host_comes_back_with_the_certificate_that_its_friend_has_pinned() {
    let (port, data, fleet) = (Port::reserve(), TempDir::new().unwrap(), fleet_in_rows());
    let fleet_file = data.path().join("fleet.txt");
    std::fs::write(&fleet_file, fleet.plain()).unwrap();
    let mut host = broadside(["host", "--json", "--name", "Ana", "--players", "2", "--side", "6"]);
    host.args(["--listen", &port.address.to_string(), "--data"])
        .arg(data.path())
        .arg("--fleet")
        .arg(fleet_file);

    let mut ana = Player::spawn(&mut host, data, port.address, "Ana");
    ana.joined();
    let bo = Player::start_with_fleet(port.address, "Bo", &fleet, &[]);
    let mut game = Game::between(vec![ana, bo], &[fleet; 2]);
    for (first, cell) in [(0, "A1"), (1, "B1")] {
        game.fire(first, cell);
        game.restart_as(0, &mut host);
        game.fire(1 - first, cell);
        game.land();
    }
    assert!(game.players[1].data().join("pins").is_dir());
    game.play_to_the_end(&mut seeded(1));
}
