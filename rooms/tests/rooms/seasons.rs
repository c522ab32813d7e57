//! Tonight's standings, and the season's.

use std::time::{Duration, UNIX_EPOCH};

use broadside_proto::v1::{
    Forfeit, RoomHello, RoomNoticeKind, Standing, Verdict, room_event::Event, room_request::Request,
};
use broadside_rooms::{NewHistory, RoomLimits};

use crate::{
    evening::{HERE, TestSite, ask, until},
    test_room::{TestRoom, hello, honest},
};

const NAMES: [&str; 5] = ["Ana", "Bo", "Cy", "Di", "Ed"];

fn at_hour(room: &mut TestRoom, hour: u64) {
    room.state.note_date(UNIX_EPOCH + Duration::from_secs(3600 * hour));
}

fn after_one_game() -> TestRoom {
    let mut room = TestRoom::with(&NAMES);
    at_hour(&mut room, 1);
    room.ask("Ana", Request::Start(true)).unwrap();
    let cheat = Standing { verdict: Verdict::Cheated.into(), ..honest("Di", 900) };
    let resigned = Standing { forfeit: Forfeit::Resigned.into(), ..honest("Ed", 800) };
    room.finish(
        room.game().game,
        vec![honest("Ana", 50), honest("Bo", 20), honest("Cy", 20), cheat, resigned],
    );
    room
}

#[test]
fn place_points_are_the_share_beaten_and_last_for_the_night() {
    let mut room = after_one_game();
    at_hour(&mut room, 8);
    assert_eq!(NAMES.map(|name| room.member(name).place_points), [100.0, 62.5, 62.5, 25.0, 0.0]);
    let ratings = NAMES.map(|name| room.member(name).rating);
    assert!(ratings[0] > ratings[1] && ratings[1] == ratings[2] && ratings[2] > ratings[3], "{ratings:?}");
    at_hour(&mut room, 9);
    assert_eq!(
        NAMES.map(|name| (room.member(name).place_points, room.member(name).rating)),
        ratings.map(|kept| (0.0, kept))
    );
}

#[test]
fn a_new_season_keeps_the_last_with_those_who_left_and_a_second_press_does_nothing() {
    let mut room = after_one_game();
    room.ask("Bo", Request::Leave(true)).unwrap();
    (0..2).for_each(|_| room.ask("Ana", Request::NewSeason(true)).unwrap());
    let [NewHistory::Game(_), NewHistory::Season(closed)] = &room.state.take_new_history()[..] else {
        panic!()
    };
    assert_eq!((closed.number, closed.members.len(), room.state.shown().season), (1, 5, 2));
    let ana = room.member("Ana");
    assert_eq!((ana.rating, ana.season_games, ana.games), (0, 0, 1));
}

#[tokio::test]
async fn only_a_visit_that_asks_for_changes_hears_of_a_new_season() {
    let data = tempfile::tempdir().unwrap();
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    let room = site.played_room("Ana", None).await;
    for changes in [true, false] {
        let hello = RoomHello { room: room.clone(), changes, ..hello("Ana") };
        let (mut ana, mut has_heard) = (site.rooms.enter(hello, HERE).await.unwrap(), false);
        ask(&mut ana, Request::NewSeason(true)).await;
        ask(&mut ana, Request::Say(changes.to_string())).await;
        until(&mut ana, |event| {
            has_heard |=
                matches!(&event, Event::RoomNotice(told) if told.kind() == RoomNoticeKind::NewSeason);
            matches!(event, Event::Said(said) if said.text == changes.to_string()).then_some(())
        })
        .await;
        assert_eq!((has_heard, ana.room().season), (changes, 2));
    }
}
