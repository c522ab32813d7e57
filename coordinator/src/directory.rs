//! Leads a call to the task that owns its game, and starts that task if there is none. A stream
//! comes here once, when it opens; after that it talks to its game alone.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use broadside_proto::{
    GameCode,
    v1::{Game, Phase},
};
use futures_util::{StreamExt, future, stream};
use tokio::sync::oneshot;
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tonic::Status;

use crate::{
    Limits, Retention,
    game::{self, Inbox, Reply, Request},
    metrics::Metrics,
    quota::{Origin, Quota, Reached, Ticket},
    service::shutting_down,
    store::Store,
};

/// Meeting a task as it leaves is rare. Only one that always crashes would use these up.
const ATTEMPTS: u32 = 100;
const SWEEP_INTERVAL: Duration = Duration::from_secs(10 * 60);
const GAMES_ASKED_AT_ONCE: usize = 64;

#[derive(Debug)]
pub(crate) struct Directory {
    pub store: Store,
    pub limits: Limits,
    pub metrics: Arc<Metrics>,
    pub stop: CancellationToken,
    pub tasks: TaskTracker,
    inboxes: Mutex<HashMap<GameCode, Inbox>>,
    games: Arc<Quota>,
    lobbies: Arc<Quota>,
}

/// What a new game holds of the limits.
#[derive(Debug, Default)]
pub(crate) struct Tickets {
    pub game: Option<Ticket>,
    pub lobby: Option<Ticket>,
}

impl Directory {
    pub(crate) fn new(store: Store, limits: Limits, metrics: Arc<Metrics>, stop: CancellationToken) -> Self {
        Self {
            store,
            limits,
            metrics,
            stop,
            tasks: TaskTracker::new(),
            inboxes: Mutex::default(),
            games: Quota::new(limits.games, limits.games_per_address),
            lobbies: Quota::new(u32::MAX, limits.lobbies_per_address),
        }
    }

    /// Puts a request to a game. If its task is just leaving, the next one is asked.
    pub(crate) async fn ask<T>(
        self: &Arc<Self>,
        code: GameCode,
        request: impl Fn(Reply<T>) -> Request,
    ) -> Result<T, Status> {
        for _ in 0..ATTEMPTS {
            if self.stop.is_cancelled() {
                return Err(shutting_down());
            }
            let (reply, answer) = oneshot::channel();
            if let Some((inbox, request)) = self.find_or_start(code, request(reply)) {
                // A closed inbox drops the reply, which is noticed below.
                _ = inbox.send(request).await;
            }
            if let Ok(answer) = answer.await {
                return answer;
            }
        }
        Err(Status::internal(format!("game {code} does not answer")))
    }

    /// Gives the request back with the inbox that it belongs in, or starts a task with it.
    fn find_or_start(self: &Arc<Self>, code: GameCode, request: Request) -> Option<(Inbox, Request)> {
        let mut inboxes = self.inboxes();
        if let Some(inbox) = inboxes.get(&code).filter(|inbox| !inbox.is_closed()) {
            return Some((inbox.clone(), request));
        }
        let (inbox, task) = game::task(self.clone(), code, request);
        inboxes.insert(code, inbox);
        self.spawn_until_stop(task);
        None
    }

    /// A game's task calls this last, when the store has all of the game.
    pub(crate) fn remove(&self, code: GameCode) {
        self.inboxes().remove(&code);
    }

    pub(crate) fn admit_game(&self, creator: Origin) -> Result<Tickets, Status> {
        let refuse = |limit, message| self.metrics.limit_hit(limit, message);
        let game = self.games.take(creator).map_err(|reached| match reached {
            Reached::InAll(most) => {
                refuse("games", format!("this coordinator is at its limit of games, which is {most}"))
            }
            Reached::PerOrigin(most) => {
                refuse("games_per_address", format!("your address is at its limit of games, which is {most}"))
            }
        })?;
        let lobby = self.lobbies.take(creator).map_err(|_| {
            let most = self.limits.lobbies_per_address;
            refuse(
                "lobbies_per_address",
                format!("your address is at its limit of waiting games, which is {most}"),
            )
        })?;
        Ok(Tickets { game: Some(game), lobby: Some(lobby) })
    }

    /// The games that are not closed: those in memory, then up to `most` from the disk alone.
    pub(crate) async fn unclosed_games(self: &Arc<Self>, most: usize) -> Result<Vec<Game>, Status> {
        let codes: Vec<GameCode> = self.inboxes().keys().copied().collect();
        let answers = stream::iter(codes).map(|code| self.ask(code, Request::Describe));
        let answers = answers.buffer_unordered(GAMES_ASKED_AT_ONCE);
        let mut games: Vec<Game> = answers.filter_map(|answer| future::ready(answer.ok())).collect().await;
        games.sort_by(|one, other| one.game.cmp(&other.game));

        let in_memory: HashSet<String> = games.iter().map(|game| game.game.clone()).collect();
        let stored = self.store.unclosed_games(most).await?;
        games.extend(stored.into_iter().filter(|game| !in_memory.contains(&game.game)));
        games.retain(|game| game.phase() != Phase::Closed);
        if self.stop.is_cancelled() { Err(shutting_down()) } else { Ok(games) }
    }

    /// Loads the stored lobbies, so that those nobody comes back to are cancelled, and then
    /// deletes old games from time to time.
    pub(crate) async fn look_after_the_store(self: Arc<Self>, retention: Retention) {
        let stored = self.store.unclosed_games(self.limits.games as usize).await.unwrap_or_default();
        let lobbies = stored.into_iter().filter(|game| game.phase() == Phase::Lobby);
        for code in lobbies.filter_map(|game| game.game.parse().ok()) {
            // The game's task has logged any error.
            _ = self.ask(code, Request::Describe).await;
        }
        // A coordinator may be started just to resume a game, however old.
        self.store.delete_old_games(Retention { unfinished: Duration::MAX, ..retention }).await;
        loop {
            tokio::time::sleep(SWEEP_INTERVAL).await;
            self.store.delete_old_games(retention).await;
        }
    }

    pub(crate) fn spawn_until_stop(&self, task: impl Future<Output = ()> + Send + 'static) {
        // The wrapper would keep room for two copies of a task that is not boxed.
        self.tasks.spawn(self.stop.clone().run_until_cancelled_owned(Box::pin(task)));
    }

    pub(crate) async fn shut_down(&self) {
        self.stop.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        self.store.close().await;
    }

    fn inboxes(&self) -> MutexGuard<'_, HashMap<GameCode, Inbox>> {
        self.inboxes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
