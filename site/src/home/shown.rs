//! The places that pages show. Each stays taken while a page is open, or somebody else waits for its nodes.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    time::Duration,
};

use broadside_node::{ErrorKind, NodeError, PastedLink, delete_seat};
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
        // A bare seat's rematch is saved under its own code, but goes on at the first game's address.
        let is_its_rematch = |taken: &Arc<TakenPlace>| matches!(&taken.entered, Entered::Bare(seat) if seat.node().game() == code);
        let code = self.running().into_iter().find(is_its_rematch).map_or(code, |taken| taken.place.code);
        self.0.lock().entry(code).or_default().clone()
    }

    pub(super) fn running(&self) -> Vec<Arc<TakenPlace>> {
        self.0.lock().values().filter_map(|slot| slot.try_lock().ok()?.as_ref()?.running.upgrade()).collect()
    }
}

impl Shown {
    fn of(taken: Arc<TakenPlace>) -> (Self, Arc<TakenPlace>) {
        taken.clone().linger();
        let mut seat = taken.seat.clone();
        seat.fleet.retire_file();
        (Self { place: taken.place.clone(), seat, running: Arc::downgrade(&taken) }, taken)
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

    pub(crate) fn running_at(&self, code: GameCode) -> Option<Arc<TakenPlace>> {
        self.shown.running().into_iter().find(|taken| taken.place.code == code && !taken.has_ended())
    }

    /// The place of the user's that a link leads to without joining. One page has one place in a room.
    pub(crate) fn place_behind(&self, link: &PastedLink) -> Option<GameCode> {
        // An own link may bring the user back to a room of theirs that they have moved out of.
        let is_own =
            |code| link.place.is_none() && self.place(code).is_ok_and(|place| place.own_rooms().is_some());
        link.destination.game.filter(|&code| self.running_at(code).is_some() || is_own(code))
    }

    /// The place that the page has under this code. Of several names, it is the one that is here, or else the
    /// room's owner, or else the newest.
    pub(crate) fn place(&self, code: GameCode) -> Result<Place, NodeError> {
        self.place_among(&Place::all(&self.data), code).ok_or_else(|| {
            let error = NodeError::new(ErrorKind::NoSuchGame, format_args!("you have no place in {code}"));
            error.with_code("noSuchRoom").with_value("room", code)
        })
    }

    fn place_among(&self, saved: &[Place], code: GameCode) -> Option<Place> {
        let names = saved.iter().filter(|place| place.code == code);
        let foremost = || names.min_by_key(|place| place.own_rooms().is_none()).cloned();
        self.running_at(code).map(|taken| taken.place.clone()).or_else(foremost)
    }

    /// The places on the front page: of several names in one room, only the one that the room's page has.
    pub(crate) fn listed_places(&self) -> Vec<Place> {
        let (mut places, saved) = (self.places(), Place::all(&self.data));
        let codes = Vec::from_iter(places.iter().map(|place| place.code));
        places.retain(|place| {
            let is_the_only_one = codes.iter().filter(|&&code| code == place.code).count() == 1;
            is_the_only_one
                || self.place_among(&saved, place.code).is_some_and(|shown| shown.name == place.name)
        });
        places
    }

    /// Opens again the rooms that friends may be waiting in: where they were, unless the user has named a place.
    pub async fn reopen_rooms(&self) {
        let is_awaited = |place: &Place| {
            place.own_rooms() == Some(OwnRooms::Hosted)
                && (place.is_of_this_evening(&self.data) || place.unfinished_game(&self.data).is_some())
        };
        for place in self.places().into_iter().filter(is_awaited) {
            let reopen = async {
                self.host_as_before().await?;
                self.shown(place.code).await
            };
            if let Err(error) = reopen.await {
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
