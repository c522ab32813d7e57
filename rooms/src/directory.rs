//! Leads a visitor to a room by its code. A room is loaded when it is asked for, and unloads itself.

use std::{
    cmp::Reverse,
    collections::HashMap,
    num::NonZeroU32,
    sync::Arc,
    time::{Duration, SystemTime},
};

use broadside_coordinator::ClientAddress;
use broadside_node::NodeError;
use broadside_proto::{
    GameCode, quoted,
    v1::{self, MemberKind, RoomHello},
};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;
use tokio::{
    sync::{Mutex as Queue, oneshot},
    task::spawn_blocking,
    time::sleep,
};
use tracing::Instrument;

use crate::{
    FirstGame, RoomLimits, RoomRefusal, RoomState, RoomsConfig, SavedRoom, Visit,
    context::RoomsContext,
    limits::ROOMS_LISTED,
    room_task::{RoomCommand, RoomHandle, RoomTask, shown_room},
    store::{RoomFolder, RoomStore, StoreResult, StoredRoom, unreadable},
};

/// Of the transcripts and records that a whole site gives out. Most transcripts are audited as they are read.
const LONG_READS: Quota =
    Quota::per_second(NonZeroU32::new(20).unwrap()).allow_burst(NonZeroU32::new(100).unwrap());
const SWEEP_INTERVAL: Duration = Duration::from_secs(60);
/// Nobody could come while the site was down, so nothing expires right after a start.
const FIRST_SWEEP: Duration = Duration::from_secs(3600);

pub(crate) type LoadedRooms = HashMap<GameCode, RoomHandle>;

/// The rooms of one server.
#[derive(Clone, Debug)]
pub struct Rooms {
    pub(crate) context: Arc<RoomsContext>,
    pub(crate) loaded: Arc<Mutex<LoadedRooms>>,
    /// Held from reading a room until it has its task, so that no room has two. A loaded room needs no turn.
    loading: Arc<Mutex<()>>,
    /// One room is opened at a time, so that whoever has had way made gets it.
    pub(crate) openings: Arc<Queue<()>>,
    pub(crate) long_reads: Arc<Queue<DefaultDirectRateLimiter>>,
}

impl Rooms {
    /// Takes up the saved rooms that have a game under way, in tasks on the current runtime. The caller must
    /// keep other processes out of the folder.
    pub async fn start(config: RoomsConfig) -> Result<Self, NodeError> {
        let folder = config.folder.clone();
        let store = spawn_blocking(move || RoomStore::open(folder.as_deref())).await;
        let store = store.expect("opening the store does not panic")?;
        // On a full disk, such a room is only kept for longer.
        _ = store.note_all_deserted();
        let rooms = Self {
            context: RoomsContext::new(config, store.clone()).into(),
            loaded: Arc::default(),
            loading: Arc::default(),
            openings: Arc::default(),
            long_reads: Queue::new(RateLimiter::direct(LONG_READS)).into(),
        };
        rooms.context.metrics.rooms.set(store.count().unwrap_or_default().into());
        let (keeper, stop) = (rooms.clone(), rooms.context.stop.clone());
        let upkeep =
            async move { tokio::join!(keeper.context.clock.keep_running(), keeper.close_the_expired()) };
        rooms.context.tasks.spawn(stop.run_until_cancelled_owned(upkeep));
        for code in store.busy_rooms().map_err(unreadable).unwrap_or_default() {
            // One that is damaged has been reported.
            _ = rooms.load_now(code);
        }
        Ok(rooms)
    }

    async fn close_the_expired(&self) {
        let limits = self.limits();
        sleep(FIRST_SWEEP.min(limits.idle)).await;
        loop {
            for code in self.read(move |store| store.expired_rooms(limits)).await.unwrap_or_default() {
                self.close_if(code, RoomCommand::Expire).await;
            }
            sleep(SWEEP_INTERVAL.min(limits.idle)).await;
        }
    }

    /// Asks a room to close, and says whether it has.
    pub(crate) async fn close_if(
        &self,
        code: GameCode,
        command: fn(oneshot::Sender<()>) -> RoomCommand,
    ) -> bool {
        let (Ok(room), (stay, stays)) = (self.look_up(code.as_str()).await, oneshot::channel()) else {
            return false;
        };
        _ = room.commands.send(command(stay)).await;
        let closes = stays.await.is_err();
        if closes {
            room.commands.closed().await;
        }
        closes
    }

    /// Begins a visit, to a room that the hello names or opens.
    pub async fn enter(&self, hello: RoomHello, from: ClientAddress) -> Result<Visit, RoomRefusal> {
        let room = match hello.open {
            true if !self.limits().anybody_opens => return Err(RoomRefusal::OnlyHostOpens),
            true => self.open(&hello, from, None).await?,
            false => self.find(&hello.room, Some(&hello), from).await?,
        };
        Visit::begin(room, self.context.config.games.clone(), hello, from).await
    }

    /// Opens a room for the user of this computer, unless the hello's token has opened one already. It is on
    /// disk when this returns.
    pub async fn open_as_host(
        &self,
        owner: RoomHello,
        game: Option<&FirstGame>,
    ) -> Result<GameCode, RoomRefusal> {
        let room = self.open(&owner, ClientAddress(None), game).await?;
        // Even a look waits until its game is made.
        let games = self.context.config.games.clone();
        Visit::begin(room.clone(), games, RoomHello::default(), ClientAddress(None)).await?;
        room.check_disk().map(|()| room.code)
    }

    /// What anybody with the code may see.
    pub async fn describe(&self, room: &str, from: ClientAddress) -> Result<v1::Room, RoomRefusal> {
        Ok(Arc::unwrap_or_clone(self.find(room, None, from).await?.shown()))
    }

    /// The rooms for the front page.
    pub fn listed(&self) -> v1::ListedRooms {
        let shown = Vec::from_iter(self.loaded.lock().values().map(RoomHandle::shown));
        let mut rooms = Vec::from_iter(shown.iter().filter_map(|room| listing_of(room)));
        rooms.sort_by(|one, other| {
            (Reverse(one.online), &one.code).cmp(&(Reverse(other.online), &other.code))
        });
        rooms.truncate(ROOMS_LISTED);
        v1::ListedRooms { rooms }
    }

    /// The room that has this code, or a game with it. It may block.
    pub fn room_with(&self, code: GameCode) -> Option<v1::Room> {
        let load = |code| self.load_now(code).ok()?;
        let room = load(code).or_else(|| self.loaded_with(code));
        let room = room.or_else(|| load(self.context.store.room_of(code).ok()??))?;
        Some(Arc::unwrap_or_clone(room.shown()))
    }

    fn loaded_with(&self, game: GameCode) -> Option<RoomHandle> {
        self.loaded.lock().values().find(|room| room.has_game(game)).cloned()
    }

    /// For the operator: an own link to the place of the room's owner.
    pub async fn owner_link(&self, room: &str) -> Result<String, RoomRefusal> {
        let room = self.look_up(room).await?;
        let key = room.ask(|reply| RoomCommand::OwnerLink(rand::random(), reply)).await?;
        let site = self.context.config.public_url.as_deref().unwrap_or_default();
        Ok(format!("{site}/r/{}#place={key}", room.code))
    }

    /// Every room that can be read, for the operator. It loads none, and blocks.
    pub fn list(&self) -> impl Iterator<Item = v1::Room> + use<> {
        let (rooms, codes) = (self.clone(), self.context.store.all_rooms().map_err(unreadable));
        codes.unwrap_or_default().into_iter().filter_map(move |code| {
            let loaded = rooms.loaded.lock().get(&code).map(RoomHandle::shown);
            let stored = || Some(rooms.restore(rooms.context.store.load(code).ok()??.saved));
            loaded.map(Arc::unwrap_or_clone).or_else(|| Some(shown_room(&stored()?, &rooms.context)))
        })
    }

    /// The limits that are in force.
    pub fn limits(&self) -> RoomLimits {
        self.context.config.limits
    }

    /// Has the room that plays this game, if any does, count it for nothing.
    pub async fn abandon(&self, game: GameCode) {
        if let Some(room) = self.loaded_with(game) {
            // The room may be closing.
            _ = room.ask(|reply| RoomCommand::Abandon(game, reply)).await;
        }
    }

    /// Closes a room for good, with its games and its files.
    pub async fn close(&self, room: &str) -> Result<(), RoomRefusal> {
        let RoomHandle { code, commands, .. } = match (self.look_up(room).await, room.parse()) {
            (Err(RoomRefusal::RoomDamaged), Ok(code)) => return self.delete_damaged(code).await,
            (found, _) => found?,
        };
        // It may be closing already.
        _ = commands.send(RoomCommand::Close).await;
        commands.closed().await;
        if self.read(move |store| store.has(code)).await? { Err(RoomRefusal::CannotSave) } else { Ok(()) }
    }

    /// Or it would spoil every backup.
    async fn delete_damaged(&self, code: GameCode) -> Result<(), RoomRefusal> {
        let context = self.context.clone();
        let deleting = spawn_blocking(move || {
            context.config.folder.as_ref().inspect(|rooms| RoomFolder::new(rooms, code).delete());
            context.store.delete(code)
        });
        deleting.await.ok().and_then(Result::ok).ok_or(RoomRefusal::CannotSave)
    }

    /// Whether some room has changes that its disk does not take.
    pub fn cannot_save(&self) -> bool {
        self.loaded.lock().values().any(|room| room.check_disk().is_err())
    }

    /// Holds up the kept seats and bots, until what it gives is dropped.
    pub async fn hold_nodes(&self) -> impl Send + use<> {
        self.context.node_threads.hold().await
    }

    /// Stops every room and its nodes, ready to start again.
    pub async fn shutdown(&self) {
        self.context.stop.cancel();
        self.context.tasks.close();
        self.context.tasks.wait().await;
        let store = self.context.store.clone();
        _ = spawn_blocking(move || store.settle()).await;
    }

    pub(crate) async fn look_up(&self, typed: &str) -> Result<RoomHandle, RoomRefusal> {
        // A room that is missing only because the server is stopping must not be called expired.
        if self.context.stop.is_cancelled() {
            return Err(RoomRefusal::RoomUnavailable);
        }
        let code = typed.parse::<GameCode>().map_err(|_| RoomRefusal::NoSuchRoom { room: quoted(typed) })?;
        let room = self.load(code).await?.or_else(|| self.with_first_game(code));
        room.ok_or_else(|| RoomRefusal::NoSuchRoom { room: code.to_string() })
    }

    pub(crate) async fn load(&self, code: GameCode) -> Result<Option<RoomHandle>, RoomRefusal> {
        if let Some(room) = self.loaded.lock().get(&code) {
            return Ok(Some(room.clone()));
        }
        let rooms = self.clone();
        let loading = self.context.tasks.spawn_blocking(move || rooms.load_now(code));
        loading.await.map_err(|_| RoomRefusal::RoomUnavailable)?
    }

    fn load_now(&self, code: GameCode) -> Result<Option<RoomHandle>, RoomRefusal> {
        let _turn = self.loading.lock();
        if let Some(room) = self.loaded.lock().get(&code) {
            return Ok(Some(room.clone()));
        }
        let stored = self.context.store.load(code).map_err(unreadable)?;
        Ok(stored.map(|StoredRoom { saved, opener, idle_since }| {
            self.spawn(self.restore(saved), opener, idle_since)
        }))
    }

    /// Off the runtime's threads, which all the rooms and games share.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&RoomStore) -> StoreResult<T> + Send + 'static,
    ) -> Result<T, RoomRefusal> {
        let store = self.context.store.clone();
        let read = spawn_blocking(move || query(&store)).await;
        read.map_err(|_| RoomRefusal::RoomUnavailable)?.map_err(unreadable)
    }

    fn restore(&self, saved: SavedRoom) -> RoomState {
        RoomState::restore(saved, rand::random(), self.limits(), self.context.clock.now())
    }

    /// A host tells anybody of its first game, which gets another code if it is made again. No other game's
    /// code may lead to its room.
    fn with_first_game(&self, game: GameCode) -> Option<RoomHandle> {
        let room = (!self.limits().anybody_opens).then(|| self.loaded_with(game))?;
        room.filter(|room| room.shown().games == 0)
    }

    /// One who has guessed too often is not even told of a right guess. A member always gets in, and an own link.
    pub(crate) async fn find(
        &self,
        typed: &str,
        hello: Option<&RoomHello>,
        from: ClientAddress,
    ) -> Result<RoomHandle, RoomRefusal> {
        let (games, found) = (&self.context.config.games, self.look_up(typed).await);
        if !found.as_ref().is_ok_and(|room| hello.is_some_and(|hello| room.expects(hello))) {
            games.check_guesser(from).map_err(|_| RoomRefusal::TooManyGuesses)?;
        }
        if let (Err(RoomRefusal::NoSuchRoom { .. }), Ok(code)) = (&found, typed.parse()) {
            games.note_unknown_code(from, code);
        }
        found
    }

    fn spawn(&self, state: RoomState, opener: ClientAddress, idle_since: Option<SystemTime>) -> RoomHandle {
        let (task, room) = RoomTask::new(state, self.context.clone(), opener, idle_since);
        self.loaded.lock().insert(room.code, room.clone());
        let life = Box::pin(
            task.run(self.loaded.clone()).instrument(tracing::warn_span!("room", code = %room.code)),
        );
        self.context.tasks.spawn(self.context.stop.clone().run_until_cancelled_owned(life));
        room
    }
}

fn listing_of(room: &v1::Room) -> Option<v1::ListedRoom> {
    let arrangements = room.arrangements.as_ref().filter(|arrangements| arrangements.listed())?;
    let online = room.members.iter().filter(|member| member.online && member.kind() != MemberKind::Bot);
    let is_in_play = online.clone().any(|member| member.ready || !room.tables.is_empty());
    is_in_play.then(|| v1::ListedRoom {
        code: room.code.clone(),
        title: arrangements.title().to_owned(),
        online: online.count() as u32,
        tables: room.tables.len() as u32,
        next: room.next,
        auto: arrangements.auto(),
        locked: room.locked,
    })
}
