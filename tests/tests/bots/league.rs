//! Leagues: their ratings, their folder, and seeing a game again.

use std::{fs, path::Path};

use broadside_tests::{Exit, Process, broadside, run};
use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    arena,
    script::{NO_HURRY, SWEEPER, Script},
    standings,
};

pub(crate) fn saved_league(bots: &str, games: &str, folder: &Path, flags: &[&str]) -> Exit {
    let out = folder.to_str().unwrap();
    arena(
        &[
            &[
                "--league",
                "--bots",
                bots,
                "--games",
                games,
                "--side",
                "5",
                "--move-ms",
                NO_HURRY,
                "--out",
                out,
            ],
            flags,
        ]
        .concat(),
    )
}

fn number(row: &Value, field: &str) -> f64 {
    row[field].as_f64().unwrap()
}

pub(crate) fn replay(file: &Path) -> Exit {
    run(broadside(["replay", "--terminal"]).arg(file))
}

#[test]
fn every_pair_plays_and_medium_is_rated_1500() {
    for (table, games) in [("2", 120), ("3", 60)] {
        let rows = standings(&[
            "--league",
            "--bots",
            "easy,old=medium,hard,easy",
            "--games",
            "40",
            "--table",
            table,
        ]);
        assert_eq!(
            rows.iter().map(|row| &row["name"]).collect::<Vec<_>>(),
            ["easy", "old", "hard", "easy 2"]
        );
        assert!(rows.iter().all(|row| row["games"] == games), "{rows:?}");
        assert_eq!(rows[1]["rating"], 1500.0);
        assert!(
            number(&rows[0], "rating_high") < 1500.0 && number(&rows[2], "rating_low") > 1500.0,
            "{rows:?}"
        );
    }
}

#[test]
fn two_of_a_kind_are_level_since_they_play_the_same_fleets_from_both_sides() {
    let rows = standings(&["--league", "--bots", "hard,hard", "--games", "20"]);
    assert_eq!((&rows[0]["rating"], &rows[0]["mean_score"]), (&rows[1]["rating"], &rows[1]["mean_score"]));
}

#[test]
fn sixty_four_entries_give_one_result_on_any_number_of_threads() {
    let bots = ["easy,medium"; 32].join(",");
    let flags = [
        "--league",
        "--bots",
        &bots,
        "--games",
        "1",
        "--table",
        "5",
        "--rules",
        "party",
        "--quick",
        "--threads",
    ];
    let [one, four] = ["1", "4"].map(|threads| standings(&[&flags[..], &[threads]].concat()));
    assert_eq!((one.len(), &one), (64, &four));
}

#[test]
fn a_program_that_makes_no_first_move_is_reported_first_and_costs_only_its_own_games() {
    let script = Script::new("echo SyntaxError >&2; exit 1");
    let exit =
        arena(&["--league", "--bots", &format!("ana={},hard,easy", script.bot()), "--games", "10", "--json"]);
    exit.assert_success();
    assert!(
        exit.stderr.starts_with("warning: ana made no first move") && exit.stderr.contains("| SyntaxError")
    );
    let rows: Vec<Value> = exit.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(rows.iter().map(|row| &row["forfeits"]).collect::<Vec<_>>(), [20, 0, 0]);
    assert!(rows[0]["faults"].as_str().unwrap().contains("in 14 games it was not started"));
    assert!(number(&rows[0], "rating") < number(&rows[2], "rating"));
    // Only the games between the other two were played out, and no fleet sinks in under five rounds.
    let rounds: Vec<_> = rows.iter().map(|row| row["median_rounds"].as_u64().unwrap()).collect();
    assert!(rounds[0] == 0 && rounds[1] >= 5 && rounds[1] == rounds[2], "{rounds:?}");
}

/// The script hangs in its sixth run, and opens a named pipe to say so.
#[test]
fn a_league_that_is_stopped_prints_what_there_is_and_goes_on_to_the_same_end() {
    let hang = r#"[ "$(wc -l < "$0.pids")" -eq 6 ] && exec sleep 600 3> "$0.pipe""#;
    let (script, folder) = (Script::new(&format!("{hang}\n{SWEEPER}")), TempDir::new().unwrap());
    assert!(std::process::Command::new("mkfifo").arg(script.path("bot.pipe")).status().unwrap().success());
    let (bots, broken, whole) =
        (format!("ana={},medium,easy", script.bot()), folder.path().join("a"), folder.path().join("b"));
    let flags = [
        "arena",
        "--league",
        "--bots",
        &bots,
        "--games",
        "6",
        "--side",
        "5",
        "--move-ms",
        NO_HURRY,
        "--threads",
        "1",
    ];
    let mut first = Process::spawn(broadside(flags).arg("--out").arg(&broken));
    let _pipe = fs::File::open(script.path("bot.pipe")).unwrap();
    saved_league(&bots, "6", &broken, &[]).assert_refused("another broadside is playing the league");
    first.signal(Signal::INT);
    let stopped = first.finish();
    stopped.assert_failed("stopped after 6 of 18 games: the same command goes on");
    assert!(stopped.stdout.starts_with("6 of 18 games on 5 x 5") && stopped.stdout.contains("ana"));

    let [resumed, unbroken] = [&broken, &whole].map(|folder| saved_league(&bots, "6", folder, &[]));
    resumed.assert_success();
    assert_eq!(resumed.stdout, unbroken.stdout);
    let [resumed, unbroken] =
        [&broken, &whole].map(|folder| fs::read_to_string(folder.join("report.html")).unwrap());
    assert_eq!(resumed, unbroken);
    assert_eq!(fs::read_to_string(broken.join("results.jsonl")).unwrap().lines().count(), 18);
}

#[test]
fn a_folder_takes_more_games_and_a_torn_line_but_no_other_league() {
    let (folder, fresh, bots) = (TempDir::new().unwrap(), TempDir::new().unwrap(), "hard,medium,easy");
    let (folder, results) = (folder.path(), folder.path().join("results.jsonl"));
    saved_league(bots, "3", folder, &[]).assert_success();
    let saved = fs::read_to_string(&results).unwrap();
    fs::write(&results, &saved[..saved.len() - 9]).unwrap();
    assert_eq!(
        saved_league(bots, "8", folder, &[]).stdout,
        saved_league(bots, "8", fresh.path(), &[]).stdout
    );

    saved_league(bots, "3", folder, &[]).assert_refused("has more than 3 games for each pair");
    saved_league(bots, "8", folder, &["--seed", "2"]).assert_refused("its league differs in seed");
    saved_league("hard,easy", "8", folder, &[]).assert_refused("its league differs in bots");
    fs::write(&results, saved.replacen("\"entry\":", "\"entry\":7", 1)).unwrap();
    saved_league(bots, "8", folder, &[]).assert_refused("results.jsonl is damaged");
    fs::write(folder.join("league.json"), r#"{"format":3}"#).unwrap();
    saved_league(bots, "8", folder, &[]).assert_refused("saved by a newer broadside");
}

#[test]
fn a_saved_line_is_checked_whole() {
    let (folder, bots) = (TempDir::new().unwrap(), "hard,medium,easy");
    let (folder, results) = (folder.path(), folder.path().join("results.jsonl"));
    saved_league(bots, "1", folder, &[]).assert_success();
    let seat = |entry, score, wins| json!({"entry": entry, "score": score, "shots": 9, "top_scorer": wins, "survivor": wins});
    let sound = json!({"game": 1, "rounds": 9, "seats": [seat(0, 320, true), seat(1, 90, false)]});
    let resume = |line: &Value| {
        fs::write(&results, format!("{line}\n")).unwrap();
        saved_league(bots, "1", folder, &[])
    };
    resume(&sound).assert_success();
    for (field, value) in [
        ("/seats/1/entry", json!(0)),
        ("/seats/1/entry", json!(2)),
        ("/game", json!(0)),
        ("/game", json!(2)),
        ("/rounds", json!(8)),
        ("/seats/0/score", json!(330)),
        ("/seats/0/score", json!(80)),
        ("/seats/1/survivor", json!(true)),
    ] {
        let mut line = sound.clone();
        *line.pointer_mut(field).unwrap() = value;
        resume(&line).assert_refused("results.jsonl is damaged");
    }
}

#[test]
fn every_line_that_a_league_saves_passes_that_check() {
    let quits_midway = Script::new(&SWEEPER.replace("shift;;", "shift; [ $1 = A3 ] && exit 1;;"));
    let never_moves = Script::new("exit 1");
    let bots = format!("hard,easy,a={0},b={0},c={1}", quits_midway.bot(), never_moves.bot());
    for flags in [
        &["--table", "2"][..],
        &["--table", "3", "--rules", "party", "--shots", "5"],
        &["--table", "3", "--rules", "storm"],
    ] {
        let folder = TempDir::new().unwrap();
        let [played, loaded] = [(); 2].map(|()| saved_league(&bots, "1", folder.path(), flags));
        loaded.assert_success();
        assert_eq!(loaded.stdout, played.stdout);
    }
}

#[test]
fn a_league_does_not_go_on_without_a_program_that_played_in_it() {
    let (script, folder) = (Script::new(SWEEPER), TempDir::new().unwrap());
    let (bots, results) = (format!("ana={},easy", script.bot()), folder.path().join("results.jsonl"));
    saved_league(&bots, "1", folder.path(), &[]).assert_success();
    let saved = fs::read(&results).unwrap();
    fs::remove_file(script.path("bot")).unwrap();
    saved_league(&bots, "4", folder.path(), &[])
        .assert_refused("ana played game 1, but now it crashed or quit");
    assert_eq!(fs::read(&results).unwrap(), saved);
}

#[test]
fn nor_without_one_that_had_yet_to_play_unless_an_earlier_release_saved_it() {
    let (script, folder) = (Script::new(SWEEPER), TempDir::new().unwrap());
    let [results, settings] = ["results.jsonl", "league.json"].map(|name| folder.path().join(name));
    let league = || saved_league(&format!("easy,medium,ana={}", script.bot()), "1", folder.path(), &[]);
    league().assert_success();
    let saved = fs::read_to_string(&results).unwrap();
    let without_ana = saved.split_inclusive('\n').find(|line| !line.contains(r#""entry":2"#)).unwrap();
    fs::write(&results, without_ana).unwrap();
    fs::remove_file(script.path("bot")).unwrap();
    league().assert_refused("ana moved when the league began, but now it crashed or quit");
    assert_eq!(fs::read_to_string(&results).unwrap(), without_ana);

    let mut earlier: Value = serde_json::from_slice(&fs::read(&settings).unwrap()).unwrap();
    earlier.as_object_mut().unwrap().remove("moved-when-tried").unwrap();
    fs::write(settings, earlier.to_string()).unwrap();
    league().assert_success();
}

#[test]
fn a_game_that_an_earlier_release_could_not_start_is_played_again() {
    let (script, folder) = (Script::new(SWEEPER), TempDir::new().unwrap());
    let (bots, results) = (format!("ana={},easy", script.bot()), folder.path().join("results.jsonl"));
    let sound = saved_league(&bots, "1", folder.path(), &[]).stdout;
    let mishap =
        json!({"kind": "not_started", "cause": "could not be started", "stderr": [], "as_ghost": false});
    let seats = json!([
        {"entry": 0, "score": 0, "shots": 0, "top_scorer": false, "survivor": false, "mishap": mishap},
        {"entry": 1, "score": 0, "shots": 0, "top_scorer": true, "survivor": true},
    ]);
    fs::write(results, format!("{}\n", json!({"game": 1, "rounds": 0, "seats": seats}))).unwrap();
    for _ in 0..2 {
        assert_eq!(saved_league(&bots, "1", folder.path(), &[]).stdout, sound);
    }
}

#[test]
fn a_name_stays_text_in_the_report() {
    let folder = TempDir::new().unwrap();
    saved_league("<script>\"&=hard,easy", "2", folder.path(), &[]).assert_success();
    let html = fs::read_to_string(folder.path().join("report.html")).unwrap();
    assert!(html.contains("&#60;script&#62;&#34;&#38;") && !html.contains("<script"));
}

#[test]
fn the_worst_loss_is_kept_and_any_game_can_be_played_again_with_what_its_programs_printed() {
    let script = Script::new(&SWEEPER.replace("echo \"fire", "echo \"thinks of $1\" >&2; echo \"fire"));
    let (folder, bots) = (TempDir::new().unwrap(), format!("ana={},hard", script.bot()));
    let rows = saved_league(&bots, "10", folder.path(), &["--json"]).stdout;
    let ana: Value = serde_json::from_str(rows.lines().next().unwrap()).unwrap();

    let results = fs::read_to_string(folder.path().join("results.jsonl")).unwrap();
    let deficits = results.lines().map(|line| {
        let result: Value = serde_json::from_str(line).unwrap();
        let seats = result["seats"].as_array().unwrap().iter();
        let lead =
            seats.map(|seat| seat["score"].as_i64().unwrap() * if seat["entry"] == 0 { 1 } else { -1 });
        (lead.sum::<i64>(), result["game"].as_u64().unwrap())
    });
    let game = deficits.min().unwrap().1;
    assert_eq!(ana["worst_loss"], game);
    assert!(fs::read_dir(folder.path().join("losses")).unwrap().count() <= 2);

    let again = saved_league(&bots, "10", folder.path(), &["--again", &game.to_string()]).stdout;
    assert!(again.starts_with(&format!("Game {game} took")) && !again.contains("otherwise"), "{again}");
    let [kept, again] =
        ["losses/", ""].map(|place| replay(&folder.path().join(format!("{place}game-{game}.json"))).stdout);
    assert_eq!(kept, again);
    let second_round = kept.split("Round ").nth(2).unwrap();
    assert!(
        second_round.contains("ana: B1") && second_round.contains("ana printed:\n    thinks of B1\n"),
        "{kept}"
    );

    fs::write(script.path("bot"), "echo gone >&2").unwrap();
    let changed = saved_league(&bots, "10", folder.path(), &["--again", "1"]).stdout;
    assert!(changed.contains("In the league it went otherwise"), "{changed}");
    assert!(
        replay(&folder.path().join("game-1.json")).stdout.contains("ana printed:\n    gone\n    (it crashed")
    );
}

/// The files of `tests/fixtures/league-1` are never made again: they stand for what users have saved.
#[test]
fn a_league_of_format_1_opens() {
    let (fixture, folder) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/league-1"), TempDir::new().unwrap());
    for file in ["league.json", "results.jsonl"] {
        fs::copy(fixture.join(file), folder.path().join(file)).unwrap();
    }
    let table = saved_league("ana=exec:sh bot.sh,medium,hard", "2", folder.path(), &[]);
    table.assert_success();
    assert!(
        table.stdout.contains("in 4 games it crashed or quit (exit status: 1; out of ideas)"),
        "{}",
        table.stdout
    );
    let story = replay(&fixture.join("game-1.json")).stdout;
    assert!(story.contains("ana printed:\n    the corner first\n") && story.contains("A1 hit"), "{story}");
}
