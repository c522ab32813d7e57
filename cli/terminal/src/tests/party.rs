//! Volleys, ghosts, and following a rival.

use KeyCode::{Backspace, Enter, Right, Tab};

use super::{
    battleship::{open_round, playing, three},
    *,
};

/// Ana is in round 1 of a party game, with 30 s to fire.
pub(super) fn at_a_party(shots: u32) -> Desk {
    let settings = json!({"players": 3, "volleys": {"side": 11, "shots": shots, "party": true}});
    let joined =
        json!({"side": 11, "fleet": "Ana", "seat": 1, "shots": shots, "party": true, "settings": settings});
    let mut desk = Desk::joined(&[joined]);
    desk.hear(json!({"placed": {"ships": ships()}}));
    desk.hear(json!({"started": {"fleets": three()}}));
    let seats = seats(&three());
    desk.hear(json!({"table": {"phase": "PHASE_PLAYING", "round": 1, "mayAct": true, "turnMsLeft": 30000, "seats": seats}}));
    desk
}

#[test]
fn cells_are_picked_taken_back_and_fired_by_keys_or_mouse() {
    let mut desk = at_a_party(3);
    desk.types("b7 c7 d7 ");
    desk.sees("Fire 3/3");
    desk.types("e7 ");
    desk.sees("That is all your shots");
    desk.presses([Backspace]);
    let (b7, a1) = (desk.cell("B7"), desk.cell("A1"));
    assert_eq!([desk.click(b7), desk.click(a1)], [None, None]);
    assert_eq!(["A1", "B7", "C7", "D7"].map(|cell| desk.symbol(cell)), ["@", "·", "@", "·"]);
    desk.presses([Right, Enter]);
    assert_eq!(desk.press(Enter), fire(1, "C7 A1 B1"));
    desk.hear(json!({"fired": {"round": 1, "cell": "C7 A1 B1"}}));
    assert_eq!(["A1", "B1", "C7"].map(|cell| desk.symbol(cell)), ["?"; 3]);
}

#[test]
fn a_double_press_fires_no_half_volley() {
    let mut desk = at_a_party(2);
    desk.presses([Enter, Enter]);
    desk.wait(1);
    assert_eq!(desk.press(Enter), fire(1, "F6"));
}

#[test]
fn what_is_picked_is_fired_once_just_before_the_time_runs_out() {
    let mut desk = at_a_party(2);
    let late = |desk: &mut Desk| desk.app.view_mut().last_moment_volley(desk.now).map(ScreenAction::Send);
    desk.types("b7 c");
    desk.wait(28);
    assert_eq!(late(&mut desk), None);
    desk.wait(1);
    assert_eq!([late(&mut desk), late(&mut desk)], [fire(1, "B7"), None]);

    let mut idle = at_a_party(2);
    idle.wait(29);
    assert_eq!(late(&mut idle), None);
}

#[test]
fn each_shot_and_each_public_sinking_is_told() {
    let mut desk = at_a_party(2);
    let (cys, bos) =
        (json!({"fleet": "Cy", "ship": "SHIP_CRUISER"}), json!({"fleet": "Bo", "ship": "SHIP_DESTROYER"}));
    desk.hear(json!({"roundResolved": {
        "round": 1, "cell": "A9", "outcome": "OUTCOME_MISS", "points": 10, "score": 10, "sunkShips": [bos],
        "volley": [{"cell": "A9", "outcome": "OUTCOME_MISS"}, {"cell": "B9", "outcome": "OUTCOME_HIT", "victims": [cys]}],
    }}));
    assert_eq!(["A9", "B9"].map(|cell| desk.symbol(cell)), ["o", "X"]);
    for text in
        ["1. A9 miss", "1. B9 hit Cy's cruiser, +10", "Bo's destroyer sank.", "····# 2 Bo", "··R·· 3 Cy"]
    {
        desk.sees(text);
    }
    desk.types("?");
    for text in ["up to 2 cells", "ghost", "take it back"] {
        desk.sees(text);
    }
}

#[test]
fn a_sunk_player_is_told_so_and_fires_on_as_a_ghost() {
    let mut desk = at_a_party(2);
    desk.hear(json!({"eliminated": {"round": 1}}));
    let mut seats = seats(&three());
    for seat in &mut seats[..2] {
        (seat["out"], seat["ghost"], seat["activity"]) = (json!(true), json!(true), json!("ACTIVITY_AIMING"));
    }
    open_round(&mut desk, 2, seats);
    desk.types("a1");
    desk.sees("you are a ghost");
    desk.presses([Enter]);
    for text in ["You are a ghost", "aiming  ghost 2 Bo", "0/2"] {
        desk.sees(text);
    }
    desk.types("b7 c7 ");
    assert_eq!(desk.press(Enter), fire(2, "B7 C7"));
}

#[test]
fn rivals_shots_are_told_apart_and_a_sunk_player_follows_one_rival_at_a_time() {
    let mut desk = playing(10, &three());
    for (round, bo, cy) in [(1, "J1", "J2"), (2, "J3", "J4")] {
        let shots = json!([{"fleet": "Bo", "cell": bo}, {"fleet": "Cy", "cell": cy}]);
        desk.hear(json!({"roundResolved": {"round": round, "shots": shots}}));
    }
    let marks = |desk: &mut Desk| ["J1", "J2", "J3", "J4"].map(|cell| desk.symbol(cell)).concat();
    assert_eq!(marks(&mut desk), "~~23");
    desk.hear(json!({"eliminated": {"round": 2}}));
    desk.presses([Enter]);
    for (caption, expected) in [("Shots of Bo", "~·2·"), ("Shots of Cy", "·~·3"), ("Targets", "~~23")] {
        desk.presses([Tab]);
        desk.sees(caption);
        assert_eq!(marks(&mut desk), expected);
    }
}
