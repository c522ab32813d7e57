use KeyCode::{Backspace, Down, Enter, Esc, Left, Right};
use broadside_proto::v1::{CurukMove, Hand, Target};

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
    let settings = json!({"players": 2, "curuk": {"clockSeconds": 180}});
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
    desk.hear(json!({"turnOpened": {"ply": 1, "choices": choices, "value": "VALUE_DRAW"}}));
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

fn left_to(target: Target, give: u32) -> Option<Action> {
    sent(Command::Move(CurukMove { hand: Hand::Left.into(), target: target.into(), give }))
}

#[test]
fn a_move_is_previewed_before_enter_makes_it() {
    let mut desk = moving(&two());
    desk.sees("Ana rolls 7, Bo rolls 7. A tie.");
    desk.sees("Ana rolls 81, Bo rolls 12. Ana begins.");
    desk.sees("You are holding a draw.");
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
    desk.hear(json!({"table": {"phase": "PHASE_PLAYING", "seats": [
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
    desk.hear_at(0, json!({"turnOpened": {"ply": 1}}));
    let before = (desk.app.active(), desk.find("left 4"));
    desk.app.view_mut().end_turn();
    desk.hear_at(1, json!({"turnOpened": {"ply": 2}}));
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
    desk.sees("Move 1 by Ana turned a draw into a loss.");
    assert_eq!(desk.press(KeyCode::Char('r')), Some(Action::Rematch));
}
