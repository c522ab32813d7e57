//! The search for the ships of the last opposing fleet that have not been hit yet.
//!
//! The likeliest cell is not the best one. The game lasts until the last ship is found, so a shot
//! should also leave few gaps for later shots to fill. The constants were tuned on simulated games.

use broadside_rules::battleship::{Cell, Grid};

use super::{chart::Chart, track::Track};

/// A placement that no other good shot would cover counts for more, by up to this much.
const NEGLECT: f32 = 0.45;
/// A cell that is among a ship's very best counts for more, by up to this much.
const FOCUS: f32 = 0.2;
/// For the cells of the destroyer's checkerboard. It halves with each further cell of a ship.
const LATTICE_BONUS: f32 = 0.4;

/// How much a shot at each cell, row by row, does for the search.
pub(super) fn promise(chart: &Chart) -> Vec<f32> {
    let grid = chart.seat().grid;
    let mut promise = vec![0.0; grid.cells().count()];
    let mut shortest = None;
    for (track, scale) in chart.scaled_tracks().filter(|(track, _)| !track.found) {
        let heat = track.heat();
        let afloat = scale * track.chance_afloat();
        add_ship(&mut promise, grid, track, &heat, afloat);
        if afloat > 0.5 {
            shortest = Some((track.ship.length(), heat));
        }
    }
    if let Some((length, heat)) = shortest {
        let lattice = Lattice::best(grid, length, &heat);
        let bonus = LATTICE_BONUS / (1 << (length - 2)) as f32;
        for cell in grid.cells().filter(|&cell| lattice.contains(cell)) {
            promise[grid.index_of(cell)] *= 1.0 + bonus;
        }
    }
    promise
}

/// Heat counts relative to the ship's best cell, so that small ships matter as much as large ones.
fn add_ship(promise: &mut [f32], grid: Grid, track: &Track, heat: &[f32], afloat: f32) {
    let peak = heat.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    for (candidate, chance) in track.afloat() {
        let indexes = || candidate.intact_cells().map(|cell| grid.index_of(cell));
        let sum: f32 = indexes().map(|index| heat[index]).sum();
        let others = (candidate.intact.count_ones() - 1).max(1) as f32;
        for index in indexes() {
            let (here, elsewhere) = (heat[index] / peak, (sum - heat[index]) / others / peak);
            promise[index] += afloat * chance / peak * (1.0 - NEGLECT * elsewhere + FOCUS * here);
        }
    }
}

/// Every so many diagonals: the fewest cells that a ship of that length cannot slip between.
#[derive(Clone, Copy, Debug)]
struct Lattice {
    length: u32,
    slope: u32,
    offset: u32,
}

impl Lattice {
    /// The one that holds the most of the ship's good cells.
    fn best(grid: Grid, length: u32, heat: &[f32]) -> Self {
        let mut best = (Self { length, slope: 1, offset: 0 }, 0.0);
        for slope in [1, length - 1] {
            let mut sums = vec![0.0; length as usize];
            for (cell, heat) in grid.cells().zip(heat) {
                sums[diagonal(cell, slope, length) as usize] += heat * heat;
            }
            for (offset, sum) in (0..).zip(sums) {
                if sum > best.1 {
                    best = (Self { length, slope, offset }, sum);
                }
            }
        }
        best.0
    }

    fn contains(self, cell: Cell) -> bool {
        diagonal(cell, self.slope, self.length) == self.offset
    }
}

fn diagonal(cell: Cell, slope: u32, length: u32) -> u32 {
    (cell.column() + slope * cell.row()) % length
}
