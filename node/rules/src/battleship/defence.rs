//! A fleet under fire: the one place where shots are judged.

use std::fmt;

use super::{Cell, Fleet, MAX_SEATS, Placement, Report, SINKING_BONUS, Ship};

/// A fleet with its damage, and its memory of who has aimed at which ship.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Defence {
    own_seat: usize,
    hulls: [Hull; 5],
}

/// What a salvo did to one fleet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resolution {
    /// One for each seat of the salvo. The owner's own is a miss.
    pub reports: Vec<Report>,
    /// Every hit, by ship and then by seat.
    pub damage: Vec<Damage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    pub ship: Ship,
    pub cell: Cell,
    /// The seat that fired.
    pub by: usize,
    /// The ship sank in this round.
    pub sunk: bool,
}

impl Defence {
    pub fn new(own_seat: usize, fleet: Fleet) -> Self {
        Self { own_seat, hulls: fleet.placements().map(Hull::new) }
    }

    pub fn is_afloat(&self) -> bool {
        self.hulls.iter().any(Hull::is_afloat)
    }

    /// Lands all shots of a round at once. The salvo has one place for each seat of the table,
    /// with `None` for a seat that passed or is out.
    ///
    /// # Panics
    /// If the salvo has more than [`MAX_SEATS`] places.
    pub fn resolve(&mut self, salvo: &[Option<Cell>]) -> Resolution {
        assert!(salvo.len() <= MAX_SEATS, "a table has at most {MAX_SEATS} seats");
        let mut resolution = Resolution { reports: vec![Report::default(); salvo.len()], damage: Vec::new() };
        let own_seat = self.own_seat;
        for hull in self.hulls.iter_mut().filter(|hull| hull.is_afloat()) {
            let shots = salvo.iter().enumerate().filter(|&(seat, _)| seat != own_seat);
            hull.take(shots.filter_map(|(seat, shot)| Some((seat, (*shot)?))), &mut resolution);
        }
        for report in &mut resolution.reports {
            report.too_late &= report.hits.is_empty();
        }
        resolution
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
struct Hull {
    placement: Placement,
    /// A bit for each undamaged cell, by its offset.
    intact: u8,
    /// A bit for each seat whose shot has landed on it.
    aimed_at_by: u16,
}

impl Hull {
    fn new(placement: Placement) -> Self {
        Self { placement, intact: (1 << placement.ship.length()) - 1, aimed_at_by: 0 }
    }

    fn is_afloat(&self) -> bool {
        self.intact != 0
    }

    fn take(&mut self, shots: impl Iterator<Item = (usize, Cell)>, resolution: &mut Resolution) {
        let ship = self.placement.ship;
        let intact_at_start = self.intact;
        let first_hit = resolution.damage.len();
        for (seat, cell) in shots {
            let Some(offset) = self.placement.offset_of(cell) else { continue };
            self.aimed_at_by |= 1 << seat;
            if intact_at_start >> offset & 1 == 1 {
                self.intact &= !(1 << offset);
                resolution.reports[seat].hits.insert(ship);
                resolution.damage.push(Damage { ship, cell, by: seat, sunk: false });
            } else {
                resolution.reports[seat].too_late = true;
            }
        }
        if self.is_afloat() {
            return;
        }
        let last_hits = &mut resolution.damage[first_hit..];
        last_hits.iter_mut().for_each(|damage| damage.sunk = true);
        let share = (SINKING_BONUS / last_hits.len() as u32) as u8;
        for (seat, report) in resolution.reports.iter_mut().enumerate() {
            if self.aimed_at_by >> seat & 1 == 1 {
                report.sunk[ship.index()] = Some(if report.hits.contains(ship) { share } else { 0 });
            }
        }
    }
}
