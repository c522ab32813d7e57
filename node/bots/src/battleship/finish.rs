//! An exact search for the cheapest way to pin down a ship that has been hit.
//!
//! A hit leaves at most ten placements. Their cells must be fired at in any case, so only misses
//! cost anything, and a miss costs less where it helps to look for another ship.

use std::collections::BTreeMap;

use broadside_rules::battleship::Cell;

use super::track::Track;

/// A bit for each placement that is still possible.
type Placements = usize;

/// A shot that hits some of the placements.
#[derive(Clone, Copy, Debug)]
struct Probe {
    cell: Cell,
    hits: Placements,
    miss_cost: f32,
}

struct Search<'a> {
    probes: &'a [Probe],
    chances: Vec<f32>,
    /// By set of placements: the least cost from there on, times the set's chance.
    solved: Vec<Option<f32>>,
}

/// For each shot that tells placements apart, the expected cost of all misses from that shot on.
pub(super) fn costs(track: &Track, miss_cost: impl Fn(Cell) -> f32) -> Vec<(Cell, f32)> {
    let mut hits: BTreeMap<Cell, Placements> = BTreeMap::new();
    let mut chances = Vec::new();
    for (bit, (candidate, chance)) in track.afloat().enumerate() {
        candidate.intact_cells().for_each(|cell| *hits.entry(cell).or_default() |= 1 << bit);
        chances.push(chance);
    }
    let probes: Vec<_> =
        hits.into_iter().map(|(cell, hits)| Probe { cell, hits, miss_cost: miss_cost(cell) }).collect();
    let all = (1 << chances.len()) - 1;
    let mut search = Search { probes: &probes, chances, solved: vec![None; all + 1] };
    probes.iter().filter_map(|&probe| Some((probe.cell, search.cost_with(probe, all)?))).collect()
}

impl Search<'_> {
    /// `None` if the probe's outcome is certain.
    fn cost_with(&mut self, probe: Probe, possible: Placements) -> Option<f32> {
        let (hit, missed) = (possible & probe.hits, possible & !probe.hits);
        if hit == 0 || missed == 0 {
            return None;
        }
        let chances = self.chances.iter().enumerate();
        let miss_chance: f32 =
            chances.filter(|(bit, _)| missed >> bit & 1 == 1).map(|(_, chance)| chance).sum();
        Some(miss_chance * probe.miss_cost + self.least_cost(hit) + self.least_cost(missed))
    }

    fn least_cost(&mut self, possible: Placements) -> f32 {
        if let Some(cost) = self.solved[possible] {
            return cost;
        }
        let costs = self.probes.iter().filter_map(|&probe| self.cost_with(probe, possible));
        let cost = costs.min_by(f32::total_cmp).unwrap_or(0.0);
        self.solved[possible] = Some(cost);
        cost
    }
}

#[cfg(test)]
mod tests {
    use broadside_rules::battleship::{GameOptions, Grid, Ship};

    use super::*;

    fn destroyer_hit_at_c3(miss_cost: impl Fn(&str) -> f32) -> Vec<String> {
        let mut track = Track::new(1, Ship::Destroyer, Grid::SMALLEST, GameOptions::CLASSIC);
        let shot = Grid::SMALLEST.parse_cell("C3").unwrap();
        track.confirm_hit(shot);
        track.land(&[(0, shot)]);
        let costs = costs(&track, |cell| miss_cost(&cell.to_string()));
        costs.iter().map(|(cell, cost)| format!("{cell} {cost:.2}")).collect()
    }

    #[test]
    fn four_neighbours_take_one_and_a_half_misses() {
        assert_eq!(destroyer_hit_at_c3(|_| 1.0), ["C2 1.50", "B3 1.50", "D3 1.50", "C4 1.50"]);
    }

    #[test]
    fn a_free_probe_is_best_tried_first() {
        // First: (0 + 0 + 1 + 2) / 4 misses to pay for. Second: (0 + 1 + 1 + 2) / 4.
        let costs = destroyer_hit_at_c3(|cell| f32::from(cell != "D3"));
        assert_eq!(costs, ["C2 1.00", "B3 1.00", "D3 0.75", "C4 1.00"]);
    }
}
