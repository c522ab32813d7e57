//! The heat map: what the hard bot would make of a player's own events.

use broadside_bots::battleship::Chart;
use broadside_proto::v1::{HeatMap, PlayerEvent};

use super::lookout::{Lookout, News};

/// Reads the story only when it is asked, and only the part that is new.
#[derive(Debug, Default)]
pub(crate) struct Heat {
    lookout: Lookout,
    chart: Option<Chart>,
    events_read: usize,
    rounds: u32,
}

impl Heat {
    /// `None` until a game of Battleship has started.
    pub(crate) fn map(&mut self, story: &[PlayerEvent]) -> Option<HeatMap> {
        for told in &story[self.events_read..] {
            match (self.lookout.read(told), &mut self.chart) {
                (Some(News::Started(seat)), chart) => *chart = Some(Chart::new(seat)),
                (Some(News::Round(sighting)), Some(chart)) => {
                    chart.observe(&sighting);
                    self.rounds += 1;
                }
                (Some(News::Forfeit(seat)), Some(chart)) => chart.forget_fleet(seat),
                _ => {}
            }
        }
        self.events_read = story.len();
        Some(HeatMap { round: self.rounds + 1, cells: self.chart.as_ref()?.heat_map() })
    }
}
