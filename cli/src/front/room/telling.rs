//! A member's games as one stream of events. Each game is told whole, from `joined` to `gameOver`,
//! before the next, unless its audit still waits for somebody when the next has begun.

use std::{collections::VecDeque, future, time::Duration};

use broadside_node::{Events, Node};
use broadside_proto::{
    GameCode,
    v1::{self, PlayerEvent, player_event::Event},
};
use tokio::{
    task::JoinSet,
    time::{Instant, sleep_until},
};

/// How long the next game waits for the openings of the one before.
const PATIENCE: Duration = Duration::from_secs(3);

pub(super) enum GameUpdate {
    Event(Box<PlayerEvent>),
    /// The node has stopped, and its game is not over.
    Stopped(Node),
    /// The result of a game that a later one has overtaken.
    LateResult(GameCode, v1::GameOver),
}

#[derive(Default)]
pub(super) struct GameTeller {
    /// The first is being told.
    games: VecDeque<(Node, Events)>,
    overtaken: JoinSet<Node>,
    moves_on_at: Option<Instant>,
}

impl GameTeller {
    pub(super) fn add(&mut self, node: Node) {
        let events = node.events();
        self.games.push_back((node, events));
    }

    /// The node whose game is being told.
    pub(super) fn node(&self) -> Option<&Node> {
        self.games.front().map(|(node, _)| node)
    }

    /// Whether the room has counted a game whose end is yet to be told.
    pub(super) fn is_behind(&self, room: &v1::Room) -> bool {
        self.games.iter().any(|(node, _)| room.finished.iter().any(|game| game.game == node.game().as_str()))
    }

    /// Cancel-safe.
    pub(super) async fn next(&mut self, room: &v1::Room) -> GameUpdate {
        loop {
            let is_closing = |node: &Node| room.closing.iter().any(|game| game.game == node.game().as_str());
            let holds_up_the_next = self.games.len() > 1 && self.node().is_some_and(is_closing);
            self.moves_on_at =
                holds_up_the_next.then(|| self.moves_on_at.unwrap_or_else(|| Instant::now() + PATIENCE));
            let moves_on_at = self.moves_on_at;
            tokio::select! {
                biased;
                told = next_of(&mut self.games) => return self.pass_on(told),
                Some(Ok(node)) = self.overtaken.join_next() => if let Some(result) = node.game_over() {
                    return GameUpdate::LateResult(node.game(), result);
                },
                () = sleep_until(moves_on_at.unwrap_or_else(Instant::now)), if moves_on_at.is_some() => {
                    let node = self.move_on();
                    self.overtaken.spawn(async move {
                        // Whatever went wrong comes with the member's news.
                        _ = node.stopped().await;
                        node
                    });
                }
            }
        }
    }

    fn pass_on(&mut self, told: Option<PlayerEvent>) -> GameUpdate {
        let Some(told) = told else { return GameUpdate::Stopped(self.move_on()) };
        if matches!(told.event, Some(Event::GameOver(_))) {
            self.move_on();
        }
        GameUpdate::Event(told.into())
    }

    fn move_on(&mut self) -> Node {
        self.moves_on_at = None;
        self.games.pop_front().expect("a game is being told").0
    }
}

async fn next_of(games: &mut VecDeque<(Node, Events)>) -> Option<PlayerEvent> {
    match games.front_mut() {
        Some((_, events)) => events.next().await,
        None => future::pending().await,
    }
}
