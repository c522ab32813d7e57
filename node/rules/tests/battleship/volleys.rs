//! Several shots a round, ghosts, public sinkings, and a report's bytes.

use broadside_rules::battleship::{
    Action, Arsenal, Game, GameOptions,
    Outcome::{Hit, Miss, TooLate},
    Report, RoundResult,
    Ship::{Carrier, Destroyer},
    ShipSet, ShotReport, Sinking, Titles, Victim, Volley, titles,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{cell, destroyer_on_b2, distant, fleet, grid, land, shots};

#[test]
fn a_volley_is_up_to_so_many_different_cells_of_the_grid() {
    let read = |text, count| {
        Action::parse(text, grid(10), shots(count).turn(1, Arsenal::default()))
            .map_or_else(|error| error.to_string(), |v| v.to_string())
    };
    assert_eq!(read(" c7,  b7 ", 3), "C7 B7");
    assert_eq!(read("B7 b07", 2), "a volley cannot fire at B7 twice");
    assert_eq!(read("B7 C7", 1), "this round allows 1 shot");
    assert_eq!(read("A1 A2 A3 A4 A5 A6", 5), "this round allows 5 shots");
    assert_eq!(read("B7 K1", 2), "K1 is outside the 10 x 10 grid");
    assert!(read(" , ", 2).starts_with("\" , \" is not a cell"));
    assert!(GameOptions::PARTY.with_shots(0).is_err() && GameOptions::PARTY.with_shots(6).is_err());
}

#[test]
fn each_shot_has_its_own_outcome_against_the_start_of_the_round() {
    let mut game = Game::new(grid(13), shots(3), [distant(), destroyer_on_b2()]);
    land(&mut game, ["B2", ""]);
    let result = &land(&mut game, ["C2 A1 B2", ""])[0].result;
    assert_eq!(result.shots.iter().map(|shot| shot.outcome).collect::<Vec<_>>(), [Hit, Miss, TooLate]);
    assert_eq!(result.shots[0].victims, [Victim { seat: 1, ship: Destroyer }]);
    assert_eq!(result.points, 40);
}

#[test]
fn two_shots_on_one_ship_both_score_and_their_player_shares_the_bonus_once() {
    let mut game = Game::new(grid(13), shots(2), [distant(), distant(), destroyer_on_b2()]);
    let seen = land(&mut game, ["B2 C2", "C2 D2", ""]);
    assert_eq!([0, 1].map(|seat| game.score(seat)), [20 + 15, 10 + 15]);
    assert_eq!(seen[0].result.sinkings, [Sinking { seat: 2, ship: Destroyer, bonus: 15 }]);
    assert_eq!(seen[2].damage.len(), 3);
}

#[test]
fn only_party_rules_make_a_sinking_public() {
    for (options, public) in
        [(shots(2), vec![]), (GameOptions::PARTY, vec![Victim { seat: 2, ship: Destroyer }])]
    {
        let mut game = Game::new(grid(13), options, [distant(), distant(), destroyer_on_b2()]);
        let seen = land(&mut game, ["B2 C2", "", ""]);
        assert!(seen.iter().all(|seen| seen.sunk_ships == public));
        assert_eq!(seen[1].result, RoundResult::default());
        assert_eq!(land(&mut game, ["B2 C2", "", ""])[1].sunk_ships, []);
    }
}

/// Seat 0 is sunk in the first round.
fn after_a_sinking(options: GameOptions) -> Game {
    let options = options.with_shots(5).unwrap();
    let mut game = Game::new(grid(13), options, [fleet(["A1 h"; 5]), distant(), distant()]);
    assert_eq!(land(&mut game, ["", "A1 B1 C1 D1 E1", ""])[2].sunk_fleets, [0]);
    game
}

#[test]
fn a_ghost_scores_and_can_be_the_top_scorer_but_not_the_survivor() {
    let mut game = after_a_sinking(GameOptions::PARTY);
    assert!(game.may_fire(0) && !game.is_afloat(0) && !game.is_over());
    let seen = land(&mut game, ["A13 B13 C13 D13 E13", "A1", ""]);
    assert_eq!((seen[1].result.shots[0].outcome, &seen[1].sunk_fleets[..]), (Miss, &[1, 2][..]));
    assert!(game.is_over());
    assert_eq!(
        (game.score(0), titles(&game.finishes())[0]),
        (640, Titles { survivor: false, top_scorer: true })
    );
}

#[test]
fn neither_a_classic_player_who_is_sunk_nor_one_who_forfeits_is_a_ghost() {
    let mut resigned = after_a_sinking(GameOptions::PARTY);
    resigned.forfeit(0);
    for mut game in [after_a_sinking(GameOptions::CLASSIC), resigned] {
        assert_eq!(land(&mut game, ["A13", "", ""])[0].salvo[0], Action::PASS);
        assert_eq!(game.score(0), 0);
    }
}

#[test]
fn the_party_grid_has_a_side_of_eight_more_than_the_players() {
    assert_eq!([2, 3, 10].map(|players| GameOptions::PARTY.usual_grid(players).side()), [10, 11, 18]);
    assert_eq!(shots(3).usual_grid(10).side(), 23);
}

#[test]
fn a_report_on_a_shot_that_was_not_fired_earns_nothing() {
    let hit = ShotReport { hits: ShipSet::from_iter([Carrier]), too_late: false };
    let fired = Action::Volley(Volley::new(["A1", "A2"].map(cell), 2).unwrap());
    let result = RoundResult::from_reports(fired, 1, [(1, Report { shots: [hit; 9], ..Report::default() })]);
    assert_eq!((result.shots.len(), result.points), (2, 20));
}

#[test]
fn a_reports_bytes_are_the_first_shot_then_the_notices_then_the_further_shots() {
    let hits = ShipSet::from_iter([Carrier, Destroyer]);
    let mut report = Report { sunk: [Some(0), None, None, None, Some(30)], ..Report::default() };
    report.shots[0].hits = hits;
    assert_eq!(report.to_bytes(GameOptions::CLASSIC), [0x7c, 0, 0, 0x51]);
    report.shots[1].too_late = true;
    report.shots[4].hits.insert(Carrier);
    assert_eq!(report.to_bytes(shots(5)), [0x02, 0, 0x10, 0x7c, 0, 0, 0x51]);
}

#[test]
fn a_games_reports_have_one_length_and_one_spelling() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (count, length) in (1..=5).zip([4, 5, 6, 7, 7]) {
        let options = shots(count);
        assert_eq!(Report::default().to_bytes(options), vec![0; length]);
        for wrong in [0, length - 1, length + 1, 20] {
            assert_eq!(Report::from_bytes(&vec![0; wrong], options), None);
        }
        for _ in 0..2000 {
            let bytes: Vec<u8> = (0..length).map(|_| rng.random()).collect();
            let has_spare_bits = (bytes[0].leading_zeros() as usize) < 8 * length - 25 - 6 * count as usize;
            let again = Report::from_bytes(&bytes, options).map(|report| report.to_bytes(options));
            assert_eq!(again, (!has_spare_bits).then_some(bytes));
        }
    }
}
