//! The shots that one player fires in one round.

use std::{array, fmt, iter::Take, ops::Deref};

use super::{ActionError, Cell};

/// Different cells, in the order fired. It reads as a slice of them.
///
/// `Display` gives `B7 C7`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Volley {
    /// A1 beyond `length`, so that equal volleys have equal fields.
    cells: [Cell; Self::LONGEST],
    length: u8,
}

impl Volley {
    /// The shots of an air strike.
    pub const LONGEST: usize = 9;
    /// No shot at all.
    pub const EMPTY: Self = Self { cells: [Cell { row: 0, column: 0 }; Self::LONGEST], length: 0 };

    /// Takes up to `most` different cells.
    pub fn new(cells: impl IntoIterator<Item = Cell>, most: usize) -> Result<Self, ActionError> {
        cells.into_iter().try_fold(Self::EMPTY, |volley, cell| volley.and(cell, most))
    }

    /// This volley with one more shot, if that makes no more than `most`.
    pub fn and(mut self, cell: Cell, most: usize) -> Result<Self, ActionError> {
        if self.len() >= most.min(Self::LONGEST) {
            return Err(ActionError::TooMany(most));
        }
        if self.contains(&cell) {
            return Err(ActionError::Repeated(cell));
        }
        self.cells[usize::from(self.length)] = cell;
        self.length += 1;
        Ok(self)
    }
}

impl Deref for Volley {
    type Target = [Cell];

    fn deref(&self) -> &[Cell] {
        &self.cells[..self.length.into()]
    }
}

impl IntoIterator for Volley {
    type Item = Cell;
    type IntoIter = Take<array::IntoIter<Cell, { Self::LONGEST }>>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.into_iter().take(self.length.into())
    }
}

impl fmt::Display for Volley {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.iter().map(Cell::to_string).collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for Volley {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}
