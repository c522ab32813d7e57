//! The task that makes one game at the coordinator follow its room's orders, and then audits it.

use std::sync::Arc;

use broadside_coordinator::{Reservation, Steer};
use broadside_core::ClosedLog;
use broadside_node::files;
use broadside_proto::{
    GameCode,
    v1::{self, Phase, entry::Kind},
};
use bytes::Bytes;
use prost::Message;
use tokio::{
    sync::{mpsc, watch},
    task::spawn_blocking,
};
use tonic::{Code, Status};

use crate::{
    GameEnd, GameOrders, HeldBy, context::RoomsContext, game_nodes::GameNodes, server_nodes::ServerNodes,
    stalling::drop_those_who_stall, store::RoomFolder,
};

/// What a game's task tells its room.
#[derive(Debug)]
pub(crate) enum GameNews {
    Seen(Box<v1::Game>),
    Ended(GameCode, GameEnd),
}

pub(crate) struct GameTask {
    pub(crate) context: Arc<RoomsContext>,
    pub(crate) folder: Option<RoomFolder>,
    pub(crate) nodes: Arc<ServerNodes>,
    pub(crate) orders: watch::Receiver<GameOrders>,
    pub(crate) news: mpsc::Sender<GameNews>,
    /// What came of [`reserve`].
    pub(crate) reserved: Result<(), Status>,
}

/// Makes the game, unless it has been made. Its seats' tokens are good from then on.
pub(crate) async fn reserve(context: &RoomsContext, orders: &GameOrders) -> Result<(), Status> {
    if orders.is_made || orders.abandoned {
        return Ok(());
    }
    let seats =
        orders.seats.iter().filter(|_| !orders.open).map(|seat| (seat.name.clone(), seat.token.to_vec()));
    let reservation =
        Reservation { settings: orders.settings, seats: seats.collect(), listed: orders.listed };
    context.config.games.reserve(orders.game, reservation).await?;
    if orders.locked { guard_open_seats(context, orders).await } else { Ok(()) }
}

/// A locked room's open seats are for its members alone. It is done before anybody sees the lock or a ticket.
pub(crate) async fn guard_open_seats(context: &RoomsContext, orders: &GameOrders) -> Result<(), Status> {
    let tokens = orders.locked.then(|| orders.seats.iter().map(|seat| seat.token.to_vec()).collect());
    context.config.games.admit_only(orders.game, tokens).await
}

impl GameTask {
    pub(crate) async fn run(mut self) {
        let game = self.orders.borrow().game;
        let mut running = GameNodes::new(self.nodes.clone(), game);
        let (context, orders) = (self.context.clone(), self.orders.clone());
        let played = tokio::select! {
            biased;
            played = self.play(game, &mut running) => played,
            () = drop_those_who_stall(&context, orders) => return,
        };
        let end = match played {
            Ok(log) => self.audit(game, log).await,
            // The coordinator is stopping, and so is this process. The game goes on at the next start.
            Err(status) if status.code() == Code::Unavailable => return,
            Err(status) => {
                tracing::warn!(%game, "a room's game has failed: {}", status.message());
                GameEnd::Failed
            }
        };
        let was_played = matches!(end, GameEnd::Audited(_));
        _ = self.news.send(GameNews::Ended(game, end)).await;
        // The room drops the orders once it has saved the end.
        while self.orders.changed().await.is_ok() {}
        if was_played && !running.is_empty() {
            self.nodes.aftermath().await;
        }
        running.stop().await;
        if let Some(folder) = self.folder {
            spawn_blocking(move || folder.delete_seats(game));
        }
    }

    /// Until the log closes, and then gives it.
    async fn play(&mut self, game: GameCode, running: &mut GameNodes) -> Result<Vec<Bytes>, Status> {
        // The code may be that of somebody else's game, which the room must neither steer nor count.
        self.reserved.clone()?;
        let context = self.context.clone();
        let games = &context.config.games;
        let mut follower = games.follow(game).await?;
        let mut steering = None;
        loop {
            let (orders, summary) = (self.orders.borrow_and_update().clone(), follower.game());
            if summary.phase() == Phase::Closed {
                return games.log(game).await;
            }
            run_nodes(&orders, &summary, running);
            if steering != orders.steering {
                steering.clone_from(&orders.steering);
                games.set_steering(game, steering.clone()).await?;
            }
            for steer in steers(&orders, &summary) {
                // If the game has moved on meanwhile, its next summary is on the way.
                _ = games.steer(game, steer).await;
            }
            _ = self.news.send(GameNews::Seen(summary.into())).await;
            tokio::select! {
                biased;
                changed = follower.changed() => changed?,
                Ok(()) = self.orders.changed() => {}
            }
        }
    }

    async fn audit(&self, game: GameCode, log: Vec<Bytes>) -> GameEnd {
        let last = log.last().and_then(|stored| v1::Entry::decode(&stored[..]).ok()?.kind);
        if matches!(last, Some(Kind::Closed(closed)) if closed.cancelled) {
            return GameEnd::Cancelled;
        }
        let path = self.folder.as_ref().map(|folder| folder.transcript(game));
        let audited = self.nodes.writers.spawn_blocking(move || {
            let transcript =
                ClosedLog::from_entries(log).inspect_err(|error| tracing::error!(%game, "{error}")).ok()?;
            if let Some(Err(error)) = path.map(|path| files::write(&path, &transcript.to_bytes())) {
                tracing::warn!(%game, "its transcript lasts only as long as the coordinator keeps the log: {error}");
            }
            Some(transcript.audit())
        });
        audited.await.ok().flatten().map_or(GameEnd::Failed, GameEnd::Audited)
    }
}

fn run_nodes(orders: &GameOrders, summary: &v1::Game, running: &mut GameNodes) {
    let seats = if orders.asleep { &[] } else { &orders.seats[..] };
    running.keep_only(seats);
    // One that is out of play still opens its fleet, so that the log need not wait for it.
    let has_started = summary.phase() != Phase::Lobby;
    for seat in seats.iter().filter(|seat| seat.held_by != HeldBy::Device) {
        if has_started || !(orders.abandoned || orders.cancelled || seat.withdrawn) {
            running.start(seat);
        }
    }
}

/// What it takes to bring the game in line with the orders.
fn steers(orders: &GameOrders, summary: &v1::Game) -> Vec<Steer> {
    let remove = match summary.phase() {
        _ if orders.abandoned => return vec![Steer::Abandon],
        Phase::Lobby if orders.cancelled => return vec![Steer::Cancel],
        Phase::Lobby => Steer::Free,
        Phase::Playing => Steer::Drop,
        _ => return Vec::new(),
    };
    let withdrawn = orders.seats.iter().filter(|seat| seat.withdrawn).map(|seat| seat.name.clone());
    withdrawn
        .filter(|name| summary.seats.iter().any(|seat| seat.fleet == name.as_str()))
        .map(remove)
        .collect()
}
