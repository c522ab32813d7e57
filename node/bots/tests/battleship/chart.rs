//! What the hard bot infers, as the heat map shows it.

use broadside_bots::{
    Level,
    battleship::{Chart, Seat},
};
use broadside_rules::battleship::{Fleet, Game, Grid};

use crate::{BotTable, CLASSIC, cell, seeded, volley};

/// Seat 0's chart, at a table of three on 13 x 13.
struct ChartCase {
    game: Game,
    chart: Chart,
}

impl ChartCase {
    /// Seat 2's carrier lies from E5 to I5, and every other ship in the last row.
    fn new() -> Self {
        let grid = Grid::for_players(3);
        let fleet = |carrier: &str| {
            let plain = format!(
                "carrier {carrier} h\nbattleship A13 h\ncruiser A13 h\nsubmarine A13 h\ndestroyer A13 h\n"
            );
            Fleet::from_plain(&plain, grid).unwrap()
        };
        let game = Game::new(grid, CLASSIC, ["A13", "A13", "E5"].map(fleet));
        Self { game, chart: Chart::new(Seat { grid, players: 3, index: 0 }, CLASSIC) }
    }

    /// Rounds such as "B2 - C2", where a dash passes.
    fn after(rounds: &[&str]) -> Self {
        let mut scene = Self::new();
        for picks in rounds {
            let picks: Vec<_> =
                picks.split(' ').map(|pick| volley((pick != "-").then(|| cell(pick)))).collect();
            scene.chart.observe(&scene.game.land(&picks)[0]);
        }
        scene
    }

    fn heat(&self, at: &str) -> f32 {
        self.chart.heat_map()[Grid::for_players(3).index_of(cell(at))]
    }

    fn total(&self) -> f32 {
        self.chart.heat_map().iter().sum()
    }
}

#[test]
fn at_first_the_heat_is_17_cells_for_each_opposing_fleet() {
    let mut scene = ChartCase::new();
    assert!((scene.total() - 34.0).abs() < 0.01);
    // A ship covers a corner in 2 ways, out of 26 x (14 - its length).
    let corner = 2.0 * (1.0 / 9.0 + 1.0 / 10.0 + 2.0 / 11.0 + 1.0 / 12.0) / 13.0;
    assert!((scene.heat("A1") - corner).abs() < 1e-5);
    scene.chart.forget_fleet(1);
    assert!((scene.total() - 17.0).abs() < 0.01);
}

#[test]
fn a_cell_that_a_rival_fired_at_can_be_fresh_only_on_that_rival() {
    let untouched = ChartCase::new().heat("K9");
    assert!((ChartCase::after(&["- K9 -"]).heat("K9") - untouched / 2.0).abs() < 1e-5);
    assert_eq!(ChartCase::after(&["- K9 K9"]).heat("K9"), 0.0);
    assert_eq!(ChartCase::after(&["K9 - -"]).heat("K9"), 0.0);
}

#[test]
fn a_hit_and_the_misses_round_it_pin_a_ship_down() {
    let scene = ChartCase::after(&["E5 - -", "D5 - -", "F5 - -"]);
    assert!(["G5", "H5", "I5"].iter().all(|at| scene.heat(at) >= 1.0));
    assert!(scene.heat("J5") < 0.5);
}

#[test]
fn too_late_gives_a_ship_away() {
    assert!(ChartCase::after(&["- G5 -", "G5 - -"]).heat("H5") > 1.5 * ChartCase::new().heat("H5"));
}

#[test]
fn a_rival_who_fires_along_a_line_has_found_a_ship() {
    assert!(ChartCase::after(&["- E5 -", "- F5 -", "- G5 -"]).heat("H5") > 1.5 * ChartCase::new().heat("H5"));
}

#[test]
fn a_rival_who_fires_along_our_own_ship_has_not() {
    assert!(ChartCase::after(&["- A13 -", "- B13 -"]).heat("C13") < 1.2 * ChartCase::new().heat("C13"));
}

#[test]
fn a_rival_who_turns_away_has_found_water() {
    assert!(ChartCase::after(&["- K9 -", "- B2 -"]).heat("J9") < ChartCase::after(&["- K9 -"]).heat("J9"));
}

/// Whatever the rivals do, the evidence never rules out the truth.
#[test]
fn every_hit_lands_on_a_cell_with_heat() {
    let grid = Grid::new(8).unwrap();
    let levels = [Level::Easy, Level::Easy, Level::Medium, Level::Hard];
    for seed in 0..100 {
        let mut rng = seeded(seed);
        let mut table =
            BotTable::new(grid, CLASSIC, &levels, &levels.map(|_| Fleet::random(grid, &mut rng)), seed);
        let mut chart = Chart::new(Seat { grid, players: 4, index: 0 }, CLASSIC);
        while !table.game.is_over() {
            let heat = chart.heat_map();
            assert!(heat.iter().all(|heat| (0.0..=15.01).contains(heat)), "seed {seed}");
            let sightings = table.play_round();
            for hit in sightings[1..].iter().flat_map(|owner| &owner.damage) {
                assert!(heat[grid.index_of(hit.cell)] > 0.0, "seed {seed}: {hit:?}");
            }
            chart.observe(&sightings[0]);
        }
    }
}
