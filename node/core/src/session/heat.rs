//! The heat map: what the hard bot would make of all that the player has seen.

use broadside_bots::battleship::{Chart, Seat};
use broadside_proto::SeatNumber;
use broadside_rules::battleship::{GameOptions, Sighting};

/// Keeps what happens, and works on it only when it is asked: most players never ask.
pub(super) struct HeatSource {
    seat: Seat,
    options: GameOptions,
    chart: Option<Chart>,
    unread: Vec<Observation>,
}

pub(super) enum Observation {
    Round(Box<Sighting>),
    Forfeit(SeatNumber),
}

impl HeatSource {
    pub(super) fn new(seat: Seat, options: GameOptions) -> Self {
        Self { seat, options, chart: None, unread: Vec::new() }
    }

    pub(super) fn note(&mut self, observation: Observation) {
        self.unread.push(observation);
    }

    /// The expected number of fresh hits at each cell, row by row.
    pub(super) fn map(&mut self) -> Vec<f32> {
        let chart = self.chart.get_or_insert_with(|| Chart::new(self.seat, self.options));
        for observation in self.unread.drain(..) {
            match observation {
                Observation::Round(sighting) => chart.observe(&sighting),
                Observation::Forfeit(seat) => chart.forget_fleet(seat.index()),
            }
        }
        chart.heat_map()
    }
}
