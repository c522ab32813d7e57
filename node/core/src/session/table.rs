//! The table as the player sees it: the log, with the coordinator's latest status laid over it.

use std::time::Duration;

use broadside_proto::{
    SeatNumber,
    v1::{self, Activity, player_event::Event},
};

use super::{FollowedGame, SeatState, Session, rematch_code};
use crate::{
    events,
    ledger::{LogStage, LoggedSeat, RoundStage, TurnStage},
};

impl Session {
    pub(super) fn note_status(&mut self, status: v1::Status) {
        let known_offer = self.status.take().and_then(|known| known.rematch);
        // Only a fleet at this table can make an offer, and only of the game that all nodes derive.
        if let (Some(offer), None) = (&status.rematch, &known_offer)
            && self.is_closed()
            && offer.game == rematch_code(&self.ledger.head()).as_str()
            && self.ledger.names().contains(&offer.fleet)
        {
            let v1::Rematch { game, fleet } = offer.clone();
            self.effects.tell(Event::RematchOffered(v1::RematchOffered { game, fleet }));
        }
        self.status = Some(v1::Status { rematch: known_offer.or(status.rematch), ..status });
        self.countdown.restart();
    }

    /// The table with its times as of `now`, if the player is to be shown a new one. `now` counts
    /// from any fixed instant. While the link is down the times run on, as the coordinator's may.
    pub fn changed_table(&mut self, now: Duration) -> Option<v1::Table> {
        // Halfway through catching up, the table would be a picture of the past.
        let is_settled = self.is_caught_up() || self.is_closed() || self.cut_off;
        let table = (is_settled && self.state().is_none_or(SeatState::is_seated)).then(|| self.table());
        self.countdown.show(table, now)
    }

    /// The table, with its times as the coordinator last gave them.
    pub fn table(&self) -> v1::Table {
        let status = self.current_status();
        let whole_turn = match self.ledger.stage {
            LogStage::Battleship(game, RoundStage::Shots { .. }) if game.turn_seconds > 0 => {
                Some(game.turn_seconds * 1000)
            }
            _ => None,
        };
        v1::Table {
            phase: self.ledger.phase().into(),
            round: self.shown_round(),
            seats: self.ledger.seats().map(|(number, seat)| self.shown_seat(number, seat)).collect(),
            reconnecting: !self.is_caught_up() && !self.is_closed(),
            paused: self.ledger.paused,
            turn_ms_left: status.map_or(whole_turn, |status| status.turn_ms_left),
            grace_ms_left: status.and_then(|status| status.grace_ms_left),
            stopped: self.ledger.is_held() || status.is_some_and(|status| status.stopped),
            may_act: self.may_act(),
            steering: self.steering().unwrap_or_default().to_owned(),
            cannot_save: false,
        }
    }

    /// Whom the table waits for, and its times, lapse with the next salvo, reports, roll or move.
    fn current_status(&self) -> Option<&v1::Status> {
        self.status.as_ref().filter(|status| status.seq >= self.barrier && !self.is_closed())
    }

    /// The fleet that may give the creator's commands.
    pub(super) fn steering(&self) -> Option<&str> {
        match &self.status {
            Some(status) => Some(status.steering.as_str()).filter(|fleet| !fleet.is_empty()),
            None => self.ledger.seat(SeatNumber::FIRST).map(|seat| seat.name.as_str()),
        }
    }

    /// The seat is taken, its node is online, and somebody is at its board.
    pub(super) fn is_at_board(&self, number: SeatNumber) -> bool {
        self.ledger.seat(number).is_some_and(|seat| !self.is_offline(seat) && !self.is_away(number, seat))
    }

    fn is_offline(&self, seat: &LoggedSeat) -> bool {
        self.status.as_ref().is_some_and(|status| is_among(seat, &status.offline))
    }

    fn is_away(&self, number: SeatNumber, seat: &LoggedSeat) -> bool {
        match &self.player {
            Some(player) if player.seat == Some(number) => !player.is_present,
            _ => self.status.as_ref().is_some_and(|status| is_among(seat, &status.away)),
        }
    }

    /// The reports that end a game of Battleship open no further round.
    fn shown_round(&self) -> u32 {
        match (&self.view, self.ledger.stage, self.ledger.round) {
            (_, LogStage::Battleship(_, RoundStage::Reports), round) => round,
            (FollowedGame::Battleship(_), _, round @ 2..) if self.ledger.has_run_its_course() => round - 1,
            (.., round) => round,
        }
    }

    fn shown_seat(&self, number: SeatNumber, seat: &LoggedSeat) -> v1::TableSeat {
        let (activity, awaited) = self.activity(number, seat);
        let (passes, clock_ms) = match &self.view {
            FollowedGame::Battleship(view) => (view.passes[number.index()], 0),
            FollowedGame::Curuk(view) => {
                let by_status = self.current_status().and_then(|status| status.clocks_ms.get(number.index()));
                (0, by_status.copied().unwrap_or_else(|| view.clock_ms(&self.ledger, number)))
            }
        };
        v1::TableSeat {
            seat: number.get(),
            fleet: seat.name.to_string(),
            bot: seat.bot,
            ready: seat.commitment.is_some() || activity == Activity::Ready,
            offline: self.is_offline(seat),
            awaited,
            out: seat.out.is_some(),
            forfeit: seat.forfeit().unwrap_or_default().into(),
            clock_ms,
            activity: activity.into(),
            away: self.is_away(number, seat),
            passes,
            ghost: self.ledger.is_ghost(number),
            weapons: events::arsenal_of(seat.weapons),
            in_fog: seat.in_fog,
        }
    }

    /// What the seat is doing, and whether the table waits for it. Of its own seat a session knows
    /// more than the coordinator has confirmed. A quick round has no status: then the log tells.
    fn activity(&self, number: SeatNumber, seat: &LoggedSeat) -> (Activity, bool) {
        let own = self.state().filter(|_| self.own_seat() == Some(number));
        let has_picked = own.map(|state| state.has_picked(self.ledger.round));
        let status = self.current_status().filter(|status| status.seq >= seat.lifted_at);
        let is_listed = status.map(|status| is_among(seat, &status.waiting_for));
        let has_turn = self.has_turn(number);
        match (self.ledger.stage, &self.view) {
            (LogStage::Lobby, _) if seat.commitment.is_some() => (Activity::Ready, false),
            (LogStage::Lobby, FollowedGame::Curuk(view)) if own.is_some() && view.said_ready => {
                (Activity::Ready, false)
            }
            (LogStage::Lobby, _) => (Activity::Placing, true),
            (LogStage::Openings, _) if is_listed == Some(true) => (Activity::Opening, true),
            _ if !self.ledger.takes_part(number) => (Activity::Out, false),
            _ if seat.in_fog && self.ledger.has_run_its_course() => (Activity::Reporting, true),
            _ if seat.in_fog => (Activity::Waiting, false),
            (LogStage::Battleship(_, RoundStage::Shots { .. }), _) if has_turn => {
                let is_awaited = !status.is_some_and(|status| is_among(seat, &status.unawaited));
                match has_picked.or(is_awaited.then_some(is_listed == Some(false))) {
                    Some(true) => (Activity::Fired, false),
                    Some(false) => (Activity::Aiming, is_awaited),
                    None => (Activity::Waiting, false),
                }
            }
            _ if self.ledger.is_skipped(number) => (Activity::Passed, false),
            (LogStage::Battleship(_, RoundStage::Reports), FollowedGame::Battleship(view)) => match is_listed
            {
                Some(true) => (Activity::Reporting, true),
                _ if view.is_missing_from_salvo(number) => (Activity::Passed, false),
                _ => (Activity::Fired, false),
            },
            // The clock runs until the move has reached the coordinator.
            (LogStage::Curuk(_), _) if has_turn && has_picked == Some(true) => (Activity::Fired, true),
            (LogStage::Curuk(_), _) if has_turn => (Activity::Aiming, true),
            (LogStage::Curuk(TurnStage::Seeds(_)), _) => (Activity::Waiting, is_listed == Some(true)),
            _ if seat.out.is_some() => (Activity::Out, false),
            _ => (Activity::Waiting, false),
        }
    }
}

fn is_among(seat: &LoggedSeat, fleets: &[String]) -> bool {
    fleets.iter().any(|fleet| fleet == seat.name.as_str())
}
