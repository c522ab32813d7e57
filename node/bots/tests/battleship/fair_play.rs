//! A bot knows only what its seat is told, and copes when that is false.

use broadside_bots::{
    Level,
    battleship::{Bot, Seat},
};
use broadside_rules::battleship::{
    Arsenal, Fleet, Grid, Placement, Report, RoundResult, ShipSet, ShotReport, Sighting,
};
use rand::{RngExt, seq::IteratorRandom};

use crate::{BotTable, CLASSIC, seeded, volley};

const ROUNDS: usize = 15;

fn first_salvos(level: Level, grid: Grid, fleets: &[Fleet], seed: u64) -> Vec<Sighting> {
    let mut table = BotTable::new(grid, CLASSIC, &[level, Level::Medium, Level::Medium], fleets, seed);
    (0..ROUNDS).map(|_| table.play_round().swap_remove(0)).collect()
}

/// Every ship that no shot has touched moves to another place that none has touched.
#[test]
fn no_shot_changes_when_only_hidden_ships_move() {
    let grid = Grid::for_players(3);
    for (seed, level) in (0..30).zip(Level::ALL.into_iter().cycle()) {
        let mut rng = seeded(seed);
        let fleets = [(); 3].map(|()| Fleet::random(grid, &mut rng));
        let seen = first_salvos(level, grid, &fleets, seed);

        let shots: Vec<_> =
            seen.iter().flat_map(|round| &round.salvo).flat_map(|action| action.shots()).collect();
        let untouched = |ship: &Placement| ship.cells().all(|cell| !shots.contains(&cell));
        let mut hide_elsewhere = |ship: Placement| match untouched(&ship) {
            true => Placement::all(ship.ship, grid).filter(untouched).choose(&mut rng).unwrap(),
            false => ship,
        };
        let moved =
            fleets.map(|fleet| Fleet::new(grid, fleet.placements().map(&mut hide_elsewhere)).unwrap());
        assert_ne!(moved[1..], fleets[1..]);
        assert_eq!(first_salvos(level, grid, &moved, seed), seen, "{level}, seed {seed}");
    }
}

#[test]
fn reports_that_no_fleet_could_give_still_get_a_shot_on_the_grid() {
    let grid = Grid::new(7).unwrap();
    for (seed, level) in (0..150).zip(Level::ALL.into_iter().cycle()) {
        let mut rng = seeded(seed);
        let players = rng.random_range(2..=4);
        let mut bot = Bot::new(level, Seat { grid, players, index: 0 }, CLASSIC, seed);
        for round in 1..=CLASSIC.max_rounds(grid) {
            let own = bot.aim(CLASSIC.turn(round, Arsenal::default()));
            assert!(grid.contains(own.shots()[0]));
            let others = (1..players).map(|_| volley(grid.cells().choose(&mut rng)));
            let salvo = [own].into_iter().chain(others).collect();
            let mut lie = || {
                let hits = ShipSet::from_bits(rng.random::<u8>() & rng.random::<u8>()).unwrap_or_default();
                let shots = [ShotReport { hits, too_late: rng.random() }; 9];
                Report { shots, sunk: [(); 5].map(|()| rng.random_ratio(1, 100).then_some(30)), contacts: 0 }
            };
            let result = RoundResult::from_reports(own, 1, (1..players).map(|seat| (seat, lie())));
            bot.observe(&Sighting { salvo, result, ..Sighting::default() });
        }
    }
}
