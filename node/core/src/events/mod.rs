//! The rules' types as a player's events, and back.

pub mod curuk;
mod late;
mod round;
mod ship;
mod weapon;

use broadside_proto::{GameCode, GameKind, SeatNumber, v1};
use broadside_rules::battleship::{Fleet, Grid, Orientation, Placement, Ship, Wave, Weapon};

pub(crate) use self::weapon::arsenal_of;
pub use self::{
    late::revise,
    round::{Viewpoint, fired, round_opened, turn_from},
    ship::{ship_from, ship_of},
    weapon::{use_from, weapon_from, weapon_of},
};
use crate::rules_settings::options_of;

/// A player's first event.
pub fn joined(game: GameCode, settings: v1::Settings, fleet: &str, seat: SeatNumber) -> v1::Joined {
    let creator = seat == SeatNumber::FIRST;
    v1::Joined { fleet: fleet.to_owned(), seat: seat.get(), creator, ..watching(game, settings) }
}

/// A spectator's first event.
pub fn watching(game: GameCode, settings: v1::Settings) -> v1::Joined {
    let class = |ship: Ship| v1::ShipClass { ship: ship_of(ship).into(), length: ship.length() };
    let wave = |Wave { rounds, shots, worth }: &Wave| v1::Wave {
        first_round: *rounds.start(),
        last_round: *rounds.end(),
        shots: *shots as u32,
        worth: *worth,
    };
    let weapon = |weapon: Weapon| {
        let (width, height) = weapon.size();
        v1::WeaponClass {
            weapon: weapon_of(weapon).into(),
            ship: ship_of(weapon.ship()).into(),
            width,
            height,
        }
    };
    let joined = v1::Joined { game: game.to_string(), settings: Some(settings), ..Default::default() };
    let GameKind::Battleship(game) = settings.game_kind() else { return joined };
    let options = options_of(game);
    v1::Joined {
        side: game.side,
        ships: Ship::ALL.map(class).into(),
        shots: options.fixed_shots().filter(|&shots| shots > 1).unwrap_or_default() as u32,
        party: options.has_ghosts(),
        turn_seconds: game.turn_seconds,
        waves: options.waves().iter().map(wave).collect(),
        weapons: options.arsenal().iter().map(weapon).collect(),
        ..joined
    }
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
