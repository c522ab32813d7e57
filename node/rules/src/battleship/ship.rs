//! The five ships of a fleet.

use std::fmt;

/// A fleet has one of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ship {
    /// Five cells.
    Carrier,
    /// Four cells.
    Battleship,
    /// Three cells.
    Cruiser,
    /// Three cells.
    Submarine,
    /// Two cells.
    Destroyer,
}

impl Ship {
    /// Longest first.
    pub const ALL: [Self; 5] =
        [Self::Carrier, Self::Battleship, Self::Cruiser, Self::Submarine, Self::Destroyer];

    /// In cells.
    pub const fn length(self) -> u32 {
        match self {
            Self::Carrier => 5,
            Self::Battleship => 4,
            Self::Cruiser | Self::Submarine => 3,
            Self::Destroyer => 2,
        }
    }

    /// Its position in [`Self::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// In lower case, as a fleet file has it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Carrier => "carrier",
            Self::Battleship => "battleship",
            Self::Cruiser => "cruiser",
            Self::Submarine => "submarine",
            Self::Destroyer => "destroyer",
        }
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// Some of one fleet's ships.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ShipSet(u8);

impl ShipSet {
    /// No ship.
    pub const EMPTY: Self = Self(0);

    /// Bit 0 is the carrier. `None` if a bit is set that stands for no ship.
    pub fn from_bits(bits: u8) -> Option<Self> {
        (bits >> Ship::ALL.len() == 0).then_some(Self(bits))
    }

    /// Bit 0 is the carrier.
    pub fn bits(self) -> u8 {
        self.0
    }

    /// Whether the ship is in the set.
    pub fn contains(self, ship: Ship) -> bool {
        self.0 >> ship.index() & 1 == 1
    }

    /// Adds the ship.
    pub fn insert(&mut self, ship: Ship) {
        self.0 |= 1 << ship.index();
    }

    /// Whether it holds no ship.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many ships it holds.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Carrier first.
    pub fn iter(self) -> impl Iterator<Item = Ship> {
        Ship::ALL.into_iter().filter(move |&ship| self.contains(ship))
    }
}

impl FromIterator<Ship> for ShipSet {
    fn from_iter<Ships: IntoIterator<Item = Ship>>(ships: Ships) -> Self {
        let mut set = Self::default();
        ships.into_iter().for_each(|ship| set.insert(ship));
        set
    }
}

impl fmt::Debug for ShipSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter()).finish()
    }
}
