//! Where one ship lies.

use std::fmt;

use rand::{Rng, RngExt};

use super::{Cell, Grid, Ship};

/// Which way a ship or a broadside runs from its top-left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// Rightwards.
    Horizontal,
    /// Downwards.
    Vertical,
}

impl Orientation {
    /// Reads `h`, `v`, `horizontal` or `vertical`, in any letter case.
    pub fn called(word: &str) -> Option<Self> {
        match word.to_ascii_lowercase().as_str() {
            "h" | "horizontal" => Some(Self::Horizontal),
            "v" | "vertical" => Some(Self::Vertical),
            _ => None,
        }
    }
}

/// `h` or `v`.
impl fmt::Display for Orientation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(if *self == Self::Horizontal { "h" } else { "v" })
    }
}

/// A ship and where somebody wants it. It may stick out of the grid; in a fleet it never does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    /// The ship.
    pub ship: Ship,
    /// The top-left cell.
    pub cell: Cell,
    /// Which way it runs from there.
    pub orientation: Orientation,
}

impl Placement {
    /// Every way in which the ship can lie on the grid.
    pub fn all(ship: Ship, grid: Grid) -> impl Iterator<Item = Self> {
        grid.cells()
            .flat_map(move |cell| {
                [Orientation::Horizontal, Orientation::Vertical].map(|orientation| Self {
                    ship,
                    cell,
                    orientation,
                })
            })
            .filter(move |placement| placement.fits(grid))
    }

    /// Any of [`Self::all`], each as likely as the next.
    pub fn random(ship: Ship, grid: Grid, rng: &mut (impl Rng + ?Sized)) -> Self {
        let along = rng.random_range(0..=grid.side() - ship.length()) as u8;
        let across = rng.random_range(0..grid.side()) as u8;
        if rng.random() {
            Self { ship, cell: Cell { column: along, row: across }, orientation: Orientation::Horizontal }
        } else {
            Self { ship, cell: Cell { column: across, row: along }, orientation: Orientation::Vertical }
        }
    }

    /// From the top-left cell on.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.ship.length() as u8).map(move |offset| self.cell_at(offset))
    }

    /// Whether all of its cells lie on the grid.
    pub fn fits(self, grid: Grid) -> bool {
        grid.contains(self.cell_at(self.ship.length() as u8 - 1))
    }

    /// The position of a cell in [`Self::cells`], if the ship covers it.
    pub fn offset_of(self, cell: Cell) -> Option<u32> {
        let offset = match self.orientation {
            Orientation::Horizontal if cell.row == self.cell.row => {
                cell.column().checked_sub(self.cell.column())
            }
            Orientation::Vertical if cell.column == self.cell.column => {
                cell.row().checked_sub(self.cell.row())
            }
            _ => None,
        };
        offset.filter(|&offset| offset < self.ship.length())
    }

    fn cell_at(self, offset: u8) -> Cell {
        match self.orientation {
            Orientation::Horizontal => Cell { column: self.cell.column + offset, ..self.cell },
            Orientation::Vertical => Cell { row: self.cell.row + offset, ..self.cell },
        }
    }
}

/// A line of a fleet file: `carrier B2 h`.
impl fmt::Display for Placement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {} {}", self.ship, self.cell, self.orientation)
    }
}
