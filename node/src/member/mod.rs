//! A member of a room, with a node of their own for each game.
//!
//! [`Membership::enter`] gets the member in. Its task then keeps the visit up (`staying`) and sits
//! down for each ticket (`seating`), and any number of front ends read its [`NewsReader`]s.

mod admission;
mod command;
mod config;
mod membership;
mod news;
mod outbox;
mod own_link;
mod saved;
mod seating;
mod staying;
mod visiting;

pub use admission::look_into_room;
pub use command::{MEMBER_COMMANDS, OWNER_COMMANDS, STAND_IN_COMMANDS, parse_room_command};
pub use config::{MembershipConfig, RoomChoice};
pub use membership::Membership;
pub use news::{MemberNews, NewsReader};
pub use own_link::{moved_member, name_for_link, own_link};
pub use saved::{delete_member, is_member, saved_games};
