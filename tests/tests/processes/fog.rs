//! Fog between real processes.

use broadside_core::ClosedLog;
use broadside_proto::v1::{
    Activity, Forfeit, GetStateRequest, NodeState, NoticeKind, Outcome, entry::Kind, node_client::NodeClient,
};
use broadside_tests::{
    CoordinatorProcess, Layout, RefereedGame, Watcher, block_on, seeded, served_address, stranger::wire,
};

use crate::site::dial;

const CY: usize = 2;

/// One fleet in each of rows 1 to 3.
pub(crate) fn layouts() -> [Layout; 3] {
    ["A1 h", "A2 h", "A3 h"].map(Layout::stacked)
}

/// Round 1 is open, and Ana's node serves gRPC.
fn storm(server: &CoordinatorProcess) -> RefereedGame {
    let flags = ["--rules", "storm", "--grpc-listen", "127.0.0.1:0"];
    let mut game = RefereedGame::start(server.address(), 6, &layouts(), &flags);
    (0..3).for_each(|seat| game.await_turn(seat));
    game
}

fn come_back(game: &mut RefereedGame) {
    game.restart(CY);
    game.referee.lift(CY);
    game.follow_all();
}

fn anas_state(game: &RefereedGame) -> NodeState {
    let address = served_address(&game.players[0].process);
    block_on(async { NodeClient::new(dial(address).await).get_state(GetStateRequest {}).await })
        .unwrap()
        .into_inner()
}

#[test]
fn crashes_in_the_middle_of_catching_up_lose_nothing() {
    let mut server = CoordinatorProcess::start();
    let mut game = storm(&server);
    game.play_round(&["A3", "F6", "A1"]);
    game.fog(CY);
    for volleys in [["B3", "B3"], ["A2", "A3"], ["F6", "C3"], ["F5 C3", "B1 F6"]] {
        game.play_round(&volleys);
    }
    // However slow the restarts are, they put nobody else in fog.
    game.players[0].send("pause");
    game.referee.announce(NoticeKind::Paused, 0);
    game.follow_all();
    let mut watcher = Watcher::open(server.address(), &game.code, false);
    game.restart(CY);
    game.players[CY].joined();
    game.restart(CY);
    watcher.wait_for_entry(|entry| matches!(entry, Kind::Late(_)));
    game.vanish(CY);
    server.restart();
    come_back(&mut game);
    for player in &mut game.players {
        player.wait_for_table(|table| {
            table.round == 6 && table.seats.iter().all(|seat| seat.awaited && !seat.offline)
        });
    }
    game.play_round(&["F6", "F6", "C1 D1"]);

    game.fog(CY);
    game.play_round(&["D3", "F6"]);
    come_back(&mut game);
    assert_eq!(game.referee.shooters(), [0, 1]);
    game.refused(CY, "fire A1");
    game.play_to_the_end(&mut seeded(1));
}

#[test]
fn a_fleet_that_sank_in_fog_returns_as_a_ghost_and_a_sonar_gets_its_contacts() {
    let server = CoordinatorProcess::start();
    let mut game = storm(&server);
    game.fog(CY);
    for volleys in [["sonar A1", "A3"], ["B3", "F6"], ["F6", "broadside A3 h"], ["F5", "C3"]] {
        game.play_round(&volleys);
    }
    let shown = |game: &RefereedGame| {
        let state = anas_state(game);
        let (cy, unanswered) =
            (&state.table.as_ref().unwrap().seats[CY], state.grid.concat().matches('~').count());
        (cy.in_fog, cy.ghost, unanswered, state.shots[0].outcome(), state.score, state.wrecks.len())
    };
    assert_eq!(shown(&game), (true, false, 3, Outcome::Miss, 0, 0));
    come_back(&mut game);
    game.players[0].wait_for_table(|table| table.seats[CY].ghost);
    assert_eq!(shown(&game), (false, true, 0, Outcome::Hit, 80, 5));
    assert_eq!(game.referee.replay(0)[0].contacts.join(" "), "A2 B2 C2 D2 E2 A3 B3 C3 D3 E3");
    game.play_round(&["F6", "F6", "A1 A2"]);
    game.play_to_the_end(&mut seeded(1));

    let file = std::fs::read(game.players[0].transcript(&game.code)).unwrap();
    let rounds = ClosedLog::from_entries(wire::log_in(&file)).unwrap().replay().rounds;
    for seat in 0..3 {
        assert_eq!(
            Vec::from_iter(rounds.iter().map(|round| round.seats[seat].clone())),
            game.referee.replay(seat)
        );
    }
}

#[test]
fn passes_and_skips_forfeit_nobody() {
    let server = CoordinatorProcess::start();
    let mut game = storm(&server);
    for round in 1..=5 {
        // After three passes no round waits for Cy.
        if round <= 3 {
            game.players[0].send("skip Cy");
            game.referee.announce(NoticeKind::Skipped, CY);
            game.follow_all();
        }
        game.fire(0, "F6");
        game.fire(1, "F6");
        game.land();
    }
    game.fire(CY, "A1");
    game.players[0].wait_for_table(|table| table.seats[CY].activity() == Activity::Fired);
    game.fire(0, "F6");
    game.fire(1, "F6");
    game.land();
    let end = game.play_to_the_end(&mut seeded(1));
    assert!(end.standings.iter().all(|standing| standing.forfeit() == Forfeit::Unspecified));
}
