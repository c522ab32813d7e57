//! All that one computer runs for its user: their own node, and for a game at home a coordinator
//! of its own with the bots and the guests. The page and the terminal both start games through a
//! [`Home`]. Everything is saved in its data folder, and can be resumed from there.
//!
//! This crate serves the `broadside` binary, and is no part of its stable interface.

#![warn(missing_docs)]

mod addresses;
mod admin;
mod backup;
mod destination;
mod embedded;
mod farewell;
mod history;
mod home;
mod invitation;
mod local_seat;
mod names;
mod party;
mod plan;
mod ports;
mod public_url;
mod room_server;
mod running;
mod saved_party;
mod token;

pub use admin::serve_admin;
pub use destination::{Destination, LinkKind, PastedLink};
pub use history::{FinishedGame, UnfinishedGame};
pub use home::{Home, HomeConfig};
pub use invitation::{Invitation, qr_code};
pub use local_seat::{LocalSeat, SeatVisit};
pub use names::suggested_name;
pub use party::Party;
pub use plan::{GamePlan, OwnSeat, PlayedFrom};
pub use ports::listen_as_before;
pub use public_url::{PublicUrl, PublicUrlError};
pub use room_server::{RoomServer, RoomServerConfig};
pub use saved_party::{PartyMode, SeatRole};
pub use token::PageToken;
