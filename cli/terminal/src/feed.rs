//! The events of the one or two nodes at this keyboard, as one stream.

use anyhow::bail;
use broadside_node::{Events, Node};
use broadside_proto::v1::{self, player_command::Command, player_event::Event};
use futures_util::{StreamExt, stream::FuturesUnordered};

pub(super) struct SeatFeed {
    seats: Vec<(Node, Events)>,
}

impl SeatFeed {
    /// Takes the `joined` off the front of each node's story.
    pub(super) async fn open(nodes: Vec<Node>) -> anyhow::Result<(Self, Vec<v1::Joined>)> {
        let (mut seats, mut all_joined) = (Vec::new(), Vec::new());
        for node in nodes {
            let mut events = node.events();
            let Some(Event::Joined(joined)) = events.next().await.and_then(|first| first.event) else {
                node.stopped().await?;
                bail!("the node stopped before it had a seat");
            };
            all_joined.push(joined);
            seats.push((node, events));
        }
        Ok((Self { seats }, all_joined))
    }

    /// An event that is there already, with the index of its node.
    pub(super) fn try_next(&mut self) -> Option<(usize, Event)> {
        let mut seats = self.seats.iter_mut().enumerate();
        seats.find_map(|(seat, (_, events))| Some((seat, events.try_next()?.event?)))
    }

    /// `None` once a node has stopped of its own accord, or all have told the end. It is cancel-safe.
    pub(super) async fn next(&mut self) -> anyhow::Result<Option<(usize, Event)>> {
        let waits = self.seats.iter_mut().enumerate().map(async |(seat, (node, events))| {
            let event = events.next().await;
            (seat, node, event)
        });
        let mut waits = FuturesUnordered::from_iter(waits);
        while let Some((seat, node, event)) = waits.next().await {
            if let Some(told) = event {
                return Ok(told.event.map(|event| (seat, event)));
            }
            node.stopped().await?;
            if node.game_over().is_none() {
                break;
            }
        }
        Ok(None)
    }

    /// Every seat's rounds, once the game is over.
    pub(super) fn revealed_rounds(&self) -> Vec<v1::ReplayRound> {
        self.seats[0].0.transcript().map(|transcript| transcript.replay().rounds).unwrap_or_default()
    }

    /// The node's answer, if the command has one.
    pub(super) async fn send(&self, seat: usize, command: Command) -> Option<Event> {
        // Two who share a screen come, go and get ready together.
        if matches!(command, Command::Present(_) | Command::Ready(_)) {
            for (partner, _) in self.seats.iter().take(seat).chain(self.seats.iter().skip(seat + 1)) {
                partner.command(command.clone()).await;
            }
        }
        self.seats[seat].0.command(command).await?.event
    }
}

/// Whether the player's turn is over once the node has accepted the command.
pub(super) fn ends_turn(command: &Command) -> bool {
    matches!(command, Command::FireIn(_) | Command::MoveIn(_) | Command::Resign(_))
}
