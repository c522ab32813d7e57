//! Shots, points, sinking notices and the end of a game.

use broadside_rules::battleship::{
    Action, Damage, Defence, Finish, Game,
    Outcome::{self, Hit, Miss, TooLate},
    Report, RoundResult,
    Ship::{self, Destroyer},
    ShotResult, Sinking, Titles, Victim, titles,
};

use crate::{cell, destroyer_on_b2, distant, fleet, grid, land, shot_at, shots};

fn one_shot(outcome: Outcome, victims: &[Victim], sinkings: &[Sinking], points: u32) -> RoundResult {
    let shots = vec![ShotResult { outcome, victims: victims.to_vec() }];
    RoundResult { shots, sinkings: sinkings.to_vec(), contacts: Vec::new(), points }
}

#[test]
fn the_example_of_the_manual() {
    let mut game = Game::new(grid(13), shots(1), [distant(), distant(), destroyer_on_b2()]);
    let victims = [Victim { seat: 2, ship: Destroyer }];
    let sank = |bonus| [Sinking { seat: 2, ship: Destroyer, bonus }];

    let seen = land(&mut game, ["B2", "J9", "M1"]);
    assert_eq!(seen[0].result, one_shot(Hit, &victims, &[], 10));
    assert_eq!(seen[1].result, one_shot(Miss, &[], &[], 0));

    let seen = land(&mut game, ["B2", "C2", "M1"]);
    assert_eq!(seen[0].result, one_shot(TooLate, &[], &sank(0), 0));
    assert_eq!(seen[1].result, one_shot(Hit, &victims, &sank(30), 40));
    assert_eq!(seen[2].damage, [Damage { ship: Destroyer, cell: cell("C2"), by: 1, sunk: true }]);

    let seen = land(&mut game, ["B2", "C2", "M1"]);
    assert!(seen.iter().all(|seen| seen.result == one_shot(Miss, &[], &[], 0)));
}

#[test]
fn a_repeat_scores_once() {
    let mut game = Game::new(grid(13), shots(1), [distant(), destroyer_on_b2()]);
    let outcomes = [(); 3].map(|()| land(&mut game, ["B2", ""])[0].result.shots[0].outcome);
    assert_eq!((outcomes, game.score(0)), ([Hit, TooLate, TooLate], 10));
}

#[test]
fn a_shot_never_touches_its_own_fleet() {
    let mut game = Game::new(grid(13), shots(1), [destroyer_on_b2(), distant()]);
    assert_eq!(land(&mut game, ["B2", ""])[0].result.shots[0].outcome, Miss);
    assert_eq!(land(&mut game, ["", "B2"])[1].result.shots[0].outcome, Hit);
}

#[test]
fn a_hit_on_one_fleet_hides_a_too_late_on_another() {
    let mut game = Game::new(grid(13), shots(1), [destroyer_on_b2(), destroyer_on_b2(), distant()]);
    land(&mut game, ["B2", "", ""]);
    let result = &land(&mut game, ["", "", "B2"])[2].result.shots[0];
    assert_eq!((result.outcome, &result.victims[..]), (Hit, &[Victim { seat: 0, ship: Destroyer }][..]));
}

#[test]
fn the_bonus_is_shared_and_rounded_down() {
    for (gunners, bonus) in (1..=9).zip([30, 15, 10, 7, 6, 5, 4, 3, 3]) {
        let mut defence = Defence::new(0, destroyer_on_b2());
        let at = |text| shot_at(Some(cell(text)));
        defence.resolve(&[Action::PASS, at("B2")]);
        let reports = defence.resolve(&vec![at("C2"); 1 + gunners]).reports;
        assert_eq!(reports[0], Report::default());
        assert_eq!(reports[1..].iter().map(Report::points).collect::<Vec<_>>(), vec![10 + bonus; gunners]);
    }
}

#[test]
fn hits_on_different_cells_share_the_bonus_too() {
    let mut game = Game::new(grid(13), shots(1), [distant(), distant(), destroyer_on_b2()]);
    land(&mut game, ["B2", "C2", ""]);
    assert_eq!([0, 1, 2].map(|seat| game.score(seat)), [25, 25, 0]);
}

#[test]
fn only_those_who_aimed_hear_of_a_sinking_even_when_they_are_out() {
    let mut game = Game::new(grid(13), shots(1), [distant(), distant(), distant(), destroyer_on_b2()]);
    land(&mut game, ["B2", "A2", "", ""]);
    game.forfeit(0);
    let seen = land(&mut game, ["C2", "D2", "C2", ""]);
    let bonuses = seen.iter().map(|seen| seen.result.sinkings.first().map(|sinking| sinking.bonus));
    assert_eq!(bonuses.collect::<Vec<_>>(), [Some(0), None, Some(30), None]);
}

#[test]
fn five_stacked_ships_sink_in_five_shots() {
    let mut game = Game::new(grid(13), shots(1), [distant(), fleet(["A1 h"; 5])]);
    let points = [["A1", ""], ["B1", ""], ["C1", ""], ["D1", ""], ["E1", ""]]
        .map(|picks| land(&mut game, picks)[0].result.points);
    assert_eq!(points, [50, 50 + 30, 40 + 60, 20 + 30, 10 + 30]);
    assert!(game.is_over() && game.is_afloat(0) && !game.is_afloat(1));
}

#[test]
fn the_last_two_fleets_can_sink_each_other() {
    let mut game = Game::new(grid(5), shots(1), [fleet(["A1 h"; 5]); 2]);
    for picks in [["A1", "A1"], ["B1", "B1"], ["C1", "C1"], ["D1", "D1"]] {
        land(&mut game, picks);
    }
    for seen in land(&mut game, ["E1", "E1"]) {
        assert_eq!((seen.result.sinkings[0].ship, seen.result.points), (Ship::Carrier, 40));
        assert_eq!(seen.sunk_fleets, [0, 1]);
    }
    assert_eq!(titles(&game.finishes()), [Titles { survivor: false, top_scorer: true }; 2]);
}

#[test]
fn a_forfeited_fleet_is_water() {
    let mut game = Game::new(grid(13), shots(1), [distant(), distant(), destroyer_on_b2()]);
    land(&mut game, ["B2", "", ""]);
    game.forfeit(2);
    assert_eq!(land(&mut game, ["C2", "B2", ""])[0].result, one_shot(Miss, &[], &[], 0));
    assert_eq!(game.score(0), 10);
}

#[test]
fn a_game_that_nobody_wins_ends_after_twice_as_many_rounds_as_cells() {
    let mut game = Game::new(grid(5), shots(1), [fleet(["A1 h"; 5]); 2]);
    while !game.is_over() {
        land(&mut game, ["E5", "E5"]);
    }
    assert_eq!(game.rounds(), 50);
    assert_eq!(titles(&game.finishes()), [Titles { survivor: true, top_scorer: true }; 2]);
}

#[test]
fn titles_go_to_honest_seats_only() {
    let held = titles(&[
        Finish { score: 900, afloat: true, honest: false },
        Finish { score: 200, afloat: false, honest: true },
        Finish { score: 0, afloat: true, honest: true },
    ]);
    let held: Vec<_> = held.iter().map(|titles| (titles.survivor, titles.top_scorer)).collect();
    assert_eq!(held, [(false, false), (false, true), (true, false)]);
}
