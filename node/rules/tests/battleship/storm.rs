//! Waves, weapons and wrecks.

use broadside_rules::battleship::{
    Action, AimedWeapon, Fleet, Game, GameOptions, Losses,
    Outcome::{Hit, Miss},
    PublicRecord, Report,
    Ship::Destroyer,
    Sinking, Volley, Weapon,
};
use rand::{RngExt, SeedableRng, seq::IteratorRandom};
use rand_chacha::ChaCha8Rng;

use crate::{cell, destroyer_on_b2, distant, fleet, grid, land};

const STORM: GameOptions = GameOptions::STORM;

fn after_passing<const SEATS: usize>(rounds: u32, fleets: [Fleet; SEATS]) -> Game {
    let mut game = Game::new(grid(13), STORM, fleets);
    (0..rounds).for_each(|_| drop(land(&mut game, [""; SEATS])));
    game
}

fn weapons_of(game: &Game, seat: usize) -> Vec<Weapon> {
    game.turn(seat).weapons.iter().collect()
}

#[test]
fn three_waves_of_four_rounds_end_the_game() {
    let turns = [0, 3, 4, 7, 8, 11].map(|rounds| after_passing(rounds, [distant(); 2]).turn(0));
    assert_eq!(turns.map(|turn| (turn.shots, turn.worth)), [(1, 1), (1, 1), (2, 2), (2, 2), (3, 3), (3, 3)]);
    assert_eq!([11, 12].map(|rounds| after_passing(rounds, [distant(); 2]).is_over()), [false, true]);
}

#[test]
fn a_bonus_is_divided_first_and_multiplied_then() {
    let mut game = after_passing(8, [destroyer_on_b2(), distant(), distant(), distant(), distant()]);
    let seen = land(&mut game, ["", "B2 C2", "B2", "B2", "C2"]);
    assert_eq!(seen[2].result.sinkings, [Sinking { seat: 0, ship: Destroyer, bonus: 21 }]);
    assert_eq!(seen[0].public_scores, [0, 81, 51, 51, 51]);
    assert_eq!(seen[0].wrecks[0].sunk_by, [1, 2, 3, 4]);
}

#[test]
fn a_weapon_is_aimed_by_its_top_left_cell_and_lies_on_the_grid() {
    let turn = STORM.turn(1, STORM.arsenal());
    let read = |text| {
        Action::parse(text, grid(10), turn)
            .map_or_else(|error| error.to_string(), |it| it.shots().to_string())
    };
    assert_eq!(read("Strike h8"), "H8 I8 J8 H9 I9 J9 H10 I10 J10");
    assert_eq!(read("broadside J6 vertical"), "J6 J7 J8 J9 J10");
    assert_eq!(read("sonar F6"), "");
    assert_eq!(read("sonar G6"), "a sonar with its top-left cell on G6 sticks out of the 10 x 10 grid");
    assert!(read("broadside J6 h").contains("sticks out") && read("strike I1").contains("sticks out"));
    assert_eq!(
        read("broadside B2"),
        "a broadside needs its top-left cell, and h or v, as in \"broadside B2 h\""
    );
}

#[test]
fn in_a_log_what_the_rules_forbid_is_a_pass() {
    let turn = STORM.turn(5, [Weapon::Sonar].into_iter().collect());
    for text in
        ["A1 A2 A3", "A1 A1", "strike A1", "sonar J1", "a1", "A1  A2", "A1,A2", "A01", "sonar A1 h", "?"]
    {
        assert_eq!(Action::from_log(text, grid(10), turn), Action::PASS, "{text}");
    }
    for text in ["A1", "B2 A1", "sonar A1"] {
        assert_eq!(Action::from_log(text, grid(10), turn).to_string(), text);
    }
}

#[test]
fn a_weapon_works_in_the_round_that_sinks_its_ship_and_is_gone_afterwards() {
    let mut game = after_passing(0, [fleet(["A1 h", "A2 h", "A13 h", "A3 h", "A13 h"]), destroyer_on_b2()]);
    land(&mut game, ["", "broadside A2 h"]);
    assert_eq!([0, 1].map(|seat| weapons_of(&game, seat)), [[Weapon::Strike, Weapon::Sonar]; 2]);
    let seen = land(&mut game, ["sonar A1", "strike A1"]);
    assert_eq!(seen[0].result.contacts, ["B2", "C2"].map(cell));
    assert_eq!([0, 1].map(|seat| weapons_of(&game, seat)), [[Weapon::Strike], [Weapon::Sonar]]);
}

#[test]
fn a_sonar_finds_what_was_undamaged_at_the_start_and_aims_at_nothing() {
    let mut game = after_passing(0, [fleet(["A1 h"; 5]), distant(), destroyer_on_b2()]);
    land(&mut game, ["", "B2", ""]);
    let seen = land(&mut game, ["sonar A1", "C2", ""]);
    assert_eq!(seen[0].result.contacts, [cell("C2")]);
    assert_eq!(
        (seen[0].result.sinkings.len(), seen[0].wrecks.len(), seen[1].result.contacts.len()),
        (0, 1, 0)
    );
}

#[test]
fn points_from_a_ship_afloat_stay_secret() {
    let mut game = after_passing(3, [distant(), destroyer_on_b2()]);
    assert_eq!(land(&mut game, ["B2", ""])[1].public_scores, [0, 0]);
    let seen = land(&mut game, ["C2 A13", ""]);
    assert_eq!(seen[0].result.shots.iter().map(|shot| shot.outcome).collect::<Vec<_>>(), [Hit, Hit]);
    assert_eq!((game.score(0), &seen[1].public_scores[..]), (10 + 80 + 80, &[10 + 80, 0][..]));
    assert_eq!(land(&mut game, ["C2", ""])[0].result.shots[0].outcome, Miss);
}

/// A sinking's points are worked out twice: from the owners' reports, and from the wreck alone.
#[test]
fn a_public_score_is_all_that_the_sunk_ships_gave() {
    for seed in 0..200 {
        let (mut rng, seats, side) = (ChaCha8Rng::seed_from_u64(seed), 2 + seed as usize % 9, grid(7));
        let mut game = Game::new(side, STORM, (0..seats).map(|_| Fleet::random(side, &mut rng)));
        let (mut won, mut sunk) = (Vec::new(), Vec::new());
        while !game.is_over() {
            let action = |seat| match game.turn(seat).weapons.iter().last().filter(|_| rng.random_ratio(1, 4))
            {
                Some(weapon) => Action::Weapon(AimedWeapon::all(weapon, side).choose(&mut rng).unwrap()),
                None => Action::Volley(
                    Volley::new(side.cells().sample(&mut rng, game.turn(seat).shots), 3).unwrap(),
                ),
            };
            let (salvo, worth) = (Vec::from_iter((0..seats).map(action)), game.turn(0).worth);
            let seen = game.land(&salvo);
            sunk.extend(seen[0].sunk_ships.iter().map(|victim| (victim.seat, victim.ship)));
            for (seat, own) in seen.iter().enumerate() {
                let hits = own.result.shots.iter().flat_map(|shot| &shot.victims);
                won.extend(hits.map(|hit| (seat, (hit.seat, hit.ship), 10 * worth)));
                won.extend(own.result.sinkings.iter().map(|it| (seat, (it.seat, it.ship), it.bonus)));
                let public = won.iter().filter(|(by, ship, _)| *by == seat && sunk.contains(ship));
                assert_eq!(own.public_scores[seat], public.map(|&(.., points)| points).sum(), "seed {seed}");
            }
        }
    }
}

#[test]
fn reports_and_wrecks_have_one_length_and_one_spelling() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..2000 {
        let bytes: [u8; 13] = rng.random();
        assert_eq!(Report::from_bytes(&bytes, STORM).unwrap().to_bytes(STORM), bytes);
    }
    let read = |destroyer: [u8; 2]| Losses::from_bytes(&[&[0; 8][..], &destroyer].concat(), STORM, grid(10));
    assert_eq!(read([0x8a, 9]).unwrap().wrecks[0].to_string(), "destroyer J9 v");
    assert_eq!(read([0x8a, 9]).unwrap().to_bytes(STORM)[8..], [0x8a, 9]);
    assert_eq!([[10, 9], [0x80, 0], [0, 1], [1, 0], [1, 11]].map(read), [const { None }; 5]);
}

#[test]
fn a_wreck_counts_once_and_only_where_the_shots_have_just_sunk_it() {
    let wreck_at =
        |column: u8| Losses::from_bytes(&[0, 0, 0, 0, 0, 0, 0, 0, column, 1], STORM, grid(10)).unwrap();
    let mut record = PublicRecord::new(STORM, 2);
    let mut land = |round, text, claimed: u8| {
        let salvo = [Action::from_log(text, grid(10), STORM.turn(round, STORM.arsenal())), Action::PASS];
        let seen = record.land(round, &salvo, [(1, true, &wreck_at(claimed))]);
        (seen.wrecks.len(), seen.public_scores[0])
    };
    assert_eq!(
        [land(1, "A1", 1), land(2, "B1", 1), land(3, "D1", 1), land(4, "E1", 4)],
        [(0, 0), (1, 50), (0, 50), (0, 50)]
    );
}
