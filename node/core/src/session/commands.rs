//! The player's commands.

use broadside_proto::{
    CREATOR_SEAT, FleetName, GameCode,
    chain::Hash,
    quoted,
    v1::{self, Phase, play_request::Command as Request, player_command::Command, player_event::Event},
};
use broadside_rules::battleship::{Fleet, Grid};
use rand::Rng;

use super::{Player, Session, state::Pick};
use crate::{
    events,
    ledger::{Seat, Stage, number},
    refusal::{Reason, Refusal},
};

impl Session {
    /// Carries out a command, and gives its answer if it has one: `refused`, `suggested`, `heat_map` or `hint`.
    pub fn command(&mut self, command: Command, rng: &mut impl Rng) -> Option<Event> {
        self.dispatch(command, rng).unwrap_or_else(|refusal| Some(refusal.into()))
    }

    fn dispatch(&mut self, command: Command, rng: &mut impl Rng) -> Result<Option<Event>, Refusal> {
        match command {
            Command::Suggest(_) => {
                return Ok(Some(Event::Suggested(events::fleet(&Fleet::random(self.grid()?, rng)))));
            }
            Command::Hint(_) => return Ok(Some(Event::Hint(self.hint()?))),
            Command::HeatMap(_) => return Ok(Some(Event::HeatMap(self.heat_map()?))),
            Command::Fire(cell) => self.fire(&cell)?,
            Command::FireIn(shot) => self.fire_in(shot.round, &shot.cell)?,
            Command::Place(fleet) => self.place(
                events::fleet_from(&fleet, self.grid()?).map_err(|cause| Reason::BadFleet { cause })?,
            )?,
            Command::Resign(true) => self.resign()?,
            Command::Resign(false) | Command::Present(_) | Command::Ready(_) => {}
            Command::Pause(paused) => self.pause(paused)?,
            Command::Skip(fleet) => self.skip(&fleet)?,
            Command::Drop(fleet) => self.drop_player(&fleet)?,
            Command::Free(fleet) => self.free_seat(&fleet)?,
            Command::Move(presses) => self.make_move(presses)?,
            Command::MoveIn(made) => {
                Reason::NotYourTurn.refuse_if(made.ply != self.ledger.round)?;
                self.make_move(made.r#move.unwrap_or_default())?
            }
        }
        Ok(None)
    }

    fn heat_map(&mut self) -> Result<v1::HeatMap, Refusal> {
        self.grid()?;
        let round = self.ledger.round;
        let battle = self.player()?.battle.as_mut().ok_or(Reason::NotStarted)?;
        Ok(v1::HeatMap { round, cells: battle.heat.as_mut().ok_or(Reason::HeatAgainstPeople)?.map() })
    }

    pub fn grid(&self) -> Result<Grid, Refusal> {
        Ok(self.ledger.grid().ok_or(Reason::NotBattleship)?)
    }

    fn player(&mut self) -> Result<&mut Player, Refusal> {
        Ok(self.player.as_mut().ok_or(Reason::Spectator)?)
    }

    pub(super) fn may_act(&self) -> bool {
        self.player.as_ref().is_some_and(|player| {
            let round = self.ledger.round;
            player.index.is_some_and(|seat| self.has_turn(seat))
                && player.announced == round
                && !player.memory.resigned
                && !player.memory.has_picked(round)
        })
    }

    /// Confirms the fleet, for good.
    pub fn place(&mut self, fleet: Fleet) -> Result<(), Refusal> {
        let player = self.player()?;
        match player.fleet {
            Some(confirmed) => return Reason::AlreadyPlaced.refuse_if(confirmed != fleet),
            None => (player.fleet, player.memory.ships) = (Some(fleet), Some(fleet.to_string())),
        }
        // Until there is a seat, `announce_seat` is yet to tell of the fleet.
        if player.memory.seat.is_some() {
            self.emit(Event::Placed(crate::events::fleet(&fleet)));
        }
        self.save();
        self.act();
        Ok(())
    }

    pub fn fire(&mut self, cell: &str) -> Result<(), Refusal> {
        let cell = self
            .grid()?
            .parse_cell(cell)
            .map_err(|error| Reason::BadCell { cause: error.to_string() })?
            .to_string();
        let round = self.ledger.round;
        match self.player()?.memory.shot_in(round) {
            Some(fired) if fired == cell => return Ok(()),
            Some(fired) => {
                return Err(Reason::AlreadyFired { cell: fired.to_owned(), round }.into());
            }
            None => self.check_turn()?,
        }
        self.emit(Event::Fired(v1::Fired { round, cell: cell.clone() }));
        self.pick(Pick::Shot { round, cell })
    }

    pub(crate) fn fire_in(&mut self, round: u32, cell: &str) -> Result<(), Refusal> {
        Reason::RoundPassed { round }.refuse_if(round < self.ledger.round)?;
        Reason::RoundNotOpen { round }.refuse_if(round != self.ledger.round)?;
        self.fire(cell)
    }

    pub fn make_move(&mut self, presses: v1::CurukMove) -> Result<(), Refusal> {
        Reason::NotCuruk.refuse_if(self.ledger.grid().is_some())?;
        let ply = self.ledger.round;
        match self.player()?.memory.move_at(ply) {
            Some(made) => return Reason::AlreadyMoved.refuse_if(made != presses),
            None => self.check_turn()?,
        }
        self.bout
            .map(|bout| bout.after(presses))
            .transpose()
            .map_err(|error| Reason::IllegalMove { cause: error.to_string() })?;
        self.pick(Pick::Move { ply, presses })
    }

    pub fn hint(&mut self) -> Result<v1::Hint, Refusal> {
        self.check_turn()?;
        let bout = self.bout.ok_or(Reason::NoHintsHere)?;
        Reason::HintAgainstPerson
            .refuse_if(!self.ledger[1 - bout.mover].bot && !self.options.shares_screen)?;
        Ok(bout.hint())
    }

    fn pick(&mut self, pick: Pick) -> Result<(), Refusal> {
        self.player()?.memory.pick = Some(pick);
        self.save();
        self.act();
        Ok(())
    }

    fn check_in_play(&mut self) -> Result<(), Refusal> {
        Reason::YouResigned.refuse_if(self.player()?.memory.resigned)?;
        Reason::GameOver.refuse_if(matches!(self.ledger.phase(), Phase::Opening | Phase::Closed))?;
        Reason::YouAreOut.refuse_if(self.own_index().is_some_and(|seat| self.ledger[seat].out.is_some()))
    }

    fn check_turn(&mut self) -> Result<(), Refusal> {
        self.check_in_play()?;
        let seat = self.own_index().ok_or(Reason::OutOfReach)?;
        Reason::NotStarted.refuse_if(self.ledger.stage == Stage::Lobby)?;
        Reason::Skipped.refuse_if(self.ledger[seat].skipped)?;
        let announced = self.player()?.announced == self.ledger.round;
        let closed = if self.ledger.grid().is_some() { Reason::NoRoundOpen } else { Reason::NotYourTurn };
        closed.refuse_if(!announced || !self.has_turn(seat))
    }

    pub fn resign(&mut self) -> Result<(), Refusal> {
        self.check_in_play()?;
        self.player()?.memory.resigned = true;
        self.save();
        self.act();
        Ok(())
    }

    pub fn pause(&mut self, paused: bool) -> Result<(), Refusal> {
        self.as_creator(Request::Pause(v1::Paused { paused }))
    }

    pub fn skip(&mut self, fleet: &str) -> Result<(), Refusal> {
        let (seat, _) = self.seat_named(fleet)?;
        self.as_creator(Request::Skip(v1::Skip { round: self.ledger.round, seat }))
    }

    pub fn drop_player(&mut self, fleet: &str) -> Result<(), Refusal> {
        self.as_creator(Request::Drop(self.removal(fleet)?))
    }

    pub fn free_seat(&mut self, fleet: &str) -> Result<(), Refusal> {
        self.as_creator(Request::Free(self.removal(fleet)?))
    }

    fn removal(&self, fleet: &str) -> Result<v1::Remove, Refusal> {
        self.seat_named(fleet).map(|(seat, taken)| v1::Remove { seat, fleet: taken.name.to_string() })
    }

    fn seat_named(&self, fleet: &str) -> Result<(u32, &Seat), Refusal> {
        let name =
            fleet.parse::<FleetName>().map_err(|error| Reason::BadName { cause: error.to_string() })?;
        let found = self.ledger.seats().find(|(_, seat)| seat.name == name);
        let missing = || Reason::NoSuchFleet { fleet: quoted(fleet) }.into();
        found.map(|(index, seat)| (number(index), seat)).ok_or_else(missing)
    }

    /// The creator's commands are about this moment, so they are not kept for a later link.
    fn as_creator(&mut self, request: Request) -> Result<(), Refusal> {
        Reason::NotSteering.refuse_if(self.player()?.memory.seat != Some(CREATOR_SEAT))?;
        Reason::OutOfReach.refuse_if(!self.is_caught_up())?;
        self.effects.requests.push(request.into());
        Ok(())
    }

    pub fn offer_rematch(&mut self, game: GameCode) {
        let offer = v1::Rematch { game: game.to_string(), ..Default::default() };
        self.effects.requests.push(Request::OfferRematch(offer).into());
    }
}

/// Every node derives the same code from the closed log, so two who ask at once meet at one table.
pub fn rematch_code(head: &Hash) -> GameCode {
    GameCode::from_number(u64::from_be_bytes(head.as_chunks().0[0]))
}
