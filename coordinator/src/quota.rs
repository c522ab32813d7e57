//! How many of something may exist at once, in all and for each address.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    sync::Arc,
};

use parking_lot::Mutex;

/// Where a connection comes from. One subscriber has a whole IPv6 /64, so that is one origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    At(IpAddr),
    /// This process. No limit by address counts it.
    Uncounted,
    /// A connection past a limit, which reaches no game but one that knows its token.
    PastALimit,
}

impl Origin {
    pub(crate) fn address(self) -> Option<IpAddr> {
        if let Self::At(address) = self { Some(address) } else { None }
    }
}

impl From<IpAddr> for Origin {
    fn from(address: IpAddr) -> Self {
        Self::At(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

#[derive(Debug)]
pub(crate) struct Quota {
    in_all: u32,
    per_origin: u32,
    taken: Mutex<Taken>,
}

#[derive(Debug, Default)]
struct Taken {
    in_all: u32,
    by_origin: HashMap<Origin, u32>,
}

/// The limit that has been reached.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Reached {
    InAll(u32),
    PerOrigin(u32),
}

impl Quota {
    pub(crate) fn new(in_all: u32, per_origin: u32) -> Arc<Self> {
        Arc::new(Self { in_all, per_origin, taken: Mutex::default() })
    }

    pub(crate) fn take(self: &Arc<Self>, origin: Origin) -> Result<Ticket, Reached> {
        let mut taken = self.taken.lock();
        if taken.in_all >= self.in_all {
            return Err(Reached::InAll(self.in_all));
        }
        if origin != Origin::Uncounted
            && taken.by_origin.get(&origin).copied().unwrap_or(0) >= self.per_origin
        {
            return Err(Reached::PerOrigin(self.per_origin));
        }
        taken.in_all += 1;
        *taken.by_origin.entry(origin).or_default() += 1;
        Ok(Ticket { quota: self.clone(), origin })
    }
}

/// One share of a quota, given back when it is dropped.
#[derive(Debug)]
pub(crate) struct Ticket {
    quota: Arc<Quota>,
    origin: Origin,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut taken = self.quota.taken.lock();
        taken.in_all -= 1;
        match taken.by_origin.get_mut(&self.origin) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(taken.by_origin.remove(&self.origin)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn origin(text: &str) -> Origin {
        text.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn a_ticket_counts_twice_and_is_given_back() {
        let quota = Quota::new(2, 1);
        let first = quota.take(origin("192.0.2.1")).unwrap();
        assert_eq!(quota.take(origin("192.0.2.1")).unwrap_err(), Reached::PerOrigin(1));
        let second = quota.take(origin("192.0.2.2")).unwrap();
        assert_eq!(quota.take(origin("192.0.2.3")).unwrap_err(), Reached::InAll(2));
        drop((first, second));
        assert!(quota.taken.lock().by_origin.is_empty());
        assert!(quota.take(origin("192.0.2.1")).is_ok());
    }

    #[test]
    fn an_ipv6_subnet_is_one_origin_and_mapped_addresses_are_not() {
        assert_eq!(origin("2001:db8:0:1::1"), origin("2001:db8:0:1:ffff::2"));
        assert_ne!(origin("2001:db8:0:1::1"), origin("2001:db8:0:2::1"));
        assert_eq!(origin("::ffff:192.0.2.1"), origin("192.0.2.1"));
        assert_ne!(origin("::ffff:192.0.2.1"), origin("::ffff:192.0.2.2"));
    }
}
