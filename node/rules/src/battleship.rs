//! Battleship for many players who all fire at once.
//!
//! A [`Fleet`] lies on a [`Grid`]. Its [`Defence`] resolves each salvo into one [`Report`] for
//! every seat, and a shooter adds up the reports of all fleets into a [`RoundResult`]. Seats are
//! indexes from 0.

mod cell_set;
mod defence;
mod excerpt;
mod fleet;
mod fleet_file;
mod game;
mod grid;
mod placement;
mod report;
mod ship;
mod titles;

pub use cell_set::CellSet;
pub use defence::{Damage, Defence, Resolution};
pub use fleet::{Fleet, FleetError};
pub use fleet_file::{FLEET_FILE_BYTES, FleetFileError};
pub use game::{Game, Sighting};
pub use grid::{Cell, CellError, Grid, SideError};
pub use placement::{Orientation, Placement};
pub use report::{HIT_POINTS, Outcome, Report, RoundResult, SINKING_BONUS, Sinking, Victim};
pub use ship::{Ship, ShipSet};
pub use titles::{Finish, Titles, titles};

/// The most seats that a table has.
pub const MAX_SEATS: usize = 10;
