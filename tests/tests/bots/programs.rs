//! Outside programs, here shell scripts: one that plays, and each way to fail.

use std::{fs, process::Command};

use broadside_proto::v1::{Forfeit, GameOver, Verdict, player_event::Event};
use broadside_tests::{CoordinatorProcess, PlayerProcess, Process, broadside, run};
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::{
    arena,
    script::{NO_HURRY, SWEEPER, Script},
    standings,
};

#[track_caller]
fn assert_fault(body: &str, move_ms: &str, expected: &str) {
    let row = Script::new(body).among_bots("1", move_ms);
    assert_eq!(row["faults"], format!("in 1 game it {expected}"));
    assert_eq!(row["survivor_share"], 0.0);
}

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
    let table = arena(&["--bots", "exec:false,easy", "--games", "100"]);
    table.assert_success();
    assert!(table.stdout.contains("in 6 games it crashed or quit (exit status: 1)"));
    assert!(table.stdout.contains("in 94 games it was not started, having failed in each of the first 6"));
}

#[test]
fn a_program_that_cannot_be_started_fails_the_command() {
    for flags in [&["--games", "1"][..], &["--json"], &["--alone"], &["--league"]] {
        let exit = arena(&[&["--bots", "ana=exec:./no-such-bot,easy"], flags].concat());
        exit.assert_refused("ana could not be started: ./no-such-bot: No such file");
        assert_eq!(exit.stdout, "");
    }
}

#[test]
fn a_crash_shows_the_end_of_stderr() {
    let script = Script::new(r#"seq 100 >&2; printf '  File "bot.py", line 7\nKeyError\n' >&2; exit 1"#);
    let table = arena(&["--bots", &format!("{},easy", script.bot()), "--games", "1"]).stdout;
    assert!(table.contains("first in game 1\n    | 83\n"), "{table}");
    assert!(table.ends_with("| 100\n    |   File \"bot.py\", line 7\n    | KeyError\n"), "{table}");
}

#[test]
fn a_log_line_names_the_bot_the_game_and_the_round() {
    let script = Script::new(&SWEEPER.replace("echo \"fire", "echo \"at $1\" >&2; echo \"fire"));
    let bots = format!("ana={},easy", script.bot());
    let flags = ["arena", "--bots", &bots, "--side", "5", "--games", "2", "--move-ms", NO_HURRY];
    let log = run(broadside(flags).env("RUST_LOG", "bot=info")).stderr;
    assert!(log.contains("bot{name=ana game=2 round=3}: at C1"), "{log}");
}

const STACKED: &str = "carrier A5 h, battleship A5 h; cruiser A5 h, submarine A5 h, destroyer A5 h";

/// Its first fleet lacks four ships.
fn placing_script() -> (Script, String) {
    let script = Script::new(&format!("echo place carrier A1 h; echo 'PLACE {STACKED}'\n{SWEEPER}"));
    let bot = script.bot().replace("exec:", "exec+place:");
    (script, bot)
}

fn assert_placed_its_own(script: &Script) {
    let events = script.events_read();
    assert_eq!(events[0]["joined"]["placeFleet"], true);
    assert_eq!(events[1]["refused"]["reason"], "the fleet has no battleship");
    assert_eq!(events[1]["refused"]["code"], "badCommand");
    let placed = events.iter().find_map(|event| event["placed"]["ships"].as_array()).unwrap();
    assert!(placed.iter().all(|ship| ship["cell"] == "A5"), "{placed:?}");
}

#[test]
fn a_program_places_its_own_fleet_in_the_arena_if_it_is_entered_so() {
    let (script, bot) = placing_script();
    let rows =
        standings(&["--bots", &format!("{bot},easy"), "--side", "5", "--games", "1", "--move-ms", NO_HURRY]);
    assert_eq!(rows[0]["faults"], "");
    assert_placed_its_own(&script);
}

#[test]
fn a_program_places_its_own_fleet_at_a_node_if_it_is_entered_so() {
    let (script, bot) = placing_script();
    duel(&CoordinatorProcess::start(), &bot).0.process.finish().assert_success();
    assert_placed_its_own(&script);
}

/// The row of a program among four `hard` bots in a party game.
fn as_a_ghost(script: &Script) -> Value {
    let bots = format!("{},hard,hard,hard,hard", script.bot().replace("exec:", "exec+place:"));
    standings(&["--bots", &bots, "--rules", "party", "--side", "5", "--games", "1", "--move-ms", NO_HURRY])
        .swap_remove(0)
}

const EXPOSED: &str =
    "echo place carrier A3 h, battleship A3 h, cruiser B3 h, submarine B3 h, destroyer B3 h";

#[test]
fn a_program_that_answers_with_one_cell_plays_a_party_game_and_is_asked_as_a_ghost() {
    let script = Script::new(&format!("{EXPOSED}\n{SWEEPER}"));
    assert_eq!(as_a_ghost(&script)["faults"], "");
    let kinds = script.kinds_read();
    assert!(kinds.windows(2).any(|pair| pair == ["eliminated", "roundOpened"]), "{kinds:?}");
    assert!(
        script.events_read().iter().any(|event| event["roundResolved"]["sunkShips"][0]["ship"].is_string())
    );
}

#[test]
fn a_ghost_that_quits_forfeits_nothing() {
    let row = as_a_ghost(&Script::new(&format!(
        "{EXPOSED}\n{}",
        SWEEPER.replace("shift;;", "shift;; *eliminated*) exit;;")
    )));
    assert_eq!(row["faults"], "in 1 game, as a ghost, it crashed or quit (exit status: 0)");
    assert_eq!(row["forfeits"], 0);
}

#[test]
fn a_program_fires_a_volley_and_hears_of_each_shot() {
    let volleys = SWEEPER.replace("fire $1\"; shift", "fire $1 $2\"; shift 2");
    let script = Script::new(&format!("echo fire A1 A2 A3\n{volleys}"));
    standings(&[
        "--bots",
        &format!("{},hard", script.bot()),
        "--shots",
        "2",
        "--side",
        "5",
        "--games",
        "1",
        "--move-ms",
        NO_HURRY,
    ]);
    let events = script.events_read();
    assert_eq!(events[3], json!({"roundOpened": {"round": 1, "shots": 2}}));
    assert_eq!(events[4]["refused"]["reason"], "this round allows 2 shots");
    let resolved = &events[6]["roundResolved"];
    assert_eq!(
        [&resolved["cell"], &resolved["volley"][0]["cell"], &resolved["volley"][1]["cell"]],
        ["A1", "A1", "B1"]
    );
    assert_eq!(resolved["shots"].as_array().unwrap().len(), 4);
}

/// The script and its child hold a named pipe open, so its end shows that both are gone.
#[test]
fn however_the_arena_ends_it_leaves_no_program_and_none_of_its_children() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::KILL] {
        let script = Script::new(r#"read -r joined; exec 3> "$0.pipe"; sleep 600 & wait"#);
        assert!(Command::new("mkfifo").arg(script.path("bot.pipe")).status().unwrap().success());
        let bots = format!("{},easy", script.bot());
        let mut arena =
            Process::spawn(&mut broadside(["arena", "--bots", &bots, "--games", "1", "--move-ms", NO_HURRY]));
        let pipe = fs::File::open(script.path("bot.pipe")).unwrap();
        arena.signal(signal);
        let exit = arena.finish();
        if signal != Signal::KILL {
            exit.assert_refused("stopped after 0 of 1 games");
        }
        assert_eq!(std::io::read_to_string(pipe).unwrap(), "");
    }
}

/// Ana's seat is the program's, and Bo's the medium bot's.
fn duel(server: &CoordinatorProcess, bot: &str) -> (PlayerProcess, GameOver) {
    let mut bo =
        PlayerProcess::start(server.address(), "Bo", &["--new", "2", "--side", "5", "--bot", "medium"]);
    let ana = PlayerProcess::start(server.address(), "Ana", &["--game", &bo.joined().game, "--bot", bot]);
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
    duel(&CoordinatorProcess::start(), &script.bot()).0.process.finish().assert_success();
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
        let (mut ana, game_over) = duel(&CoordinatorProcess::start(), &script.bot());
        ana.process.finish().assert_failed(cause);
        let standing = game_over.standings.iter().find(|standing| standing.fleet == "Ana").unwrap();
        assert_eq!(standing.forfeit(), Forfeit::Resigned);
        script.assert_reaped();
    }
}

#[test]
fn a_mistyped_command_leaves_the_seat_free() {
    let server = CoordinatorProcess::start();
    let mut bo = PlayerProcess::start(server.address(), "Bo", &["--new", "2"]);
    let game = bo.joined().game;
    let mut ana =
        PlayerProcess::start(server.address(), "Ana", &["--game", &game, "--bot", "exec:./no-such-bot"]);
    ana.process.finish().assert_refused("the bot could not be started: ./no-such-bot");
    assert_eq!(PlayerProcess::start(server.address(), "Cy", &["--game", &game]).joined().seat, 2);
}
