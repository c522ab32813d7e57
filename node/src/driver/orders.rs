//! What a `Node` handle asks of its driver.

use broadside_proto::{
    GameCode,
    v1::{PlayerEvent, player_command::Command, player_event::Event},
};
use tokio::sync::oneshot;

use super::Driver;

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
            Wish::Command(command) => self.session.command(command, &mut rand::rng()),
            Wish::OfferRematch(game) => {
                self.session.offer_rematch(game);
                None
            }
        };
        Answer { event, to: answer }
    }
}

/// A command can hold a fleet or a shot.
impl std::fmt::Debug for Wish {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Wish").finish_non_exhaustive()
    }
}
