//! A fleet that is slow to find.

use broadside_rules::battleship::{Fleet, Grid, Placement, Ship};
use rand::Rng;

use super::distance::distance;

/// More would put every ship on an edge, which a person soon learns.
const DRAWS: usize = 6;

/// Each ship takes the best of a few random placements, so no two fleets are alike.
pub(super) fn lasting_fleet(grid: Grid, rng: &mut impl Rng) -> Fleet {
    let mut placed: Vec<Placement> = Vec::new();
    for ship in Ship::ALL.into_iter().rev() {
        let draws = (0..DRAWS).map(|_| Placement::random(ship, grid, rng));
        let best = draws.min_by_key(|&placement| (crowding(placement, &placed), exposure(placement, grid)));
        placed.extend(best);
    }
    Fleet::new(grid, placed).expect("one of each ship, inside the grid")
}

/// Ships that overlap share their hits, and ships that touch are found by each other's near misses.
fn crowding(placement: Placement, placed: &[Placement]) -> u32 {
    let others = placed.iter().flat_map(|other| other.cells());
    others
        .flat_map(|other| placement.cells().map(move |cell| 2_u32.saturating_sub(distance(cell, other))))
        .sum()
}

/// Good gunners try the edges last, because few placements cover them.
fn exposure(placement: Placement, grid: Grid) -> u32 {
    let inland = |position: u32| position.min(grid.side() - 1 - position).min(2);
    placement.cells().map(|cell| inland(cell.column()) + inland(cell.row())).sum()
}
