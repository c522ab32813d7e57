//! All that one computer runs for its user: their own node, and for a game at home a coordinator
//! of its own with the bots and the guests. The page and the terminal both start games through a
//! [`Home`]. Everything is saved in its data folder, and can be resumed from there.
//!
//! This crate serves the `broadside` binary, and is no part of its stable interface.

mod home;
mod invitation;
mod names;
mod party;
mod plan;
mod ports;
mod record;
mod roster;
mod token;
mod venue;

pub use home::{Home, HomeConfig};
pub use invitation::{Destination, Invitation};
pub use names::suggested_name;
pub use party::{Member, Owner, Party};
pub use plan::Plan;
pub use ports::listen_as_before;
pub use record::{Mode, Role, Unfinished};
pub use token::Token;
