//! The task that owns one room. Whatever arrives during one save shares the next.

use std::{collections::HashMap, future::poll_fn, num::NonZeroU32, sync::Arc, task::Poll, time::Duration};

use broadside_coordinator::ClientAddress;
use broadside_proto::{
    GameCode,
    chain::{Hash, sha256},
    v1::{self, RoomHello, RoomRequest, room_request::Request},
};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use tokio::{
    sync::{broadcast, mpsc, oneshot, watch},
    task::{JoinSet, spawn_blocking},
    time::sleep,
};

use crate::{
    GameOrders, LinkSecret, OneOffAction, PrivateView, RoomRefusal, RoomState, TokenHash,
    context::RoomsContext,
    game_task::{self, GameNews, GameTask},
    metrics::GaugeShare,
    server_nodes::ServerNodes,
    store::RoomFolder,
};

const WAITING_COMMANDS: usize = 32;
/// A visit that falls further behind misses some.
const WAITING_REACTIONS: usize = 16;
const SAVE_RETRY: Duration = Duration::from_secs(1);
const STARTS: Quota = Quota::per_minute(NonZeroU32::new(30).unwrap());

type RoomReply<T> = oneshot::Sender<Result<T, RoomRefusal>>;

/// What a room's task is asked. The answer comes once its effect is on disk.
#[derive(Debug)]
pub(crate) enum RoomCommand {
    /// The visit lasts until its end of the channel is dropped, or is told why it is over.
    Enter(Box<RoomHello>, oneshot::Sender<RoomRefusal>, RoomReply<()>),
    Request(Option<TokenHash>, Box<RoomRequest>, RoomReply<Option<OneOffAction>>),
    OwnLink(Option<TokenHash>, LinkSecret, RoomReply<String>),
    OpenNextGame(RoomReply<()>),
    /// For the operator, like those below.
    OwnerLink(LinkSecret, RoomReply<String>),
    Abandon(GameCode, RoomReply<()>),
    Close,
}

/// The room as it is on disk.
#[derive(Debug, Default)]
pub(crate) struct RoomView {
    pub(crate) room: v1::Room,
    /// It counts up whenever `room` changes.
    pub(crate) room_version: u32,
    pub(crate) places: HashMap<TokenHash, PrivateView>,
    pub(crate) chat: Vec<v1::RoomEvent>,
}

/// The way to a room's task.
#[derive(Clone, Debug)]
pub(crate) struct RoomHandle {
    pub(crate) commands: mpsc::Sender<RoomCommand>,
    pub(crate) view: watch::Receiver<RoomView>,
    pub(crate) reactions: broadcast::Sender<v1::Reacted>,
    pub(crate) nodes: Arc<ServerNodes>,
    pub(crate) folder: Option<RoomFolder>,
}

pub(crate) struct RoomTask {
    state: RoomState,
    context: Arc<RoomsContext>,
    folder: Option<RoomFolder>,
    nodes: Arc<ServerNodes>,
    commands: mpsc::Receiver<RoomCommand>,
    view: watch::Sender<RoomView>,
    visits: Vec<(Option<TokenHash>, oneshot::Sender<RoomRefusal>)>,
    orders: HashMap<GameCode, watch::Sender<GameOrders>>,
    games: JoinSet<()>,
    news: (mpsc::Sender<GameNews>, mpsc::Receiver<GameNews>),
    starts: DefaultDirectRateLimiter,
    /// Of what was saved last.
    saved_digest: Hash,
    /// What must wait for the next save.
    after_save: Vec<Box<dyn FnOnce() + Send + Sync>>,
    is_closed: bool,
}

impl RoomHandle {
    pub(crate) async fn ask<T>(
        &self,
        command: impl FnOnce(RoomReply<T>) -> RoomCommand,
    ) -> Result<T, RoomRefusal> {
        let (reply, answer) = oneshot::channel();
        // If the task is gone, so is the sender of the answer.
        _ = self.commands.send(command(reply)).await;
        answer.await.unwrap_or(Err(RoomRefusal::RoomUnavailable))
    }

    /// Whether the token is a member's.
    pub(crate) fn knows(&self, token: TokenHash) -> bool {
        self.view.borrow().places.get(&token).is_some_and(|view| view.you.member > 0)
    }

    pub(crate) fn has_game(&self, game: GameCode) -> bool {
        let room = &self.view.borrow().room;
        let unclosed = room.playing.iter().chain(&room.closing).map(|one| &one.game);
        unclosed.chain(room.finished.iter().map(|one| &one.game)).any(|code| code == game.as_str())
    }
}

impl RoomTask {
    pub(crate) fn new(
        state: RoomState,
        context: Arc<RoomsContext>,
        opener: ClientAddress,
    ) -> (Self, RoomHandle) {
        let folder = context.config.folder.as_ref().map(|rooms| RoomFolder::new(rooms, state.code()));
        let nodes = ServerNodes::new(context.clone(), folder.clone(), opener);
        let (commands, inbox) = mpsc::channel(WAITING_COMMANDS);
        let (publisher, view) = watch::channel(view_of(&state, &context));
        let reactions = broadcast::Sender::new(WAITING_REACTIONS);
        let handle = RoomHandle { commands, view, reactions, nodes: nodes.clone(), folder: folder.clone() };
        let task = Self {
            state,
            context,
            folder,
            nodes,
            commands: inbox,
            view: publisher,
            visits: Vec::new(),
            orders: HashMap::new(),
            games: JoinSet::new(),
            news: mpsc::channel(WAITING_COMMANDS),
            starts: RateLimiter::direct(STARTS),
            saved_digest: Hash::default(),
            after_save: Vec::new(),
            is_closed: false,
        };
        (task, handle)
    }

    /// Until the room expires or is closed.
    pub(crate) async fn run(mut self) {
        let unclosed: Vec<_> = self.state.orders().iter().map(|orders| orders.game).collect();
        self.on_disk(move |folder| folder.delete_seats_except(&unclosed)).await;
        let _counted = GaugeShare::new(&self.context.metrics.rooms, 1);
        let mut visits = GaugeShare::new(&self.context.metrics.visits, 0);
        while !self.is_closed && !self.state.has_expired() {
            self.save().await;
            self.order_games().await;
            visits.set(self.visits.len());
            self.show();
            self.take_input().await;
        }
        self.close().await;
    }

    async fn take_input(&mut self) {
        let deadline = self.state.next_deadline().unwrap_or(Duration::MAX);
        tokio::select! {
            // A player who has heard the end of a game finds that the room has, too.
            biased;
            Some(news) = self.news.1.recv() => self.hear(news),
            token = next_to_end(&mut self.visits) => self.state.end_visit(token, self.context.clock.now()),
            Some(command) = self.commands.recv() => self.carry_out(command),
            Some(_) = self.games.join_next() => {}
            () = self.context.clock.reach(deadline) => self.state.tick(self.context.clock.now()),
        }
        while let Ok(news) = self.news.1.try_recv() {
            self.hear(news);
        }
        while let Ok(command) = self.commands.try_recv() {
            self.carry_out(command);
        }
        self.dismiss();
    }

    fn hear(&mut self, news: GameNews) {
        match news {
            GameNews::Seen(summary) => self.state.see_game(&summary, self.context.clock.now()),
            GameNews::Ended(game, end) => {
                let unlisted = self.state.end_game(game, end, self.context.clock.now());
                if let Some((game, folder)) = unlisted.zip(self.folder.clone()) {
                    self.after_save
                        .push(Box::new(move || drop(spawn_blocking(move || folder.delete_transcript(game)))));
                }
            }
        }
    }

    fn carry_out(&mut self, command: RoomCommand) {
        let now = self.context.clock.now();
        match command {
            RoomCommand::Enter(hello, dismissal, reply) => {
                let entered =
                    self.state.begin_visit(&hello, now).map(|token| self.visits.push((token, dismissal)));
                self.reply_after_save(reply, entered);
            }
            RoomCommand::Request(token, request, reply) => {
                let is_start = matches!(request.request, Some(Request::Start(_)));
                let is_owner = token.is_some_and(|token| {
                    self.view.borrow().places.get(&token).is_some_and(|view| view.you.owner)
                });
                let done = match is_start && is_owner && self.starts.check().is_err() {
                    true => Err(RoomRefusal::TooFast),
                    false => {
                        self.state.request(token, *request, |seats| self.nodes.check_place_for(seats), now)
                    }
                };
                self.reply_after_save(reply, done);
            }
            RoomCommand::OwnLink(token, secret, reply) => {
                let key = self.state.own_link(token, secret);
                self.reply_after_save(reply, key);
            }
            RoomCommand::OwnerLink(secret, reply) => {
                let key = self.state.owner_link(secret, now);
                self.reply_after_save(reply, key);
            }
            RoomCommand::OpenNextGame(reply) => {
                let opened = self.state.open_next_game(now);
                self.reply_after_save(reply, opened);
            }
            RoomCommand::Abandon(game, reply) => {
                self.state.abandon(game, now);
                self.reply_after_save(reply, Ok(()));
            }
            RoomCommand::Close => self.is_closed = true,
        }
    }

    fn dismiss(&mut self) {
        for (token, why) in self.state.take_dismissed() {
            let ended: Vec<_> = self.visits.extract_if(.., |(visitor, _)| *visitor == Some(token)).collect();
            for (token, dismissal) in ended {
                self.state.end_visit(token, self.context.clock.now());
                self.reply_after_save(dismissal, why.clone());
            }
        }
    }

    fn reply_after_save<T: Send + Sync + 'static>(&mut self, reply: oneshot::Sender<T>, answer: T) {
        // Whoever asked may have stopped waiting.
        self.after_save.push(Box::new(|| drop(reply.send(answer))));
    }

    /// On a full disk the room stands still until there is space again.
    async fn save(&mut self) {
        if self.folder.is_none() {
            return;
        }
        let digest = sha256(&[&serde_json::to_vec(self.state.saved()).expect("a room is plain data")]);
        while self.saved_digest != digest {
            let saved = self.state.saved().clone();
            match self.on_disk(move |folder| folder.save(&saved)).await {
                Some(Ok(())) => self.saved_digest = digest,
                failed => {
                    failed.and_then(Result::err).inspect(|error| tracing::error!("{error}; trying again"));
                    sleep(SAVE_RETRY).await;
                }
            }
        }
    }

    /// A game is made before anybody hears of it.
    async fn order_games(&mut self) {
        let all = self.state.orders();
        self.orders.retain(|&game, _| all.iter().any(|orders| orders.game == game));
        for orders in all {
            if let Some(known) = self.orders.get(&orders.game) {
                if orders.locked || known.borrow().locked {
                    // A game that has gone needs no guard.
                    _ = game_task::guard_open_seats(&self.context, &orders).await;
                }
                known.send_if_modified(|known| std::mem::replace(known, orders) != *known);
                continue;
            }
            let reserved = game_task::reserve(&self.context, &orders).await;
            let (game, (sender, orders)) = (orders.game, watch::channel(orders));
            self.orders.insert(game, sender);
            let (context, folder, nodes) = (self.context.clone(), self.folder.clone(), self.nodes.clone());
            let news = self.news.0.clone();
            self.games.spawn(GameTask { context, folder, nodes, orders, news, reserved }.run());
        }
    }

    fn show(&mut self) {
        let next = view_of(&self.state, &self.context);
        self.view.send_modify(|view| {
            *view = RoomView { room_version: view.room_version + u32::from(view.room != next.room), ..next };
        });
        self.after_save.drain(..).for_each(|deferred| deferred());
    }

    async fn close(mut self) {
        self.games.shutdown().await;
        for &game in self.orders.keys() {
            // It may have closed by itself.
            _ = self.context.config.games.close(game).await;
        }
        self.nodes.writers_done().await;
        self.on_disk(|folder| folder.delete()).await;
        self.visits.drain(..).for_each(|(_, dismissal)| drop(dismissal.send(RoomRefusal::RoomClosed)));
        tracing::info!(room = %self.state.code(), "a room has closed");
    }

    /// Off the runtime's threads, so that a slow disk holds up this room alone.
    fn on_disk<T: Send + 'static, F: FnOnce(RoomFolder) -> T + Send + 'static>(
        &self,
        work: F,
    ) -> impl Future<Output = Option<T>> + use<T, F> {
        let working = self.folder.clone().map(|folder| self.context.tasks.spawn_blocking(|| work(folder)));
        async { working?.await.ok() }
    }
}

fn view_of(state: &RoomState, context: &RoomsContext) -> RoomView {
    let link = context.config.public_url.as_ref().map(|site| format!("{site}/r/{}", state.code()));
    RoomView {
        room: v1::Room { link: link.unwrap_or_default(), ..state.shown() },
        room_version: 0,
        places: state.private_views().collect(),
        chat: state.chat().cloned().collect(),
    }
}

/// Takes out a visit whose visitor has gone, and gives its token.
async fn next_to_end(
    visits: &mut Vec<(Option<TokenHash>, oneshot::Sender<RoomRefusal>)>,
) -> Option<TokenHash> {
    poll_fn(|context| match visits.iter_mut().position(|(_, visit)| visit.poll_closed(context).is_ready()) {
        Some(ended) => Poll::Ready(visits.swap_remove(ended).0),
        None => Poll::Pending,
    })
    .await
}
