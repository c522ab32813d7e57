//! How often something may happen. A whole period's allowance may be spent at once.

use std::num::NonZeroU32;

use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::quota::Origin;

/// The rate of one connection or one stream.
#[derive(Debug)]
pub(crate) struct Rate(DefaultDirectRateLimiter);

impl Rate {
    pub(crate) fn per_second(events: u32) -> Self {
        Self(RateLimiter::direct(Quota::per_second(at_least_one(events))))
    }

    /// Counts one more event, if that is within the rate.
    pub(crate) fn allows(&self) -> bool {
        self.0.check().is_ok()
    }
}

/// The same rate for each address.
#[derive(Debug)]
pub(crate) struct RateByOrigin(DefaultKeyedRateLimiter<Origin>);

impl RateByOrigin {
    pub(crate) fn per_minute(events: u32) -> Self {
        Self(RateLimiter::keyed(Quota::per_minute(at_least_one(events))))
    }

    /// Counts one more event, if that is within the address's rate.
    pub(crate) fn allows(&self, origin: Origin) -> bool {
        origin == Origin::Uncounted || self.0.check_key(&origin).is_ok()
    }

    /// Frees the memory of the addresses that have their whole allowance again.
    pub(crate) fn forget_idle(&self) {
        self.0.retain_recent();
        self.0.shrink_to_fit();
    }
}

fn at_least_one(events: u32) -> NonZeroU32 {
    NonZeroU32::new(events).unwrap_or(NonZeroU32::MIN)
}
