//! Opens rooms, and leads a visitor to one by its code.

use std::{collections::HashMap, num::NonZeroU32, sync::Arc};

use broadside_bots::Level;
use broadside_coordinator::ClientAddress;
use broadside_core::ClosedLog;
use broadside_node::Transcript;
use broadside_proto::{
    GameCode,
    chain::sha256,
    quoted,
    v1::{self, RoomHello, Settings},
};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;
use tokio::task::spawn_blocking;
use tracing::Instrument;

use crate::{
    RoomLimits, RoomRefusal, RoomState, RoomsConfig, TokenHash, Visit,
    context::RoomsContext,
    room_task::{RoomCommand, RoomHandle, RoomTask},
    store,
};

/// Behind a proxy that nobody named, all who are no members yet share this rate of codes, right or wrong.
const UNATTRIBUTED_CODES: Quota = Quota::per_minute(NonZeroU32::new(3000).unwrap());
/// Of the transcripts that a whole site gives out. Each is checked as it is read, and most are audited.
const TRANSCRIPTS: Quota =
    Quota::per_second(NonZeroU32::new(20).unwrap()).allow_burst(NonZeroU32::new(100).unwrap());

/// The rooms of one server.
#[derive(Clone, Debug)]
pub struct Rooms {
    context: Arc<RoomsContext>,
    listings: Arc<Mutex<HashMap<GameCode, Listing>>>,
    unattributed_codes: Arc<DefaultDirectRateLimiter>,
    transcripts: Arc<DefaultDirectRateLimiter>,
}

/// A room's first game, made at once under the room's code, at which any node may sit down.
#[derive(Clone, Debug)]
pub struct OpenGame {
    /// It starts by itself when it has this many players.
    pub settings: Settings,
    /// They take the first seats after the owner's.
    pub bots: Vec<Level>,
}

#[derive(Debug)]
struct Listing {
    room: RoomHandle,
    /// Unknown for a room from before this process.
    opened_by: Option<(TokenHash, ClientAddress)>,
}

impl Rooms {
    /// Takes up the saved rooms and their games, in tasks on the current runtime. The caller must
    /// keep other processes out of the folder.
    pub async fn start(config: RoomsConfig) -> Self {
        let rooms = Self {
            context: RoomsContext::new(config).into(),
            listings: Arc::default(),
            unattributed_codes: RateLimiter::direct(UNATTRIBUTED_CODES).into(),
            transcripts: RateLimiter::direct(TRANSCRIPTS).into(),
        };
        let (context, stop) = (rooms.context.clone(), rooms.context.stop.clone());
        rooms
            .context
            .tasks
            .spawn(stop.run_until_cancelled_owned(async move { context.clock.keep_running().await }));
        let folder = rooms.context.config.folder.clone();
        let saved = spawn_blocking(|| folder.map_or_else(Vec::new, |folder| store::read_all(&folder))).await;
        for saved in saved.expect("reading the rooms does not panic") {
            let state = RoomState::restore(
                saved,
                rand::random(),
                rooms.context.config.limits,
                rooms.context.clock.now(),
            );
            let (code, room) = (state.code(), rooms.spawn(state, ClientAddress(None)));
            rooms.listings.lock().insert(code, Listing { room, opened_by: None });
        }
        rooms
    }

    /// Begins a visit, to a room that the hello names or opens.
    pub async fn enter(&self, hello: RoomHello, from: ClientAddress) -> Result<Visit, RoomRefusal> {
        let room = match hello.open {
            true if !self.limits().anybody_opens => return Err(RoomRefusal::OnlyHostOpens),
            true => self.open(&hello, from, None)?,
            false => self.find(&hello.room, TokenHash::of(&hello.token)?, from)?,
        };
        Visit::begin(room, self.context.config.games.clone(), hello).await
    }

    /// Opens a room for the user of this computer, unless the hello's token has opened one already.
    pub async fn open_as_host(&self, hello: RoomHello) -> Result<Visit, RoomRefusal> {
        let room = self.open(&hello, ClientAddress(None), None)?;
        Visit::begin(room, self.context.config.games.clone(), hello).await
    }

    /// Opens a room with a game that is made at once, unless the hello's token has opened one already.
    pub async fn open_with_game(&self, hello: RoomHello, game: &OpenGame) -> Result<Visit, RoomRefusal> {
        let room = self.open(&hello, ClientAddress(None), Some(game))?;
        Visit::begin(room, self.context.config.games.clone(), hello).await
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
        self.transcripts.check().map_err(|_| RoomRefusal::TooFast)?;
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

    /// The room in which this token is a member's.
    pub fn room_of(&self, token: &str) -> Option<GameCode> {
        let token = TokenHash::of(token).ok()??;
        self.listings.lock().iter().find(|(_, listing)| listing.room.knows(token)).map(|(&code, _)| code)
    }

    /// The room that has this code, or a game with it.
    pub fn room_with(&self, code: GameCode) -> Option<GameCode> {
        let listings = self.listings.lock();
        let with_game = || listings.iter().find(|(_, listing)| listing.room.has_game(code));
        listings.get_key_value(&code).or_else(with_game).map(|(&room, _)| room)
    }

    /// Makes the room's last game again with open seats, unless it has a game under way.
    pub async fn open_next_game(&self, room: &str) -> Result<(), RoomRefusal> {
        self.look_up(room)?.ask(RoomCommand::OpenNextGame).await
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

    /// Stops every room and its nodes, ready to start again.
    pub async fn shutdown(&self) {
        self.context.stop.cancel();
        self.context.tasks.close();
        self.context.tasks.wait().await;
    }

    fn look_up(&self, typed: &str) -> Result<RoomHandle, RoomRefusal> {
        // A room that is missing only because the server is stopping must not be called expired.
        if self.context.stop.is_cancelled() {
            return Err(RoomRefusal::RoomUnavailable);
        }
        let code = typed.parse::<GameCode>().map_err(|_| RoomRefusal::NoSuchRoom { room: quoted(typed) })?;
        let room = self.listings.lock().get(&code).map(|listing| listing.room.clone());
        room.ok_or_else(|| RoomRefusal::NoSuchRoom { room: code.to_string() })
    }

    /// One who has guessed too often is not even told of a right guess. A member always gets in.
    fn find(
        &self,
        typed: &str,
        token: Option<TokenHash>,
        from: ClientAddress,
    ) -> Result<RoomHandle, RoomRefusal> {
        let (games, found) = (&self.context.config.games, self.look_up(typed));
        if !found.as_ref().is_ok_and(|room| token.is_some_and(|token| room.knows(token))) {
            games.check_guesser(from).map_err(|_| RoomRefusal::TooManyGuesses)?;
            if from.0.is_none() {
                self.unattributed_codes.check().map_err(|_| RoomRefusal::TooFast)?;
            }
        }
        found.inspect_err(|_| games.note_unknown_code(from))
    }

    /// The code derives from the token, so that a hello whose answer was lost can be sent again.
    fn open(
        &self,
        hello: &RoomHello,
        from: ClientAddress,
        game: Option<&OpenGame>,
    ) -> Result<RoomHandle, RoomRefusal> {
        let token =
            TokenHash::of(&hello.token)?.ok_or_else(|| RoomRefusal::bad_request("an owner needs a token"))?;
        let (limits, now) = (self.context.config.limits, self.context.clock.now());
        let mut listings = self.listings.lock();
        let is_theirs =
            |one: &Listing| one.room.knows(token) || one.opened_by.is_some_and(|(by, _)| by == token);
        let mut codes =
            (0_u32..).map(|attempt| GameCode::from_hash(&sha256(&[&token.0, &attempt.to_be_bytes()])));
        let code = codes.find(|code| listings.get(code).is_none_or(is_theirs)).expect("most codes are free");
        if let Some(listing) = listings.get(&code) {
            return Ok(listing.room.clone());
        }
        if listings.len() >= limits.rooms as usize {
            return Err(RoomRefusal::TooManyRooms { most: limits.rooms });
        }
        let from_there =
            listings.values().filter(|one| one.opened_by.is_some_and(|(_, there)| there.counts_as(from)));
        if from_there.count() >= limits.rooms_per_address as usize {
            return Err(RoomRefusal::TooManyOwnRooms { most: limits.rooms_per_address });
        }
        // What is refused here leaves no room behind.
        let mut state = RoomState::new(code, rand::random(), limits, now);
        let owner = state.begin_visit(hello, now)?;
        game.map(|game| state.open_first_game(game.settings, &game.bots)).transpose()?;
        state.end_visit(owner, now);
        let room = self.spawn(state, from);
        listings.insert(code, Listing { room: room.clone(), opened_by: Some((token, from)) });
        tracing::info!(room = %code, "a room has opened");
        Ok(room)
    }

    fn spawn(&self, state: RoomState, opener: ClientAddress) -> RoomHandle {
        let (code, listings) = (state.code(), self.listings.clone());
        let (task, room) = RoomTask::new(state, self.context.clone(), opener);
        let life = async move {
            task.run().await;
            listings.lock().remove(&code);
        };
        let life = Box::pin(life.instrument(tracing::warn_span!("room", %code)));
        self.context.tasks.spawn(self.context.stop.clone().run_until_cancelled_owned(life));
        room
    }
}
