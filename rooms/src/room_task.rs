//! The task that owns one room. Whatever arrives during one save shares the next.

use std::{
    collections::HashMap,
    future::poll_fn,
    num::NonZeroU32,
    sync::Arc,
    task::Poll,
    time::{Duration, SystemTime},
};

use broadside_coordinator::ClientAddress;
use broadside_proto::{
    GameCode,
    chain::Hash,
    v1::{self, MemberKind, RoomHello, RoomRequest, room_request::Request},
};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use tokio::{
    sync::{Mutex, broadcast, mpsc, oneshot, watch},
    task::{JoinSet, spawn_blocking},
    time::{sleep, timeout},
};

use crate::{
    GameOrders, LinkSecret, NewHistory, OneOffAction, PrivateView, RoomRefusal, RoomState, TokenHash,
    context::RoomsContext,
    directory::LoadedRooms,
    game_task::{self, GameNews, GameTask},
    metrics::GaugeShare,
    server_nodes::ServerNodes,
    store::{RoomFolder, RoomRow, StoreResult},
};

const WAITING_COMMANDS: usize = 32;
/// A visit that falls further behind misses some.
const WAITING_REACTIONS: usize = 16;
const SAVE_RETRY: Duration = Duration::from_secs(1);
/// A room that is not in use is unloaded after this, so that a page's several requests load it once.
const LINGER: Duration = Duration::from_secs(30);
const STARTS: Quota = Quota::per_minute(NonZeroU32::new(30).unwrap());

type RoomReply<T> = oneshot::Sender<Result<T, RoomRefusal>>;
pub(crate) type RoomAnswer<T> = oneshot::Receiver<Result<T, RoomRefusal>>;

/// What a room's task is asked. The answer comes once its effect is on disk.
#[derive(Debug)]
pub(crate) enum RoomCommand {
    /// The visit lasts until its end of the channel is dropped, or is told why it is over.
    Enter(Box<RoomHello>, oneshot::Sender<RoomRefusal>, RoomReply<()>),
    Request(Option<TokenHash>, Box<RoomRequest>, RoomReply<Option<OneOffAction>>),
    OwnLink(Option<TokenHash>, LinkSecret, RoomReply<String>),
    /// The room closes if it is still spare. If it is not, the sender is told.
    MakeWay(oneshot::Sender<()>),
    /// The same, if it has been idle for too long.
    Expire(oneshot::Sender<()>),
    /// For the operator, like those below.
    OwnerLink(LinkSecret, RoomReply<String>),
    Abandon(GameCode, RoomReply<()>),
    Close,
}

/// The room as it is on disk.
#[derive(Debug, Default)]
pub(crate) struct RoomView {
    /// It is another allocation only when it has changed.
    pub(crate) room: Arc<v1::Room>,
    pub(crate) places: HashMap<TokenHash, PrivateView>,
    /// Of the own links that have not been used.
    pub(crate) link_keys: Vec<TokenHash>,
    pub(crate) chat: Vec<v1::RoomEvent>,
    /// The room has changes that its disk does not take. It takes no more until it does.
    pub(crate) cannot_save: bool,
}

/// The way to a room's task.
#[derive(Clone, Debug)]
pub(crate) struct RoomHandle {
    pub(crate) code: GameCode,
    pub(crate) commands: mpsc::Sender<RoomCommand>,
    pub(crate) view: watch::Receiver<RoomView>,
    pub(crate) reactions: broadcast::Sender<v1::Reacted>,
    pub(crate) nodes: Arc<ServerNodes>,
    pub(crate) folder: Option<RoomFolder>,
    opened_by: Option<TokenHash>,
    /// Held by whoever is next to read one of its transcripts or records.
    pub(crate) reading_turn: Arc<Mutex<()>>,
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
    opener: ClientAddress,
    /// Of what was saved last.
    saved_digest: Hash,
    unsaved_history: Vec<NewHistory>,
    idle_since: Option<SystemTime>,
    /// What must wait for the next save.
    after_save: Vec<Box<dyn FnOnce() + Send + Sync>>,
    is_closed: bool,
}

impl RoomHandle {
    pub(crate) async fn ask<T>(
        &self,
        command: impl FnOnce(RoomReply<T>) -> RoomCommand,
    ) -> Result<T, RoomRefusal> {
        self.check_disk()?;
        self.await_answer(&mut self.send(command).await).await
    }

    pub(crate) fn check_disk(&self) -> Result<(), RoomRefusal> {
        if self.view.borrow().cannot_save { Err(RoomRefusal::CannotSave) } else { Ok(()) }
    }

    pub(crate) async fn send<T>(&self, command: impl FnOnce(RoomReply<T>) -> RoomCommand) -> RoomAnswer<T> {
        let (reply, answer) = oneshot::channel();
        // If the task is gone, so is the sender of the answer.
        _ = self.commands.send(command(reply)).await;
        answer
    }

    /// After `CannotSave`, the answer still comes once the room has been saved.
    pub(crate) async fn await_answer<T>(&self, answer: &mut RoomAnswer<T>) -> Result<T, RoomRefusal> {
        let mut view = self.view.clone();
        let disk_fails = async { view.wait_for(|view| view.cannot_save).await.is_ok() };
        tokio::select! {
            biased;
            answer = answer => answer.unwrap_or_else(|_| self.check_disk().and(Err(RoomRefusal::RoomUnavailable))),
            true = disk_fails => Err(RoomRefusal::CannotSave),
        }
    }

    pub(crate) fn shown(&self) -> Arc<v1::Room> {
        self.view.borrow().room.clone()
    }

    /// A room from an earlier release does not know, and takes any member for its opener.
    pub(crate) fn was_opened_by(&self, token: TokenHash) -> bool {
        self.opened_by == Some(token) || self.knows(token)
    }

    /// Whether the token has a place or a seat here.
    pub(crate) fn knows(&self, token: TokenHash) -> bool {
        let view = self.view.borrow();
        view.places.get(&token).is_some_and(|own| own.you.member > 0 || own.you.displaced)
    }

    /// Whether the hello has a token that is known here, or the key of an own link that still works.
    pub(crate) fn expects(&self, hello: &RoomHello) -> bool {
        TokenHash::of(&hello.token).ok().flatten().is_some_and(|token| self.knows(token))
            || self.view.borrow().link_keys.contains(&TokenHash::of_link_key(&hello.link_key))
    }

    pub(crate) fn has_game(&self, game: GameCode) -> bool {
        let room = &self.view.borrow().room;
        let unclosed = room.tables.iter().chain(&room.closing).map(|one| &one.game);
        unclosed.chain(room.finished.iter().map(|one| &one.game)).any(|code| code == game.as_str())
    }
}

impl RoomTask {
    /// For a room that is as the store has it.
    pub(crate) fn new(
        mut state: RoomState,
        context: Arc<RoomsContext>,
        opener: ClientAddress,
        idle_since: Option<SystemTime>,
    ) -> (Self, RoomHandle) {
        let folder = context.config.folder.as_ref().map(|rooms| RoomFolder::new(rooms, state.code()));
        let nodes = ServerNodes::new(context.clone(), folder.clone(), opener);
        let (commands, inbox) = mpsc::channel(WAITING_COMMANDS);
        let (publisher, view) = watch::channel(RoomView::default());
        let reactions = broadcast::Sender::new(WAITING_REACTIONS);
        let handle = RoomHandle {
            code: state.code(),
            commands,
            view,
            reactions,
            nodes: nodes.clone(),
            folder: folder.clone(),
            opened_by: state.opened_by(),
            reading_turn: Arc::default(),
        };
        // A night that is over ends again at each load, so a mere look need save nothing.
        state.note_date(SystemTime::now());
        let mut task = Self {
            saved_digest: RoomRow::of(&state, opener, idle_since).digest(),
            unsaved_history: Vec::new(),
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
            opener,
            idle_since,
            after_save: Vec::new(),
            is_closed: false,
        };
        task.show();
        (task, handle)
    }

    /// Until the room is unloaded, expires or is closed. It takes itself out of `loaded`.
    pub(crate) async fn run(mut self, loaded: Arc<parking_lot::Mutex<LoadedRooms>>) {
        let unclosed: Vec<_> = self.state.orders().iter().map(|orders| orders.game).collect();
        self.on_disk(move |folder| folder.delete_seats_except(&unclosed)).await;
        let mut visits = GaugeShare::new(&self.context.metrics.visits, 0);
        while !self.is_closed && !self.state.has_expired() {
            let is_saved = self.save().await;
            if is_saved {
                self.order_games().await;
                self.show();
            }
            visits.set(self.visits.len());
            let is_unused =
                is_saved && self.visits.is_empty() && self.games.is_empty() && !self.state.is_busy();
            if timeout(if is_unused { LINGER } else { Duration::MAX }, self.take_input()).await.is_err() {
                let mut loaded = loaded.lock();
                // Nobody else has a way here, and nobody can get one without the lock.
                if self.commands.sender_strong_count() == 1 && self.commands.is_empty() {
                    loaded.remove(&self.state.code());
                    return;
                }
            }
        }
        self.close().await;
        loaded.lock().remove(&self.state.code());
    }

    /// Cancel-safe.
    async fn take_input(&mut self) {
        let deadline = self.state.next_deadline().unwrap_or(Duration::MAX);
        let cannot_save = self.view.borrow().cannot_save;
        tokio::select! {
            // A player who has heard the end of a game finds that the room has, too.
            biased;
            Some(news) = self.news.1.recv() => self.hear(news),
            token = next_to_end(&mut self.visits) => self.state.end_visit(token, self.context.clock.now()),
            Some(command) = self.commands.recv() => self.carry_out(command),
            Some(_) = self.games.join_next() => {}
            () = self.context.clock.reach(deadline) => self.state.tick(self.context.clock.now()),
            () = async { sleep(SAVE_RETRY).await }, if cannot_save => {}
        }
        while let Ok(news) = self.news.1.try_recv() {
            self.hear(news);
        }
        while !self.is_closed
            && let Ok(command) = self.commands.try_recv()
        {
            self.carry_out(command);
        }
        self.dismiss();
        self.state.note_date(SystemTime::now());
        self.state.deal_by_itself(|seats| {
            self.nodes.check_place_for(seats, ready_people(&self.view.borrow().room))
        });
    }

    fn hear(&mut self, news: GameNews) {
        match news {
            GameNews::Seen(summary) => self.state.see_game(&summary, self.context.clock.now()),
            GameNews::Ended(game, end) => {
                self.state.note_date(SystemTime::now());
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
        self.state.note_date(SystemTime::now());
        match command {
            RoomCommand::Enter(hello, dismissal, reply) => {
                let entered =
                    self.state.begin_visit(&hello, now).map(|token| self.visits.push((token, dismissal)));
                self.reply_after_save(reply, entered);
            }
            RoomCommand::Request(token, request, reply) => {
                let is_start = matches!(request.request, Some(Request::Start(_) | Request::Final(_)));
                let is_owner = token.is_some_and(|token| {
                    self.view.borrow().places.get(&token).is_some_and(|view| view.you.owner)
                });
                let done = match is_start && is_owner && self.starts.check().is_err() {
                    true => Err(RoomRefusal::TooFast),
                    false => {
                        let check =
                            |seats| self.nodes.check_place_for(seats, ready_people(&self.view.borrow().room));
                        self.state.request(token, *request, check, now)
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
            RoomCommand::Abandon(game, reply) => {
                self.state.abandon(game, now);
                self.reply_after_save(reply, Ok(()));
            }
            RoomCommand::MakeWay(_) if self.idle_for().is_some() && self.state.has_nothing_to_lose() => {
                self.is_closed = true
            }
            RoomCommand::Expire(_)
                if self.idle_for() >= Some(self.state.usage().kept_for(self.context.config.limits)) =>
            {
                self.is_closed = true;
            }
            RoomCommand::MakeWay(stays) | RoomCommand::Expire(stays) => drop(stays.send(())),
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

    /// Whether all of the room is on disk. If not, its visitors are told.
    async fn save(&mut self) -> bool {
        self.idle_since =
            (!self.state.is_attended()).then(|| self.idle_since.unwrap_or_else(SystemTime::now));
        self.unsaved_history.extend(self.state.take_new_history());
        let row = RoomRow::of(&self.state, self.opener, self.idle_since);
        let digest = row.digest();
        if digest == self.saved_digest {
            return true;
        }
        let (store, folder, history) =
            (self.context.store.clone(), self.folder.clone(), self.unsaved_history.clone());
        let is_at_a_host = !self.context.config.limits.anybody_opens;
        let saving = self.context.tasks.spawn_blocking(move || {
            let unkept = store.save(row, history)?;
            let Some(folder) = folder else { return Ok(()) };
            unkept.into_iter().for_each(|game| folder.delete_transcript(game));
            if is_at_a_host {
                folder.note_a_change();
            }
            Ok(())
        });
        let Err(error): StoreResult<()> = saving.await.unwrap_or_else(|error| Err(error.into())) else {
            self.saved_digest = digest;
            self.unsaved_history.clear();
            return true;
        };
        if self.view.send_if_modified(|view| !std::mem::replace(&mut view.cannot_save, true)) {
            tracing::error!("cannot save the room: {error}; trying again");
        }
        false
    }

    /// `None` while a member is online, or the disk has yet to take the room.
    fn idle_for(&self) -> Option<Duration> {
        let is_idle = !self.state.is_attended() && !self.view.borrow().cannot_save;
        Some(self.idle_since.filter(|_| is_idle)?.elapsed().unwrap_or_default())
    }

    /// A game is made before anybody hears of it.
    async fn order_games(&mut self) {
        let all = self.state.orders();
        self.orders.retain(|&game, _| all.iter().any(|orders| orders.game == game));
        if all.len() > self.orders.len() {
            self.nodes.note_a_new_game();
        }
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
        let (state, room) = (&self.state, shown_room(&self.state, &self.context));
        let before = self.view.borrow().room.clone();
        self.view.send_replace(RoomView {
            room: if *before == room { before } else { room.into() },
            places: state.private_views().collect(),
            link_keys: state.link_keys().collect(),
            chat: state.chat().cloned().collect(),
            cannot_save: false,
        });
        self.after_save.drain(..).for_each(|deferred| deferred());
    }

    async fn close(&mut self) {
        self.games.shutdown().await;
        for &game in self.orders.keys() {
            // It may have closed by itself.
            _ = self.context.config.games.close(game).await;
        }
        self.nodes.writers_done().await;
        // The folder goes first. After a crash, a room without its files can be closed again, but files without
        // their room would be taken for a damaged one, and fail every backup.
        self.on_disk(|folder| folder.delete()).await;
        let (store, code) = (self.context.store.clone(), self.state.code());
        match self.context.tasks.spawn_blocking(move || store.delete(code)).await {
            Ok(Err(error)) => tracing::error!("a closed room stays in the store: {error}"),
            _ => drop(self.context.metrics.rooms.dec()),
        }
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

pub(crate) fn shown_room(state: &RoomState, context: &RoomsContext) -> v1::Room {
    let link = context.config.public_url.as_ref().map(|site| format!("{site}/r/{}", state.code()));
    v1::Room { link: link.unwrap_or_default(), ..state.shown() }
}

fn ready_people(room: &v1::Room) -> usize {
    room.members
        .iter()
        .filter(|member| member.online && member.ready && member.kind() != MemberKind::Bot)
        .count()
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
