//! The way most people play: hunt on a checkerboard, then finish the ship off.

use broadside_rules::battleship::{Cell, CellSet, Outcome, Placement, ShipSet, Sighting, Victim};
use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{distance::distance, seat::Seat};

/// It pays no attention to the others' shots.
#[derive(Clone, Debug)]
pub(super) struct Medium {
    seat: Seat,
    /// Which half of the checkerboard it hunts on: 0 or 1.
    colour: u32,
    misses: CellSet,
    too_late: CellSet,
    /// Oldest first.
    wounded: Vec<Wounded>,
    /// What its sonar has covered, and where that found something.
    swept: CellSet,
    contacts: Vec<Cell>,
    /// These fleets do not answer, so it could not tell a hit on them from a miss.
    in_fog: Vec<usize>,
    /// Its own ships that have been hit.
    pub(super) burning: ShipSet,
}

/// A ship that it has hit and that is still afloat.
#[derive(Clone, Debug)]
struct Wounded {
    victim: Victim,
    hits: CellSet,
    /// The placements that cover all of the hits.
    placements: Vec<Placement>,
}

impl Medium {
    pub(super) fn new(seat: Seat, rng: &mut impl Rng) -> Self {
        let colour = rng.random_range(0..2);
        let (misses, too_late, swept) = Default::default();
        Self {
            seat,
            colour,
            misses,
            too_late,
            wounded: Vec::new(),
            swept,
            contacts: Vec::new(),
            in_fog: Vec::new(),
            burning: ShipSet::EMPTY,
        }
    }

    pub(super) fn observe(&mut self, sighting: &Sighting) {
        let own = sighting.salvo[self.seat.index];
        own.sonar().iter().flat_map(|sonar| sonar.cells()).for_each(|cell| self.swept.insert(cell));
        self.in_fog.clone_from(&sighting.in_fog);
        self.contacts.extend(&sighting.result.contacts);
        sighting.damage.iter().for_each(|damage| self.burning.insert(damage.ship));
        for (&shot, result) in own.shots().iter().zip(&sighting.result.shots) {
            match result.outcome {
                Outcome::Hit => result.victims.iter().for_each(|&victim| self.wound(victim, shot)),
                Outcome::TooLate => self.too_late.insert(shot),
                Outcome::Miss => self.misses.insert(shot),
            }
        }
        for sinking in &sighting.result.sinkings {
            self.wounded
                .retain(|wounded| wounded.victim != Victim { seat: sinking.seat, ship: sinking.ship });
        }
    }

    pub(super) fn forget_fleet(&mut self, seat: usize) {
        self.wounded.retain(|wounded| wounded.victim.seat != seat);
    }

    pub(super) fn aim(&self, fired: &CellSet, picked: &[Cell], rng: &mut impl Rng) -> Option<Cell> {
        let is_new = |cell: &Cell| !fired.contains(*cell) && !picked.contains(cell);
        let checkerboard =
            self.seat.grid.cells().filter(|&cell| (cell.column() + cell.row()) % 2 == self.colour);
        let mut in_sight = self.wounded.iter().filter(|wounded| !self.in_fog.contains(&wounded.victim.seat));
        (in_sight.find_map(|wounded| self.finish_off(wounded, fired, picked, rng)))
            .or_else(|| self.contacts.iter().copied().filter(is_new).choose(rng))
            .or_else(|| checkerboard.filter(|cell| is_new(cell) && !self.swept.contains(*cell)).choose(rng))
    }

    fn wound(&mut self, victim: Victim, shot: Cell) {
        let covers = |placement: &Placement| placement.offset_of(shot).is_some();
        if let Some(wounded) = self.wounded.iter_mut().find(|wounded| wounded.victim == victim) {
            wounded.hits.insert(shot);
            wounded.placements.retain(covers);
        } else {
            let placements = Placement::all(victim.ship, self.seat.grid).filter(covers).collect();
            self.wounded.push(Wounded { victim, hits: CellSet::from_iter([shot]), placements });
        }
    }

    fn finish_off(
        &self,
        wounded: &Wounded,
        fired: &CellSet,
        picked: &[Cell],
        rng: &mut impl Rng,
    ) -> Option<Cell> {
        let mut next_cells = |may_cover: &dyn Fn(Cell) -> bool| {
            let mut cells = Vec::new();
            for placement in wounded.placements.iter().filter(|placement| placement.cells().all(may_cover)) {
                let borders_shot =
                    |cell| placement.cells().any(|other| fired.contains(other) && distance(cell, other) == 1);
                cells.extend(placement.cells().filter(|&cell| !fired.contains(cell) && borders_shot(cell)));
            }
            cells.retain(|cell| !picked.contains(cell));
            cells.sort_unstable();
            cells.dedup();
            cells.choose(rng).copied()
        };
        next_cells(&|cell| {
            !fired.contains(cell) || wounded.hits.contains(cell) || self.too_late.contains(cell)
        })
        // A hit on another ship can hide a "too late" on this one.
        .or_else(|| next_cells(&|cell| !self.misses.contains(cell)))
    }
}
