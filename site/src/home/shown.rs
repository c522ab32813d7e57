//! The places that pages show. Each stays taken while a page is open, or somebody else waits for its nodes.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    time::Duration,
};

use broadside_node::{ErrorKind, NodeError, delete_seat};
use broadside_proto::{
    GameCode,
    v1::{Forfeit, player_command::Command, player_event::Event},
};
use parking_lot::Mutex;
use tokio::{
    sync::Mutex as Queue,
    time::{sleep, timeout},
};

use super::{Entered, Home, OwnRooms, OwnSeat, Place, PlaceKind, TakenPlace};

/// Long enough for a page to be opened, or reloaded.
const LINGER: Duration = Duration::from_secs(20);
/// How long the others may take to be told that the user has gone for good.
const LAST_WORDS: Duration = Duration::from_secs(10);

#[derive(Debug, Default)]
pub(super) struct ShownPlaces(Mutex<HashMap<GameCode, Arc<Queue<Option<Shown>>>>>);

/// The place and the seat hold what no file does: a password, and the flags of the command line.
#[derive(Debug)]
struct Shown {
    place: Place,
    seat: OwnSeat,
    running: Weak<TakenPlace>,
}

impl ShownPlaces {
    fn slot(&self, code: GameCode) -> Arc<Queue<Option<Shown>>> {
        self.0.lock().entry(code).or_default().clone()
    }

    pub(super) fn running(&self) -> Vec<Arc<TakenPlace>> {
        self.0.lock().values().filter_map(|slot| slot.try_lock().ok()?.as_ref()?.running.upgrade()).collect()
    }
}

impl Shown {
    fn of(taken: Arc<TakenPlace>) -> (Self, Arc<TakenPlace>) {
        taken.clone().linger();
        (
            Self { place: taken.place.clone(), seat: taken.seat.clone(), running: Arc::downgrade(&taken) },
            taken,
        )
    }
}

impl TakenPlace {
    /// For a page that has closed. Nobody waits in a private room.
    pub(crate) fn linger(self: Arc<Self>) {
        tokio::spawn(async move {
            sleep(LINGER).await;
            match &self.entered {
                Entered::Room(member, _) if member.room().private => {}
                Entered::Room(member, _) => member.await_no_seat().await,
                Entered::Bare(seat) => seat.node().await_the_end().await,
            }
        });
    }

    fn has_ended(&self) -> bool {
        match &self.entered {
            Entered::Room(..) => self.members().iter().any(|member| member.has_ended()),
            Entered::Bare(seat) => seat.node().has_stopped(),
        }
    }

    /// So that nobody waits for the user.
    async fn go_for_good(&self) -> Result<(), NodeError> {
        let node = match &self.entered {
            Entered::Room(member, _) => return member.leave().await,
            Entered::Bare(seat) => seat.node(),
        };
        if node.command(Command::Resign(true)).await.is_none() {
            // A ghost has been eliminated too, but has not forfeited.
            let is_out = |event: &Event| match event {
                Event::Eliminated(out) => out.forfeit() != Forfeit::Unspecified,
                event => matches!(event, Event::GameOver(_)),
            };
            node.await_event(is_out).await;
        }
        Ok(())
    }
}

impl Home {
    /// Has the page at its room's address show this place.
    pub async fn show(&self, taken: impl Into<Arc<TakenPlace>>) {
        let taken = taken.into();
        let slot = self.shown.slot(taken.place.code);
        *slot.lock().await = Some(Shown::of(taken).0);
    }

    /// The place that a page shows, which is taken again if need be.
    pub(crate) async fn shown(&self, code: GameCode) -> Result<Arc<TakenPlace>, NodeError> {
        let slot = self.shown.slot(code);
        let mut shown = slot.lock().await;
        let (place, seat) = match &*shown {
            Some(Shown { running, .. })
                if let Some(taken) = running.upgrade().filter(|taken| !taken.has_ended()) =>
            {
                return Ok(taken);
            }
            Some(Shown { place, seat, .. }) => (place.clone(), seat.clone()),
            None => (self.place(code)?, OwnSeat::on_a_page(self.usual_name())),
        };
        let (known, taken) = Shown::of(self.take(place, &seat).await?.into());
        *shown = Some(known);
        Ok(taken)
    }

    /// Whether the user is at that place now, or it is a room of this computer's. One page has one place in a room.
    pub(crate) fn is_at(&self, code: GameCode) -> bool {
        self.shown.running().iter().any(|taken| taken.place.code == code && !taken.has_ended())
            || self.place(code).is_ok_and(|place| place.own_rooms().is_some())
    }

    /// The newest place with this code.
    pub(crate) fn place(&self, code: GameCode) -> Result<Place, NodeError> {
        Place::all(&self.data).into_iter().find(|place| place.code == code).ok_or_else(|| {
            let error = NodeError::new(ErrorKind::NoSuchGame, format_args!("you have no place in {code}"));
            error.with_code("noSuchRoom").with_value("room", code)
        })
    }

    /// Opens again the rooms that friends may be waiting in.
    pub async fn reopen_rooms(&self) {
        for place in self.places().into_iter().filter(|place| place.own_rooms() == Some(OwnRooms::Hosted)) {
            if (place.is_of_this_evening(&self.data) || place.unfinished_game(&self.data).is_some())
                && let Err(error) = self.shown(place.code).await
            {
                tracing::warn!("room {} is not open: {error}", place.code);
            }
        }
    }

    /// Closes a room of the user's own, leaves any other, or gives up a bare seat.
    pub(crate) async fn discard(&self, code: GameCode) -> Result<(), NodeError> {
        let place = self.place(code)?;
        if place.own_rooms().is_none() {
            // A server that does not answer must not keep the place on the list.
            _ = timeout(LAST_WORDS, async { self.shown(code).await?.go_for_good().await }).await;
        }
        let shown = self.shown.slot(code).lock().await.take();
        if let Some(taken) = shown.and_then(|shown| shown.running.upgrade()) {
            for member in taken.members() {
                member.stop().await;
            }
            if let Entered::Bare(seat) = &taken.entered {
                seat.node().stop();
                // Its seat is about to be deleted.
                _ = seat.node().stopped().await;
            }
        }
        match (place.own_rooms(), &place.kind) {
            (Some(rooms), _) => return self.close_room(self.own_server(rooms).await?, &place).await,
            (_, PlaceKind::Bare { .. }) => delete_seat(&self.data, code, &place.name)?,
            _ => {}
        }
        place.delete(&self.data)
    }
}
