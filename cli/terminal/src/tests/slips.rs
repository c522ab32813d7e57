//! A press that the player did not mean never becomes a shot.

use KeyCode::{Enter, Esc};

use super::{
    battleship::{open_round, placing, playing, three},
    *,
};

/// Presses Enter five times a second, for two seconds.
fn hold_enter(desk: &mut Desk) {
    for _ in 0..10 {
        desk.now += Duration::from_millis(200);
        desk.presses([Enter]);
    }
}

#[test]
fn one_enter_too_many_wastes_no_shot() {
    let mut desk = playing(10, &three());
    assert_eq!(desk.press(Enter), fire(1, "E5"));
    desk.hear(json!({"fired": {"round": 1, "cell": "E5"}}));
    open_round(&mut desk, 2, seats(&three()));
    hold_enter(&mut desk);
    desk.wait(1);
    desk.presses([Enter]);
    desk.sees("You have just fired at E5");
    assert_eq!(desk.press(Enter), fire(2, "E5"));
}

#[test]
fn enter_twice_on_confirm_fires_nothing() {
    let mut desk = placing(10, &three());
    assert!(matches!(desk.press(Enter), Some(ScreenAction::Send(Command::Place(_)))));
    desk.hear(json!({"placed": {"ships": ships()}}));
    desk.hear(json!({"started": {"fleets": three()}}));
    open_round(&mut desk, 1, seats(&three()));
    hold_enter(&mut desk);
    desk.wait(1);
    assert_eq!(desk.press(Enter), fire(1, "E5"));
}

#[test]
fn enter_twice_in_the_menu_fires_nothing() {
    playing(10, &three()).presses([Esc, Enter, Enter]);
}

#[test]
fn pasted_text_fires_nothing() {
    assert_eq!(playing(10, &three()).handle(event::Event::Paste("b7\n".into())), None);
}

#[test]
fn a_late_enter_is_for_the_round_that_has_passed() {
    let mut desk = playing(10, &three());
    desk.hear(json!({"notice": {"kind": "NOTICE_KIND_TIMED_OUT", "fleet": "Ana", "round": 1}}));
    open_round(&mut desk, 2, seats(&three()));
    desk.now += Duration::from_millis(300);
    assert_eq!(desk.press(Enter), fire(1, "E5"));
    desk.wait(1);
    assert_eq!(desk.press(Enter), fire(2, "E5"));
}
