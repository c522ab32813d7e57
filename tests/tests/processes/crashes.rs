//! Any process may die at any moment, and the game goes on as if nothing had happened.

use std::{fs, path::Path, time::Instant};

use broadside_proto::v1::{self, play_request::Command, player_event::Event};
use broadside_tests::{
    Contender, CoordinatorProcess, Layout, Plan, PlayLink, PlayerProcess, RefereedGame, Watcher, copy_folder,
    get_game, seeded, stranger::Stranger,
};
use rand::{Rng, RngExt, seq::SliceRandom};

use crate::fleet_in_rows;

const KILLS: usize = 50;
const PLAYERS: usize = 3;

/// Kills the coordinator, some nodes or both while the shots and reports of a round are under way,
/// and gives the number of kills.
fn play_a_round_with_kills(
    game: &mut RefereedGame,
    server: &mut CoordinatorProcess,
    rng: &mut impl Rng,
) -> usize {
    let mut shooters = game.referee.afloat();
    shooters.shuffle(rng);
    let (early, late) = shooters.split_at(rng.random_range(0..=2 * shooters.len()).min(shooters.len()));
    shooters.iter().for_each(|&seat| game.await_turn(seat));
    for &seat in early {
        let cell = game.referee.aim(seat, rng);
        if rng.random() { game.fire(seat, &cell) } else { game.pull_trigger(seat, &cell) }
    }
    let coordinator_dies = rng.random_bool(0.4);
    let nodes: Vec<_> = (0..PLAYERS).filter(|_| rng.random_bool(0.3)).collect();
    if coordinator_dies {
        server.process.kill();
    }
    nodes.iter().for_each(|&seat| game.restart(seat));
    if coordinator_dies {
        server.restart();
    }
    let restarted = Instant::now();
    nodes.iter().for_each(|&seat| game.repeat_lost_shot(seat));
    late.iter().for_each(|&seat| game.pull_trigger(seat, &game.referee.aim(seat, rng)));
    game.land();
    let kills = usize::from(coordinator_dies) + nodes.len();
    if kills > 0 {
        println!(
            "coordinator: {coordinator_dies}, nodes: {nodes:?}, resolved after {:?}",
            restarted.elapsed()
        );
    }
    kills
}

#[test]
fn fifty_kills_change_no_event() {
    let (mut server, rng, mut kills) = (CoordinatorProcess::start(), &mut seeded(1), 0);
    while kills < KILLS {
        let layouts = [(); PLAYERS].map(|()| Layout::random(6, rng));
        let mut game = RefereedGame::start(server.address(), 6, &layouts, &[]);
        game.follow_all();
        while !game.referee.is_over() {
            kills += play_a_round_with_kills(&mut game, &mut server, rng);
        }
        // Once more, while the fleets are being opened.
        server.restart();
        game.restart(rng.random_range(0..PLAYERS));
        game.finish();
    }
}

#[test]
fn kills_change_no_event_of_a_storm() {
    let (mut server, rng, mut kills) = (CoordinatorProcess::start(), &mut seeded(2), 0);
    let layouts = [(); PLAYERS].map(|()| Layout::random(11, rng));
    let mut game = RefereedGame::start(server.address(), 11, &layouts, &["--rules", "storm"]);
    // Weapons that are saved, but not yet released.
    game.fire(0, "sonar C3");
    game.fire(1, "strike C3");
    server.restart();
    game.restart(0);
    game.fire(2, "broadside C3 v");
    game.land();
    // No round waits for a ghost that is offline, so its shots would be a race.
    while !game.referee.is_over() && game.referee.afloat().len() == PLAYERS {
        kills += play_a_round_with_kills(&mut game, &mut server, rng);
    }
    assert!(kills >= 5, "only {kills} kills");
    game.play_to_the_end(rng);
}

#[test]
fn a_node_tells_the_past_again_and_keeps_its_pending_shot() {
    let server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(server.address(), 6, &[fleet_in_rows(); 2], &[]);
    game.play_round(&["A1", "A5"]);
    game.play_round(&["B1", "B5"]);
    game.fire(0, "C1");
    for _ in 0..3 {
        game.restart(0);
        game.follow(0);
        assert_eq!(
            *game.players[0].peek(),
            Event::Fired(v1::Fired { round: 3, cell: "C1".into(), weapon: None })
        );
        assert_eq!(game.refusal(0, "fire F1"), "you have already fired at C1 in round 3");
    }
    game.fire(1, "F1");
    game.land();
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn a_lobby_survives_the_death_of_everybody() {
    let (mut server, fleet) = (CoordinatorProcess::start(), fleet_in_rows());
    let mut ana =
        PlayerProcess::start_with_fleet(server.address(), "Ana", &fleet, &["--new", "2", "--side", "6"]);
    let code = ana.joined().game;
    server.process.kill();
    ana.restart(&code);
    ana.wait_for_table(|table| table.reconnecting);
    server.restart();
    let bo = PlayerProcess::start_with_fleet(server.address(), "Bo", &fleet, &[]);
    RefereedGame::between(vec![ana, bo], &[fleet; 2]).play_to_the_end(&mut seeded(1));
}

#[test]
fn a_finished_game_is_told_again_without_its_coordinator() {
    let mut server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(server.address(), 6, &[fleet_in_rows(); 2], &[]);
    let end = game.play_to_the_end(&mut seeded(1));
    server.process.kill();
    game.restart(0);
    game.restart(1);
    assert_eq!(game.finish(), end);
}

#[cfg(unix)]
#[test]
fn sigterm_and_ctrl_c_end_either_program_ready_to_resume() {
    use rustix::process::Signal;

    let mut server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(server.address(), 6, &[fleet_in_rows(); 2], &[]);
    for (signal, cell) in [(Signal::TERM, "A1"), (Signal::INT, "B1")] {
        game.fire(0, cell);
        game.await_turn(1);
        for process in [&mut game.players[0].process, &mut server.process] {
            process.signal(signal);
            process.finish().assert_success();
        }
        // This one is in the middle of dialling again.
        game.players[1].wait_for_table(|table| table.reconnecting);
        game.players[1].process.signal(signal);
        game.players[1].process.finish().assert_success();

        server.restart();
        (0..2).for_each(|seat| game.restart(seat));
        game.fire(1, cell);
        game.land();
    }
    game.play_to_the_end(&mut seeded(1));
}

fn put_back(server: &mut CoordinatorProcess, backup: &Path) {
    server.process.kill();
    fs::remove_dir_all(server.data()).unwrap();
    copy_folder(backup, server.data());
    server.restart();
}

/// Ana runs the coordinator, and keeps a copy of its folder from before round 1 to probe Bo's fleet with.
#[test]
fn a_coordinator_put_back_to_an_earlier_round_gets_no_second_answer() {
    let (mut server, backup) = (CoordinatorProcess::start(), tempfile::tempdir().unwrap());
    let plan = Plan::for_table(6, &[(fleet_in_rows(), "A1"); 2]).remove(0);
    let (code, mut ana) = (plan.game.clone(), Stranger::new(plan, &mut seeded(1)));
    let hello = ana.hello();
    let (line, welcome) = PlayLink::open(server.address(), hello.clone()).unwrap();
    ana.receive(welcome).into_iter().for_each(|commit| line.send(commit));
    let mut bo = PlayerProcess::start(server.address(), "Bo", &["--game", &code]);
    bo.await_turn();
    line.send(Command::Skip(v1::Skip { round: 1, seat: 2 }));
    Watcher::open(server.address(), &code, false).wait_for_status(|status| status.seq == 7);
    server.process.kill();
    copy_folder(server.data(), backup.path());
    server.restart();

    let release_round_one = |server: &CoordinatorProcess, cell: &str, waiting_for: &[&str]| {
        let (line, _) = PlayLink::open(server.address(), hello.clone()).unwrap();
        line.send(Command::Fire(v1::Fire { round: 1, cell: cell.into() }));
        let mut watcher = Watcher::open(server.address(), &code, false);
        watcher.wait_for_status(|status| status.seq == 8 && status.waiting_for == waiting_for);
    };
    release_round_one(&server, "A1", &["Ana"]);
    put_back(&mut server, backup.path());
    bo.process.finish().assert_failed("does not continue the one that this node has already answered");

    release_round_one(&server, "B1", &["Ana", "Bo"]);
    bo.restart(&code);
    bo.process.finish().assert_refused("does not continue the one that this node has already answered");
    assert_eq!(get_game(server.address(), &code).status.unwrap().waiting_for, ["Ana", "Bo"]);
}
