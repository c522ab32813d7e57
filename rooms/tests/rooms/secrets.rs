//! What a real room's visits are sent, and are not.

use broadside_node::{Node, NodeConfig, Seating, options::battleship_settings};
use broadside_proto::v1::{RoomHello, RoomRequest, room_event::Event, room_request::Request};
use broadside_rooms::{FirstGame, RoomLimits, Visit};
use broadside_rules::battleship::Grid;

use crate::{
    evening::{HERE, TestSite, ask, confirm_a_fleet, follow_own_seat, until},
    test_room::hello,
};

/// All that is said up to the answer to a ping.
async fn chat_of(visit: &mut Visit) -> Vec<String> {
    let mut lines = Vec::new();
    ask(visit, Request::Ping(true)).await;
    until(visit, |event| match event {
        Event::Said(said) => {
            lines.push(said.text);
            None
        }
        event => matches!(event, Event::Pong(_)).then_some(()),
    })
    .await;
    lines
}

#[tokio::test]
async fn a_kept_fleet_goes_to_an_own_link_and_not_to_a_window_that_the_owner_lets_in() {
    let data = tempfile::tempdir().unwrap();
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    let opening = RoomHello { open: true, kept: true, ..hello("Ana") };
    let mut ana = site.rooms.enter(opening, HERE).await.unwrap();
    let at_the_door = |device| RoomHello { room: ana.room().code, kept: true, ..hello(device) };
    let [bo, window, laptop] = ["Bo", "second window", "laptop"].map(at_the_door);
    let mut bo = site.rooms.enter(bo, HERE).await.unwrap();
    ask(&mut ana, Request::Start(true)).await;
    for visit in [&mut ana, &mut bo] {
        follow_own_seat(visit).await;
        confirm_a_fleet(visit).await;
    }
    ask(&mut bo, Request::OwnLink(true)).await;
    let link_key =
        until(&mut bo, |event| if let Event::OwnLink(link) = event { Some(link.key) } else { None }).await;
    while ana.room().playing.unwrap().seats.iter().any(|seat| seat.awaited) {
        ana.next().await;
    }
    drop(bo);

    let mut window =
        site.rooms.enter(RoomHello { name: "Bo".into(), come_back: true, ..window }, HERE).await.unwrap();
    let room = ana.room();
    ask(&mut ana, Request::Approve(room.returns[0].id)).await;
    ask(&mut window, Request::Follow(room.playing.unwrap().game)).await;
    assert_eq!((window.you().name.as_str(), window.kept_seat().is_none()), ("Bo", true));

    let mut laptop = site.rooms.enter(RoomHello { link_key, ..laptop }, HERE).await.unwrap();
    follow_own_seat(&mut laptop).await;
    assert!(laptop.kept_seat().is_some());
}

#[tokio::test]
async fn a_locked_room_gives_no_seat_and_no_chat_to_one_whom_it_does_not_know() {
    let data = tempfile::tempdir().unwrap();
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    let game = FirstGame::new(battleship_settings(3, Grid::for_players(3), 0, Default::default()), &[]);
    let mut ana = site.open_with_game(hello("Ana"), game).await;
    let room = ana.room().code;
    let sit_down = |name: &str, token: Option<String>| {
        let seating = Seating::Join(room.parse().unwrap());
        let mut config = NodeConfig::new(site.coordinator.address().into(), name.parse().unwrap(), seating);
        config.seat_token = token.map(|token| <[u8; 32] as hex::FromHex>::from_hex(token).unwrap().into());
        Node::start(config)
    };
    ask(&mut ana, Request::Lock(true)).await;
    ana.request(RoomRequest { id: 1, ..Request::Say("between us".into()).into() }).await;
    let mut screen =
        site.rooms.enter(RoomHello { room: room.clone(), ..Default::default() }, HERE).await.unwrap();
    assert_eq!(
        (chat_of(&mut ana).await, chat_of(&mut screen).await),
        (vec!["between us".into()], Vec::new())
    );
    assert_eq!(sit_down("Stranger", None).await.unwrap_err().code(), "roomLocked");
    let _own = sit_down("Ana", Some(ana.you().tickets.remove(0).token)).await.unwrap();

    ask(&mut ana, Request::Lock(false)).await;
    sit_down("Stranger", None).await.unwrap();
}

#[tokio::test]
async fn a_request_with_an_id_is_answered_after_what_it_has_changed() {
    let data = tempfile::tempdir().unwrap();
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    let mut ana = site.rooms.enter(RoomHello { open: true, ..hello("Ana") }, HERE).await.unwrap();
    for (id, request) in
        [(7, Request::Say("hi".into())), (7, Request::Say("hi".into())), (8, Request::Start(true))]
    {
        ana.request(RoomRequest { id, ..request.into() }).await;
    }
    let mut told = Vec::new();
    while told.len() < 4 {
        let next = until(&mut ana, |event| match event {
            Event::Said(said) => Some(said.text),
            Event::Answer(answer) => {
                Some(format!("{} {}", answer.id, answer.refused.unwrap_or_default().code))
            }
            _ => None,
        });
        told.push(next.await);
    }
    assert_eq!(told, ["hi", "7 ", "7 ", "8 tooFewReady"]);
}
