//! A node's data folder: private, never overwritten when in doubt, and for one process a seat.

use std::{fs, path::PathBuf};

use broadside_node::has_unfinished_seat;
use broadside_tests::{
    CoordinatorProcess, PlayerProcess, RefereedGame, copy_folder, files_in, list_games, run, seeded,
};
use tempfile::TempDir;

use crate::fleet_in_rows;

fn in_round_two() -> (CoordinatorProcess, RefereedGame) {
    let server = CoordinatorProcess::start();
    let mut game = RefereedGame::start(server.address(), 6, &[fleet_in_rows(); 2], &[]);
    game.play_round(&["A1", "A2"]);
    (server, game)
}

pub(crate) fn seat_file(player: &PlayerProcess) -> PathBuf {
    files_in(player.data()).into_iter().find(|file| file.ends_with("seat.json")).unwrap()
}

#[test]
fn a_damaged_or_newer_seat_file_is_refused_and_left_as_it_is() {
    let (_server, mut game) = in_round_two();
    game.vanish(1);
    let file = seat_file(&game.players[1]);
    let sound = fs::read_to_string(&file).unwrap();
    for (text, cause) in [
        ("", "damaged"),
        (&sound[..sound.len() / 2], "damaged"),
        (&sound.replace("carrier A1", "carrier B1"), "damaged"),
        (&"\0".repeat(2 << 20), "damaged"),
        (&sound.replace("\"format\":1", "\"format\":4"), "needs a newer broadside"),
    ] {
        fs::write(&file, text).unwrap();
        let exit = run(&mut game.players[1].comeback(&game.code));
        exit.assert_refused(cause);
        exit.assert_refused(file.to_str().unwrap());
        assert!(fs::read_to_string(&file).unwrap() == text);
    }
    fs::write(&file, sound).unwrap();
    game.restart(1);
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn a_second_process_on_one_seat_is_refused() {
    let (_server, mut game) = in_round_two();
    run(&mut game.players[1].comeback(&game.code)).assert_refused("in use by another broadside");
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn two_copies_of_one_seat_do_not_fight_for_ever() {
    let (server, mut game) = in_round_two();
    let copy = tempfile::tempdir().unwrap();
    copy_folder(game.players[1].data(), copy.path());
    let twin = PlayerProcess::start_in(copy, server.address(), "Bo", &["--game", &game.code]);
    game.players[1].process.finish().assert_failed("newer");
    game.players[1] = twin;
    game.restart(1);
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn a_folder_that_cannot_be_made_is_refused_before_a_game_is() {
    let (server, folder) = (CoordinatorProcess::start(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("seats"), "not a folder").unwrap();
    let mut ana = PlayerProcess::start_in(folder, server.address(), "Ana", &["--new", "2"]);
    ana.process.finish().assert_refused("cannot use the folder");
    assert_eq!(list_games(server.address()), []);
}

/// A limit of 0 on the size of its files makes a process's writes fail as a full disk does.
#[cfg(target_os = "linux")]
#[test]
fn a_node_outlasts_a_full_disk_and_sends_nothing_that_was_not_saved() {
    use broadside_tests::get_game;
    use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

    let (server, mut game) = in_round_two();
    let (file, node) = (seat_file(&game.players[1]), game.players[1].comeback(&game.code));
    let mut without_the_signal = std::process::Command::new("sh");
    without_the_signal.args(["-c", "trap '' XFSZ; exec \"$@\"", "sh"]).env_remove("RUST_LOG");
    without_the_signal.arg(node.get_program()).args(node.get_args());

    game.restart_as(1, &mut without_the_signal);
    game.await_turn(1);

    let limit = |game: &RefereedGame, bytes| {
        let limit = Rlimit { current: bytes, maximum: getrlimit(Resource::Fsize).maximum };
        prlimit(Some(game.players[1].process.pid()), Resource::Fsize, limit).unwrap();
    };
    let outlasts_a_full_disk = |game: &mut RefereedGame, provoke: fn(&mut RefereedGame)| {
        let saved = fs::read(&file).unwrap();
        limit(game, Some(0));
        provoke(game);
        assert!(!game.players[1].wait_for_table(|table| table.cannot_save).may_act);
        assert_eq!(fs::read(&file).unwrap(), saved);
        let status = get_game(server.address(), &game.code).status.unwrap();
        assert!(status.round == 2 && status.waiting_for.contains(&"Bo".to_owned()));
        limit(game, getrlimit(Resource::Fsize).current);
        game.players[1].wait_for_table(|table| !table.cannot_save);
        assert_ne!(fs::read(&file).unwrap(), saved);
    };

    // Neither a shot,
    outlasts_a_full_disk(&mut game, |game| game.pull_trigger(1, "F6"));
    // nor a report to a salvo.
    outlasts_a_full_disk(&mut game, |game| game.fire(0, "B1"));

    game.land();
    game.play_to_the_end(&mut seeded(1));
    assert!(game.players[1].process.stderr().contains(&format!("cannot write {}", file.display())));
}

/// Each new file would cost a second sync, for its folder.
#[cfg(unix)]
#[test]
fn a_round_is_saved_in_place_within_the_first_sector() {
    use std::{io::Read, os::unix::fs::MetadataExt};

    let (_server, mut game) = in_round_two();
    let file = seat_file(&game.players[1]);
    let (mut held_open, mut before) = (fs::File::open(&file).unwrap(), Vec::new());
    held_open.read_to_end(&mut before).unwrap();
    (2..=11).for_each(|_| game.play_round(&["F6", "F6"]));
    let after = fs::read(&file).unwrap();
    assert_eq!(file.metadata().unwrap().ino(), held_open.metadata().unwrap().ino());
    assert!(before[..512] != after[..512] && before[512..] == after[512..]);
}

fn is_unfinished(game: &RefereedGame, seat: usize) -> bool {
    let player = &game.players[seat];
    has_unfinished_seat(player.data(), game.code.parse().unwrap(), &player.name.parse().unwrap())
}

#[test]
fn a_restored_seat_is_named_as_a_cause_and_the_newest_copy_plays_on() {
    let (_server, mut game) = in_round_two();
    let file = seat_file(&game.players[1]);
    let backup = fs::read(&file).unwrap();
    game.play_round(&["B1", "B2"]);
    game.vanish(1);
    let newest = fs::read(&file).unwrap();

    fs::write(&file, backup).unwrap();
    run(&mut game.players[1].comeback(&game.code)).assert_refused("older copy");
    assert!(!is_unfinished(&game, 1));

    fs::write(&file, newest).unwrap();
    game.restart(1);
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn a_restored_coordinator_is_named_as_a_cause_and_the_newest_copy_plays_on() {
    let (mut server, mut game) = in_round_two();
    let backup = take_data(&mut server);
    put_data(&mut server, &backup);
    game.play_round(&["B1", "B2"]);
    let newest = take_data(&mut server);

    put_data(&mut server, &backup);
    for seat in 0..2 {
        game.players[seat].process.finish().assert_failed("older copy");
        assert!(!is_unfinished(&game, seat));
    }

    take_data(&mut server);
    put_data(&mut server, &newest);
    (0..2).for_each(|seat| game.restart(seat));
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn a_coordinator_that_has_lost_its_store_finishes_no_seat() {
    let (mut server, mut game) = in_round_two();
    let store = take_data(&mut server);
    server.restart();
    for seat in 0..2 {
        game.players[seat].process.finish().assert_failed("The seat is kept");
        assert!(is_unfinished(&game, seat));
    }

    take_data(&mut server);
    put_data(&mut server, &store);
    (0..2).for_each(|seat| game.restart(seat));
    game.play_to_the_end(&mut seeded(1));
}

/// Kills the coordinator, and moves all its files away.
fn take_data(server: &mut CoordinatorProcess) -> TempDir {
    server.process.kill();
    let copy = TempDir::new().unwrap();
    copy_folder(server.data(), copy.path());
    files_in(server.data()).into_iter().for_each(|file| fs::remove_file(file).unwrap());
    copy
}

fn put_data(server: &mut CoordinatorProcess, copy: &TempDir) {
    copy_folder(copy.path(), server.data());
    server.restart();
}

#[cfg(unix)]
#[test]
fn only_the_user_can_read_what_is_saved() {
    use std::os::unix::fs::PermissionsExt;

    let (_server, mut game) = in_round_two();
    game.play_to_the_end(&mut seeded(1));
    let (data, mode) = (game.players[0].data(), |path: &std::path::Path| {
        path.metadata().unwrap().permissions().mode() & 0o777
    });
    let saved: Vec<_> = files_in(data).into_iter().filter(|file| !file.ends_with("fleet.txt")).collect();
    assert!(saved.contains(&seat_file(&game.players[0])));
    for file in saved {
        assert_eq!(mode(&file), 0o600, "{}", file.display());
        assert!(
            file.ancestors().skip(1).take_while(|&folder| folder != data).all(|folder| mode(folder) == 0o700)
        );
    }
}
