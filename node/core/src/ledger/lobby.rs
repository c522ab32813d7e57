//! The entries before the start.

use broadside_proto::{
    FleetName, GameKind, SeatNumber,
    signed::PublicKeys,
    v1::{Seated, entry::Kind},
};

use super::{Flaw, Ledger, LogStage, LogStep, LoggedSeat, RoundStage, TurnStage, require};
use crate::rules_settings::options_of;

impl Ledger {
    pub(super) fn in_lobby(&mut self, seat: Option<SeatNumber>, kind: Kind) -> Result<LogStep, Flaw> {
        match kind {
            Kind::Seated(seated) => self.seated(seat, &seated),
            Kind::Left(_) => {
                let (number, place) = self.place(seat)?;
                place.take().map(|_| LogStep::Left(number)).ok_or("frees an empty seat")
            }
            Kind::Committed(committed) => {
                let seq = self.seq();
                let (number, seat) = self.taken(seat)?;
                require(seat.commitment.replace(committed.commitment).is_none(), "commits a seat twice")?;
                (seat.committed_at, seat.last_spoke_at) = (seq, seq);
                Ok(LogStep::Committed(number))
            }
            Kind::Started(_) => {
                let ready = self.seats().filter(|(_, seat)| seat.commitment.is_some()).count();
                require(ready == self.seats.len(), "starts before every seat has committed")?;
                self.stage = match self.settings.game_kind() {
                    GameKind::Battleship(game) => LogStage::Battleship(game, RoundStage::OPEN),
                    GameKind::Curuk(_) => LogStage::Curuk(TurnStage::Seeds([None; 2])),
                };
                self.round = 1;
                Ok(LogStep::Started)
            }
            Kind::Closed(_) => {
                self.stage = LogStage::Closed;
                Ok(LogStep::Cancelled)
            }
            _ => Err("comes before the start"),
        }
    }

    fn seated(&mut self, seat: Option<SeatNumber>, seated: &Seated) -> Result<LogStep, Flaw> {
        let name: FleetName = seated.name.parse().map_err(|_| "seats a name that is not allowed")?;
        require(self.seats().all(|(_, other)| other.name != name), "seats a name twice")?;
        let keys = PublicKeys::of(seated).map_err(|_| "seats a player with an unsafe key")?;
        let weapons = self.settings.battleship().map(|game| options_of(game).arsenal()).unwrap_or_default();
        let (number, place) = self.place(seat)?;
        let was_free = place.replace(LoggedSeat::new(name, keys, seated.bot, weapons)).is_none();
        require(was_free, "gives away a seat that is taken").map(|()| LogStep::Seated(number))
    }
}
