//! Rooms whose files are damaged, or cannot be written.

use std::{fs, path::Path};

use broadside_proto::v1::{self, RoomHello, room_event::Event, room_request::Request};
use broadside_rooms::{RoomLimits, RoomRefusal, Visit};
use tokio::time::timeout;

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

/// Ana's room, whose save of her line of chat has failed. A folder in the file's place stops root too.
async fn room_that_cannot_save(site: &TestSite, data: &Path) -> (Visit, std::path::PathBuf) {
    let mut ana = site.rooms.enter(opening(), HERE).await.unwrap();
    let file = data.join("rooms").join(ana.room().code).join("room.json");
    fs::remove_file(&file).unwrap();
    fs::create_dir(&file).unwrap();
    ana.request(v1::RoomRequest { id: 7, ..Request::Say("anybody?".into()).into() }).await;
    assert_eq!(refusal(&mut ana).await, "cannotSave");
    (ana, file)
}

#[tokio::test]
async fn a_damaged_room_is_called_so_and_is_as_it_was_after_its_repair() {
    let data = tempfile::tempdir().unwrap();
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    let room = site.rooms.enter(opening(), HERE).await.unwrap().room().code;
    site.stop().await;
    let file = data.path().join("rooms").join(&room).join("room.json");
    let whole = fs::read(&file).unwrap();
    let back = RoomHello { room: room.clone(), name: String::new(), ..hello("Ana") };

    for damaged in [&whole[..whole.len() / 2], b"", br#"{"format":99}"#] {
        fs::write(&file, damaged).unwrap();
        let site = TestSite::start(data.path(), RoomLimits::default()).await;
        for hello in [back.clone(), opening()] {
            assert_eq!(site.rooms.enter(hello, HERE).await.unwrap_err(), RoomRefusal::RoomDamaged);
        }
        assert_eq!(site.rooms.close(&room).await, Err(RoomRefusal::RoomDamaged));
        site.stop().await;
        assert_eq!(fs::read(&file).unwrap(), damaged);
    }
    fs::write(&file, whole).unwrap();
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    assert!(site.rooms.enter(back, HERE).await.unwrap().you().owner);
}

#[tokio::test]
async fn a_room_that_cannot_save_says_so_and_goes_on_once_it_can() {
    let data = tempfile::tempdir().unwrap();
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    let (mut ana, file) = room_that_cannot_save(&site, data.path()).await;
    ask(&mut ana, Request::Say("handed back".into())).await;
    assert_eq!(refusal(&mut ana).await, "cannotSave");
    let newcomer = RoomHello { room: ana.room().code, ..hello("Bo") };
    assert_eq!(site.rooms.enter(newcomer.clone(), HERE).await.unwrap_err(), RoomRefusal::CannotSave);
    let mut second_tab =
        site.rooms.enter(RoomHello { room: ana.room().code, ..hello("Ana") }, HERE).await.unwrap();
    assert_eq!(refusal(&mut second_tab).await, "cannotSave");
    assert!(site.rooms.cannot_save());

    fs::remove_dir(file).unwrap();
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
    let (ana, file) = room_that_cannot_save(&site, data.path()).await;
    timeout(PATIENCE, site.rooms.close(&ana.room().code)).await.unwrap().unwrap();
    assert!(!file.exists() && !site.rooms.cannot_save());
}

#[tokio::test]
async fn a_room_that_cannot_be_saved_is_not_opened() {
    let data = tempfile::tempdir().unwrap();
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    fs::write(data.path().join("rooms"), "not a folder").unwrap();
    assert_eq!(site.rooms.enter(opening(), HERE).await.unwrap_err(), RoomRefusal::CannotSave);
    // The refusal comes while that room is still closing.
    while site.rooms.list().count() > 0 {
        tokio::task::yield_now().await;
    }
    fs::remove_file(data.path().join("rooms")).unwrap();
    site.rooms.enter(opening(), HERE).await.unwrap();
}
