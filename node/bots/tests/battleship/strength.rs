//! Guards against a weaker bot. The bounds leave room for chance in so few games; the exact figures
//! come from `broadside arena`.

use std::collections::HashSet;

use broadside_bots::{
    Level::{self, Easy, Hard, Medium},
    battleship::deploy,
};
use broadside_rules::battleship::{Fleet, Grid, titles};

use crate::{BotTable, CLASSIC, seeded};

fn mean_shots_alone(level: Level, games: u32) -> f64 {
    let grid = Grid::for_players(2);
    let shots = (0..games.into()).map(|seed| {
        let fleet = Fleet::random(grid, &mut seeded(1000 + seed));
        BotTable::new(grid, CLASSIC, &[level], &[fleet; 2], seed).play_out().rounds()
    });
    f64::from(shots.sum::<u32>()) / f64::from(games)
}

/// In how many games the first seat is the top scorer.
fn wins(levels: &[Level], games: u64) -> usize {
    let grid = Grid::for_players(levels.len() as u32);
    let won = |&seed: &u64| {
        let mut rng = seeded(1000 + seed);
        let fleets: Vec<_> = levels.iter().map(|&level| deploy(level, grid, &mut rng)).collect();
        titles(&BotTable::new(grid, CLASSIC, levels, &fleets, seed).play_out().finishes())[0].top_scorer
    };
    (0..games).filter(won).count()
}

#[test]
fn each_level_needs_fewer_shots_than_the_last() {
    for (level, expected) in [(Easy, 93.0..97.0), (Medium, 45.0..49.0), (Hard, 39.0..40.6)] {
        let shots = mean_shots_alone(level, 1000);
        assert!(expected.contains(&shots), "{level}: {shots}");
    }
}

#[test]
fn hard_wins_most_duels_against_medium() {
    let wins = wins(&[Hard, Medium], 300);
    assert!(wins >= 216, "{wins}");
}

#[test]
fn hard_wins_most_games_against_nine_mediums() {
    let wins = wins(&[&[Hard][..], &[Medium; 9]].concat(), 20);
    assert!(wins >= 11, "{wins}");
}

#[test]
fn every_level_ends_a_game_on_the_smallest_and_largest_grids_without_a_repeated_shot() {
    for (grid, players) in [(Grid::SMALLEST, 2), (Grid::SMALLEST, 10), (Grid::LARGEST, 3)] {
        for (seed, level) in (0..9).zip(Level::ALL.into_iter().cycle()) {
            let mut rng = seeded(seed);
            let fleets: Vec<_> = (0..players).map(|_| deploy(level, grid, &mut rng)).collect();
            let mut table = BotTable::new(grid, CLASSIC, &vec![level; players], &fleets, seed);
            let mut shots = HashSet::new();
            while !table.game.is_over() {
                let shot = table.play_round()[0].salvo[0].shots().first().copied();
                assert!(shot.is_none() || shots.insert(shot), "{level} on {grid}, seed {seed}");
            }
            assert!(table.game.rounds() <= grid.side().pow(2));
        }
    }
}

#[test]
fn hard_spreads_its_ships_and_never_the_same_way_twice() {
    let mut rng = seeded(1);
    let fleets: HashSet<_> = (0..200).map(|_| deploy(Hard, Grid::for_players(2), &mut rng)).collect();
    let cells =
        |fleet: &Fleet| fleet.placements().iter().flat_map(|ship| ship.cells()).collect::<HashSet<_>>();
    assert_eq!(fleets.len(), 200);
    // Fewer than half of all random fleets have no overlap.
    assert!(fleets.iter().filter(|fleet| cells(fleet).len() == 17).count() >= 195);
}
