//! A node's gRPC service, alone and beside other front ends. `.ci/grpcurl` plays a whole game through it.

use std::process::Command;

use broadside_proto::{
    REFUSAL_METADATA,
    v1::{
        CurukMove, EventsRequest, FireRequest, Fleet, GetStateRequest, NodeState, Outcome, OwnShot,
        PlayerCommand, PlayerEvent, Weapon, node_client::NodeClient, player_command, player_event::Event,
    },
};
use broadside_tests::{
    CoordinatorProcess, Layout, PATIENCE, Process, RefereedGame, broadside, run, seeded, served_address,
};
use tempfile::TempDir;
use tokio::time::timeout;
use tonic::{Code, Status, Streaming, transport::Channel};

use crate::{room_members::Site, site::dial};

struct ServedNode {
    process: Process,
    node: NodeClient<Channel>,
    _data: TempDir,
}

impl ServedNode {
    async fn start(mut command: Command) -> Self {
        let data = TempDir::new().unwrap();
        let process =
            Process::spawn(command.args(["--grpc-listen", "127.0.0.1:0", "--data"]).arg(data.path()));
        Self { node: NodeClient::new(dial(served_address(&process)).await), process, _data: data }
    }

    async fn state(&mut self) -> NodeState {
        self.node.get_state(GetStateRequest {}).await.unwrap().into_inner()
    }

    async fn events(&mut self) -> Streaming<PlayerEvent> {
        self.node.events(EventsRequest {}).await.unwrap().into_inner()
    }

    async fn command(&mut self, command: player_command::Command) -> Option<Event> {
        self.node.command(PlayerCommand { command: Some(command) }).await.unwrap().into_inner().event
    }

    async fn refusal(&mut self, request: FireRequest) -> (Code, String) {
        refusal(self.node.fire(request).await.unwrap_err())
    }
}

fn refusal(status: Status) -> (Code, String) {
    let code = status.metadata().get(REFUSAL_METADATA).unwrap().to_str().unwrap().to_owned();
    assert!(status.message().ends_with(&format!(" ({code})")), "{status}");
    (status.code(), code)
}

async fn until(events: &mut Streaming<PlayerEvent>, is_such: impl Fn(&Event) -> bool) -> Event {
    loop {
        let told = timeout(PATIENCE, events.message()).await.unwrap().unwrap().unwrap();
        if let Some(event) = told.event.filter(&is_such) {
            return event;
        }
    }
}

fn shot(cell: &str, round: u32, wait: bool) -> FireRequest {
    FireRequest { cells: vec![cell.to_owned()], round, wait, ..Default::default() }
}

#[tokio::test]
async fn alone_it_places_fires_and_stays_up_after_the_game() {
    let server = CoordinatorProcess::start();
    let node = |flags: &[&str]| {
        broadside([&["node", "--coordinator", &server.address().to_string()], flags].concat())
    };
    let mut ana = ServedNode::start(node(&["--name", "Ana", "--new", "2", "--side", "5"])).await;
    let mut bo = ServedNode::start(node(&["--name", "Bo"])).await;
    let (mut events, _never_read) = (ana.events().await, ana.events().await);
    assert_eq!(ana.refusal(shot("A1", 0, false)).await, (Code::FailedPrecondition, "notStarted".into()));

    let random = ana.node.place(Fleet::default()).await.unwrap().into_inner();
    assert_eq!((random.ships.len(), ana.node.place(Fleet::default()).await.unwrap().get_ref()), (5, &random));
    bo.node.place(Fleet { ships: Layout::stacked("A2 h").placements() }).await.unwrap();
    until(&mut events, |event| matches!(event, Event::RoundOpened(_))).await;
    until(&mut bo.events().await, |event| matches!(event, Event::RoundOpened(_))).await;
    assert_eq!(ana.refusal(shot("Z9", 0, false)).await, (Code::InvalidArgument, "outsideGrid".into()));
    assert_eq!(ana.refusal(shot("A1", 2, false)).await.1, "roundNotOpen");

    let taken = bo.node.fire(shot("e5", 0, false)).await.unwrap().into_inner();
    assert_eq!((taken.round, taken.result, bo.state().await.fired), (1, None, vec!["E5".to_owned()]));
    let landed = ana.node.fire(shot("B2", 1, true)).await.unwrap().into_inner();
    assert_eq!(landed.result.as_ref().unwrap().outcome(), Outcome::Hit);
    assert_eq!(ana.node.fire(shot("B2", 1, true)).await.unwrap().into_inner(), landed);
    assert_eq!(ana.refusal(shot("C2", 1, true)).await.1, "alreadyFired");

    until(&mut bo.events().await, |event| matches!(event, Event::RoundResolved(_))).await;
    let (anas, bos) = (ana.state().await, bo.state().await);
    assert_eq!((anas.round, anas.may_act, &*anas.shots[0].cell), (2, true, "B2"));
    assert!(bos.ships.iter().all(|ship| ship.damaged == ["B2"] && !ship.sunk));
    assert_eq!(bos.grid[0], "   A B C D E      A B C D E");
    assert_eq!(bos.grid[2], " 2 # * # # #    2 . . . . .");
    assert!(anas.grid[2].ends_with(" 2 . X . . ."), "{:?}", anas.grid);

    bo.command(player_command::Command::Resign(true)).await;
    until(&mut events, |event| matches!(event, Event::GameOver(_))).await;
    assert_eq!(events.message().await.unwrap(), None);
    while !ana.process.next_line().contains("honestly") {}
    assert_eq!(ana.state().await.standings[0].score, anas.score);
    assert_eq!(ana.node.fire(shot("b2", 1, true)).await.unwrap().into_inner(), landed);
    assert_eq!(ana.refusal(shot("C2", 0, false)).await.1, "gameOver");
}

/// The first seat's state must be what the referee's story adds up to.
fn check_state(state: NodeState, game: &RefereedGame) {
    let (mut truth, mut damage) = (NodeState::default(), Vec::new());
    for event in game.referee.story(0) {
        let Event::RoundResolved(seen) = event.clone() else { continue };
        let round = seen.round;
        truth.shots.extend(seen.volley.into_iter().map(|shot| OwnShot {
            round,
            cell: shot.cell,
            outcome: shot.outcome,
            victims: shot.victims,
        }));
        truth.wrecks.extend(seen.wrecks);
        truth.contacts.extend(seen.contacts);
        truth.contacts.retain(|cell| seen.shots.iter().all(|shot| shot.cell != *cell));
        (truth.score, truth.public_scores) = (seen.score, seen.public_scores);
        damage.extend(seen.damage);
    }
    assert_eq!(state.turn, Some(game.referee.turn(0, game.referee.round())));
    assert_eq!((state.score, state.shots, state.contacts), (truth.score, truth.shots, truth.contacts));
    assert_eq!((state.wrecks, state.public_scores), (truth.wrecks, truth.public_scores));
    for mut ship in state.ships {
        // The order of the damage is not promised.
        ship.damaged.sort_by_key(|damaged| ship.cells.iter().position(|cell| cell == damaged));
        let is_hit = |cell: &&String| damage.iter().any(|hit| hit.ship == ship.ship && hit.cell == **cell);
        assert!(ship.damaged.iter().eq(ship.cells.iter().filter(is_hit)), "{ship:?}");
        assert_eq!(ship.sunk, ship.damaged == ship.cells);
    }
}

#[tokio::test]
async fn it_plays_a_storm_with_each_weapon() {
    let (server, rng) = (CoordinatorProcess::start(), &mut seeded(1));
    let layouts = [Layout::of(["F6 h", "F7 h", "F8 h", "F9 h", "F10 h"]), crate::fleet_in_rows()];
    let mut game = RefereedGame::start(
        server.address(),
        10,
        &layouts,
        &["--rules", "storm", "--grpc-listen", "127.0.0.1:0"],
    );
    let mut node = NodeClient::new(dial(served_address(&game.players[0].process)).await);
    let weapons = [
        (Weapon::Sonar, "A1", "sonar A1"),
        (Weapon::Strike, "A3", "strike A3"),
        (Weapon::Broadside, "D1", "broadside D1 v"),
    ];
    for (round, (weapon, cell, text)) in (1..).zip(weapons) {
        let aimed = |cell, round, wait| FireRequest {
            weapon: weapon.into(),
            vertical: text.ends_with('v'),
            ..shot(cell, round, wait)
        };
        game.await_turn(0);
        let sticks_out = node.fire(aimed("J10", 0, false)).await.unwrap_err();
        assert_eq!(refusal(sticks_out), (Code::InvalidArgument, "weaponSticksOut".into()));
        node.fire(aimed(cell, round, false)).await.unwrap();
        let pending = node.get_state(GetStateRequest {}).await.unwrap().into_inner();
        assert_eq!((pending.fired, pending.turn), (game.referee.action(0, round, text).cells, None));
        game.note_pick(0, text);
        game.fire(1, "F6");
        game.land();
        game.await_turn(0);
        let retried = node.fire(aimed(cell, round, true)).await.unwrap().into_inner();
        assert_eq!(retried.result.map(Event::RoundResolved).as_ref(), game.referee.story(0).last());
        assert_eq!(refusal(node.fire(aimed("B1", round, true)).await.unwrap_err()).1, "alreadyFired");
        assert_eq!(refusal(node.fire(aimed(cell, 0, true)).await.unwrap_err()).1, "noWeapon");
        check_state(node.get_state(GetStateRequest {}).await.unwrap().into_inner(), &game);
    }
    while !game.referee.is_over() {
        game.await_turn(0);
        check_state(node.get_state(GetStateRequest {}).await.unwrap().into_inner(), &game);
        game.play_random_round(rng);
    }
    game.finish();
}

#[tokio::test]
async fn it_plays_curuk_against_the_computer() {
    let mut ana = ServedNode::start(broadside(["curuk", "--level", "easy"])).await;
    let mut events = ana.events().await;
    until(&mut events, |event| matches!(event, Event::TurnOpened(_))).await;
    let state = ana.state().await;
    assert!(state.may_act && !state.choices.is_empty() && state.position.is_some() && state.grid.is_empty());
    let Some(Event::Hint(hint)) = ana.command(player_command::Command::Hint(true)).await else {
        panic!("no hint")
    };
    let presses: CurukMove = hint.r#move.unwrap();
    assert_eq!(ana.command(player_command::Command::Move(presses)).await, None);
    until(&mut events, |event| matches!(event, Event::MoveMade(made) if made.r#move == Some(presses))).await;
}

#[tokio::test]
async fn in_a_room_it_follows_a_bot_from_game_to_game() {
    let site = Site::start();
    let (mut owner, link) = site.open_room();
    let mut bo = ServedNode::start(broadside(["join", &link, "--name", "Bo", "--bot", "easy"])).await;
    assert_eq!(bo.state().await, NodeState::default());
    assert_eq!(bo.refusal(shot("A1", 0, false)).await.1, "noGameUnderWay");
    let mut events = bo.events().await;
    for games in 1..=2 {
        owner.start_with(2);
        let game = owner.next("joined")["game"].take();
        until(&mut events, |event| matches!(event, Event::Joined(joined) if joined.game == game)).await;
        until(&mut events, |event| matches!(event, Event::Fired(_))).await;
        assert_eq!(
            (bo.state().await.game, bo.state().await.ships.len()),
            (game.as_str().unwrap().to_owned(), 5)
        );
        owner.next("roundOpened");
        owner.process.send("resign");
        until(&mut events, |event| matches!(event, Event::GameOver(_))).await;
        owner.await_room(|room| room["games"] == games);
    }
}

#[test]
fn an_address_beyond_loopback_is_refused_before_a_game_is_made() {
    let data = TempDir::new().unwrap();
    for address in ["0.0.0.0:0", "[::]:0"] {
        run(broadside(["play", "--grpc-listen", address, "--data"]).arg(data.path()))
            .assert_refused("loopback only");
    }
    assert!(!data.path().join("places").exists());
}
