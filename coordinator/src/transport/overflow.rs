//! Connections past a limit. Each is heard out, and stays if it brings the token of a member or a seat.
//! So a neighbour who takes every connection keeps out only newcomers.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock, Weak},
};

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;
use tonic::Status;

use crate::quota::{Origin, Quota, Ticket};

/// Of those that have not been let in. Past this, the oldest from the address that has most is closed.
const WAITING: usize = 1024;

#[derive(Debug)]
pub(super) struct Overflows {
    /// Oldest first.
    waiting: Mutex<Vec<Weak<Overflow>>>,
    reserve: Arc<Quota>,
}

/// One connection past a limit.
#[derive(Debug)]
pub struct Overflow {
    refusal: Status,
    origin: Origin,
    reserve: Arc<Quota>,
    ticket: OnceLock<Ticket>,
    pushed_out: CancellationToken,
}

impl Overflows {
    /// It lets in so many, and no more than half of them from one address.
    pub(super) fn new(reserve: u32) -> Self {
        Self { waiting: Mutex::default(), reserve: Quota::new(reserve, reserve.div_ceil(2)) }
    }

    pub(super) fn add(&self, origin: Origin, refusal: Status) -> Arc<Overflow> {
        let mut list = self.waiting.lock();
        let mut waiting: Vec<_> =
            list.iter().filter_map(Weak::upgrade).filter(|one| !one.is_let_in()).collect();
        if waiting.len() >= WAITING {
            let mut counts = HashMap::<Origin, usize>::new();
            waiting.iter().for_each(|one| *counts.entry(one.origin).or_default() += 1);
            let most = counts.values().max();
            let oldest = waiting.iter().position(|one| counts.get(&one.origin) == most);
            waiting.remove(oldest.expect("some address has most")).pushed_out.cancel();
        }
        let (ticket, pushed_out) = Default::default();
        let new = Arc::new(Overflow { refusal, origin, reserve: self.reserve.clone(), ticket, pushed_out });
        *list = waiting.iter().chain([&new]).map(Arc::downgrade).collect();
        new
    }
}

impl Overflow {
    /// What it is told unless it is let in.
    pub fn refusal(&self) -> Status {
        self.refusal.clone()
    }

    /// For one whose token is known.
    pub fn let_in(&self) -> Result<(), Status> {
        if !self.is_let_in() {
            _ = self.ticket.set(self.reserve.take(self.origin).map_err(|_| self.refusal())?);
        }
        Ok(())
    }

    pub(super) fn is_let_in(&self) -> bool {
        self.ticket.get().is_some()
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
        member.let_in().unwrap();
        let silent: Vec<_> = (0..WAITING).map(|_| add(2)).collect();
        let is_out = [&elsewhere, &member, &silent[0], &silent[1]].map(|one| one.pushed_out.is_cancelled());
        assert_eq!(is_out, [false, false, true, false]);
        assert!(silent[1].let_in().is_err(), "one address has half of the reserve");
        elsewhere.let_in().unwrap();
    }
}
