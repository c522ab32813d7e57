//! The rooms' time, which stands while the process is suspended, so that no suspension counts against a member.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{Instant, sleep};

/// No signal tells a process that it was suspended. So the clock is read at this pace.
const PACE: Duration = Duration::from_secs(1);
/// Of the time between two readings, no more than this counts.
const LONGEST_GAP: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub(crate) struct RoomClock {
    last: Mutex<(Instant, Duration)>,
}

impl RoomClock {
    pub(crate) fn start() -> Self {
        Self { last: Mutex::new((Instant::now(), Duration::ZERO)) }
    }

    /// The clock runs only while this does.
    pub(crate) async fn keep_running(&self) {
        loop {
            sleep(PACE).await;
            self.now();
        }
    }

    pub(crate) fn now(&self) -> Duration {
        self.read(Instant::now)
    }

    fn read(&self, real_clock: impl FnOnce() -> Instant) -> Duration {
        let mut last = self.last.lock();
        let ((then, time), now) = (*last, real_clock());
        *last = (now, time + (now - then).min(LONGEST_GAP));
        last.1
    }

    /// Completes when the clock shows this time.
    pub(crate) async fn reach(&self, time: Duration) {
        while let Some(left) = time.checked_sub(self.now()).filter(|left| !left.is_zero()) {
            sleep(left).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suspension_counts_for_next_to_nothing_and_other_time_in_full() {
        let (began, seconds) = (Instant::now(), Duration::from_secs);
        let clock = RoomClock { last: Mutex::new((began, Duration::ZERO)) };
        let readings = [1, 2, 3, 603, 604].map(|after| clock.read(|| began + seconds(after)).as_secs());
        assert_eq!(readings, [1, 2, 3, 5, 6]);
    }
}
