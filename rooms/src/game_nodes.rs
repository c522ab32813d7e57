//! The kept seats and bots that the server runs in one game.

use std::{collections::HashMap, sync::Arc};

use broadside_proto::{GameCode, chain::Hash};
use tokio::{task::AbortHandle, time::timeout};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    HeldBy, OrderedSeat,
    server_nodes::{STOP_TIMEOUT, ServerNodes},
};

/// Dropping it tells them all to stop.
pub(crate) struct GameNodes {
    room: Arc<ServerNodes>,
    game: GameCode,
    by_token: HashMap<Hash, AbortHandle>,
    has_only_bots: bool,
    running: TaskTracker,
    dismissed: CancellationToken,
}

impl GameNodes {
    pub(crate) fn new(room: Arc<ServerNodes>, game: GameCode) -> Self {
        let (by_token, has_only_bots, running, dismissed) = Default::default();
        Self { room, game, by_token, has_only_bots, running, dismissed }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.by_token.is_empty()
    }

    /// Does nothing for a seat that has its node.
    pub(crate) fn start(&mut self, seat: &OrderedSeat) {
        self.by_token.entry(seat.token).or_insert_with(|| {
            self.room.run(
                self.game,
                seat.clone(),
                self.has_only_bots,
                self.dismissed.clone(),
                self.running.token(),
            )
        });
    }

    /// These are the game's seats. Other nodes are aborted, so that one which is still starting takes no seat.
    pub(crate) fn keep_only(&mut self, seats: &[OrderedSeat]) {
        self.has_only_bots = seats.iter().all(|seat| matches!(seat.held_by, HeldBy::Bot(_)));
        let others = self.by_token.extract_if(|token, _| seats.iter().all(|seat| seat.token != *token));
        others.for_each(|(_, node)| node.abort());
    }

    /// Completes when their last saves have, so that their files can be deleted.
    pub(crate) async fn stop(self) {
        self.dismissed.cancel();
        self.running.close();
        _ = timeout(STOP_TIMEOUT, self.running.wait()).await;
    }
}

impl Drop for GameNodes {
    fn drop(&mut self) {
        self.dismissed.cancel();
    }
}
