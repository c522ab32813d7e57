//! The load test plays sound games and reports in its stated form. How fast is no matter here.

use broadside_tests::{broadside, run};
use serde_json::Value;

fn bench(flags: &[&str]) -> Value {
    let exit = run(broadside(["bench", "--games", "2", "--players", "3", "--seconds", "3"]).args(flags));
    exit.assert_success();
    let line: Value = serde_json::from_str(&exit.stdout).unwrap();
    assert_eq!([&line["games"], &line["players"], &line["errors"]], [2, 3, 0], "{}", exit.stderr);
    line
}

fn figure(line: &Value, name: &str) -> f64 {
    line[name].as_f64().unwrap_or_else(|| panic!("no {name} in {line}"))
}

#[test]
fn small_games_are_played_flat_out_and_their_folder_is_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let line = bench(&["--side", "5", "--data", folder.path().to_str().unwrap()]);
    assert!(figure(&line, "shots_per_s") > figure(&line, "rounds_per_s"));
    assert!(figure(&line, "round_p99_ms") >= figure(&line, "round_p50_ms"));
    if cfg!(target_os = "linux") {
        assert!(figure(&line, "server_rss_mb") > 0.0);
        assert!(figure(&line, "server_cpu_us_per_shot") >= figure(&line, "server_kernel_us_per_shot"));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn players_who_think_fire_at_different_moments() {
    let line = bench(&["--in-memory", "--pace", "0.1", "--spread"]);
    assert!(figure(&line, "round_p50_ms") > figure(&line, "last_shot_p50_ms"));
}

#[test]
fn rooms_play_over_websockets() {
    let line = bench(&["--web", "--in-memory", "--side", "5"]);
    assert!(figure(&line, "shots_per_s") > figure(&line, "rounds_per_s"));
}

#[test]
fn a_load_that_makes_no_sense_is_refused() {
    for (flags, cause) in [
        (&["--seconds", "0"][..], "--seconds must be more than 0"),
        (&["--pace", "NaN"], "give a number of seconds"),
        (&["--spread"], "--pace <SECONDS>"),
        (&["--players", "11"], "11 is not in 2..=10"),
    ] {
        run(broadside(["bench"]).args(flags)).assert_refused(cause);
    }
}
