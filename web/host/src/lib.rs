//! All that one computer runs for its user: their own node, the bots that they play against, and the
//! rooms that they host. The page and the terminal both start games through a [`Home`].
//! Everything is saved in its data folder, and can be resumed from there.

#![warn(missing_docs)]

mod addresses;
mod admin;
#[cfg(unix)]
mod admin_socket;
mod backup;
mod destination;
mod farewell;
mod history;
mod home;
mod hosting;
mod invitation;
mod local_seat;
mod names;
mod party;
mod plan;
mod ports;
mod public_url;
mod restore;
mod room_server;
mod running;
mod saved_party;
mod token;

pub use admin::serve_admin;
#[cfg(unix)]
pub use admin_socket::AdminSocket;
pub use backup::back_up;
pub use broadside_rooms::OpenGame;
pub use destination::{Destination, LinkKind, PastedLink};
pub use farewell::RoomFarewell;
pub use history::{FinishedGame, UnfinishedGame};
pub use home::{Home, HomeConfig};
pub use hosting::{HostedRoom, Hosting, HostingConfig, latest_game, lists_game, open_game};
pub use invitation::{Invitation, join_path, qr_code};
pub use local_seat::{LocalSeat, SeatVisit};
pub use names::suggested_name;
pub use party::Party;
pub use plan::{GamePlan, OwnSeat, PlayedFrom};
pub use ports::listen_as_before;
pub use public_url::{PublicUrl, PublicUrlError};
pub use restore::restore;
pub use room_server::{RoomServer, RoomServerConfig};
pub use saved_party::{PartyMode, SeatRole};
pub use token::PageToken;
