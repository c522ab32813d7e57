//! One fleet under fire, in the words of the manual and with no regard for speed.

use std::collections::BTreeSet;

use super::Layout;

/// What one fleet owes one seat after a salvo. Ships are in the order of `SHIPS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Told {
    pub hits: [bool; 5],
    /// The shot hit nothing of this fleet, but lay on old damage of a ship afloat.
    pub too_late: bool,
    /// The notices, each with its bonus.
    pub sunk: [Option<u32>; 5],
}

impl Told {
    pub fn points(&self) -> u32 {
        10 * self.hits.iter().filter(|&&hit| hit).count() as u32 + self.sunk.iter().flatten().sum::<u32>()
    }
}

#[derive(Clone, Debug)]
struct Hull {
    cells: Vec<String>,
    undamaged: Vec<String>,
    aimed_at_by: BTreeSet<usize>,
}

#[derive(Clone, Debug)]
pub struct Waters {
    owner: usize,
    hulls: [Hull; 5],
}

impl Waters {
    pub fn new(owner: usize, layout: &Layout) -> Self {
        let hull = |ship| Hull {
            cells: layout.cells(ship),
            undamaged: layout.cells(ship),
            aimed_at_by: BTreeSet::new(),
        };
        Self { owner, hulls: std::array::from_fn(hull) }
    }

    pub fn is_afloat(&self) -> bool {
        self.undamaged_cells().next().is_some()
    }

    pub fn undamaged_cells(&self) -> impl Iterator<Item = &String> {
        self.hulls.iter().flat_map(|hull| &hull.undamaged)
    }

    /// Lands each seat's shot, and gives what each seat is told.
    pub fn take(&mut self, shots: &[Option<String>]) -> Vec<Told> {
        let mut told = vec![Told::default(); shots.len()];
        for (ship, hull) in self.hulls.iter_mut().enumerate().filter(|(_, hull)| !hull.undamaged.is_empty()) {
            let undamaged_at_the_start = hull.undamaged.clone();
            for (seat, shot) in shots.iter().enumerate().filter(|&(seat, _)| seat != self.owner) {
                let Some(cell) = shot.as_ref().filter(|cell| hull.cells.contains(cell)) else { continue };
                hull.aimed_at_by.insert(seat);
                hull.undamaged.retain(|other| other != cell);
                told[seat].hits[ship] = undamaged_at_the_start.contains(cell);
                told[seat].too_late = true;
            }
            if hull.undamaged.is_empty() {
                let share = 30 / told.iter().filter(|told| told.hits[ship]).count() as u32;
                for &seat in &hull.aimed_at_by {
                    told[seat].sunk[ship] = Some(if told[seat].hits[ship] { share } else { 0 });
                }
            }
        }
        told.iter_mut().for_each(|told| told.too_late &= !told.hits.contains(&true));
        told
    }
}
