//! The three weapons of the storm rules.

use std::fmt;

use super::{Action, Cell, Grid, Orientation, Ship, ShipSet};

/// A ship carries it, and it is used once, in place of a volley.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Weapon {
    /// Nine shots on a square.
    Strike,
    /// Five shots in a line.
    Broadside,
    /// No shot. It finds the undamaged parts in a square.
    Sonar,
}

impl Weapon {
    /// In the order of their ships.
    pub const ALL: [Self; 3] = [Self::Strike, Self::Broadside, Self::Sonar];

    /// The ship that carries it.
    pub const fn ship(self) -> Ship {
        match self {
            Self::Strike => Ship::Carrier,
            Self::Broadside => Ship::Battleship,
            Self::Sonar => Ship::Submarine,
        }
    }

    /// Its width and its height, unless it is turned.
    pub const fn size(self) -> (u32, u32) {
        match self {
            Self::Strike => (3, 3),
            Self::Broadside => (5, 1),
            Self::Sonar => (5, 5),
        }
    }

    /// It is not square, so it matters which way it runs.
    pub const fn turns(self) -> bool {
        self.size().0 != self.size().1
    }

    /// The word that commands it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Strike => "strike",
            Self::Broadside => "broadside",
            Self::Sonar => "sonar",
        }
    }

    /// The weapon that this word commands, in any letter case.
    pub fn called(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|weapon| weapon.name().eq_ignore_ascii_case(word))
    }
}

impl fmt::Display for Weapon {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A weapon and its cells, which all lie on the grid that it was aimed for.
///
/// `Display` gives `strike B7` or `broadside B7 h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AimedWeapon {
    weapon: Weapon,
    corner: Cell,
    orientation: Orientation,
}

impl AimedWeapon {
    /// With its top-left cell there. `None` if it would stick out.
    pub fn new(weapon: Weapon, corner: Cell, orientation: Orientation, grid: Grid) -> Option<Self> {
        let orientation = if weapon.turns() { orientation } else { Orientation::Horizontal };
        let aimed = Self { weapon, corner, orientation };
        let (width, height) = aimed.size();
        grid.cell(corner.column() + width - 1, corner.row() + height - 1).map(|_| aimed)
    }

    /// Every way in which the weapon can be aimed.
    pub fn all(weapon: Weapon, grid: Grid) -> impl Iterator<Item = Self> {
        let ways = [Orientation::Horizontal, Orientation::Vertical]
            .into_iter()
            .take(1 + usize::from(weapon.turns()));
        ways.flat_map(move |way| grid.cells().filter_map(move |corner| Self::new(weapon, corner, way, grid)))
    }

    /// Which it is.
    pub fn weapon(self) -> Weapon {
        self.weapon
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let ((width, height), Cell { row, column }) = (self.size(), self.corner);
        (row..row + height as u8)
            .flat_map(move |row| (column..column + width as u8).map(move |column| Cell { row, column }))
    }

    /// The position of a cell in [`Self::cells`], if the weapon covers it.
    pub fn offset_of(self, cell: Cell) -> Option<u32> {
        let (width, height) = self.size();
        let across = cell.column().checked_sub(self.corner.column()).filter(|&across| across < width)?;
        let down = cell.row().checked_sub(self.corner.row()).filter(|&down| down < height)?;
        Some(down * width + across)
    }

    fn size(self) -> (u32, u32) {
        let (width, height) = self.weapon.size();
        if self.orientation == Orientation::Vertical { (height, width) } else { (width, height) }
    }
}

impl fmt::Display for AimedWeapon {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.weapon, self.corner)?;
        if self.weapon.turns() { write!(formatter, " {}", self.orientation) } else { Ok(()) }
    }
}

/// The weapons that a fleet has left. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Arsenal([bool; Weapon::ALL.len()]);

impl Arsenal {
    /// Whether the weapon is among them.
    pub fn has(self, weapon: Weapon) -> bool {
        self.0[weapon as usize]
    }

    /// The strike first.
    pub fn iter(self) -> impl Iterator<Item = Weapon> + Clone {
        Weapon::ALL.into_iter().filter(move |&weapon| self.has(weapon))
    }

    /// Takes away the weapon that the action uses.
    pub fn spend(&mut self, action: Action) {
        *self = self.iter().filter(|&kept| action.weapon().is_none_or(|used| used.weapon != kept)).collect();
    }

    /// Takes away the weapons of ships that have sunk.
    pub fn lose(&mut self, sunk: ShipSet) {
        *self = self.iter().filter(|weapon| !sunk.contains(weapon.ship())).collect();
    }
}

impl FromIterator<Weapon> for Arsenal {
    fn from_iter<Weapons: IntoIterator<Item = Weapon>>(weapons: Weapons) -> Self {
        let mut arsenal = Self::default();
        weapons.into_iter().for_each(|weapon| arsenal.0[weapon as usize] = true);
        arsenal
    }
}
