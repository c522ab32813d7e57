//! Storms in the arena.

use std::fs;

use broadside_proto::v1::{PlayerEvent, Replay, RoundResolved, Weapon, player_event::Event};
use broadside_tests::{Layout, Referee, TableRules, broadside, run};
use serde_json::Value;
use tempfile::TempDir;

use crate::{
    league::{replay, saved_league},
    script::{NO_HURRY, SWEEPER, Script},
};

/// Uses each weapon as soon as it is offered, and sweeps when none is left.
fn gunner() -> Script {
    let weapons = r#"*roundOpened*SONAR*) echo "sonar A1";; *roundOpened*STRIKE*) echo "strike B2";;
        *roundOpened*BROADSIDE*) echo "broadside E1 v";; *roundOpened*)"#;
    Script::new(&SWEEPER.replace("*roundOpened*)", weapons))
}

/// What a seat did, from what it saw of the round.
fn action_in(seen: &RoundResolved, fleet: &str) -> Option<String> {
    let Some(used) = seen.weapons.iter().find(|used| used.fleet == fleet) else {
        return seen
            .volley
            .iter()
            .map(|shot| shot.cell.clone())
            .reduce(|volley, cell| format!("{volley} {cell}"));
    };
    let (cell, is_vertical) = (&used.cells[0], used.cells[0][..1] == used.cells[1][..1]);
    Some(match used.weapon() {
        Weapon::Strike => format!("strike {cell}"),
        Weapon::Sonar => format!("sonar {cell}"),
        _ => format!("broadside {cell} {}", if is_vertical { 'v' } else { 'h' }),
    })
}

#[test]
fn a_program_uses_its_weapons_and_hears_what_the_referee_says() {
    let (script, folder) = (gunner(), TempDir::new().unwrap());
    let bots = format!("ana={},hard,medium,easy", script.bot());
    let mut again =
        broadside(["arena", "--bots", &bots, "--rules", "storm", "--move-ms", NO_HURRY, "--again", "1"]);
    run(again.current_dir(&folder)).assert_success();
    let mut saved: Value =
        serde_json::from_slice(&fs::read(folder.path().join("game-1.json")).unwrap()).unwrap();
    let saved: Replay = serde_json::from_value(saved["replay"].take()).unwrap();

    let standings = saved.game_over.unwrap().standings;
    let seats: Vec<_> =
        (1..=4).map(|seat| standings.iter().find(|standing| standing.seat == seat).unwrap()).collect();
    let names: Vec<_> = seats.iter().map(|seat| &*seat.fleet).collect();
    let layouts: Vec<_> = seats.iter().map(|seat| Layout::placed(&seat.ships)).collect();
    // A program is not told whom it plays.
    let masks = ["Fleet 1", "Fleet 2", "Fleet 3", "Fleet 4"];
    let mut referee = Referee::new(12, TableRules::STORM, &masks, &layouts);
    for round in &saved.rounds {
        referee
            .land(&Vec::from_iter(round.seats.iter().zip(&names).map(|(seen, name)| action_in(seen, name))));
    }
    assert!(referee.is_over());
    for (standing, truth) in standings.iter().zip(referee.standings(&[])) {
        assert_eq!(
            (standing.seat, standing.score, standing.victory),
            (truth.seat, truth.score, truth.victory)
        );
    }

    let (ana, mut story, mut used) = (names.iter().position(|&name| name == "ana").unwrap(), Vec::new(), 0);
    for event in script.events_read() {
        match serde_json::from_value::<PlayerEvent>(event).unwrap().event.unwrap() {
            Event::RoundOpened(turn) => assert_eq!(turn, referee.turn(ana, turn.round)),
            Event::Fired(fired) => used += fired.weapon.iter().count(),
            event @ (Event::RoundResolved(_) | Event::Eliminated(_) | Event::Refused(_)) => story.push(event),
            _ => {}
        }
    }
    assert_eq!((used, &story[..]), (3, referee.story(ana)));
}

#[test]
fn a_league_goes_on_from_its_folder_and_its_games_replay() {
    let (gunner, plain) = (gunner(), Script::new(&SWEEPER.replace("fire $1", "fire B3")));
    let bots = format!("ana={},bo={},medium", gunner.bot(), plain.bot());
    let [folder, fresh] = [(); 2].map(|()| TempDir::new().unwrap());
    let league = |games, folder: &TempDir, flags: &[&str]| {
        saved_league(&bots, games, folder.path(), &[&["--rules", "storm"], flags].concat())
    };
    league("1", &folder, &[]).assert_success();
    let [resumed, unbroken] = [&folder, &fresh].map(|folder| league("3", folder, &["--json"]).stdout);
    assert_eq!(resumed, unbroken);
    let rows = resumed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    assert_eq!(rows.filter(|row| row["games"] == 6 && row["forfeits"] == 0).count(), 3, "{resumed}");
    saved_league(&bots, "3", folder.path(), &["--rules", "party"]).assert_refused("its league differs");

    let again = league("3", &folder, &["--again", "1"]).stdout;
    assert!(again.starts_with("Game 1 took") && !again.contains("otherwise"), "{again}");
    let story = replay(&folder.path().join("game-1.json"));
    story.assert_success();
    assert!(
        story.stdout.contains("ana: strike at B2-D4") && story.stdout.contains("bo: B3"),
        "{}",
        story.stdout
    );
}
