//! A whole game in one place, for tournaments and tests. In real play no one holds every fleet.

use super::{
    Action, Arsenal, Damage, Defence, Finish, Fleet, FleetState, GameOptions, Grid, Losses, PublicRecord,
    Resolution, RoundResult, Turn, Victim, Wreck,
};

/// All that one seat sees of a round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sighting {
    /// From 1.
    pub round: u32,
    /// Everybody's actions, by seat.
    pub salvo: Vec<Action>,
    /// What the seat's own action did.
    pub result: RoundResult,
    /// The hits on the seat's own fleet.
    pub damage: Vec<Damage>,
    /// The seats whose last ship sank in this round.
    pub sunk_fleets: Vec<usize>,
    /// Under party and storm rules, every ship that sank in this round, by owner.
    pub sunk_ships: Vec<Victim>,
    /// Under storm rules, the same with their places.
    pub wrecks: Vec<Wreck>,
    /// Under storm rules, what all wrecks so far have given to each seat.
    pub public_scores: Vec<u32>,
    /// The fleets that are yet to say what the round did to them.
    pub in_fog: Vec<usize>,
}

/// A table of honest seats.
#[derive(Clone, Debug)]
pub struct Game {
    grid: Grid,
    options: GameOptions,
    /// `None` once the seat has forfeited.
    defences: Vec<Option<Defence>>,
    arsenals: Vec<Arsenal>,
    record: PublicRecord,
    scores: Vec<u32>,
    rounds: u32,
}

impl Game {
    /// The fleets are in seat order.
    pub fn new(grid: Grid, options: GameOptions, fleets: impl IntoIterator<Item = Fleet>) -> Self {
        let defences: Vec<_> =
            fleets.into_iter().enumerate().map(|(seat, fleet)| Some(Defence::new(seat, fleet))).collect();
        let seats = defences.len();
        let (arsenals, record) = (vec![options.arsenal(); seats], PublicRecord::new(options, seats));
        Self { grid, options, defences, arsenals, record, scores: vec![0; seats], rounds: 0 }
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

    /// What the seat may do in the round that is open.
    pub fn turn(&self, seat: usize) -> Turn {
        self.options.turn(self.rounds + 1, self.arsenals[seat])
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
        let afloat = (0..self.scores.len()).filter(|&seat| self.is_afloat(seat)).count();
        self.options.is_over(self.grid, afloat, self.rounds)
    }

    /// The fleet is water from now on, and its owner fires no more but keeps the score.
    pub fn forfeit(&mut self, seat: usize) {
        self.defences[seat] = None;
    }

    /// Lands the actions, by seat, and tells what each seat sees. Each must be one that its
    /// [turn](Self::turn) allows. That of a seat that may not fire is a pass.
    pub fn land(&mut self, actions: &[Action]) -> Vec<Sighting> {
        let seats = 0..self.defences.len();
        let salvo: Vec<_> = seats
            .clone()
            .map(|seat| if self.may_fire(seat) { actions[seat] } else { Action::PASS })
            .collect();
        let mut answers: Vec<(usize, Resolution, Losses)> = Vec::new();
        for (owner, defence) in self.defences.iter_mut().enumerate() {
            let Some(defence) = defence.as_mut().filter(|defence| defence.is_afloat()) else { continue };
            let resolution = defence.resolve(&salvo);
            let losses = resolution.losses(self.options);
            self.arsenals[owner].spend(salvo[owner]);
            self.arsenals[owner].lose(losses.ships);
            answers.push((owner, resolution, losses));
        }
        self.rounds += 1;
        let said = answers.iter().map(|(owner, _, losses)| {
            (*owner, self.defences[*owner].is_some_and(|defence| defence.is_afloat()), losses)
        });
        let (public, worth) = (self.record.land(self.rounds, &salvo, said), self.options.worth(self.rounds));

        let sighting = |seat: usize| {
            let reports = answers.iter().map(|(owner, answer, _)| (*owner, answer.reports[seat]));
            let result = RoundResult::from_reports(salvo[seat], worth, reports);
            self.scores[seat] += result.points;
            let own = answers.iter().find(|&&(owner, ..)| owner == seat);
            let damage = own.map(|(_, answer, _)| answer.damage.clone()).unwrap_or_default();
            Sighting { result, damage, ..public.clone() }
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
