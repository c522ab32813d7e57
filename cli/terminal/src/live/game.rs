//! One game on the full screen, with its nodes.

use std::time::Instant;

use broadside_node::Node;
use broadside_proto::v1::{player_command::Command, player_event::Event};

use crate::{
    feed::{SeatFeed, ends_turn},
    state::ScreenState,
};

pub(super) struct LiveGame {
    pub(super) feed: SeatFeed,
    pub(super) app: ScreenState,
}

impl LiveGame {
    pub(super) async fn open(nodes: Vec<Node>) -> anyhow::Result<Self> {
        let (feed, joined) = SeatFeed::open(nodes).await?;
        Ok(Self { feed, app: ScreenState::new(joined)? })
    }

    /// Folds what has happened, and sends what the screen needs sent without the player asking.
    pub(super) async fn catch_up(&mut self) {
        while let Some((seat, event)) = self.feed.try_next() {
            self.fold(seat, event);
        }
        while let Some(request) =
            self.app.next_request().or_else(|| self.app.view_mut().last_moment_volley(Instant::now()))
        {
            self.send(request).await;
        }
    }

    pub(super) fn fold(&mut self, seat: usize, event: Event) {
        let is_the_end = matches!(event, Event::GameOver(_));
        self.app.fold(seat, event, Instant::now());
        if is_the_end {
            self.app.view_mut().reveal(self.feed.revealed_rounds());
        }
    }

    pub(super) async fn send(&mut self, command: Command) {
        let (seat, ends_turn) = (self.app.active(), ends_turn(&command));
        match self.feed.send(seat, command).await {
            Some(answer) => self.app.fold(seat, answer, Instant::now()),
            None if ends_turn => self.app.view_mut().known.end_turn(),
            None => {}
        }
    }
}
