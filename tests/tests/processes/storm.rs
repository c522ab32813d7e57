//! Storms between real processes.

use std::fs;

use broadside_proto::v1::{GameOver, Weapon, player_event::Event};
use broadside_tests::{CoordinatorProcess, Layout, RefereedGame, TableRules, broadside, run, seeded};
use serde_json::json;

use crate::{fleet_in_rows, whole_games::printed};

fn storm(server: &CoordinatorProcess, layouts: &[Layout]) -> RefereedGame {
    let game =
        RefereedGame::start_via(&vec![server.address(); layouts.len()], layouts, &["--rules", "storm"]);
    assert_eq!(game.referee.rules, TableRules::STORM);
    game
}

/// The first fleet is stacked, so that it sinks early. The last player only ever answers `fire B7`.
#[test]
fn two_to_ten_players_agree_with_the_referee() {
    let (server, mut seen) = (CoordinatorProcess::start(), std::collections::BTreeSet::new());
    for players in [2, 3, 4, 7, 10] {
        let (rng, last) = (&mut seeded(players as u64), players - 1);
        let mut layouts: Vec<_> = (0..players).map(|_| Layout::random(players as u32 + 8, rng)).collect();
        layouts[0] = Layout::stacked("A1 h");
        let mut game = storm(&server, &layouts);
        while !game.referee.is_over() {
            let (round, shooters) = (game.referee.round(), game.referee.shooters());
            let had: Vec<_> = (0..players).map(|seat| game.referee.weapons(seat, round)).collect();
            let table = game.players[last].wait_for_table(|table| table.round == round && table.may_act);
            assert_eq!(Vec::from_iter(table.seats.iter().map(|seat| Vec::from_iter(seat.weapons()))), had);
            seen.extend((shooters != game.referee.afloat()).then(|| "a ghost".to_owned()));
            let aim =
                |&seat: &usize| if seat == last { "B7".to_owned() } else { game.referee.aim(seat, rng) };
            let actions: Vec<_> = shooters.iter().map(aim).collect();
            game.play_round(&Vec::from_iter(actions.iter().map(String::as_str)));
            for (&seat, text) in shooters.iter().zip(&actions) {
                let (used, left) =
                    (game.referee.action(seat, round, text).weapon, game.referee.weapons(seat, round + 1));
                seen.extend(had[seat].iter().filter_map(|&weapon| match left.contains(&weapon) {
                    true => (round == 12).then(|| "a weapon kept".to_owned()),
                    false => {
                        Some(format!("{weapon:?} {}", if used == Some(weapon) { "used" } else { "lost" }))
                    }
                }));
            }
        }
        let (end, transcript) = (game.finish(), game.players[0].transcript(&game.code));
        assert!(fs::read(&transcript).unwrap().starts_with(b"broadside transcript 3\n"));
        let audit = run(broadside(["audit", "--json"]).arg(transcript));
        audit.assert_success();
        assert_eq!(serde_json::from_str::<GameOver>(&audit.stdout).unwrap(), end);
    }
    assert_eq!(seen.len(), 8, "the games had only {seen:?}");
}

/// Three ships of every fleet sink in one round, each to nine players.
#[test]
fn ten_air_strikes_land_in_one_round() {
    let server = CoordinatorProcess::start();
    let mut game = storm(&server, &[fleet_in_rows(); 10]);
    (0..8).for_each(|_| game.play_round(&["R18"; 10]));
    game.play_round(&["strike A3"; 10]);
    let Some(Event::RoundResolved(seen)) = game.referee.story(9).last() else { unreachable!() };
    // Nine fleets give eight hits and three bonuses of 30 / 9 each, three times.
    assert_eq!((seen.shots.len(), seen.wrecks.len(), seen.points), (90, 30, 9 * (80 + 3 * 3) * 3));
    assert!(seen.public_scores.iter().all(|score| score.points == seen.points));
    game.play_round(&["broadside A1 h"; 10]);
    game.play_round(&["A2 B2 C2"; 10]);
    game.play_round(&["D2"; 10]);
    assert!(game.finish().standings.iter().all(|standing| standing.top_scorer && !standing.survivor));
}

#[test]
fn a_weapon_that_is_badly_aimed_spent_or_sunk_is_refused_and_costs_no_turn() {
    let server = CoordinatorProcess::start();
    let mut game = storm(&server, &[fleet_in_rows(); 2]);
    let refuse = |game: &mut RefereedGame, seat, code: &str, commands: &[&str]| {
        game.await_turn(seat);
        commands.iter().for_each(|command| assert_eq!(game.refused(seat, command).code, code, "{command}"));
    };
    refuse(
        &mut game,
        0,
        "weaponSticksOut",
        &["strike I1", "strike A9", "broadside G1 h", "broadside A7 v", "sonar G6"],
    );
    refuse(&mut game, 0, "badAim", &["strike", "strike A1 B1", "broadside A1", "broadside A1 x", "sonar"]);
    refuse(&mut game, 0, "badCell", &["sonar 7"]);
    refuse(&mut game, 0, "outsideGrid", &["strike K1"]);
    refuse(&mut game, 0, "tooManyShots", &["fire A1 B1"]);
    game.fire(0, "strike A3");
    assert_eq!(game.refused(0, "sonar A1").code, "alreadyFired");
    game.fire(1, "broadside J6 v");
    game.land();
    refuse(&mut game, 0, "noWeapon", &["strike A1"]);
    refuse(&mut game, 1, "noWeapon", &["broadside A1 h", "sonar A1"]);
    assert_eq!(game.referee.weapons(1, 2), [Weapon::Strike]);
    game.play_round(&["sonar F6", "strike H8"]);
    game.play_to_the_end(&mut seeded(1));

    let wave =
        |first: u32, n: u32| json!({"firstRound": first, "lastRound": first + 3, "shots": n, "worth": n});
    let weapon = |weapon, ship, [width, height]: [u32; 2]| json!({"weapon": weapon, "ship": ship, "width": width, "height": height});
    let weapons = [
        weapon("WEAPON_STRIKE", "SHIP_CARRIER", [3, 3]),
        weapon("WEAPON_BROADSIDE", "SHIP_BATTLESHIP", [5, 1]),
        weapon("WEAPON_SONAR", "SHIP_SUBMARINE", [5, 5]),
    ];
    printed(
        &game.players[0],
        json!({"joined": {"side": 10, "waves": [wave(1, 1), wave(5, 2), wave(9, 3)], "weapons": weapons}}),
    );

    let mut party = RefereedGame::start(server.address(), 6, &[fleet_in_rows(); 2], &["--rules", "party"]);
    refuse(&mut party, 0, "noWeapon", &["strike A1"]);
}
