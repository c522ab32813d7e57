use KeyCode::{Down, Enter, Esc, Left, Right, Tab, Up};
use broadside_bots::Level;
use ratatui::style::Color;

use super::*;
use crate::ShownInvitation;

pub(super) fn three() -> Vec<String> {
    ["Ana", "Bo", "Cy"].map(String::from).into()
}

/// The first of the names has a suggested fleet in hand.
pub(super) fn placing(side: u32, names: &[String]) -> Desk {
    let settings = json!({"players": names.len(), "battleship": {"side": side}});
    let joined = json!({"game": "K7QM2X", "side": side, "fleet": names[0], "seat": 1, "creator": true, "settings": settings});
    let mut desk = Desk::joined(&[joined]);
    desk.hear(json!({"table": {"phase": "PHASE_LOBBY", "seats": seats(&names[..names.len() - 1])}}));
    assert_eq!(desk.app.next_request(), Some(Command::Suggest(true)));
    assert_eq!(desk.app.next_request(), None);
    desk.hear(json!({"suggested": {"ships": ships()}}));
    desk
}

pub(super) fn playing(side: u32, names: &[String]) -> Desk {
    let mut desk = placing(side, names);
    desk.hear(json!({"placed": {"ships": ships()}}));
    desk.hear(json!({"started": {"fleets": names}}));
    open_round(&mut desk, 1, seats(names));
    desk
}

pub(super) fn open_round(desk: &mut Desk, round: u32, seats: Vec<Value>) {
    desk.hear(json!({"roundOpened": {"round": round}}));
    desk.hear(json!({"table": {"phase": "PHASE_PLAYING", "round": round, "mayAct": true, "seats": seats}}));
}

pub(super) fn invitation() -> ShownInvitation {
    let qr = (0..29).map(|row| (0..29).map(|column| row == 0 || column == 0).collect()).collect();
    ShownInvitation {
        line: "den:7465/K7QM2X".into(),
        link: "http://den:8000/join/K7QM2X".into(),
        qr,
        ..Default::default()
    }
}

fn confirmed(desk: &mut Desk) -> Vec<(String, bool)> {
    let Some(ScreenAction::Send(Command::Place(fleet))) = desk.press(Enter) else {
        panic!("no fleet was sent")
    };
    fleet.ships.into_iter().map(|placed| (placed.cell, placed.vertical)).collect()
}

#[test]
fn a_ship_stops_at_the_edge_and_turns_in_a_corner() {
    let mut desk = placing(10, &three());
    desk.types("3");
    desk.presses([Right; 12]);
    desk.presses([Down; 12]);
    assert_eq!(confirmed(&mut desk)[2], ("H10".into(), false));
    desk.types(" ");
    assert_eq!(confirmed(&mut desk)[2], ("H8".into(), true));
    desk.presses([Tab, Up, Left, Left, Left]);
    assert_eq!(confirmed(&mut desk)[3], ("A3".into(), false));
}

#[test]
fn the_mouse_drags_a_ship_and_random_leaves_five() {
    let mut desk = placing(10, &three());
    let (held, there) = (desk.cell("D3"), desk.cell("G8"));
    desk.click(held);
    desk.mouse(MouseEventKind::Drag(MouseButton::Left), there);
    assert_eq!(confirmed(&mut desk)[2], ("F8".into(), false));

    assert_eq!(desk.press(KeyCode::Char('r')), sent(Command::Suggest(true)));
    desk.hear(json!({"suggested": {"ships": ships()}}));
    desk.click(there);
    let cells: Vec<_> = confirmed(&mut desk).into_iter().map(|(cell, _)| cell).collect();
    assert_eq!(cells, ["A1", "A1", "G8", "C4", "D5"]);
}

#[test]
fn a_host_invites_and_adds_bots() {
    let mut desk = placing(10, &three());
    (desk.app.invitation, desk.app.is_host) = (Some(invitation()), true);
    desk.sees("2 of 3 seats taken");
    desk.types("i");
    desk.sees("\nden:7465/K7QM2X\n");
    desk.sees(&format!("████ {}████", "▄".repeat(28)));
    desk.types("xb");
    desk.presses([Up]);
    assert_eq!(desk.press(Enter), Some(ScreenAction::AddBot(Level::Hard)));
    desk.hear(json!({"placed": {"ships": ships()}}));
    desk.sees("Waiting for 1 more player.");
    desk.sees(&"█".repeat(37));
}

#[test]
fn a_cell_is_typed_steered_to_or_clicked_twice() {
    let mut desk = playing(13, &three());
    desk.types("b12");
    assert_eq!(desk.press(Enter), fire(1, "B12"));
    desk.presses([Down, Down, Left, Left]);
    assert_eq!(desk.press(Enter), fire(1, "A13"));
    let cell = desk.cell("M2");
    assert_eq!(desk.click(cell), None);
    assert_eq!(desk.click(cell), fire(1, "M2"));
    assert_eq!(desk.mouse(MouseEventKind::ScrollDown, cell), None);

    desk.types("q99");
    desk.presses([Enter]);
    desk.sees("Q99 is outside the 13 x 13 grid.");
    desk.types("fire b7");
    assert_eq!(desk.press(Enter), fire(1, "B7"));
}

#[test]
fn each_outcome_has_a_colour_and_a_symbol() {
    let mut desk = playing(10, &three());
    for (round, cell, outcome) in [(1, "A2", "HIT"), (2, "B2", "TOO_LATE"), (3, "C2", "MISS")] {
        let shots = json!([{"fleet": "Ana", "cell": cell}, {"fleet": "Bo", "cell": format!("J{round}")}]);
        let volley = json!([{"cell": cell, "outcome": format!("OUTCOME_{outcome}")}]);
        desk.hear(json!({"roundResolved": {"round": round, "volley": volley, "shots": shots}}));
    }
    desk.hear(json!({"fired": {"round": 4, "cell": "D2"}}));
    assert_eq!(
        ["A2", "B2", "C2", "D2", "J2", "J3"].map(|cell| desk.symbol(cell)),
        ["X", "!", "o", "?", "~", "2"]
    );
    let [hit, too_late, miss, picked] = ["A2", "B2", "C2", "D2"].map(|cell| desk.cell(cell));
    let mut buffer = desk.buffer();
    let colours = [buffer[hit].bg, buffer[too_late].bg, buffer[miss].fg, buffer[picked].bg];
    assert_eq!(colours, [160, 208, 231, 248].map(Color::Indexed));

    draw::remove_colour(&mut buffer);
    assert!(buffer.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
}

#[test]
fn victims_sinkings_damage_and_the_score_are_told() {
    let mut desk = playing(10, &three());
    desk.hear(json!({"roundResolved": {
        "round": 1, "score": 40, "points": 40,
        "volley": [{"cell": "E5", "outcome": "OUTCOME_HIT", "victims": [{"fleet": "Cy", "ship": "SHIP_DESTROYER"}]}],
        "sinkings": [{"fleet": "Cy", "ship": "SHIP_DESTROYER", "bonus": 30}],
        "damage": [{"ship": "SHIP_CRUISER", "cell": "D3", "fleet": "Bo"}],
    }}));
    desk.sees("Score 40");
    desk.sees("hit Cy's destroyer, +10");
    desk.sees("Cy's destroyer sank: bonus 30.");
    desk.sees("Bo hit your cruiser at D3.");
    desk.sees("CCCCC BBBB RXR SSS DD");
    desk.sees(" 3 B  ·  R  X  R ");
    desk.sees("E5: you hit Cy's destroyer.");
}

#[test]
fn the_screen_says_whom_the_table_waits_for_and_how_long() {
    let mut desk = playing(10, &three());
    desk.hear(json!({"fired": {"round": 1, "cell": "E5"}}));
    let mut table =
        json!({"phase": "PHASE_PLAYING", "round": 1, "turnMsLeft": 90_000, "seats": seats(&three())});
    table["seats"][2]["awaited"] = json!(true);
    desk.hear(json!({"table": table}));
    desk.wait(25);
    desk.sees("Waiting for Cy.");
    desk.sees("1:05");

    (table["seats"][2]["offline"], table["graceMsLeft"]) = (json!(true), json!(120_000));
    desk.hear(json!({"table": table}));
    desk.wait(1);
    desk.sees("Offline: Cy (1:59 left)");

    // The coordinator's time goes on without this node.
    table["reconnecting"] = json!(true);
    desk.hear(json!({"table": table}));
    desk.wait(30);
    desk.sees("Reconnecting");
    desk.sees("1:00");

    table["stopped"] = json!(true);
    desk.hear(json!({"table": table}));
    desk.wait(30);
    desk.sees("1:30");
}

#[test]
fn the_menu_asks_before_what_cannot_be_undone_and_quitting_is_not_resigning() {
    let mut desk = playing(10, &three());
    let mut table = json!({"phase": "PHASE_PLAYING", "steering": "Ana", "seats": seats(&three())});
    table["seats"][1]["activity"] = json!("ACTIVITY_AIMING");
    desk.hear(json!({"table": table}));
    let mut choose = |label: &str| {
        desk.presses([Esc]);
        let item = desk.find(label);
        desk.click(item).or_else(|| desk.press(Down).or(desk.press(Enter)))
    };
    assert_eq!(choose("Pause all"), sent(Command::Pause(true)));
    assert_eq!(choose("Skip Bo"), sent(Command::Skip("Bo".into())));
    assert_eq!(choose("Drop Cy"), sent(Command::Drop("Cy".into())));
    assert_eq!(choose("Resign"), sent(Command::Resign(true)));

    desk.presses([Esc, Up, Up, Enter]);
    desk.sees("Resign as Ana?");
    desk.presses([Enter]);
    desk.types("q");
    assert_eq!(desk.press(Enter), Some(ScreenAction::Quit));
    let interrupt = KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL);
    assert_eq!(desk.handle(event::Event::Key(interrupt)), Some(ScreenAction::Quit));
}

#[test]
fn the_heat_map_is_asked_for_once_a_round_and_only_against_bots() {
    let mut desk = playing(5, &three());
    desk.types("#");
    desk.sees("against bots only");
    assert_eq!(desk.app.next_request(), None);

    let bot = json!({"seat": 2, "fleet": "Bo", "bot": true});
    open_round(&mut desk, 1, vec![bot.clone()]);
    desk.types("#");
    assert_eq!([desk.app.next_request(), desk.app.next_request()], [Some(Command::HeatMap(true)), None]);
    desk.hear(json!({"heatMap": {"round": 1, "cells": [0.9, 0.3, 0.0]}}));
    assert_eq!(["A1", "B1", "C1"].map(|cell| desk.symbol(cell)), ["9", "3", "·"]);
    open_round(&mut desk, 2, vec![bot]);
    assert_eq!(desk.app.next_request(), Some(Command::HeatMap(true)));
    desk.types("#");
    assert_eq!(desk.symbol("A1"), "·");
}

#[test]
fn a_second_shot_leaves_the_mark_of_a_hit() {
    let mut desk = playing(10, &three());
    for (round, outcome) in (1..).zip(["OUTCOME_HIT", "OUTCOME_TOO_LATE", "OUTCOME_MISS"]) {
        desk.hear(json!({"roundResolved": {"round": round, "volley": [{"cell": "A2", "outcome": outcome}]}}));
        assert_eq!(desk.symbol("A2"), "X");
    }
}

#[test]
fn who_passes_is_told_what_is_left_and_is_not_shown_as_fired() {
    let mut desk = playing(10, &three());
    let mut table = json!({"phase": "PHASE_PLAYING", "round": 1, "seats": seats(&three())});
    for (seat, activity) in ["ACTIVITY_PASSED", "ACTIVITY_PASSED", "ACTIVITY_AIMING"].into_iter().enumerate()
    {
        table["seats"][seat]["activity"] = json!(activity);
    }
    table["seats"][2]["away"] = json!(true);
    desk.hear(
        json!({"notice": {"kind": "NOTICE_KIND_SKIPPED", "fleet": "Ana", "round": 1, "passesLeft": 2}}),
    );
    desk.hear(json!({"table": table}));
    for text in [
        "You pass this round.",
        "You got skipped in round 1. 2 more",
        "passes in a row, and you forfeit.",
        "- passed",
        "z away",
    ] {
        desk.sees(text);
    }
    desk.does_not_see("Fire at");
    desk.hear(
        json!({"notice": {"kind": "NOTICE_KIND_TIMED_OUT", "fleet": "Ana", "round": 2, "passesLeft": 1}}),
    );
    desk.sees("You ran out of time in round 2. 1 more");
}

#[test]
fn an_invitation_offers_other_addresses_or_warns_that_nobody_can_come() {
    let mut desk = placing(10, &three());
    let other_links = vec!["http://192.168.56.1:8000/join/K7QM2X".into()];
    desk.app.invitation = Some(ShownInvitation { other_links, ..invitation() });
    desk.types("i");
    desk.sees("Or, on another network:");
    desk.sees("http://192.168.56.1:8000/join/K7QM2X");
    desk.does_not_see("Only this computer");
    desk.app.invitation = Some(ShownInvitation { loopback_only: true, ..invitation() });
    desk.sees("Only this computer can join");
}

#[test]
fn a_russian_keyboard_types_a_cell() {
    let mut desk = playing(10, &three());
    desk.types("И7");
    assert_eq!(desk.press(Enter), fire(1, "B7"));
}
