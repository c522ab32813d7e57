//! Leads a visitor to a room by its code.

use std::{
    collections::{HashMap, HashSet},
    num::NonZeroU32,
    path::Path,
    sync::Arc,
    time::SystemTime,
};

use broadside_coordinator::ClientAddress;
use broadside_core::ClosedLog;
use broadside_node::Transcript;
use broadside_proto::{
    GameCode, quoted,
    v1::{self, RoomHello},
};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;
use tokio::{sync::Mutex as Queue, task::spawn_blocking};
use tracing::Instrument;

use crate::{
    FirstGame, RoomLimits, RoomRefusal, RoomState, RoomsConfig, TokenHash, Visit,
    context::RoomsContext,
    room_task::{RoomCommand, RoomHandle, RoomTask},
    store::{self, StoredRoom},
};

/// Of the transcripts that a whole site gives out. Each is checked as it is read, and most are audited.
const TRANSCRIPTS: Quota =
    Quota::per_second(NonZeroU32::new(20).unwrap()).allow_burst(NonZeroU32::new(100).unwrap());

/// The rooms of one server.
#[derive(Clone, Debug)]
pub struct Rooms {
    pub(crate) context: Arc<RoomsContext>,
    pub(crate) listings: Arc<Mutex<HashMap<GameCode, Listing>>>,
    /// The rooms whose files could not be read. Their codes stay theirs.
    damaged: Arc<HashSet<GameCode>>,
    /// One room is opened at a time, so that whoever has had way made gets it.
    pub(crate) openings: Arc<Queue<()>>,
    transcripts: Arc<Queue<DefaultDirectRateLimiter>>,
}

#[derive(Debug)]
pub(crate) struct Listing {
    pub(crate) room: RoomHandle,
    /// Unknown for a room from before this process.
    pub(crate) opened_by: Option<TokenHash>,
}

impl Rooms {
    /// Takes up the saved rooms and their games, in tasks on the current runtime. The caller must
    /// keep other processes out of the folder.
    pub async fn start(config: RoomsConfig) -> Self {
        let folder = config.folder.clone();
        let stored = spawn_blocking(|| folder.map_or_else(Vec::new, |folder| store::read_all(&folder))).await;
        let stored = stored.expect("reading the rooms does not panic");
        let damaged = stored.iter().filter(|(_, room)| matches!(room, StoredRoom::Damaged));
        let rooms = Self {
            context: RoomsContext::new(config).into(),
            listings: Arc::default(),
            damaged: Arc::new(damaged.map(|&(code, _)| code).collect()),
            openings: Arc::default(),
            transcripts: Queue::new(RateLimiter::direct(TRANSCRIPTS)).into(),
        };
        let (context, stop) = (rooms.context.clone(), rooms.context.stop.clone());
        rooms
            .context
            .tasks
            .spawn(stop.run_until_cancelled_owned(async move { context.clock.keep_running().await }));
        for (_, room) in stored {
            if let StoredRoom::Whole(file, saved_at) = room {
                let state =
                    RoomState::restore(file.room, rand::random(), rooms.limits(), rooms.context.clock.now());
                rooms.spawn(state, ClientAddress(file.opener), None, Some(saved_at));
            }
        }
        rooms
    }

    /// The rooms in this folder that `start` would find damaged.
    pub fn damaged_in(folder: &Path) -> Vec<GameCode> {
        let damaged =
            store::read_all(folder).into_iter().filter(|(_, room)| matches!(room, StoredRoom::Damaged));
        damaged.map(|(code, _)| code).collect()
    }

    /// Begins a visit, to a room that the hello names or opens.
    pub async fn enter(&self, hello: RoomHello, from: ClientAddress) -> Result<Visit, RoomRefusal> {
        let room = match hello.open {
            true if !self.limits().anybody_opens => return Err(RoomRefusal::OnlyHostOpens),
            true => self.open(&hello, from, None).await?,
            false => self.find(&hello.room, Some(&hello), from)?,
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
        // Even a look waits for the save.
        let games = self.context.config.games.clone();
        let visit = Visit::begin(room.clone(), games, RoomHello::default(), ClientAddress(None)).await?;
        room.check_disk()?;
        Ok(visit.room().code.parse().expect("a room has a code"))
    }

    /// What anybody with the code may see.
    pub fn describe(&self, room: &str, from: ClientAddress) -> Result<v1::Room, RoomRefusal> {
        Ok(self.find(room, None, from)?.view.borrow().room.clone())
    }

    /// A finished game of the room.
    pub async fn transcript(
        &self,
        room: &str,
        game: &str,
        from: ClientAddress,
    ) -> Result<Transcript, RoomRefusal> {
        let room = self.find(room, None, from)?;
        let missing = || RoomRefusal::NoSuchRoomGame { game: quoted(game) };
        let game = game.parse().ok().filter(|&game| room.has_game(game)).ok_or_else(missing)?;
        {
            // Rooms take turns, so that no room's readers hold up another's for long.
            let _turn = room.transcript_turn.lock().await;
            self.transcripts.lock().await.until_ready().await;
        }
        let path = room.folder.map(|folder| folder.transcript(game));
        if let Ok(Some(transcript)) = spawn_blocking(|| Transcript::read(path?).ok()).await {
            return Ok(transcript);
        }
        let log = self.context.config.games.log(game).await.map_err(|_| missing())?;
        spawn_blocking(|| ClosedLog::from_entries(log).ok().map(Transcript::from))
            .await
            .ok()
            .flatten()
            .ok_or_else(missing)
    }

    /// The room that has this code, or a game with it.
    pub fn room_with(&self, code: GameCode) -> Option<GameCode> {
        let listings = self.listings.lock();
        let with_game = || listings.iter().find(|(_, listing)| listing.room.has_game(code));
        listings.get_key_value(&code).or_else(with_game).map(|(&room, _)| room)
    }

    /// For the operator: an own link to the place of the room's owner.
    pub async fn owner_link(&self, room: &str) -> Result<String, RoomRefusal> {
        let room = self.look_up(room)?;
        let key = room.ask(|reply| RoomCommand::OwnerLink(rand::random(), reply)).await?;
        let site = self.context.config.public_url.as_deref().unwrap_or_default();
        Ok(format!("{site}/r/{}#place={key}", room.view.borrow().room.code))
    }

    /// Every room, for the operator.
    pub fn list(&self) -> Vec<v1::Room> {
        let mut rooms: Vec<_> =
            self.listings.lock().values().map(|one| one.room.view.borrow().room.clone()).collect();
        rooms.sort_by(|one, other| one.code.cmp(&other.code));
        rooms
    }

    /// The limits that are in force.
    pub fn limits(&self) -> RoomLimits {
        self.context.config.limits
    }

    /// Has the room that plays this game, if any does, count it for nothing.
    pub async fn abandon(&self, game: GameCode) {
        let room =
            self.listings.lock().values().map(|one| &one.room).find(|room| room.has_game(game)).cloned();
        if let Some(room) = room {
            // The room may be closing.
            _ = room.ask(|reply| RoomCommand::Abandon(game, reply)).await;
        }
    }

    /// Closes a room for good, with its games and its files.
    pub async fn close(&self, room: &str) -> Result<(), RoomRefusal> {
        let commands = self.look_up(room)?.commands;
        // It may be closing already.
        _ = commands.send(RoomCommand::Close).await;
        commands.closed().await;
        Ok(())
    }

    /// Whether some room has changes that its disk does not take.
    pub fn cannot_save(&self) -> bool {
        self.listings.lock().values().any(|one| one.room.check_disk().is_err())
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
    }

    pub(crate) fn look_up(&self, typed: &str) -> Result<RoomHandle, RoomRefusal> {
        // A room that is missing only because the server is stopping must not be called expired.
        if self.context.stop.is_cancelled() {
            return Err(RoomRefusal::RoomUnavailable);
        }
        let code = typed.parse::<GameCode>().map_err(|_| RoomRefusal::NoSuchRoom { room: quoted(typed) })?;
        if self.damaged.contains(&code) {
            return Err(RoomRefusal::RoomDamaged);
        }
        let room = self.listings.lock().get(&code).map(|listing| listing.room.clone());
        room.or_else(|| self.with_first_game(code))
            .ok_or_else(|| RoomRefusal::NoSuchRoom { room: code.to_string() })
    }

    /// A host tells anybody of its first game, which gets another code if it is made again. No other game's
    /// code may lead to its room.
    fn with_first_game(&self, game: GameCode) -> Option<RoomHandle> {
        let listings = (!self.limits().anybody_opens).then(|| self.listings.lock())?;
        let mut rooms = listings.values().map(|listing| &listing.room);
        rooms.find(|room| room.has_game(game) && room.view.borrow().room.games == 0).cloned()
    }

    /// One who has guessed too often is not even told of a right guess. A member always gets in, and an own link.
    fn find(
        &self,
        typed: &str,
        hello: Option<&RoomHello>,
        from: ClientAddress,
    ) -> Result<RoomHandle, RoomRefusal> {
        let (games, found) = (&self.context.config.games, self.look_up(typed));
        if !found.as_ref().is_ok_and(|room| hello.is_some_and(|hello| room.expects(hello))) {
            games.check_guesser(from).map_err(|_| RoomRefusal::TooManyGuesses)?;
        }
        if let (Err(RoomRefusal::NoSuchRoom { .. }), Ok(code)) = (&found, typed.parse()) {
            games.note_unknown_code(from, code);
        }
        found
    }

    pub(crate) fn spawn(
        &self,
        state: RoomState,
        opener: ClientAddress,
        opened_by: Option<TokenHash>,
        saved_at: Option<SystemTime>,
    ) -> RoomHandle {
        let (code, listings) = (state.code(), self.listings.clone());
        let (task, room) = RoomTask::new(state, self.context.clone(), opener, saved_at);
        listings.lock().insert(code, Listing { room: room.clone(), opened_by });
        let life = async move {
            task.run().await;
            listings.lock().retain(|_, one| !one.room.commands.is_closed());
        };
        let life = Box::pin(life.instrument(tracing::warn_span!("room", %code)));
        self.context.tasks.spawn(self.context.stop.clone().run_until_cancelled_owned(life));
        room
    }
}
