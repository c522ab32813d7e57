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

    /// Whether a room from that address may start a game with so many more. People go first: the last eighth of
    /// a limit is for games with two of them, and the eighth before it for games with one.
    pub(crate) fn check(
        &self,
        opener: ClientAddress,
        wanted: usize,
        people: usize,
    ) -> Result<(), RoomRefusal> {
        let (openers, RoomLimits { server_seats, server_seats_per_address, .. }) =
            (self.openers.lock(), self.limits);
        let exceeds = |taken: usize, most: u32| {
            let held_back = most as usize / 8 * 2_usize.saturating_sub(people);
            wanted > (most as usize).saturating_sub(taken + held_back)
        };
        let from_there = openers.iter().filter(|other| other.counted() == opener.counted()).count();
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_neighbour_s_bots_leave_seats_for_people() {
        let (seats, here) = (
            ServerSeats::new(RoomLimits::default(), Gauge::default()),
            ClientAddress(Some([192, 0, 2, 1].into())),
        );
        let mut taken = Vec::new();
        let totals = [0, 1, 2].map(|people| {
            while seats.check(here, 1, people).is_ok() {
                taken.push(seats.count(here));
            }
            taken.len()
        });
        assert_eq!(totals, [300, 350, 400]);
    }
}
