//! The limits on connections, which all of a coordinator's public entrances share.

use std::{net::IpAddr, sync::Arc};

use http::HeaderMap;
use tonic::Status;

use super::{
    overflow::{Overflow, Overflows},
    proxies::{ClientAddress, Proxies},
};
use crate::{
    Limits,
    metrics::{Counted, Metrics},
    quota::{Origin, Quota, Reached, Ticket},
};

/// Whose address an entrance counts.
#[derive(Clone, Debug)]
pub(super) enum Counting {
    Peer,
    Nobody,
    Behind(Proxies),
}

impl Counting {
    /// A connection from a proxy is nobody's: its calls are counted one by one.
    pub(super) fn of_connection(&self, peer: IpAddr) -> ClientAddress {
        match self {
            Self::Nobody => ClientAddress(None),
            Self::Behind(proxies) if proxies.may_forward(peer) => ClientAddress(None),
            Self::Peer | Self::Behind(_) => ClientAddress(Some(peer)),
        }
    }

    pub(super) fn of_request(&self, peer: IpAddr, headers: &HeaderMap) -> ClientAddress {
        match self {
            Self::Behind(proxies) => proxies.client_address(peer, headers),
            Self::Peer | Self::Nobody => self.of_connection(peer),
        }
    }
}

#[derive(Debug)]
pub(super) struct ConnectionLimits {
    connections: Arc<Quota>,
    overflows: Overflows,
    forwarded_calls: Arc<Quota>,
    metrics: Arc<Metrics>,
}

/// A connection's place, which it gives back when it is dropped.
#[derive(Debug)]
pub struct ConnectionPlace {
    place: Result<Ticket, Arc<Overflow>>,
    _counted: Option<Counted>,
}

impl ConnectionPlace {
    /// Set if it is past a limit.
    pub fn overflow(&self) -> Option<Arc<Overflow>> {
        self.place.as_ref().err().cloned()
    }
}

impl ConnectionLimits {
    pub(super) fn new(limits: &Limits, metrics: Arc<Metrics>) -> Self {
        Self {
            connections: Quota::new(limits.connections, limits.connections_per_address),
            overflows: Overflows::new(limits.connections),
            forwarded_calls: Quota::new(u32::MAX, limits.connections_per_address),
            metrics,
        }
    }

    pub(super) fn admit(&self, origin: Origin) -> ConnectionPlace {
        let _counted = Some(Counted::new(&self.metrics.connections));
        ConnectionPlace { place: self.take(&self.connections, origin), _counted }
    }

    /// A gRPC call that comes through a proxy counts as its client's connection.
    pub(super) fn admit_forwarded_call(&self, origin: Origin) -> ConnectionPlace {
        ConnectionPlace { place: self.take(&self.forwarded_calls, origin), _counted: None }
    }

    fn take(&self, quota: &Arc<Quota>, origin: Origin) -> Result<Ticket, Arc<Overflow>> {
        quota.take(origin).map_err(|reached| self.overflows.add(origin, self.refusal(reached)))
    }

    fn refusal(&self, reached: Reached) -> Status {
        let (limit, whose, most) = match reached {
            Reached::InAll(most) => ("connections", "this coordinator", most),
            Reached::PerOrigin(most) => ("connections_per_address", "your address", most),
        };
        self.metrics.limit_hit(limit, format!("{whose} is at its limit of connections, which is {most}"))
    }
}
