//! Battleship bots. A [`Bot`] learns of the game only through [`Sighting`]s, as a player does.

mod chart;
mod deployment;
mod finish;
mod hard;
mod hunt;
mod medium;
mod rival;
mod track;

use broadside_rules::battleship::{Cell, CellSet, Fleet, Grid, Sighting};
use rand::{Rng, SeedableRng, seq::IteratorRandom};
use rand_chacha::ChaCha8Rng;

pub use self::chart::Chart;
use self::medium::Medium;
use crate::Level;

/// Where a player sits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub grid: Grid,
    pub players: usize,
    /// From 0.
    pub index: usize,
}

/// The fleet that a bot of this level sails with.
pub fn deploy(level: Level, grid: Grid, rng: &mut impl Rng) -> Fleet {
    match level {
        Level::Easy | Level::Medium => Fleet::random(grid, rng),
        Level::Hard => deployment::lasting_fleet(grid, rng),
    }
}

/// One seat's gunner. The same seed and the same sightings give the same shots.
#[derive(Clone, Debug)]
pub struct Bot {
    seat: Seat,
    fired: CellSet,
    tactics: Tactics,
    rng: ChaCha8Rng,
}

#[derive(Clone, Debug)]
enum Tactics {
    Easy,
    Medium(Box<Medium>),
    Hard(Chart),
}

impl Bot {
    pub fn new(level: Level, seat: Seat, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let tactics = match level {
            Level::Easy => Tactics::Easy,
            Level::Medium => Tactics::Medium(Box::new(Medium::new(seat, &mut rng))),
            Level::Hard => Tactics::Hard(Chart::new(seat)),
        };
        Self { seat, fired: CellSet::default(), tactics, rng }
    }

    /// Takes in the next round. The shot in it need not be the one that the bot chose.
    pub fn observe(&mut self, sighting: &Sighting) {
        if let Some(shot) = sighting.salvo[self.seat.index] {
            self.fired.insert(shot);
        }
        match &mut self.tactics {
            Tactics::Easy => {}
            Tactics::Medium(medium) => medium.observe(sighting),
            Tactics::Hard(chart) => chart.observe(sighting),
        }
    }

    pub fn observe_forfeit(&mut self, seat: usize) {
        match &mut self.tactics {
            Tactics::Easy => {}
            Tactics::Medium(medium) => medium.forget_fleet(seat),
            Tactics::Hard(chart) => chart.forget_fleet(seat),
        }
    }

    /// The shot for the open round.
    pub fn aim(&mut self) -> Cell {
        let aimed = match &self.tactics {
            Tactics::Easy => None,
            Tactics::Medium(medium) => medium.aim(&self.fired, &mut self.rng),
            Tactics::Hard(chart) => hard::aim(chart, &mut self.rng),
        };
        let cells = self.seat.grid.cells();
        aimed
            .or_else(|| cells.clone().filter(|&cell| !self.fired.contains(cell)).choose(&mut self.rng))
            // Only a fleet that lies outlives a shot at every cell.
            .or_else(|| cells.choose(&mut self.rng))
            .expect("a grid has cells")
    }
}

/// How many steps along rows and columns lie between two cells.
fn distance(from: Cell, to: Cell) -> u32 {
    from.column().abs_diff(to.column()) + from.row().abs_diff(to.row())
}
