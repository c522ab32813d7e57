//! `--terminal` without a terminal: whole games in plain lines, through the real binary.

use std::{
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

/// Runs the command in the folder with all of its input written ahead, and returns what it printed.
fn run(folder: &Path, arguments: &str, input: &str) -> String {
    let mut child = Command::new(env!("CARGO_BIN_EXE_broadside"))
        .args(arguments.split(' '))
        .arg("--terminal")
        .current_dir(folder)
        .env("XDG_DATA_HOME", folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && !printed.contains('\x1b'), "{printed}");
    printed
}

#[track_caller]
fn assert_in_order(printed: &str, parts: &[&str]) {
    parts.iter().fold(printed, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place in\n{printed}")).1
    });
}

#[test]
fn a_game_is_left_when_the_input_ends_then_resumed_and_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let play = "play --name Ana --bots easy --side 5 --transcript game";
    let left = run(folder.path(), play, "z9\nlaunch\na1\r\nFIRE B1\n");
    let refusals = ["Refused: Z9 is outside the 5 x 5 grid", "Refused: \"launch\" is not a command"];
    assert_in_order(
        &left,
        &["Your fleet: carrier", refusals[0], refusals[1], "1. A1 ", "2. B1 ", "is not over"],
    );

    let every_cell: String =
        (1..=5).flat_map(|row| ('A'..='E').map(move |column| format!("{column}{row}\n"))).collect();
    let resumed = run(folder.path(), play, &every_cell);
    assert_in_order(&resumed, &["2. B1 ", "Round 3", "3. A1 ", "Game over", "Everybody played honestly."]);

    let replayed = run(folder.path(), "replay game", "");
    assert_in_order(&replayed, &["Ana: carrier", "Round 2", "  Ana: B1 ", "Game over"]);
    assert_eq!(replayed.lines().last(), resumed.lines().last(), "both end with the log's hash");
}

#[test]
fn two_players_share_the_lines_in_curuk() {
    let folder = tempfile::tempdir().unwrap();
    // The hands that are struck become 2, 3, a fist, 4 and a fist.
    let moves =
        ["left their-left", "left their-left", "left their-left", "right their-left", "left their-right"];
    let input: String = moves.iter().map(|presses| format!("move {presses}\n")).collect();
    let printed = run(folder.path(), "curuk --name Ana --one-screen Bo", &input);
    assert_in_order(
        &printed,
        &["begins.", "Move 1:", "\n1. ", "Move 2:", "\n2. ", "\n5. ", "has two fists."],
    );
    assert_eq!(printed.matches("\n3. ").count(), 1, "{printed}");
}
