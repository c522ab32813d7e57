//! What format 1 saved can still be opened and played on. `tests/fixtures/README.md` describes the games.

use std::path::{Path, PathBuf};

use broadside_proto::v1::GameOver;
use broadside_tests::{
    CoordinatorProcess, Layout, PlayerProcess, RefereedGame, broadside, copy_folder, files_in, run, seeded,
};
use tempfile::TempDir;

use crate::{
    at_home::{against_bots, play_to_the_end, rounds_until_its_turn},
    fleet_in_rows,
};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

/// As if it had been played just now: a coordinator deletes games that are too old.
pub(crate) fn copy_of(name: &str) -> TempDir {
    let copy = TempDir::new().unwrap();
    copy_folder(&fixture(name), copy.path());
    for file in files_in(copy.path()).iter().filter(|file| file.ends_with("games.sqlite")) {
        let store = rusqlite::Connection::open(file).unwrap();
        assert_eq!(store.execute("UPDATE games SET played = unixepoch()", []), Ok(1));
    }
    copy
}

#[test]
fn a_coordinator_and_its_nodes_play_on() {
    let server = CoordinatorProcess::start_with(copy_of("format-1/coordinator"), |_| {});
    let players = ["Ana", "Bo", "Cy"].map(|name| {
        PlayerProcess::start_in(
            copy_of(&format!("format-1/{}", name.to_lowercase())),
            server.address(),
            name,
            &["--game", "4K28VM"],
        )
    });
    let mut game =
        RefereedGame::between(players.into(), &[fleet_in_rows(), fleet_in_rows(), Layout::stacked("A6 h")]);
    for cell in ["A6", "B6", "C6", "D6", "E6"] {
        [cell, "F1", "A1"].into_iter().enumerate().for_each(|(seat, cell)| game.note_pick(seat, cell));
        game.judge();
    }
    game.note_pick(0, "A2");
    game.follow_all();
    // From here on, Cy's opening can come only from the coordinator's folder.
    game.leave(2);
    game.fire(1, "B1");
    game.land();
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn a_game_against_bots_plays_on() {
    let mut ana = against_bots(copy_of("format-1/play"));
    assert_eq!(ana.joined().game, "MAN33W");
    let past = rounds_until_its_turn(&mut ana);
    assert_eq!(past.iter().map(|round| &round.cell).collect::<Vec<_>>(), ["A1", "B2", "C3"]);
    play_to_the_end(&mut ana);
}

pub(crate) fn audit(name: &str) -> GameOver {
    let exit = run(broadside(["audit", "--json"]).arg(fixture(name)));
    exit.assert_success();
    serde_json::from_str(&exit.stdout).unwrap()
}

#[test]
fn a_battleship_transcript_gives_its_standings() {
    let end = audit("format-1/battleship.transcript");
    let standings: Vec<_> =
        end.standings.iter().map(|seat| (&*seat.fleet, seat.score, seat.survivor)).collect();
    assert_eq!(standings, [("Ana", 320, true), ("Cy", 20, false), ("Bo", 0, false)]);
    assert_eq!(end.log_hash, "e4dd39d3a7f59228423d5fc2db7c37df5a297341e0c3564ee0e2cf62030b7282");
}

#[test]
fn a_curuk_transcript_gives_its_winner() {
    let end = audit("format-1/curuk.transcript");
    assert_eq!((&*end.standings[0].fleet, end.standings[0].winner, end.rounds), ("Bo", true, 49));
    assert_eq!(end.log_hash, "de1feb8e51fe685551c2e806eff2297f071646b46f88fab86829ffaa8e540bca");
}
