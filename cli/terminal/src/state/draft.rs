//! The fleet while the player arranges it. No ship ever leaves the grid.

use broadside_core::events::placement_of;
use broadside_proto::v1;
use broadside_rules::battleship::{Cell, Grid, Orientation, Placement};

#[derive(Debug)]
pub(crate) struct FleetDraft {
    grid: Grid,
    /// Empty until the node has suggested a fleet.
    pub(crate) ships: Vec<Placement>,
    pub(crate) has_asked: bool,
    /// The index of the ship in hand.
    pub(crate) chosen: usize,
    /// How far along that ship the mouse holds it.
    grip: u32,
}

impl FleetDraft {
    pub(crate) fn new(grid: Grid) -> Self {
        Self { grid, ships: Vec::new(), has_asked: false, chosen: 0, grip: 0 }
    }

    pub(crate) fn in_hand(&self) -> Option<Placement> {
        self.ships.get(self.chosen).copied()
    }

    pub(crate) fn choose(&mut self, index: usize) {
        (self.chosen, self.grip) = (index % self.ships.len().max(1), 0);
    }

    pub(crate) fn shift(&mut self, right: i64, down: i64) {
        if let Some(ship) = self.in_hand() {
            self.put(i64::from(ship.cell.column()) + right, i64::from(ship.cell.row()) + down);
        }
    }

    pub(crate) fn turn(&mut self) {
        if let Some(ship) = self.ships.get_mut(self.chosen) {
            ship.orientation = match ship.orientation {
                Orientation::Horizontal => Orientation::Vertical,
                Orientation::Vertical => Orientation::Horizontal,
            };
        }
        self.shift(0, 0);
    }

    /// Takes the ship on a cell in hand; on open water, brings the ship in hand there.
    pub(crate) fn grab(&mut self, cell: Cell) {
        let mut in_hand_first = [self.chosen].into_iter().chain(0..self.ships.len());
        match in_hand_first.find_map(|index| Some((index, self.ships.get(index)?.offset_of(cell)?))) {
            Some(held) => (self.chosen, self.grip) = held,
            None => {
                self.grip = 0;
                self.drag(cell);
            }
        }
    }

    pub(crate) fn drag(&mut self, cell: Cell) {
        if let Some(ship) = self.in_hand() {
            let (right, down) = along(ship.orientation, self.grip);
            self.put(i64::from(cell.column()) - right, i64::from(cell.row()) - down);
        }
    }

    fn put(&mut self, column: i64, row: i64) {
        let ship = &mut self.ships[self.chosen];
        let (right, down) = along(ship.orientation, ship.ship.length() - 1);
        let last = i64::from(self.grid.side() - 1);
        ship.cell = nearest_cell(self.grid, column.min(last - right), row.min(last - down));
    }

    pub(crate) fn fleet(&self) -> v1::Fleet {
        v1::Fleet { ships: self.ships.iter().copied().map(placement_of).collect() }
    }
}

fn along(orientation: Orientation, cells: u32) -> (i64, i64) {
    match orientation {
        Orientation::Horizontal => (cells.into(), 0),
        Orientation::Vertical => (0, cells.into()),
    }
}

pub(super) fn nearest_cell(grid: Grid, column: i64, row: i64) -> Cell {
    let inside = |index: i64| index.clamp(0, i64::from(grid.side() - 1)) as u32;
    grid.cell(inside(column), inside(row)).expect("both were clamped to the grid")
}
