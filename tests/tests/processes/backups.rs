//! `broadside backup` and `broadside restore`.

use std::{
    fs,
    os::unix::fs::{MetadataExt, chown},
    path::Path,
};

use broadside_tests::{Exit, block_on, broadside, files_in, rooms_database, run};
use tempfile::TempDir;

use crate::site::OperatedSite;

fn with_file(command: &str, file: &Path, data: &Path) -> Exit {
    run(broadside([command]).arg(file).arg("--data").arg(data))
}

/// A site that has been killed in the middle of a game, with a backup beside it.
fn backed_up_site() -> TempDir {
    let folder = TempDir::new().unwrap();
    let data = folder.path().join("data");
    block_on(OperatedSite::start(&data, &[]).open_room_of_bots(12));
    with_file("backup", &folder.path().join("site.tar"), &data).assert_success();
    folder
}

#[test]
fn a_backup_of_a_running_or_a_killed_site_is_private_and_plays_on_elsewhere() {
    let folder = TempDir::new().unwrap();
    // Too deep for the path of a socket.
    let data = folder.path().join("deep".repeat(30));
    let site = OperatedSite::start(&data, &[("BROADSIDE_ADMIN_LISTEN", "")]);
    let (_, room) = block_on(site.open_room_of_bots(12));
    let files = ["running.tar", "killed.tar"].map(|name| folder.path().join(name));
    with_file("backup", &files[0], &data).assert_success();
    assert_eq!(data.join("admin.sock").metadata().unwrap().mode() & 0o777, 0o600);
    drop(site);
    with_file("backup", &files[1], &data).assert_success();

    for file in files {
        let restored = file.with_extension("restored");
        with_file("restore", &file, &restored).assert_success();
        for private in files_in(&restored).iter().chain([&file, &restored]) {
            assert_eq!(private.metadata().unwrap().mode() & 0o077, 0, "{private:?}");
        }
        block_on(OperatedSite::start(&restored, &[]).expect_one_honest_game(&room.code));
    }
}

#[test]
fn a_backup_that_fails_leaves_the_last_one() {
    let folder = backed_up_site();
    let (file, data) = (folder.path().join("site.tar"), folder.path().join("data"));
    let last = fs::read(&file).unwrap();
    with_file("backup", &file, &folder.path().join("mistyped"))
        .assert_refused("there is no site in that folder");
    _ = fs::remove_file(data.join("coordinator/games.sqlite-wal"));
    fs::write(data.join("coordinator/games.sqlite"), [7; 8192]).unwrap();
    with_file("backup", &file, &data).assert_refused("damaged");
    assert_eq!(fs::read(&file).unwrap(), last);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2, "no draft is left");
}

#[test]
fn a_damaged_room_leaves_the_last_backup_and_the_rest_is_saved_beside_it() {
    let folder = backed_up_site();
    let [file, partial, data] = ["site.tar", "site.tar.partial", "data"].map(|name| folder.path().join(name));
    let last = fs::read(&file).unwrap();
    let damage = "UPDATE rooms SET saved = x'7b' RETURNING code";
    let room: String = rooms_database(&data).query_row(damage, [], |row| row.get(0)).unwrap();
    with_file("backup", &file, &data).assert_failed(&format!("the room {room} is damaged"));
    assert_eq!(fs::read(&file).unwrap(), last);
    with_file("restore", &partial, &folder.path().join("restored")).assert_success();
}

#[test]
fn restore_takes_only_a_whole_backup_and_an_empty_folder() {
    let folder = backed_up_site();
    let [file, cut, data, empty] =
        ["site.tar", "cut.tar", "data", "empty"].map(|name| folder.path().join(name));
    with_file("restore", &file, &data).assert_refused("that folder is not empty");
    let whole = fs::read(&file).unwrap();
    for length in [0, 100, whole.len() / 2, whole.len() - 1024] {
        fs::write(&cut, &whole[..length]).unwrap();
        with_file("restore", &cut, &empty).assert_refused("it is not a whole backup");
    }
    with_file("restore", &file, &empty).assert_success();
}

#[test]
fn what_is_restored_belongs_to_the_folder_s_owner() {
    let (folder, restored) = (backed_up_site(), TempDir::new().unwrap());
    // Only root can give the folder away, and only root could get this wrong.
    _ = chown(restored.path(), Some(4321), Some(4321));
    let owner = restored.path().metadata().unwrap().uid();
    with_file("restore", &folder.path().join("site.tar"), restored.path()).assert_success();
    for path in files_in(restored.path()).iter().flat_map(|file| [file, file.parent().unwrap()]) {
        assert_eq!(path.metadata().unwrap().uid(), owner, "{path:?}");
    }
}
