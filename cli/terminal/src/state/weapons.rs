//! The player's weapons in a storm: those that are left, and the one in hand.

use broadside_core::{events::weapon_from, view::GameView};
use broadside_proto::v1::player_event::Event;
use broadside_rules::battleship::{AimedWeapon, Arsenal, Cell, Grid, Orientation, Weapon};

/// The key that takes a weapon. Letters and digits are for typing cells.
pub(crate) fn key_of(weapon: Weapon) -> char {
    match weapon {
        Weapon::Strike => '*',
        Weapon::Broadside => '-',
        Weapon::Sonar => '.',
    }
}

#[derive(Debug, Default)]
pub(crate) struct Weapons {
    pub(crate) left: Arsenal,
    pub(crate) in_hand: Option<Weapon>,
    pub(crate) is_turned: bool,
    /// Used in this round. The table lists it until the round is released.
    pub(crate) launched: Option<Weapon>,
}

impl Weapons {
    /// `known` has folded the event already.
    pub(super) fn follow(&mut self, event: &Event, known: &GameView) {
        match event {
            Event::Fired(fired) => {
                self.launched = fired.weapon.as_ref().and_then(|used| weapon_from(used.weapon()));
            }
            Event::RoundResolved(_) => self.launched = None,
            _ => {}
        }
        let listed = known.own_seat().into_iter().flat_map(|seat| seat.weapons()).filter_map(weapon_from);
        self.left = listed.filter(|&weapon| Some(weapon) != self.launched).collect();
        self.in_hand = self.in_hand.filter(|&weapon| self.left.has(weapon));
    }

    /// The weapon in hand, as nearly centred on the cell as the grid allows.
    pub(crate) fn aimed_at(&self, cell: Cell, grid: Grid) -> Option<AimedWeapon> {
        let weapon = self.in_hand?;
        let (way, (width, height)) = match weapon.size() {
            (width, height) if self.is_turned => (Orientation::Vertical, (height, width)),
            size => (Orientation::Horizontal, size),
        };
        let start = |middle: u32, length: u32| {
            middle.saturating_sub(length / 2).min(grid.side().saturating_sub(length))
        };
        AimedWeapon::new(
            weapon,
            grid.cell(start(cell.column(), width), start(cell.row(), height))?,
            way,
            grid,
        )
    }
}
