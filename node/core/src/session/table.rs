//! The table as the player sees it: the log, with the coordinator's latest status laid over it.

use std::{mem, time::Duration};

use broadside_proto::v1::{self, Activity, Phase, player_event::Event};

use super::{Session, rematch_code};
use crate::ledger::{Seat, Stage, number};

/// The table that the player was last shown, and how far its times have run since they were true.
#[derive(Default)]
pub(super) struct ShownTable {
    table: Option<v1::Table>,
    checked_at: Duration,
    run_for: Duration,
    /// The latest input has brought new times.
    pub(super) times_are_fresh: bool,
}

/// The table after its times have run for this much longer, unless they are stopped.
pub fn aged(table: v1::Table, elapsed: Duration) -> v1::Table {
    if table.stopped { table } else { run_down(table, elapsed) }
}

fn run_down(mut table: v1::Table, elapsed: Duration) -> v1::Table {
    let playing = table.phase() == Phase::Playing;
    let clocks = table.seats.iter_mut().filter(|seat| playing && seat.awaited).map(|seat| &mut seat.clock_ms);
    for left in clocks.chain(&mut table.turn_ms_left).chain(&mut table.grace_ms_left) {
        *left = left.saturating_sub(elapsed.as_millis().try_into().unwrap_or(u32::MAX));
    }
    table
}

impl Session {
    /// The table with its times as of `now`, if the player is to be shown a new one. Ask after every
    /// input. `now` counts from any fixed instant.
    pub fn changed_table(&mut self, now: Duration) -> Option<v1::Table> {
        // Halfway through catching up, the table would be a picture of the past.
        let settled = self.is_caught_up() || self.is_closed() || self.cut_off;
        let table = (settled && self.state().is_none_or(|state| state.is_seated())).then(|| self.table());
        let shown = &mut self.shown;
        let elapsed = now.saturating_sub(mem::replace(&mut shown.checked_at, now));
        let fresh = mem::take(&mut shown.times_are_fresh);
        if fresh {
            shown.run_for = Duration::ZERO;
        } else if shown.table.as_ref().is_some_and(|table| !table.stopped) {
            shown.run_for += elapsed;
        }
        let table = table?;
        let is_timed = table.turn_ms_left.is_some() || table.grace_ms_left.is_some();
        ((is_timed && fresh) || shown.table.as_ref() != Some(&table))
            .then(|| run_down(shown.table.insert(table).clone(), shown.run_for))
    }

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
        self.shown.times_are_fresh = true;
    }

    pub fn table(&self) -> v1::Table {
        let status = Some(&self.status).filter(|status| status.seq >= self.barrier && !self.is_closed());
        let reconnecting = !self.is_caught_up() && !self.is_closed();
        let seats = self.ledger.seats().map(|(index, seat)| {
            let is_among = |fleets: &[String]| fleets.iter().any(|fleet| fleet == seat.name.as_str());
            let awaited = self.is_awaited(index, seat, status.map(|status| is_among(&status.waiting_for)));
            v1::TableSeat {
                activity: self.activity(index, seat, awaited).into(),
                away: false,
                passes: 0,
                seat: number(index),
                fleet: seat.name.to_string(),
                bot: seat.bot,
                ready: seat.commitment.is_some(),
                offline: is_among(&self.status.offline),
                awaited,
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
            may_act: self.may_act(),
            steering: self.ledger.names().into_iter().next().unwrap_or_default(),
            cannot_save: false,
            stopped: self.ledger.is_held() || status.is_some_and(|status| status.stopped),
        }
    }

    fn activity(&self, index: usize, seat: &Seat, awaited: bool) -> Activity {
        let has_passed = self.salvo.as_ref().is_some_and(|salvo| salvo.shots[index].is_none());
        match self.ledger.stage {
            Stage::Lobby if awaited => Activity::Placing,
            Stage::Lobby => Activity::Ready,
            Stage::Openings if awaited => Activity::Opening,
            _ if seat.out.is_some() => Activity::Out,
            Stage::Shots | Stage::Move { .. } if awaited => Activity::Aiming,
            Stage::Reports if awaited => Activity::Reporting,
            Stage::Shots | Stage::Reports if seat.skipped || has_passed => Activity::Passed,
            Stage::Shots | Stage::Reports => Activity::Fired,
            _ => Activity::Waiting,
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
                    && !self.state().is_some_and(|memory| memory.has_picked(self.ledger.round))
            }
            Stage::Shots => self.has_turn(index) && by_status.unwrap_or(true),
            Stage::Move { .. } => self.has_turn(index),
            _ => by_status.unwrap_or(false),
        }
    }
}
