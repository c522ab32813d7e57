//! The square grid and its cells.

use std::fmt;

use super::{MAX_SEATS, excerpt::excerpt};

/// The usual grid has at least this many cells for each player.
const CELLS_PER_PLAYER: u32 = 50;

/// The one grid on which all fleets lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    side: u8,
}

/// A side that no grid has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the side of the grid must be {} to {}, not {}", Grid::SMALLEST.side, Grid::LARGEST.side, .0)]
pub struct SideError(u32);

/// Why a text is no cell of a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CellError {
    /// This text is not a letter and a number.
    #[error("{} is not a cell: give a column letter and a row number, such as B7", excerpt(.0))]
    Malformed(String),
    /// The cell lies beyond the edge.
    #[error("{cell} is outside the {grid} grid")]
    Outside {
        /// As it is usually written.
        cell: String,
        /// The grid that lacks it.
        grid: Grid,
    },
}

impl Grid {
    /// The carrier just fits.
    pub const SMALLEST: Self = Self { side: 5 };
    /// The columns are the letters A to Z.
    pub const LARGEST: Self = Self { side: 26 };

    /// The grid with so many cells along each edge.
    pub fn new(side: u32) -> Result<Self, SideError> {
        if (Self::SMALLEST.side()..=Self::LARGEST.side()).contains(&side) {
            Ok(Self { side: side as u8 })
        } else {
            Err(SideError(side))
        }
    }

    /// The usual grid. A number of players that no table has counts as the nearest that one has.
    pub fn for_players(players: u32) -> Self {
        let cells = CELLS_PER_PLAYER * seated(players);
        Self { side: ((cells - 1).isqrt() + 1) as u8 }
    }

    /// A crowded grid for a short game: 8 x 8 for two players, up to 12 x 12 for ten.
    pub fn quick_for_players(players: u32) -> Self {
        Self { side: (7 + seated(players) / 2) as u8 }
    }

    /// The grid of party and storm rules: 10 x 10 for two players, up to 18 x 18 for ten.
    pub(super) fn party_for_players(players: u32) -> Self {
        Self { side: (8 + seated(players)) as u8 }
    }

    /// The number of cells along each edge.
    pub fn side(self) -> u32 {
        self.side.into()
    }

    /// The cell in a column and a row, both from 0.
    pub fn cell(self, column: u32, row: u32) -> Option<Cell> {
        (column < self.side() && row < self.side()).then_some(Cell { row: row as u8, column: column as u8 })
    }

    /// Whether the cell lies on this grid.
    pub fn contains(self, cell: Cell) -> bool {
        cell.column < self.side && cell.row < self.side
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.side).flat_map(move |row| (0..self.side).map(move |column| Cell { row, column }))
    }

    /// The position of a cell in [`Self::cells`].
    pub fn index_of(self, cell: Cell) -> usize {
        (cell.row() * self.side() + cell.column()) as usize
    }

    /// Reads `B7`, in any letter case and with any spaces round it.
    pub fn parse_cell(self, text: &str) -> Result<Cell, CellError> {
        let (letter, number) = match *text.trim().as_bytes() {
            [letter, units @ b'0'..=b'9'] => (letter, units - b'0'),
            [letter, tens @ b'0'..=b'9', units @ b'0'..=b'9'] => {
                (letter, (tens - b'0') * 10 + (units - b'0'))
            }
            _ => return Err(CellError::Malformed(text.to_owned())),
        };
        if !letter.is_ascii_alphabetic() {
            return Err(CellError::Malformed(text.to_owned()));
        }
        let letter = letter.to_ascii_uppercase();
        number
            .checked_sub(1)
            .and_then(|row| self.cell((letter - b'A').into(), row.into()))
            .ok_or_else(|| CellError::Outside { cell: format!("{}{number}", char::from(letter)), grid: self })
    }
}

pub(super) fn seated(players: u32) -> u32 {
    players.clamp(2, MAX_SEATS as u32)
}

impl fmt::Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{0} x {0}", self.side)
    }
}

/// A cell of some grid. Cells are ordered row by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub(super) row: u8,
    pub(super) column: u8,
}

impl Cell {
    /// From 0, which is column A.
    pub fn column(self) -> u32 {
        self.column.into()
    }

    /// From 0, which is row 1.
    pub fn row(self) -> u32 {
        self.row.into()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{}{}", char::from(b'A' + self.column), self.row + 1))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
