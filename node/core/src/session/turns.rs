//! Whose turn it is, and the player's shots and moves. This is the one place that answers "may I fire?".

use broadside_proto::{
    SeatNumber, quoted,
    v1::{self, Phase, player_event::Event},
};
use broadside_rules::battleship::{CellError, Volley, VolleyError};

use super::{FollowedGame, Participant, Session, state::Pick};
use crate::{
    events,
    ledger::{LogStage, RoundStage, TurnStage},
    refusal::{Reason, Refusal},
};

impl Session {
    /// The log is open for a shot or a move of this seat.
    pub(super) fn has_turn(&self, seat: SeatNumber) -> bool {
        let is_due = match self.ledger.stage {
            LogStage::Battleship(_, RoundStage::Shots { .. }) => !self.ledger.is_skipped(seat),
            LogStage::Curuk(TurnStage::Move { seat: mover, .. }) => mover == seat && !self.view.is_decided(),
            _ => false,
        };
        is_due && self.ledger.takes_part(seat) && !self.ledger.has_run_its_course()
    }

    /// A shot or a move would be taken now.
    pub(super) fn may_act(&self) -> bool {
        self.check_turn().is_ok_and(|(player, _)| !player.state.has_picked(self.ledger.round))
    }

    pub(super) fn announce_turn(&mut self, seat: SeatNumber) {
        let (round, has_turn) = (self.ledger.round, self.has_turn(seat));
        let Some(player) = self.player.as_mut().filter(|player| has_turn && player.announced < round) else {
            return;
        };
        player.announced = round;
        let state = &player.state;
        let event = match (state.shot_in(round), &self.view) {
            (Some(cell), _) => Some(Event::Fired(v1::Fired { round, cell: cell.to_owned() })),
            _ if state.resigned || state.has_picked(round) => None,
            (None, FollowedGame::Battleship(view)) => {
                Some(Event::RoundOpened(events::round_opened(round, view.options)))
            }
            (None, FollowedGame::Curuk(view)) => {
                view.turn_opened(&self.ledger, player.options).map(Event::TurnOpened)
            }
        };
        self.effects.events.extend(event.map(Into::into));
    }

    /// Fires at a cell, or the cells of a volley, in the round that is open.
    pub fn fire(&mut self, cells: &str) -> Result<(), Refusal> {
        self.fire_in(self.ledger.round, cells)
    }

    /// A shot that is sent again is not refused, unless it has come to nothing.
    pub(super) fn fire_in(&mut self, round: u32, cells: &str) -> Result<(), Refusal> {
        let view = self.battleship()?;
        let cell = Volley::parse(cells, view.grid, view.options).map_err(bad_volley)?.to_string();
        let repeats =
            |fired: String| Reason::AlreadyFired { cell: fired.clone(), round }.refuse_if(fired != cell);
        let released = view.released_volley(round);
        if let Some(fired) = released.filter(|volley| !volley.is_empty()) {
            return repeats(fired.to_string());
        }
        let player = self.check_takes_part()?;
        Reason::RoundPassed { round }.refuse_if(released.is_some())?;
        let is_open = round == self.ledger.round;
        Reason::Skipped.refuse_if(is_open && player.seat.is_some_and(|seat| self.ledger.is_skipped(seat)))?;
        if let Some(saved) = player.state.shot_in(round) {
            return repeats(saved.to_owned());
        }
        self.check_turn()?;
        Reason::RoundNotOpen { round }.refuse_if(!is_open)?;
        self.effects.tell(Event::Fired(v1::Fired { round, cell: cell.clone() }));
        self.change_state(|state| state.pick = Some(Pick::Shot { round, cell }))
    }

    /// Makes the move that is due in Curuk.
    pub fn make_move(&mut self, presses: v1::CurukMove) -> Result<(), Refusal> {
        self.move_in(self.ledger.round, presses)
    }

    /// As `fire_in`.
    pub(super) fn move_in(&mut self, ply: u32, presses: v1::CurukMove) -> Result<(), Refusal> {
        let view = self.curuk()?;
        if let Some(logged) = view.logged_move(ply).filter(|logged| Some(logged.seat) == self.own_seat()) {
            return Reason::AlreadyMoved.refuse_if(logged.presses != presses);
        }
        if let Some(saved) = self.check_takes_part()?.state.move_at(ply) {
            return Reason::AlreadyMoved.refuse_if(saved != presses);
        }
        self.check_turn()?;
        let game = view.game.filter(|_| ply == self.ledger.round).ok_or(Reason::NotYourTurn)?;
        game.after(presses).map_err(|error| Reason::IllegalMove { cause: error.to_string() })?;
        self.change_state(|state| state.pick = Some(Pick::Move { ply, presses }))
    }

    pub(super) fn check_takes_part(&self) -> Result<&Participant, Refusal> {
        let player = self.player()?;
        let is_over = matches!(self.ledger.phase(), Phase::Opening | Phase::Closed) || self.view.is_decided();
        Reason::YouResigned.refuse_if(player.state.resigned)?;
        Reason::GameOver.refuse_if(is_over)?;
        Reason::YouAreOut.refuse_if(player.seat.is_some_and(|seat| !self.ledger.takes_part(seat)))?;
        Ok(player)
    }

    /// The player has been told that the open round or ply is theirs to play.
    pub(super) fn check_turn(&self) -> Result<(&Participant, SeatNumber), Refusal> {
        let player = self.check_takes_part()?;
        let is_told = |seat: &SeatNumber| player.announced == self.ledger.round && self.has_turn(*seat);
        if let Some(seat) = player.seat.filter(is_told) {
            return Ok((player, seat));
        }
        Err(Refusal::from(match self.view {
            // The game may have moved on since the link broke.
            _ if !self.is_caught_up() => Reason::OutOfReach,
            _ if !self.has_started() => Reason::NotStarted,
            FollowedGame::Battleship(_) => Reason::NoRoundOpen,
            FollowedGame::Curuk(_) => Reason::NotYourTurn,
        }))
    }
}

fn bad_volley(error: VolleyError) -> Reason {
    let cause = error.to_string();
    match error {
        VolleyError::Cell(CellError::Malformed(text)) => Reason::BadCell { cell: quoted(&text), cause },
        VolleyError::Cell(CellError::Outside { cell, grid }) => {
            Reason::OutsideGrid { cell, side: grid.side(), cause }
        }
        VolleyError::Repeated(cell) => Reason::RepeatedCell { cell: cell.to_string(), cause },
        VolleyError::TooMany(shots) => Reason::TooManyShots { shots, cause },
    }
}
