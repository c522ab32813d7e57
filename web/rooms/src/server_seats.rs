//! How many kept seats and bots the server runs, and for whose rooms.

use std::sync::Arc;

use broadside_coordinator::ClientAddress;
use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;

use crate::{RoomLimits, RoomRefusal};

#[derive(Debug)]
pub(crate) struct ServerSeats {
    limits: RoomLimits,
    gauge: Gauge,
    /// For each seat, the address that opened its room.
    openers: Mutex<Vec<ClientAddress>>,
}

/// One seat, which counts until this is dropped.
pub(crate) struct CountedSeat {
    seats: Arc<ServerSeats>,
    opener: ClientAddress,
}

impl ServerSeats {
    pub(crate) fn new(limits: RoomLimits, gauge: Gauge) -> Arc<Self> {
        Arc::new(Self { limits, gauge, openers: Mutex::default() })
    }

    /// Whether a room from that address may start a game with so many more.
    pub(crate) fn check(&self, opener: ClientAddress, wanted: usize) -> Result<(), RoomRefusal> {
        let (openers, RoomLimits { server_seats, server_seats_per_address, .. }) =
            (self.openers.lock(), self.limits);
        let exceeds = |taken: usize, most: u32| wanted > (most as usize).saturating_sub(taken);
        let from_there = openers.iter().filter(|other| other.counts_as(opener)).count();
        if exceeds(openers.len(), server_seats) {
            Err(RoomRefusal::TooManyServerSeats { most: server_seats })
        } else if opener.0.is_some() && exceeds(from_there, server_seats_per_address) {
            Err(RoomRefusal::TooManyOwnServerSeats { most: server_seats_per_address })
        } else {
            Ok(())
        }
    }

    /// It refuses nothing, since a game that has been started needs all its seats.
    pub(crate) fn count(self: &Arc<Self>, opener: ClientAddress) -> CountedSeat {
        self.openers.lock().push(opener);
        self.gauge.inc();
        CountedSeat { seats: self.clone(), opener }
    }
}

impl Drop for CountedSeat {
    fn drop(&mut self) {
        let mut openers = self.seats.openers.lock();
        let own = openers.iter().position(|opener| opener.0 == self.opener.0).expect("it was counted");
        openers.swap_remove(own);
        self.seats.gauge.dec();
    }
}
