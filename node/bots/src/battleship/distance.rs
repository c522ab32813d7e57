//! How near two cells are.

use broadside_rules::battleship::Cell;

/// How many steps along rows and columns lie between two cells.
pub(super) fn distance(from: Cell, to: Cell) -> u32 {
    from.column().abs_diff(to.column()) + from.row().abs_diff(to.row())
}
