//! A room that deals by itself.

use std::collections::BTreeSet;

use broadside_bots::Level;
use broadside_node::autopilot;
use broadside_proto::v1::{
    Arrangements, Forfeit, GameOptions, RoomHello, player_event, room_event::Event, room_request::Request,
};
use broadside_rooms::{RoomLimits, RoomRefusal};

use crate::{
    evening::{HERE, TestSite, ask, confirm_a_fleet, follow_own_seat, game_event, until},
    test_room::{TestRoom, hello, honest},
};

fn auto() -> Request {
    Request::Arrange(Arrangements { auto: Some(true), table_size: Some(2), ..Default::default() })
}

impl TestRoom {
    fn ladder(people: usize, bots: usize) -> Self {
        let mut room = Self::of(people);
        (0..bots).for_each(|_| room.ask("P0", Request::AddBot("easy".into())).unwrap());
        room.ask("P0", auto()).unwrap();
        room
    }

    /// Gives the tables of the next deal, which end at once. Their people are ready again.
    fn play_a_deal(&mut self) -> Vec<BTreeSet<String>> {
        self.wait(2);
        let tables = self.tables();
        for (orders, names) in self.state.orders().iter().zip(&tables) {
            self.finish(orders.game, names.iter().map(|name| honest(name, 0)).collect());
            names
                .iter()
                .filter(|name| is_person(name))
                .for_each(|name| self.ask(name, Request::Ready(true)).unwrap());
        }
        tables.into_iter().map(BTreeSet::from_iter).collect()
    }
}

fn is_person(name: &str) -> bool {
    name[1..].parse::<u32>().is_ok()
}

#[test]
fn four_all_meet_before_any_two_meet_again() {
    let mut room = TestRoom::ladder(4, 0);
    assert_eq!(BTreeSet::from_iter((0..3).flat_map(|_| room.play_a_deal())).len(), 6);
}

#[test]
fn everybody_keeps_playing_and_the_server_s_bots_never_play_alone() {
    for (people, bots) in [(1, 3), (2, 1), (2, 2), (3, 0), (3, 2), (4, 1), (6, 9)] {
        let mut room = TestRoom::ladder(people, bots);
        for _ in 0..3 {
            let tables = Vec::from_iter((0..4).flat_map(|_| room.play_a_deal()));
            assert!(tables.iter().all(|table| table.iter().any(|name| is_person(name))), "{tables:?}");
            assert_eq!(BTreeSet::from_iter(tables.iter().flatten()).len(), people + bots, "{tables:?}");
        }
    }
}

#[test]
fn one_who_has_been_alone_for_half_a_minute_gets_a_bot() {
    let mut room = TestRoom::ladder(1, 0);
    for _ in 0..2 {
        assert!((0..15).all(|_| room.play_a_deal().is_empty()));
        assert_eq!(room.play_a_deal().len(), 1);
    }
    assert_eq!(room.state.shown().members.len(), 2);
}

#[test]
fn a_table_for_which_the_server_has_no_seat_holds_up_no_other() {
    let mut room = TestRoom::of(4);
    room.ask("P0", Request::KeepSeat(true)).unwrap();
    room.wait(2);
    room.ask("P0", auto()).unwrap();
    let full = RoomRefusal::TooManyServerSeats { most: 0 };
    room.state.deal_by_itself(|seats| if seats > 0 { Err(full.clone()) } else { Ok(()) });
    assert_eq!(room.tables(), [["P2", "P3"]]);
}

#[test]
fn no_more_bots_are_dealt_than_the_server_can_run() {
    let mut room = TestRoom::of(2);
    (0..2).for_each(|_| room.ask("P0", Request::AddBot("easy".into())).unwrap());
    room.wait(2);
    let fours = Arrangements { auto: Some(true), table_size: Some(4), ..Default::default() };
    room.ask("P0", Request::Arrange(fours)).unwrap();
    let full = RoomRefusal::TooManyServerSeats { most: 1 };
    room.state.deal_by_itself(|seats| if seats > 1 { Err(full.clone()) } else { Ok(()) });
    assert_eq!(Vec::from_iter(room.tables().iter().map(Vec::len)), [3]);
}

#[test]
fn who_places_no_fleet_in_the_grace_period_is_not_dealt_until_they_enter_again() {
    let mut room = TestRoom::of(1);
    room.enter(RoomHello { always_ready: true, ..hello("Bo") }).unwrap();
    room.ask("P0", Request::Start(true)).unwrap();
    // The time before `auto` does not count.
    room.wait(1000);
    room.ask("P0", auto()).unwrap();
    room.wait(u64::from(room.game().settings.grace_seconds) - 1);
    assert!(!room.game().cancelled);
    room.wait(1);
    room.cancel();
    assert!(!room.member("Bo").ready);
    room.hang_up("Bo");
    room.enter(hello("Bo")).unwrap();
    assert!(room.member("Bo").ready);
}

#[tokio::test]
async fn who_is_online_and_never_fires_is_dropped_after_the_grace_period() {
    let data = tempfile::tempdir().unwrap();
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    let mut ana = site.rooms.enter(RoomHello { open: true, kept: true, ..hello("Ana") }, HERE).await.unwrap();
    let bo = RoomHello { room: ana.room().code, kept: true, ..hello("Bo") };
    let mut bo = site.rooms.enter(bo, HERE).await.unwrap();
    let (rules, turn_seconds, grace_seconds) = (Some("classic".into()), Some(0), Some(2));
    ask(&mut ana, Request::Set(GameOptions { rules, turn_seconds, grace_seconds, ..Default::default() }))
        .await;
    ask(&mut ana, Request::Start(true)).await;
    follow_own_seat(&mut ana).await;
    tokio::spawn(autopilot::play(ana.kept_seat().unwrap(), Level::Easy));
    follow_own_seat(&mut bo).await;
    confirm_a_fleet(&mut bo).await;
    game_event(&mut bo, |event| matches!(event, player_event::Event::RoundOpened(_)).then_some(())).await;
    ask(&mut ana, auto()).await;

    let game =
        until(&mut ana, |event| if let Event::Room(mut room) = event { room.finished.pop() } else { None });
    let standings = game.await.standings;
    let dropped = standings.iter().filter(|one| one.forfeit() != Forfeit::Unspecified);
    assert_eq!(Vec::from_iter(dropped.map(|one| one.fleet.as_str())), ["Bo"]);
}
