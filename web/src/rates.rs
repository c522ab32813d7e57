//! How often a page may ask.

use std::num::NonZeroU32;

use governor::Quota;

/// Of the messages on one WebSocket.
pub(crate) const MESSAGES: Quota = per_second(50, 100);
/// Of the requests on one listener that start a node or an audit.
pub(crate) const COSTLY_REQUESTS: Quota = per_second(5, 40);

const fn per_second(steadily: u32, at_once: u32) -> Quota {
    Quota::per_second(NonZeroU32::new(steadily).unwrap()).allow_burst(NonZeroU32::new(at_once).unwrap())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use governor::{RateLimiter, clock::FakeRelativeClock};

    use super::*;

    #[test]
    fn a_burst_is_admitted_and_then_only_the_rate() {
        let clock = FakeRelativeClock::default();
        let limiter = RateLimiter::direct_with_clock(COSTLY_REQUESTS, clock.clone());
        let admitted_after = |seconds| {
            clock.advance(Duration::from_secs(seconds));
            (0..1000).filter(|_| limiter.check().is_ok()).count()
        };
        assert_eq!([0, 1, 3600].map(admitted_after), [40, 5, 40]);
    }
}
