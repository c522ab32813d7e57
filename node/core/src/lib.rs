//! The pure part of a player's node, the same on a computer and in a browser. It has no runtime,
//! socket, file or clock: the time and random numbers are passed in.
//!
//! A [`Session`] turns the coordinator's messages and the player's commands into [`Effects`]. What
//! it must not forget is a [`SeatState`]. A finished game is a [`ClosedLog`], which anybody can audit.
//! A front end folds the player's events into a [`view::GameView`].

#![warn(missing_docs)]

mod audit;
mod closed_log;
mod command;
mod curuk_game;
pub mod events;
mod ledger;
mod refusal;
mod rules_settings;
mod seal;
mod secrets;
mod session;
pub mod stored;
pub mod view;

pub use audit::feats;
pub use closed_log::{ClosedLog, TRANSCRIPT_BYTES, TranscriptError};
pub use command::{COMMAND_BYTES, parse_command};
pub use refusal::Refusal;
pub use rules_settings::{grid_of, options_of, settings_of};
pub use seal::ReportKey;
pub use session::{Effects, Halt, SeatOptions, SeatRequest, SeatState, Session, aged, rematch_code};
