//! A cell as the wire spells it.

use crate::quoted;

/// Why a text is no cell of the grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CellError {
    /// It is not a letter and a number. This holds its start, in quotes.
    #[error("{0} is not a cell: give a column letter and a row number, such as B7")]
    Malformed(String),
    /// It lies beyond the last column or row.
    #[error("{cell} is outside the {side} x {side} grid")]
    Outside {
        /// In its canonical spelling.
        cell: String,
        /// The side of the grid.
        side: u32,
    },
}

/// The cell as the log has it, `B7`, so that the coordinator never releases a shot that no node can read.
pub fn canonical_cell(text: &str, side: u32) -> Result<String, CellError> {
    let (letter, row) = match *text.trim().as_bytes() {
        [letter, units @ b'0'..=b'9'] => (letter, units - b'0'),
        [letter, tens @ b'0'..=b'9', units @ b'0'..=b'9'] => (letter, (tens - b'0') * 10 + (units - b'0')),
        _ => (0, 0),
    };
    if !letter.is_ascii_alphabetic() {
        return Err(CellError::Malformed(quoted(text)));
    }
    let letter = letter.to_ascii_uppercase();
    let cell = format!("{}{row}", char::from(letter));
    if u32::from(letter - b'A') < side && (1..=side).contains(&u32::from(row)) {
        Ok(cell)
    } else {
        Err(CellError::Outside { cell, side })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_cell_is_inside_and_the_next_is_not() {
        assert_eq!(canonical_cell(" j10", 10).unwrap(), "J10");
        assert_eq!(canonical_cell("b07", 10).unwrap(), "B7");
        for text in ["K10", "J11", "A0"] {
            assert_eq!(
                canonical_cell(text, 10).unwrap_err().to_string(),
                format!("{text} is outside the 10 x 10 grid")
            );
        }
        for text in ["", "B", "77", "B-1", "B100", "é1"] {
            assert!(matches!(canonical_cell(text, 10), Err(CellError::Malformed(_))), "{text}");
        }
    }
}
