//! HTTP and hosting.
//!
//! A [`RoomServer`] is a coordinator with rooms round it, and [`serve_site`] puts the page in front of one.
//! A [`Home`] is a user's computer. It has a private room server for games against bots, and one for
//! [`Hosting`]. Its user is a member of those rooms as of any other, with nodes of their own, and
//! [`serve_home`] shows them those on a page.

#![warn(missing_docs)]

mod home;
mod home_routes;
mod hosting;
mod http;
mod names;
mod operator;
mod public_url;
mod room_routes;
mod room_server;
mod token;

pub use home::{
    BareSeat, Entered, Home, HomeConfig, Joining, OwnSeat, Place, PlaceKind, PrivateGame, TakenPlace,
};
pub use home_routes::{home_path, replay_path, serve_home, serve_replay};
pub use hosting::{Farewell, Hosting, HostingConfig, Invitation, listen_as_before, qr_code};
#[cfg(unix)]
pub use operator::AdminSocket;
pub use operator::{back_up, restore, serve_admin};
pub use public_url::{PublicUrl, PublicUrlError};
pub use room_routes::{room_path, serve_site};
pub use room_server::{RoomServer, RoomServerConfig};
pub use token::Token;
