//! The strongest bot's choice of a shot.
//!
//! While several fleets are afloat, others may take any point first, so it fires for the most
//! points now. Against the last fleet all points are its own, so it fires for the fewest shots.
//! Each shot of a volley is chosen for what it adds to those before it.

use broadside_rules::battleship::{Cell, HIT_POINTS, SINKING_BONUS};
use rand::{Rng, seq::IteratorRandom};

use super::{
    chart::Chart,
    finish, hunt,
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

/// The shot that goes best with those picked for this round. `None` when no other cell can be a hit.
pub(super) fn aim(chart: &Chart, picked: &[Cell], rng: &mut impl Rng) -> Option<Cell> {
    let cells = chart.seat().grid.cells();
    let ahead = chart.expecting(picked);
    let worths: Vec<(Cell, f32)> = if chart.is_contested() {
        cells.zip(ahead.expected(points)).collect()
    } else if let Some(worths) = finishing_shots(&ahead, |track| awaits_answer(chart, track, picked)) {
        worths
    } else if chart.fleets().flatten().any(|track| !track.found) {
        cells.zip(hunt::promise(&ahead)).collect()
    } else {
        cells.zip(ahead.expected(points)).collect()
    };
    let most = worths.iter().map(|&(_, worth)| worth).fold(0.0, f32::max);
    let best = worths.iter().filter(|&&(_, worth)| worth > most * (1.0 - TOLERANCE));
    best.choose(rng).map(|&(cell, _)| cell)
}

pub(super) fn points(_: &Track, candidate: &Candidate) -> f32 {
    let prospect = BONUS_PROSPECTS[candidate.intact.count_ones() as usize - 1];
    HIT_POINTS as f32 + SINKING_BONUS as f32 * prospect
}

/// One of the picked shots may or may not hit the ship, so a further probe might be wasted.
fn awaits_answer(chart: &Chart, ship: &Track, picked: &[Cell]) -> bool {
    let before = chart.fleets().flatten().filter(|track| track.ship == ship.ship);
    let mut chances = before.flat_map(|track| picked.iter().map(|&shot| track.chance_over(shot, |_| true)));
    chances.any(|chance| chance > 0.0 && chance < SURE)
}

/// The shots at a ship that has been found, if there are any, each with a worth above 0.
fn finishing_shots(chart: &Chart, awaits_answer: impl Fn(&Track) -> bool) -> Option<Vec<(Cell, f32)>> {
    let grid = chart.seat().grid;
    let found = || chart.fleets().flatten().filter(|track| track.found);
    found().next()?;
    let hits = chart.expected(|track, _| f32::from(track.found));
    let sure: Vec<_> = grid.cells().zip(hits.iter().copied()).filter(|&(_, hits)| hits > SURE).collect();
    if !sure.is_empty() {
        return Some(sure);
    }
    let open = found().filter(|track| track.afloat().next().is_some() && !awaits_answer(track));
    let best_known = open.min_by_key(|track| track.afloat().count())?;
    let promise = hunt::promise(chart);
    let most = promise.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    let costs = finish::costs(best_known, |cell| 1.0 - SEARCH_CREDIT * promise[grid.index_of(cell)] / most);
    let worth = |cell, cost: f32| (HASTE * hits[grid.index_of(cell)] - cost).exp();
    Some(costs.into_iter().map(|(cell, cost)| (cell, worth(cell, cost))).collect())
}
