//! The heat map: what the hard bot would make of all that the player has seen.

use broadside_bots::battleship::{Chart, Seat};
use broadside_proto::v1::{RoundResolved, player_event::Event};

use crate::events::{self, Viewpoint};

/// Keeps what happens, and works on it only when it is asked: most players never ask.
pub(super) struct HeatSource {
    seat: Seat,
    rounds: Vec<RoundResolved>,
    /// With the number of rounds that it has taken in.
    chart: Option<(Chart, usize)>,
}

impl HeatSource {
    pub(super) fn new(seat: Seat) -> Self {
        Self { seat, rounds: Vec::new(), chart: None }
    }

    pub(super) fn hear(&mut self, event: &Event) {
        if let Event::RoundResolved(round) = event {
            self.rounds.push(round.clone());
        } else if events::revise(&mut self.rounds, event) {
            self.chart = None;
        }
    }

    /// The expected number of fresh hits at each cell, row by row.
    pub(super) fn map(&mut self, viewpoint: Viewpoint, forfeited: impl Iterator<Item = usize>) -> Vec<f32> {
        let (chart, read) = self.chart.get_or_insert_with(|| (Chart::new(self.seat, viewpoint.options), 0));
        let unread =
            self.rounds[*read..].iter().filter_map(|round| viewpoint.sighting_from(round, self.seat.grid));
        unread.for_each(|sighting| chart.observe(&sighting));
        *read = self.rounds.len();
        forfeited.for_each(|seat| chart.forget_fleet(seat));
        chart.heat_map()
    }
}
