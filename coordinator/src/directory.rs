//! Leads a call to the task that owns its game, and starts that task if there is none. A stream
//! comes here once, when it opens; after that it talks to its game alone.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use broadside_proto::{
    GameCode,
    v1::{Game, Hello, Phase},
};
use futures_util::{StreamExt, future, stream};
use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tonic::Status;

use crate::{
    admission::Admission,
    config::{Limits, Retention},
    failure::shutting_down,
    game::{self, GameContext, GameReply, GameRequest, Inbox, SeatAccess, WatchAccess},
    metrics::Metrics,
    quota::Origin,
    store::{GameSummary, Selection, Store},
    table::HelloError,
};

/// Meeting a task as it leaves is rare. Only one that always crashes would use these up.
const ATTEMPTS: u32 = 100;
const SWEEP_INTERVAL: Duration = Duration::from_secs(10 * 60);
const GAMES_ASKED_AT_ONCE: usize = 64;

#[derive(Debug)]
pub(crate) struct Directory {
    pub store: Arc<Store>,
    pub admission: Arc<Admission>,
    pub limits: Limits,
    pub metrics: Arc<Metrics>,
    pub stop: CancellationToken,
    pub tasks: TaskTracker,
    inboxes: Mutex<HashMap<GameCode, Inbox>>,
}

impl Directory {
    pub(crate) fn new(store: Store, limits: Limits, metrics: Arc<Metrics>, stop: CancellationToken) -> Self {
        Self {
            store: Arc::new(store),
            admission: Arc::new(Admission::new(limits, metrics.clone())),
            limits,
            metrics,
            stop,
            tasks: TaskTracker::new(),
            inboxes: Mutex::default(),
        }
    }

    /// Answers the hello of a node that speaks the protocol up to that version.
    pub(crate) async fn join(
        self: &Arc<Self>,
        hello: Box<Hello>,
        protocol: u32,
        origin: Origin,
    ) -> Result<SeatAccess, Status> {
        let request = |reply| GameRequest::Hello { hello: hello.clone(), protocol, origin, reply };
        self.ask(parse_code(&hello.game)?, request).await
    }

    pub(crate) async fn watch(
        self: &Arc<Self>,
        code: &str,
        after: u32,
        origin: Origin,
    ) -> Result<WatchAccess, Status> {
        self.ask(parse_code(code)?, |reply| GameRequest::Watch { after, origin, reply }).await
    }

    pub(crate) async fn describe(self: &Arc<Self>, code: &str, origin: Origin) -> Result<Game, Status> {
        let origin = if self.admission.has_ticket(origin, code) { Origin::Uncounted } else { origin };
        Ok(self.ask(parse_code(code)?, |reply| GameRequest::Describe { origin, reply }).await?.game)
    }

    /// The games for `ListGames`: those in memory, then up to `most` from the disk alone.
    pub(crate) async fn listed_games(self: &Arc<Self>, most: usize) -> Result<Vec<Game>, Status> {
        self.unclosed_games(Selection::Listed, most).await
    }

    pub(crate) async fn unclosed_games(
        self: &Arc<Self>,
        selection: Selection,
        most: usize,
    ) -> Result<Vec<Game>, Status> {
        let codes: Vec<GameCode> = self.inboxes.lock().keys().copied().collect();
        let answers =
            stream::iter(codes).map(|code| self.summary(code)).buffer_unordered(GAMES_ASKED_AT_ONCE);
        let summaries: Vec<GameSummary> =
            answers.filter_map(|answer| future::ready(answer.ok())).collect().await;
        let selected = summaries.into_iter().filter(|summary| summary.listed || selection == Selection::All);
        let mut games: Vec<Game> = selected.map(|summary| summary.game).collect();
        games.sort_by(|one, other| one.game.cmp(&other.game));

        let in_memory: HashSet<String> = games.iter().map(|game| game.game.clone()).collect();
        let stored = self.store.unclosed_games(selection, most).await?;
        games.extend(stored.into_iter().filter(|game| !in_memory.contains(&game.game)));
        games.retain(|game| game.phase() != Phase::Closed);
        if self.stop.is_cancelled() { Err(shutting_down()) } else { Ok(games) }
    }

    async fn summary(self: &Arc<Self>, code: GameCode) -> Result<GameSummary, Status> {
        self.ask(code, |reply| GameRequest::Describe { origin: Origin::Uncounted, reply }).await
    }

    /// Puts a request to a game. If its task is just leaving, the next one is asked.
    pub(crate) async fn ask<T>(
        self: &Arc<Self>,
        code: GameCode,
        request: impl Fn(GameReply<T>) -> GameRequest,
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
    fn find_or_start(self: &Arc<Self>, code: GameCode, request: GameRequest) -> Option<(Inbox, GameRequest)> {
        let mut inboxes = self.inboxes.lock();
        if let Some(inbox) = inboxes.get(&code).filter(|inbox| !inbox.is_closed()) {
            return Some((inbox.clone(), request));
        }
        let context = GameContext {
            store: self.store.clone(),
            admission: self.admission.clone(),
            limits: self.limits,
            metrics: self.metrics.clone(),
        };
        let (inbox, task) = game::task(context, code, request);
        inboxes.insert(code, inbox);
        let directory = self.clone();
        self.spawn_until_stop(async move {
            match task.await {
                Ok(()) => directory.forget(code),
                // The store has failed, which stops the whole coordinator.
                Err(_) => directory.stop.cancel(),
            }
        });
        None
    }

    /// Removes the inbox of a task that has ended, unless a new task has taken its place.
    fn forget(&self, code: GameCode) {
        let mut inboxes = self.inboxes.lock();
        if inboxes.get(&code).is_some_and(Inbox::is_closed) {
            inboxes.remove(&code);
        }
    }

    /// Loads the stored lobbies, so that those nobody comes back to are cancelled. Then, from time
    /// to time, deletes old games and forgets quiet addresses.
    pub(crate) async fn look_after_the_store(self: Arc<Self>, retention: Retention) {
        let stored = self.store.unclosed_games(Selection::Listed, self.limits.games as usize).await;
        let lobbies = stored.unwrap_or_default().into_iter().filter(|game| game.phase() == Phase::Lobby);
        for code in lobbies.filter_map(|game| game.game.parse().ok()) {
            // The game's task has logged any error.
            _ = self.summary(code).await;
        }
        loop {
            tokio::time::sleep(SWEEP_INTERVAL).await;
            self.store.delete_old_games(retention).await;
            self.admission.forget_idle();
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
}

fn parse_code(text: &str) -> Result<GameCode, HelloError> {
    Ok(text.parse()?)
}
