//! `play` and `host` carry their own coordinator, and resume like everything else.

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    process::Command,
};

use broadside_proto::v1::{GameOver, RoundResolved, Verdict, player_event::Event};
use broadside_tests::{
    CoordinatorProcess, Plan, PlayerProcess, Port, Process, Proxy, RefereedGame, broadside, cell_name,
    copy_folder, run, seeded, wait_until,
};
use tempfile::TempDir;

use crate::fleet_in_rows;

fn play(data: &Path) -> Command {
    let mut command = broadside(["play", "--json", "--name", "Ana", "--bots", "easy,hard", "--side", "6"]);
    command.arg("--data").arg(data);
    command
}

pub(crate) fn against_bots(data: TempDir) -> PlayerProcess {
    PlayerProcess::spawn(&mut play(data.path()), data, SocketAddr::from(([127, 0, 0, 1], 0)), "Ana")
}

/// Its turn stays unread.
pub(crate) fn rounds_until_its_turn(player: &mut PlayerProcess) -> Vec<RoundResolved> {
    let mut rounds = Vec::new();
    while !matches!(player.peek(), Event::RoundOpened(_)) {
        if let Event::RoundResolved(round) = player.next_event() {
            rounds.push(round);
        }
    }
    rounds
}

/// All three must be found honest, and nobody may have forfeited.
pub(crate) fn play_to_the_end(player: &mut PlayerProcess) {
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
    let mut ana = PlayerProcess::spawn(&mut host, data, SocketAddr::from(([127, 0, 0, 1], 0)), "Ana");
    let code = ana.joined().game;
    ana.process.kill();
    run(play(ana.data()).args(["--game", &code])).assert_refused("resume it with broadside host");
}

#[test]
fn a_request_for_curuk_takes_no_seat_in_a_game_of_battleship() {
    let (server, data) = (CoordinatorProcess::start(), TempDir::new().unwrap());
    let mut ana = PlayerProcess::start(server.address(), "Ana", &["--new", "2"]);
    let game = format!("{}/{}", server.address(), ana.joined().game);
    run(broadside(["curuk", "--json", "--coordinator", &game, "--data"]).arg(data.path()))
        .assert_refused("is Battleship, not Curuk");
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

    let mut ana = PlayerProcess::spawn(&mut host, data, port.address, "Ana");
    ana.joined();
    let bo = PlayerProcess::start_with_fleet(port.address, "Bo", &fleet, &[]);
    let mut game = RefereedGame::between(vec![ana, bo], &[fleet; 2]);
    for (first, cell) in [(0, "A1"), (1, "B1")] {
        game.fire(first, cell);
        game.restart_as(0, &mut host);
        game.fire(1 - first, cell);
        game.land();
    }
    assert!(game.players[1].data().join("pins").is_dir());
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn a_host_killed_while_it_seats_its_bots_seats_the_rest_when_it_is_back() {
    for bots_begun in [0, 2, 5] {
        let data = TempDir::new().unwrap();
        let mut host =
            broadside(["host", "--json", "--name", "Ana", "--players", "10", "--listen", "127.0.0.1:0"]);
        host.args(["--bots", &["easy"; 9].join(","), "--data"]).arg(data.path());
        let mut ana = PlayerProcess::spawn(&mut host, data, SocketAddr::from(([127, 0, 0, 1], 0)), "Ana");
        let entries =
            |folder: PathBuf| folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let (host_data, rooms) = (ana.data().join("host"), ana.data().join("host/rooms"));
        let count = || {
            broadside_tests::rooms_database(&host_data)
                .query_row("SELECT count(*) FROM rooms", [], |row| row.get(0))
        };
        let seats =
            || entries(rooms.clone()).flat_map(|room| entries(room.join("seats"))).flat_map(entries).count();
        wait_until(|| rooms.join("rooms.sqlite-wal").exists() && count() == Ok(1) && seats() >= bots_begun);
        ana.restart_as(&mut host);
        ana.await_turn();
        assert_eq!(count(), Ok(1));
    }
}

#[test]
fn a_host_whose_game_is_over_exits_and_then_hosts_a_new_one() {
    let data = TempDir::new().unwrap();
    let mut host = broadside(["host", "--json", "--name", "Ana", "--players", "3", "--bots", "easy,easy"]);
    host.args(["--side", "6", "--listen", "127.0.0.1:0", "--data"]).arg(data.path());
    let mut ana = PlayerProcess::spawn(&mut host, data, SocketAddr::from(([127, 0, 0, 1], 0)), "Ana");
    let joined = ana.joined();
    assert!(joined.creator);
    play_to_the_end(&mut ana);

    ana.restart_as(&mut host);
    assert_ne!(ana.joined().game, joined.game);
}

#[test]
fn a_game_whose_coordinator_was_put_back_does_not_stop_the_next_one() {
    let (mut ana, backup) = (against_bots(TempDir::new().unwrap()), TempDir::new().unwrap());
    let (code, coordinator) = (ana.joined().game, ana.data().join("play"));
    ana.await_turn();
    ana.process.kill();
    copy_folder(&coordinator, backup.path());
    ana.restart_as(&mut play(ana.data()));
    ana.await_turn();
    ana.send("fire A1");
    ana.await_turn();
    ana.process.kill();
    std::fs::remove_dir_all(&coordinator).unwrap();
    copy_folder(backup.path(), &coordinator);

    ana.restart_as(&mut play(ana.data()));
    assert_ne!(ana.joined().game, code);
    ana.await_turn();
    wait_until(|| ana.process.stderr().contains("older copy"));
}

#[test]
fn a_game_that_is_lost_is_named_once_and_stops_no_later_one() {
    let mut ana = against_bots(TempDir::new().unwrap());
    let lost = ana.joined().game;
    ana.await_turn();
    ana.process.kill();
    std::fs::remove_dir_all(ana.data().join("play/coordinator")).unwrap();
    for is_named in [true, false] {
        ana.restart_as(&mut play(ana.data()));
        assert_ne!(ana.joined().game, lost);
        play_to_the_end(&mut ana);
        assert_eq!(ana.process.stderr().contains(&format!("{lost} cannot go on")), is_named);
    }
}

#[test]
fn a_seat_that_cannot_be_saved_ends_the_command() {
    let data = TempDir::new().unwrap();
    std::fs::write(data.path().join("seats"), "not a folder").unwrap();
    run(&mut play(data.path())).assert_failed("seats");
}

fn host_for_three(port: &Port, data: &Path, flags: &[&str]) -> Command {
    let mut host = broadside(["host", "--json", "--name", "Ana", "--players", "3", "--bots"]);
    host.args(flags).args(["--listen", &port.address.to_string(), "--data"]).arg(data);
    host
}

#[test]
fn a_hosts_name_leads_past_the_games_that_were_left_behind() {
    let (port, data) = (Port::reserve(), TempDir::new().unwrap());
    let mut ana =
        PlayerProcess::spawn(&mut host_for_three(&port, data.path(), &["easy"]), data, port.address, "Ana");
    let mut codes = vec![ana.joined().game];
    for flags in [&["easy", "--fresh"][..], &["hard"]] {
        ana.wait_for_table(|table| table.seats.len() == 2);
        ana.restart_as(&mut host_for_three(&port, ana.data(), flags));
        let code = ana.joined().game;
        assert!(!codes.contains(&code));
        codes.push(code);
    }
    assert_eq!(PlayerProcess::start(port.address, "Bo", &[]).joined().game, codes[2]);
}

#[test]
fn the_front_page_opens_a_room_again_where_it_was_whoever_else_has_joined_from_that_folder() {
    let (port, data) = (Port::reserve(), TempDir::new().unwrap());
    let mut ana =
        PlayerProcess::spawn(&mut host_for_three(&port, data.path(), &["easy"]), data, port.address, "Ana");
    let line = format!("{}/{}", port.address, ana.joined().game);
    let mut join = broadside(["join", &line, "--json", "--name", "Bo", "--data"]);
    let mut bo = Process::spawn(join.arg(ana.data()));
    while !bo.next_line().contains("roundOpened") {}
    bo.kill();
    let mut front_page = broadside(["--no-open", "--web-listen", "127.0.0.1:0", "--data"]);
    front_page.arg(ana.data());
    ana.process.kill();

    let mut home = Process::spawn(&mut front_page);
    assert!(home.next_line().contains("/home/"));
    let mut bo = Process::spawn(&mut join);
    while !bo.next_line().contains("roundOpened") {}
}

/// Ana hosts. Bo, who dials `through`, is out of the game and has long since handed in the fleet.
fn friend_who_is_out(port: &Port, through: SocketAddr) -> (PlayerProcess, PlayerProcess, String) {
    let data = TempDir::new().unwrap();
    let mut host = broadside(["host", "--json", "--name", "Ana", "--players", "3", "--bots", "easy"]);
    host.args(["--grace-seconds", "3600", "--listen", &port.address.to_string(), "--data"]).arg(data.path());
    let mut ana = PlayerProcess::spawn(&mut host, data, port.address, "Ana");
    let code = ana.joined().game;
    let mut bo = PlayerProcess::start(through, "Bo", &["--game", &code]);
    bo.await_turn();
    bo.send("resign");
    ana.await_turn();
    ana.wait_for(|event| matches!(event, Event::Notice(_)).then_some(()));
    ana.send("fire A1");
    bo.wait_for(|event| matches!(event, Event::RoundResolved(_)).then_some(()));
    (ana, bo, code)
}

fn the_end(event: Event) -> Option<GameOver> {
    if let Event::GameOver(end) = event { Some(end) } else { None }
}

#[test]
fn a_host_stays_until_a_friend_who_was_cut_off_has_read_the_end() {
    let port = Port::reserve();
    let (mut ana, mut bo, code) = friend_who_is_out(&port, port.address);
    bo.process.kill();
    ana.wait_for_table(|table| table.seats.iter().any(|seat| seat.fleet == "Bo" && seat.offline));
    ana.send("resign");
    let end = ana.wait_for(the_end);

    wait_until(|| ana.process.stderr().contains("for Bo to see how the game ended"));
    bo.restart(&code);
    assert_eq!(bo.wait_for(the_end), end);
    ana.process.finish().assert_success();
}

#[test]
fn a_host_stays_for_a_friend_whose_link_swallows_the_end() {
    let port = Port::reserve();
    let proxy = Proxy::to(port.address);
    let (mut ana, mut bo, _) = friend_who_is_out(&port, proxy.address());
    proxy.silence();
    ana.send("resign");
    assert_eq!(ana.wait_for(the_end), bo.wait_for(the_end));
    ana.process.finish().assert_success();
}

#[test]
fn a_program_whose_hosted_game_is_lost_hosts_a_new_one() {
    let (port, data) = (Port::reserve(), TempDir::new().unwrap());
    let mut host = host_for_three(&port, data.path(), &["easy,easy"]);
    let mut ana = PlayerProcess::spawn(&mut host, data, port.address, "Ana");
    let lost = ana.joined().game;
    ana.await_turn();
    ana.process.kill();
    std::fs::remove_dir_all(ana.data().join("host/coordinator")).unwrap();
    ana.restart_as(&mut host);
    assert_ne!(ana.joined().game, lost);
    ana.await_turn();
}
