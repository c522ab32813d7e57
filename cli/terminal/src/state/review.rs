//! A finished game of Battleship with nothing hidden: the end screen, and the replay.

use broadside_core::events::placements;
use broadside_proto::v1;
use broadside_rules::battleship::{Cell, Grid, Placement};

use super::scrubber::Scrubber;

#[derive(Debug)]
pub(crate) struct Review {
    /// In the order of the standings.
    pub(crate) fleets: Vec<RevealedFleet>,
    pub(crate) scrubber: Scrubber,
    /// The index of the fleet that stands out.
    pub(crate) focus: Option<usize>,
    /// A grid that is taller than the screen shows its last rows.
    pub(crate) shows_bottom: bool,
}

#[derive(Debug)]
pub(crate) struct RevealedFleet {
    pub(crate) standing: v1::Standing,
    pub(crate) ships: Vec<Placement>,
    rounds: Vec<v1::RoundResolved>,
}

impl RevealedFleet {
    /// What this fleet should have seen in the first `rounds` rounds.
    pub(crate) fn until(&self, rounds: usize) -> &[v1::RoundResolved] {
        &self.rounds[..rounds.min(self.rounds.len())]
    }

    pub(crate) fn shots(&self, grid: Grid, rounds: usize) -> impl Iterator<Item = (Cell, v1::Outcome)> {
        self.until(rounds)
            .iter()
            .flat_map(|round| &round.volley)
            .filter_map(move |shot| Some((grid.parse_cell(&shot.cell).ok()?, shot.outcome())))
    }

    /// The cells of its shots in that round, and if asked, of its sonar.
    pub(crate) fn aimed_at(&self, grid: Grid, round: usize, with_sonar: bool) -> impl Iterator<Item = Cell> {
        let cells = self.until(round).last().into_iter().flat_map(move |round| {
            let weapon =
                round.weapons.iter().filter(move |used| with_sonar && used.fleet == self.standing.fleet);
            round.volley.iter().map(|shot| &shot.cell).chain(weapon.flat_map(|used| &used.cells))
        });
        cells.filter_map(move |cell| grid.parse_cell(cell).ok())
    }

    /// The cells of its own wrecks.
    pub(crate) fn wrecks(&self, grid: Grid, rounds: usize) -> impl Iterator<Item = Cell> {
        let wrecks = self.until(rounds).iter().flat_map(|round| &round.wrecks);
        let cells = wrecks.filter(|wreck| wreck.fleet == self.standing.fleet).flat_map(|wreck| &wreck.cells);
        cells.filter_map(move |cell| grid.parse_cell(cell).ok())
    }

    pub(crate) fn damage(&self, grid: Grid, rounds: usize) -> impl Iterator<Item = Cell> {
        let damage = self.until(rounds).iter().flat_map(|round| &round.damage);
        damage.filter_map(move |damage| grid.parse_cell(&damage.cell).ok())
    }
}

impl Review {
    pub(crate) fn new(grid: Grid, over: &v1::GameOver, rounds: Vec<v1::ReplayRound>) -> Self {
        let reveal = |standing: &v1::Standing| {
            let seat = (standing.seat as usize).saturating_sub(1);
            RevealedFleet {
                standing: standing.clone(),
                ships: placements(&standing.ships, grid),
                rounds: rounds
                    .iter()
                    .map(|round| round.seats.get(seat).cloned().unwrap_or_default())
                    .collect(),
            }
        };
        Self {
            fleets: over.standings.iter().map(reveal).collect(),
            scrubber: Scrubber::at_end(rounds.len()),
            focus: None,
            shows_bottom: false,
        }
    }

    /// Goes round the fleets, with a stop at "all of them".
    pub(crate) fn move_focus(&mut self, by: isize) {
        let stop = self.focus.map_or(0, |index| index + 1) as isize;
        self.focus = ((stop + by).rem_euclid(self.fleets.len() as isize + 1) as usize).checked_sub(1);
    }
}
