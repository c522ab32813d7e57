//! The nodes that the server runs for one room: kept seats, bots, and spectators for those who watch.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    time::Duration,
};

use broadside_coordinator::ClientAddress;
use broadside_node::{FleetChoice, FullDisk, Node, NodeConfig, Player, Seating, autopilot, supervise};
use broadside_proto::{GameCode, chain::Hash};
use tokio::{
    sync::{Mutex, watch},
    task::AbortHandle,
    time::timeout,
};
use tokio_util::{
    sync::CancellationToken,
    task::{TaskTracker, task_tracker::TaskTrackerToken},
};

use crate::{HeldBy, OrderedSeat, RoomRefusal, context::RoomsContext, store::RoomFolder};

/// For a node to take its seat.
const START_TIMEOUT: Duration = Duration::from_secs(10);
/// For a node to finish its last save.
pub(crate) const STOP_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a kept seat can still show its own end of the game. After that, it shows a spectator's.
const AFTERMATH: Duration = Duration::from_secs(10 * 60);
/// Or until the room has dealt so many more times, so that quick ones do not pile up nodes.
const AFTERMATH_GAMES: u32 = 2;

#[derive(Debug)]
pub(crate) struct ServerNodes {
    context: Arc<RoomsContext>,
    folder: Option<RoomFolder>,
    /// Who opened the room.
    opener: ClientAddress,
    /// What may still write into the room's folder.
    pub(crate) writers: TaskTracker,
    games_begun: watch::Sender<u32>,
    /// By seat token.
    kept: watch::Sender<HashMap<Hash, Arc<Node>>>,
    /// Each runs for as long as somebody follows its game.
    spectators: Mutex<HashMap<GameCode, Weak<Node>>>,
}

/// Stops the node, though a visit may still hold it, and takes it off the list.
struct KeptSeatGuard<'a> {
    nodes: &'a ServerNodes,
    key: Hash,
    node: Arc<Node>,
}

impl ServerNodes {
    pub(crate) fn new(
        context: Arc<RoomsContext>,
        folder: Option<RoomFolder>,
        opener: ClientAddress,
    ) -> Arc<Self> {
        let (writers, games_begun, kept, spectators) = Default::default();
        Arc::new(Self { context, folder, opener, writers, games_begun, kept, spectators })
    }

    /// Whether the server can run so many more of this room's seats, for a game with so many people.
    pub(crate) fn check_place_for(&self, seats: usize, people: usize) -> Result<(), RoomRefusal> {
        self.context.server_seats.check(self.opener, seats, people)
    }

    pub(crate) fn note_a_new_game(&self) {
        self.games_begun.send_modify(|begun| *begun += 1);
    }

    /// Lasts while the kept seats of a game that has just ended are still wanted.
    pub(crate) async fn aftermath(&self) {
        let last = *self.games_begun.borrow() + AFTERMATH_GAMES;
        _ = timeout(AFTERMATH, self.games_begun.subscribe().wait_for(|&begun| begun >= last)).await;
    }

    /// Runs the seat's node until it is dismissed, and holds `tracked` until it has stopped.
    pub(crate) fn run(
        self: &Arc<Self>,
        game: GameCode,
        seat: OrderedSeat,
        is_among_bots: bool,
        dismissed: CancellationToken,
        tracked: TaskTrackerToken,
    ) -> AbortHandle {
        let (nodes, counted) = (self.clone(), self.context.server_seats.count(self.opener));
        let thread = match seat.held_by {
            _ if is_among_bots => &self.context.node_threads.bots_alone,
            HeldBy::Bot(_) => &self.context.node_threads.opponents,
            _ => &self.context.node_threads.people,
        };
        // A server that stops waits for its nodes, which would otherwise warn that it has gone.
        let awaited = self.context.tasks.token();
        let running = async move {
            let _held = (counted, tracked, awaited);
            let attend = |node| nodes.play(node, &seat);
            if let Err(error) =
                supervise(nodes.config(game, &seat), FullDisk::Outlasted, &dismissed, attend).await
            {
                tracing::info!(%game, "a seat on the server has ended: {error}");
            }
        };
        self.writers.spawn_on(running, thread).abort_handle()
    }

    /// Completes when nothing writes into the room's folder any more. Dismiss the nodes first.
    pub(crate) async fn writers_done(&self) {
        self.writers.close();
        _ = timeout(STOP_TIMEOUT, self.writers.wait()).await;
    }

    fn config(&self, game: GameCode, seat: &OrderedSeat) -> NodeConfig {
        let mut config =
            NodeConfig::new(self.context.config.coordinator.clone(), seat.name.clone(), Seating::Join(game));
        (config.fleet, config.seat_token) = (FleetChoice::Ask, Some(seat.token.into()));
        config.player = if seat.held_by == HeldBy::Server { Player::Page } else { Player::Bot };
        config.data = self.folder.as_ref().map(|folder| folder.seat(game, seat));
        config
    }

    async fn play(&self, node: Node, seat: &OrderedSeat) {
        if let HeldBy::Bot(level) = seat.held_by {
            // Only an outside program can fail.
            _ = autopilot::play(node, level).await;
            return;
        }
        let guard = KeptSeatGuard { nodes: self, key: seat.token, node: Arc::new(node) };
        self.kept.send_modify(|seats| drop(seats.insert(guard.key, guard.node.clone())));
        // The supervisor hears of any failure.
        _ = guard.node.stopped().await;
    }

    /// A kept seat in a game that is under way, or that has only just ended.
    pub(crate) fn kept_seat(&self, token: Hash) -> Option<Arc<Node>> {
        self.kept.borrow().get(&token).cloned()
    }

    /// For a member who has a ticket for it, though its node may still be on its way.
    pub(crate) async fn await_kept_seat(&self, token: Hash) -> Result<Arc<Node>, RoomRefusal> {
        let mut kept = self.kept.subscribe();
        drop(timeout(START_TIMEOUT, kept.wait_for(|seats| seats.contains_key(&token))).await);
        self.kept_seat(token).ok_or(RoomRefusal::RoomUnavailable)
    }

    pub(crate) async fn spectator(&self, game: GameCode) -> Result<Arc<Node>, RoomRefusal> {
        let mut spectators = self.spectators.lock().await;
        spectators.retain(|_, node| node.strong_count() > 0);
        if let Some(node) = spectators.get(&game).and_then(Weak::upgrade) {
            return Ok(node);
        }
        let watching = Node::watch(self.context.config.coordinator.clone(), game, None);
        let started = self.context.node_threads.people.spawn(watching).await;
        let node = started.ok().and_then(Result::ok).map(Arc::new);
        let node = node.ok_or_else(|| RoomRefusal::NoSuchRoomGame { game: game.to_string() })?;
        spectators.insert(game, Arc::downgrade(&node));
        Ok(node)
    }
}

impl Drop for KeptSeatGuard<'_> {
    fn drop(&mut self) {
        self.node.stop();
        self.nodes.kept.send_modify(|seats| {
            seats.retain(|key, seat| *key != self.key || !Arc::ptr_eq(seat, &self.node));
        });
    }
}
