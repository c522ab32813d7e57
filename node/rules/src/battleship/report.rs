//! What one fleet tells one seat about a round, and what all of them add up to.

use super::{GameOptions, MAX_SHOTS, Ship, ShipSet};

/// For each ship that a shot hits.
pub const HIT_POINTS: u32 = 10;
/// Shared by those who hit a ship in the round in which it sinks.
pub const SINKING_BONUS: u32 = 30;

/// A bit for each ship that was hit, and one for "too late".
const SHOT_BITS: usize = 6;
/// 0 for no notice, or the bonus plus 1.
const NOTICE_BITS: usize = 5;
const _: () = assert!(SINKING_BONUS + 1 < 1 << NOTICE_BITS);

/// One fleet's answer to one shot. The default is a miss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShotReport {
    /// The ships that were undamaged on the cell.
    pub hits: ShipSet,
    /// The shot hit nothing in this fleet, but landed on old damage of a ship afloat.
    pub too_late: bool,
}

/// One fleet's answer to one seat's volley. The default is all misses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Report {
    /// In the order fired. A shot that was not fired is a miss.
    pub shots: [ShotReport; MAX_SHOTS],
    /// By [`Ship::index`]: the seat is told that this ship sank, and gets this bonus.
    pub sunk: [Option<u8>; 5],
}

impl Report {
    /// What it adds to the seat's score.
    pub fn points(&self) -> u32 {
        let hits: usize = self.shots.iter().map(|shot| shot.hits.len()).sum();
        let bonuses: u32 = self.sunk.into_iter().flatten().map(u32::from).sum();
        HIT_POINTS * hits as u32 + bonuses
    }

    /// The length of every report of a game: 4, 5, 6, 7 and 7 bytes for 1 to 5 shots.
    pub fn byte_length(options: GameOptions) -> usize {
        (SHOT_BITS * options.shots() + NOTICE_BITS * Ship::ALL.len()).div_ceil(8)
    }

    /// One big-endian number. From its lowest bit up it holds the first shot, the five notices
    /// with the carrier's first, and the further shots that the game allows.
    pub fn to_bytes(&self, options: GameOptions) -> Vec<u8> {
        let shots = self.shots[..options.shots()].iter().enumerate().map(|(index, shot)| {
            (u64::from(shot.hits.bits()) | u64::from(shot.too_late) << Ship::ALL.len()) << shot_shift(index)
        });
        let notices = Ship::ALL.map(|ship| {
            self.sunk[ship.index()].map_or(0, |bonus| u64::from(bonus) + 1) << notice_shift(ship)
        });
        let number = shots.chain(notices).fold(0, |number, field| number | field);
        number.to_be_bytes()[size_of::<u64>() - Self::byte_length(options)..].to_vec()
    }

    /// Reads exactly what [`Self::to_bytes`] writes, so that no spare bit can carry anything.
    pub fn from_bytes(bytes: &[u8], options: GameOptions) -> Option<Self> {
        let number = bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte));
        let field = |shift: usize, bits: usize| (number >> shift & ((1 << bits) - 1)) as u8;
        let sunk = Ship::ALL.map(|ship| field(notice_shift(ship), NOTICE_BITS).checked_sub(1));
        let mut report = Self { sunk, ..Self::default() };
        for (index, shot) in report.shots[..options.shots()].iter_mut().enumerate() {
            shot.hits = ShipSet::from_bits(field(shot_shift(index), Ship::ALL.len()))?;
            shot.too_late = field(shot_shift(index) + Ship::ALL.len(), 1) == 1;
        }
        (report.to_bytes(options) == bytes).then_some(report)
    }
}

fn shot_shift(index: usize) -> usize {
    SHOT_BITS * index + if index == 0 { 0 } else { NOTICE_BITS * Ship::ALL.len() }
}

fn notice_shift(ship: Ship) -> usize {
    SHOT_BITS + NOTICE_BITS * ship.index()
}

/// What a shot did, over all opposing fleets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Some ship afloat was undamaged on the cell.
    Hit,
    /// No hit, but some ship afloat was damaged there in an earlier round.
    TooLate,
    /// Water. A sunk ship is water.
    #[default]
    Miss,
}

/// A ship that was hit, and its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Victim {
    /// The owner.
    pub seat: usize,
    /// The ship.
    pub ship: Ship,
}

/// A ship that sank, its owner, and the bonus of the seat that is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sinking {
    /// The owner.
    pub seat: usize,
    /// The ship.
    pub ship: Ship,
    /// 0 for a seat that did not hit it in this round.
    pub bonus: u32,
}

/// All that a shooter learns of one shot. It does not say whose fleet answered "too late".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ShotResult {
    /// The best of the fleets' answers.
    pub outcome: Outcome,
    /// Every ship that it hit, by owner.
    pub victims: Vec<Victim>,
}

/// All that a shooter learns in private from a round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoundResult {
    /// One for each shot, in the order fired.
    pub shots: Vec<ShotResult>,
    /// The ships that the seat has ever aimed at, and that sank in this round.
    pub sinkings: Vec<Sinking>,
    /// For the hits and the bonuses.
    pub points: u32,
}

impl RoundResult {
    /// Adds up the reports to a seat that fired so many shots, each with the seat of the fleet that
    /// gave it. What a report says of further shots counts for nothing.
    pub fn from_reports(fired: usize, reports: impl IntoIterator<Item = (usize, Report)>) -> Self {
        let mut result = Self { shots: vec![ShotResult::default(); fired], ..Self::default() };
        for (seat, mut report) in reports {
            report.shots.iter_mut().skip(fired).for_each(|unfired| *unfired = ShotReport::default());
            for (shot, said) in result.shots.iter_mut().zip(report.shots) {
                shot.victims.extend(said.hits.iter().map(|ship| Victim { seat, ship }));
                if !shot.victims.is_empty() {
                    shot.outcome = Outcome::Hit;
                } else if said.too_late {
                    shot.outcome = Outcome::TooLate;
                }
            }
            for (ship, bonus) in Ship::ALL.into_iter().zip(report.sunk) {
                result.sinkings.extend(bonus.map(|bonus| Sinking { seat, ship, bonus: bonus.into() }));
            }
            result.points += report.points();
        }
        result
    }
}
