//! A limit on a rate, with room for a burst.

use std::{sync::PoisonError, time::Duration};

use tokio::time::Instant;

use crate::{Site, failure::Failure};

#[derive(Debug)]
pub(crate) struct Pace {
    interval: Duration,
    burst: u32,
    /// When the allowance will be whole again.
    rested_at: Instant,
}

impl Pace {
    /// 50 a second from one page, and 100 at once.
    pub(crate) fn of_messages() -> Self {
        Self { interval: Duration::from_millis(20), burst: 100, rested_at: Instant::now() }
    }

    /// 5 a second on one listener, and 40 at once.
    pub(crate) fn of_arrivals() -> Self {
        Self { interval: Duration::from_millis(200), burst: 40, rested_at: Instant::now() }
    }

    pub(crate) fn admit(&mut self, now: Instant) -> Result<(), Failure> {
        let rested_at = self.rested_at.max(now) + self.interval;
        if rested_at > now + self.interval * self.burst {
            return Err(Failure::too_fast());
        }
        self.rested_at = rested_at;
        Ok(())
    }
}

impl Site {
    pub(crate) fn admit_arrival(&self) -> Result<(), Failure> {
        self.arrivals.lock().unwrap_or_else(PoisonError::into_inner).admit(Instant::now())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_admitted_and_then_only_the_rate() {
        let mut pace = Pace::of_arrivals();
        let start = Instant::now();
        let mut admitted_at = |now| (0..1000).filter(|_| pace.admit(now).is_ok()).count();
        assert_eq!(admitted_at(start), 40);
        assert_eq!(admitted_at(start + Duration::from_secs(1)), 5);
        assert_eq!(admitted_at(start + Duration::from_secs(3600)), 40);
    }
}
