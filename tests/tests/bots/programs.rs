//! Outside programs, here shell scripts: one that plays, and each way to fail.

use std::{fs, path::PathBuf};

use broadside_proto::v1::{Forfeit, GameOver, PlayerEvent, Verdict, player_event::Event};
use broadside_tests::{Player, Process, Server, broadside};
use rustix::process::{Pid, Signal, test_kill_process};
use serde_json::Value;
use tempfile::TempDir;

use crate::{arena, standings};

/// Sweeps a 5 x 5 grid, and keeps all that it reads.
const SWEEPER: &str = r#"
set -- $(for row in 1 2 3 4 5; do echo A$row B$row C$row D$row E$row; done)
while read -r event; do
    printf '%s\n' "$event" >> "$0.events"
    case $event in *roundOpened*) echo "fire $1"; shift;; esac
done"#;

struct Script(TempDir);

impl Script {
    fn new(body: &str) -> Self {
        let script = Self(TempDir::new().unwrap());
        fs::write(script.path("bot"), format!("echo $$ >> \"$0.pids\"\n{body}\n")).unwrap();
        script
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn bot(&self) -> String {
        format!("exec:sh '{}'", self.path("bot").display())
    }

    /// The kinds of the events that [`SWEEPER`] has read, without the tables.
    fn kinds_read(&self) -> Vec<String> {
        let lines = fs::read_to_string(self.path("bot.events")).unwrap();
        assert!(lines.lines().all(|line| serde_json::from_str::<PlayerEvent>(line).is_ok()));
        let kinds = lines.lines().map(|line| line.split('"').nth(1).unwrap().to_owned());
        kinds.filter(|kind| kind != "table").collect()
    }

    #[track_caller]
    fn assert_reaped(&self) {
        for pid in fs::read_to_string(self.path("bot.pids")).unwrap().lines() {
            assert!(
                test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_err(),
                "{pid} is left"
            );
        }
    }

    /// Its row after some games against two built-in bots, which must have played them out.
    fn among_bots(&self, games: &str, move_ms: &str) -> Value {
        let bots = format!("{},medium,medium", self.bot());
        let mut rows = standings(&["--bots", &bots, "--side", "5", "--games", games, "--move-ms", move_ms]);
        for row in &rows[1..] {
            assert!(row["forfeits"] == 0 && row["mean_score"].as_f64().unwrap() > 0.0, "{row}");
        }
        self.assert_reaped();
        rows.swap_remove(0)
    }
}

#[track_caller]
fn assert_fault(body: &str, move_ms: &str, expected: &str) {
    let row = Script::new(body).among_bots("1", move_ms);
    assert_eq!(row["faults"], format!("in 1 game it {expected}"));
    assert_eq!(row["survivor_share"], 0.0);
}

/// Longer than any test waits, so that a busy machine is no fault.
const NO_HURRY: &str = "60000";

fn assert_whole_story(kinds: &[String]) {
    assert_eq!(kinds[..3], ["joined", "placed", "started"]);
    let rounds = kinds[3..].chunks(3).take_while(|round| *round == ["roundOpened", "fired", "roundResolved"]);
    assert!(rounds.count() >= 5, "{kinds:?}");
    assert_eq!(kinds.last().unwrap(), "gameOver");
}

#[test]
fn a_program_plays_in_the_arena() {
    let script = Script::new(SWEEPER);
    let row = script.among_bots("1", NO_HURRY);
    assert!(row["faults"] == "" && row["mean_score"].as_f64().unwrap() > 0.0, "{row}");
    assert_whole_story(&script.kinds_read());
}

#[test]
fn a_refused_shot_can_be_tried_again() {
    let script = Script::new(&format!("echo fire Z99; echo\n{SWEEPER}"));
    assert_eq!(script.among_bots("1", NO_HURRY)["faults"], "");
    assert_eq!(script.kinds_read()[3..6], ["roundOpened", "refused", "fired"]);
}

#[test]
fn a_crash_is_told_with_its_last_words() {
    let body = r"printf 'Traceback\n\033[2JKeyError\n' >&2; exit 3";
    assert_fault(body, NO_HURRY, r"crashed or quit (exit status: 3; \u{1b}[2JKeyError)");
}

#[test]
fn a_program_that_closes_its_output_is_killed() {
    assert_fault("exec sleep 600 >&-", NO_HURRY, "crashed or quit (signal: 9 (SIGKILL))");
}

#[test]
fn a_program_that_hangs_runs_out_of_time() {
    assert_fault("sleep 600", "50", "gave no move within 0.05 s; does it flush its output?");
}

#[test]
fn a_flood_is_cut_off() {
    assert_fault("tr '\\0' x < /dev/zero", NO_HURRY, "flooded stdout with more than 4 KiB in one move");
    assert_fault("yes ''", NO_HURRY, "flooded stdout with more than 4 KiB in one move");
    assert_fault("yes >&2", NO_HURRY, "flooded stderr with more than 256 KiB in one move");
}

#[test]
fn shots_off_the_grid_and_other_commands_are_not_moves() {
    let off_grid = "gave no legal move: Z99 is outside the 5 x 5 grid";
    assert_fault("while read -r event; do echo fire Z99; done", NO_HURRY, off_grid);
    assert_fault("echo fire Z99; sleep 600", "50", off_grid);
    let not_for_bots = "gave no legal move: a bot can only fire, move or resign";
    assert_fault(r"printf '\377\ndrop Fleet 2\npause\n'; sleep 600", NO_HURRY, not_for_bots);
}

#[test]
fn a_forfeit_at_nil_all_shares_no_title() {
    let rows = standings(&["--bots", "exec:false,easy", "--games", "2"]);
    assert_eq!(rows.iter().map(|row| &row["top_scorer_share"]).collect::<Vec<_>>(), [0.0, 1.0]);
}

#[test]
fn a_program_may_resign() {
    assert_fault("echo resign", NO_HURRY, "resigned");
}

#[test]
fn a_program_that_never_reads_or_exits_holds_nothing_up() {
    let script = Script::new("for round in $(seq 50); do echo fire C3; done; sleep 600");
    assert_eq!(script.among_bots("1", "200")["faults"], "");
}

#[test]
fn a_program_that_always_fails_is_withdrawn_and_the_table_says_so() {
    let table = arena(&["--bots", "exec:./no-such-bot,easy", "--games", "100"]);
    table.assert_success();
    assert!(table.stdout.contains("in 6 games it could not be started: ./no-such-bot: No such file"));
    assert!(table.stdout.contains("in 94 games it was not started, having failed in each of the first 6"));
}

/// The script and its child hold a named pipe open, so its end shows that both are gone.
#[test]
fn stopping_the_arena_stops_a_program_and_its_children() {
    let script = Script::new(r#"exec 3> "$0.pipe"; sleep 600 & wait"#);
    assert!(std::process::Command::new("mkfifo").arg(script.path("bot.pipe")).status().unwrap().success());
    let bots = format!("{},easy", script.bot());
    let mut arena =
        Process::spawn(&mut broadside(["arena", "--bots", &bots, "--games", "1", "--move-ms", NO_HURRY]));
    let pipe = fs::File::open(script.path("bot.pipe")).unwrap();
    arena.signal(Signal::INT);
    arena.finish().assert_refused("stopped after 0 of 1 games");
    assert_eq!(std::io::read_to_string(pipe).unwrap(), "");
}

/// Ana's seat is the program's, and Bo's the medium bot's.
fn duel(server: &Server, bot: &str) -> (Player, GameOver) {
    let mut bo = Player::start(server.address(), "Bo", &["--new", "2", "--side", "5", "--bot", "medium"]);
    let ana = Player::start(server.address(), "Ana", &["--game", &bo.joined().game, "--bot", bot]);
    let game_over = bo.wait_for(|event| match event {
        Event::GameOver(game_over) => Some(game_over),
        _ => None,
    });
    bo.process.finish().assert_success();
    assert!(game_over.standings.iter().all(|standing| standing.verdict() == Verdict::Honest));
    (ana, game_over)
}

#[test]
fn a_program_plays_a_node_from_the_same_events() {
    let script = Script::new(SWEEPER);
    duel(&Server::start(), &script.bot()).0.process.finish().assert_success();
    assert_whole_story(&script.kinds_read());
    script.assert_reaped();
}

#[test]
fn a_node_whose_program_fails_resigns_and_says_why() {
    for (body, cause) in [
        ("exit 3", "the bot crashed or quit (exit status: 3)"),
        ("while read -r event; do echo fire Z99; done", "the bot gave no legal move: Z99 is outside"),
    ] {
        let script = Script::new(body);
        let (mut ana, game_over) = duel(&Server::start(), &script.bot());
        ana.process.finish().assert_failed(cause);
        let standing = game_over.standings.iter().find(|standing| standing.fleet == "Ana").unwrap();
        assert_eq!(standing.forfeit(), Forfeit::Resigned);
        script.assert_reaped();
    }
}

#[test]
fn a_mistyped_command_leaves_the_seat_free() {
    let server = Server::start();
    let mut bo = Player::start(server.address(), "Bo", &["--new", "2"]);
    let game = bo.joined().game;
    let mut ana = Player::start(server.address(), "Ana", &["--game", &game, "--bot", "exec:./no-such-bot"]);
    ana.process.finish().assert_refused("the bot could not be started: ./no-such-bot");
    assert_eq!(Player::start(server.address(), "Cy", &["--game", &game]).joined().seat, 2);
}
