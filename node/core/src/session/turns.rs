//! Whose turn it is, and the player's shots and moves. This is the one place that answers "may I fire?".

use broadside_proto::{
    SeatNumber, quoted,
    v1::{self, Phase, player_event::Event},
};
use broadside_rules::battleship::{Action, ActionError, CellError};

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
            LogStage::Battleship(_, RoundStage::Shots { .. }) => {
                !self.ledger.is_skipped(seat) && !self.ledger[seat].in_fog
            }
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
            (Some(text), FollowedGame::Battleship(view)) => {
                let action = Action::from_log(text, view.grid, self.ledger.allowed_to(seat, view.options));
                Some(Event::Fired(events::fired(round, action, state.name.as_str())))
            }
            _ if state.resigned || state.has_picked(round) => None,
            (None, FollowedGame::Battleship(view)) => Some(Event::RoundOpened(events::round_opened(
                self.ledger.allowed_to(seat, view.options),
                view.options,
            ))),
            (_, FollowedGame::Curuk(view)) => {
                view.turn_opened(&self.ledger, player.options).map(Event::TurnOpened)
            }
        };
        self.effects.events.extend(event.map(Into::into));
    }

    /// Fires a volley such as `B7 C7`, or uses a weapon such as `strike B7`, in the round that is open.
    pub fn fire(&mut self, text: &str) -> Result<(), Refusal> {
        self.fire_in(self.ledger.round, text)
    }

    /// A shot that is sent again is not refused, unless it has come to nothing.
    pub(super) fn fire_in(&mut self, round: u32, text: &str) -> Result<(), Refusal> {
        let view = self.battleship()?;
        let parse = |turn| Action::parse(text, view.grid, turn).map_err(bad_action);
        // A weapon that is sent again has been spent by then.
        let cell = parse(view.options.turn(round, view.options.arsenal()))?.to_string();
        let repeats =
            |fired: String| Reason::AlreadyFired { cell: fired.clone(), round }.refuse_if(fired != cell);
        let released = view.released_action(round);
        if let Some(fired) = released.filter(|&action| action != Action::PASS) {
            return repeats(fired.to_string());
        }
        let player = self.check_takes_part()?;
        Reason::RoundPassed { round }.refuse_if(released.is_some())?;
        let is_open = round == self.ledger.round;
        Reason::Skipped.refuse_if(is_open && player.seat.is_some_and(|seat| self.ledger.is_skipped(seat)))?;
        if let Some(saved) = player.state.shot_in(round) {
            return repeats(saved.to_owned());
        }
        let (_, seat) = self.check_turn()?;
        Reason::RoundNotOpen { round }.refuse_if(!is_open)?;
        let action = parse(self.ledger.allowed_to(seat, view.options))?;
        self.effects.tell(Event::Fired(events::fired(round, action, player.state.name.as_str())));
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
            _ if player.seat.is_some_and(|seat| self.ledger[seat].in_fog) => Reason::InFog,
            _ if !self.has_started() => Reason::NotStarted,
            FollowedGame::Battleship(_) => Reason::NoRoundOpen,
            FollowedGame::Curuk(_) => Reason::NotYourTurn,
        }))
    }
}

fn bad_action(error: ActionError) -> Reason {
    let cause = error.to_string();
    match error {
        ActionError::Cell(CellError::Malformed(text)) => Reason::BadCell { cell: quoted(&text), cause },
        ActionError::Cell(CellError::Outside { cell, grid }) => {
            Reason::OutsideGrid { cell, side: grid.side(), cause }
        }
        ActionError::Repeated(cell) => Reason::RepeatedCell { cell: cell.to_string(), cause },
        ActionError::TooMany(shots) => Reason::TooManyShots { shots, cause },
        ActionError::Unaimed(weapon) => Reason::BadAim { weapon: weapon.name(), cause },
        ActionError::SticksOut { weapon, .. } => Reason::WeaponSticksOut { weapon: weapon.name(), cause },
        ActionError::NoWeapon(weapon) => Reason::NoWeapon { weapon: weapon.name(), cause },
    }
}
