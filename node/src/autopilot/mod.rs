//! Plays a node's seat with a bot or an outside program, from the events that a player would see.

mod built_in;
mod fault;
mod outside;
mod pilot;
mod placing;
mod program;
mod turns;

pub use self::{
    fault::Fault,
    pilot::{CommandLine, Pilot, PilotError},
    program::{Program, program_span},
};
use crate::node::Node;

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
