//! What a seat does in a round, and what a storm lets it do.

use broadside_proto::v1::{Weapon, WeaponUse};

use super::{TableRules, cell_name};

/// Each weapon with the ship that carries it.
pub const WEAPONS: [(Weapon, usize); 3] = [(Weapon::Strike, 0), (Weapon::Broadside, 1), (Weapon::Sonar, 3)];

/// How a weapon is spelt before and after its cell, with its width and height.
pub(super) const AIMS: [(Weapon, &str, &str, u32, u32); 4] = [
    (Weapon::Strike, "strike ", "", 3, 3),
    (Weapon::Broadside, "broadside ", " h", 5, 1),
    (Weapon::Broadside, "broadside ", " v", 1, 5),
    (Weapon::Sonar, "sonar ", "", 5, 5),
];

/// The default is a pass.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Action {
    pub weapon: Option<Weapon>,
    /// In the order fired, or a weapon's row by row.
    pub cells: Vec<String>,
}

impl Action {
    /// Whatever is misspelt or forbidden is a pass.
    pub fn read(text: &str, rules: TableRules, side: u32, round: u32, weapons: &[Weapon]) -> Self {
        let grid = || (0..side).flat_map(|row| (0..side).map(move |column| (column, row)));
        let place = |cell: &str| grid().find(|&(column, row)| cell_name(column, row) == cell);
        let aimed = |(weapon, before, after, width, height): (Weapon, &str, &str, u32, u32)| {
            let (left, top) = place(text.strip_prefix(before)?.strip_suffix(after)?)?;
            let covered =
                grid().filter(|(x, y)| (left..left + width).contains(x) && (top..top + height).contains(y));
            let cells: Vec<_> = covered.map(|(column, row)| cell_name(column, row)).collect();
            (weapons.contains(&weapon) && cells.len() as u32 == width * height)
                .then_some(Self { weapon: Some(weapon), cells })
        };
        let cells: Vec<_> = text.split(' ').map(str::to_owned).collect();
        let is_volley = cells.len() <= rules.shots_in(round)
            && cells
                .iter()
                .enumerate()
                .all(|(index, cell)| place(cell).is_some() && !cells[..index].contains(cell));
        if is_volley {
            Self { weapon: None, cells }
        } else {
            AIMS.into_iter().find_map(aimed).unwrap_or_default()
        }
    }

    pub fn shots(&self) -> &[String] {
        if self.weapon == Some(Weapon::Sonar) { &[] } else { &self.cells }
    }

    /// The cells under a sonar.
    pub fn swept(&self) -> &[String] {
        if self.weapon == Some(Weapon::Sonar) { &self.cells } else { &[] }
    }

    pub fn used_by(&self, fleet: &str) -> Option<WeaponUse> {
        Some(WeaponUse { fleet: fleet.to_owned(), weapon: self.weapon?.into(), cells: self.cells.clone() })
    }
}
