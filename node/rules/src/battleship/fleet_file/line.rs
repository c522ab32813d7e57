//! One line of a fleet file.

use crate::battleship::{CellError, Grid, Orientation, Placement, Ship, excerpt::excerpt};

pub(super) enum Line {
    Ship(Placement),
    /// Nothing in it belongs to a ship: a blank line, a comment, a title or a header row.
    Prose,
    /// A mistyped ship, or a title such as "Battleship fleet v2".
    Doubtful {
        error: LineError,
        ship: Option<Ship>,
        /// How many it has of a ship, a cell and a direction.
        parts: usize,
    },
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
    #[error("give one ship, its top-left cell and h or v, such as \"carrier B2 h\"")]
    Fields,
}

impl Line {
    /// An unreadable character was a letter in a note, or else a space or a quote between the fields.
    pub(super) fn read(line: &str, grid: Grid) -> Self {
        let is_unreadable =
            |character: char| character == char::REPLACEMENT_CHARACTER || character.is_control();
        match (Self::from_fields(line, grid), Self::from_fields(&line.replace(is_unreadable, " "), grid)) {
            (ship @ Self::Ship(_), _) | (_, ship @ Self::Ship(_)) => ship,
            (other, _) => other,
        }
    }

    /// It cannot be a title.
    pub(super) fn is_meant_as_ship(&self) -> bool {
        matches!(self, Self::Ship(_) | Self::Faulty(_))
    }

    fn from_fields(line: &str, grid: Grid) -> Self {
        let uncommented = line.split('#').next().unwrap_or_default();
        let fields: Vec<&str> = uncommented.split(separates).filter(|field| !field.is_empty()).collect();
        let error = match placement(&fields, grid) {
            Ok(placement) => return Self::Ship(placement),
            Err(error) => error,
        };
        let ship = fields.iter().find_map(|field| ship(field));
        let has_cell = fields.iter().any(|field| is_cell(field));
        let has_orientation = fields.iter().any(|field| Orientation::called(field).is_some());
        if has_cell && has_orientation {
            Self::Faulty(error)
        } else if ship.is_some() || has_cell {
            let parts = [ship.is_some(), has_cell, has_orientation].into_iter().filter(|&has| has).count();
            Self::Doubtful { error, ship, parts }
        } else {
            Self::Prose
        }
    }
}

pub(super) fn separates(character: char) -> bool {
    const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];
    character.is_whitespace() || ",;|:\"'‘’“”„".contains(character) || INVISIBLE.contains(&character)
}

/// Ships, cells and directions look nothing alike, so they may come in any order and among other
/// columns, as long as the line has only one of each.
fn placement(fields: &[&str], grid: Grid) -> Result<Placement, LineError> {
    let ships: Vec<_> = fields.iter().filter_map(|field| ship(field)).collect();
    let cells: Vec<_> = fields.iter().filter(|field| is_cell(field)).collect();
    let orientations: Vec<_> = fields.iter().filter_map(|field| Orientation::called(field)).collect();
    let stray = || {
        let known = |field| ship(field).is_some() || is_cell(field) || Orientation::called(field).is_some();
        fields.iter().find(|field| !known(field)).map(|&field| field.to_owned())
    };
    let error = match (&ships[..], &cells[..], &orientations[..]) {
        (&[ship], [cell], &[orientation]) => {
            return Ok(Placement { ship, cell: grid.parse_cell(cell)?, orientation });
        }
        ([], [_], [_]) => stray().map(LineError::Ship),
        ([_], [], [_]) => stray().map(|field| CellError::Malformed(field).into()),
        ([_], [_], []) => stray().map(LineError::Orientation),
        _ => None,
    };
    Err(error.unwrap_or(LineError::Fields))
}

fn ship(field: &str) -> Option<Ship> {
    Ship::ALL.into_iter().find(|ship| field.eq_ignore_ascii_case(ship.name()))
}

fn is_cell(field: &str) -> bool {
    !matches!(Grid::LARGEST.parse_cell(field), Err(CellError::Malformed(_)))
}
