//! The rules' types as a player's events, and back.

pub mod curuk;

use broadside_proto::{GameCode, GameKind, SeatNumber, v1};
use broadside_rules::battleship::{
    Cell, Damage, Fleet, Grid, Orientation, Outcome, Placement, RoundResult, Ship, Sighting,
};

const SHIPS: [v1::Ship; 5] =
    [v1::Ship::Carrier, v1::Ship::Battleship, v1::Ship::Cruiser, v1::Ship::Submarine, v1::Ship::Destroyer];

/// A ship on the wire.
pub fn ship_of(ship: Ship) -> v1::Ship {
    SHIPS[ship.index()]
}

/// `None` for a ship that is unspecified.
pub fn ship_from(ship: v1::Ship) -> Option<Ship> {
    Ship::ALL.into_iter().find(|&candidate| ship_of(candidate) == ship)
}

/// A player's first event.
pub fn joined(game: GameCode, settings: v1::Settings, fleet: &str, seat: SeatNumber) -> v1::Joined {
    let creator = seat == SeatNumber::FIRST;
    v1::Joined { fleet: fleet.to_owned(), seat: seat.get(), creator, ..watching(game, settings) }
}

/// A spectator's first event.
pub fn watching(game: GameCode, settings: v1::Settings) -> v1::Joined {
    let class = |ship: Ship| v1::ShipClass { ship: ship_of(ship).into(), length: ship.length() };
    let (side, ships) = match settings.game_kind() {
        GameKind::Battleship(game) => (game.side, Ship::ALL.map(class).into()),
        GameKind::Curuk(_) => (0, Vec::new()),
    };
    v1::Joined { game: game.to_string(), side, settings: Some(settings), ships, ..Default::default() }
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

/// A fleet on the wire.
pub fn fleet(fleet: &Fleet) -> v1::Fleet {
    v1::Fleet { ships: fleet.placements().map(placement_of).into() }
}

/// The fleet that a front end sent, or why it is not a legal one.
pub fn fleet_from(fleet: &v1::Fleet, grid: Grid) -> Result<Fleet, String> {
    let placements = fleet.ships.iter().map(|placed| placement_from(placed, grid));
    Fleet::new(grid, placements.collect::<Result<Vec<_>, _>>()?).map_err(|error| error.to_string())
}

/// A round as a seat sees it, given with its total after the round, or else as a spectator does.
pub fn sighting(
    round: u32,
    names: &[String],
    seen: &Sighting,
    by: Option<(SeatNumber, u32)>,
) -> v1::RoundResolved {
    let (shot, score) = by.map_or((None, 0), |(seat, score)| (seen.salvo[seat.index()], score));
    v1::RoundResolved {
        shots: public_shots(names, &seen.salvo),
        sunk_fleets: seen.sunk_fleets.iter().map(|&index| names[index].clone()).collect(),
        ..round_resolved(round, names, shot, &seen.result, score, &seen.damage)
    }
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

/// A salvo on the wire. `names` and `shots` are by seat.
pub fn public_shots(names: &[String], shots: &[Option<Cell>]) -> Vec<v1::PublicShot> {
    let shots = names.iter().zip(shots);
    shots
        .filter_map(|(name, shot)| {
            Some(v1::PublicShot { cell: shot.as_ref()?.to_string(), fleet: name.clone() })
        })
        .collect()
}
