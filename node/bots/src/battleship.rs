//! Battleship bots. A [`Bot`] learns of the game only through [`Sighting`]s, as a player does.

mod chart;
mod deployment;
mod distance;
mod finish;
mod hard;
mod hard_weapons;
mod hunt;
mod medium;
mod plain_weapons;
mod rival;
mod seat;
mod track;

use broadside_rules::battleship::{
    Action, Cell, CellSet, Fleet, GameOptions, Grid, ShipSet, Sighting, Turn, Volley,
};
use rand::{Rng, SeedableRng, seq::IteratorRandom};
use rand_chacha::ChaCha8Rng;

pub use self::{chart::Chart, seat::Seat};
use self::{medium::Medium, plain_weapons::WeaponPlan};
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
    fired: CellSet,
    tactics: Tactics,
    rng: ChaCha8Rng,
}

#[derive(Clone, Debug)]
enum Tactics {
    Easy(WeaponPlan),
    Medium(WeaponPlan, Box<Medium>),
    Hard(Chart),
}

impl Bot {
    /// It plays on as a ghost for as long as it is asked to aim.
    pub fn new(level: Level, seat: Seat, options: GameOptions, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let tactics = match level {
            Level::Easy => Tactics::Easy(WeaponPlan::draw(options, seat.grid, &mut rng)),
            Level::Medium => Tactics::Medium(
                WeaponPlan::draw(options, seat.grid, &mut rng),
                Box::new(Medium::new(seat, &mut rng)),
            ),
            Level::Hard => Tactics::Hard(Chart::new(seat, options)),
        };
        Self { seat, fired: CellSet::default(), tactics, rng }
    }

    /// Takes in the next round. The seat's action in it need not be the one that the bot chose.
    pub fn observe(&mut self, sighting: &Sighting) {
        sighting.salvo[self.seat.index].shots().iter().for_each(|&shot| self.fired.insert(shot));
        match &mut self.tactics {
            Tactics::Easy(_) => {}
            Tactics::Medium(_, medium) => medium.observe(sighting),
            Tactics::Hard(chart) => chart.observe(sighting),
        }
    }

    /// That seat's fleet is water from now on.
    pub fn observe_forfeit(&mut self, seat: usize) {
        match &mut self.tactics {
            Tactics::Easy(_) => {}
            Tactics::Medium(_, medium) => medium.forget_fleet(seat),
            Tactics::Hard(chart) => chart.forget_fleet(seat),
        }
    }

    /// A weapon, or as many shots as the turn allows.
    pub fn aim(&mut self, turn: Turn) -> Action {
        let volley = (0..turn.shots).fold(Volley::EMPTY, |volley, _| {
            volley.and(self.next_shot(&volley), turn.shots).expect("a further cell, within the limit")
        });
        let mut plainly = |plan: &WeaponPlan, burning| {
            plain_weapons::aim(plan.due(turn, burning)?, self.seat.grid, &volley, &self.fired, &mut self.rng)
        };
        let weapon = match &self.tactics {
            Tactics::Easy(plan) => plainly(plan, ShipSet::EMPTY),
            Tactics::Medium(plan, medium) => plainly(plan, medium.burning),
            Tactics::Hard(chart) => hard_weapons::choose(chart, turn, &volley),
        };
        weapon.map_or(Action::Volley(volley), Action::Weapon)
    }

    /// A cell other than those that are picked for this round already.
    fn next_shot(&mut self, picked: &[Cell]) -> Cell {
        let aimed = match &self.tactics {
            Tactics::Easy(_) => None,
            Tactics::Medium(_, medium) => medium.aim(&self.fired, picked, &mut self.rng),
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
