//! One line of a fleet file.

use crate::battleship::{CellError, Grid, Orientation, Placement, Ship, excerpt::excerpt};

pub(super) enum Line {
    Ship(Placement),
    /// Nothing in it belongs to a ship: a blank line, a comment, a title or a header row.
    Prose,
    /// A mistyped ship, or a title such as "Battleship fleet v2".
    Doubtful(LineError),
    /// A mistyped ship.
    Faulty(LineError),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum LineError {
    #[error("{} is not a ship: the ships are carrier, battleship, cruiser, submarine and destroyer", excerpt(.0))]
    Ship(String),
    #[error(transparent)]
    Cell(#[from] CellError),
    #[error("{} is not a direction: give h for rightwards or v for downwards", excerpt(.0))]
    Orientation(String),
    #[error("give a ship, its top-left cell and h or v, such as \"carrier B2 h\"")]
    Fields,
}

impl Line {
    pub(super) fn read(line: &str, grid: Grid) -> Self {
        let uncommented = line.split('#').next().unwrap_or_default();
        let fields: Vec<&str> = uncommented.split(separates).filter(|field| !field.is_empty()).collect();
        let error = match placement(&fields, grid) {
            Ok(placement) => return Self::Ship(placement),
            Err(error) => error,
        };
        let has_ship = fields.iter().any(|field| ship(field).is_some());
        let has_cell = fields.iter().any(|field| is_cell(field));
        let has_orientation = fields.iter().any(|field| orientation(field).is_some());
        if has_cell && has_orientation {
            Self::Faulty(error)
        } else if has_ship || has_cell {
            Self::Doubtful(error)
        } else {
            Self::Prose
        }
    }
}

fn separates(character: char) -> bool {
    const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];
    character.is_whitespace() || ",;|:\"'‘’“”„".contains(character) || INVISIBLE.contains(&character)
}

fn placement(fields: &[&str], grid: Grid) -> Result<Placement, LineError> {
    let &[name, cell, direction] = fields else { return Err(LineError::Fields) };
    Ok(Placement {
        ship: ship(name).ok_or_else(|| LineError::Ship(name.to_owned()))?,
        cell: grid.parse_cell(cell)?,
        orientation: orientation(direction).ok_or_else(|| LineError::Orientation(direction.to_owned()))?,
    })
}

fn ship(field: &str) -> Option<Ship> {
    Ship::ALL.into_iter().find(|ship| field.eq_ignore_ascii_case(ship.name()))
}

fn is_cell(field: &str) -> bool {
    !matches!(Grid::LARGEST.parse_cell(field), Err(CellError::Malformed(_)))
}

fn orientation(field: &str) -> Option<Orientation> {
    match field.to_ascii_lowercase().as_str() {
        "h" | "horizontal" => Some(Orientation::Horizontal),
        "v" | "vertical" => Some(Orientation::Vertical),
        _ => None,
    }
}
