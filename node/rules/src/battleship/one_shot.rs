//! The classic game's shorthand: one cell a seat in place of a volley. It converts, and holds no rule.

use super::{
    Cell, Damage, Defence, Game, Outcome, ShipSet, ShotReport, ShotResult, Sinking, Victim, Volley,
    VolleyReport, VolleyResolution, VolleyResult, VolleySighting,
};

/// One fleet's answer to one seat. The default is a miss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Report {
    /// The ships that were undamaged on the cell.
    pub hits: ShipSet,
    /// The shot hit nothing in this fleet, but landed on old damage of a ship afloat.
    pub too_late: bool,
    /// By [`Ship::index`](super::Ship::index): the seat is told that this ship sank, and gets this bonus.
    pub sunk: [Option<u8>; 5],
}

/// What a salvo did to one fleet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resolution {
    /// One for each seat of the salvo. The owner's own is a miss.
    pub reports: Vec<Report>,
    /// Every hit, by ship and then by seat.
    pub damage: Vec<Damage>,
}

/// All that a shooter learns from a round. It does not say whose fleet answered "too late".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoundResult {
    /// The best of the fleets' answers.
    pub outcome: Outcome,
    /// Every ship that the shot hit, by owner.
    pub victims: Vec<Victim>,
    /// The ships that the seat has ever aimed at, and that sank in this round.
    pub sinkings: Vec<Sinking>,
    /// For the hits and the bonuses.
    pub points: u32,
}

/// All that one seat sees of a round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sighting {
    /// Everybody's shots, by seat.
    pub salvo: Vec<Option<Cell>>,
    /// What the seat's own shot did.
    pub result: RoundResult,
    /// The hits on the seat's own fleet.
    pub damage: Vec<Damage>,
    /// The seats whose last ship sank in this round.
    pub sunk_fleets: Vec<usize>,
}

impl Report {
    /// What it adds to the seat's score.
    pub fn points(&self) -> u32 {
        VolleyReport::from(*self).points()
    }

    /// Leaves out all shots but the first.
    pub fn of_first_shot(VolleyReport { shots: [first, ..], sunk }: VolleyReport) -> Self {
        Self { hits: first.hits, too_late: first.too_late, sunk }
    }
}

impl From<Report> for VolleyReport {
    fn from(Report { hits, too_late, sunk }: Report) -> Self {
        let mut report = Self { sunk, ..Self::default() };
        report.shots[0] = ShotReport { hits, too_late };
        report
    }
}

impl RoundResult {
    /// Adds up the reports to one seat, each with the seat of the fleet that gave it.
    pub fn from_reports(reports: impl IntoIterator<Item = (usize, Report)>) -> Self {
        let reports = reports.into_iter().map(|(seat, report)| (seat, report.into()));
        Self::of_first_shot(VolleyResult::from_reports(1, reports))
    }

    fn of_first_shot(VolleyResult { shots, sinkings, points }: VolleyResult) -> Self {
        let ShotResult { outcome, victims } = shots.into_iter().next().unwrap_or_default();
        Self { outcome, victims, sinkings, points }
    }
}

impl From<RoundResult> for VolleyResult {
    fn from(RoundResult { outcome, victims, sinkings, points }: RoundResult) -> Self {
        Self { shots: vec![ShotResult { outcome, victims }], sinkings, points }
    }
}

impl From<Sighting> for VolleySighting {
    fn from(Sighting { salvo, result, damage, sunk_fleets }: Sighting) -> Self {
        Self { salvo: volleys(&salvo), result: result.into(), damage, sunk_fleets, sunk_ships: Vec::new() }
    }
}

impl Defence {
    /// [`Self::resolve_volleys`] with one place for each seat, and `None` for a seat that passed or is out.
    ///
    /// # Panics
    /// If the salvo has more than [`MAX_SEATS`](super::MAX_SEATS) places.
    pub fn resolve(&mut self, salvo: &[Option<Cell>]) -> Resolution {
        let VolleyResolution { reports, damage } = self.resolve_volleys(&volleys(salvo));
        Resolution { reports: reports.into_iter().map(Report::of_first_shot).collect(), damage }
    }
}

impl Game {
    /// [`Self::land_volleys`] with one pick for each seat.
    pub fn land(&mut self, picks: &[Option<Cell>]) -> Vec<Sighting> {
        let sightings = self.land_volleys(&volleys(picks)).into_iter().map(|seen| Sighting {
            salvo: seen.salvo.iter().map(|volley| volley.first().copied()).collect(),
            result: RoundResult::of_first_shot(seen.result),
            damage: seen.damage,
            sunk_fleets: seen.sunk_fleets,
        });
        sightings.collect()
    }
}

fn volleys(picks: &[Option<Cell>]) -> Vec<Volley> {
    picks.iter().copied().map(Volley::from).collect()
}
