//! Rooms with their tasks, their store, real nodes and a real coordinator.

use std::{cell::Cell, path::Path, pin::pin, time::Duration};

use broadside_bots::Level;
use broadside_coordinator::{ClientAddress, Config, Coordinator, Reservation, Storage};
use broadside_node::{
    ErrorKind, FullDisk, Node, NodeConfig, Seating, autopilot, files, options::curuk_settings, supervise,
};
use broadside_proto::{
    GameCode,
    v1::{
        self, GameOptions, PlayerCommand, RoomHello, RoomNoticeKind, Verdict, player_command::Command,
        player_event, room_event::Event, room_request::Request,
    },
};
use broadside_rooms::{FirstGame, RoomLimits, RoomRefusal, Rooms, RoomsConfig, Visit};
use futures_util::FutureExt;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use crate::test_room::hello;

pub(crate) const PATIENCE: Duration = Duration::from_secs(90);
pub(crate) const HERE: ClientAddress =
    ClientAddress(Some(std::net::IpAddr::V4(std::net::Ipv4Addr::LOCALHOST)));

pub(crate) struct TestSite {
    pub(crate) coordinator: Coordinator,
    pub(crate) rooms: Rooms,
}

impl TestSite {
    pub(crate) async fn start(data: &Path, limits: RoomLimits) -> Self {
        let config = Config::new(Storage::Disk(data.join("coordinator")));
        let coordinator = Coordinator::start_without_listener(config).await.unwrap();
        let config = RoomsConfig {
            folder: Some(data.join("rooms")),
            limits,
            public_url: None,
            games: coordinator.games(),
            coordinator: coordinator.address().into(),
        };
        Self { rooms: Rooms::start(config).await.unwrap(), coordinator }
    }

    pub(crate) async fn open_with_game(&self, owner: RoomHello, game: FirstGame) -> Visit {
        let room = self.rooms.open_as_host(owner.clone(), Some(&game)).await.unwrap().to_string();
        self.rooms.enter(RoomHello { room, open: false, ..owner }, HERE).await.unwrap()
    }

    pub(crate) async fn guess_until_refused(&self) {
        for code in (0..1000).map(GameCode::from_number) {
            if self.rooms.describe(code.as_str(), HERE).await == Err(RoomRefusal::TooManyGuesses) {
                return;
            }
        }
        panic!("there is no limit on guesses");
    }

    pub(crate) async fn stop(self) {
        self.rooms.shutdown().await;
        self.coordinator.shutdown().await;
    }
}

pub(crate) async fn until<T>(visit: &mut Visit, mut wanted: impl FnMut(Event) -> Option<T>) -> T {
    loop {
        let event = timeout(PATIENCE, visit.next()).await.unwrap().unwrap().event.unwrap();
        assert!(!matches!(event, Event::Refused(_)), "{event:?}");
        if let Some(found) = wanted(event) {
            return found;
        }
    }
}

pub(crate) async fn ask(visit: &mut Visit, request: Request) {
    visit.request(request.into()).await;
}

async fn play(visit: &mut Visit, command: Command) {
    ask(visit, Request::Play(PlayerCommand { command: Some(command) })).await;
}

pub(crate) async fn game_event<T>(visit: &mut Visit, wanted: impl Fn(player_event::Event) -> Option<T>) -> T {
    until(visit, |event| match event {
        Event::GameEvent(told) => wanted(told.event?),
        Event::Story(story) => story.events.into_iter().find_map(|told| wanted(told.event?)),
        _ => None,
    })
    .await
}

pub(crate) async fn confirm_a_fleet(visit: &mut Visit) -> v1::Fleet {
    play(visit, Command::Suggest(true)).await;
    let fleet =
        game_event(
            visit,
            |event| {
                if let player_event::Event::Suggested(fleet) = event { Some(fleet) } else { None }
            },
        )
        .await;
    play(visit, Command::Place(fleet.clone())).await;
    fleet
}

async fn open_with_a_kept_seat(server: &TestSite) -> Visit {
    let mut ana =
        server.rooms.enter(RoomHello { open: true, kept: true, ..hello("Ana") }, HERE).await.unwrap();
    ask(&mut ana, Request::Set(GameOptions { side: Some(5), turn_seconds: Some(0), ..Default::default() }))
        .await;
    ask(&mut ana, Request::AddBot("easy".into())).await;
    ana
}

pub(crate) async fn follow_own_seat(visit: &mut Visit) {
    let game = visit.you().tickets.remove(0).game;
    ask(visit, Request::Follow(game)).await;
}

#[tokio::test]
async fn a_kept_seat_a_bot_and_an_own_node_play_and_the_tally_is_the_audit_s() {
    let data = tempfile::tempdir().unwrap();
    let server = TestSite::start(data.path(), RoomLimits::default()).await;
    let mut ana = open_with_a_kept_seat(&server).await;
    let room = ana.room().code;
    let bo = server.rooms.enter(RoomHello { room: room.to_lowercase(), ..hello("Bo") }, HERE).await.unwrap();
    ask(&mut ana, Request::Start(true)).await;

    let ticket = bo.you().tickets.remove(0);
    let seating = Seating::Join(ticket.game.parse().unwrap());
    let mut config = NodeConfig::new(server.coordinator.address().into(), "Bo".parse().unwrap(), seating);
    assert!(Node::start(config.clone()).await.is_err(), "a name alone takes no seat");
    config.seat_token = Some(<[u8; 32] as hex::FromHex>::from_hex(&ticket.token).unwrap().into());
    let own_node = Node::start(config).await.unwrap();
    follow_own_seat(&mut ana).await;
    for node in [own_node, ana.kept_seat().unwrap()] {
        tokio::spawn(autopilot::play(node, Level::Medium));
    }

    let shown = until(&mut ana, |event| {
        if let Event::Room(room) = event
            && room.games == 1
        {
            Some(room)
        } else {
            None
        }
    })
    .await;
    let standings = server.rooms.transcript(&room, &ticket.game, HERE).await.unwrap().audit().standings;
    assert_eq!((standings.len(), shown.playing), (3, None));
    for standing in standings {
        let member = shown.members.iter().find(|member| member.name == standing.fleet).unwrap();
        assert_eq!((member.games, member.points, standing.verdict()), (1, standing.score, Verdict::Honest));
    }
}

#[tokio::test]
async fn a_room_its_chat_and_a_kept_fleet_outlive_the_server() {
    let data = tempfile::tempdir().unwrap();
    let server = TestSite::start(data.path(), RoomLimits::default()).await;
    let mut ana = open_with_a_kept_seat(&server).await;
    ask(&mut ana, Request::Say("good luck".into())).await;
    ask(&mut ana, Request::Start(true)).await;
    follow_own_seat(&mut ana).await;
    let fleet = confirm_a_fleet(&mut ana).await;
    game_event(&mut ana, |event| matches!(event, player_event::Event::RoundOpened(_)).then_some(())).await;
    let room = ana.room().code;
    drop(ana);
    server.stop().await;

    let server = TestSite::start(data.path(), RoomLimits::default()).await;
    let mut ana =
        server.rooms.enter(RoomHello { room, name: String::new(), ..hello("Ana") }, HERE).await.unwrap();
    assert_eq!(
        until(&mut ana, |event| if let Event::Said(said) = event { Some(said.text) } else { None }).await,
        "good luck"
    );
    follow_own_seat(&mut ana).await;
    assert_eq!(
        game_event(&mut ana, |event| if let player_event::Event::Placed(fleet) = event {
            Some(fleet)
        } else {
            None
        })
        .await,
        fleet
    );
    tokio::spawn(autopilot::play(ana.kept_seat().unwrap(), Level::Medium));
    until(&mut ana, |event| matches!(event, Event::Room(room) if room.games == 1).then_some(())).await;
}

#[tokio::test]
async fn a_seat_that_could_not_be_saved_starts_once_it_can() {
    let data = tempfile::tempdir().unwrap();
    let server = TestSite::start(data.path(), RoomLimits::default()).await;
    let seating = Seating::Create(curuk_settings(60, false));
    let mut config = NodeConfig::new(server.coordinator.address().into(), "Ana".parse().unwrap(), seating);
    let in_the_way = config.data.insert(data.path().to_owned()).join("seats");
    std::fs::write(&in_the_way, "not a folder").unwrap();
    let failed = Node::start(config.clone()).now_or_never().expect("it fails before it waits for anything");
    assert_eq!(failed.unwrap_err().kind(), ErrorKind::Storage);

    let (dismissed, has_started) = (CancellationToken::new(), Cell::new(false));
    let mut supervised =
        pin!(supervise(config, FullDisk::Outlasted, &dismissed, async |_| has_started.set(true)));
    assert_eq!(supervised.as_mut().now_or_never(), None);
    std::fs::remove_file(&in_the_way).unwrap();
    assert_eq!((supervised.await, has_started.get()), (Ok(()), true));
}

#[tokio::test]
async fn a_kept_seat_whose_disk_fails_after_its_start_plays_on_once_it_can_save() {
    let data = tempfile::tempdir().unwrap();
    let server = TestSite::start(data.path(), RoomLimits::default()).await;
    let mut ana = open_with_a_kept_seat(&server).await;
    ask(&mut ana, Request::Start(true)).await;
    follow_own_seat(&mut ana).await;
    let game = ana.kept_seat().unwrap().game();
    let seats = data.path().join("rooms").join(ana.room().code).join("seats").join(game.as_str());
    let own = Path::new("seats").join(files::seat_name(game, &"Ana".parse().unwrap())).join("seat.json");
    let mut candidates = std::fs::read_dir(seats).unwrap().map(|seat| seat.unwrap().path().join(&own));
    let file = candidates.find(|file| file.exists()).unwrap();
    std::fs::remove_file(&file).unwrap();
    std::fs::create_dir(&file).unwrap();
    tokio::spawn(autopilot::play(ana.kept_seat().unwrap(), Level::Medium));
    game_event(&mut ana, |event| {
        matches!(event, player_event::Event::Table(table) if table.cannot_save).then_some(())
    })
    .await;
    std::fs::remove_dir(&file).unwrap();
    until(&mut ana, |event| matches!(event, Event::Room(room) if room.games == 1).then_some(())).await;
}

/// Starts a game of a kept seat and a bot in a new room, and gives the code of any refusal.
async fn start_from(server: &TestSite, owner: &str, from: ClientAddress) -> Result<Visit, String> {
    let hello = RoomHello { open: true, kept: true, ..hello(owner) };
    let mut visit = server.rooms.enter(hello, from).await.unwrap();
    ask(&mut visit, Request::AddBot("easy".into())).await;
    ask(&mut visit, Request::Start(true)).await;
    while visit.you().tickets.is_empty() {
        if let Some(Event::Refused(refused)) = timeout(PATIENCE, visit.next()).await.unwrap().unwrap().event {
            return Err(refused.code);
        }
    }
    follow_own_seat(&mut visit).await;
    Ok(visit)
}

#[tokio::test]
async fn one_address_cannot_take_all_the_seats_that_the_server_runs() {
    let data = tempfile::tempdir().unwrap();
    let limits = RoomLimits { server_seats: 5, server_seats_per_address: 3, ..RoomLimits::default() };
    let server = TestSite::start(data.path(), limits).await;
    let elsewhere = |host| ClientAddress(Some([192, 0, 2, host].into()));
    let ana = start_from(&server, "Ana", HERE).await.unwrap();
    assert_eq!(start_from(&server, "Bo", HERE).await.unwrap_err(), "tooManyOwnServerSeats");
    let _cy = start_from(&server, "Cy", elsewhere(1)).await.unwrap();
    assert_eq!(start_from(&server, "Di", elsewhere(2)).await.unwrap_err(), "tooManyServerSeats");
    server.rooms.close(&ana.room().code).await.unwrap();
    start_from(&server, "Ed", HERE).await.unwrap();
}

#[tokio::test]
async fn a_kept_seat_outlasts_its_game_only_until_the_room_has_begun_two_more() {
    let data = tempfile::tempdir().unwrap();
    let server = TestSite::start(data.path(), RoomLimits::default()).await;
    let mut ana = open_with_a_kept_seat(&server).await;
    let mut nodes = Vec::new();
    for games in 1..=3 {
        ask(&mut ana, Request::Ready(true)).await;
        ask(&mut ana, Request::Start(true)).await;
        follow_own_seat(&mut ana).await;
        assert!(!nodes.last().is_some_and(Node::has_stopped));
        nodes.extend(ana.kept_seat());
        tokio::spawn(autopilot::play(ana.kept_seat().unwrap(), Level::Medium));
        until(&mut ana, |event| matches!(event, Event::Room(room) if room.games == games).then_some(()))
            .await;
    }
    timeout(PATIENCE, nodes[0].stopped()).await.unwrap().unwrap();
}

#[tokio::test]
async fn a_watcher_follows_the_game_and_sees_no_fleet() {
    let data = tempfile::tempdir().unwrap();
    let server = TestSite::start(data.path(), RoomLimits::default()).await;
    let mut ana = open_with_a_kept_seat(&server).await;
    ask(&mut ana, Request::Start(true)).await;
    let v1::Room { code, playing, .. } = ana.room();
    let mut screen = server.rooms.enter(RoomHello { room: code, ..Default::default() }, HERE).await.unwrap();
    ask(&mut screen, Request::Follow(playing.unwrap().game)).await;
    let joined = game_event(&mut screen, |event| {
        if let player_event::Event::Joined(joined) = event { Some(joined) } else { None }
    })
    .await;
    assert_eq!(
        (joined.fleet.as_str(), screen.kept_seat().is_none(), screen.you()),
        ("", true, v1::You::default())
    );
}

#[tokio::test]
async fn a_room_leaves_alone_another_game_that_has_the_code_of_its_own() {
    let data = tempfile::tempdir().unwrap();
    let server = TestSite::start(data.path(), RoomLimits::default()).await;
    // The same token opens a room with the same code again, and an open game takes its room's code.
    let opening = RoomHello { open: true, ..hello("Ana") };
    let code = server.rooms.enter(opening.clone(), HERE).await.unwrap().room().code;
    server.rooms.close(&code).await.unwrap();
    let (games, settings) = (server.coordinator.games(), curuk_settings(60, false));
    let another = Reservation { settings, seats: Vec::new(), listed: false };
    games.reserve(code.parse().unwrap(), another).await.unwrap();

    let mut ana = server.open_with_game(opening, FirstGame::new(settings, &[])).await;
    until(&mut ana, |event| {
        matches!(event, Event::RoomNotice(notice) if notice.kind() == RoomNoticeKind::CalledOff).then_some(())
    })
    .await;
    server.rooms.close(&code).await.unwrap();
    assert_eq!(games.list_all().await.unwrap().len(), 1);
}

#[tokio::test]
async fn guessing_codes_is_limited_and_a_member_still_gets_in() {
    let data = tempfile::tempdir().unwrap();
    let server =
        TestSite::start(data.path(), RoomLimits { rooms_per_address: 1, ..RoomLimits::default() }).await;
    let room = open_with_a_kept_seat(&server).await.room().code;
    let again = server.rooms.enter(RoomHello { open: true, ..hello("Ana") }, HERE).await.unwrap();
    assert_eq!(again.room().code, room, "a repeated hello opens no second room");
    let second = server.rooms.enter(RoomHello { open: true, ..hello("Bo") }, HERE).await;
    assert_eq!(second.unwrap_err(), RoomRefusal::TooManyOwnRooms { most: 1 });

    server.guess_until_refused().await;
    assert!(server.rooms.enter(RoomHello { room, ..hello("Ana") }, HERE).await.is_ok());
}

#[tokio::test]
async fn a_closed_room_turns_its_visitors_away_and_leaves_nothing_behind() {
    let data = tempfile::tempdir().unwrap();
    let server = TestSite::start(data.path(), RoomLimits::default()).await;
    let mut ana = open_with_a_kept_seat(&server).await;
    ask(&mut ana, Request::Start(true)).await;
    server.rooms.close(&ana.room().code).await.unwrap();
    let why =
        until(&mut ana, |event| if let Event::TurnedAway(why) = event { Some(why) } else { None }).await;
    assert_eq!((why.code.as_str(), server.rooms.list().count()), ("roomClosed", 0));
    assert_eq!(server.coordinator.games().list_all().await.unwrap(), []);
    server.stop().await;
    assert_eq!(TestSite::start(data.path(), RoomLimits::default()).await.rooms.list().count(), 0);
}
