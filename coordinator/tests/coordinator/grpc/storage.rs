//! Games on disk: restarts, retention, and folders that cannot be used.

use std::{collections::BTreeMap, fs, path::Path, time::Duration};

use broadside_coordinator::{Config, Storage};
use broadside_proto::v1;
use tonic::Code;

use super::client::*;
use crate::messages::*;

const DATABASE: &str = "games.sqlite";

/// Leaves a game in its second round in the folder.
async fn save_a_game(folder: &Path) {
    let coordinator = on_disk(folder).await.unwrap();
    play_round(&mut started::<2>(&coordinator).await, 1).await;
    coordinator.shutdown().await;
}

/// The files that hold anything.
fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let files = files.filter(|file| file.metadata().unwrap().len() > 0);
    files.map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap())).collect()
}

/// The error for a saved game whose file is changed so. Nothing may be written on the way.
async fn refusal_after(change: impl FnOnce(&mut Vec<u8>)) -> String {
    let folder = tempfile::tempdir().unwrap();
    save_a_game(folder.path()).await;
    let mut bytes = fs::read(folder.path().join(DATABASE)).unwrap();
    change(&mut bytes);
    fs::write(folder.path().join(DATABASE), bytes).unwrap();
    let before = contents(folder.path());
    let error = on_disk(folder.path()).await.unwrap_err().to_string();
    assert!(contents(folder.path()) == before, "the folder was changed");
    error.strip_prefix(folder.path().join(DATABASE).to_str().unwrap()).unwrap().to_owned()
}

#[tokio::test]
async fn a_game_is_listed_and_goes_on_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    save_a_game(folder.path()).await;
    let coordinator = on_disk(folder.path()).await.unwrap();
    let [listed] = &list_games(&coordinator).await[..] else { panic!("one game was saved") };
    assert_eq!(listed.phase(), v1::Phase::Playing);
    assert_eq!(listed.status.as_ref().unwrap().offline, ["Ana", "Bo"]);

    let mut ana = GrpcPlayer::hello(&coordinator, resume(1, 6)).await.unwrap();
    assert_eq!(ana.read_until("reports").await, "salvo 1: 1=B7 2=B7; reports 1: 1 2");
    play_round(&mut [ana, GrpcPlayer::hello(&coordinator, resume(2, 8)).await.unwrap()], 2).await;
}

#[tokio::test]
async fn what_was_shown_is_on_disk_without_a_shutdown() {
    let (folder, copy) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let coordinator = on_disk(folder.path()).await.unwrap();
    let mut players = started::<2>(&coordinator).await;
    play_round(&mut players, 1).await;
    for (name, bytes) in contents(folder.path()) {
        fs::write(copy.path().join(name), bytes).unwrap();
    }
    let second = on_disk(copy.path()).await.unwrap();
    assert_eq!(GrpcPlayer::hello(&second, resume(1, 0)).await.unwrap().catch_up().await, players[0].log);
    second.shutdown().await;

    // A journal without its database is not thrown away.
    fs::write(copy.path().join("games.sqlite-wal"), &contents(folder.path())["games.sqlite-wal"]).unwrap();
    fs::remove_file(copy.path().join(DATABASE)).unwrap();
    assert!(on_disk(copy.path()).await.unwrap_err().to_string().contains("but its journal is not"));
}

#[tokio::test]
async fn a_folder_serves_one_coordinator_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let first = on_disk(folder.path()).await.unwrap();
    let expected =
        format!("the data folder {} is in use by another broadside process", folder.path().display());
    assert_eq!(on_disk(folder.path()).await.unwrap_err().to_string(), expected);
    first.shutdown().await;
    on_disk(folder.path()).await.unwrap();
}

#[tokio::test]
async fn a_file_is_no_folder() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(on_disk(file.path()).await.unwrap_err().to_string().ends_with(": it is not a folder"));
}

#[cfg(unix)]
#[tokio::test]
async fn only_the_user_can_read_the_files() {
    use std::os::unix::fs::PermissionsExt;

    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("new ? folder");
    let coordinator = on_disk(&folder).await.unwrap();
    let _players = started::<2>(&coordinator).await;
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    let modes: Vec<_> = fs::read_dir(&folder).unwrap().map(|file| mode(&file.unwrap().path())).collect();
    assert_eq!((mode(&folder), modes), (0o700, vec![0o600; 4]));
}

#[tokio::test]
async fn a_damaged_foreign_or_newer_store_is_refused_and_left_alone() {
    assert!(
        refusal_after(|bytes| bytes.fill(b'x')).await.starts_with(" is damaged (file is not a database)")
    );
    assert!(refusal_after(|bytes| bytes.truncate(5000)).await.starts_with(" is damaged"));
    assert!(refusal_after(|bytes| bytes[4096..8192].fill(0xff)).await.starts_with(" is damaged"));
    assert!(refusal_after(Vec::clear).await.starts_with(" is damaged (it is empty)"));
    // SQLite's header has the application's id at byte 68, and its version at byte 60.
    assert!(
        refusal_after(|bytes| bytes[68] = 0).await.starts_with(" is damaged (it is not a broadside store)")
    );
    assert!(refusal_after(|bytes| bytes[63] = 3).await.starts_with(" has format 3, which is newer"));
}

#[tokio::test]
async fn a_changed_entry_loses_its_own_game_alone() {
    let folder = tempfile::tempdir().unwrap();
    save_a_game(folder.path()).await;
    let mut bytes = fs::read(folder.path().join(DATABASE)).unwrap();
    let report = bytes.windows(20).position(|window| window == [7; 20]).unwrap();
    bytes[report] = 8;
    fs::write(folder.path().join(DATABASE), bytes).unwrap();

    let coordinator = on_disk(folder.path()).await.unwrap();
    let status = GrpcPlayer::hello(&coordinator, create(battleship(2, 0))).await.unwrap_err();
    assert_eq!(
        (status.code(), status.message()),
        (Code::DataLoss, "the coordinator's copy of game K7QM2X is damaged")
    );
    GrpcPlayer::hello(&coordinator, v1::Hello { game: "AAAAAA".into(), ..create(curuk(60)) }).await.unwrap();
}

#[tokio::test]
async fn finished_games_leave_the_disk_after_their_time_and_unfinished_ones_stay() {
    let folder = tempfile::tempdir().unwrap();
    save_a_game(folder.path()).await;
    let coordinator = on_disk(folder.path()).await.unwrap();
    let mut ana = GrpcPlayer::hello(&coordinator, v1::Hello { game: "AAAAAA".into(), ..create(curuk(60)) })
        .await
        .unwrap();
    ana.send(resign()).await;
    ana.read_until("cancelled").await;
    coordinator.shutdown().await;

    let mut config = Config::new(Storage::Disk(folder.path().to_owned()));
    config.retention.finished = Duration::ZERO;
    let coordinator = try_start(config).await.unwrap();
    assert_eq!(get_game(&coordinator, "AAAAAA").await.unwrap_err().code(), Code::NotFound);
    assert_eq!(get_game(&coordinator, GAME).await.unwrap().status.unwrap().seq, 8);
}

#[tokio::test]
async fn deleting_games_gives_their_space_back_to_the_disk() {
    let folder = tempfile::tempdir().unwrap();
    let size = || folder.path().join(DATABASE).metadata().unwrap().len();
    on_disk(folder.path()).await.unwrap().shutdown().await;
    let empty = size();

    let coordinator = on_disk(folder.path()).await.unwrap();
    let mut players = started::<10>(&coordinator).await;
    for round in 1..=10 {
        play_round(&mut players, round).await;
    }
    finish(&mut players).await;
    coordinator.shutdown().await;
    assert!(size() > empty);

    let mut config = Config::new(Storage::Disk(folder.path().to_owned()));
    config.retention.finished = Duration::ZERO;
    let _running = try_start(config).await.unwrap();
    assert_eq!(size(), empty);
}

#[tokio::test]
async fn a_first_start_that_was_cut_short_is_no_damage() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.sqlite.draft"), "half a store").unwrap();
    save_a_game(folder.path()).await;
    assert_eq!(Vec::from_iter(contents(folder.path()).into_keys()), [DATABASE]);
}

/// Cy resigned and deposited an opening, then Ana and Bo played a round.
#[tokio::test]
async fn a_folder_of_format_1_is_upgraded_and_its_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in contents(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1")) {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    on_disk(folder.path()).await.unwrap().shutdown().await;
    assert_eq!(contents(folder.path())[DATABASE][63], 2, "the format in SQLite's header");
    let coordinator = on_disk(folder.path()).await.unwrap();
    assert_eq!(list_games(&coordinator).await[0].game, GAME);
    let mut bo = GrpcPlayer::hello(&coordinator, resume(2, 8)).await.unwrap();
    bo.send(resign()).await;
    assert_eq!(
        bo.read_until("opened").await,
        "forfeited 3 resigned; deposited 3; salvo 1: 1=B7 2=B7; reports 1: 1 2; forfeited 2 resigned; ended; opened 3"
    );
}
