//! The strongest bot's choice of a shot.
//!
//! While several fleets are afloat, others may take any point first, so it fires for the most
//! points now. Against the last fleet all points are its own, so it fires for the fewest shots.

use broadside_rules::battleship::{Cell, HIT_POINTS, SINKING_BONUS};
use rand::{Rng, seq::IteratorRandom};

use super::{
    Chart, finish, hunt,
    track::{Candidate, Track},
};

/// How much of a ship's bonus a hit is worth, by the number of cells that it leaves undamaged.
const BONUS_PROSPECTS: [f32; 5] = [1.0, 0.3, 0.15, 0.1, 0.075];
/// A miss on the best cell for the search saves this much of a later shot.
const SEARCH_CREDIT: f32 = 0.9;
/// Of probes that cost about the same, the likelier hit goes first: its sure hits search for free.
const HASTE: f32 = 0.05;
const SURE: f32 = 0.999;
/// Cells whose worth differs by less are equally good.
const TOLERANCE: f32 = 1e-5;

/// `None` when no ship can be anywhere, which takes a false report.
pub(super) fn aim(chart: &Chart, rng: &mut impl Rng) -> Option<Cell> {
    let cells = chart.seat().grid.cells();
    let worths: Vec<(Cell, f32)> = if chart.fleets().count() > 1 {
        cells.zip(chart.expected(points)).collect()
    } else if let Some(worths) = finishing_shots(chart) {
        worths
    } else {
        cells.zip(hunt::promise(chart)).collect()
    };
    let most = worths.iter().map(|&(_, worth)| worth).fold(0.0, f32::max);
    let best = worths.iter().filter(|&&(_, worth)| worth > most * (1.0 - TOLERANCE));
    best.choose(rng).map(|&(cell, _)| cell)
}

fn points(_: &Track, candidate: &Candidate) -> f32 {
    let prospect = BONUS_PROSPECTS[candidate.intact.count_ones() as usize - 1];
    HIT_POINTS as f32 + SINKING_BONUS as f32 * prospect
}

/// The shots at a ship that has been found, if there is one, each with a worth above 0.
fn finishing_shots(chart: &Chart) -> Option<Vec<(Cell, f32)>> {
    let grid = chart.seat().grid;
    let found = chart.fleets().flatten().filter(|track| track.found);
    let best_known = found.min_by_key(|track| track.afloat().count())?;
    let hits = chart.expected(|track, _| f32::from(track.found));
    let sure: Vec<_> = grid.cells().zip(hits.iter().copied()).filter(|&(_, hits)| hits > SURE).collect();
    if !sure.is_empty() {
        return Some(sure);
    }
    let promise = hunt::promise(chart);
    let most = promise.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    let costs = finish::costs(best_known, |cell| 1.0 - SEARCH_CREDIT * promise[grid.index_of(cell)] / most);
    let worth = |cell, cost: f32| (HASTE * hits[grid.index_of(cell)] - cost).exp();
    Some(costs.into_iter().map(|(cell, cost)| (cell, worth(cell, cost))).collect())
}
