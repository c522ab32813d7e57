//! A seat that this computer runs, and the task that looks after its node.
//!
//! The task tells the node whether any page shows the seat. Nobody at this computer minds the node
//! of a guest or a bot, so the task also starts that again after a failure, and stops it while its
//! game is over and no page shows it, which frees its link and its lock.

use std::{convert::Infallible, sync::Arc, time::Duration};

use broadside_node::{ErrorKind, Node, NodeConfig, NodeError, Seating, autopilot};
use broadside_proto::{
    FleetName, GameCode,
    v1::{player_command::Command, player_event::Event},
};
use tokio::{sync::watch, time::sleep};
use tokio_util::sync::CancellationToken;

use crate::{
    plan::PlayedFrom,
    saved_party::{SeatHolder, SeatRole},
    token::PageToken,
};

const RESTART_DELAY: Duration = Duration::from_millis(500);

/// A handle to a seat whose node runs on this computer.
#[derive(Clone, Debug)]
pub struct LocalSeat(Arc<SeatKeeper>);

#[derive(Debug)]
struct SeatKeeper {
    holder: SeatHolder,
    played_from: PlayedFrom,
    config: NodeConfig,
    current: watch::Sender<CurrentNode>,
    pages: watch::Sender<PageCount>,
    put_away: CancellationToken,
}

#[derive(Debug)]
struct CurrentNode {
    node: Node,
    /// How often the seat's node has been replaced.
    restarts: u32,
    state: NodeState,
}

#[derive(Clone, Debug)]
enum NodeState {
    Running,
    /// It will be started again.
    Down,
    /// It will not, but the seat can be resumed.
    PutAway,
    /// As `Node::stopped` gives it.
    Ended(Result<(), NodeError>),
}

#[derive(Clone, Copy, Debug, Default)]
struct PageCount {
    open: u32,
    /// Of those, the ones whose board somebody can see.
    in_sight: u32,
    has_shown_the_end: bool,
}

/// One page's stay at a seat, which ends when this is dropped.
#[derive(Debug)]
pub struct SeatVisit {
    seat: LocalSeat,
    node: Node,
    restarts: u32,
    in_sight: bool,
}

impl LocalSeat {
    pub(crate) async fn start(
        holder: SeatHolder,
        played_from: PlayedFrom,
        config: NodeConfig,
        put_away: CancellationToken,
    ) -> Result<Self, NodeError> {
        let node = Node::start(config.clone()).await?;
        let current = watch::Sender::new(CurrentNode { node, restarts: 0, state: NodeState::Running });
        let pages = watch::Sender::default();
        let keeper = Arc::new(SeatKeeper { holder, played_from, config, current, pages, put_away });
        tokio::spawn(keeper.clone().keep());
        Ok(Self(keeper))
    }

    /// Its name in the game.
    pub fn name(&self) -> &FleetName {
        &self.0.holder.name
    }

    /// Who plays it.
    pub fn role(&self) -> SeatRole {
        self.0.holder.role
    }

    /// Opens its page.
    pub fn token(&self) -> PageToken {
        self.0.holder.token
    }

    /// Its node at this moment. The user's and a partner's are never replaced.
    pub fn node(&self) -> Node {
        self.0.node()
    }

    /// Counts a page as showing this seat, and waits while its node is being started.
    pub async fn visit(&self) -> SeatVisit {
        self.0.pages.send_modify(|pages| pages.open += 1);
        // Made before the wait, so that a page that gives up is not counted for ever.
        let mut visit = SeatVisit { seat: self.clone(), node: self.node(), restarts: 0, in_sight: false };
        (visit.node, visit.restarts) = self
            .when(|now| (!matches!(now.state, NodeState::Down)).then(|| (now.node.clone(), now.restarts)))
            .await;
        visit
    }

    pub(crate) fn holder(&self) -> &SeatHolder {
        &self.0.holder
    }

    /// It was freed, given up or cancelled, so its name can be taken again.
    pub(crate) fn is_lost(&self) -> bool {
        match &self.0.current.borrow().state {
            NodeState::Ended(Err(error)) => matches!(error.kind(), ErrorKind::Removed | ErrorKind::Cancelled),
            state => matches!(state, NodeState::Ended(Ok(()))),
        }
    }

    /// Completes when its node has stopped, and will not be started again.
    pub(crate) async fn ended(&self) {
        self.when(|now| matches!(now.state, NodeState::PutAway | NodeState::Ended(_)).then_some(())).await;
    }

    /// Whether a page has been sent the end of the game.
    pub(crate) fn has_shown_the_end(&self) -> bool {
        self.0.pages.borrow().has_shown_the_end
    }

    async fn when<T>(&self, find: impl Fn(&CurrentNode) -> Option<T>) -> T {
        let mut current = self.0.current.subscribe();
        let found = current.wait_for(|now| find(now).is_some()).await.ok().and_then(|now| find(&now));
        found.expect("the seat holds the sender")
    }
}

impl SeatVisit {
    /// The seat that is visited.
    pub fn seat(&self) -> &LocalSeat {
        &self.seat
    }

    /// The node that this page is to follow.
    pub fn node(&self) -> &Node {
        &self.node
    }

    /// Says whether anybody can see this page's board. The seat is present while one page is in sight.
    pub fn set_in_sight(&mut self, in_sight: bool) {
        let was_in_sight = std::mem::replace(&mut self.in_sight, in_sight);
        self.seat.0.pages.send_if_modified(|pages| {
            pages.in_sight = pages.in_sight + u32::from(in_sight) - u32::from(was_in_sight);
            in_sight != was_in_sight
        });
    }

    /// Notes that the page has been sent the end of the game.
    pub fn note_the_end_is_shown(&self) {
        self.seat.0.pages.send_modify(|pages| pages.has_shown_the_end = true);
    }

    /// Waits until the node has stopped, and gives its end. `None` when a new visit will find it running.
    pub async fn end(&self) -> Option<Result<(), NodeError>> {
        let find = |now: &CurrentNode| match &now.state {
            NodeState::Running if now.restarts == self.restarts => None,
            NodeState::Ended(end) => Some(Some(end.clone())),
            _ => Some(None),
        };
        self.seat.when(find).await
    }
}

impl Drop for SeatVisit {
    fn drop(&mut self) {
        self.set_in_sight(false);
        self.seat.0.pages.send_modify(|pages| pages.open -= 1);
    }
}

impl SeatKeeper {
    fn node(&self) -> Node {
        self.current.borrow().node.clone()
    }

    fn set(&self, state: NodeState) {
        self.current.send_modify(|now| now.state = state);
    }

    fn is_unminded(&self) -> bool {
        matches!(self.holder.role, SeatRole::Guest | SeatRole::Bot(_))
    }

    async fn keep(self: Arc<Self>) {
        let state = self.put_away.run_until_cancelled(self.run_nodes()).await.unwrap_or(NodeState::PutAway);
        if matches!(state, NodeState::PutAway) {
            stop(&self.node()).await;
        }
        self.set(state);
    }

    /// Until the seat is to have no node any more.
    async fn run_nodes(&self) -> NodeState {
        loop {
            let node = self.node();
            if let SeatRole::Bot(level) = self.holder.role {
                tokio::spawn(autopilot::play(node.clone(), level));
            }
            tokio::select! {
                biased;
                end = node.stopped() => match end {
                    Err(error) if self.is_unminded() && may_pass(&error) => {
                        tracing::warn!("the node of {} has failed, and is started again: {error}", self.holder.name);
                        self.set(NodeState::Down);
                        sleep(RESTART_DELAY).await;
                    }
                    _ if node.was_told_to_stop() => return NodeState::PutAway,
                    end => return NodeState::Ended(end),
                },
                () = self.is_not_needed(&node), if self.is_unminded() => {
                    self.set(NodeState::Down);
                    stop(&node).await;
                    _ = self.pages.subscribe().wait_for(|pages| pages.open > 0).await;
                }
                never = self.report_presence(&node), if self.played_from == PlayedFrom::Page => match never {},
            }
            match self.restart(node.game()).await {
                Ok(node) => self.current.send_modify(|now| {
                    *now = CurrentNode { node, restarts: now.restarts + 1, state: NodeState::Running };
                }),
                Err(error) => return NodeState::Ended(Err(error)),
            }
        }
    }

    async fn restart(&self, game: GameCode) -> Result<Node, NodeError> {
        let mut config = self.config.clone();
        config.seating = Seating::Resume(game);
        loop {
            match Node::start(config.clone()).await {
                Err(error) if may_pass(&error) => sleep(RESTART_DELAY).await,
                started => return started,
            }
        }
    }

    /// Completes when the game is over and no page is open.
    async fn is_not_needed(&self, node: &Node) {
        let mut events = node.events();
        while events.next().await.is_some_and(|told| !matches!(told.event, Some(Event::GameOver(_)))) {}
        if node.game_over().is_none() {
            return std::future::pending().await;
        }
        _ = self.pages.subscribe().wait_for(|pages| pages.open == 0).await;
    }

    async fn report_presence(&self, node: &Node) -> Infallible {
        let (mut pages, mut reported) = (self.pages.subscribe(), None);
        loop {
            _ = pages.wait_for(|pages| reported != Some(pages.in_sight > 0)).await;
            let present = pages.borrow().in_sight > 0;
            node.command(Command::Present(present)).await;
            reported = Some(present);
        }
    }
}

/// A full disk, say, as opposed to a seat that is gone or a log that cannot be trusted.
fn may_pass(error: &NodeError) -> bool {
    matches!(error.kind(), ErrorKind::Storage | ErrorKind::Other)
}

/// Returns once the seat's lock is free.
async fn stop(node: &Node) {
    node.stop();
    // A failure in its last moment shows again when the seat is resumed.
    _ = node.stopped().await;
}
