//! Battleship bots. A [`Bot`] learns of the game only through [`Sighting`]s, as a player does.

mod chart;
mod deployment;
mod distance;
mod finish;
mod hard;
mod hunt;
mod medium;
mod rival;
mod seat;
mod track;

use broadside_rules::battleship::{Cell, CellSet, Fleet, GameOptions, Grid, Sighting, Volley};
use rand::{Rng, SeedableRng, seq::IteratorRandom};
use rand_chacha::ChaCha8Rng;

use self::medium::Medium;
pub use self::{chart::Chart, seat::Seat};
use crate::Level;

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
    options: GameOptions,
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
    /// It plays on as a ghost for as long as it is asked to aim.
    pub fn new(level: Level, seat: Seat, options: GameOptions, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let tactics = match level {
            Level::Easy => Tactics::Easy,
            Level::Medium => Tactics::Medium(Box::new(Medium::new(seat, &mut rng))),
            Level::Hard => Tactics::Hard(Chart::new(seat, options)),
        };
        Self { seat, options, fired: CellSet::default(), tactics, rng }
    }

    /// Takes in the next round. The seat's volley in it need not be the one that the bot chose.
    pub fn observe(&mut self, sighting: &Sighting) {
        sighting.salvo[self.seat.index].iter().for_each(|&shot| self.fired.insert(shot));
        match &mut self.tactics {
            Tactics::Easy => {}
            Tactics::Medium(medium) => medium.observe(sighting),
            Tactics::Hard(chart) => chart.observe(sighting),
        }
    }

    /// That seat's fleet is water from now on.
    pub fn observe_forfeit(&mut self, seat: usize) {
        match &mut self.tactics {
            Tactics::Easy => {}
            Tactics::Medium(medium) => medium.forget_fleet(seat),
            Tactics::Hard(chart) => chart.forget_fleet(seat),
        }
    }

    /// As many shots for the open round as the game allows.
    pub fn aim(&mut self) -> Volley {
        (0..self.options.shots()).fold(Volley::PASS, |volley, _| {
            volley.and(self.next_shot(&volley), self.options).expect("a further cell, within the limit")
        })
    }

    /// A cell other than those that are picked for this round already.
    fn next_shot(&mut self, picked: &[Cell]) -> Cell {
        let aimed = match &self.tactics {
            Tactics::Easy => None,
            Tactics::Medium(medium) => medium.aim(&self.fired, picked, &mut self.rng),
            Tactics::Hard(chart) => hard::aim(chart, picked, &mut self.rng),
        };
        let cells = self.seat.grid.cells().filter(|cell| !picked.contains(cell));
        aimed
            .or_else(|| cells.clone().filter(|&cell| !self.fired.contains(cell)).choose(&mut self.rng))
            // Fewer cells are untried than a volley has shots, or a fleet has lied.
            .or_else(|| cells.choose(&mut self.rng))
            .expect("a grid has more cells than a volley")
    }
}
