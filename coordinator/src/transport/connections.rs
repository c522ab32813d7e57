//! The limits on connections, which all of a coordinator's entrances share.

use std::{net::IpAddr, sync::Arc};

use http::HeaderMap;
use tonic::Status;

use super::proxies::{ClientAddress, Proxies};
use crate::{
    Limits,
    metrics::{Counted, Metrics},
    quota::{Origin, Quota, Reached, Ticket},
};

/// Connections past a limit are kept for a moment to be told so. Beyond these they are just closed.
const REFUSED_CONNECTIONS: u32 = 256;
const REFUSED_CONNECTIONS_PER_ADDRESS: u32 = 32;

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
    refused_connections: Arc<Quota>,
    forwarded_calls: Arc<Quota>,
    metrics: Arc<Metrics>,
}

/// A connection's place, which it gives back when it is dropped.
#[derive(Debug)]
pub(super) struct ConnectionPlace {
    /// What it is to be told, if it is past a limit.
    pub(super) refusal: Option<Box<Status>>,
    _ticket: Ticket,
    _counted: Counted,
}

impl ConnectionLimits {
    pub(super) fn new(limits: &Limits, metrics: Arc<Metrics>) -> Self {
        Self {
            connections: Quota::new(limits.connections, limits.connections_per_address),
            refused_connections: Quota::new(REFUSED_CONNECTIONS, REFUSED_CONNECTIONS_PER_ADDRESS),
            forwarded_calls: Quota::new(u32::MAX, limits.connections_per_address),
            metrics,
        }
    }

    /// `None` if there is not even room to refuse it.
    pub(super) fn admit(&self, origin: Origin) -> Option<ConnectionPlace> {
        let (refusal, _ticket) = match self.connections.take(origin) {
            Ok(ticket) => (None, ticket),
            Err(reached) => (Some(self.refusal(reached).into()), self.refused_connections.take(origin).ok()?),
        };
        Some(ConnectionPlace { refusal, _ticket, _counted: Counted::new(&self.metrics.connections) })
    }

    /// A gRPC call that comes through a proxy counts as its client's connection.
    pub(super) fn admit_forwarded_call(&self, origin: Origin) -> Result<Ticket, Status> {
        self.forwarded_calls.take(origin).map_err(|reached| self.refusal(reached))
    }

    fn refusal(&self, reached: Reached) -> Status {
        let (limit, whose, most) = match reached {
            Reached::InAll(most) => ("connections", "this coordinator", most),
            Reached::PerOrigin(most) => ("connections_per_address", "your address", most),
        };
        self.metrics.limit_hit(limit, format!("{whose} is at its limit of connections, which is {most}"))
    }
}
