//! What the arena itself lacks, be it files, processor time or a program, is nobody's forfeit.

use std::{fs, os::unix::fs::symlink, process::Command, thread};

use broadside_tests::{broadside, run};
use serde_json::Value;

use crate::{
    arena,
    script::{NO_HURRY, SWEEPER, Script},
};

fn faults(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["faults"].take()).collect()
}

#[test]
fn with_few_open_files_fewer_games_run_at_once() {
    let script = Script::new(SWEEPER);
    for league in [&["--league"][..], &[]] {
        let mut limited = Command::new("sh");
        limited.args(["-c", r#"ulimit -n 64 && exec "$@""#, "sh"]).arg(broadside(["arena"]).get_program());
        limited.args(["arena", "--bots", &script.bot(), "--bots", &script.bot(), "--side", "5", "--json"]);
        let exit =
            run(limited.args(["--games", "12", "--threads", "12", "--move-ms", NO_HURRY]).args(league));
        exit.assert_success();
        assert_eq!(faults(&exit.stdout), ["", ""]);
    }
}

#[test]
fn a_program_that_vanishes_stops_the_tournament() {
    let script = Script::new(&format!("rm \"$0.shell\"\n{SWEEPER}"));
    symlink("/bin/sh", script.path("bot.shell")).unwrap();
    let bots = format!("ana=exec:'{0}.shell' '{0}',easy", script.path("bot").display());
    let exit =
        arena(&["--bots", &bots, "--side", "5", "--games", "3", "--threads", "1", "--move-ms", NO_HURRY]);
    exit.assert_refused("ana could not be started");
}

#[test]
fn a_failure_among_more_games_than_cores_counts_only_if_it_happens_again() {
    let cores = thread::available_parallelism().unwrap().get();
    for (threads, fault) in [(cores + 1, ""), (1, "in 1 game it crashed or quit (exit status: 1)")] {
        let script = Script::new(&format!("[ \"$(wc -l < \"$0.pids\")\" -eq 1 ] && exit 1\n{SWEEPER}"));
        let (bots, threads) = (format!("{},easy", script.bot()), threads.to_string());
        let flags = ["--side", "5", "--games", "1", "--move-ms", NO_HURRY, "--json", "--threads", &threads];
        assert_eq!(faults(&arena(&[&["--bots", &bots], &flags[..]].concat()).stdout), [fault, ""]);
    }
}

/// In its second move the program stops the arena, as Ctrl-Z does, for longer than a move may take.
#[test]
fn a_suspension_costs_a_program_none_of_its_time() {
    let suspend =
        r#"[ $1 = B1 ] && { kill -STOP $PPID; sleep 1.2; kill -CONT $PPID; sleep 0.1; : > "$0.woke"; }"#;
    let script = Script::new(&SWEEPER.replace("echo \"fire", &format!("{suspend}; echo \"fire")));
    assert_eq!(script.among_bots("1", "1000")["faults"], "");
    assert!(fs::exists(script.path("bot.woke")).unwrap());
}
