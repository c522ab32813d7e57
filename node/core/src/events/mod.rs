//! The rules' types as a player's events, and back.

pub mod curuk;
mod round;
mod ship;

use broadside_proto::{GameCode, GameKind, SeatNumber, v1};
use broadside_rules::battleship::{Fleet, GameOptions, Grid, Orientation, Placement, Ship};

pub use self::{
    round::{Viewpoint, round_opened},
    ship::{ship_from, ship_of},
};

/// A player's first event.
pub fn joined(game: GameCode, settings: v1::Settings, fleet: &str, seat: SeatNumber) -> v1::Joined {
    let creator = seat == SeatNumber::FIRST;
    v1::Joined { fleet: fleet.to_owned(), seat: seat.get(), creator, ..watching(game, settings) }
}

/// A spectator's first event.
pub fn watching(game: GameCode, settings: v1::Settings) -> v1::Joined {
    let class = |ship: Ship| v1::ShipClass { ship: ship_of(ship).into(), length: ship.length() };
    let joined = v1::Joined { game: game.to_string(), settings: Some(settings), ..Default::default() };
    match settings.game_kind() {
        GameKind::Battleship(game) => v1::Joined {
            side: game.side,
            ships: Ship::ALL.map(class).into(),
            shots: round_opened(1, options_of(game)).shots,
            party: game.party,
            turn_seconds: game.turn_seconds,
            ..joined
        },
        GameKind::Curuk(_) => joined,
    }
}

/// The options of a game with these settings. A number of shots that no game has gives the usual one.
/// Nothing is played with that: the ledger refuses such settings in the first entry.
pub fn options_of(game: v1::VolleySettings) -> GameOptions {
    let rules = if game.party { GameOptions::PARTY } else { GameOptions::CLASSIC };
    rules.with_shots(game.shots).unwrap_or(rules)
}

/// What every kind of notice says.
pub fn notice(kind: v1::NoticeKind, fleet: &str, round: u32) -> v1::Notice {
    v1::Notice { kind: kind.into(), fleet: fleet.to_owned(), round, ..Default::default() }
}

/// A ship's place on the wire, with every cell that it covers.
pub fn placement_of(placement: Placement) -> v1::Placement {
    v1::Placement {
        ship: ship_of(placement.ship).into(),
        cell: placement.cell.to_string(),
        vertical: placement.orientation == Orientation::Vertical,
        cells: placement.cells().map(|cell| cell.to_string()).collect(),
    }
}

/// The place that a front end sent, or why it is none.
pub fn placement_from(placed: &v1::Placement, grid: Grid) -> Result<Placement, String> {
    Ok(Placement {
        ship: ship_from(placed.ship()).ok_or("a placement names no ship")?,
        cell: grid.parse_cell(&placed.cell).map_err(|error| error.to_string())?,
        orientation: if placed.vertical { Orientation::Vertical } else { Orientation::Horizontal },
    })
}

/// The places in an event, without any that is none.
pub fn placements(ships: &[v1::Placement], grid: Grid) -> Vec<Placement> {
    ships.iter().filter_map(|placed| placement_from(placed, grid).ok()).collect()
}

/// A fleet on the wire.
pub fn fleet(fleet: &Fleet) -> v1::Fleet {
    v1::Fleet { ships: fleet.placements().map(placement_of).into() }
}

/// The fleet that a front end sent, or why it is not a legal one.
pub fn fleet_from(fleet: &v1::Fleet, grid: Grid) -> Result<Fleet, String> {
    let placements = fleet.ships.iter().map(|placed| placement_from(placed, grid));
    Fleet::new(grid, placements.collect::<Result<Vec<_>, _>>()?).map_err(|error| error.to_string())
}
