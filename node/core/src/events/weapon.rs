//! A weapon in an event, and back.

use broadside_proto::v1;
use broadside_rules::battleship::{AimedWeapon, Arsenal, Cell, Grid, Orientation, Weapon};

const WEAPONS: [v1::Weapon; 3] = [v1::Weapon::Strike, v1::Weapon::Broadside, v1::Weapon::Sonar];

/// The weapon as an event names it.
pub fn weapon_of(weapon: Weapon) -> v1::Weapon {
    WEAPONS[weapon as usize]
}

/// `None` for the unspecified weapon.
pub fn weapon_from(weapon: v1::Weapon) -> Option<Weapon> {
    Weapon::ALL.into_iter().find(|&candidate| weapon_of(candidate) == weapon)
}

pub(crate) fn arsenal_of(weapons: Arsenal) -> Vec<i32> {
    weapons.iter().map(|weapon| weapon_of(weapon).into()).collect()
}

pub(super) fn use_of(aimed: AimedWeapon, fleet: &str) -> v1::WeaponUse {
    let cells = aimed.cells().map(|cell| cell.to_string()).collect();
    v1::WeaponUse { fleet: fleet.to_owned(), weapon: weapon_of(aimed.weapon()).into(), cells }
}

/// The weapon that an event tells of, with its place.
pub fn use_from(used: &v1::WeaponUse, grid: Grid) -> Option<AimedWeapon> {
    let (corner, orientation) = start_of(&used.cells, grid)?;
    AimedWeapon::new(weapon_from(used.weapon())?, corner, orientation, grid)
}

/// The first of these cells, and which way the second lies from it.
pub(super) fn start_of(cells: &[String], grid: Grid) -> Option<(Cell, Orientation)> {
    let [first, second] = cells.first_chunk()?.each_ref().map(|cell| grid.parse_cell(cell).ok());
    let orientation =
        if first?.row() == second?.row() { Orientation::Horizontal } else { Orientation::Vertical };
    Some((first?, orientation))
}
