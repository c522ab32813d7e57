//! Plays a node's seat with a bot or an outside program, from the events that a player would see.

mod built_in;
mod fault;
mod lookout;
mod outside;
mod pilot;
mod program;
mod turns;

use broadside_bots::{Level, battleship::deploy};
use broadside_proto::v1::player_command::Command;
use broadside_rules::battleship::Grid;

pub use self::{
    fault::Fault,
    pilot::{CommandLine, Pilot, PilotError},
};
// For the arena; no part of the stable interface.
#[doc(hidden)]
pub use self::program::Program;
use crate::{Node, events};

/// Places a fleet unless one is confirmed, and plays until the game is over or the node stops.
///
/// When a program fails, its seat resigns so that the others can play on.
pub async fn play(node: Node, pilot: impl Into<Pilot>) -> Result<(), Fault> {
    match pilot.into() {
        Pilot::Bot(level) => {
            built_in::play(&node, level).await;
            Ok(())
        }
        Pilot::Program(command) => outside::play(&node, &command).await,
    }
}

async fn place_fleet(node: &Node, level: Level) {
    if let Some(grid) = node.settings().battleship().and_then(|game| Grid::new(game.side).ok()) {
        let fleet = deploy(level, grid, &mut rand::rng());
        // The node refuses it if the player brought a fleet, or the seat was taken back.
        node.command(Command::Place(events::fleet(&fleet))).await;
    }
}
