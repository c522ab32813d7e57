//! Battleship for many players who all fire at once.
//!
//! A [`Fleet`] lies on a [`Grid`]. In each round every seat takes an [`Action`], a [`Volley`] or a
//! [`Weapon`], and all of them together are the salvo. A fleet's [`Defence`] resolves it into one
//! [`Report`] for every seat, and a shooter adds up the reports of all fleets into a [`RoundResult`].
//! Seats are indexes from 0.

mod action;
mod cell_set;
mod defence;
mod excerpt;
mod fleet;
mod fleet_file;
mod game;
mod grid;
mod losses;
mod options;
mod placement;
mod public_record;
mod report;
mod ship;
mod titles;
mod volley;
mod weapon;

pub use action::{Action, ActionError, Turn};
pub use cell_set::CellSet;
pub use defence::{Damage, Defence, Resolution};
pub use fleet::{Fleet, FleetError};
pub use fleet_file::{FLEET_FILE_BYTES, FleetFileError};
pub use game::{Game, Sighting};
pub use grid::{Cell, CellError, Grid, SideError};
pub use losses::Losses;
pub use options::{FleetState, GameOptions, MAX_SHOTS, Rules, ShotsError, Wave};
pub use placement::{Orientation, Placement};
pub use public_record::{PublicRecord, Wreck};
pub use report::{
    HIT_POINTS, Outcome, Report, RoundResult, SINKING_BONUS, ShotReport, ShotResult, Sinking, Victim,
};
pub use ship::{Ship, ShipSet};
pub use titles::{Finish, Titles, titles};
pub use volley::Volley;
pub use weapon::{AimedWeapon, Arsenal, Weapon};

/// The most seats that a table has.
pub const MAX_SEATS: usize = 10;
