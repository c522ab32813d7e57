//! The harness of the tests across crates.
//!
//! - [`Process`], [`CoordinatorProcess`] and [`PlayerProcess`] run the real binary, on loopback.
//! - [`Referee`] sees every fleet and shares no code with the rules. A [`RefereedGame`] holds every event
//!   of its players against it.
//! - [`Proxy`] records a link, cuts it or lets it fall silent.
//! - [`stranger::Stranger`] is a second node that can lie. It plays over a [`PlayLink`], or with real
//!   sessions in [`play_on_a_table`].

mod folders;
mod game;
mod line;
mod plan;
mod player;
mod process;
mod proxy;
mod referee;
mod server;
pub mod stranger;
mod tabletop;

pub use folders::{copy_folder, files_in, rooms_database};
pub use game::RefereedGame;
pub use line::{PlayLink, Watcher, block_on, get_game, list_games};
pub use plan::{NAMES, Plan};
pub use player::PlayerProcess;
pub use process::{Exit, PATIENCE, Process, broadside, run, served_address, wait_until};
pub use proxy::{Proxy, Recording};
pub use referee::{
    Action, Answer, Layout, OwedReport, Referee, SHIPS, TableRules, WEAPONS, Waters, cell_name,
};
pub use server::{CoordinatorProcess, Port};
pub use tabletop::{Contender, Honest, play_honestly, play_on_a_table};

/// The same numbers on every machine.
pub fn seeded(seed: u64) -> rand_chacha::ChaCha8Rng {
    rand::SeedableRng::seed_from_u64(seed)
}
