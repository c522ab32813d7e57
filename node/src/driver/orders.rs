//! What a `Node` handle asks of its driver.

use broadside_proto::{
    GameCode,
    v1::{self, PlayerEvent, player_command::Command, player_event::Event},
};
use broadside_rules::battleship::Fleet;
use tokio::sync::oneshot;

use super::Driver;
use crate::{
    events,
    session::{Refusal, refusal},
};

#[derive(Debug)]
pub(crate) struct Order {
    pub(crate) wish: Wish,
    pub(crate) answer: oneshot::Sender<Option<PlayerEvent>>,
}

pub(crate) enum Wish {
    Command(Command),
    OfferRematch(GameCode),
}

pub(super) struct Answer {
    event: Option<Event>,
    to: oneshot::Sender<Option<PlayerEvent>>,
}

impl Answer {
    pub(super) fn send(self) {
        // Whoever asked may have stopped waiting.
        let _ = self.to.send(self.event.map(Into::into));
    }
}

impl Driver {
    pub(super) fn obey(&mut self, Order { wish, answer }: Order) -> Answer {
        let event = match wish {
            Wish::Command(command) => self.command(command).unwrap_or_else(|refusal| Some(refusal.into())),
            Wish::OfferRematch(game) => {
                self.session.offer_rematch(game);
                None
            }
        };
        Answer { event, to: answer }
    }

    fn command(&mut self, command: Command) -> Result<Option<Event>, Refusal> {
        let session = &mut self.session;
        match command {
            Command::Suggest(_) => {
                return Ok(Some(Event::Suggested(events::fleet(&Fleet::random(
                    session.grid()?,
                    &mut rand::rng(),
                )))));
            }
            Command::Hint(_) => return Ok(Some(Event::Hint(session.hint()?))),
            Command::HeatMap(_) => return Ok(Some(Event::HeatMap(self.heat_map()?))),
            Command::Fire(cell) => session.fire(&cell)?,
            Command::FireIn(shot) => session.fire_in(shot.round, &shot.cell)?,
            Command::Place(fleet) => {
                session.place(events::fleet_from(&fleet, session.grid()?).map_err(refusal)?)?
            }
            Command::Resign(true) => session.resign()?,
            Command::Resign(false) => {}
            Command::Pause(paused) => session.pause(paused)?,
            Command::Skip(fleet) => session.skip(&fleet)?,
            Command::Drop(fleet) => session.drop_player(&fleet)?,
            Command::Free(fleet) => session.free_seat(&fleet)?,
            Command::Move(presses) => session.make_move(presses)?,
        }
        Ok(None)
    }

    /// It shows nothing that the player has not seen, but against people it would be unfair help.
    fn heat_map(&mut self) -> Result<v1::HeatMap, Refusal> {
        self.session.grid()?;
        let own_seat = self.session.memory().and_then(|memory| memory.seat);
        if self.session.table().seats.iter().any(|seat| !seat.bot && Some(seat.seat) != own_seat) {
            return Err(refusal("the heat map is only for games against bots"));
        }
        let map = self.heat.map(&self.journal.borrow().story);
        map.ok_or_else(|| refusal("the heat map is for a player, once the game has started"))
    }
}

impl From<Refusal> for Event {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(v1::Refused { reason: refusal.to_string() })
    }
}

/// A command can hold a fleet or a shot.
impl std::fmt::Debug for Wish {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Wish").finish_non_exhaustive()
    }
}
