//! One fleet under fire, in the words of the manual and with no regard for speed.

use std::collections::BTreeSet;

use super::{Action, Layout};

/// What one fleet owes one seat after a salvo. Ships are in the order of `SHIPS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OwedReport {
    /// In the order fired. A shot that was not fired is a miss.
    pub shots: [Answer; 9],
    /// The notices, each with its bonus before it is multiplied.
    pub sunk: [Option<u32>; 5],
    /// For each cell under a sonar, row by row.
    pub contacts: [bool; 25],
}

/// What one shot did to one fleet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    pub hits: [bool; 5],
    /// The shot hit nothing of this fleet, but lay on old damage of a ship afloat.
    pub too_late: bool,
}

impl OwedReport {
    /// What one ship gives, before it is multiplied.
    pub fn points(&self, ship: usize) -> u32 {
        10 * self.shots.iter().filter(|shot| shot.hits[ship]).count() as u32 + self.sunk[ship].unwrap_or(0)
    }

    pub fn has_hit(&self, ship: usize) -> bool {
        self.shots.iter().any(|shot| shot.hits[ship])
    }
}

#[derive(Clone, Debug)]
struct TrackedShip {
    cells: Vec<String>,
    undamaged: Vec<String>,
    aimed_at_by: BTreeSet<usize>,
}

#[derive(Clone, Debug)]
pub struct Waters {
    owner: usize,
    hulls: [TrackedShip; 5],
    /// The ships that the latest salvo sank.
    pub just_sunk: [bool; 5],
}

impl Waters {
    pub fn new(owner: usize, layout: &Layout) -> Self {
        let hull = |ship| TrackedShip {
            cells: layout.cells(ship),
            undamaged: layout.cells(ship),
            aimed_at_by: BTreeSet::new(),
        };
        Self { owner, hulls: std::array::from_fn(hull), just_sunk: [false; 5] }
    }

    pub fn is_afloat(&self) -> bool {
        self.undamaged_cells().next().is_some()
    }

    pub fn undamaged_cells(&self) -> impl Iterator<Item = &String> {
        self.hulls.iter().flat_map(|hull| &hull.undamaged)
    }

    /// Lands each seat's action, and gives what each seat is told.
    pub fn take(&mut self, actions: &[Action]) -> Vec<OwedReport> {
        let mut told = vec![OwedReport::default(); actions.len()];
        self.just_sunk = [false; 5];
        for (ship, hull) in self.hulls.iter_mut().enumerate().filter(|(_, hull)| !hull.undamaged.is_empty()) {
            let undamaged_at_the_start = hull.undamaged.clone();
            for (seat, action) in actions.iter().enumerate().filter(|&(seat, _)| seat != self.owner) {
                for (cell, contact) in action.swept().iter().zip(&mut told[seat].contacts) {
                    *contact |= undamaged_at_the_start.contains(cell);
                }
                for (cell, answer) in action.shots().iter().zip(&mut told[seat].shots) {
                    if hull.cells.iter().any(|covered| covered == cell) {
                        hull.aimed_at_by.insert(seat);
                        hull.undamaged.retain(|other| other != cell);
                        answer.hits[ship] = undamaged_at_the_start.iter().any(|undamaged| undamaged == cell);
                        answer.too_late = true;
                    }
                }
            }
            if hull.undamaged.is_empty() {
                self.just_sunk[ship] = true;
                let share = 30 / told.iter().filter(|told| told.has_hit(ship)).count() as u32;
                for &seat in &hull.aimed_at_by {
                    told[seat].sunk[ship] = Some(if told[seat].has_hit(ship) { share } else { 0 });
                }
            }
        }
        for answer in told.iter_mut().flat_map(|told| &mut told.shots) {
            answer.too_late &= !answer.hits.contains(&true);
        }
        told
    }
}
