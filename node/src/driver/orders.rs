//! What a `Node` handle asks of its driver.

use broadside_proto::{
    GameCode,
    v1::{PlayerEvent, player_command::Command, player_event::Event},
};
use tokio::sync::oneshot;

use super::NodeDriver;

#[derive(Debug)]
pub(crate) struct Order {
    pub(crate) instruction: Instruction,
    pub(crate) answer: oneshot::Sender<Option<PlayerEvent>>,
}

pub(crate) enum Instruction {
    Command(Command),
    OfferRematch(GameCode),
}

pub(super) struct PendingAnswer {
    event: Option<Event>,
    to: oneshot::Sender<Option<PlayerEvent>>,
}

impl PendingAnswer {
    pub(super) fn send(self) {
        // Whoever asked may have stopped waiting.
        let _ = self.to.send(self.event.map(Into::into));
    }
}

impl NodeDriver {
    pub(super) fn obey(&mut self, Order { instruction, answer }: Order) -> PendingAnswer {
        let event = match instruction {
            Instruction::Command(command) => self.session.command(command, &mut rand::rng()),
            Instruction::OfferRematch(game) => {
                self.offer_rematch(game);
                None
            }
        };
        PendingAnswer { event, to: answer }
    }
}

/// A command can hold a fleet or a shot.
impl std::fmt::Debug for Instruction {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Instruction").finish_non_exhaustive()
    }
}
