//! The player's commands.

use broadside_proto::{
    FleetName, GameCode, quoted,
    v1::{self, play_request::Command as Request, player_command::Command, player_event::Event},
};
use broadside_rules::battleship::{Fleet, Grid};
use rand::Rng;

use super::{
    FollowedBattleship, FollowedCuruk, FollowedGame, Participant, SeatState, Session, curuk::allows_hints,
};
use crate::{
    events,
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
            Command::Place(fleet) => {
                let fleet = events::fleet_from(&fleet, self.grid()?);
                self.place(fleet.map_err(|cause| Reason::BadFleet { cause })?)?;
            }
            Command::Fire(cell) => self.fire(&cell)?,
            Command::FireIn(shot) => self.fire_in(shot.round, &shot.cell)?,
            Command::Move(presses) => self.make_move(presses)?,
            Command::MoveIn(made) => self.move_in(made.ply, made.r#move.unwrap_or_default())?,
            Command::Present(is_present) => self.set_present(is_present),
            Command::Ready(is_ready) => self.set_ready(is_ready)?,
            Command::Resign(true) => self.resign()?,
            Command::Resign(false) => {}
            Command::Pause(paused) => self.steer(Request::Pause(v1::Paused { paused }))?,
            Command::Skip(fleet) => self.steer(Request::Skip(v1::Skip {
                round: self.ledger.round,
                seat: self.named(&fleet)?.seat,
            }))?,
            Command::Drop(fleet) => self.steer(Request::Drop(self.named(&fleet)?))?,
            Command::Free(fleet) => self.steer(Request::Free(self.named(&fleet)?))?,
        }
        Ok(None)
    }

    /// The grid of a game of Battleship.
    pub fn grid(&self) -> Result<Grid, Refusal> {
        Ok(self.battleship()?.grid)
    }

    /// Confirms the fleet, for good.
    pub fn place(&mut self, fleet: Fleet) -> Result<(), Refusal> {
        let is_seated = self.player()?.state.is_seated();
        let FollowedGame::Battleship(view) = &mut self.view else { return Err(Reason::NotBattleship.into()) };
        if let Some(confirmed) = view.fleet {
            return Reason::AlreadyPlaced.refuse_if(confirmed != fleet);
        }
        view.fleet = Some(fleet);
        // Until there is a seat, `announce_seat` is yet to tell of the fleet.
        if is_seated {
            self.effects.tell(Event::Placed(events::fleet(&fleet)));
        }
        self.change_state(|state| state.ships = Some(fleet.to_string()))
    }

    /// Leaves the lobby, or forfeits.
    pub fn resign(&mut self) -> Result<(), Refusal> {
        self.check_takes_part()?;
        self.change_state(|state| state.resigned = true)
    }

    /// Tells the others that the rematch has a table with this code.
    pub fn offer_rematch(&mut self, game: GameCode) {
        let offer = v1::Rematch { game: game.to_string(), ..Default::default() };
        self.effects.requests.push(Request::OfferRematch(offer).into());
    }

    /// Every page says this, so from a spectator it is no mistake, and means nothing.
    fn set_present(&mut self, is_present: bool) {
        if let Some(player) = &mut self.player {
            player.is_present = is_present;
        }
        self.act();
    }

    fn set_ready(&mut self, is_ready: bool) -> Result<(), Refusal> {
        self.player()?;
        let FollowedGame::Curuk(view) = &mut self.view else { return Err(Reason::NotCuruk.into()) };
        view.said_ready = is_ready;
        self.act();
        Ok(())
    }

    fn hint(&self) -> Result<v1::Hint, Refusal> {
        let FollowedGame::Curuk(view) = &self.view else { return Err(Reason::NoHintsHere.into()) };
        let (player, seat) = self.check_turn()?;
        Reason::HintAgainstPerson.refuse_if(!allows_hints(&self.ledger, seat, player.options))?;
        Ok(view.game.ok_or(Reason::NotStarted)?.hint())
    }

    fn heat_map(&mut self) -> Result<v1::HeatMap, Refusal> {
        self.player()?;
        let FollowedGame::Battleship(view) = &mut self.view else { return Err(Reason::NotBattleship.into()) };
        Reason::NotStarted.refuse_if(view.own.is_none())?;
        let names = self.ledger.names();
        let forfeited =
            self.ledger.seats().filter(|(_, seat)| seat.forfeit().is_some()).map(|(seat, _)| seat.index());
        let viewpoint = view.viewpoint(&names);
        let cells = view.heat.as_mut().ok_or(Reason::HeatAgainstPeople)?.map(viewpoint, forfeited);
        Ok(v1::HeatMap { round: self.ledger.round, cells })
    }

    /// The seat that has this name in any spelling, with its name as logged.
    fn named(&self, fleet: &str) -> Result<v1::Remove, Refusal> {
        let name =
            fleet.parse::<FleetName>().map_err(|error| Reason::BadName { cause: error.to_string() })?;
        let found = self.ledger.seats().find(|(_, seat)| seat.name == name);
        let (number, seat) = found.ok_or_else(|| Reason::NoSuchFleet { fleet: quoted(fleet) })?;
        Ok(v1::Remove { seat: number.get(), fleet: seat.name.to_string() })
    }

    /// The creator's commands are about this moment, so they are not kept for a later link.
    fn steer(&mut self, request: Request) -> Result<(), Refusal> {
        let name = self.player()?.state.name.as_str();
        Reason::OutOfReach.refuse_if(!self.is_caught_up() || self.halted)?;
        Reason::NotSteering.refuse_if(self.steering() != Some(name))?;
        self.effects.requests.push(request.into());
        Ok(())
    }

    /// Saves a decision of the player, and then acts on it.
    pub(super) fn change_state(&mut self, change: impl FnOnce(&mut SeatState)) -> Result<(), Refusal> {
        change(&mut self.player.as_mut().ok_or(Reason::Spectator)?.state);
        self.save();
        self.act();
        Ok(())
    }

    pub(super) fn player(&self) -> Result<&Participant, Refusal> {
        Ok(self.player.as_ref().ok_or(Reason::Spectator)?)
    }

    pub(super) fn battleship(&self) -> Result<&FollowedBattleship, Refusal> {
        match &self.view {
            FollowedGame::Battleship(view) => Ok(view),
            FollowedGame::Curuk(_) => Err(Reason::NotBattleship.into()),
        }
    }

    pub(super) fn curuk(&self) -> Result<&FollowedCuruk, Refusal> {
        match &self.view {
            FollowedGame::Curuk(view) => Ok(view),
            FollowedGame::Battleship(_) => Err(Reason::NotCuruk.into()),
        }
    }
}
