//! A private room: games against bots, and on one screen.

use broadside_bots::Level;
use broadside_node::options::{battleship_settings, curuk_settings};
use broadside_proto::v1::{Phase, RoomHello, room_request::Request};
use broadside_rooms::{FirstGame, GameEnd, RoomLimits, RoomRefusal};
use broadside_rules::battleship::Grid;

use crate::test_room::{TestRoom, hello, honest};

const READY: Request = Request::Ready(true);

fn private(game: &FirstGame) -> TestRoom {
    TestRoom::opened_with(game, RoomLimits { private: true, anybody_opens: false, ..Default::default() })
}

fn against_two_bots() -> TestRoom {
    let settings = battleship_settings(3, Grid::new(6).unwrap(), 0, Default::default());
    private(&FirstGame::new(settings, &[Level::Easy, Level::Hard]))
}

#[test]
fn its_game_is_made_at_once_for_nobody_else_and_waits_as_long_as_its_player_is_gone() {
    let mut room = against_two_bots();
    let game = room.game();
    assert_eq!((game.game, game.seats.len()), (room.state.code(), 3));
    assert_eq!((game.open, game.listed, game.asleep), (false, false, true));
    assert_eq!(room.enter(hello("Bo")), Err(RoomRefusal::RoomLocked));

    room.wait(3600);
    assert_eq!(room.game(), game);
    room.enter(hello("Ana")).unwrap();
    assert!(!room.game().asleep);
}

#[test]
fn the_same_game_follows_as_soon_as_its_people_are_there_and_ready() {
    let mut game = FirstGame::new(curuk_settings(77, true), &[]);
    game.company.push(RoomHello { always_ready: true, ..hello("Bo") });
    let mut room = private(&game);
    room.enter(hello("Ana")).unwrap();
    room.see(Phase::Playing, &["Ana", "Bo"]);
    // A node hears of the end before its room does.
    room.ask("Ana", READY).unwrap();
    room.finish(room.state.code(), vec![honest("Ana", 0), honest("Bo", 0)]);
    assert_eq!(room.state.orders(), []);

    room.enter(hello("Bo")).unwrap();
    assert_eq!((room.game().settings, room.game().seats.len()), (game.settings, 2));
}

#[test]
fn bots_never_play_by_themselves_and_a_game_that_fails_is_not_made_for_ever() {
    let mut room = against_two_bots();
    room.enter(hello("Ana")).unwrap();
    room.ask("Ana", Request::Ready(false)).unwrap();
    room.cancel();
    assert_eq!(room.state.orders(), []);

    room.ask("Ana", READY).unwrap();
    room.state.end_game(room.game().game, GameEnd::Failed, Default::default());
    assert_eq!(room.state.orders(), []);
}

#[test]
fn a_lobby_that_the_coordinator_has_given_up_is_made_again_when_its_player_is_back() {
    let mut room = against_two_bots();
    room.state.end_game(room.state.code(), GameEnd::Cancelled, Default::default());
    assert_eq!(room.state.orders(), []);
    room.enter(hello("Ana")).unwrap();
    assert_eq!(room.game().seats.len(), 3);
}
