//! A ship in an event, and back.

use broadside_proto::v1;
use broadside_rules::battleship::Ship;

const SHIPS: [v1::Ship; 5] =
    [v1::Ship::Carrier, v1::Ship::Battleship, v1::Ship::Cruiser, v1::Ship::Submarine, v1::Ship::Destroyer];

/// The ship as an event names it.
pub fn ship_of(ship: Ship) -> v1::Ship {
    SHIPS[ship.index()]
}

/// `None` for the unspecified ship.
pub fn ship_from(ship: v1::Ship) -> Option<Ship> {
    Ship::ALL.into_iter().find(|&candidate| ship_of(candidate) == ship)
}
