//! Tournaments between the built-in bots.

use std::fs;

use broadside_tests::{broadside, run};
use serde_json::Value;
use tempfile::TempDir;

use crate::{arena, standings};

#[test]
fn the_seed_decides_the_result_and_the_threads_do_not() {
    let result = |seed, threads| {
        standings(&["--bots", "hard,medium,easy", "--games", "40", "--seed", seed, "--threads", threads])
    };
    assert_eq!(result("7", "1"), result("7", "5"));
    assert_ne!(result("7", "1"), result("8", "1"));
}

#[test]
fn each_entry_keeps_its_own_results_while_the_seats_rotate() {
    let rows = standings(&["--bots", "easy,hard", "--bots", "easy", "--games", "30"]);
    assert_eq!(rows.iter().map(|row| &row["bot"]).collect::<Vec<_>>(), ["easy", "hard", "easy"]);
    for (row, expected) in rows.iter().zip([0.0..=0.1, 0.9..=1.0, 0.0..=0.1]) {
        let [low, share, high] =
            ["low", "share", "high"].map(|part| row[format!("top_scorer_{part}")].as_f64().unwrap());
        assert!(expected.contains(&share) && low <= share && share <= high && low < high, "{row}");
        assert_eq!(row["games"], 30);
    }
}

#[test]
fn alone_a_bot_sinks_the_whole_fleet() {
    let rows = standings(&["--bots", "hard,easy", "--alone", "--games", "50"]);
    for (row, shots) in rows.iter().zip([35.0..45.0, 90.0..100.0]) {
        assert_eq!(row["mean_score"], 320.0);
        assert!(shots.contains(&row["mean_shots"].as_f64().unwrap()), "{row}");
    }
}

#[test]
fn the_table_and_the_csv_have_a_row_for_each_entry() {
    let table = arena(&["--bots", "hard,easy", "--games", "10"]);
    assert_eq!(table.stderr, "");
    let lines: Vec<_> = table.stdout.lines().collect();
    assert_eq!(lines[0], "10 games on 10 x 10, seed 1, with 95% intervals");
    assert!(lines[3].starts_with("hard  100.0% (72.2-100.0)") && lines[4].starts_with("easy"), "{lines:?}");

    let csv = arena(&["--bots", "hard,easy", "--games", "10", "--csv"]).stdout;
    let rows: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').take(3).collect()).collect();
    assert_eq!(rows, [["bot", "games", "top_scorer_share"], ["hard", "10", "1.0"], ["easy", "10", "0.0"]]);
}

#[test]
fn the_options_shorten_a_game() {
    let rounds = |flags: &[&str]| {
        let rows = standings(&[&["--bots", "medium,medium,medium,medium", "--games", "41"], flags].concat());
        rows[0]["median_rounds"].as_u64().unwrap()
    };
    let medians =
        [&[][..], &["--shots", "2"], &["--rules", "party"], &["--rules", "party", "--quick"]].map(rounds);
    assert!(medians.is_sorted_by(|one, other| one > other) && medians[2] <= 28, "{medians:?}");
}

#[test]
fn a_saved_game_has_the_feats_for_its_awards() {
    let folder = TempDir::new().unwrap();
    let mut again = broadside(["arena", "--bots", "hard,easy", "--again", "1"]);
    run(again.current_dir(&folder)).assert_success();
    let saved: Value = serde_json::from_slice(&fs::read(folder.path().join("game-1.json")).unwrap()).unwrap();
    let (replay, feats) = (&saved["replay"], saved["replay"]["feats"].as_array().unwrap());
    assert_eq!(feats.len(), 2);
    let hard = feats.iter().find(|feats| feats["fleet"] == "hard").unwrap();
    assert_eq!((&hard["shots"], &hard["finishingBlows"]), (&replay["gameOver"]["rounds"], &5.into()));
}

#[test]
fn a_name_is_no_formula_in_a_spreadsheet() {
    let csv = arena(&["--bots", "@SUM(1)=easy,-2+3=easy,a-b=easy", "--games", "1", "--csv"]).stdout;
    let column = csv.lines().next().unwrap().split(',').position(|heading| heading == "name").unwrap();
    let names: Vec<_> = csv.lines().skip(1).map(|line| line.split(',').nth(column).unwrap()).collect();
    assert_eq!(names, ["'@SUM(1)", "'-2+3", "a-b"]);
}

#[test]
fn bad_arguments_get_one_line() {
    arena(&["--bots", "hard"]).assert_refused("one bot is no tournament");
    arena(&["--bots", "hard,harder"]).assert_refused("\"harder\": a bot is easy, medium, hard");
    arena(&["--bots", &["easy"; 11].join(",")]).assert_refused("at most 10 bots, not 11");
    arena(&["--bots", &["easy"; 65].join(","), "--league"]).assert_refused("at most 64 bots, not 65");
    arena(&["--bots", "hard,easy", "--league", "--table", "3"])
        .assert_refused("2 bots cannot fill a table of 3");
    arena(&["--bots", "hard,easy", "--again", "1001"]).assert_refused("no game 1001: the last is 1000");
    arena(&["--bots", "hard,easy", "--shots", "6"]).assert_refused("must be 1 to 5, not 6");
    arena(&["--bots", "a\u{1b}[2J=hard,easy"]).assert_refused("control characters");
    arena(&["--bots", "hard,easy", "--games", "0"]).assert_refused("--games");
    arena(&["--bots", "hard,easy", "--side", "4"]).assert_refused("must be 5 to 26, not 4");
}
