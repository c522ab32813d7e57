//! The entries before the start.

use broadside_proto::{
    FleetName,
    signed::PublicKeys,
    v1::{Seated, entry::Kind},
};

use super::{Flaw, Ledger, Seat, Stage, Step, require};

impl Ledger {
    pub(super) fn in_lobby(&mut self, seat: u32, kind: Kind) -> Result<Step, Flaw> {
        match kind {
            Kind::Seated(seated) => self.seated(seat, &seated),
            Kind::Left(_) => {
                let (index, place) = self.place(seat)?;
                place.take().map(|_| Step::Left(index)).ok_or("frees an empty seat")
            }
            Kind::Committed(committed) => {
                let seq = self.seq();
                let (index, seat) = self.numbered(seat)?;
                require(seat.commitment.replace(committed.commitment).is_none(), "commits a seat twice")?;
                (seat.committed_at, seat.last_spoke_at) = (seq, seq);
                Ok(Step::Committed(index))
            }
            Kind::Started(_) => {
                let ready = self.seats().filter(|(_, seat)| seat.commitment.is_some()).count();
                require(ready == self.seats.len(), "starts before every seat has committed")?;
                self.stage = if self.settings.curuk().is_some() { Stage::Seeds } else { Stage::Shots };
                self.round = 1;
                Ok(Step::Started)
            }
            Kind::Closed(_) => {
                self.stage = Stage::Closed;
                Ok(Step::Cancelled)
            }
            _ => Err("comes before the start"),
        }
    }

    fn seated(&mut self, seat: u32, seated: &Seated) -> Result<Step, Flaw> {
        let name: FleetName = seated.name.parse().map_err(|_| "seats a name that is not allowed")?;
        require(self.seats().all(|(_, other)| other.name != name), "seats a name twice")?;
        let keys = PublicKeys::of(seated).map_err(|_| "seats a player with an unsafe key")?;
        let clock_ms = self.settings.curuk().map_or(0, |game| game.clock_seconds * 1000);
        let (index, place) = self.place(seat)?;
        require(
            place.replace(Seat::new(name, keys, seated.bot, clock_ms)).is_none(),
            "gives away a seat that is taken",
        )?;
        Ok(Step::Seated(index))
    }
}
