//! Each bad input gets one clear line, and the game goes on for everybody else.

use std::{fs, net::SocketAddr};

use broadside_proto::{
    GameKind,
    v1::{self, play_request::Command},
};
use broadside_tests::{
    Contender, CoordinatorProcess, Exit, Plan, PlayLink, PlayerProcess, Port, Process, RefereedGame,
    broadside, get_game, run, seeded, stranger::Stranger,
};
use tonic::Code;

use crate::fleet_in_rows;

fn node(coordinator: SocketAddr, name: &str, flags: &[&str]) -> Exit {
    let exit = PlayerProcess::start(coordinator, name, flags).process.finish();
    assert_eq!(exit.stdout, "");
    exit
}

fn create(server: &CoordinatorProcess, players: &str) -> (PlayerProcess, String) {
    let flags = ["--new", players, "--side", "6"];
    let mut ana = PlayerProcess::start_with_fleet(server.address(), "Ana", &fleet_in_rows(), &flags);
    let code = ana.joined().game;
    (ana, code)
}

#[test]
fn a_node_that_cannot_be_seated_says_why_and_takes_no_seat() {
    let (server, folder) = (CoordinatorProcess::start(), tempfile::tempdir().unwrap());
    let refused =
        |name: &str, flags: &[&str], cause: &str| node(server.address(), name, flags).assert_refused(cause);
    refused("Bo", &[], "no game is waiting");
    let (ana, code) = create(&server, "2");

    refused("", &["--game", &code], "cannot be empty");
    refused("Bo\u{1b}[2J", &["--game", &code], "control characters");
    refused(&"o".repeat(25), &["--game", &code], "at most 24 characters");
    refused(" ANA ", &["--game", &code], "is taken");
    refused("Bo", &["--game", "K7"], "not a game code");
    refused("Bo", &["--game", "000000"], "there is no game 000000");
    refused("Bo", &["--new", "1"], "2 to 10, not 1");
    refused("Bo", &["--new", "11"], "2 to 10, not 11");
    refused("Bo", &["--new", "4294967295"], "2 to 10, not 4294967295");
    refused("Bo", &["--new", "two"], "'two'");
    refused("Bo", &["--new", "2", "--side", "27"], "5 to 26");
    refused("Bo", &["--new", "2", "--grace-seconds", "0"], "grace period");
    refused("Bo", &["--game", &code, "--transcript", folder.path().to_str().unwrap()], "not a regular file");

    let (file, plain) = (folder.path().join("fleet.txt"), fleet_in_rows().plain());
    let with_file = ["--game", &code, "--fleet", file.to_str().unwrap()];
    refused("Bo", &with_file, "cannot read the fleet file");
    for (text, cause) in [
        (plain.replace("cruiser A3", "cruiser E3"), "line 3"),
        (plain.replace("cruiser", "carrier"), "line 3"),
        (plain.replace("cruiser", "canoe"), "canoe"),
        (plain.replace("destroyer A5 h\n", ""), "destroyer"),
    ] {
        fs::write(&file, text).unwrap();
        refused("Bo", &with_file, cause);
    }

    let flags = ["--game", &code.to_lowercase()];
    let bo = PlayerProcess::start_with_fleet(server.address(), "Bo", &fleet_in_rows(), &flags);
    let mut game = RefereedGame::between(vec![ana, bo], &[fleet_in_rows(); 2]);
    game.play_round(&["A1", "F1"]);
    refused("Cy", &["--game", &code], "is full and has already started");
    refused("Bo", &["--game", &code], "is full and has already started");
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn of_several_waiting_games_none_is_guessed() {
    let server = CoordinatorProcess::start();
    let [(_one, one), (_other, other)] = ["2", "3"].map(|players| create(&server, players));
    let exit = node(server.address(), "Bo", &[]);
    exit.assert_refused(&one);
    exit.assert_refused(&other);
}

#[test]
fn curuk_refuses_a_code_of_battleship_but_a_node_plays_either_game() {
    let (server, data) = (CoordinatorProcess::start(), tempfile::tempdir().unwrap());
    let curuk = |flags: &[&str]| {
        let mut command = broadside(["curuk", "--json", "--name", "Bo", "--coordinator"]);
        Process::spawn(command.arg(server.address().to_string()).args(flags).arg("--data").arg(data.path()))
    };
    let (_ana, code) = create(&server, "2");
    curuk(&["--game", &code]).finish().assert_refused("Battleship");
    assert_eq!(get_game(server.address(), &code).seats.len(), 1);

    let mut bo = curuk(&["--new"]);
    let joined: serde_json::Value = serde_json::from_str(&bo.next_line()).unwrap();
    let mut cy =
        PlayerProcess::start(server.address(), "Cy", &["--game", joined["joined"]["game"].as_str().unwrap()]);
    assert!(matches!(cy.joined().settings.unwrap().game_kind(), GameKind::Curuk(_)));
}

#[test]
fn a_lobby_that_was_left_behind_is_passed_over() {
    let server = CoordinatorProcess::start();
    let (mut left_behind, code) = create(&server, "3");
    let mut cy = PlayerProcess::start(server.address(), "Cy", &["--game", &code]);
    cy.joined();
    left_behind.process.kill();
    cy.wait_for_table(|table| table.seats.iter().any(|seat| seat.offline));
    cy.process.kill();
    let (_ana, attended) = create(&server, "2");
    assert_eq!(PlayerProcess::start(server.address(), "Bo", &[]).joined().game, attended);
}

#[test]
fn a_player_whose_seat_was_freed_while_away_is_told_once_and_can_join_again() {
    let server = CoordinatorProcess::start();
    let (mut ana, code) = create(&server, "3");
    let mut bo = PlayerProcess::start(server.address(), "Bo", &["--game", &code]);
    bo.joined();
    bo.process.kill();
    ana.wait_for_table(|table| table.seats.len() == 2);
    ana.send("free Bo");
    ana.wait_for_table(|table| table.seats.len() == 1);
    bo.restart(&code);
    bo.process.finish().assert_refused("freed your seat");
    bo.restart(&code);
    assert_eq!(bo.joined().seat, 2);
}

#[test]
fn an_operator_limits_new_games_and_guessed_codes() {
    let server = CoordinatorProcess::start_with(tempfile::tempdir().unwrap(), |command| {
        command.args(["--max-new-games-per-minute=1", "--max-unknown-codes-per-minute=1"]);
    });
    let _ana = create(&server, "2");
    node(server.address(), "Bo", &["--new", "2"]).assert_refused("minute");
    let guesses = ["000000", "000001", "000002"].map(|code| node(server.address(), "Bo", &["--game", code]));
    guesses[2].assert_refused("minute");
}

#[test]
fn a_port_in_use_and_a_coordinator_that_is_not_there() {
    let server = CoordinatorProcess::start();
    let taken = server.address().to_string();
    run(&mut broadside(["coordinator", "--in-memory", "--listen", &taken])).assert_refused(&taken);
    let nobody = Port::reserve();
    let cause = format!("cannot reach a coordinator at {}", nobody.address);
    node(nobody.address, "Ana", &["--new", "2"]).assert_refused(&cause);
}

#[test]
fn a_bad_command_is_refused_and_can_be_tried_again() {
    let server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(server.address(), 13, &[fleet_in_rows(); 2], &[]);
    game.await_turn(1);
    let overlong = "fire A1 ".repeat(100_000);
    let cases: [(&[u8], &str); 9] = [
        (b"fire Z99", "Z99 is outside the 13 x 13 grid"),
        (b"fire N1", "N1 is outside"),
        (b"fire 7B", "not a cell"),
        (b"fire", "needs a cell"),
        (b"fire \xff\x00\x1b[2J", "not a cell"),
        (b"shoot B7", "not a command"),
        (b"move left their-right", "Battleship"),
        (b"drop Ana", "only the game's creator"),
        (overlong.as_bytes(), "at most 4096 bytes"),
    ];
    for (command, cause) in cases {
        let reason = game.refusal(1, command);
        assert!(reason.contains(cause) && !reason.contains(char::is_control), "{reason}");
    }
    game.fire(1, "M13");
    assert_eq!(game.refusal(1, "fire A1"), "you have already fired at M13 in round 1");
    game.fire(0, "A1");
    game.land();
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn a_wrong_token_a_late_shot_and_an_oversized_request_leave_the_game_as_it_was() {
    let server = CoordinatorProcess::start();
    let (mut ana, code) = create(&server, "2");
    let mut plans = Plan::for_table(
        6,
        &[(fleet_in_rows(), "F1"), (fleet_in_rows(), "A1 B1 C1 D1 E1 A2 B2 C2 D2 A3 B3 C3 A4 B4 C4 A5 B5")],
    );
    plans[1].game.clone_from(&code);
    let mut bo = Stranger::new(plans[1].clone(), &mut seeded(1));
    let (mut line, response) = PlayLink::open(server.address(), bo.hello()).unwrap();
    bo.receive(response).into_iter().for_each(|commit| line.send(commit));
    ana.await_turn();
    ana.send("fire F1");
    let second_shot = loop {
        match &bo.receive(line.receive().unwrap())[..] {
            [shot @ Command::Fire(v1::Fire { round: 2, .. })] => break shot.clone(),
            commands => commands.iter().for_each(|command| line.send(command.clone())),
        }
    };

    let hello = v1::Hello { game: code.clone(), token: vec![7; 32], ..Default::default() };
    let status = PlayLink::open(server.address(), hello).unwrap_err();
    assert_eq!(status.code(), Code::PermissionDenied);
    assert_eq!(status.message(), format!("this token holds no seat in game {code}"));

    line.send(Command::Fire(v1::Fire { round: 1, cell: "A1".into() }));
    line.send(Command::Fire(v1::Fire { round: 1, cell: "E1".into() }));
    let mut refusals = std::iter::repeat_with(|| line.receive().unwrap().refusal);
    assert_eq!(refusals.find(|refusal| !refusal.is_empty()).unwrap(), "round 1 is not open for shots");

    line.send(Command::Fire(v1::Fire { round: 2, cell: "E".repeat(5 << 20) }));
    let status = std::iter::repeat_with(|| line.receive()).find_map(Result::err).unwrap();
    assert!(status.message().contains("16384"), "{status}");

    let (line, welcome) = PlayLink::open(server.address(), bo.hello()).unwrap();
    line.send(second_shot);
    let end = std::thread::scope(|scope| {
        scope.spawn(|| line.play(welcome, &mut bo));
        ana.play(&plans[0])
    });
    assert_eq!((&*end.standings[0].fleet, end.standings[0].score, end.rounds), ("Bo", 320, 17));
}

#[test]
fn of_two_who_join_at_once_one_gets_the_last_seat_and_both_get_the_last_two() {
    let server = CoordinatorProcess::start();
    for (players, seated) in [("2", 1), ("3", 2)] {
        let (mut ana, code) = create(&server, players);
        let mut racers =
            ["Bo", "Cy"].map(|name| PlayerProcess::start(server.address(), name, &["--game", &code]));
        ana.await_turn();
        let seats = get_game(server.address(), &code).seats;
        assert_eq!(seats.len(), 1 + seated);
        for racer in &mut racers {
            if seats.iter().any(|seat| seat.fleet == racer.name) {
                assert_eq!(racer.joined().game, code);
            } else {
                racer.process.finish().assert_refused("is full");
            }
        }
    }
}

#[test]
fn a_link_that_cannot_be_read_is_refused_without_its_password() {
    for command in ["node", "curuk"] {
        let exit = run(&mut broadside([command, "--coordinator", "https://ana:sesame@localhost/r/K7"]));
        exit.assert_refused("that link cannot be read");
        assert!(!exit.stderr.contains("sesame"), "{}", exit.stderr);
    }
}
