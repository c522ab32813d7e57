//! A whole game in one place, for tournaments and tests. In real play no one holds every fleet.

use super::{
    Damage, Defence, Finish, Fleet, FleetState, GameOptions, Grid, Resolution, RoundResult, Victim, Volley,
    is_over,
};

/// All that one seat sees of a round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sighting {
    /// Everybody's volleys, by seat.
    pub salvo: Vec<Volley>,
    /// What the seat's own volley did.
    pub result: RoundResult,
    /// The hits on the seat's own fleet.
    pub damage: Vec<Damage>,
    /// The seats whose last ship sank in this round.
    pub sunk_fleets: Vec<usize>,
    /// Under party rules, every ship that sank in this round, by owner.
    pub sunk_ships: Vec<Victim>,
}

/// A table of honest seats.
#[derive(Clone, Debug)]
pub struct Game {
    grid: Grid,
    options: GameOptions,
    /// `None` once the seat has forfeited.
    defences: Vec<Option<Defence>>,
    scores: Vec<u32>,
    rounds: u32,
}

impl Game {
    /// The fleets are in seat order.
    pub fn new(grid: Grid, options: GameOptions, fleets: impl IntoIterator<Item = Fleet>) -> Self {
        let defences: Vec<_> =
            fleets.into_iter().enumerate().map(|(seat, fleet)| Some(Defence::new(seat, fleet))).collect();
        Self { grid, options, scores: vec![0; defences.len()], defences, rounds: 0 }
    }

    /// How many rounds have landed.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    /// The seat's points so far.
    pub fn score(&self, seat: usize) -> u32 {
        self.scores[seat]
    }

    /// Neither sunk nor forfeited.
    pub fn is_afloat(&self, seat: usize) -> bool {
        self.state_of(seat) == FleetState::Afloat
    }

    /// Afloat, or a ghost.
    pub fn may_fire(&self, seat: usize) -> bool {
        self.options.may_fire(self.state_of(seat))
    }

    fn state_of(&self, seat: usize) -> FleetState {
        match &self.defences[seat] {
            Some(defence) if defence.is_afloat() => FleetState::Afloat,
            Some(_) => FleetState::Sunk,
            None => FleetState::Forfeited,
        }
    }

    /// No further round opens.
    pub fn is_over(&self) -> bool {
        is_over(self.grid, (0..self.scores.len()).filter(|&seat| self.is_afloat(seat)).count(), self.rounds)
    }

    /// The fleet is water from now on, and its owner fires no more but keeps the score.
    pub fn forfeit(&mut self, seat: usize) {
        self.defences[seat] = None;
    }

    /// Lands the volleys, by seat, and tells what each seat sees. That of a seat that may not fire is a pass.
    pub fn land(&mut self, volleys: &[Volley]) -> Vec<Sighting> {
        let seats = 0..self.defences.len();
        let salvo: Vec<_> = seats
            .clone()
            .map(|seat| if self.may_fire(seat) { volleys[seat] } else { Volley::PASS })
            .collect();
        let answers: Vec<(usize, Resolution)> = (self.defences.iter_mut().enumerate())
            .filter_map(|(owner, defence)| {
                Some((owner, defence.as_mut().filter(|defence| defence.is_afloat())?.resolve(&salvo)))
            })
            .collect();
        let sunk_fleets: Vec<_> =
            answers.iter().map(|&(owner, _)| owner).filter(|&owner| !self.is_afloat(owner)).collect();
        let sunk_ships: Vec<_> = (answers.iter())
            .flat_map(|&(seat, ref answer)| {
                answer.public_sinkings(self.options).iter().map(move |ship| Victim { seat, ship })
            })
            .collect();
        self.rounds += 1;

        let sighting = |seat: usize| {
            let reports = answers.iter().map(|(owner, answer)| (*owner, answer.reports[seat]));
            let result = RoundResult::from_reports(salvo[seat].len(), reports);
            self.scores[seat] += result.points;
            let own = answers.iter().find(|&&(owner, _)| owner == seat);
            Sighting {
                salvo: salvo.clone(),
                result,
                damage: own.map(|(_, answer)| answer.damage.clone()).unwrap_or_default(),
                sunk_fleets: sunk_fleets.clone(),
                sunk_ships: sunk_ships.clone(),
            }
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
