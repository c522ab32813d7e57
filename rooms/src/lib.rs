//! Rooms: a group of people that outlives its games, with one code and one link for the evening.
//!
//! [`Rooms`] leads each visit to the one task that owns its room, which is loaded while it is in use. That task drives a pure
//! [`RoomState`], saves it, and only then shows it. A task for each of the room's games makes the
//! coordinator's game follow the room's orders, runs its kept seats and bots, and audits its log.

#![warn(missing_docs)]

mod clock;
mod context;
mod directory;
mod game_nodes;
mod game_task;
mod history;
mod limits;
mod metrics;
mod names;
mod node_threads;
mod opening;
mod refusal;
mod room;
mod room_task;
mod server_nodes;
mod server_seats;
mod service;
mod stalling;
mod store;
mod visit;

pub use context::RoomsConfig;
pub use directory::Rooms;
pub use limits::RoomLimits;
pub use refusal::RoomRefusal;
pub use room::{
    FirstGame, GameEnd, GameOrders, HeldBy, LinkSecret, NewHistory, OneOffAction, OrderedSeat, PrivateView,
    RoomState, SavedRoom, TokenHash,
};
pub use store::{ROOMS_FILE, copy_rooms, damaged_rooms, last_change, take_over_game};
pub use visit::Visit;
