//! A host's coordinator stays after the game until every friend has had the end of it.

use std::{sync::Arc, time::Duration};

use broadside_coordinator::{Follower, Games};
use broadside_proto::v1::{self, MemberKind, room_event::Event};
use broadside_rooms::Visit;
use parking_lot::Mutex;
use tokio::time::{Instant, sleep};
use tokio_util::task::AbortOnDropHandle;

use super::Hosting;
use crate::Place;

/// A link that breaks looks like a friend who has hung up, until their node has dialled again.
const REDIAL: Duration = Duration::from_secs(1);
/// Friends on working links have heard the end by then, and nobody is told of so short a wait.
const USUAL_WAIT: Duration = Duration::from_secs(2);
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// The farewell from a room. It follows each of the user's games from before its close, so that the
/// coordinator knows who was there for that.
#[derive(Debug)]
pub struct Farewell {
    latest: Arc<Mutex<Option<HostedGameEnd>>>,
    _following: Option<AbortOnDropHandle<()>>,
}

#[derive(Debug)]
struct HostedGameEnd {
    code: String,
    follower: Follower,
    room: v1::Room,
    /// The members who have been online since the room counted it.
    told: Vec<String>,
}

impl Farewell {
    /// Before the user's game has ended.
    pub async fn prepare(hosting: &Hosting, place: &Place) -> Self {
        let (visit, latest) = (hosting.look_on(place.code).await, Arc::default());
        let games = hosting.own.server.coordinator.games();
        let following = visit.map(|visit| follow(visit, games, place.name.to_string(), Arc::clone(&latest)));
        Self { latest, _following: following.map(tokio::spawn).map(AbortOnDropHandle::new) }
    }

    /// Completes when every friend has heard the end of the user's latest game, or its grace
    /// period has passed. It does not wait for a game that has not ended.
    pub async fn wait(&self) {
        let settings = self.latest.lock().as_ref().and_then(|game| game.follower.game().settings);
        let grace = Duration::from_secs(settings.unwrap_or_default().grace_seconds.into());
        let untold = || {
            self.latest
                .lock()
                .as_ref()
                .filter(|game| game.has_ended())
                .map_or_else(Vec::new, HostedGameEnd::untold)
        };
        linger(grace, untold).await;
    }
}

async fn follow(mut visit: Visit, games: Games, user: String, latest: Arc<Mutex<Option<HostedGameEnd>>>) {
    while let Some(told) = visit.next().await {
        let Some(Event::Room(room)) = told.event else { continue };
        let Some(code) = latest_game(&room, &user) else { continue };
        let is_new = latest.lock().as_ref().is_none_or(|game| game.code != code);
        if is_new
            && let Ok(game) = code.parse()
            && let Ok(follower) = games.follow(game).await
        {
            *latest.lock() =
                Some(HostedGameEnd { code, follower, room: v1::Room::default(), told: Vec::new() });
        }
        if let Some(game) = &mut *latest.lock() {
            game.see(*room);
        }
    }
}

impl HostedGameEnd {
    fn see(&mut self, room: v1::Room) {
        if room.finished.iter().any(|game| game.game == self.code) {
            // A member who hangs up on reading the end may be gone before the room has counted it.
            let just_before = Some(&self.room).filter(|before| before.games < room.games);
            let members = just_before.into_iter().chain([&room]).flat_map(|room| &room.members);
            self.told.extend(members.filter(|member| member.online).map(|member| member.name.clone()));
            self.told.sort();
            self.told.dedup();
        }
        self.room = room;
    }

    fn has_ended(&self) -> bool {
        let game = self.follower.game();
        let was_played = self.room.closing.iter().any(|game| game.game == self.code)
            || self.room.finished.iter().any(|game| game.game == self.code)
            || self.room.tables.iter().any(|game| game.game == self.code && game.phase() != v1::Phase::Lobby);
        was_played && game.phase() == v1::Phase::Closed
    }

    /// The friends whose node may not have the end, and the guests who have had no page.
    fn untold(&self) -> Vec<String> {
        let game = self.follower.game();
        let unconfirmed = game.status.unwrap_or_default().waiting_for;
        let is_untold = |fleet: &String| match self.room.members.iter().find(|one| one.name == *fleet) {
            Some(member) if member.kind() == MemberKind::Bot => false,
            Some(member) if member.kept => !self.told.contains(fleet),
            Some(_) => unconfirmed.contains(fleet),
            None => false,
        };
        game.seats.into_iter().map(|seat| seat.fleet).filter(is_untold).collect()
    }
}

/// The code of the room's latest game in which this fleet has a seat.
fn latest_game(room: &v1::Room, fleet: &str) -> Option<String> {
    let mut unclosed = room.tables.iter().chain(room.closing.iter().rev());
    let unclosed = unclosed.find(|game| game.seats.iter().any(|seat| seat.fleet == fleet));
    let finished = room.finished.iter().rfind(|game| game.standings.iter().any(|one| one.fleet == fleet));
    unclosed.map(|game| &game.game).or(finished.map(|game| &game.game)).cloned()
}

async fn linger(grace: Duration, untold: impl Fn() -> Vec<String>) {
    let start = Instant::now();
    let (mut last_awaited, mut has_warned) = (start, false);
    while last_awaited.elapsed() < REDIAL && start.elapsed() < grace + REDIAL {
        sleep(BETWEEN_LOOKS).await;
        let names = untold().join(", ");
        if names.is_empty() {
            continue;
        }
        last_awaited = Instant::now();
        if start.elapsed() > USUAL_WAIT && !std::mem::replace(&mut has_warned, true) {
            let seconds = grace.as_secs();
            tracing::warn!(
                "waiting up to {seconds} s for {names} to see how the game ended; Ctrl-C stops now"
            );
        }
    }
}
