//! A game's real clock.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use tokio::time::Instant;

use crate::table::ClockReading;

/// Counts from the moment at which the game came into memory.
#[derive(Debug)]
pub(super) struct GameClock(Instant);

impl GameClock {
    /// The time at which to create or restore the table.
    pub(super) const START: Duration = Duration::ZERO;

    pub(super) fn start() -> Self {
        Self(Instant::now())
    }

    pub(super) fn now(&self) -> Duration {
        self.0.elapsed()
    }

    pub(super) fn read_both(&self) -> ClockReading {
        ClockReading {
            steady: self.now(),
            wall: SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default(),
        }
    }

    pub(super) fn instant(&self, time: Duration) -> Instant {
        self.0 + time
    }
}
