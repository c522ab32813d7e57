//! A player's node: it keeps the fleet, judges the shots on it, and audits the game.
//!
//! Start a [`Node`], read its [`Events`] and give it commands. A finished game is a [`Transcript`].

mod arrival;
mod audit;
pub mod autopilot;
mod bout;
mod command;
mod config;
mod driver;
mod error;
mod journal;
mod ledger;
mod node;
mod seat_store;
mod secrets;
mod transcript;

// For the other crates of this workspace and its tests; no part of the stable interface.
#[doc(hidden)]
pub mod as_text;
#[doc(hidden)]
pub mod events;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod link;
#[doc(hidden)]
pub mod seal;
#[doc(hidden)]
pub mod session;

pub use arrival::find_game;
pub use command::{COMMAND_BYTES, parse_command};
pub use config::{
    DEFAULT_CLOCK_SECONDS, DEFAULT_GRACE_SECONDS, FleetChoice, NodeConfig, Seating, battleship_settings,
    curuk_settings,
};
pub use error::{ErrorKind, NodeError};
pub use journal::Events;
pub use link::{Address, Fingerprint};
pub use node::Node;
pub use seat_store::{has_unfinished_seat, transcript_path};
pub use session::Refusal;
pub use transcript::{Transcript, TranscriptError};
