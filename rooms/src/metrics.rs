//! What rooms add to the coordinator's metrics.

use broadside_coordinator::Games;
use prometheus_client::metrics::gauge::Gauge;

#[derive(Debug)]
pub(crate) struct RoomMetrics {
    pub(crate) rooms: Gauge,
    pub(crate) visits: Gauge,
}

/// One task's part of a gauge, which it takes back when it is dropped.
#[derive(Debug)]
pub(crate) struct GaugeShare {
    gauge: Gauge,
    share: i64,
}

impl RoomMetrics {
    pub(crate) fn new(games: &Games) -> Self {
        Self {
            rooms: games.add_gauge("rooms", "Open rooms"),
            visits: games.add_gauge("room_visits", "Pages and programs that are in a room"),
        }
    }
}

impl GaugeShare {
    pub(crate) fn new(gauge: &Gauge, share: usize) -> Self {
        let mut new = Self { gauge: gauge.clone(), share: 0 };
        new.set(share);
        new
    }

    pub(crate) fn set(&mut self, share: usize) {
        self.gauge.inc_by(share as i64 - std::mem::replace(&mut self.share, share as i64));
    }
}

impl Drop for GaugeShare {
    fn drop(&mut self) {
        self.set(0);
    }
}
