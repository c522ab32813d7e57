//! The harness of the tests across crates.
//!
//! - [`Process`], [`Server`] and [`Player`] run the real binary, on loopback.
//! - [`Referee`] sees every fleet and shares no code with the rules. A [`Game`] holds every event
//!   of its players against it.
//! - [`Proxy`] records a link, cuts it or lets it fall silent.

mod game;
mod player;
mod process;
mod proxy;
mod referee;
mod server;

pub use game::{Game, NAMES};
pub use player::Player;
pub use process::{Exit, PATIENCE, Process, broadside, run};
pub use proxy::{Proxy, Recording};
pub use referee::{Layout, Referee, SHIPS, Told, Waters, cell_name};
pub use server::{Port, Server};

/// The same numbers on every machine.
pub fn seeded(seed: u64) -> rand_chacha::ChaCha8Rng {
    rand::SeedableRng::seed_from_u64(seed)
}
