//! The table as the player sees it: the log, with the coordinator's latest status laid over it.

use broadside_proto::v1::{self, player_event::Event};

use super::{Session, rematch_code};
use crate::ledger::{Seat, Stage, number};

impl Session {
    pub(super) fn note_status(&mut self, status: v1::Status) {
        // Only a fleet at this table can make an offer, and only of the game that all nodes derive.
        if let (Some(offer), None) = (&status.rematch, &self.status.rematch)
            && self.is_closed()
            && offer.game == rematch_code(&self.ledger.head()).as_str()
            && self.ledger.names().contains(&offer.fleet)
        {
            self.emit(Event::RematchOffered(v1::RematchOffered {
                game: offer.game.clone(),
                fleet: offer.fleet.clone(),
            }));
        }
        self.status = v1::Status { rematch: self.status.rematch.take().or(status.rematch), ..status };
        self.effects.times_are_fresh = true;
    }

    pub fn table(&self) -> v1::Table {
        let status = Some(&self.status).filter(|status| status.seq >= self.barrier && !self.is_closed());
        let reconnecting = !self.is_caught_up() && !self.is_closed();
        let seats = self.ledger.seats().map(|(index, seat)| {
            let is_among = |fleets: &[String]| fleets.iter().any(|fleet| fleet == seat.name.as_str());
            v1::TableSeat {
                seat: number(index),
                fleet: seat.name.to_string(),
                bot: seat.bot,
                ready: seat.commitment.is_some(),
                offline: is_among(&self.status.offline),
                awaited: self.is_awaited(index, seat, status.map(|status| is_among(&status.waiting_for))),
                out: seat.out.is_some(),
                forfeit: seat.forfeit().into(),
                clock_ms: status
                    .and_then(|status| status.clocks_ms.get(index).copied())
                    .unwrap_or(seat.clock_ms),
            }
        });
        let turn_seconds = self.ledger.settings.battleship().map_or(0, |game| game.turn_seconds);
        let whole_turn = (self.ledger.stage == Stage::Shots && turn_seconds > 0).then(|| turn_seconds * 1000);
        v1::Table {
            phase: self.ledger.phase().into(),
            round: self.shown_round(),
            seats: seats.collect(),
            reconnecting,
            paused: self.ledger.paused,
            turn_ms_left: status.map_or(whole_turn, |status| status.turn_ms_left),
            grace_ms_left: status.and_then(|status| status.grace_ms_left),
            stopped: reconnecting || self.ledger.is_held() || status.is_some_and(|status| status.stopped),
        }
    }

    /// The reports that end a game open no further round.
    fn shown_round(&self) -> u32 {
        let is_over = matches!(self.ledger.stage, Stage::Openings | Stage::Closed);
        let round = self.ledger.round;
        if is_over && round > 1 && self.ledger.grid().is_some() { round - 1 } else { round }
    }

    /// A quick round has no status: then the log tells who can still be awaited.
    fn is_awaited(&self, index: usize, seat: &Seat, by_status: Option<bool>) -> bool {
        match self.ledger.stage {
            Stage::Lobby => seat.commitment.is_none(),
            Stage::Shots if self.own_index() == Some(index) => {
                self.has_turn(index)
                    && !self.memory().is_some_and(|memory| memory.has_picked(self.ledger.round))
            }
            Stage::Shots => self.has_turn(index) && by_status.unwrap_or(true),
            Stage::Move { .. } => self.has_turn(index),
            _ => by_status.unwrap_or(false),
        }
    }
}
