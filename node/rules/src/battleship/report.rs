//! What one fleet tells one seat about a round, and what all of them add up to.

use super::{Ship, ShipSet};

/// For each ship that a shot hits.
pub const HIT_POINTS: u32 = 10;
/// Shared by those who hit a ship in the round in which it sinks.
pub const SINKING_BONUS: u32 = 30;

/// One fleet's answer to one seat. The default is a miss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Report {
    pub hits: ShipSet,
    /// The shot hit nothing in this fleet, but landed on old damage of a ship afloat.
    pub too_late: bool,
    /// By [`Ship::index`]: the seat is told that this ship sank, and gets this bonus.
    pub sunk: [Option<u8>; 5],
}

impl Report {
    pub fn points(&self) -> u32 {
        let bonuses: u32 = self.sunk.into_iter().flatten().map(u32::from).sum();
        HIT_POINTS * self.hits.len() as u32 + bonuses
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Outcome {
    Hit,
    TooLate,
    #[default]
    Miss,
}

/// A ship that the shot hit, and its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Victim {
    pub seat: usize,
    pub ship: Ship,
}

/// A ship that sank, its owner, and the bonus of the seat that is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sinking {
    pub seat: usize,
    pub ship: Ship,
    pub bonus: u32,
}

/// All that a shooter learns from a round. It does not say whose fleet answered "too late".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoundResult {
    pub outcome: Outcome,
    pub victims: Vec<Victim>,
    pub sinkings: Vec<Sinking>,
    pub points: u32,
}

impl RoundResult {
    /// Adds up the reports to one seat, each with the seat of the fleet that gave it.
    pub fn from_reports(reports: impl IntoIterator<Item = (usize, Report)>) -> Self {
        let mut result = Self::default();
        let mut too_late = false;
        for (seat, report) in reports {
            result.victims.extend(report.hits.iter().map(|ship| Victim { seat, ship }));
            for (ship, bonus) in Ship::ALL.into_iter().zip(report.sunk) {
                result.sinkings.extend(bonus.map(|bonus| Sinking { seat, ship, bonus: bonus.into() }));
            }
            result.points += report.points();
            too_late |= report.too_late;
        }
        if !result.victims.is_empty() {
            result.outcome = Outcome::Hit;
        } else if too_late {
            result.outcome = Outcome::TooLate;
        }
        result
    }
}
