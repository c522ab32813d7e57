//! A fleet from text: strictly from the plain form, or from a file as people save it.

mod drawing;
mod line;

use self::{
    drawing::{Drawing, DrawingError},
    line::{Line, LineError},
};
use super::{Fleet, FleetError, Grid, Ship};

/// The largest fleet file.
pub const FLEET_FILE_BYTES: usize = 64 * 1024;

/// Why a text is not a fleet: one line that names the cause, and the line of the text that has it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct FleetFileError(#[from] Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("a fleet file may have at most {} KiB", FLEET_FILE_BYTES / 1024)]
    TooLarge,
    #[error(
        "no ship found: write one ship a line, such as \"carrier B2 h\", or draw a grid with the letters C, B, R, S and D, in plain text or CSV"
    )]
    NoShips,
    #[error("line {0}: {1}")]
    Unreadable(usize, LineError),
    #[error("line {0}: {1}")]
    Misdrawn(usize, DrawingError),
    #[error("line {0}: {1}")]
    Illegal(usize, FleetError),
    #[error(transparent)]
    Incomplete(FleetError),
    #[error("the fleet is not in its plain form")]
    NotPlain,
}

impl Fleet {
    /// Reads exactly what `Display` writes, so that a fleet has only one text to commit to.
    pub fn from_plain(text: &str, grid: Grid) -> Result<Self, FleetFileError> {
        let fleet = from_list(&read_lines(text, grid), grid)?;
        if fleet.to_string() == text { Ok(fleet) } else { Err(Cause::NotPlain.into()) }
    }

    /// Reads a file as an editor or a spreadsheet saves it, of at most [`FLEET_FILE_BYTES`].
    pub fn from_file(bytes: &[u8], grid: Grid) -> Result<Self, FleetFileError> {
        if bytes.len() > FLEET_FILE_BYTES {
            return Err(Cause::TooLarge.into());
        }
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        // Without its byte-order mark, UTF-16 has a NUL beside each letter.
        let text = text.replace('\0', "").replace("\r\n", "\n").replace('\r', "\n");
        let lines = read_lines(&text, grid);
        let is_list = lines.iter().any(|(_, line)| line.is_meant_as_ship());
        Ok(match Drawing::find(&text).filter(|_| !is_list) {
            Some(drawing) => drawing?.fleet(grid)?,
            None => from_list(&lines, grid)?,
        })
    }
}

/// Those that are more than prose, each with its number.
fn read_lines(text: &str, grid: Grid) -> Vec<(usize, Line)> {
    let lines = (1..).zip(text.lines().map(|line| Line::read(line, grid)));
    lines.filter(|(_, line)| !matches!(line, Line::Prose)).collect()
}

fn from_list(lines: &[(usize, Line)], grid: Grid) -> Result<Fleet, Cause> {
    let (titles, list) =
        lines.split_at(lines.iter().take_while(|(_, line)| !line.is_meant_as_ship()).count());
    if let Some(cause) = mistyped_ship(titles, list) {
        return Err(cause);
    }
    let (mut last_line, mut unreadable) = (0, None);
    let placements = list.iter().map_while(|(number, line)| {
        last_line = *number;
        match line {
            Line::Ship(placement) => return Some(*placement),
            Line::Doubtful { error, .. } | Line::Faulty(error) => unreadable = Some(error.clone()),
            Line::Prose => {}
        }
        None
    });
    match (Fleet::new(grid, placements), unreadable) {
        (_, Some(error)) => Err(Cause::Unreadable(last_line, error)),
        (Err(_), _) if list.is_empty() => Err(Cause::NoShips),
        (Err(error @ FleetError::Missing(_)), _) => Err(Cause::Incomplete(error)),
        (fleet, _) => fleet.map_err(|error| Cause::Illegal(last_line, error)),
    }
}

/// Where the list is too short, what passed for its titles holds the other ships. Gives the first of them.
fn mistyped_ship(titles: &[(usize, Line)], list: &[(usize, Line)]) -> Option<Cause> {
    let is_listed =
        |ship| list.iter().any(|(_, line)| matches!(line, Line::Ship(placed) if placed.ship == ship));
    let suspects = titles.iter().filter_map(|(number, line)| match line {
        Line::Doubtful { error, ship, parts } if !ship.is_some_and(is_listed) => {
            Some((*parts, *number, error))
        }
        _ => None,
    });
    // The likeliest are the most complete, and then the nearest to the list.
    let mut suspects: Vec<_> = suspects.collect();
    suspects.sort_by_key(|&(parts, ..)| parts);
    let likeliest = suspects.into_iter().rev().take(Ship::ALL.len().saturating_sub(list.len()));
    let (_, number, error) = likeliest.min_by_key(|&(_, number, _)| number)?;
    Some(Cause::Unreadable(number, error.clone()))
}
