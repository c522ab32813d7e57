//! What a bot knows before the first shot.

use broadside_rules::battleship::Grid;

/// Where a player sits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    /// The game's grid.
    pub grid: Grid,
    /// How many seats the table has.
    pub players: usize,
    /// From 0.
    pub index: usize,
}
