//! Waves, weapons, wrecks, fog and public scores.

use KeyCode::{Down, Enter, Esc, Left};
use broadside_core::events;
use broadside_proto::SeatNumber;

use super::{battleship::three, *};

const ALL: [&str; 3] = ["WEAPON_STRIKE", "WEAPON_BROADSIDE", "WEAPON_SONAR"];

/// What a real node tells first. Seat 0 is a spectator's.
fn joined(names: &[String], seat: u32) -> v1::Joined {
    let options = broadside_rules::battleship::GameOptions::STORM;
    let players = names.len() as u32;
    let side = options.usual_grid(players).side();
    let settings = serde_json::from_value(json!({"players": players, "storm": {"side": side}})).unwrap();
    let game = "K7QM2X".parse().unwrap();
    match seat {
        0 => events::watching(game, settings),
        _ => events::joined(game, settings, &names[0], SeatNumber::FIRST),
    }
}

fn table(desk: &mut Desk, names: &[String], round: u32, weapons: &[&str]) {
    let mut seats = seats(names);
    seats.iter_mut().for_each(|seat| seat["weapons"] = json!(weapons));
    let may_act = !desk.app.view().known.is_spectator();
    desk.hear(
        json!({"table": {"phase": "PHASE_PLAYING", "round": round, "mayAct": may_act, "seats": seats}}),
    );
}

fn open(desk: &mut Desk, names: &[String], round: u32, weapons: &[&str]) {
    let wave = round.div_ceil(4);
    desk.hear(json!({"roundOpened": {"round": round, "shots": wave, "worth": wave, "weapons": weapons}}));
    table(desk, names, round, weapons);
}

/// The first of the names has all three weapons.
pub(super) fn in_a_storm(names: &[String], round: u32) -> Desk {
    let mut desk = Desk::at(ScreenState::new(vec![joined(names, 1)]).unwrap());
    desk.hear(json!({"placed": {"ships": ships()}}));
    desk.hear(json!({"started": {"fleets": names}}));
    open(&mut desk, names, round, &ALL);
    desk
}

fn story(desk: &Desk) -> Vec<&str> {
    desk.app.view().story.iter().map(|note| note.text.as_str()).collect()
}

#[test]
fn a_new_wave_is_announced_once_and_brings_its_shots() {
    let mut desk = in_a_storm(&three(), 4);
    desk.sees("Wave 1 (×1), 9 rounds left");
    assert_eq!(desk.press(Enter), fire(4, "F6"));
    desk.hear(json!({"roundResolved": {"round": 4}}));
    open(&mut desk, &three(), 5, &ALL);
    let news = "Wave 2 of 3: 2 shots a round, points ×2.";
    assert_eq!(desk.app.message.as_ref().unwrap().text, news);
    desk.types("b7 c7 ");
    assert_eq!(desk.press(Enter), fire(5, "B7 C7"));
    open(&mut desk, &three(), 6, &ALL);
    assert_eq!(story(&desk).iter().filter(|text| **text == news).count(), 1);
    open(&mut desk, &three(), 12, &ALL);
    desk.sees("Wave 3 (×3), last round");
}

#[test]
fn a_weapon_follows_the_cursor_stays_on_the_grid_turns_and_is_spent() {
    let mut desk = in_a_storm(&three(), 5);
    desk.types("*");
    desk.sees("strike E5-G7");
    desk.types("-k1");
    desk.presses([Left]);
    assert_eq!(["F1", "G1", "K1", "K2"].map(|cell| desk.symbol(cell)), ["·", "@", "@", "·"]);
    desk.types(" ");
    desk.presses([Down]);
    assert_eq!(desk.press(Enter), fire(5, "broadside J1 v"));
    let weapon = json!({"fleet": "Ana", "weapon": ALL[1], "cells": ["J1", "J2", "J3", "J4", "J5"]});
    desk.hear(json!({"fired": {"round": 5, "cell": "broadside J1 v", "weapon": weapon}}));
    assert_eq!(desk.symbol("J5"), "?");
    desk.sees("* strike  . sonar");
    desk.types("-");
    desk.sees("You have no broadside left.");
}

#[test]
fn the_mouse_and_the_menu_take_a_weapon_and_putting_it_away_keeps_the_picks() {
    let mut desk = in_a_storm(&three(), 5);
    desk.types("b7 ");
    let (button, corner) = (desk.find(". sonar"), desk.cell("K11"));
    assert_eq!([desk.click(button), desk.click(corner)], [None, None]);
    assert_eq!(["B7", "G7"].map(|cell| desk.symbol(cell)), ["·", "@"]);
    desk.presses([Esc]);
    assert_eq!(["B7", "G7"].map(|cell| desk.symbol(cell)), ["@", "·"]);
    desk.presses([Esc]);
    let item = desk.find("Aim the strike");
    assert_eq!(desk.click(item), None);
    assert_eq!(desk.click(corner), fire(5, "strike I9"));
}

#[test]
fn a_weapon_is_in_danger_while_its_ship_burns_and_is_lost_with_it() {
    let mut desk = in_a_storm(&three(), 1);
    let hit = |cell, sunk| json!([{"ship": "SHIP_SUBMARINE", "cell": cell, "fleet": "Bo", "sunk": sunk}]);
    desk.hear(json!({"roundResolved": {"round": 1, "damage": hit("C4", false)}}));
    open(&mut desk, &three(), 2, &ALL);
    desk.sees("* strike  - broadside  . sonar!");
    desk.sees("Your submarine is burning");
    desk.types(".");
    desk.hear(json!({"roundResolved": {"round": 2, "damage": hit("D4", true)}}));
    open(&mut desk, &three(), 3, &ALL[..2]);
    desk.sees("Your sonar sank with the submarine.");
    desk.sees("The sonar that you were aiming is lost.");
    desk.does_not_see(". sonar");
}

#[test]
fn wrecks_contacts_and_everybodys_weapons_are_drawn_and_told() {
    let mut desk = in_a_storm(&three(), 5);
    let (cys, bos) =
        (json!({"fleet": "Cy", "ship": "SHIP_DESTROYER"}), json!({"fleet": "Bo", "ship": "SHIP_CARRIER"}));
    desk.hear(json!({"roundResolved": {
        "round": 5, "contacts": ["H8"], "shots": [{"fleet": "Cy", "cell": "A9"}],
        "weapons": [{"fleet": "Ana", "weapon": ALL[2], "cells": ["G7", "H8", "K11"]}],
    }}));
    desk.hear(json!({"roundResolved": {
        "round": 6, "points": 70, "score": 70, "sunkShips": [cys],
        "weapons": [
            {"fleet": "Ana", "weapon": ALL[1], "cells": ["A2", "E2"]},
            {"fleet": "Bo", "weapon": ALL[0], "cells": ["A1", "C3"]},
        ],
        "volley": [
            {"cell": "A2", "outcome": "OUTCOME_MISS"},
            {"cell": "B2", "outcome": "OUTCOME_HIT", "victims": [cys]},
            {"cell": "C2", "outcome": "OUTCOME_HIT", "victims": [bos]},
        ],
        "sinkings": [{"fleet": "Cy", "ship": "SHIP_DESTROYER", "bonus": 30}],
        "wrecks": [{"fleet": "Cy", "ship": "SHIP_DESTROYER", "cells": ["B2", "C2"], "sunkBy": ["Ana", "Bo"]}],
        "publicScores": [{"fleet": "Ana", "points": 50}, {"fleet": "Bo", "points": 70}, {"fleet": "Cy"}],
    }}));
    assert_eq!(["B2", "C2", "H8", "G7"].map(|cell| desk.symbol(cell)), ["#", "X", "●", " "]);
    assert_eq!(
        story(&desk)[2..],
        [
            "5. sonar at G7-K11: contact at H8",
            "Fired in round 5: Cy at A9.",
            "6. Bo's strike at A1-C3.",
            "6. broadside at A2-E2: 2 hits",
            "6. B2 hit Cy's destroyer, +20",
            "6. C2 hit Bo's carrier, +20",
            "You and Bo sank Cy's destroyer at B2-C2: bonus 30.",
            "Public scores: Bo 70, Ana 50 and Cy 0. Your rank is 2 of 3.",
        ]
    );
    desk.sees("Rank 2/3");
    assert!(desk.find("2   70 Bo").y < desk.find("1   50 Ana").y);
}

#[test]
fn every_table_fits_80_by_24_with_its_scores_weapons_and_help() {
    for players in 2..=10 {
        let names = &long_names()[..players];
        let mut desk = in_a_storm(names, 9);
        let scores =
            names.iter().zip(1000..).map(|(fleet, points)| json!({"fleet": fleet, "points": points}));
        desk.hear(
            json!({"roundResolved": {"round": 9, "score": 1200, "publicScores": Vec::from_iter(scores)}}),
        );
        (1000..1000 + players).for_each(|points| desk.sees(&points.to_string()));
        let rank = format!("Rank {players}/{players}");
        for text in ["Round 9", &rank, "Score 1200", "4 rounds left", "* strike", ". sonar", "Esc menu"] {
            desk.sees(text);
        }
        desk.cell(&format!("A{}", players + 8));
        desk.types("?");
        for text in [
            "Storm: 12 rounds",
            "you pass in fog.",
            "no answer yet",
            "ship is burning",
            "blank for none",
            "that ship has sunk",
        ] {
            desk.sees(text);
        }
    }
}

#[test]
fn the_lobby_says_which_ship_carries_what() {
    let mut desk = Desk::at(ScreenState::new(vec![joined(&long_names(), 1)]).unwrap());
    desk.hear(json!({"table": {"phase": "PHASE_LOBBY", "seats": seats(&long_names())}}));
    desk.hear(json!({"suggested": {"ships": ships()}}));
    for text in ["Storm rules: 12 rounds", "CCCCC A1  strike", "א9"] {
        desk.sees(text);
    }
    desk.types("?");
    desk.sees("a sunk ship of yours");
}

#[test]
fn a_spectator_follows_the_waves_the_wrecks_and_the_race() {
    let mut desk = Desk::at(ScreenState::new(vec![joined(&three(), 0)]).unwrap());
    desk.hear(json!({"started": {"fleets": three()}}));
    desk.hear(json!({"roundResolved": {
        "round": 4, "sunkShips": [{"fleet": "Cy", "ship": "SHIP_DESTROYER"}],
        "wrecks": [{"fleet": "Cy", "ship": "SHIP_DESTROYER", "cells": ["B2", "C2"], "sunkBy": ["Bo"]}],
        "publicScores": [{"fleet": "Ana"}, {"fleet": "Bo", "points": 50}, {"fleet": "Cy"}],
    }}));
    table(&mut desk, &three(), 5, &ALL);
    assert_eq!(desk.symbol("B2"), "#");
    for text in ["Wave 2 of 3", "8 rounds left", "4. Bo sank Cy's destroyer", "2   50 Bo"] {
        desk.sees(text);
    }
    desk.does_not_see("* strike");
}

/// Bo is offline in this state, at a table that Ana steers.
fn without_bo(desk: &mut Desk, bo: Value, grace: Option<u32>) {
    let mut seats = seats(&three());
    seats[1] = bo;
    (seats[1]["seat"], seats[1]["fleet"], seats[1]["offline"]) = (json!(2), json!("Bo"), json!(true));
    desk.hear(json!({"table": {
        "phase": "PHASE_PLAYING", "round": 12, "seats": seats, "steering": "Ana", "graceMsLeft": grace,
    }}));
}

#[test]
fn shots_into_the_fog_stay_open_until_it_lifts() {
    let mut desk = in_a_storm(&three(), 9);
    let (ship, miss) =
        (json!({"fleet": "Bo", "ship": "SHIP_DESTROYER"}), json!({"cell": "F6", "outcome": "OUTCOME_MISS"}));
    desk.hear(json!({"notice": {"kind": "NOTICE_KIND_IN_FOG", "fleet": "Bo", "round": 9}}));
    desk.hear(json!({"roundResolved": {
        "round": 9, "inFog": ["Bo"], "weapons": [{"fleet": "Ana", "weapon": ALL[2], "cells": ["G7", "H8"]}],
    }}));
    desk.hear(json!({"roundResolved": {
        "round": 10, "inFog": ["Bo"], "volley": [miss, {"cell": "B2", "outcome": "OUTCOME_MISS"}],
    }}));
    without_bo(&mut desk, json!({"inFog": true}), None);
    assert_eq!(["F6", "B2", "G7"].map(|cell| desk.symbol(cell)), ["≈", "≈", "·"]);
    desk.sees("≈     ····· 2    0 Bo");
    desk.sees("F6: no hit so far; the fog");

    desk.hear(json!({"fogLifted": {"fleet": "Bo", "score": 120, "rounds": [
        {"round": 9, "contacts": ["H8"]},
        {
            "round": 10, "points": 120, "sunkShips": [ship],
            "volley": [miss, {"cell": "B2", "outcome": "OUTCOME_HIT", "victims": [ship]}],
            "sinkings": [{"fleet": "Bo", "ship": "SHIP_DESTROYER", "bonus": 90}],
            "wrecks": [{"fleet": "Bo", "ship": "SHIP_DESTROYER", "cells": ["B2", "C2"], "sunkBy": ["Ana"]}],
            "publicScores": [{"fleet": "Ana", "points": 120}],
        },
    ]}}));
    desk.hear(json!({"notice": {"kind": "NOTICE_KIND_SITS_OUT", "fleet": "Bo", "round": 11}}));
    assert_eq!(["F6", "B2", "G7", "H8"].map(|cell| desk.symbol(cell)), ["o", "#", " ", "●"]);
    desk.sees("Score 120");
    assert_eq!(
        story(&desk)[2..],
        [
            "Bo went into fog in round 9.",
            "9. sonar at G7-H8: no contact so far: fog",
            "10. F6 no hit so far: fog",
            "10. B2 no hit so far: fog",
            "Bo is offline.",
            "Bo's fog lifts.",
            "9. sonar: contact at H8",
            "10. B2 hit Bo's destroyer, +30",
            "You sank Bo's destroyer at B2-C2: bonus 90.",
            "Public scores: Ana 120. Your rank is 1 of 1.",
            "Bo must pass round 11, after being in fog again.",
        ]
    );
}

#[test]
fn a_missing_fleet_is_skipped_at_once_but_the_end_asks_first() {
    let mut desk = in_a_storm(&three(), 12);
    without_bo(&mut desk, json!({"activity": "ACTIVITY_REPORTING", "awaited": true}), None);
    desk.presses([Esc]);
    let item = desk.find("Skip Bo, into the fog");
    assert_eq!(desk.click(item), sent(Command::Skip("Bo".into())));

    without_bo(
        &mut desk,
        json!({"activity": "ACTIVITY_REPORTING", "awaited": true, "inFog": true}),
        Some(60_000),
    );
    assert_eq!(story(&desk).last(), Some(&"1:00 left for Bo to come out of the fog, or forfeit."));
    desk.wait(2);
    desk.sees("Play is over.");
    desk.sees("In fog: Bo (0:58 left)");
    desk.presses([Esc]);
    let item = desk.find("End without Bo");
    assert_eq!(desk.click(item), None);
    desk.wait(1);
    desk.presses([Down]);
    assert_eq!(desk.press(Enter), sent(Command::Drop("Bo".into())));
}

#[test]
fn a_weapon_that_was_used_before_the_fog_is_not_lost_in_it() {
    let mut desk = in_a_storm(&three(), 1);
    let strike = json!([{"fleet": "Ana", "weapon": ALL[0], "cells": ["A1", "C3"]}]);
    let damage = json!([{"ship": "SHIP_CARRIER", "cell": "A1", "fleet": "Bo", "sunk": true}]);
    desk.hear(json!({"roundResolved": {"round": 1, "inFog": ["Ana"], "weapons": strike}}));
    desk.hear(json!({"roundResolved": {"round": 2, "inFog": ["Ana"], "damage": damage}}));
    assert_eq!(story(&desk)[2..], ["1. strike at A1-C3: 0 hits", "Bo sank your carrier at A1."]);
}
