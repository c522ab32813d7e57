//! The game that a visit follows, through a kept seat or as a spectator.

use std::sync::Arc;

use broadside_node::{Events, Node};
use broadside_proto::{
    GameCode,
    v1::{PlayerEvent, player_command::Command},
};
use tokio::sync::watch;

use crate::{RoomRefusal, server_nodes::KeptSeat};

#[derive(Debug)]
pub(crate) struct Following {
    node: Arc<Node>,
    pub(crate) events: Events,
    /// For a kept seat: how many visits show its board.
    viewers: Option<watch::Sender<u32>>,
    is_viewing: bool,
}

impl Following {
    pub(crate) fn spectator(node: Arc<Node>) -> Self {
        Self { events: node.events(), node, viewers: None, is_viewing: false }
    }

    pub(crate) fn kept(KeptSeat { node, viewers }: KeptSeat) -> Self {
        let mut following = Self::spectator(node);
        following.viewers = Some(viewers);
        following.set_viewing(true);
        following
    }

    /// The game, if it is followed through a kept seat.
    pub(crate) fn kept_game(&self) -> Option<GameCode> {
        self.viewers.as_ref().map(|_| self.node.game())
    }

    pub(crate) fn seat(&self) -> Option<Node> {
        self.viewers.as_ref().map(|_| Node::clone(&self.node))
    }

    pub(crate) async fn command(&mut self, command: Command) -> Result<Option<PlayerEvent>, RoomRefusal> {
        match command {
            // One tab does not speak for the seat's other tabs.
            Command::Present(is_viewing) => self.set_viewing(is_viewing),
            command => return Ok(self.seat().ok_or(RoomRefusal::NoKeptSeat)?.command(command).await),
        }
        Ok(None)
    }

    fn set_viewing(&mut self, is_viewing: bool) {
        let was_viewing = std::mem::replace(&mut self.is_viewing, is_viewing);
        if let Some(viewers) = &self.viewers {
            viewers.send_modify(|count| *count = *count + u32::from(is_viewing) - u32::from(was_viewing));
        }
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        self.set_viewing(false);
    }
}
