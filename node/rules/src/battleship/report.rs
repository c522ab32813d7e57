//! What one fleet tells one seat about a round, and what all of them add up to.

use super::{Action, Cell, GameOptions, Ship, ShipSet, Volley, Weapon};

/// For each ship that a shot hits.
pub const HIT_POINTS: u32 = 10;
/// Shared by those who hit a ship in the round in which it sinks.
pub const SINKING_BONUS: u32 = 30;

/// A bit for each ship that was hit, and one for "too late".
const SHOT_BITS: usize = 6;
/// 0 for no notice, or the bonus plus 1.
const NOTICE_BITS: usize = 5;
/// A bit for each cell of the sonar.
const CONTACT_BITS: usize = (Weapon::Sonar.size().0 * Weapon::Sonar.size().1) as usize;
const _: () = assert!(SINKING_BONUS + 1 < 1 << NOTICE_BITS);

/// One fleet's answer to one shot. The default is a miss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShotReport {
    /// The ships that were undamaged on the cell.
    pub hits: ShipSet,
    /// The shot hit nothing in this fleet, but landed on old damage of a ship afloat.
    pub too_late: bool,
}

/// One fleet's answer to one seat's action. The default is all misses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Report {
    /// In the order fired. A shot that was not fired is a miss.
    pub shots: [ShotReport; Volley::LONGEST],
    /// By [`Ship::index`]: the seat is told that this ship sank, and gets this bonus.
    pub sunk: [Option<u8>; 5],
    /// A bit for each cell of the seat's sonar, row by row, on which the fleet had an undamaged part.
    pub contacts: u32,
}

impl Report {
    /// What it adds to the seat's score, in a round whose points count once.
    pub fn points(&self) -> u32 {
        let hits: usize = self.shots.iter().map(|shot| shot.hits.len()).sum();
        let bonuses: u32 = self.sunk.into_iter().flatten().map(u32::from).sum();
        HIT_POINTS * hits as u32 + bonuses
    }

    /// The length of every report of a game: 4, 5, 6, 7 and 7 bytes for 1 to 5 shots, and 13 in a storm.
    pub fn byte_length(options: GameOptions) -> usize {
        (shot_bits(options) + contact_bits(options)).div_ceil(8)
    }

    /// One big-endian number. From its lowest bit up it holds the first shot, the five notices
    /// with the carrier's first, the further shots that the game allows, and any contacts.
    pub fn to_bytes(&self, options: GameOptions) -> Vec<u8> {
        let shots = self.shots[..options.most_shots()].iter().enumerate().map(|(index, shot)| {
            (u128::from(shot.hits.bits()) | u128::from(shot.too_late) << Ship::ALL.len()) << shot_shift(index)
        });
        let notices = Ship::ALL.map(|ship| {
            self.sunk[ship.index()].map_or(0, |bonus| u128::from(bonus) + 1) << notice_shift(ship)
        });
        let contacts = u128::from(self.contacts) << shot_bits(options);
        let number = shots.chain(notices).fold(contacts, |number, field| number | field);
        number.to_be_bytes()[size_of::<u128>() - Self::byte_length(options)..].to_vec()
    }

    /// Reads exactly what [`Self::to_bytes`] writes, so that no spare bit can carry anything.
    pub fn from_bytes(bytes: &[u8], options: GameOptions) -> Option<Self> {
        let number = bytes.iter().fold(0, |number, &byte| number << 8 | u128::from(byte));
        let field = |shift: usize, bits: usize| (number >> shift & ((1 << bits) - 1)) as u32;
        let sunk = Ship::ALL.map(|ship| (field(notice_shift(ship), NOTICE_BITS) as u8).checked_sub(1));
        let contacts = field(shot_bits(options), contact_bits(options));
        let mut report = Self { sunk, contacts, ..Self::default() };
        for (index, shot) in report.shots[..options.most_shots()].iter_mut().enumerate() {
            shot.hits = ShipSet::from_bits(field(shot_shift(index), Ship::ALL.len()) as u8)?;
            shot.too_late = field(shot_shift(index) + Ship::ALL.len(), 1) == 1;
        }
        (report.to_bytes(options) == bytes).then_some(report)
    }

    /// The cells of its contacts, if the action that it answers is a sonar.
    pub fn contact_cells(self, action: Action) -> impl Iterator<Item = Cell> {
        let cells = action.sonar().into_iter().flat_map(|sonar| sonar.cells()).zip(0..);
        cells.filter(move |(_, place)| self.contacts >> place & 1 == 1).map(|(cell, _)| cell)
    }
}

/// With the notices, which lie among them.
fn shot_bits(options: GameOptions) -> usize {
    shot_shift(options.most_shots())
}

fn contact_bits(options: GameOptions) -> usize {
    if options.is_storm() { CONTACT_BITS } else { 0 }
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
    /// Multiplied by the round's worth. 0 for a seat that did not hit it in this round.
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
    /// Where the seat's sonar found something, row by row.
    pub contacts: Vec<Cell>,
    /// For the hits and the bonuses.
    pub points: u32,
}

impl RoundResult {
    /// Adds up the reports on an action in a round of this worth, each with the seat of the fleet
    /// that gave it. What a report says of shots that were not fired counts for nothing.
    pub fn from_reports(
        action: Action,
        worth: u32,
        reports: impl IntoIterator<Item = (usize, Report)>,
    ) -> Self {
        let (fired, mut found) = (action.shots().len(), Report::default());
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
                result.sinkings.extend(bonus.map(|bonus| Sinking {
                    seat,
                    ship,
                    bonus: worth * u32::from(bonus),
                }));
            }
            result.points += worth * report.points();
            found.contacts |= report.contacts;
        }
        result.contacts.extend(found.contact_cells(action));
        result
    }
}
