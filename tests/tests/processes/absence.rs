//! Nobody can hold the others up: deadlines, resigning, and the creator's commands.

use std::{thread, time::Duration};

use broadside_proto::v1::{Forfeit, NoticeKind, Phase, Table, entry::Kind, player_event::Event};
use broadside_tests::{CoordinatorProcess, Layout, PlayerProcess, Proxy, RefereedGame, Watcher, seeded};

use crate::fleet_in_rows;

/// Long enough for a loaded machine to answer in, and short enough to wait out.
const GRACE: [&str; 2] = ["--grace-seconds", "3"];

fn awaited(table: &Table) -> Vec<&str> {
    table.seats.iter().filter(|seat| seat.awaited).map(|seat| seat.fleet.as_str()).collect()
}

fn sees_whom_it_waits_for(player: &mut PlayerProcess, absent: &str) {
    player.wait_for_table(|table| {
        let is_offline = table.seats.iter().any(|seat| seat.offline && seat.fleet == absent);
        is_offline && awaited(table) == [absent] && table.grace_ms_left.is_some()
    });
}

/// Returns once the coordinator holds the shot.
fn fire_for_good(game: &mut RefereedGame, server: &CoordinatorProcess, seat: usize, cell: &str) {
    game.fire(seat, cell);
    let name = &game.players[seat].name;
    Watcher::open(server.address(), &game.code, false)
        .wait_for_status(|status| !status.waiting_for.contains(name));
}

#[test]
fn a_node_that_vanishes_before_its_shot_forfeits() {
    let server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(server.address(), 6, &[fleet_in_rows(); 3], &GRACE);
    game.play_round(&["A1", "F1", "A2"]);
    game.fire(0, "B1");
    game.fire(1, "B1");
    game.vanish(2);
    sees_whom_it_waits_for(&mut game.players[0], "Cy");
    game.referee.forfeit(2, Forfeit::Away);
    game.land();
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn a_node_that_vanishes_before_its_report_is_water_but_its_shot_stands() {
    let server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(server.address(), 6, &[fleet_in_rows(); 3], &GRACE);
    game.follow_all();
    fire_for_good(&mut game, &server, 2, "A2");
    game.vanish(2);
    game.fire(0, "A1");
    game.fire(1, "F1");
    sees_whom_it_waits_for(&mut game.players[1], "Cy");
    game.referee.forfeit(2, Forfeit::Away);
    game.land();

    // It comes back, learns what happened, and opens its fleet after all.
    game.restart(2);
    game.follow(2);
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn a_node_that_vanishes_before_it_opens_holds_no_title() {
    let server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(server.address(), 6, &[fleet_in_rows(); 2], &GRACE);
    game.play_round(&["F1", "A1"]);
    game.vanish(1);
    game.players[0].send("resign");
    game.referee.forfeit(0, Forfeit::Resigned);
    assert_eq!(game.players[0].wait_for_table(|table| table.phase() == Phase::Opening).round, 1);
    sees_whom_it_waits_for(&mut game.players[0], "Bo");
    let bo = &game.finish().standings[0];
    assert_eq!((&*bo.fleet, bo.score, bo.survivor, bo.top_scorer), ("Bo", 10, false, false));
}

#[test]
fn a_sunk_player_may_close_the_laptop() {
    let server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(
        server.address(),
        6,
        &[fleet_in_rows(), fleet_in_rows(), Layout::stacked("A6 h")],
        &[],
    );
    for cell in ["A6", "B6", "C6", "D6", "E6"] {
        game.play_round(&[cell, "F1", "A1"]);
    }
    assert_eq!(game.refusal(2, "fire A1"), "your fleet is out");
    Watcher::open(server.address(), &game.code, false)
        .wait_for_entry(|kind| matches!(kind, Kind::Deposited(_)));
    game.leave(2);
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn who_lets_the_turn_limit_pass_three_times_forfeits() {
    let server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(server.address(), 6, &[fleet_in_rows(); 2], &["--turn-seconds", "2"]);
    for cell in ["A1", "B1", "C1"] {
        game.fire(0, cell);
        let table = game.players[1].wait_for_table(|table| table.turn_ms_left.is_some());
        assert!(table.turn_ms_left <= Some(2000));
        game.land();
    }
    game.referee.forfeit(1, Forfeit::Passed);
    game.finish();
}

#[test]
fn who_resigns_is_water_from_that_round_and_keeps_their_points() {
    let server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(server.address(), 6, &[fleet_in_rows(); 3], &[]);
    game.play_round(&["F1", "A1", "F1"]);
    game.fire(0, "A2");
    game.await_turn(1);
    game.players[1].send("RESIGN");
    game.referee.forfeit(1, Forfeit::Resigned);
    game.follow_all();
    assert_eq!(game.refusal(1, "fire B1"), "you have resigned");
    game.fire(2, "A2");
    game.land();
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn everybody_sees_the_creator_pause_skip_and_drop() {
    let server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(server.address(), 6, &[fleet_in_rows(); 3], &[]);
    game.fire(0, "A1");
    fire_for_good(&mut game, &server, 1, "A2");
    for (command, notice) in [("pause", NoticeKind::Paused), ("resume", NoticeKind::Resumed)] {
        game.players[0].send(command);
        game.referee.announce(notice, 0);
        game.follow_all();
        game.players[2].wait_for_table(|table| table.paused == (command == "pause"));
    }
    assert_eq!(game.refusal(0, "skip Bo"), "Bo has already fired");
    assert_eq!(game.refusal(0, "skip Dee"), "no fleet here is called \"Dee\"");
    game.players[0].send("skip cy");
    game.referee.announce(NoticeKind::Skipped, 2);
    game.land();

    game.play_round(&["B1", "B2", "B3"]);
    game.players[0].send("drop Bo");
    game.referee.forfeit(1, Forfeit::Dropped);
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn a_lobby_can_be_left_freed_and_cancelled() {
    let server = CoordinatorProcess::start();
    let mut ana = PlayerProcess::start(server.address(), "Ana", &["--new", "4"]);
    let code = ana.joined().game;
    let [mut bo, mut cy] =
        ["Bo", "Cy"].map(|name| PlayerProcess::start(server.address(), name, &["--game", &code]));
    ana.wait_for_table(|table| table.seats.len() == 3);
    bo.joined();
    bo.send("resign");
    bo.process.finish().assert_success();
    cy.joined();
    ana.send("free Cy");
    cy.process.finish().assert_refused("freed your seat");

    bo.restart(&code);
    assert_eq!(bo.joined().seat, 2);
    ana.send("resign");
    ana.process.finish().assert_success();
    bo.process.finish().assert_refused("cancelled");
}

#[test]
fn no_deadline_runs_while_the_coordinator_is_down() {
    let mut server = CoordinatorProcess::start();
    let flags = ["--turn-seconds", "3", "--grace-seconds", "3"];
    let mut game = RefereedGame::start(server.address(), 6, &[fleet_in_rows(); 2], &flags);
    fire_for_good(&mut game, &server, 0, "A1");
    server.process.kill();
    for player in &mut game.players {
        // A node cannot tell this from a broken link, behind which the time would run on.
        player.wait_for_table(|table| table.reconnecting && !table.stopped);
    }
    // The downtime is the subject here: it outlasts both limits.
    thread::sleep(Duration::from_millis(3300));
    server.restart();
    game.players[1].wait_for_table(|table| !table.reconnecting);
    game.fire(1, "A2");
    game.land();
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn both_ends_notice_a_link_that_dies_in_silence_and_keep_one_that_idles() {
    let server = CoordinatorProcess::start();
    let (idle, dying) = (Proxy::to(server.address()), Proxy::to(server.address()));
    let addresses = [idle.address(), dying.address(), dying.address()];
    let mut game = RefereedGame::start_via(&addresses, &[fleet_in_rows(); 3], &["--side", "6"]);
    game.fire(0, "A1");
    game.await_turn(1);
    game.await_turn(2);
    let connections = idle.recordings().len();
    dying.silence();
    // Bo's node must notice and send the shot again. That Cy's is gone, the coordinator must notice.
    game.fire(1, "A2");
    game.vanish(2);
    game.players[1].wait_for_table(|table| table.reconnecting);
    sees_whom_it_waits_for(&mut game.players[0], "Cy");
    game.restart(2);
    game.fire(2, "A3");
    game.land();
    assert_eq!(idle.recordings().len(), connections);
}

#[test]
fn a_node_whose_stdin_has_closed_still_answers_for_its_fleet() {
    let server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(server.address(), 6, &[fleet_in_rows(); 2], &[]);
    game.fire(1, "A1");
    game.players[1].process.close_stdin();
    game.fire(0, "A2");
    game.land();
    assert!(matches!(game.players[1].peek(), Event::RoundOpened(_)));
}

#[test]
fn a_sunk_creator_who_comes_back_can_drop_a_player_who_owes_a_report() {
    let server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(
        server.address(),
        6,
        &[Layout::stacked("A6 h"), fleet_in_rows(), fleet_in_rows()],
        &[],
    );
    for cell in ["A6", "B6", "C6", "D6", "E6"] {
        game.play_round(&["F1", cell, "F1"]);
    }
    fire_for_good(&mut game, &server, 2, "A1");
    game.vanish(2);
    game.fire(1, "A1");
    Watcher::open(server.address(), &game.code, false)
        .wait_for_entry(|kind| matches!(kind, Kind::Salvo(salvo) if salvo.round == 6));

    game.restart(0);
    game.follow(0);
    sees_whom_it_waits_for(&mut game.players[0], "Cy");
    game.players[0].send("drop Cy");
    game.referee.forfeit(2, Forfeit::Dropped);
    game.land();
    game.finish();
}

#[test]
fn when_the_creator_has_left_the_next_player_can_drop_an_idle_one() {
    let server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(server.address(), 6, &[fleet_in_rows(); 3], &[]);
    game.players[0].send("resign");
    game.players[1].wait_for_table(|table| table.steering == "Bo");
    game.players[1].send("drop Cy");
    game.referee.forfeit(0, Forfeit::Resigned);
    game.referee.forfeit(2, Forfeit::Dropped);
    let standings = game.finish().standings;
    assert_eq!(Vec::from_iter(standings.iter().filter(|seat| seat.survivor).map(|seat| &seat.fleet)), ["Bo"]);
}
