//! The menu and the help offer only what can be done.

use KeyCode::Esc;

use super::{
    battleship::{placing, playing, three},
    *,
};
use crate::state::Surroundings;

fn menu(desk: &mut Desk) -> String {
    desk.presses([Esc]);
    let screen = desk.rows().join("\n");
    desk.presses([Esc]);
    screen
}

fn full_lobby() -> Desk {
    let mut desk = placing(10, &three());
    desk.hear(json!({"table": {"phase": "PHASE_LOBBY", "steering": "Ana", "seats": seats(&three())}}));
    desk
}

#[test]
fn a_table_that_nobody_can_join_has_no_invitation_and_frees_no_seat() {
    let mut desk = full_lobby();
    let offers = ["Show the invitation", "Free the seat of Bo"];
    assert_eq!(offers.map(|offer| menu(&mut desk).contains(offer)), [true; 2]);
    desk.app.venue = Surroundings::LocalTable;
    assert_eq!(offers.map(|offer| menu(&mut desk).contains(offer)), [false; 2]);
    desk.types("i");
    desk.does_not_see("Others join");
}

#[test]
fn a_bot_is_offered_only_for_a_free_seat() {
    for (mut desk, is_offered) in [(placing(10, &three()), true), (full_lobby(), false)] {
        desk.app.is_host = true;
        assert_eq!(menu(&mut desk).contains("Add a bot"), is_offered);
    }
}

#[test]
fn a_player_who_is_out_is_offered_no_heat_map() {
    let mut desk = playing(10, &three());
    let mut seats = seats(&three());
    seats[1..].iter_mut().for_each(|seat| seat["bot"] = true.into());
    desk.hear(json!({"table": {"phase": "PHASE_PLAYING", "round": 1, "seats": seats}}));
    assert!(menu(&mut desk).contains("Heat map on or off"));
    desk.hear(json!({"eliminated": {"round": 1, "forfeit": "FORFEIT_RESIGNED"}}));
    assert!(!menu(&mut desk).contains("Heat map on or off"));
}

#[test]
fn the_help_shows_a_spectator_of_curuk_no_moves() {
    let joined = json!({"game": "K7QM2X", "settings": {"players": 2, "curuk": {"clockSeconds": 180}}});
    let mut desk = Desk::at(ScreenState::new(vec![serde_json::from_value(joined).unwrap()]).unwrap());
    desk.types("?");
    desk.sees("Tap a hand");
    desk.does_not_see("resign");
}
