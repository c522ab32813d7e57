//! A fleet under fire: the one place where shots and pings are judged.

use std::fmt;

use super::{Action, Cell, Fleet, GameOptions, Losses, MAX_SEATS, Placement, Report, SINKING_BONUS, Ship};

/// A fleet with its damage, and its memory of who has aimed at which ship.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Defence {
    own_seat: usize,
    hulls: [Hull; 5],
}

/// What a salvo did to one fleet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resolution {
    /// One for each seat of the salvo. The owner's own is all misses.
    pub reports: Vec<Report>,
    /// Every hit: by ship, then by seat, then in the order fired.
    pub damage: Vec<Damage>,
    sunk: Vec<Placement>,
}

impl Resolution {
    /// What everybody is told of the ships that sank.
    pub fn losses(&self, options: GameOptions) -> Losses {
        Losses::new(&self.sunk, options)
    }
}

/// One hit on one ship, as its owner sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    /// The ship that was hit.
    pub ship: Ship,
    /// Where.
    pub cell: Cell,
    /// The seat that fired.
    pub by: usize,
    /// The ship sank in this round.
    pub sunk: bool,
}

impl Defence {
    /// The undamaged fleet of a seat.
    pub fn new(own_seat: usize, fleet: Fleet) -> Self {
        Self { own_seat, hulls: fleet.placements().map(Hull::new) }
    }

    /// Some ship has an undamaged cell.
    pub fn is_afloat(&self) -> bool {
        self.hulls.iter().any(Hull::is_afloat)
    }

    /// Lands all actions of a round at once. The salvo has one for each seat of the table, which is
    /// a pass for a seat that is out.
    ///
    /// # Panics
    /// If the salvo has more than [`MAX_SEATS`] actions.
    pub fn resolve(&mut self, salvo: &[Action]) -> Resolution {
        Hull::resolve(&mut self.hulls, self.own_seat, salvo)
    }
}

/// Keeps the fleet secret.
impl fmt::Debug for Defence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Defence").field("own_seat", &self.own_seat).finish_non_exhaustive()
    }
}

/// One ship. Ships never shield each other, so each is judged alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Hull {
    placement: Placement,
    /// A bit for each undamaged cell, by its offset.
    intact: u8,
    /// A bit for each seat whose shot has landed on it.
    aimed_at_by: u16,
}

impl Hull {
    pub(super) fn new(placement: Placement) -> Self {
        Self { placement, intact: (1 << placement.ship.length()) - 1, aimed_at_by: 0 }
    }

    fn is_afloat(&self) -> bool {
        self.intact != 0
    }

    pub(super) fn resolve(hulls: &mut [Self], own_seat: usize, salvo: &[Action]) -> Resolution {
        assert!(salvo.len() <= MAX_SEATS, "a table has at most {MAX_SEATS} seats");
        let reports = vec![Report::default(); salvo.len()];
        let mut resolution = Resolution { reports, damage: Vec::new(), sunk: Vec::new() };
        for hull in hulls.iter_mut().filter(|hull| hull.is_afloat()) {
            hull.take(salvo.iter().enumerate().filter(|&(seat, _)| seat != own_seat), &mut resolution);
        }
        for shot in resolution.reports.iter_mut().flat_map(|report| &mut report.shots) {
            shot.too_late &= shot.hits.is_empty();
        }
        resolution
    }

    fn take<'a>(&mut self, actions: impl Iterator<Item = (usize, &'a Action)>, resolution: &mut Resolution) {
        let ship = self.placement.ship;
        let intact_at_start = self.intact;
        let first_hit = resolution.damage.len();
        let mut hit_by = 0_u16;
        for (seat, action) in actions {
            let report = &mut resolution.reports[seat];
            if let Some(sonar) = action.sonar() {
                let intact =
                    self.placement.cells().zip(0..).filter(|(_, offset)| intact_at_start >> offset & 1 == 1);
                intact
                    .filter_map(|(cell, _)| sonar.offset_of(cell))
                    .for_each(|place| report.contacts |= 1 << place);
            }
            for (&cell, said) in action.shots().iter().zip(&mut report.shots) {
                let Some(offset) = self.placement.offset_of(cell) else { continue };
                self.aimed_at_by |= 1 << seat;
                if intact_at_start >> offset & 1 == 1 {
                    self.intact &= !(1 << offset);
                    hit_by |= 1 << seat;
                    said.hits.insert(ship);
                    resolution.damage.push(Damage { ship, cell, by: seat, sunk: false });
                } else {
                    said.too_late = true;
                }
            }
        }
        if self.is_afloat() {
            return;
        }
        resolution.damage[first_hit..].iter_mut().for_each(|damage| damage.sunk = true);
        resolution.sunk.push(self.placement);
        let share = (SINKING_BONUS / hit_by.count_ones()) as u8;
        for (seat, report) in resolution.reports.iter_mut().enumerate() {
            if self.aimed_at_by >> seat & 1 == 1 {
                report.sunk[ship.index()] = Some(if hit_by >> seat & 1 == 1 { share } else { 0 });
            }
        }
    }
}
