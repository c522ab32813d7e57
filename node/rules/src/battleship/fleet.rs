//! A legal fleet.

use std::fmt;

use rand::Rng;

use super::{Grid, Orientation, Placement, Ship};

/// One of each ship, all inside the grid that the fleet was made for. Ships may overlap.
///
/// `Display` gives the plain form of a fleet file. `Debug` keeps the secret.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fleet {
    placements: [Placement; 5],
}

/// Why some placements are no fleet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FleetError {
    /// This ship is not among them.
    #[error("the fleet has no {0}")]
    Missing(Ship),
    /// This ship comes twice.
    #[error("the fleet has a second {0}")]
    Doubled(Ship),
    /// A ship reaches beyond the edge.
    #[error("the {} at {} sticks out {} the {grid} grid", placement.ship, placement.cell, edge(*placement))]
    SticksOut {
        /// Where it was to lie.
        placement: Placement,
        /// The grid that is too small for that.
        grid: Grid,
    },
}

fn edge(placement: Placement) -> &'static str {
    match placement.orientation {
        Orientation::Horizontal => "to the right of",
        Orientation::Vertical => "below",
    }
}

impl Fleet {
    /// Takes the ships in any order, and stops at the first that is wrong.
    pub fn new(grid: Grid, placements: impl IntoIterator<Item = Placement>) -> Result<Self, FleetError> {
        let mut placed = [None; 5];
        for placement in placements {
            if placed[placement.ship.index()].replace(placement).is_some() {
                return Err(FleetError::Doubled(placement.ship));
            }
            if !placement.fits(grid) {
                return Err(FleetError::SticksOut { placement, grid });
            }
        }
        let [a, b, c, d, e] = Ship::ALL.map(|ship| placed[ship.index()].ok_or(FleetError::Missing(ship)));
        Ok(Self { placements: [a?, b?, c?, d?, e?] })
    }

    /// Each ship lies anywhere with equal chance, whatever the others do.
    pub fn random(grid: Grid, rng: &mut (impl Rng + ?Sized)) -> Self {
        Self { placements: Ship::ALL.map(|ship| Placement::random(ship, grid, rng)) }
    }

    /// Carrier first.
    pub fn placements(&self) -> [Placement; 5] {
        self.placements
    }

    /// Whether every ship lies inside this grid too.
    pub fn fits(&self, grid: Grid) -> bool {
        self.placements.iter().all(|placement| placement.fits(grid))
    }
}

impl fmt::Display for Fleet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.placements.iter().try_for_each(|placement| writeln!(formatter, "{placement}"))
    }
}

impl fmt::Debug for Fleet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Fleet").finish_non_exhaustive()
    }
}
