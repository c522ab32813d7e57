//! The creator's commands are for the fleet that steers.

use broadside_proto::v1::{self, play_request::Command as Request};

use crate::script::{ANA, BO, ScriptedGame, battleship, typed};

fn who_may_pause(game: &mut ScriptedGame) -> [bool; 2] {
    [ANA, BO].map(|seat| {
        let refusal = game.refusal(seat, typed("pause"));
        let sent = game.seats[seat].sent.pop();
        assert_eq!(sent, refusal.is_none().then_some(Request::Pause(v1::Paused { paused: true })));
        refusal.inspect(|code| assert_eq!(code, "notSteering")).is_none()
    })
}

#[test]
fn the_powers_follow_the_status_across_rounds() {
    let mut game = ScriptedGame::started(battleship());
    assert_eq!(who_may_pause(&mut game), [true, false]);
    game.send_status(v1::Status { steering: "Bo".into(), ..Default::default() });
    game.land(1);
    assert_eq!((who_may_pause(&mut game), &*game.table(ANA).steering), ([false, true], "Bo"));
    game.send_status(v1::Status::default());
    assert_eq!((who_may_pause(&mut game), &*game.table(ANA).steering), ([false, false], ""));
}
