//! The shots that one player fires in one round.

use std::{fmt, ops::Deref};

use super::{Cell, CellError, GameOptions, Grid, MAX_SHOTS};

/// Different cells, in the order fired. It reads as a slice of them. The empty volley is a pass.
///
/// `Display` gives `B7 C7`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Volley {
    /// A1 beyond `length`, so that equal volleys have equal fields.
    cells: [Cell; MAX_SHOTS],
    length: u8,
}

/// Why some cells are no volley.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VolleyError {
    /// One of them is no cell of the grid.
    #[error(transparent)]
    Cell(#[from] CellError),
    /// This cell comes twice.
    #[error("a volley cannot fire at {0} twice")]
    Repeated(Cell),
    /// There are more than this many, which is all that the game allows.
    #[error("this game allows {0} shot{plural} a round", plural = if *.0 == 1 { "" } else { "s" })]
    TooMany(usize),
}

impl Volley {
    /// No shot at all.
    pub const PASS: Self = Self { cells: [Cell { row: 0, column: 0 }; MAX_SHOTS], length: 0 };

    /// Takes up to as many different cells as the options allow.
    pub fn new(cells: impl IntoIterator<Item = Cell>, options: GameOptions) -> Result<Self, VolleyError> {
        cells.into_iter().try_fold(Self::PASS, |volley, cell| volley.and(cell, options))
    }

    /// Reads one or more cells with spaces or commas between them, such as `B7 C7`.
    pub fn parse(text: &str, grid: Grid, options: GameOptions) -> Result<Self, VolleyError> {
        let words = text.split(|character: char| character.is_whitespace() || character == ',');
        let cells = words.filter(|word| !word.is_empty()).map(|word| grid.parse_cell(word));
        match cells.collect::<Result<Vec<_>, _>>()? {
            cells if cells.is_empty() => Err(CellError::Malformed(text.to_owned()).into()),
            cells => Self::new(cells, options),
        }
    }

    /// This volley with one more shot.
    pub fn and(mut self, cell: Cell, options: GameOptions) -> Result<Self, VolleyError> {
        if self.len() >= options.shots() {
            return Err(VolleyError::TooMany(options.shots()));
        }
        if self.contains(&cell) {
            return Err(VolleyError::Repeated(cell));
        }
        self.cells[usize::from(self.length)] = cell;
        self.length += 1;
        Ok(self)
    }
}

impl Default for Volley {
    fn default() -> Self {
        Self::PASS
    }
}

impl Deref for Volley {
    type Target = [Cell];

    fn deref(&self) -> &[Cell] {
        &self.cells[..self.length.into()]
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
