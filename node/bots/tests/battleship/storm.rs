//! The bots in a storm, and the shape of its games. `GAMES=2000` with `--nocapture` gives the manual's figures.

use broadside_bots::{
    Level::{self, Easy, Hard, Medium},
    battleship::{Chart, Seat, deploy},
};
use broadside_rules::battleship::{Action, Fleet, Game, GameOptions, Grid, titles};

use crate::{BotTable, cell, seeded};

const STORM: GameOptions = GameOptions::STORM;

fn games(usually: u64) -> u64 {
    std::env::var("GAMES").map_or(usually, |games| games.parse().unwrap())
}

fn table(levels: &[Level], seed: u64) -> BotTable {
    let (grid, mut rng) = (STORM.usual_grid(levels.len() as u32), seeded(1000 + seed));
    let fleets: Vec<_> = levels.iter().map(|&level| deploy(level, grid, &mut rng)).collect();
    BotTable::new(grid, STORM, levels, &fleets, seed)
}

fn share_of_wins(levels: &[Level], games: u64) -> f64 {
    let wins = (0..games).filter(|&seed| titles(&table(levels, seed).play_out().finishes())[0].top_scorer);
    wins.count() as f64 / games as f64
}

#[test]
fn a_storm_builds_to_its_end() {
    for players in [6, 10] {
        let (games, mut points, mut last_wave, mut leaders, mut lower_half) = (games(300), 0, 0, 0, 0);
        for seed in 0..games {
            let mut table = table(&vec![Medium; players], seed);
            let mut scores_after = |rounds| {
                while table.game.rounds() < rounds && !table.game.is_over() {
                    table.play_round();
                }
                Vec::from_iter((0..players).map(|seat| table.game.score(seat)))
            };
            let [half, before_last, end] = [6, 8, 12].map(&mut scores_after);
            points += end.iter().sum::<u32>();
            last_wave += end.iter().sum::<u32>() - before_last.iter().sum::<u32>();
            let winner = (0..players).max_by_key(|&seat| end[seat]).unwrap();
            let ahead = half.iter().filter(|&&score| score > half[winner]).count();
            leaders += u64::from(ahead == 0);
            lower_half += u64::from(ahead >= players / 2);
        }
        let last_wave = f64::from(last_wave) / f64::from(points);
        let [leaders, lower_half] = [leaders, lower_half].map(|count| count as f64 / games as f64);
        println!("{players}: last wave {last_wave:.3}, leader {leaders:.3}, lower half {lower_half:.3}");
        assert!(last_wave >= 0.3 && leaders <= 0.45 && lower_half >= 0.12);
    }
}

#[test]
fn hard_wins_most_storms() {
    let duels = share_of_wins(&[Hard, Medium], games(300));
    let tables = share_of_wins(&[&[Hard][..], &[Medium; 9]].concat(), games(60));
    println!("duels {duels:.3}, against nine {tables:.3}");
    assert!(duels >= 0.75 && tables >= 0.5);
}

#[test]
fn every_level_uses_every_weapon_that_it_keeps() {
    for (seed, level) in (0..30).zip([Easy, Medium, Hard].into_iter().cycle()) {
        let grid = Grid::LARGEST;
        let fleets = [(); 2].map(|()| Fleet::random(grid, &mut seeded(seed)));
        let game = BotTable::new(grid, STORM, &[level], &fleets, seed).play_out();
        assert!(game.turn(0).weapons.iter().count() <= usize::from(level != Hard), "{level}, seed {seed}");
    }
}

/// Seat 1 has a destroyer on B2 and C2. All else lies in the last row.
fn heat_after(rounds: &[[&str; 3]]) -> impl Fn(&str) -> f32 + use<> {
    let grid = Grid::for_players(3);
    let plain = |destroyer| {
        format!("carrier A13 h\nbattleship A13 h\ncruiser A13 h\nsubmarine A13 h\ndestroyer {destroyer} h\n")
    };
    let mut game =
        Game::new(grid, STORM, ["A13", "B2", "A13"].map(|at| Fleet::from_plain(&plain(at), grid).unwrap()));
    let mut chart = Chart::new(Seat { grid, players: 3, index: 0 }, STORM);
    for texts in rounds {
        let salvo = [0, 1, 2].map(|seat| Action::from_log(texts[seat], grid, game.turn(seat)));
        chart.observe(&game.land(&salvo)[0]);
    }
    let heat = chart.heat_map();
    move |at| heat[grid.index_of(cell(at))]
}

#[test]
fn the_chart_reads_its_sonar() {
    let heat = heat_after(&[["sonar A1", "", ""]]);
    assert!(heat("B2") > 0.9 && heat("C2") > 0.9 && heat("D2") == 0.0);
}

#[test]
fn a_wreck_explains_the_shots_round_it() {
    let near = [["", "", "B2"], ["", "", "B3"]];
    let (before, after) = (heat_after(&near), heat_after(&[near[0], near[1], ["", "", "C2"]]));
    assert!(
        before("B4") > 1.5 * before("H7") && after("B4") < after("H7"),
        "{} {}",
        before("B4"),
        after("B4")
    );
}
