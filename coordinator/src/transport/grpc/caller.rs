//! What is known of the other end of one connection.

use std::{
    net::IpAddr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use http::HeaderMap;
use tonic::Status;

use crate::{
    Limits,
    directory::Directory,
    failure::shutting_down,
    rate::Rate,
    transport::{
        connections::{ConnectionLimits, ConnectionPlace, Counting},
        overflow::Overflow,
        proxies::ClientAddress,
    },
};

#[derive(Debug)]
pub(in crate::transport) struct Caller {
    peer: IpAddr,
    counting: Counting,
    place: ConnectionPlace,
    connection_limits: Arc<ConnectionLimits>,
    calls: Rate,
    admitted: AtomicBool,
}

impl Caller {
    pub(in crate::transport) fn new(
        peer: IpAddr,
        counting: Counting,
        place: ConnectionPlace,
        connection_limits: Arc<ConnectionLimits>,
        limits: &Limits,
    ) -> Self {
        let calls = Rate::per_second(limits.commands_per_second);
        Self { peer, counting, place, connection_limits, calls, admitted: false.into() }
    }

    /// Lets a call through. Gives its client, and what it holds of a limit if it came through a proxy.
    pub(super) fn admit(
        &self,
        headers: &HeaderMap,
        directory: &Directory,
    ) -> Result<(ClientAddress, Option<ConnectionPlace>), Status> {
        if directory.stop.is_cancelled() {
            return Err(shutting_down());
        }
        if !self.calls.allows() {
            let most = directory.limits.commands_per_second;
            let message = format!("too many calls: the limit is {most} a second");
            return Err(directory.metrics.limit_hit("commands_per_second", message));
        }
        let client = self.counting.of_request(self.peer, headers);
        let is_forwarded = client.0.is_some() && self.counting.of_connection(self.peer).0.is_none();
        let place = is_forwarded.then(|| self.connection_limits.admit_forwarded_call(client.into()));
        self.admitted.store(true, Ordering::Relaxed);
        Ok((client, place))
    }

    /// Set if the connection is past a limit.
    pub(super) fn overflow(&self) -> Option<Arc<Overflow>> {
        self.place.overflow()
    }

    /// Whether any call of its has been let through.
    pub(super) fn was_admitted(&self) -> bool {
        self.admitted.load(Ordering::Relaxed)
    }
}
