//! The fleet of a seat that no person plays.

use broadside_bots::{Level, battleship::deploy};
use broadside_core::events;
use broadside_proto::v1::{Settings, player_command::Command};
use broadside_rules::battleship::{Fleet, Grid};

use crate::node::Node;

/// `None` in a game that has no fleets.
pub(super) fn grid_of(settings: Settings) -> Option<Grid> {
    Grid::new(settings.battleship()?.side).ok()
}

pub(super) async fn place_like(node: &Node, level: Level) {
    if let Some(grid) = grid_of(node.settings()) {
        let fleet = deploy(level, grid, &mut rand::rng());
        place(node, fleet).await;
    }
}

/// The node refuses it if the player brought a fleet, or the seat was taken back.
pub(super) async fn place(node: &Node, fleet: Fleet) {
    node.command(Command::Place(events::fleet(&fleet))).await;
}
