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
fn a_storm_is_told_with_its_waves_and_weapons_and_its_points_add_up() {
    let folder = tempfile::tempdir().unwrap();
    let play = "play --name Ana --bots easy,easy,easy --rules storm --transcript game";
    // No ship of Ana's need last: the refusals come in round 1, and a weapon that is lost is refused too.
    let shots: String = (1..=12).map(|row| format!("C{row}\n")).collect();
    let input = format!("help\nA1 A2\nstrike L12\nsonar A1\nstrike E5\nbroadside H2 v\n{shots}");
    let printed = run(folder.path(), play, &input);
    assert_in_order(
        &printed,
        &[
            "Storm rules: 12 rounds",
            "Wave 1 of 3",
            "12 rounds left. Fire. Weapons: strike, broadside and sonar.",
            "Refused: this round allows 1 shot",
            "sticks out",
            "1. sonar at A1-E5: ",
            "Wave 2 of 3: 2 shots a round, points ×2.",
            "8 rounds left. Fire up to 2 shots.",
            "Everybody played honestly.",
        ],
    );
    let numbers_after = |mark| {
        let number = |rest: &str| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok();
        printed.split(mark).skip(1).filter_map(number).sum::<u32>()
    };
    let total = numbers_after(", +") + numbers_after(": bonus ");
    assert_in_order(&printed, &[&format!("{total:>5}  honest      Ana")]);

    let replayed = run(folder.path(), "replay game", "");
    assert_in_order(&replayed, &["Wave 1 of 3", "  Ana: sonar at A1-E5: ", "Wave 2 of 3", "Round 5"]);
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
