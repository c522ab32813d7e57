//! Volleys and party rules between real processes.

use std::fs;

use broadside_proto::v1::{Activity, Forfeit, GameOver, NoticeKind, Verdict};
use broadside_tests::{
    CoordinatorProcess, Layout, PlayerProcess, RefereedGame, TableRules, broadside, run, seeded,
};
use serde_json::json;

use crate::whole_games::printed;

/// The first fleet is stacked, so that it sinks early. Under party rules it must then fire as a ghost.
fn play_to_the_end(players: usize, shots: usize, party: bool) {
    let (server, mut rng, side) = (CoordinatorProcess::start(), seeded(players as u64), 8);
    let mut layouts: Vec<_> = (0..players).map(|_| Layout::random(side, &mut rng)).collect();
    layouts[0] = Layout::stacked("A1 h");
    let flags = ["--rules", if party { "party" } else { "classic" }, "--shots", &shots.to_string()];
    let mut game = RefereedGame::start(server.address(), side, &layouts, &flags);
    assert_eq!(game.referee.rules, TableRules { shots, party });
    let mut had_ghosts = false;
    while !game.referee.is_over() {
        had_ghosts |= game.referee.shooters() != game.referee.afloat();
        game.play_random_round(&mut rng);
    }
    let end = game.finish();
    assert_eq!(had_ghosts, party);

    let transcript = game.players[0].transcript(&game.code);
    assert!(fs::read(&transcript).unwrap().starts_with(b"broadside transcript 2\n"));
    let audit = run(broadside(["audit", "--json"]).arg(transcript));
    audit.assert_success();
    assert_eq!(serde_json::from_str::<GameOver>(&audit.stdout).unwrap(), end);
}

#[test]
fn two_to_five_shots_agree_with_the_referee() {
    for (players, shots) in [(2, 5), (4, 4), (6, 3), (8, 2)] {
        play_to_the_end(players, shots, false);
    }
}

#[test]
fn party_rules_with_one_to_five_shots_agree_with_the_referee() {
    for (players, shots) in [(3, 1), (5, 2), (7, 3), (9, 4), (10, 5)] {
        play_to_the_end(players, shots, true);
    }
}

/// On the usual grid for three, with one fleet in each of rows 1 to 3. Ana has sunk Cy, and round 4 is open.
fn with_cy_a_ghost(server: &CoordinatorProcess) -> RefereedGame {
    let layouts = ["A1 h", "A2 h", "A3 h"].map(Layout::stacked);
    let mut game = RefereedGame::start_via(&[server.address(); 3], &layouts, &["--rules", "party"]);
    for volley in ["A3 B3", "K11 C3", "D3 E3"] {
        game.play_round(&[volley, "K1", "K2"]);
    }
    game
}

fn play_without_the_ghost(game: &mut RefereedGame, anas: &str) {
    game.fire(0, anas);
    game.fire(1, "K1");
    game.land();
}

#[test]
fn volleys_and_ghosts_are_printed_in_the_promised_shapes() {
    let server = CoordinatorProcess::start();
    let mut game = with_cy_a_ghost(&server);
    game.await_turn(2);
    assert_eq!(game.refusal(2, "fire A1 B1 C1"), "this round allows 2 shots");
    assert_eq!(game.refusal(2, "fire A1 a1"), "a volley cannot fire at A1 twice");
    assert_eq!(game.refusal(2, "fire A1 Z9"), "Z9 is outside the 11 x 11 grid");
    let table = game.players[2].wait_for_table(|table| table.round == 4 && table.may_act);
    let own = &table.seats[2];
    assert_eq!((own.out, own.ghost, own.awaited, own.activity()), (true, true, true, Activity::Aiming));
    for volley in ["A2 B2", "C2 D2", "E2"] {
        game.play_round(&["K1", "K1", volley]);
    }
    game.finish();

    let [ana, bo, cy] = &game.players[..] else { unreachable!() };
    let of_cy = |ship| json!({"fleet": "Cy", "ship": ship});
    printed(ana, json!({"joined": {"side": 11, "shots": 2, "party": true}}));
    printed(
        ana,
        json!({"roundResolved": {"round": 2, "cell": "K11", "outcome": "OUTCOME_MISS",
            "volley": [{"cell": "K11", "outcome": "OUTCOME_MISS"}, {"cell": "C3", "outcome": "OUTCOME_HIT"}]}}),
    );
    printed(bo, json!({"roundResolved": {"round": 1, "sunkShips": [of_cy("SHIP_DESTROYER")]}}));
    printed(cy, json!({"eliminated": {"round": 3}}));
    printed(cy, json!({"roundOpened": {"round": 4, "shots": 2}}));
    printed(cy, json!({"roundResolved": {"round": 6, "score": 320}}));
}

#[test]
fn a_ghost_may_go_home_and_come_back_and_is_honest_when_it_is_gone_at_the_end() {
    let server = CoordinatorProcess::start();
    let mut game = with_cy_a_ghost(&server);
    // Its opening goes before its volley, so the coordinator has both once the round lands.
    game.play_round(&["K1", "K1", "A1"]);
    game.leave(2);
    for _ in 0..2 {
        play_without_the_ghost(&mut game, "K1");
    }
    game.restart(2);
    game.play_round(&["K1", "K1", "B1 C1"]);
    game.leave(2);
    for volley in ["K1", "A2 B2", "C2 D2", "E2"] {
        play_without_the_ghost(&mut game, volley);
    }
    let end = game.finish();
    let cy = end.standings.iter().find(|standing| standing.fleet == "Cy").unwrap();
    assert_eq!((cy.verdict(), cy.forfeit(), cy.score), (Verdict::Honest, Forfeit::Unspecified, 230));
}

#[test]
fn a_ghost_can_be_skipped_and_stops_by_resigning_or_being_dropped() {
    for (seat, command, reason) in [(2, "resign", Forfeit::Resigned), (0, "drop Cy", Forfeit::Dropped)] {
        let server = CoordinatorProcess::start();
        let mut game = with_cy_a_ghost(&server);
        game.players[0].send("skip Cy");
        game.referee.announce(NoticeKind::Skipped, 2);
        game.follow_all();
        play_without_the_ghost(&mut game, "A2 B2");
        game.players[seat].send(command);
        game.referee.forfeit(2, reason);
        game.follow_all();
        game.play_round(&["C2 D2", "K1"]);
        game.play_round(&["E2", "K1"]);
        game.finish();
    }
}

#[test]
fn a_number_of_shots_that_no_game_has_is_refused() {
    let server = CoordinatorProcess::start();
    for shots in ["0", "6"] {
        let mut ana = PlayerProcess::start(server.address(), "Ana", &["--new", "2", "--shots", shots]);
        ana.process.finish().assert_failed(&format!("must be 1 to 5, not {shots}"));
    }
}
