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
mod following;
pub mod link;
pub mod member;
mod node;
pub mod options;
mod player;
mod seat_store;
mod seating;
pub mod service;
mod supervisor;
mod transcript;

pub use broadside_core::parse_command;
pub use config::{FleetChoice, NodeConfig, SeatToken, Seating};
pub use error::{ErrorKind, NodeError};
pub use event_log::Events;
pub use find_game::find_game;
pub use following::Following;
pub use link::{Address, Destination, Fingerprint, LinkKind, PastedLink};
pub use node::Node;
pub use player::Player;
pub use seat_store::{copy_seat, delete_seat, has_seat, has_unfinished_seat, next_round, transcript_path};
pub use supervisor::{FullDisk, supervise};
pub use transcript::Transcript;
