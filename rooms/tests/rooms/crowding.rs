//! One client cannot keep the others out.

use broadside_bots::Level;
use broadside_coordinator::ClientAddress;
use broadside_node::autopilot;
use broadside_proto::v1::{GameOptions, RoomHello, room_event::Event, room_request::Request};
use broadside_rooms::{RoomLimits, RoomRefusal, Visit};

use crate::{
    disk::database,
    evening::{HERE, TestSite, ask, follow_own_seat, until},
    test_room::hello,
};

fn at(host: u8) -> ClientAddress {
    ClientAddress(Some([192, 0, 2, host].into()))
}

impl TestSite {
    async fn open(&self, owner: &str, from: ClientAddress) -> Result<Visit, RoomRefusal> {
        self.rooms.enter(RoomHello { open: true, kept: true, ..hello(owner) }, from).await
    }

    /// Ends the visits, waits until their room has seen that, and gives its code.
    async fn desert(&self, visits: Vec<Visit>) -> String {
        let room = visits[0].room().code;
        let watching = RoomHello { room: room.clone(), ..Default::default() };
        let mut watcher = self.rooms.enter(watching, HERE).await.unwrap();
        drop(visits);
        until(&mut watcher, |event| {
            let Event::Room(room) = event else { return None };
            let people_have_gone = room.members.iter().all(|one| !one.online || !one.level.is_empty());
            (people_have_gone && room.closing.is_empty()).then_some(())
        })
        .await;
        room
    }

    async fn idle_room(&self, owner: &str, from: ClientAddress) -> String {
        self.desert(vec![self.open(owner, from).await.unwrap()]).await
    }

    /// The owner has played one game, against the friend or else against a bot.
    pub(crate) async fn played_room(&self, owner: &str, friend: Option<&str>) -> String {
        let mut visits = vec![self.open(owner, HERE).await.unwrap()];
        match friend {
            Some(friend) => {
                let hello = RoomHello { room: visits[0].room().code, kept: true, ..hello(friend) };
                visits.push(self.rooms.enter(hello, HERE).await.unwrap());
            }
            None => ask(&mut visits[0], Request::AddBot("easy".into())).await,
        }
        ask(&mut visits[0], Request::Set(GameOptions { side: Some(5), ..Default::default() })).await;
        ask(&mut visits[0], Request::Start(true)).await;
        for visit in &mut visits {
            follow_own_seat(visit).await;
            tokio::spawn(autopilot::play(visit.kept_seat().unwrap(), Level::Medium));
        }
        until(&mut visits[0], |event| matches!(event, Event::Room(room) if room.games == 1).then_some(()))
            .await;
        self.desert(visits).await
    }

    fn has(&self, room: &str) -> bool {
        self.rooms.list().any(|one| one.code == room)
    }
}

#[tokio::test]
async fn an_address_s_rooms_still_count_after_a_restart() {
    let (data, limits) =
        (tempfile::tempdir().unwrap(), RoomLimits { rooms_per_address: 1, ..Default::default() });
    let site = TestSite::start(data.path(), limits).await;
    site.idle_room("Ana", at(1)).await;
    site.stop().await;

    let site = TestSite::start(data.path(), limits).await;
    assert_eq!(site.open("Bo", at(1)).await.unwrap_err(), RoomRefusal::TooManyOwnRooms { most: 1 });
    site.open("Bo", at(2)).await.unwrap();
}

#[tokio::test]
async fn a_full_site_closes_an_idle_room_of_the_address_that_has_most() {
    let data = tempfile::tempdir().unwrap();
    let site = TestSite::start(data.path(), RoomLimits { rooms: 4, ..Default::default() }).await;
    let lone = site.idle_room("Ana", at(1)).await;
    let attended = site.open("Bo", at(2)).await.unwrap();
    let rooms =
        [lone, attended.room().code, site.idle_room("Cy", at(2)).await, site.idle_room("Di", at(2)).await];

    let _ed = site.open("Ed", at(3)).await.unwrap();
    assert_eq!(rooms.each_ref().map(|room| site.has(room)), [true, true, false, true]);
    assert!(!data.path().join("rooms").join(&rooms[2]).exists());
}

#[tokio::test]
async fn a_room_in_which_two_have_played_never_makes_way() {
    let data = tempfile::tempdir().unwrap();
    let site = TestSite::start(data.path(), RoomLimits { rooms: 2, ..Default::default() }).await;
    let rooms = [site.played_room("Ana", Some("Bo")).await, site.played_room("Cy", None).await];

    let _di = site.open("Di", at(1)).await.unwrap();
    assert_eq!(rooms.map(|room| site.has(&room)), [true, false]);
    assert_eq!(site.open("Ed", at(2)).await.unwrap_err(), RoomRefusal::TooManyRooms { most: 2 });
}

#[tokio::test]
async fn a_room_of_games_against_bots_does_not_use_up_its_address_for_400_days() {
    let data = tempfile::tempdir().unwrap();
    let limits = RoomLimits { rooms_per_address: 1, ..Default::default() };
    let site = TestSite::start(data.path(), limits).await;
    let room = site.played_room("Ana", None).await;
    site.stop().await;
    let age = limits.idle.as_millis() as i64 + 1000;
    database(data.path()).execute("UPDATE rooms SET idle_since = idle_since - ?", [age]).unwrap();

    let site = TestSite::start(data.path(), limits).await;
    site.open("Bo", HERE).await.unwrap();
    assert!(!site.has(&room));
}

#[tokio::test]
async fn redialling_a_dead_code_turns_away_nobody_with_a_right_link() {
    let data = tempfile::tempdir().unwrap();
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    let room = site.idle_room("Ana", HERE).await;
    for _ in 0..1000 {
        let dead = site.rooms.enter(RoomHello { room: "222222".into(), ..hello("Bo") }, HERE).await;
        assert_eq!(dead.unwrap_err(), RoomRefusal::NoSuchRoom { room: "222222".into() });
    }
    site.rooms.enter(RoomHello { room, ..hello("Cy") }, HERE).await.unwrap();
}

#[tokio::test]
async fn a_full_site_closes_no_fresh_room_for_an_address_that_has_as_many() {
    let data = tempfile::tempdir().unwrap();
    let site = TestSite::start(data.path(), RoomLimits { rooms: 2, ..Default::default() }).await;
    let lone = site.idle_room("Ana", at(1)).await;
    let _attended = site.open("Bo", at(2)).await.unwrap();
    assert_eq!(site.open("Cy", at(2)).await.unwrap_err(), RoomRefusal::TooManyRooms { most: 2 });
    assert!(site.has(&lone));
}

#[tokio::test]
async fn a_deserted_game_against_bots_makes_way() {
    let data = tempfile::tempdir().unwrap();
    let site = TestSite::start(data.path(), RoomLimits { rooms: 1, ..Default::default() }).await;
    let mut ana = site.open("Ana", at(1)).await.unwrap();
    ask(&mut ana, Request::AddBot("easy".into())).await;
    ask(&mut ana, Request::Start(true)).await;
    assert!(ana.room().playing.is_some());
    let room = site.desert(vec![ana]).await;
    site.open("Bo", at(2)).await.unwrap();
    assert!(!site.has(&room));
}

#[tokio::test]
async fn an_own_link_works_while_a_neighbour_guesses_codes() {
    let data = tempfile::tempdir().unwrap();
    let site = TestSite::start(data.path(), RoomLimits::default()).await;
    let room = site.idle_room("Ana", HERE).await;
    let link = site.rooms.owner_link(&room).await.unwrap();
    site.guess_until_refused().await;

    let enter = |token: &str, key: &str| {
        let (room, token, link_key) = (room.clone(), token.into(), key.into());
        site.rooms.enter(RoomHello { room, token, link_key, ..Default::default() }, HERE)
    };
    let key = link.split_once("#place=").unwrap().1;
    assert_eq!(enter("", "1-guessed").await.unwrap_err(), RoomRefusal::TooManyGuesses);
    assert_eq!(enter("", key).await.unwrap().you().member, 0, "a look does not use the link");
    assert_eq!(enter("the token of a phone", key).await.unwrap().you().name, "Ana");
    assert_eq!(enter("the token of another", key).await.unwrap_err(), RoomRefusal::TooManyGuesses);
}
