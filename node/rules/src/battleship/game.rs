//! A whole game in one place, for tournaments and tests. In real play no one holds every fleet.

use super::{Cell, Damage, Defence, Finish, Fleet, Grid, Resolution, RoundResult};

/// All that one seat sees of a round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sighting {
    /// Everybody's shots, by seat.
    pub salvo: Vec<Option<Cell>>,
    pub result: RoundResult,
    /// The hits on the seat's own fleet.
    pub damage: Vec<Damage>,
    /// The seats whose last ship sank in this round.
    pub sunk_fleets: Vec<usize>,
}

/// A table of honest seats.
#[derive(Clone, Debug)]
pub struct Game {
    grid: Grid,
    /// `None` once the fleet is sunk or forfeited.
    defences: Vec<Option<Defence>>,
    scores: Vec<u32>,
    rounds: u32,
}

impl Game {
    pub fn new(grid: Grid, fleets: impl IntoIterator<Item = Fleet>) -> Self {
        let defences: Vec<_> =
            fleets.into_iter().enumerate().map(|(seat, fleet)| Some(Defence::new(seat, fleet))).collect();
        Self { grid, scores: vec![0; defences.len()], defences, rounds: 0 }
    }

    /// How many rounds have landed.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    pub fn score(&self, seat: usize) -> u32 {
        self.scores[seat]
    }

    pub fn is_afloat(&self, seat: usize) -> bool {
        self.defences[seat].is_some()
    }

    pub fn is_over(&self) -> bool {
        self.defences.iter().flatten().count() <= 1 || self.rounds >= self.grid.max_rounds()
    }

    /// The fleet is water from now on. Its owner keeps the score.
    pub fn forfeit(&mut self, seat: usize) {
        self.defences[seat] = None;
    }

    /// Lands the picks, by seat, and tells what each seat sees. A seat that is out does not fire.
    pub fn land(&mut self, picks: &[Option<Cell>]) -> Vec<Sighting> {
        let seats = 0..self.defences.len();
        let salvo: Vec<_> = seats.clone().map(|seat| picks[seat].filter(|_| self.is_afloat(seat))).collect();
        let resolutions: Vec<Option<Resolution>> =
            self.defences.iter_mut().map(|defence| Some(defence.as_mut()?.resolve(&salvo))).collect();
        let sunk_fleets: Vec<usize> = seats
            .clone()
            .filter(|&seat| self.defences[seat].take_if(|defence| !defence.is_afloat()).is_some())
            .collect();
        self.rounds += 1;

        let sighting = |seat: usize| {
            let answers = resolutions.iter().enumerate();
            let reports = answers.filter_map(|(owner, answer)| Some((owner, answer.as_ref()?.reports[seat])));
            let result = RoundResult::from_reports(reports);
            self.scores[seat] += result.points;
            let damage = resolutions[seat].as_ref().map(|own| own.damage.clone()).unwrap_or_default();
            Sighting { salvo: salvo.clone(), result, damage, sunk_fleets: sunk_fleets.clone() }
        };
        seats.map(sighting).collect()
    }

    /// How each seat stands, for [`titles`](super::titles).
    pub fn finishes(&self) -> Vec<Finish> {
        (0..self.scores.len())
            .map(|seat| Finish { score: self.score(seat), afloat: self.is_afloat(seat), honest: true })
            .collect()
    }
}
