//! Shots, points, sinking notices and the end of a game.

use broadside_rules::battleship::{
    Damage, Defence, Finish, Fleet, Game,
    Outcome::{Hit, Miss, TooLate},
    Report, RoundResult,
    Ship::{self, Destroyer},
    Sighting, Sinking, Titles, Victim, titles,
};

use crate::{cell, fleet, grid};

/// Far from every shot in these tests.
fn distant() -> Fleet {
    fleet(["A13 h"; 5])
}

fn destroyer_on_b2() -> Fleet {
    fleet(["A13 h", "A13 h", "A13 h", "A13 h", "B2 h"])
}

/// Lands cells such as "B2 - C2", where a dash passes.
fn land(game: &mut Game, picks: &str) -> Vec<Sighting> {
    game.land(&picks.split(' ').map(|pick| (pick != "-").then(|| cell(pick))).collect::<Vec<_>>())
}

#[test]
fn the_example_of_the_manual() {
    let mut game = Game::new(grid(13), [distant(), distant(), destroyer_on_b2()]);
    let victims = vec![Victim { seat: 2, ship: Destroyer }];
    let sank = |bonus| vec![Sinking { seat: 2, ship: Destroyer, bonus }];

    let seen = land(&mut game, "B2 J9 M1");
    assert_eq!(
        seen[0].result,
        RoundResult { outcome: Hit, victims: victims.clone(), sinkings: vec![], points: 10 }
    );
    assert_eq!(seen[1].result, RoundResult::default());

    let seen = land(&mut game, "B2 C2 M1");
    assert_eq!(
        seen[0].result,
        RoundResult { outcome: TooLate, victims: vec![], sinkings: sank(0), points: 0 }
    );
    assert_eq!(seen[1].result, RoundResult { outcome: Hit, victims, sinkings: sank(30), points: 40 });
    assert_eq!(seen[2].damage, [Damage { ship: Destroyer, cell: cell("C2"), by: 1, sunk: true }]);

    let seen = land(&mut game, "B2 C2 M1");
    assert!(seen.iter().all(|seen| seen.result == RoundResult::default()));
}

#[test]
fn a_repeat_scores_once() {
    let mut game = Game::new(grid(13), [distant(), destroyer_on_b2()]);
    let outcomes = [(); 3].map(|()| land(&mut game, "B2 -")[0].result.outcome);
    assert_eq!((outcomes, game.score(0)), ([Hit, TooLate, TooLate], 10));
}

#[test]
fn a_shot_never_touches_its_own_fleet() {
    let mut game = Game::new(grid(13), [destroyer_on_b2(), distant()]);
    assert_eq!(land(&mut game, "B2 -")[0].result.outcome, Miss);
    assert_eq!(land(&mut game, "- B2")[1].result.outcome, Hit);
}

#[test]
fn a_hit_on_one_fleet_hides_a_too_late_on_another() {
    let mut game = Game::new(grid(13), [destroyer_on_b2(), destroyer_on_b2(), distant()]);
    land(&mut game, "B2 - -");
    let result = &land(&mut game, "- - B2")[2].result;
    assert_eq!((result.outcome, &result.victims[..]), (Hit, &[Victim { seat: 0, ship: Destroyer }][..]));
}

#[test]
fn the_bonus_is_shared_and_rounded_down() {
    for (gunners, bonus) in (1..=9).zip([30, 15, 10, 7, 6, 5, 4, 3, 3]) {
        let mut defence = Defence::new(0, destroyer_on_b2());
        defence.resolve(&[None, Some(cell("B2"))]);
        let reports = defence.resolve(&vec![Some(cell("C2")); 1 + gunners]).reports;
        assert_eq!(reports[0], Report::default());
        assert_eq!(reports[1..].iter().map(Report::points).collect::<Vec<_>>(), vec![10 + bonus; gunners]);
    }
}

#[test]
fn hits_on_different_cells_share_the_bonus_too() {
    let mut game = Game::new(grid(13), [distant(), distant(), destroyer_on_b2()]);
    land(&mut game, "B2 C2 -");
    assert_eq!([0, 1, 2].map(|seat| game.score(seat)), [25, 25, 0]);
}

#[test]
fn only_those_who_aimed_hear_of_a_sinking_even_when_they_are_out() {
    let mut game = Game::new(grid(13), [distant(), distant(), distant(), destroyer_on_b2()]);
    land(&mut game, "B2 A2 - -");
    game.forfeit(0);
    let seen = land(&mut game, "C2 D2 C2 -");
    let bonuses = seen.iter().map(|seen| seen.result.sinkings.first().map(|sinking| sinking.bonus));
    assert_eq!(bonuses.collect::<Vec<_>>(), [Some(0), None, Some(30), None]);
}

#[test]
fn five_stacked_ships_sink_in_five_shots() {
    let mut game = Game::new(grid(13), [distant(), fleet(["A1 h"; 5])]);
    let points =
        ["A1 -", "B1 -", "C1 -", "D1 -", "E1 -"].map(|picks| land(&mut game, picks)[0].result.points);
    assert_eq!(points, [50, 50 + 30, 40 + 60, 20 + 30, 10 + 30]);
    assert!(game.is_over() && game.is_afloat(0) && !game.is_afloat(1));
}

#[test]
fn the_last_two_fleets_can_sink_each_other() {
    let mut game = Game::new(grid(5), [fleet(["A1 h"; 5]); 2]);
    for picks in ["A1 A1", "B1 B1", "C1 C1", "D1 D1"] {
        land(&mut game, picks);
    }
    for seen in land(&mut game, "E1 E1") {
        assert_eq!((seen.result.sinkings[0].ship, seen.result.points), (Ship::Carrier, 40));
        assert_eq!(seen.sunk_fleets, [0, 1]);
    }
    assert_eq!(titles(&game.finishes()), [Titles { survivor: false, top_scorer: true }; 2]);
}

#[test]
fn a_forfeited_fleet_is_water() {
    let mut game = Game::new(grid(13), [distant(), distant(), destroyer_on_b2()]);
    land(&mut game, "B2 - -");
    game.forfeit(2);
    assert_eq!(land(&mut game, "C2 B2 -")[0].result, RoundResult::default());
    assert_eq!(game.score(0), 10);
}

#[test]
fn a_game_that_nobody_wins_ends_after_twice_as_many_rounds_as_cells() {
    let mut game = Game::new(grid(5), [fleet(["A1 h"; 5]); 2]);
    while !game.is_over() {
        land(&mut game, "E5 E5");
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
