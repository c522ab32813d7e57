//! What comes out of a session.

use broadside_proto::v1::{self, PlayRequest, PlayerEvent, player_event::Event};

use crate::closed_log::ClosedLog;

/// What the driver must do, in this order.
#[derive(Debug, Default)]
pub struct Effects {
    /// Make the session's state durable before anything else leaves.
    pub save: bool,
    /// For the coordinator. On a link that is down they may be dropped: the next one gets what is still owed.
    pub requests: Vec<PlayRequest>,
    /// The next part of the game's story, which a session that starts again tells again.
    pub events: Vec<PlayerEvent>,
    /// The coordinator has refused a command. This is no part of the story.
    pub refused: Option<v1::Refused>,
    /// The log has just closed.
    pub closed_log: Option<ClosedLog>,
}

impl Effects {
    /// Audits a log that has just closed, and puts `game_over` in its place among the events.
    /// That is the one slow step of a session, so the driver chooses the thread for it.
    pub fn with_game_over(mut self) -> Self {
        if let Some(log) = &self.closed_log {
            // An offer of a rematch can come in the same message as the close.
            let offer =
                self.events.iter().position(|told| matches!(told.event, Some(Event::RematchOffered(_))));
            self.events.insert(offer.unwrap_or(self.events.len()), Event::GameOver(log.audit()).into());
        }
        self
    }

    pub(super) fn tell(&mut self, event: Event) {
        self.events.push(event.into());
    }
}
