//! One page's view of a node, be that a seat's or a spectator's.

use std::{future, iter, sync::Arc};

use broadside_proto::v1::{GameStory, PlayerEvent, player_command::Command};

use crate::{Events, Node};

/// A seat is present while any of its followings is in sight.
#[derive(Debug)]
pub struct Following {
    node: Arc<Node>,
    events: Events,
    is_in_sight: bool,
}

impl Following {
    /// It comes with the game so far.
    pub fn begin(node: impl Into<Arc<Node>>) -> (Self, GameStory) {
        let node = node.into();
        let mut following = Self { events: node.events(), node, is_in_sight: false };
        following.set_in_sight(true);
        let story = GameStory { game: following.node.game().to_string(), events: following.untold() };
        (following, story)
    }

    /// The node that is followed.
    pub fn node(&self) -> &Node {
        &self.node
    }

    /// It never completes without a following, or once the node has stopped. Cancel-safe.
    pub async fn next_of(following: Option<&mut Self>) -> PlayerEvent {
        if let Some(following) = following
            && let Some(event) = following.events.next().await
        {
            return event;
        }
        future::pending().await
    }

    /// Gives what has happened meanwhile, and then any answer.
    pub async fn play(&mut self, command: Command) -> Vec<PlayerEvent> {
        let answer = match command {
            // One tab does not speak for the seat's other tabs.
            Command::Present(is_in_sight) => {
                self.set_in_sight(is_in_sight);
                None
            }
            command => self.node.command(command).await,
        };
        self.untold().into_iter().chain(answer).collect()
    }

    fn untold(&mut self) -> Vec<PlayerEvent> {
        iter::from_fn(|| self.events.try_next()).collect()
    }

    fn set_in_sight(&mut self, is_in_sight: bool) {
        let was_in_sight = std::mem::replace(&mut self.is_in_sight, is_in_sight);
        self.node.count_viewers(i32::from(is_in_sight) - i32::from(was_in_sight));
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        self.set_in_sight(false);
    }
}
