//! How often something may happen.

use std::time::Duration;

use tokio::time::Instant;

/// A whole second's allowance may be spent at once.
const BURST: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(crate) struct Rate {
    interval: Duration,
    /// When all that has been spent will have been earned back.
    paid_off: Instant,
}

impl Rate {
    pub(crate) fn per_second(events: u32, now: Instant) -> Self {
        Self { interval: BURST / events.max(1), paid_off: now }
    }

    /// Whether one more event is within the rate.
    pub(crate) fn allows(&mut self, now: Instant) -> bool {
        let paid_off = self.paid_off.max(now) + self.interval;
        let allowed = paid_off <= now + BURST;
        if allowed {
            self.paid_off = paid_off;
        }
        allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_earned_back_and_idle_time_is_not_saved_up() {
        let start = Instant::now();
        let mut rate = Rate::per_second(10, start);
        let mut allowed_at = |ms| (0..50).filter(|_| rate.allows(start + Duration::from_millis(ms))).count();
        assert_eq!([0, 99, 300, 60_000].map(&mut allowed_at), [10, 0, 3, 10]);
    }
}
