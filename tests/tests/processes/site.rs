//! `broadside serve` as its operator sees it.

use std::{
    fs,
    io::{Read, Write},
    net::{SocketAddr, TcpStream},
    path::Path,
};

use broadside_proto::v1::{
    self, GameOptions, MemberKind, Phase, RoomHello, Verdict, admin_client::AdminClient,
    coordinator_client::CoordinatorClient, room_event::Event, room_request::Request,
    rooms_client::RoomsClient,
};
use broadside_tests::{PATIENCE, Port, Process, block_on, broadside};
use tempfile::TempDir;
use tokio::time::timeout;
use tokio_stream::StreamExt;
use tonic::{
    Code, Streaming,
    transport::{Channel, Endpoint},
};

pub(crate) struct OperatedSite {
    process: Process,
    pub(crate) port: Port,
    admin: Port,
}

impl OperatedSite {
    pub(crate) fn start(data: &Path, settings: &[(&str, &str)]) -> Self {
        let (port, admin) = (Port::reserve(), Port::reserve());
        let mut command = broadside(["serve", "--listen", &port.address.to_string(), "--data"]);
        command
            .arg(data)
            .env("BROADSIDE_ADMIN_LISTEN", admin.address.to_string())
            .envs(settings.iter().copied());
        let mut process = Process::spawn(&mut command);
        assert_eq!(process.next_line(), format!("Listening on http://{}", port.address));
        Self { process, port, admin }
    }

    pub(crate) async fn enter(&self, requests: Vec<Request>) -> Streaming<v1::RoomEvent> {
        let requests = tokio_stream::iter(requests).map(v1::RoomRequest::from);
        RoomsClient::new(dial(self.port.address).await).enter(requests).await.unwrap().into_inner()
    }

    /// A room whose owner is a big screen, and in which four bots have begun to play.
    pub(crate) async fn open_room_of_bots(&self, side: u32) -> (Streaming<v1::RoomEvent>, v1::Room) {
        let options = GameOptions { side: Some(side), ..Default::default() };
        let mut requests =
            vec![Request::Hello(RoomHello { open: true, ..big_screen("") }), Request::Set(options)];
        requests.extend(["easy"; 4].map(|level| Request::AddBot(level.into())));
        requests.push(Request::Start(true));
        let mut events = self.enter(requests).await;
        let room = room_when(&mut events, |room| {
            room.playing.as_ref().is_some_and(|game| game.phase() == Phase::Playing)
        })
        .await;
        (events, room)
    }

    /// The bots' game counts once, and nobody is accused.
    pub(crate) async fn expect_one_honest_game(&self, code: &str) {
        let mut events = self.enter(vec![Request::Hello(big_screen(code))]).await;
        let room = room_when(&mut events, |room| room.games > 0).await;
        assert_eq!(
            (room.owner.as_str(), room.finished.len(), room.finished[0].standings.len()),
            ("TV", 1, 4)
        );
        for standing in &room.finished[0].standings {
            let member = room.members.iter().find(|member| member.name == standing.fleet).unwrap();
            assert_eq!((standing.verdict(), standing.forfeit), (Verdict::Honest, 0));
            assert_eq!((member.games, member.points), (1, standing.score));
        }
    }
}

fn big_screen(room: &str) -> RoomHello {
    let kind = MemberKind::Screen.into();
    RoomHello {
        room: room.into(),
        token: "the token of the TV".into(),
        name: "TV".into(),
        kind,
        ..Default::default()
    }
}

pub(crate) async fn dial(address: SocketAddr) -> Channel {
    Endpoint::try_from(format!("http://{address}")).unwrap().connect().await.unwrap()
}

pub(crate) async fn next(events: &mut Streaming<v1::RoomEvent>) -> Event {
    timeout(PATIENCE, events.message()).await.unwrap().unwrap().unwrap().event.unwrap()
}

pub(crate) async fn room_when(
    events: &mut Streaming<v1::RoomEvent>,
    is_wanted: impl Fn(&v1::Room) -> bool,
) -> v1::Room {
    loop {
        match next(events).await {
            Event::Room(room) if is_wanted(&room) => return *room,
            Event::Refused(refused) | Event::TurnedAway(refused) => panic!("{refused:?}"),
            _ => {}
        }
    }
}

fn get(address: SocketAddr, path: &str, headers: &str) -> String {
    let (mut stream, mut response) = (TcpStream::connect(address).unwrap(), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\nHost: play.example.org\r\nConnection: close\r\n{headers}\r\n")
        .unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn a_room_and_its_game_go_on_after_every_kill() {
    let data = TempDir::new().unwrap();
    let mut site = OperatedSite::start(data.path(), &[]);
    block_on(async {
        let (_, room) = site.open_room_of_bots(12).await;
        for kill in 0..6 {
            // The pause only picks the moment of the kill.
            tokio::time::sleep(std::time::Duration::from_millis(37 * kill)).await;
            site.process.kill();
            site = OperatedSite::start(data.path(), &[]);
        }
        site.expect_one_honest_game(&room.code).await;
    });
}

#[test]
fn a_backup_taken_in_the_middle_of_a_game_plays_on_elsewhere() {
    let (data, restored) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let site = OperatedSite::start(data.path(), &[]);
    block_on(async {
        let (_, room) = site.open_room_of_bots(12).await;
        let pieces =
            AdminClient::new(dial(site.admin.address).await).backup(v1::BackupRequest {}).await.unwrap();
        let pieces: Vec<_> = pieces.into_inner().map(|piece| piece.unwrap().data).collect().await;
        drop(site);
        tar::Archive::new(&pieces.concat()[..]).unpack(restored.path()).unwrap();
        assert!(restored.path().join("rooms").join(&room.code).join("seats").is_dir());
        OperatedSite::start(restored.path(), &[]).expect_one_honest_game(&room.code).await;
    });
}

#[test]
fn wrong_codes_use_up_none_of_the_site_s_replays() {
    let data = TempDir::new().unwrap();
    let site = OperatedSite::start(data.path(), &[("BROADSIDE_MAX_UNKNOWN_CODES_PER_MINUTE", "1000")]);
    for _ in 0..200 {
        let response = get(site.port.address, "/r/222222/games/333333/data", "");
        assert!(response.starts_with("HTTP/1.1 404"), "{response}");
    }
}

#[test]
fn only_the_operator_lists_and_closes_rooms_and_their_games() {
    let (data, metrics) = (TempDir::new().unwrap(), Port::reserve());
    let site =
        OperatedSite::start(data.path(), &[("BROADSIDE_METRICS_LISTEN", &metrics.address.to_string())]);
    block_on(async {
        // On the largest grid, the game outlasts these calls.
        let (mut events, room) = site.open_room_of_bots(26).await;
        let (public, mut admin) =
            (dial(site.port.address).await, AdminClient::new(dial(site.admin.address).await));
        let listed =
            CoordinatorClient::new(public.clone()).list_games(v1::ListGamesRequest {}).await.unwrap();
        assert_eq!(listed.into_inner().games, []);
        let refused = AdminClient::new(public).list_rooms(v1::ListRoomsRequest {}).await.unwrap_err();
        assert_eq!(refused.code(), Code::Unimplemented);

        let mut games = admin.list_games(v1::ListGamesRequest {}).await.unwrap().into_inner();
        let game = games.message().await.unwrap().unwrap().game;
        assert_eq!(game, room.playing.unwrap().game);
        admin.close_game(v1::CloseGameRequest { game }).await.unwrap();
        assert_eq!(room_when(&mut events, |room| room.playing.is_none()).await.games, 0);

        let mut rooms = admin.list_rooms(v1::ListRoomsRequest {}).await.unwrap().into_inner();
        assert_eq!(rooms.message().await.unwrap().unwrap().code, room.code);
        assert!(get(metrics.address, "/metrics", "").contains("\nbroadside_rooms 1\n"));
        admin.close_room(v1::CloseRoomRequest { room: room.code.clone() }).await.unwrap();
        while !matches!(next(&mut events).await, Event::TurnedAway(why) if why.code == "roomClosed") {}
        assert!(!data.path().join("rooms").join(&room.code).exists());
    });
}

#[test]
fn the_site_answers_under_any_name_and_under_its_sub_path_or_without_it() {
    let data = TempDir::new().unwrap();
    let settings = [("BROADSIDE_PUBLIC_URL", "https://example.org/games/"), ("BROADSIDE_NO_KEPT_SEATS", "1")];
    let site = OperatedSite::start(data.path(), &settings);
    let get = |path| get(site.port.address, path, "Origin: https://example.org\r\n");
    for path in [
        "/",
        "/healthz",
        "/r/K7QM2X",
        "/games/",
        "/games/healthz",
        "/games/tv/K7QM2X",
        "/games/assets/icon.svg",
    ] {
        assert!(get(path).starts_with("HTTP/1.1 200"), "{path}");
    }
    assert!(get("/games").contains("location: /games/\r\n"));
    assert!(get("/games?from=chat").contains("location: /games/?from=chat\r\n"));
    assert!(get("/games/r/K7QM2X.").contains("location: ./K7QM2X\r\n"));
    assert!(get("/games/site").contains(r#""keepsSeats":false"#));
    assert!(get("/r/k7qm2x/invitation?link=x").contains(r#""link":"https://example.org/games/r/K7QM2X""#));
}

#[test]
fn behind_a_local_tunnel_wrong_codes_count_against_the_last_forwarded_address() {
    let data = TempDir::new().unwrap();
    let site = OperatedSite::start(data.path(), &[("BROADSIDE_MAX_UNKNOWN_CODES_PER_MINUTE", "1")]);
    let statuses = [(2, 1), (3, 1), (4, 1), (5, 2)].map(|(digit, client)| {
        let forwarded = format!("X-Forwarded-For: 203.0.113.{digit}, 198.51.100.{client}\r\n");
        get(site.port.address, &format!("/r/22222{digit}/games/222222/links"), &forwarded)[9..12].to_owned()
    });
    assert_eq!(statuses, ["404", "404", "429", "404"]);
}

#[test]
fn a_member_gets_in_though_a_neighbour_holds_every_connection() {
    let data = TempDir::new().unwrap();
    let site = OperatedSite::start(data.path(), &[("BROADSIDE_MAX_CONNECTIONS_PER_ADDRESS", "2")]);
    block_on(async {
        let mut owner = site.enter(vec![Request::Hello(RoomHello { open: true, ..big_screen("") })]).await;
        let room = room_when(&mut owner, |_| true).await.code;
        let watch =
            || site.enter(vec![Request::Hello(RoomHello { room: room.clone(), ..Default::default() })]);
        let mut neighbours = vec![watch().await];
        drop(owner);
        room_when(&mut neighbours[0], |room| !room.members[0].online).await;
        loop {
            let mut another = watch().await;
            if let Event::TurnedAway(why) = next(&mut another).await {
                break assert_eq!(why.reason, "your address is at its limit of connections, which is 2");
            }
            neighbours.push(another);
            assert!(neighbours.len() <= 2);
        }
        let mut owner = site.enter(vec![Request::Hello(big_screen(&room))]).await;
        assert!(matches!(next(&mut owner).await, Event::You(you) if you.owner));

        let mut admin = AdminClient::new(dial(site.admin.address).await);
        let made = admin.make_owner_link(v1::MakeOwnerLinkRequest { room: room.clone() }).await.unwrap();
        room_when(&mut neighbours[0], |room| room.members[0].online).await;
        drop(owner);
        room_when(&mut neighbours[0], |room| !room.members[0].online).await;
        let link_key = made.get_ref().link.split_once("#place=").unwrap().1.into();
        let moving =
            RoomHello { room, token: "the token of a new TV".into(), link_key, ..Default::default() };
        let mut moved = site.enter(vec![Request::Hello(moving)]).await;
        assert!(matches!(next(&mut moved).await, Event::You(you) if you.owner));
    });
}

#[test]
fn the_operator_s_link_gives_an_owner_their_room_back_once() {
    let data = TempDir::new().unwrap();
    let site = OperatedSite::start(data.path(), &[("BROADSIDE_PUBLIC_URL", "https://example.org")]);
    block_on(async {
        let mut lost = site.enter(vec![Request::Hello(RoomHello { open: true, ..big_screen("") })]).await;
        let room = room_when(&mut lost, |_| true).await.code;
        let mut admin = AdminClient::new(dial(site.admin.address).await);
        let unknown = admin.make_owner_link(v1::MakeOwnerLinkRequest { room: "222222".into() }).await;
        assert_eq!(unknown.unwrap_err().code(), Code::NotFound);
        let made = admin.make_owner_link(v1::MakeOwnerLinkRequest { room: room.clone() }).await.unwrap();
        let key = made.get_ref().link.strip_prefix(&format!("https://example.org/r/{room}#place=")).unwrap();
        let open_link = |token: &str| {
            let (room, token, link_key) = (room.clone(), token.into(), key.into());
            site.enter(vec![Request::Hello(RoomHello { room, token, link_key, ..Default::default() })])
        };
        let mut owner = open_link("the token of a new TV").await;
        assert!(matches!(next(&mut owner).await, Event::You(you) if you.owner && you.name == "TV"));
        let mut late = open_link("the token of a stranger").await;
        assert!(matches!(next(&mut late).await, Event::TurnedAway(why) if why.code == "linkUsed"));
    });
}

#[test]
fn a_site_with_a_room_that_it_cannot_save_is_not_healthy() {
    let data = TempDir::new().unwrap();
    let site = OperatedSite::start(data.path(), &[]);
    let health = || get(site.port.address, "/healthz", "")[9..12].to_owned();
    block_on(async {
        let mut owner = site.enter(vec![Request::Hello(RoomHello { open: true, ..big_screen("") })]).await;
        let room = room_when(&mut owner, |_| true).await.code;
        let fail = "CREATE TRIGGER full BEFORE INSERT ON rooms BEGIN SELECT raise(FAIL, 'full'); END";
        broadside_tests::rooms_database(data.path()).execute_batch(fail).unwrap();
        let _tab = site.enter(vec![Request::Hello(big_screen(&room)), Request::Lock(true)]).await;
        while !matches!(next(&mut owner).await, Event::Refused(why) if why.code == "cannotSave") {}
        assert_eq!(health(), "503");
        let mut admin = AdminClient::new(dial(site.admin.address).await);
        timeout(PATIENCE, admin.close_room(v1::CloseRoomRequest { room })).await.unwrap().unwrap();
        assert_eq!(health(), "200");
    });
}

#[test]
fn variables_that_are_blank_or_off_stop_nothing_and_a_bad_one_is_named() {
    let folder = TempDir::new().unwrap();
    let data = folder.path().join("site");
    let serve = |settings: &[(&str, &str)]| {
        let mut command = broadside(["serve", "--listen", "127.0.0.1:0"]);
        let settings = settings.iter().map(|(name, value)| (format!("BROADSIDE_{name}"), value));
        Process::spawn(command.env("BROADSIDE_DATA", &data).envs(settings))
    };
    let blank = ["PUBLIC_URL", "TRUSTED_PROXY", "MAX_ROOMS", "NO_KEPT_SEATS", "LOG_JSON", "IN_MEMORY"];
    for settings in [&blank.map(|name| (name, ""))[..], &[("IN_MEMORY", "false")]] {
        assert!(serve(settings).next_line().starts_with("Listening on"));
        fs::remove_dir_all(&data).unwrap();
    }
    assert!(serve(&[("IN_MEMORY", "true"), ("DATA", "")]).next_line().starts_with("Listening on"));
    for (name, value) in [
        ("IN_MEMORY", "true"),
        ("MAX_ROOMS", "many"),
        ("NO_KEPT_SEATS", "perhaps"),
        ("KEEP_PLAYED_ROOMS_DAYS", "0"),
    ] {
        serve(&[(name, value)]).finish().assert_refused(&format!("BROADSIDE_{name}"));
    }
    assert!(!data.exists());
}

#[cfg(target_os = "linux")]
#[test]
fn idle_connections_give_way_to_a_newcomer() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let most = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most }).unwrap();
    let data = TempDir::new().unwrap();
    let site = OperatedSite::start(data.path(), &[]);
    let idle: Vec<_> = (0..1100).map(|_| TcpStream::connect(site.port.address).unwrap()).collect();
    assert!(get(site.port.address, "/healthz", "").starts_with("HTTP/1.1 200"));
    idle[0].set_nonblocking(true).unwrap();
    assert_eq!(idle[0].peek(&mut [0]).unwrap(), 0, "the oldest is closed");
}
