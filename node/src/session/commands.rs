//! The player's commands.

use broadside_proto::{
    CREATOR_SEAT, FleetName, GameCode,
    chain::Hash,
    quoted,
    v1::{self, Phase, play_request::Command as Request, player_event::Event},
};
use broadside_rules::battleship::{Fleet, Grid};

use super::{Player, Session, memory::Pick};
use crate::ledger::{Seat, Stage, number};

/// Why a command changed nothing, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

pub(crate) fn refusal(reason: impl ToString) -> Refusal {
    Refusal(reason.to_string())
}

fn refuse_if(condition: bool, reason: &str) -> Result<(), Refusal> {
    if condition { Err(refusal(reason)) } else { Ok(()) }
}

impl Session {
    pub(crate) fn grid(&self) -> Result<Grid, Refusal> {
        self.ledger
            .grid()
            .ok_or_else(|| refusal("this game is Curuk, which has no grid: try \"move left their-right\""))
    }

    fn player(&mut self) -> Result<&mut Player, Refusal> {
        self.player.as_mut().ok_or_else(|| refusal("a spectator can only watch"))
    }

    /// Confirms the fleet, for good.
    pub fn place(&mut self, fleet: Fleet) -> Result<(), Refusal> {
        let player = self.player()?;
        match player.fleet {
            Some(confirmed) => return refuse_if(confirmed != fleet, "your fleet is confirmed already"),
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
        let cell = self.grid()?.parse_cell(cell).map_err(refusal)?.to_string();
        let round = self.ledger.round;
        match self.player()?.memory.shot_in(round) {
            Some(fired) if fired == cell => return Ok(()),
            Some(fired) => {
                return Err(refusal(format_args!("you have already fired at {fired} in round {round}")));
            }
            None => self.check_turn()?,
        }
        self.emit(Event::Fired(v1::Fired { round, cell: cell.clone() }));
        self.pick(Pick::Shot { round, cell })
    }

    pub(crate) fn fire_in(&mut self, round: u32, cell: &str) -> Result<(), Refusal> {
        refuse_if(round != self.ledger.round, &format!("round {round} is not open"))?;
        self.fire(cell)
    }

    pub fn make_move(&mut self, presses: v1::CurukMove) -> Result<(), Refusal> {
        refuse_if(self.ledger.grid().is_some(), "this game is Battleship: try \"fire B7\"")?;
        let ply = self.ledger.round;
        match self.player()?.memory.move_at(ply) {
            Some(made) => return refuse_if(made != presses, "you have already moved"),
            None => self.check_turn()?,
        }
        self.bout.map(|bout| bout.after(presses)).transpose().map_err(refusal)?;
        self.pick(Pick::Move { ply, presses })
    }

    pub fn hint(&mut self) -> Result<v1::Hint, Refusal> {
        self.check_turn()?;
        self.bout.map(|bout| bout.hint()).ok_or_else(|| refusal("only Curuk has hints"))
    }

    fn pick(&mut self, pick: Pick) -> Result<(), Refusal> {
        self.player()?.memory.pick = Some(pick);
        self.save();
        self.act();
        Ok(())
    }

    fn check_in_play(&mut self) -> Result<(), Refusal> {
        refuse_if(self.player()?.memory.resigned, "you have resigned")?;
        refuse_if(matches!(self.ledger.phase(), Phase::Opening | Phase::Closed), "the game is over")?;
        refuse_if(self.own_index().is_some_and(|seat| self.ledger[seat].out.is_some()), "your fleet is out")
    }

    fn check_turn(&mut self) -> Result<(), Refusal> {
        self.check_in_play()?;
        let seat = self.own_index().ok_or_else(|| refusal("the coordinator has not been reached yet"))?;
        refuse_if(self.ledger.stage == Stage::Lobby, "the game has not started yet")?;
        refuse_if(self.ledger[seat].skipped, "the game's creator has made you pass this round")?;
        let announced = self.player()?.announced == self.ledger.round;
        let closed =
            if self.ledger.grid().is_some() { "no round is open for a shot" } else { "it is not your turn" };
        refuse_if(!announced || !self.has_turn(seat), closed)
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
        let name: FleetName = fleet.parse().map_err(refusal)?;
        let found = self.ledger.seats().find(|(_, seat)| seat.name == name);
        let missing = || refusal(format_args!("no fleet here is called {}", quoted(fleet)));
        found.map(|(index, seat)| (number(index), seat)).ok_or_else(missing)
    }

    /// The creator's commands are about this moment, so they are not kept for a later link.
    fn as_creator(&mut self, request: Request) -> Result<(), Refusal> {
        refuse_if(self.player()?.memory.seat != Some(CREATOR_SEAT), "only the game's creator can do that")?;
        refuse_if(!self.is_caught_up(), "the coordinator is out of reach: try again when it is back")?;
        self.effects.requests.push(request.into());
        Ok(())
    }

    pub(crate) fn offer_rematch(&mut self, game: GameCode) {
        let offer = v1::Rematch { game: game.to_string(), ..Default::default() };
        self.effects.requests.push(Request::OfferRematch(offer).into());
    }
}

/// Every node derives the same code from the closed log, so two who ask at once meet at one table.
pub(crate) fn rematch_code(head: &Hash) -> GameCode {
    GameCode::from_number(u64::from_be_bytes(head.as_chunks().0[0]))
}
