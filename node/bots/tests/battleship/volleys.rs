//! The bots with several shots a round, and under party rules.

use broadside_bots::{
    Level::{self, Hard, Medium},
    battleship::{Bot, Chart, Seat, deploy},
};
use broadside_rules::battleship::{Action, Arsenal, Fleet, Game, GameOptions, Grid, titles};

use crate::{BotTable, cell, seeded, volley};

const PARTY: GameOptions = GameOptions::PARTY;

fn play(levels: &[Level], grid: Grid, options: GameOptions, seed: u64) -> Game {
    let mut rng = seeded(1000 + seed);
    let fleets: Vec<_> = levels.iter().map(|&level| deploy(level, grid, &mut rng)).collect();
    BotTable::new(grid, options, levels, &fleets, seed).play_out()
}

fn median_rounds(players: u32, grid: Grid, options: GameOptions, games: u64) -> u32 {
    let levels = vec![Medium; players as usize];
    let mut rounds: Vec<_> = (0..games).map(|seed| play(&levels, grid, options, seed).rounds()).collect();
    rounds.sort_unstable();
    rounds[rounds.len() / 2]
}

fn party_wins(levels: &[Level], games: u64) -> usize {
    let grid = PARTY.usual_grid(levels.len() as u32);
    (0..games).filter(|&seed| titles(&play(levels, grid, PARTY, seed).finishes())[0].top_scorer).count()
}

#[test]
fn every_level_plays_every_number_of_shots_to_the_end() {
    for (rules, shots) in
        [GameOptions::CLASSIC, PARTY].into_iter().flat_map(|rules| (1..=5).map(move |n| (rules, n)))
    {
        for (level, players) in Level::ALL.into_iter().flat_map(|level| [2, 3, 10].map(|n| (level, n))) {
            let game =
                play(&vec![level; players], Grid::SMALLEST, rules.with_shots(shots).unwrap(), shots.into());
            assert!(game.rounds() <= 25_u32.div_ceil(shots), "{players} {level} with {shots} shots");
        }
    }
}

#[test]
fn a_party_game_is_short_at_every_table() {
    for players in 2..=10 {
        let rounds = median_rounds(players, PARTY.usual_grid(players), PARTY, 41);
        assert!(rounds <= 28, "{players} players: {rounds}");
    }
}

#[test]
fn the_estimate_of_the_rounds_is_within_a_quarter() {
    for (rules, shots, players) in [
        (GameOptions::CLASSIC, 1, 2),
        (GameOptions::CLASSIC, 1, 6),
        (GameOptions::CLASSIC, 4, 10),
        (PARTY, 2, 2),
        (PARTY, 2, 10),
        (PARTY, 5, 5),
    ] {
        let options = rules.with_shots(shots).unwrap();
        for grid in [options.usual_grid(players), Grid::quick_for_players(players)] {
            let (estimate, median) =
                (options.estimated_rounds(players, grid), median_rounds(players, grid, options, 41));
            assert!(
                estimate.abs_diff(median) <= median.div_ceil(4),
                "{options:?}, {players} on {grid}: {estimate} for {median}"
            );
        }
    }
}

#[test]
fn hard_wins_most_party_games_against_medium() {
    let (duels, tables) =
        (party_wins(&[Hard, Medium], 300), party_wins(&[&[Hard][..], &[Medium; 9]].concat(), 40));
    assert!(duels >= 234 && tables >= 24, "{duels} and {tables}");
}

#[test]
fn the_chart_drops_a_ship_whose_sinking_is_public() {
    let grid = Grid::for_players(3);
    let plain = "carrier A13 h\nbattleship A13 h\ncruiser A13 h\nsubmarine A13 h\ndestroyer B2 h\n";
    let fleets = [Fleet::from_plain(plain, grid).unwrap(); 3];
    let heat_left = |options| {
        let mut chart = Chart::new(Seat { grid, players: 3, index: 0 }, options);
        let salvo = [Action::PASS, volley([cell("B2"), cell("C2")]), Action::PASS];
        chart.observe(&Game::new(grid, options, fleets).land(&salvo)[0]);
        chart.heat_map().iter().sum::<f32>()
    };
    let gone = heat_left(GameOptions::CLASSIC.with_shots(2).unwrap()) - heat_left(PARTY);
    assert!((gone - 2.0).abs() < 0.1, "{gone}");
}

/// The two likeliest cells of an empty grid lie side by side, and would mostly find the same ships.
#[test]
fn hard_spreads_a_volley_that_searches() {
    let seat = Seat { grid: Grid::for_players(2), players: 2, index: 0 };
    for seed in 0..20 {
        let volley = Bot::new(Hard, seat, PARTY, seed).aim(PARTY.turn(1, Arsenal::default())).shots();
        assert!(volley[0].row() != volley[1].row() && volley[0].column() != volley[1].column(), "{volley}");
    }
}
