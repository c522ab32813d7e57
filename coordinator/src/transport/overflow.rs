//! Connections past a limit. Each is heard out, and stays while a call of its has the token of a member or a seat.
//! So a neighbour who takes every connection keeps out only newcomers.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{sync::watch, time::timeout};
use tokio_util::sync::CancellationToken;
use tonic::Status;

use crate::quota::{Origin, Quota, Ticket};

/// Of those that are not let in. Past this, the oldest from the address that has most is closed.
const WAITING: usize = 1024;

#[derive(Debug)]
pub(super) struct Overflows {
    /// Oldest first.
    all: Mutex<Vec<Weak<Overflow>>>,
    reserve: Arc<Quota>,
}

/// One connection past a limit.
#[derive(Debug)]
pub struct Overflow {
    refusal: Status,
    origin: Origin,
    reserve: Arc<Quota>,
    /// How many its calls hold.
    shares: watch::Sender<u32>,
    pushed_out: CancellationToken,
}

/// One call's share of the reserve, given back when it is dropped.
#[derive(Debug)]
pub struct ReserveShare {
    overflow: Arc<Overflow>,
    _ticket: Ticket,
}

impl Drop for ReserveShare {
    fn drop(&mut self) {
        self.overflow.shares.send_modify(|shares| *shares -= 1);
    }
}

impl Overflows {
    /// It lets in so many, and no more than half of them from one address.
    pub(super) fn new(reserve: u32) -> Self {
        Self { all: Mutex::default(), reserve: Quota::new(reserve, reserve.div_ceil(2)) }
    }

    pub(super) fn add(&self, origin: Origin, refusal: Status) -> Arc<Overflow> {
        let mut all = self.all.lock();
        all.retain(|one| one.strong_count() > 0);
        let is_waiting = |one: &Arc<Overflow>| !one.is_let_in() && !one.pushed_out.is_cancelled();
        let waiting: Vec<_> = all.iter().filter_map(Weak::upgrade).filter(is_waiting).collect();
        if waiting.len() >= WAITING {
            let mut counts = HashMap::<Origin, usize>::new();
            waiting.iter().for_each(|one| *counts.entry(one.origin).or_default() += 1);
            let most = counts.values().max();
            let oldest = waiting.iter().find(|one| counts.get(&one.origin) == most);
            oldest.expect("some address has most").pushed_out.cancel();
        }
        let (shares, pushed_out) = Default::default();
        let new = Arc::new(Overflow { refusal, origin, reserve: self.reserve.clone(), shares, pushed_out });
        all.push(Arc::downgrade(&new));
        new
    }
}

impl Overflow {
    /// What it is told unless it is let in.
    pub fn refusal(&self) -> Status {
        self.refusal.clone()
    }

    /// For one call whose token is known, which must hold the share for as long as it lasts.
    pub fn let_in(self: &Arc<Self>) -> Result<ReserveShare, Status> {
        let _ticket = self.reserve.take(self.origin).map_err(|_| self.refusal())?;
        self.shares.send_modify(|shares| *shares += 1);
        Ok(ReserveShare { overflow: self.clone(), _ticket })
    }

    fn is_let_in(&self) -> bool {
        *self.shares.borrow() > 0
    }

    /// Completes when no call of its has had a share for this long.
    pub(super) async fn unused_for(&self, patience: Duration) {
        let mut shares = self.shares.subscribe();
        while timeout(patience, shares.changed()).await.is_ok() || self.is_let_in() {}
    }

    /// Completes when the connection must be closed, to make way. Without an overflow it never does.
    pub async fn pushed_out(overflow: Option<&Self>) {
        match overflow {
            Some(overflow) => Box::pin(overflow.pushed_out.cancelled()).await,
            None => std::future::pending().await,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    #[test]
    fn those_who_say_nothing_make_way_and_neither_a_member_nor_another_address_does() {
        let overflows = Overflows::new(2);
        let add =
            |host| overflows.add(IpAddr::from([192, 0, 2, host]).into(), Status::resource_exhausted(""));
        let (elsewhere, member) = (add(1), add(2));
        let _share = member.let_in().unwrap();
        let silent: Vec<_> = (0..WAITING).map(|_| add(2)).collect();
        let is_out = [&elsewhere, &member, &silent[0], &silent[1]].map(|one| one.pushed_out.is_cancelled());
        assert_eq!(is_out, [false, false, true, false]);
        assert!(silent[1].let_in().is_err(), "one address has half of the reserve");
        elsewhere.let_in().unwrap();
    }

    #[tokio::test]
    async fn a_share_ends_with_its_call_and_then_so_does_the_connection() {
        let (overflows, patience) = (Overflows::new(2), Duration::from_millis(5));
        let [first, second] = [(); 2]
            .map(|()| overflows.add(IpAddr::from([192, 0, 2, 1]).into(), Status::resource_exhausted("")));
        let share = first.let_in().unwrap();
        assert!(timeout(4 * patience, first.unused_for(patience)).await.is_err());
        drop(share);
        let _share = second.let_in().unwrap();
        first.unused_for(patience).await;
    }
}
