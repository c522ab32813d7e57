//! Where one opposing ship may lie.

use broadside_rules::battleship::{Cell, GameOptions, Grid, Orientation, Outcome, Placement, Ship};

/// However unlikely the rivals make a placement look, only a report can rule it out.
const LEAST_WEIGHT: f32 = 1e-12;

/// A bit for each seat.
pub(super) type Seats = u16;

/// One way in which the ship may lie. All shots are public, so its damage is known exactly.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) placement: Placement,
    /// Its chance, times [`Track::total`].
    pub(super) weight: f32,
    /// A bit for each undamaged cell, by its offset.
    pub(super) intact: u8,
    /// We would hear of its sinking: one of our shots has landed on it, or sinkings are public.
    sinks_audibly: bool,
    /// The rivals who have hit it, and have not been seen to turn away since.
    pub(super) pursuers: Seats,
}

impl Candidate {
    pub(super) fn is_afloat(&self) -> bool {
        self.intact != 0
    }

    pub(super) fn is_intact_at(&self, offset: u32) -> bool {
        self.intact >> offset & 1 == 1
    }

    pub(super) fn intact_cells(&self) -> impl Iterator<Item = Cell> {
        (0..)
            .zip(self.placement.cells())
            .filter(|&(offset, _)| self.is_intact_at(offset))
            .map(|(_, cell)| cell)
    }
}

/// Every placement of one ship, weighted by how well it fits what has been seen.
#[derive(Clone, Debug)]
pub(super) struct Track {
    pub(super) owner: usize,
    pub(super) ship: Ship,
    /// One of our shots has hit it.
    pub(super) found: bool,
    /// Its fleet has not answered the round that is being read.
    pub(super) in_fog: bool,
    grid: Grid,
    /// Two for each top-left cell, so that those over a cell are found without a search.
    /// Those that stick out weigh nothing.
    candidates: Vec<Candidate>,
    total: f32,
    /// The part of the total that is afloat, as of the last [`Self::revise_all`].
    total_afloat: f32,
}

impl Track {
    pub(super) fn new(owner: usize, ship: Ship, grid: Grid, options: GameOptions) -> Self {
        let candidate = |cell, orientation| {
            let placement = Placement { ship, cell, orientation };
            let weight = f32::from(placement.fits(grid));
            let intact = (1 << ship.length()) - 1;
            Candidate { placement, weight, intact, sinks_audibly: options.has_ghosts(), pursuers: 0 }
        };
        let candidates: Vec<_> = grid
            .cells()
            .flat_map(|cell| {
                [candidate(cell, Orientation::Horizontal), candidate(cell, Orientation::Vertical)]
            })
            .collect();
        let total = candidates.iter().map(|candidate| candidate.weight).sum();
        Self { owner, ship, found: false, in_fog: false, grid, candidates, total, total_afloat: total }
    }

    /// False when no placement fits, which takes a false report.
    pub(super) fn is_possible(&self) -> bool {
        self.total > 0.0
    }

    /// The candidates that are possible and afloat, each with its chance.
    pub(super) fn afloat(&self) -> impl Iterator<Item = (&Candidate, f32)> {
        let scale = self.total.recip();
        let afloat =
            self.candidates.iter().filter(|candidate| candidate.weight > 0.0 && candidate.is_afloat());
        afloat.map(move |candidate| (candidate, candidate.weight * scale))
    }

    pub(super) fn chance_afloat(&self) -> f32 {
        self.total_afloat / self.total
    }

    /// The chance of a fresh hit at each cell, row by row.
    pub(super) fn heat(&self) -> Vec<f32> {
        let mut heat = vec![0.0; self.grid.cells().count()];
        self.spread(&mut heat, |_| 1.0);
        heat
    }

    /// Adds each candidate's chance, times its worth, to the sums of its undamaged cells.
    pub(super) fn spread(&self, sums: &mut [f32], worth: impl Fn(&Candidate) -> f32) {
        // Most of a move's time is spent here, so it steps through indexes rather than cells.
        for (candidate, chance) in self.afloat() {
            let share = chance * worth(candidate);
            let Placement { cell, orientation, .. } = candidate.placement;
            let step = if orientation == Orientation::Horizontal { 1 } else { self.grid.side() as usize };
            let (mut index, mut intact) = (self.grid.index_of(cell), candidate.intact);
            while intact != 0 {
                sums[index] += share * f32::from(intact & 1);
                (index, intact) = (index + step, intact >> 1);
            }
        }
    }

    /// The ship lies there.
    pub(super) fn pin(&mut self, placement: Placement) {
        self.revise_all(|candidate| candidate.weight = f32::from(candidate.placement == placement));
    }

    /// Our shot has hit this ship.
    pub(super) fn confirm_hit(&mut self, shot: Cell) {
        self.found = true;
        self.revise_all(|candidate| {
            candidate.sinks_audibly = true;
            if !candidate.placement.offset_of(shot).is_some_and(|offset| candidate.is_intact_at(offset)) {
                candidate.weight = 0.0;
            }
        });
    }

    /// Our shot has not hit this ship. Unless it was a miss, it may have landed on old damage.
    pub(super) fn rule_out_hit(&mut self, shot: Cell, outcome: Outcome) {
        self.revise_over(shot, |candidate, offset| {
            if candidate.is_intact_at(offset) || (outcome == Outcome::Miss && candidate.is_afloat()) {
                candidate.weight = 0.0;
            }
            candidate.sinks_audibly |= candidate.is_afloat();
        });
    }

    /// Lands each seat's shot, in a round in which we were not told of this ship's sinking. From a fleet
    /// in fog, that says nothing.
    pub(super) fn land(&mut self, shots: &[(usize, Cell)]) {
        let (owner, is_heard) = (self.owner, !self.in_fog);
        let opposing = || shots.iter().filter(move |&&(seat, _)| seat != owner);
        for &(seat, shot) in opposing() {
            self.revise_over(shot, |candidate, offset| {
                candidate.pursuers |= Seats::from(candidate.is_intact_at(offset)) << seat;
            });
        }
        for &(_, shot) in opposing() {
            self.revise_over(shot, |candidate, offset| {
                candidate.intact &= !(1 << offset);
                if is_heard && candidate.sinks_audibly && !candidate.is_afloat() {
                    candidate.weight = 0.0;
                }
            });
        }
        self.normalise();
    }

    /// Counts a shot of ours that is yet to land, so that the next is chosen to go with it.
    ///
    /// A ship that has not been found is then sought only where that shot would not find it.
    pub(super) fn expect_shot(&mut self, shot: Cell, is_search: bool) {
        let is_sought = is_search && !self.found;
        self.revise_over(shot, |candidate, offset| {
            let finds = is_sought && candidate.is_intact_at(offset);
            candidate.intact &= if finds { 0 } else { !(1 << offset) };
        });
    }

    /// The chance that the ship covers the cell in a way that the test accepts.
    pub(super) fn chance_over(&self, cell: Cell, test: impl Fn(&Candidate) -> bool) -> f32 {
        let over = places_over(self.grid, self.ship, cell).map(|(place, _)| &self.candidates[place]);
        let weight: f32 = over.filter(|candidate| test(candidate)).map(|candidate| candidate.weight).sum();
        if weight > 0.0 { weight / self.total } else { 0.0 }
    }

    /// Changes the candidates that cover the cell. Each comes with the cell's offset in it.
    pub(super) fn revise_over(&mut self, cell: Cell, mut revise: impl FnMut(&mut Candidate, u32)) {
        for (place, offset) in places_over(self.grid, self.ship, cell) {
            let candidate = &mut self.candidates[place];
            let before = candidate.weight;
            revise(candidate, offset);
            self.total += candidate.weight - before;
        }
    }

    /// Clears the rounding errors of [`Self::revise_over`], and brings the total back near 1.
    pub(super) fn normalise(&mut self) {
        self.revise_all(|_| {});
    }

    /// Changes every possible candidate, and normalises.
    pub(super) fn revise_all(&mut self, mut revise: impl FnMut(&mut Candidate)) {
        let scale = if self.total > f32::EPSILON { self.total.recip() } else { 1.0 };
        let (mut total, mut total_afloat) = (0.0, 0.0);
        for candidate in self.candidates.iter_mut().filter(|candidate| candidate.weight > 0.0) {
            revise(candidate);
            if candidate.weight > 0.0 {
                candidate.weight = (candidate.weight * scale).max(LEAST_WEIGHT);
            }
            total += candidate.weight;
            total_afloat += if candidate.is_afloat() { candidate.weight } else { 0.0 };
        }
        (self.total, self.total_afloat) = (total, total_afloat);
    }
}

/// The places in `Track::candidates` of those that cover the cell, each with the cell's offset.
fn places_over(grid: Grid, ship: Ship, cell: Cell) -> impl Iterator<Item = (usize, u32)> {
    let (index, side) = (grid.index_of(cell), grid.side() as usize);
    let offsets = move |from_edge: u32| 0..ship.length().min(from_edge + 1);
    let horizontal = offsets(cell.column()).map(move |offset| (2 * (index - offset as usize), offset));
    let vertical = offsets(cell.row()).map(move |offset| (2 * (index - offset as usize * side) + 1, offset));
    horizontal.chain(vertical)
}
