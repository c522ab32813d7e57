//! Rooms whose files are damaged, or cannot be written.

use std::{fs, path::Path, time::Duration};

use broadside_proto::v1::{self, RoomHello, room_event::Event, room_request::Request};
use broadside_rooms::{RoomLimits, RoomRefusal, Visit, damaged_rooms};
use futures_util::future::join_all;
use rusqlite::Connection;
use tokio::time::{self, timeout};

use crate::{
    evening::{HERE, PATIENCE, TestSite, ask, until},
    test_room::hello,
};

fn opening() -> RoomHello {
    RoomHello { open: true, ..hello("Ana") }
}

async fn refusal(visit: &mut Visit) -> String {
    loop {
        if let Some(Event::Refused(refused)) = timeout(PATIENCE, visit.next()).await.unwrap().unwrap().event {
            return refused.code;
        }
    }
}

const FAIL_SAVES: &str = "CREATE TRIGGER full BEFORE INSERT ON rooms BEGIN SELECT raise(FAIL, 'full'); END";

pub(crate) fn database(data: &Path) -> Connection {
    Connection::open(data.join("rooms/rooms.sqlite")).unwrap()
}

/// Ana's room, whose save of her line of chat has failed.
async fn room_that_cannot_save(site: &TestSite, data: &Path) -> Visit {
    let mut ana = site.rooms.enter(opening(), HERE).await.unwrap();
    database(data).execute_batch(FAIL_SAVES).unwrap();
    ana.request(v1::RoomRequest { id: 7, ..Request::Say("anybody?".into()).into() }).await;
    assert_eq!(refusal(&mut ana).await, "cannotSave");
    ana
}

async fn stored_room(data: &Path) -> (RoomHello, Vec<u8>) {
    let site = TestSite::start(data, RoomLimits::default()).await;
    let room = site.rooms.enter(opening(), HERE).await.unwrap().room().code;
    site.stop().await;
    let saved = database(data).query_row("SELECT saved FROM rooms", [], |row| row.get(0)).unwrap();
    (RoomHello { room, name: String::new(), ..hello("Ana") }, saved)
}

async fn assert_damaged(data: &Path, back: &RoomHello) {
    let site = TestSite::start(data, RoomLimits::default()).await;
    for hello in [back.clone(), opening()] {
        assert_eq!(site.rooms.enter(hello, HERE).await.unwrap_err(), RoomRefusal::RoomDamaged);
    }
    site.stop().await;
    assert_eq!(damaged_rooms(&data.join("rooms")).unwrap(), [back.room.parse().unwrap()]);
}

#[tokio::test]
async fn a_damaged_room_is_called_so_and_is_as_it_was_after_its_repair() {
    let data = tempfile::tempdir().unwrap();
    let (back, whole) = stored_room(data.path()).await;
    let store = |saved: &[u8]| database(data.path()).execute("UPDATE rooms SET saved = ?", [saved]).unwrap();
    for damaged in [&whole[..whole.len() / 2], b"", br#"{"format":99}"#] {
        store(damaged);
        assert_damaged(data.path(), &back).await;
    }
    store(&whole);
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    assert!(site.rooms.enter(back, HERE).await.unwrap().you().owner);
}

#[tokio::test]
async fn the_operator_can_close_a_damaged_room() {
    let data = tempfile::tempdir().unwrap();
    let (back, _) = stored_room(data.path()).await;
    database(data.path()).execute_batch("UPDATE rooms SET saved = x'7b'").unwrap();
    TestSite::start(data.path(), RoomLimits::default()).await.rooms.close(&back.room).await.unwrap();
    assert_eq!(damaged_rooms(&data.path().join("rooms")).unwrap(), []);
}

#[tokio::test]
async fn a_room_file_that_is_damaged_at_the_migration_stays_and_is_taken_in_once_it_is_repaired() {
    let [earlier, data] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (back, whole) = stored_room(earlier.path()).await;
    let file = data.path().join("rooms").join(&back.room).join("room.json");
    broadside_files::write(&file, b"{").unwrap();
    assert_damaged(data.path(), &back).await;
    assert_eq!(fs::read(&file).unwrap(), b"{");

    fs::write(&file, whole).unwrap();
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    assert!(site.rooms.enter(back, HERE).await.unwrap().you().owner && !file.exists());
}

#[tokio::test]
async fn a_room_file_in_another_room_s_folder_is_damaged_and_replaces_no_room() {
    let data = tempfile::tempdir().unwrap();
    let (back, earlier) = stored_room(data.path()).await;
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    ask(&mut site.rooms.enter(back.clone(), HERE).await.unwrap(), Request::Lock(true)).await;
    site.stop().await;
    broadside_files::write(&data.path().join("rooms/222222/room.json"), &earlier).unwrap();

    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    assert_eq!(site.rooms.describe("222222", HERE).await, Err(RoomRefusal::RoomDamaged));
    assert!(site.rooms.describe(&back.room, HERE).await.unwrap().locked);
    assert_eq!(damaged_rooms(&data.path().join("rooms")).unwrap(), ["222222".parse().unwrap()]);
}

#[tokio::test]
async fn visitors_who_load_a_room_at_once_are_in_the_same_room() {
    let data = tempfile::tempdir().unwrap();
    let (back, _) = stored_room(data.path()).await;
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    let enter = |name| site.rooms.enter(RoomHello { room: back.room.clone(), ..hello(name) }, HERE);
    for visit in join_all(["Bo", "Cy", "Di", "Ed"].map(enter)).await {
        assert_eq!(visit.unwrap().room().members.len(), 5);
    }
}

#[tokio::test]
async fn the_operator_is_told_of_a_room_that_could_not_be_deleted() {
    let data = tempfile::tempdir().unwrap();
    let (back, _) = stored_room(data.path()).await;
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    database(data.path()).execute_batch(&FAIL_SAVES.replace("INSERT", "DELETE")).unwrap();
    assert_eq!(site.rooms.close(&back.room).await, Err(RoomRefusal::CannotSave));
    database(data.path()).execute_batch("DROP TRIGGER full").unwrap();
    site.rooms.close(&back.room).await.unwrap();
    assert_eq!(site.rooms.list().count(), 0);
}

#[tokio::test]
async fn a_room_that_nobody_uses_is_unloaded_and_expires_from_the_disk() {
    let data = tempfile::tempdir().unwrap();
    let (back, _) = stored_room(data.path()).await;
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    let age = RoomLimits::default().idle.as_millis() as i64;
    site.rooms.describe(&back.room, HERE).await.unwrap();
    // A room that was still loaded would go by the time that it has in memory.
    database(data.path()).execute("UPDATE rooms SET idle_since = idle_since - ?", [age]).unwrap();
    time::pause();
    time::sleep(Duration::from_secs(3500)).await;
    assert_eq!(site.rooms.list().count(), 1, "nothing expires right after a start");
    time::sleep(Duration::from_secs(200)).await;
    assert_eq!(site.rooms.list().count(), 0);
}

#[tokio::test]
async fn a_room_that_cannot_save_says_so_and_goes_on_once_it_can() {
    let data = tempfile::tempdir().unwrap();
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    let mut ana = room_that_cannot_save(&site, data.path()).await;
    ask(&mut ana, Request::Say("handed back".into())).await;
    assert_eq!(refusal(&mut ana).await, "cannotSave");
    let newcomer = RoomHello { room: ana.room().code, ..hello("Bo") };
    assert_eq!(site.rooms.enter(newcomer.clone(), HERE).await.unwrap_err(), RoomRefusal::CannotSave);
    let mut second_tab =
        site.rooms.enter(RoomHello { room: ana.room().code, ..hello("Ana") }, HERE).await.unwrap();
    assert_eq!(refusal(&mut second_tab).await, "cannotSave");
    assert!(site.rooms.cannot_save());

    database(data.path()).execute_batch("DROP TRIGGER full").unwrap();
    let answer =
        until(&mut ana, |event| if let Event::Answer(answer) = event { Some(answer) } else { None }).await;
    assert_eq!((answer.id, answer.refused), (7, None));
    let mut bo = site.rooms.enter(newcomer, HERE).await.unwrap();
    ask(&mut bo, Request::Say("hello".into())).await;
    for expected in ["anybody?", "hello"] {
        let said = until(&mut bo, |event| if let Event::Said(said) = event { Some(said.text) } else { None });
        assert_eq!(said.await, expected);
    }
    assert!(!site.rooms.cannot_save());
}

#[tokio::test]
async fn a_room_that_cannot_save_can_be_closed() {
    let data = tempfile::tempdir().unwrap();
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    let ana = room_that_cannot_save(&site, data.path()).await;
    timeout(PATIENCE, site.rooms.close(&ana.room().code)).await.unwrap().unwrap();
    assert!(site.rooms.list().count() == 0 && !site.rooms.cannot_save());
}

#[tokio::test]
async fn a_room_that_cannot_be_saved_is_not_opened() {
    let data = tempfile::tempdir().unwrap();
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    database(data.path()).execute_batch(FAIL_SAVES).unwrap();
    assert_eq!(site.rooms.enter(opening(), HERE).await.unwrap_err(), RoomRefusal::CannotSave);
    assert_eq!(site.rooms.list().count(), 0);
    database(data.path()).execute_batch("DROP TRIGGER full").unwrap();
    site.rooms.enter(opening(), HERE).await.unwrap();
}
