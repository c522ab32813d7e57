//! Curuk: when the clocks may start, hints, moves that are sent twice, and the result.

use broadside_core::SeatOptions;
use broadside_proto::{
    PROTOCOL,
    v1::{
        self,
        Activity::{Aiming, Fired, Placing, Ready, Waiting},
        Ending, Forfeit, Value,
        play_request::Command as Request,
        player_command::Command,
        player_event::Event,
    },
};

use crate::script::{ANA, BO, ScriptedGame, curuk, typed};

const WAITS: SeatOptions = SeatOptions { waits_for_ready: true, shares_screen: false };
/// The first player wins. With the fourth move the second throws a win away, and with the sixth the game.
const MOVES: [&str; 7] = [
    "left their-left",
    "left their-left",
    "right other",
    "right other",
    "left other 2",
    "left their-left",
    "right their-left",
];

fn has_committed(game: &ScriptedGame) -> bool {
    game.seats[ANA].sent.iter().any(|sent| matches!(sent, Request::Commit(_)))
}

fn move_in(ply: u32, presses: &str) -> Command {
    let Command::Move(presses) = typed(&format!("move {presses}")) else { unreachable!() };
    Command::MoveIn(v1::MoveIn { ply, r#move: Some(presses) })
}

fn after(moves: &[&str]) -> ScriptedGame {
    let mut game = ScriptedGame::started(curuk());
    for presses in moves {
        game.say(game.mover_and_other().0, &format!("move {presses}"));
        game.log_what_was_sent();
    }
    game
}

#[test]
fn a_seat_that_waits_commits_only_when_it_is_ready_and_both_are_at_their_boards() {
    let bo = || vec!["Bo".to_owned()];
    let mut game = ScriptedGame::created(curuk(), PROTOCOL);
    game.seat(false, WAITS).unwrap();
    game.say(ANA, "ready");
    assert_eq!((has_committed(&game), game.activities(ANA)), (false, vec![Ready]));

    game.answer(ANA, Command::Present(false));
    game.seat(false, WAITS).unwrap();
    assert_eq!((has_committed(&game), game.activities(ANA)), (false, vec![Ready, Placing]));
    for status in
        [v1::Status { away: bo(), ..Default::default() }, v1::Status { offline: bo(), ..Default::default() }]
    {
        game.send_status(status);
        game.answer(ANA, Command::Present(true));
        assert!(!has_committed(&game));
    }
    game.send_status(v1::Status::default());
    assert!(has_committed(&game));
    assert_eq!(game.seats[BO].sent, []);

    game.say(BO, "ready");
    game = game.start();
    game.say(BO, "ready");
}

#[test]
fn presence_is_passed_on_once_on_every_link() {
    let presence = |away| Request::Presence(v1::Presence { away });
    let mut game = ScriptedGame::started(curuk());
    for is_present in [true, false, false, true, false] {
        assert_eq!(game.answer(ANA, Command::Present(is_present)), None);
    }
    assert_eq!(game.seats[ANA].sent, [true, false, true].map(presence));
    game.send_status(v1::Status { away: vec!["Ana".into()], ..Default::default() });
    assert_eq!(game.table(BO).seats.iter().map(|seat| seat.away).collect::<Vec<_>>(), [true, false]);

    game.cut(ANA);
    game.connect(ANA).unwrap();
    assert_eq!(game.seats[ANA].sent, [presence(true)]);
}

#[test]
fn hints_are_given_against_a_bot_and_on_one_screen_alone() {
    for (bot, shares_screen) in [(false, false), (true, false), (false, true)] {
        let options = SeatOptions { shares_screen, ..Default::default() };
        let mut game = ScriptedGame::created(curuk(), PROTOCOL).seat_both(bot, options).start();
        if game.table(BO).may_act {
            game.say(BO, "move left their-left");
            game.log_what_was_sent();
        }
        let Some(Event::TurnOpened(turn)) = game.seats[ANA].told.last() else { panic!("no turn is open") };
        assert_eq!(turn.hint_allowed, bot || shares_screen);
        let expected = (!turn.hint_allowed).then(|| "hintAgainstPerson".to_owned());
        assert_eq!(game.refusal(ANA, typed("hint")), expected);
    }
}

#[test]
fn a_move_that_is_sent_again_is_not_made_again() {
    let mut game = ScriptedGame::started(curuk());
    let (first, second) = game.mover_and_other();
    assert_eq!(game.refusal(first, move_in(3, MOVES[0])).unwrap(), "notYourTurn");
    assert_eq!(game.refusal(first, move_in(1, MOVES[0])), None);
    assert_eq!((game.activities(first)[first], game.table(first).may_act), (Fired, false));
    assert_eq!(game.refusal(first, move_in(1, MOVES[0])), None);
    game.log_what_was_sent();
    assert_eq!([first, second].map(|seat| game.activities(first)[seat]), [Waiting, Aiming]);
    assert_eq!(game.refusal(second, move_in(1, MOVES[1])).unwrap(), "notYourTurn");
    assert_eq!(game.refusal(second, move_in(2, MOVES[1])), None);
    game.log_what_was_sent();

    assert_eq!(game.refusal(first, move_in(1, MOVES[0])), None);
    assert_eq!(game.refusal(first, move_in(1, MOVES[2])).unwrap(), "alreadyMoved");
    assert_eq!((&game.seats[first].sent[..], game.table(first).may_act), (&[][..], true));
}

#[test]
fn a_move_lost_the_game_only_if_it_ended_in_fists() {
    let mut game = after(&MOVES);
    assert_eq!(game.refusal(ANA, typed("resign")).unwrap(), "gameOver");
    game.seats[BO].sent.clear();
    game.log_what_was_sent();
    let on_the_board = game.close().curuk.unwrap();
    assert_eq!((on_the_board.ending(), on_the_board.losing_ply), (Ending::Fists, 6));

    for reason in [Forfeit::Clock, Forfeit::Resigned] {
        let mut game = after(&MOVES[..6]);
        let (winner, loser) = game.mover_and_other();
        game.say(loser, "resign");
        game.forfeit(loser, reason);
        let end = game.close();
        let victories: Vec<_> =
            end.standings.iter().map(|seat| (seat.seat as usize - 1, seat.victory)).collect();
        assert_eq!(victories, [(winner, true), (loser, false)]);
        let result = end.curuk.unwrap();
        assert_eq!((result.ending(), result.losing_ply), (Ending::Forfeit, 0));
        let last = result.mistakes.last().unwrap();
        assert_eq!((last.ply, last.after()), (6, Value::Loss));
    }
}
