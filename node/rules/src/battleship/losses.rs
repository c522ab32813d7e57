//! What a fleet tells everybody about the ships that a salvo sank.

use super::{GameOptions, Grid, Orientation, Placement, Rules, Ship, ShipSet};

/// Added to a wreck's first byte.
const VERTICAL: u8 = 0x80;

/// As much as the rules make public. The default is that nothing sank.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    /// Under party and storm rules: the ships that sank.
    pub ships: ShipSet,
    /// Under storm rules: where they lay, the carrier first.
    pub wrecks: Vec<Placement>,
}

impl Losses {
    /// Nothing sank.
    pub const NONE: &Self = &Self { ships: ShipSet::EMPTY, wrecks: Vec::new() };

    pub(super) fn new(sunk: &[Placement], options: GameOptions) -> Self {
        Self {
            ships: sunk.iter().filter(|_| options.has_ghosts()).map(|wreck| wreck.ship).collect(),
            wrecks: sunk.iter().filter(|_| options.is_storm()).copied().collect(),
        }
    }

    /// Their length in every answer of a game.
    pub fn byte_length(options: GameOptions) -> usize {
        match options.rules() {
            Rules::Classic => 0,
            Rules::Party => 1,
            Rules::Storm => 2 * Ship::ALL.len(),
        }
    }

    /// A bit for each ship, or in a storm two bytes: the column and the row of its top-left cell, from 1.
    pub fn to_bytes(&self, options: GameOptions) -> Vec<u8> {
        let mut bytes = vec![0; Self::byte_length(options)];
        if options.rules() == Rules::Party {
            bytes[0] = self.ships.bits();
        }
        for &Placement { ship, cell, orientation } in &self.wrecks {
            let turned = if orientation == Orientation::Vertical { VERTICAL } else { 0 };
            bytes[2 * ship.index()..][..2].copy_from_slice(&[cell.column + 1 + turned, cell.row + 1]);
        }
        bytes
    }

    /// Reads exactly what [`Self::to_bytes`] writes of ships that lie on this grid.
    pub fn from_bytes(bytes: &[u8], options: GameOptions, grid: Grid) -> Option<Self> {
        if bytes.len() != Self::byte_length(options) {
            return None;
        }
        if options.rules() == Rules::Party {
            return Some(Self { ships: ShipSet::from_bits(bytes[0])?, wrecks: Vec::new() });
        }
        let wreck = |(ship, &[column, row]): (Ship, &[u8; 2])| {
            let orientation =
                if column & VERTICAL == 0 { Orientation::Horizontal } else { Orientation::Vertical };
            let cell = grid.cell((column & !VERTICAL).checked_sub(1)?.into(), row.checked_sub(1)?.into())?;
            Some(Placement { ship, cell, orientation }).filter(|placement| placement.fits(grid))
        };
        let sunk = Ship::ALL.into_iter().zip(bytes.as_chunks().0).filter(|&(_, place)| *place != [0, 0]);
        Some(Self::new(&sunk.map(wreck).collect::<Option<Vec<_>>>()?, options))
    }
}
