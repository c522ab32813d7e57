//! A fleet from text: strictly from the plain form, or from a file as people save it.

mod line;

use self::line::{Line, LineError};
use super::{Fleet, FleetError, Grid, Placement};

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
    #[error("no ship found: write one ship a line, such as \"carrier B2 h\", in plain text or CSV")]
    NoShips,
    #[error("line {0}: {1}")]
    Unreadable(usize, LineError),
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
        let fleet = read(text, grid)?;
        if fleet.to_string() == text { Ok(fleet) } else { Err(Cause::NotPlain.into()) }
    }

    /// Reads a file as an editor or a spreadsheet saves it, of at most [`FLEET_FILE_BYTES`].
    pub fn from_file(bytes: &[u8], grid: Grid) -> Result<Self, FleetFileError> {
        if bytes.len() > FLEET_FILE_BYTES {
            return Err(Cause::TooLarge.into());
        }
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        // Without its byte-order mark, UTF-16 has a NUL beside each letter.
        Ok(read(&text.replace('\0', ""), grid)?)
    }
}

fn read(text: &str, grid: Grid) -> Result<Fleet, Cause> {
    let mut ships: Vec<(usize, Placement)> = Vec::new();
    let mut doubtful = Vec::new();
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        match Line::read(line, grid) {
            Line::Ship(placement) => ships.push((number, placement)),
            Line::Prose => {}
            Line::Doubtful(error) if ships.is_empty() => doubtful.push(Cause::Unreadable(number, error)),
            Line::Doubtful(error) | Line::Faulty(error) => return Err(Cause::Unreadable(number, error)),
        }
    }
    let mut last_line = 0;
    let placements = ships.iter().map(|&(number, placement)| {
        last_line = number;
        placement
    });
    Fleet::new(grid, placements).map_err(|error| match error {
        // What passed for a title was the missing ship, mistyped.
        FleetError::Missing(_) => match doubtful.pop() {
            Some(cause) => cause,
            None if ships.is_empty() => Cause::NoShips,
            None => Cause::Incomplete(error),
        },
        _ => Cause::Illegal(last_line, error),
    })
}
