//! A league that changes: entries that are added, and entries that start afresh.

use std::{fs, path::Path};

use broadside_tests::{Process, broadside, wait_until};
use rustix::process::Signal;
use serde_json::Value;
use tempfile::TempDir;

use crate::{
    arena,
    league::{replay, saved_league},
    script::{NO_HURRY, SWEEPER, Script},
};

fn results(folder: &Path) -> Vec<String> {
    fs::read_to_string(folder.join("results.jsonl")).unwrap().lines().map(str::to_owned).collect()
}

fn seats(line: &str, entry: usize) -> bool {
    line.contains(&format!(r#""entry":{entry},"#))
}

fn rows(bots: &str, games: &str, folder: &Path, flags: &[&str]) -> Vec<Value> {
    let exit = saved_league(bots, games, folder, &[flags, &["--json"]].concat());
    exit.assert_success();
    exit.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn copy_of(fixture: &str) -> TempDir {
    let (fixtures, folder) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures"), TempDir::new().unwrap());
    for file in ["league.json", "results.jsonl"] {
        fs::copy(fixtures.join(fixture).join(file), folder.path().join(file)).unwrap();
    }
    folder
}

#[test]
fn only_the_games_of_an_added_entry_are_played_and_every_game_can_be_seen_again() {
    for (table, added) in [("2", 12), ("3", 6)] {
        let (folder, flags) = (TempDir::new().unwrap(), ["--table", table]);
        let (folder, bots) = (folder.path(), "hard,medium,easy,late=hard");
        rows("hard,medium,easy", "4", folder, &flags);
        let before = results(folder);
        let grown = rows(bots, "4", folder, &flags);
        assert_eq!(rows(bots, "4", folder, &flags), grown);
        let after = results(folder);
        assert!(after.starts_with(&before) && after[before.len()..].iter().all(|line| seats(line, 3)));
        assert_eq!((after.len() - before.len(), &grown[3]["games"]), (added, &added.into()));

        saved_league(bots, "3", folder, &flags).assert_refused("has more than 3 games");
        saved_league("hard,medium,easy", "4", folder, &flags).assert_refused("entry 4 is \"late\"");
        saved_league(&format!("a=easy,{bots}"), "4", folder, &flags).assert_refused("Add entries at the end");
        let bots = format!("{bots},later=easy");
        rows(&bots, "6", folder, &flags);
        for game in [2, after.len(), results(folder).len()] {
            let again =
                saved_league(&bots, "6", folder, &["--table", table, "--again", &game.to_string()]).stdout;
            assert!(again.starts_with("Game") && !again.contains("otherwise"), "{again}");
        }
    }
}

#[test]
fn an_entry_that_starts_afresh_loses_only_its_own_results() {
    let (folder, fresh) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (folder, changed) = (folder.path(), "medium,ana=easy,easy");
    rows("medium,ana=hard,easy", "8", folder, &[]);
    let before = results(folder);
    saved_league(changed, "8", folder, &[]).assert_refused("name one that has changed in --afresh");
    saved_league(changed, "8", folder, &["--afresh", "bo"])
        .assert_refused("no entry of --bots is called \"bo\"");
    saved_league("medium,ana=exec:/no/such/bot,easy", "8", folder, &["--afresh", "ana"])
        .assert_refused("ana could not be started");
    assert_eq!(results(folder), before);

    let table = rows(changed, "8", folder, &["--afresh", "ana"]);
    assert_eq!(table, rows(changed, "8", fresh.path(), &[]));
    assert_eq!(table, rows(changed, "8", folder, &[]));
    let others: Vec<_> = before.into_iter().filter(|line| !seats(line, 1)).collect();
    assert!(results(folder).starts_with(&others) && results(folder).len() == 24);
    let [kept, expected] = [folder, fresh.path()].map(|folder| {
        let files = fs::read_dir(folder.join("losses")).unwrap().map(Result::unwrap);
        let mut losses: Vec<_> =
            files.map(|file| (file.file_name(), fs::read(file.path()).unwrap())).collect();
        losses.sort();
        losses
    });
    assert!(kept == expected);
}

#[test]
fn the_report_names_only_the_losses_that_are_kept() {
    let folder = TempDir::new().unwrap();
    let (folder, losses) = (folder.path(), folder.path().join("losses"));
    let named = || {
        rows("medium,easy", "2", folder, &[]);
        let page = fs::read_to_string(folder.join("report.html")).unwrap();
        assert!(page.contains("Worst loss in"));
        page.contains("losses/game-")
    };
    assert!(named());
    fs::remove_dir_all(losses).unwrap();
    assert!(!named());
}

#[test]
fn a_signal_while_a_fresh_entry_is_tried_changes_nothing() {
    let (script, folder) = (Script::new(r#"echo > "$0.tried"; exec sleep 600"#), TempDir::new().unwrap());
    let (folder, bots) = (folder.path(), format!("medium,ana={}", script.bot()));
    let table = rows("medium,ana=easy", "2", folder, &[]);
    let before = results(folder);
    let mut command = broadside(["arena", "--league", "--bots", &bots, "--games", "2", "--side", "5"]);
    let mut arena =
        Process::spawn(command.args(["--move-ms", NO_HURRY, "--afresh", "ana", "--out"]).arg(folder));
    wait_until(|| script.path("bot.tried").exists());
    arena.signal(Signal::INT);
    arena.finish().assert_refused("stopped while the programs were tried");
    assert_eq!(results(folder), before);
    assert_eq!(rows("medium,ana=easy", "2", folder, &[]), table);
}

#[test]
fn a_late_entry_has_a_trial_of_its_own_and_another_when_it_is_mended() {
    let (script, folder) = (Script::new("exit 1"), TempDir::new().unwrap());
    let (folder, bots) = (folder.path(), format!("medium,easy,ana={}", script.bot()));
    rows("medium,easy", "8", folder, &[]);
    assert!(
        rows(&bots, "8", folder, &[])[2]["faults"]
            .as_str()
            .unwrap()
            .contains("in 10 games it was not started")
    );
    fs::write(script.path("bot"), SWEEPER).unwrap();
    let mended = rows(&bots, "8", folder, &["--afresh", "ana"]);
    assert!(mended[2]["forfeits"] == 0 && mended[2]["games"] == 16, "{mended:?}");
}

/// A folder in the way of a new file stops the change just where a crash could.
#[test]
fn a_change_that_is_cut_short_loses_nothing_else() {
    let (old, new) = ("medium,ana=hard,easy", "medium,ana=easy,easy,late=hard");
    let mut ends = Vec::new();
    for draft in [None, Some("results.jsonl.new"), Some("league.json.new")] {
        let folder = TempDir::new().unwrap();
        let folder = folder.path();
        let table = rows(old, "4", folder, &[]);
        let others: Vec<_> = results(folder).into_iter().filter(|line| !seats(line, 1)).collect();
        if let Some(draft) = draft.map(|name| folder.join(name)) {
            fs::create_dir(&draft).unwrap();
            saved_league(new, "4", folder, &["--afresh", "ana"]).assert_refused("cannot");
            assert!(others.iter().all(|line| results(folder).contains(line)));
            assert!(!folder.join("report.html").exists(), "it could name results that are dropped");
            fs::remove_dir(&draft).unwrap();
            fs::write(draft, "{\"torn").unwrap();
            assert_eq!(rows(old, "4", folder, &[]), table);
        }
        ends.push(rows(new, "4", folder, &["--afresh", "ana"]));
    }
    assert!(ends.iter().all(|end| *end == ends[0]));
}

#[test]
fn a_league_of_format_1_takes_both_changes() {
    let folder = copy_of("league-1");
    let others: Vec<_> = results(folder.path()).into_iter().filter(|line| !seats(line, 0)).collect();
    let table = rows("ana=easy,medium,hard,easy", "2", folder.path(), &["--afresh", "ana"]);
    assert!(table.iter().all(|row| row["games"] == 6 && row["forfeits"] == 0), "{table:?}");
    assert!(others.len() == 2 && results(folder.path()).starts_with(&others));
}

/// The files of `tests/fixtures/league-2` are never made again: they stand for what users have saved.
#[test]
fn a_league_of_format_2_opens() {
    let folder = copy_of("league-2");
    let saved = results(folder.path());
    let table = rows("medium,hard,easy,late=easy", "3", folder.path(), &[]);
    assert!(table.iter().all(|row| row["games"] == 9), "{table:?}");
    assert_eq!(results(folder.path()), saved);

    let settings = folder.path().join("league.json");
    fs::write(&settings, fs::read_to_string(&settings).unwrap().replace("\"entries\": 2", "\"entries\": 0"))
        .unwrap();
    saved_league("medium,hard,easy,late=easy", "3", folder.path(), &[])
        .assert_refused("league.json is damaged");
}

#[test]
fn outside_a_league_out_takes_the_game_of_again() {
    let folder = TempDir::new().unwrap();
    let out = folder.path().join("games");
    let flags = ["--bots", "hard,easy", "--out", out.to_str().unwrap()];
    arena(&flags).assert_refused("add --league or --again");
    arena(&[&flags[..], &["--again", "17"]].concat()).assert_success();
    assert!(replay(&out.join("game-17.json")).stdout.contains("Round 1"));
    assert_eq!(fs::read_dir(out).unwrap().count(), 1);
}
