use KeyCode::{Backspace, Down, Enter, Esc, Left, Right, Up};
use broadside_proto::v1::{CurukMove, Hand, MoveIn, Target};

use super::*;

fn position(names: &[String], mover: usize, hands: [(u32, u32, u32); 2]) -> Value {
    let player = |index: usize| {
        let (left, right, lives) = hands[index];
        json!({"fleet": names[index], "left": left, "right": right, "lives": lives, "clockMs": 180_000})
    };
    json!({"players": [player(0), player(1)], "toMove": names[mover]})
}

fn two() -> Vec<String> {
    vec!["Ana".into(), "Bo".into()]
}

fn rolled(names: &[String], on_one_screen: bool) -> Desk {
    rolled_under(json!({"clockSeconds": 180}), names, on_one_screen)
}

fn open_turn(desk: &mut Desk, seat: usize, turn: Value) {
    let table = json!({"phase": "PHASE_PLAYING", "round": turn["ply"], "mayAct": true});
    desk.hear_at(seat, json!({"turnOpened": turn}));
    desk.hear_at(seat, json!({"table": table}));
}

fn rolled_under(rules: Value, names: &[String], on_one_screen: bool) -> Desk {
    let settings = json!({"players": 2, "curuk": rules});
    let joined = [1, 2].map(|seat| json!({"fleet": names[seat - 1], "seat": seat, "settings": settings}));
    let joined = &joined[..if on_one_screen { 2 } else { 1 }];
    let mut desk = Desk::joined(joined);
    for seat in 0..joined.len() {
        let roll = json!({"throws": [{"seatOne": 7, "seatTwo": 7}, {"seatOne": 81, "seatTwo": 12}]});
        let position = position(names, 0, [(4, 0, 5), (2, 0, 5)]);
        desk.hear_at(seat, json!({"rolled": {"roll": roll, "position": position}}));
    }
    desk
}

/// The first of the names is to move, with a four and a fist against a two and a fist.
pub(super) fn moving(names: &[String]) -> Desk {
    let mut desk = rolled(names, false);
    let presses = |hand: &str, target: &str, give: u32| json!({"hand": format!("HAND_{hand}"), "target": format!("TARGET_{target}"), "give": give});
    let choices = json!([
        {"move": presses("LEFT", "THEIR_LEFT", 0), "after": position(names, 1, [(4, 0, 5), (1, 0, 5)])},
        {"move": presses("LEFT", "THEIR_RIGHT", 0), "illegal": "ILLEGAL_TARGET_IS_FIST"},
        {"move": presses("LEFT", "MY_OTHER", 1), "after": position(names, 1, [(3, 1, 4), (2, 0, 5)])},
        {"move": presses("LEFT", "MY_OTHER", 2), "after": position(names, 1, [(2, 2, 4), (2, 0, 5)])},
        {"move": presses("RIGHT", "THEIR_LEFT", 0), "illegal": "ILLEGAL_HAND_IS_FIST"},
    ]);
    open_turn(
        &mut desk,
        0,
        json!({"ply": 1, "choices": choices, "value": "VALUE_DRAW", "hintAllowed": true}),
    );
    desk
}

pub(super) fn finished(names: &[String]) -> Desk {
    let mut desk = rolled(names, false);
    let presses = json!({"hand": "HAND_LEFT", "target": "TARGET_THEIR_LEFT"});
    for (ply, hands) in [(1, [(4, 0, 5), (1, 0, 5)]), (2, [(0, 0, 5), (1, 0, 5)])] {
        let position = position(names, ply % 2, hands);
        desk.hear(
            json!({"moveMade": {"ply": ply, "fleet": names[ply - 1], "move": presses, "position": position}}),
        );
    }
    let mistake = json!({"ply": 1, "fleet": names[0], "before": "VALUE_DRAW", "after": "VALUE_LOSS"});
    desk.hear(json!({"gameOver": {
        "standings": [
            {"fleet": names[1], "winner": true, "verdict": "VERDICT_HONEST"},
            {"fleet": names[0], "verdict": "VERDICT_HONEST"},
        ],
        "curuk": {"ending": "ENDING_FISTS", "losingPly": 1, "mistakes": [mistake]},
    }}));
    desk
}

fn left_to(target: Target, give: u32) -> Option<ScreenAction> {
    let presses = CurukMove { hand: Hand::Left.into(), target: target.into(), give };
    sent(Command::MoveIn(MoveIn { ply: 1, r#move: Some(presses) }))
}

#[test]
fn a_move_is_previewed_before_enter_makes_it() {
    let mut desk = moving(&two());
    desk.sees("Ana rolls 7, Bo rolls 7. A tie.");
    desk.sees("Ana rolls 81, Bo rolls 12. Ana begins.");
    desk.sees("The game is even.");
    desk.presses([Left, Enter, Left]);
    desk.sees("left 2 → 1");
    assert_eq!(desk.press(Enter), left_to(Target::TheirLeft, 0));
}

#[test]
fn a_four_that_revives_asks_how_many_to_give() {
    let mut desk = moving(&two());
    desk.does_not_see("give two");
    desk.presses([Left, Down, Enter]);
    let button = desk.find("give two");
    desk.click(button);
    desk.sees("right 0 → 2");
    desk.sees("5 → 4 lives");
    assert_eq!(desk.press(Enter), left_to(Target::MyOther, 2));
}

#[test]
fn a_press_is_taken_back_and_nothing_is_sent() {
    let mut desk = moving(&two());
    for undo in [&[KeyCode::Char('a')][..], &[Esc], &[Backspace, Backspace]] {
        desk.types("aj");
        desk.presses(undo.iter().copied().chain([Enter]));
        desk.sees("Choose one of your hands.");
    }
}

#[test]
fn an_illegal_choice_says_why() {
    let mut desk = moving(&two());
    desk.presses([Right]);
    desk.sees("Not allowed: a fist cannot move.");
    desk.types("a");
    desk.sees("their right (a fist cannot be attacked)");
    desk.presses([Right, Enter]);
}

#[test]
fn the_hands_themselves_can_be_clicked() {
    let mut desk = moving(&two());
    for label in ["left 4", "left 2"] {
        let hand = desk.find(label);
        desk.click(hand);
    }
    assert_eq!(desk.press(Enter), left_to(Target::TheirLeft, 0));
}

#[test]
fn a_hint_is_shown_as_a_preview() {
    let mut desk = moving(&two());
    assert_eq!(desk.press(KeyCode::Char('h')), sent(Command::Hint(true)));
    let presses = json!({"hand": "HAND_LEFT", "target": "TARGET_MY_OTHER", "give": 1});
    desk.hear(json!({"hint": {"move": presses, "value": "VALUE_WIN", "plies": 7}}));
    desk.sees("Hint: left to other hand, giving 1 wins in 7 moves.");
    assert_eq!(desk.press(Enter), left_to(Target::MyOther, 1));
}

#[test]
fn only_the_movers_clock_runs() {
    let mut desk = moving(&two());
    desk.hear(json!({"table": {"phase": "PHASE_PLAYING", "round": 1, "seats": [
        {"seat": 1, "fleet": "Ana", "clockMs": 100_000, "awaited": true},
        {"seat": 2, "fleet": "Bo", "clockMs": 50_000},
    ]}}));
    desk.wait(30);
    desk.sees("1:10");
    desk.sees("0:50");
}

#[test]
fn on_one_screen_the_keys_go_to_whoever_is_to_move_and_the_hands_stay_put() {
    let mut desk = rolled(&two(), true);
    open_turn(&mut desk, 0, json!({"ply": 1}));
    let before = (desk.app.active(), desk.find("left 4"));
    desk.app.view_mut().known.end_turn();
    open_turn(&mut desk, 1, json!({"ply": 2}));
    desk.sees("Bo to move.");
    assert_eq!((before.0, desk.app.active()), (0, 1));
    assert_eq!(desk.find("left 4"), before.1);
}

#[test]
fn the_review_marks_the_losing_move_and_steps_back() {
    let mut desk = finished(&two());
    desk.sees("Bo wins: Ana has two fists.");
    desk.sees("?? 1. Ana: left to their left");
    desk.sees("2. Bo: left to your left");
    desk.does_not_see("left 4");
    desk.presses([Left]);
    desk.sees("left 4");
    desk.sees("Move 1 by Ana turned an even game into a loss.");
    assert_eq!(desk.press(KeyCode::Char('r')), Some(ScreenAction::Rematch));
}

#[test]
fn the_arrows_alone_make_any_move() {
    let mut desk = moving(&two());
    desk.presses([Left, Down, Up, Up]);
    assert_eq!(desk.press(Enter), left_to(Target::MyOther, 2));
}

fn in_the_lobby(against_a_bot: bool) -> Desk {
    let settings = json!({"players": 2, "curuk": {"clockSeconds": 90, "cutoff": true}});
    let mut desk = Desk::joined(&[json!({"fleet": "Ana", "seat": 1, "settings": settings})]);
    assert_eq!(desk.app.next_request(), None);
    desk.hear(json!({"table": {"phase": "PHASE_LOBBY", "seats": [
        {"seat": 1, "fleet": "Ana", "activity": "ACTIVITY_PLACING"},
        {"seat": 2, "fleet": "Bo", "activity": "ACTIVITY_READY", "bot": against_a_bot},
    ]}}));
    desk
}

#[test]
fn between_people_the_settings_come_before_ready() {
    let mut desk = in_the_lobby(false);
    assert_eq!(desk.app.next_request(), None);
    desk.sees("Each clock has 1:30.");
    desk.sees("Cutoff: five or more is a fist.");
    assert_eq!(desk.press(Enter), sent(Command::Ready(true)));
}

#[test]
fn against_the_computer_play_starts_at_once_and_help_means_away() {
    let mut desk = in_the_lobby(true);
    assert_eq!([desk.app.next_request(), desk.app.next_request()], [Some(Command::Ready(true)), None]);
    for is_present in [false, true] {
        desk.types("?");
        assert_eq!(
            [desk.app.next_request(), desk.app.next_request()],
            [Some(Command::Present(is_present)), None]
        );
    }
}

#[test]
fn a_game_without_a_clock_shows_none_but_names_the_level() {
    let mut desk = rolled_under(json!({"clockSeconds": 86_400}), &two(), false);
    desk.app.computer = Some(broadside_bots::Level::Hard);
    desk.sees("against the computer, hard");
    desk.does_not_see(":00");
    rolled(&two(), false).sees("3:00");
}

#[test]
fn between_people_there_is_no_hint_and_who_is_away_is_not_thinking() {
    let mut desk = rolled(&two(), false);
    open_turn(&mut desk, 0, json!({"ply": 1}));
    desk.does_not_see("h hint");
    desk.types("h");
    desk.sees("There are no hints");
    let bo = json!({"seat": 2, "fleet": "Bo", "activity": "ACTIVITY_AIMING", "away": true});
    desk.hear(json!({"table": {"phase": "PHASE_PLAYING", "round": 2, "seats": [bo]}}));
    desk.sees("Bo is away.");
}
