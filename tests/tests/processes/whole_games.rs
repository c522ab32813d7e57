//! Games in which nothing goes wrong.

use broadside_proto::v1::GameOver;
use broadside_tests::{CoordinatorProcess, Layout, PlayerProcess, RefereedGame, broadside, run, seeded};
use serde_json::{Value, json};

use crate::fleet_in_rows;

fn play_on_the_usual_grid(players: usize, side: u32) {
    let (server, mut rng) = (CoordinatorProcess::start(), seeded(players as u64));
    let layouts: Vec<_> = (0..players).map(|_| Layout::random(side, &mut rng)).collect();
    let mut game = RefereedGame::start_via(&vec![server.address(); players], &layouts, &[]);
    assert_eq!(game.players[0].joined().side, side);
    let end = game.play_to_the_end(&mut rng);

    for player in &game.players {
        assert_eq!(player.process.stderr(), "");
        let audit = run(broadside(["audit", "--json"]).arg(player.transcript(&game.code)));
        audit.assert_success();
        assert_eq!(serde_json::from_str::<GameOver>(&audit.stdout).unwrap(), end);
    }
}

#[test]
fn two_players() {
    play_on_the_usual_grid(2, 10);
}

#[test]
fn three_players() {
    play_on_the_usual_grid(3, 13);
}

#[test]
fn ten_players_who_all_fire_at_the_same_instant() {
    play_on_the_usual_grid(10, 23);
}

/// Whether the value has all that the shape has. More fields are allowed.
fn has_shape(value: &Value, shape: &Value) -> bool {
    match (value, shape) {
        (Value::Object(value), Value::Object(shape)) => {
            shape.iter().all(|(key, shape)| value.get(key).is_some_and(|value| has_shape(value, shape)))
        }
        (Value::Array(values), Value::Array(shapes)) => {
            values.len() == shapes.len() && values.iter().zip(shapes).all(|(v, shape)| has_shape(v, shape))
        }
        _ => value == shape,
    }
}

#[track_caller]
pub(crate) fn printed(player: &PlayerProcess, shape: Value) -> Value {
    let stdout = player.process.stdout();
    let mut lines = stdout.lines().map(|line| serde_json::from_str(line).unwrap());
    lines
        .find(|line| has_shape(line, &shape))
        .unwrap_or_else(|| panic!("{} never printed {shape}", player.name))
}

#[test]
fn the_example_of_the_manual_is_printed_in_the_promised_shapes() {
    let server = CoordinatorProcess::start();
    let cy = Layout::of(["A11 h", "A11 h", "A11 h", "A11 h", "B2 h"]);
    let mut game = RefereedGame::start(
        server.address(),
        13,
        &[Layout::stacked("A13 h"), Layout::stacked("A12 h"), cy],
        &[],
    );
    game.play_round(&["B2", "J9", "M1"]);
    game.play_round(&["B2", "C2", "M1"]);
    game.play_round(&["B2", "C2", "M1"]);
    for column in ["A", "B", "C", "D", "E"] {
        game.play_round(&["M1", &format!("{column}13"), "M1"]);
    }
    for column in ["A", "B", "C", "D", "E"] {
        game.play_round(&[&format!("{column}11"), "M1"]);
    }
    game.finish();

    let [ana, bo, _] = &game.players[..] else { unreachable!() };
    let destroyer = json!({"fleet": "Cy", "ship": "SHIP_DESTROYER"});
    printed(bo, json!({"joined": {"game": game.code, "side": 13}}));
    printed(bo, json!({"roundOpened": {"round": 2}}));
    printed(bo, json!({"roundResolved": {"round": 1, "cell": "J9", "outcome": "OUTCOME_MISS"}}));
    printed(
        bo,
        json!({"roundResolved": {"round": 2, "cell": "C2", "outcome": "OUTCOME_HIT", "score": 40,
            "victims": [destroyer], "sinkings": [{"fleet": "Cy", "ship": "SHIP_DESTROYER", "bonus": 30}]}}),
    );
    printed(
        ana,
        json!({"roundResolved": {"round": 2, "outcome": "OUTCOME_TOO_LATE", "score": 10, "sinkings": [destroyer]}}),
    );
    printed(ana, json!({"roundResolved": {"round": 3, "outcome": "OUTCOME_MISS", "score": 10}}));
    printed(ana, json!({"eliminated": {"round": 8}}));
    let once_out = &printed(ana, json!({"roundResolved": {"round": 9}}))["roundResolved"];
    assert_eq!((once_out.get("cell"), once_out.get("outcome")), (None, None));

    // Bo has sunk two whole fleets: 17 hits and 5 bonuses each, but for Ana's one hit.
    let standings = json!({"standings": [
        {"fleet": "Bo", "score": 630, "survivor": true, "topScorer": true, "verdict": "VERDICT_HONEST"},
        {"fleet": "Ana", "score": 10, "verdict": "VERDICT_HONEST"},
        {"fleet": "Cy", "verdict": "VERDICT_HONEST"},
    ]});
    printed(ana, json!({"gameOver": standings}));
    let audit = run(broadside(["audit", "--json"]).arg(ana.transcript(&game.code)));
    assert!(has_shape(&serde_json::from_str(&audit.stdout).unwrap(), &standings), "{}", audit.stdout);
}

#[test]
fn a_cell_fired_at_in_three_rounds_scores_once_and_a_shot_typed_twice_is_one() {
    let server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(server.address(), 6, &[fleet_in_rows(); 2], &[]);
    for (round, outcome) in (1..).zip(["OUTCOME_HIT", "OUTCOME_TOO_LATE", "OUTCOME_TOO_LATE"]) {
        game.fire(0, "A1");
        game.players[0].send("FIRE a1");
        // Commands are answered in order, so the repeat was taken within this round.
        assert_eq!(game.refusal(0, "fire B1"), format!("you have already fired at A1 in round {round}"));
        game.fire(1, "F6");
        game.land();
        printed(
            &game.players[0],
            json!({"roundResolved": {"round": round, "outcome": outcome, "score": 10}}),
        );
    }
}

#[test]
fn two_who_hit_each_others_last_cell_both_score_and_neither_survives() {
    let server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(server.address(), 5, &[Layout::stacked("A1 h"); 2], &[]);
    for cell in ["A1", "B1", "C1", "D1", "E1"] {
        game.play_round(&[cell, cell]);
    }
    for standing in game.finish().standings {
        assert_eq!((standing.score, standing.out_in_round), (320, 5));
        assert_eq!((standing.survivor, standing.top_scorer), (false, true));
    }
}

#[test]
fn bots_find_the_waiting_game_and_play_it_to_its_end() {
    let server = CoordinatorProcess::start();
    let mut ana =
        PlayerProcess::start(server.address(), "Ana", &["--new", "2", "--side", "6", "--bot", "easy"]);
    let folder = tempfile::tempdir().unwrap();
    let transcript = folder.path().join("kept.transcript");
    ana.joined();
    let flags = ["--bot", "medium", "--transcript", transcript.to_str().unwrap()];
    let mut bo = PlayerProcess::start(server.address(), "Bo", &flags);
    ana.process.finish().assert_success();
    bo.process.finish().assert_success();
    run(broadside(["audit"]).arg(transcript)).assert_success();
}
