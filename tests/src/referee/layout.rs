//! Where a fleet's five ships lie.

use broadside_proto::v1::{Placement, Ship};
use rand::{Rng, RngExt};

/// Each ship with its name and length.
pub const SHIPS: [(Ship, &str, u32); 5] = [
    (Ship::Carrier, "carrier", 5),
    (Ship::Battleship, "battleship", 4),
    (Ship::Cruiser, "cruiser", 3),
    (Ship::Submarine, "submarine", 3),
    (Ship::Destroyer, "destroyer", 2),
];

/// From a column and a row that count from 0.
pub fn cell_name(column: u32, row: u32) -> String {
    format!("{}{}", char::from(b'A' + column as u8), row + 1)
}

/// Each ship's column, row, and whether it is vertical. Nothing keeps it inside a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout(pub(crate) [(u32, u32, bool); 5]);

impl Layout {
    /// Carrier first, each as in `B2 h`.
    pub fn of(places: [&str; 5]) -> Self {
        Self(places.map(|place| {
            let (cell, direction) = place.split_once(' ').unwrap();
            (u32::from(cell.as_bytes()[0] - b'A'), cell[1..].parse::<u32>().unwrap() - 1, direction == "v")
        }))
    }

    pub fn placed(ships: &[Placement]) -> Self {
        let place = |ship: &Placement| format!("{} {}", ship.cell, if ship.vertical { 'v' } else { 'h' });
        Self::of(std::array::from_fn(|ship| place(&ships[ship])).each_ref().map(String::as_str))
    }

    /// All five on one line, so that five shots sink them.
    pub fn stacked(place: &str) -> Self {
        Self::of([place; 5])
    }

    pub fn random(side: u32, rng: &mut impl Rng) -> Self {
        Self(SHIPS.map(|(_, _, length)| {
            let (along, across) = (rng.random_range(0..=side - length), rng.random_range(0..side));
            if rng.random() { (across, along, true) } else { (along, across, false) }
        }))
    }

    pub fn cells(&self, ship: usize) -> Vec<String> {
        let (column, row, vertical) = self.0[ship];
        let cell =
            |step| if vertical { cell_name(column, row + step) } else { cell_name(column + step, row) };
        (0..SHIPS[ship].2).map(cell).collect()
    }

    pub fn plain(&self) -> String {
        let line = |((_, name, _), (column, row, vertical))| {
            format!("{name} {} {}\n", cell_name(column, row), if vertical { 'v' } else { 'h' })
        };
        SHIPS.into_iter().zip(self.0).map(line).collect()
    }

    pub fn placements(&self) -> Vec<Placement> {
        let placement = |ship: usize| {
            let cells = self.cells(ship);
            Placement { ship: SHIPS[ship].0.into(), cell: cells[0].clone(), vertical: self.0[ship].2, cells }
        };
        (0..SHIPS.len()).map(placement).collect()
    }
}
