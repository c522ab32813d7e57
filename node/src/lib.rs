//! A player's node: it keeps the fleet, judges the shots on it, and audits the game.
//!
//! Start a [`Node`], read its [`Events`] and give it commands. A finished game is a [`Transcript`].

#![warn(missing_docs)]

pub mod autopilot;
mod config;
mod driver;
mod error;
mod event_log;
pub mod files;
mod find_game;
pub mod link;
pub mod member;
mod node;
pub mod options;
mod seat_store;
mod seating;
mod transcript;

pub use broadside_core::parse_command;
pub use config::{FleetChoice, NodeConfig, SeatToken, Seating};
pub use error::{ErrorKind, NodeError};
pub use event_log::Events;
pub use find_game::find_game;
pub use link::{Address, Fingerprint};
pub use node::Node;
pub use seat_store::{has_seat, has_unfinished_seat, transcript_path};
pub use transcript::Transcript;
