//! The rules' types as a player's events, and back.

pub mod curuk;

use broadside_proto::{CREATOR_SEAT, GameCode, v1};
use broadside_rules::battleship::{
    Cell, Damage, Fleet, Grid, Orientation, Outcome, Placement, RoundResult, Ship,
};

const SHIPS: [v1::Ship; 5] =
    [v1::Ship::Carrier, v1::Ship::Battleship, v1::Ship::Cruiser, v1::Ship::Submarine, v1::Ship::Destroyer];

pub fn ship_of(ship: Ship) -> v1::Ship {
    SHIPS[ship.index()]
}

pub fn ship_from(ship: v1::Ship) -> Option<Ship> {
    Ship::ALL.into_iter().find(|&candidate| ship_of(candidate) == ship)
}

/// A spectator has no name, and seat 0.
pub fn joined(game: GameCode, settings: v1::Settings, fleet: &str, seat: u32) -> v1::Joined {
    let class = |ship: Ship| v1::ShipClass { ship: ship_of(ship).into(), length: ship.length() };
    let battleship = settings.battleship();
    v1::Joined {
        game: game.to_string(),
        side: battleship.map_or(0, |game| game.side),
        fleet: fleet.to_owned(),
        seat,
        creator: seat == CREATOR_SEAT,
        settings: Some(settings),
        ships: battleship.map_or_else(Vec::new, |_| Ship::ALL.map(class).into()),
    }
}

pub fn fleet(fleet: &Fleet) -> v1::Fleet {
    let shown = |placement: Placement| v1::Placement {
        ship: ship_of(placement.ship).into(),
        cell: placement.cell.to_string(),
        vertical: placement.orientation == Orientation::Vertical,
        cells: placement.cells().map(|cell| cell.to_string()).collect(),
    };
    v1::Fleet { ships: fleet.placements().map(shown).into() }
}

/// The fleet that a front end sent, or why it is not a legal one.
pub fn fleet_from(fleet: &v1::Fleet, grid: Grid) -> Result<Fleet, String> {
    let placements = fleet.ships.iter().map(|placed| {
        Ok(Placement {
            ship: ship_from(placed.ship()).ok_or("a placement names no ship")?,
            cell: grid.parse_cell(&placed.cell).map_err(|error| error.to_string())?,
            orientation: if placed.vertical { Orientation::Vertical } else { Orientation::Horizontal },
        })
    });
    Fleet::new(grid, placements.collect::<Result<Vec<_>, String>>()?).map_err(|error| error.to_string())
}

/// One seat's private side of a round. `score` is its total after the round.
pub fn round_resolved(
    round: u32,
    names: &[String],
    shot: Option<Cell>,
    result: &RoundResult,
    score: u32,
    damage: &[Damage],
) -> v1::RoundResolved {
    let outcome = shot.map(|_| match result.outcome {
        Outcome::Hit => v1::Outcome::Hit,
        Outcome::TooLate => v1::Outcome::TooLate,
        Outcome::Miss => v1::Outcome::Miss,
    });
    let victims = result
        .victims
        .iter()
        .map(|hit| v1::Victim { fleet: names[hit.seat].clone(), ship: ship_of(hit.ship).into() });
    let sinkings = result.sinkings.iter().map(|sunk| v1::Sinking {
        fleet: names[sunk.seat].clone(),
        ship: ship_of(sunk.ship).into(),
        bonus: sunk.bonus,
    });
    let damage = damage.iter().map(|taken| v1::Damage {
        ship: ship_of(taken.ship).into(),
        cell: taken.cell.to_string(),
        fleet: names[taken.by].clone(),
        sunk: taken.sunk,
    });
    v1::RoundResolved {
        round,
        cell: shot.map_or_else(String::new, |cell| cell.to_string()),
        outcome: outcome.unwrap_or_default().into(),
        score,
        points: result.points,
        victims: victims.collect(),
        sinkings: sinkings.collect(),
        damage: damage.collect(),
        ..Default::default()
    }
}

pub fn public_shots(names: &[String], shots: &[Option<Cell>]) -> Vec<v1::PublicShot> {
    let shots = names.iter().zip(shots);
    shots
        .filter_map(|(name, shot)| {
            Some(v1::PublicShot { cell: shot.as_ref()?.to_string(), fleet: name.clone() })
        })
        .collect()
}
