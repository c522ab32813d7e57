//! What each entry of the log means to this player, and the checks that nothing of theirs was altered.

use std::mem;

use broadside_proto::{
    SeatNumber,
    v1::{self, Forfeit, NoticeKind, player_event::Event},
};
use bytes::Bytes;

use super::{FollowedGame, Halt, SeatState, Session};
use crate::{
    closed_log::ClosedLog,
    events,
    ledger::{LogStep, RoundStep},
};

impl Session {
    pub(super) fn fold_entry(&mut self, stored: Bytes) -> Result<(), Halt> {
        let step = self.ledger.apply(&stored)?;
        self.entries.push(stored);
        let own = self.own_seat();
        self.check_mark(self.is_closed() || matches!(step, LogStep::Left(seat) if own == Some(seat)))?;
        if opens_a_new_wait(&step) {
            self.barrier = self.ledger.seq();
            self.countdown.restart();
        }
        let state = self.player.as_ref().map(|player| &player.state);
        match (step, &mut self.view) {
            (LogStep::Battleship(step), FollowedGame::Battleship(view)) => {
                view.fold(step, &self.ledger, state, &mut self.effects)?
            }
            (LogStep::Curuk(step), FollowedGame::Curuk(view)) => {
                view.fold(step, &self.ledger, &mut self.effects)
            }
            (LogStep::Seated(seat), _) if own.is_none() => self.recognise_seat(seat)?,
            (LogStep::Left(seat), _) if own == Some(seat) => return Err(self.leaving_or(Halt::Freed)),
            (LogStep::Cancelled, _) => return Err(self.leaving_or(Halt::Cancelled)),
            (LogStep::Committed(seat), _) if own == Some(seat) => {
                Halt::Diverged("shows a commitment that this node did not send")
                    .unless(self.ledger[seat].commitment == self.own_commitment())?;
            }
            (LogStep::Started, view) => {
                if let (FollowedGame::Battleship(view), Some(seat), Some(state)) = (view, own, state) {
                    view.start(&self.ledger, seat, state);
                }
                self.effects.tell(Event::Started(v1::player_event::Started { fleets: self.ledger.names() }));
            }
            (LogStep::Forfeited(seat, forfeit), _) => self.forfeit(seat, forfeit)?,
            (LogStep::Paused { paused, by }, _) => self.pause_notice(paused, by),
            (LogStep::Ended { caller: Some(caller) }, view) if own == Some(caller) && !view.is_decided() => {
                return Err(Halt::forged("a call of the end"));
            }
            (LogStep::Closed, _) => {
                let log = ClosedLog::from_entries(mem::take(&mut self.entries));
                self.effects.closed_log = Some(log.map_err(|error| Halt::Tampered(error.to_string()))?);
            }
            _ => {}
        }
        Ok(())
    }

    /// The log must pass through the marked entry, and must not end for this seat before it.
    fn check_mark(&self, is_last: bool) -> Result<(), Halt> {
        let Some(mark) = self.state().and_then(|state| state.mark) else { return Ok(()) };
        let seq = self.ledger.seq();
        let strays = (mark.seq == seq && mark.hash != self.ledger.head()) || (mark.seq > seq && is_last);
        Halt::rewound().unless(!strays)
    }

    fn recognise_seat(&mut self, seat: SeatNumber) -> Result<(), Halt> {
        let logged = &self.ledger[seat];
        let Some(player) = self.player.as_mut().filter(|player| player.holds(&logged.keys)) else {
            return Ok(());
        };
        if logged.name.as_str() != player.seated.name || logged.bot != player.seated.bot {
            return Err(Halt::forged("a name"));
        }
        player.seat = Some(seat);
        if player.state.seat.replace(seat.get()).is_none() {
            self.save();
            self.announce_seat(seat);
        }
        Ok(())
    }

    /// A player who asked to leave has simply left, however the log puts it.
    fn leaving_or(&self, halt: Halt) -> Halt {
        if self.state().is_some_and(SeatState::has_resigned) { Halt::Left } else { halt }
    }

    fn forfeit(&mut self, seat: SeatNumber, reason: Forfeit) -> Result<(), Halt> {
        let is_own = self.own_seat() == Some(seat);
        if is_own && reason == Forfeit::Resigned {
            Halt::Diverged("shows a resignation that this node did not send")
                .unless(self.state().is_some_and(SeatState::has_resigned))?;
        }
        let (round, forfeit) = (self.ledger.round, reason.into());
        let notice = events::notice(NoticeKind::Forfeited, self.ledger[seat].name.as_str(), round);
        let notice = Event::Notice(v1::Notice { forfeit, ..notice });
        if let FollowedGame::Battleship(view) = &mut self.view {
            view.note_forfeit(seat, &notice, &self.ledger, &mut self.effects);
        }
        self.effects.tell(notice);
        if is_own {
            self.effects.tell(Event::Eliminated(v1::Eliminated { round, forfeit }));
        }
        Ok(())
    }

    fn pause_notice(&mut self, paused: bool, by: SeatNumber) {
        // `joined` comes first, so a player is not told what happened before they sat down.
        let has_joined = self.player.is_none() || self.own_seat().is_some();
        if let Some(seat) = self.ledger.seat(by).filter(|_| has_joined) {
            let kind = if paused { NoticeKind::Paused } else { NoticeKind::Resumed };
            self.effects.tell(Event::Notice(events::notice(kind, seat.name.as_str(), self.ledger.round)));
        }
    }
}

/// After such an entry the table waits for something else, with new times.
fn opens_a_new_wait(step: &LogStep) -> bool {
    matches!(
        step,
        LogStep::Started
            | LogStep::Battleship(RoundStep::Salvo { .. } | RoundStep::Reports(_))
            | LogStep::Curuk(_)
            | LogStep::Ended { .. }
    )
}
