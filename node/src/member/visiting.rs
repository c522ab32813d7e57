//! A visit to a room, which is begun again whenever its link breaks.

use std::{
    fmt,
    path::{Path, PathBuf},
    time::Duration,
};

use crate::{Address, ErrorKind, Node, NodeError, link::RoomLink};
use broadside_proto::{
    GameCode,
    v1::{self, RoomHello, room_event::Event, room_request::Request},
};
use tokio::time::sleep;

const FIRST_BACKOFF: Duration = Duration::from_millis(50);
const LONGEST_BACKOFF: Duration = Duration::from_millis(1000);
/// The visits of a member whose links died in silence count until the server notices.
const PASSING_REFUSALS: [&str; 2] = ["tooManyTabs", "roomUnavailable"];
/// A repair of the site may bring the room back. The last two are what dialling its code meanwhile can lead to.
const MISSING_ROOM: [&str; 5] = [NO_SUCH_ROOM, "roomDamaged", "cannotSave", "tooManyGuesses", "tooFast"];
/// Each look for a missing room counts against the address, as a guess does.
const FIRST_PAUSE: Duration = Duration::from_secs(5);
const LONGEST_PAUSE: Duration = Duration::from_secs(40);
/// About an hour's worth.
const LOOKS: u32 = 120;

pub(super) const LEFT_ROOM: &str = "leftRoom";
pub(super) const NO_SUCH_ROOM: &str = "noSuchRoom";
pub(super) const NOT_MEMBER: &str = "notMember";
pub(super) const PLACE_TAKEN: &str = "placeTaken";
pub(super) const REMOVED: &str = "removedFromRoom";
pub(super) const ROOM_CLOSED: &str = "roomClosed";

/// All that it takes to begin a visit.
#[derive(Clone, Debug)]
pub(super) struct RoomVisitor {
    address: Address,
    data: Option<PathBuf>,
    pub(super) hello: RoomHello,
}

/// How every visit begins.
pub(super) struct Greeting {
    pub(super) link: RoomLink,
    pub(super) you: v1::You,
    pub(super) room: v1::Room,
}

impl Greeting {
    pub(super) fn has_place(&self) -> bool {
        self.you.member > 0 && !self.you.displaced
    }
}

impl RoomVisitor {
    pub(super) fn new(address: &Address, data: Option<&Path>, hello: RoomHello) -> Self {
        Self { address: address.clone(), data: data.map(Path::to_owned), hello }
    }

    pub(super) async fn dial(&self) -> Result<RoomLink, NodeError> {
        let mut link = RoomLink::dial(&self.address, self.data.as_deref()).await?;
        link.send(Request::Hello(RoomHello { changes: true, ..self.hello.clone() }));
        Ok(link)
    }

    /// A spectator of one of the room's games.
    pub(super) async fn watch(&self, game: GameCode) -> Result<Node, NodeError> {
        Node::watch(self.address.clone(), game, self.data.as_deref()).await
    }

    pub(super) async fn visit_once(&self) -> Result<Greeting, NodeError> {
        let mut link = self.dial().await?;
        let mut you = v1::You::default();
        loop {
            match self.receive(&mut link).await? {
                Event::You(told) => you = told,
                Event::Room(room) => return Ok(Greeting { link, you, room: *room }),
                _ => {}
            }
        }
    }

    /// One who `is_known` there waits for a server that is down, as a saved seat does.
    pub(super) async fn visit(&self, is_known: bool) -> Result<Greeting, NodeError> {
        match self.visit_once().await {
            Err(cause) if is_known => self.visit_again(cause).await,
            greeted => greeted,
        }
    }

    /// Looks now and then for a room that [is missing](is_missing).
    pub(super) async fn await_repair(&self) -> Result<Greeting, NodeError> {
        let (mut pause, mut looks) = (FIRST_PAUSE, 0);
        loop {
            sleep(with_jitter(pause)).await;
            (pause, looks) = ((pause * 2).min(LONGEST_PAUSE), looks + 1);
            match self.visit(true).await {
                Err(error) if is_missing(&error) && looks < LOOKS => {}
                greeted => return greeted,
            }
        }
    }

    /// Tries for ever, unless an error is there to stay. `cause` is what ended the last attempt.
    pub(super) async fn visit_again(&self, mut cause: NodeError) -> Result<Greeting, NodeError> {
        if may_pass(&cause) {
            tracing::warn!("the room does not answer, and is dialled again: {cause}");
        }
        let mut backoff = FIRST_BACKOFF;
        while may_pass(&cause) {
            sleep(with_jitter(backoff)).await;
            backoff = (backoff * 2).min(LONGEST_BACKOFF);
            match self.visit_once().await {
                Ok(greeting) => return Ok(greeting),
                Err(error) => cause = error,
            }
        }
        Err(cause)
    }

    /// The next event, in which a room always has a link. To be turned away is an error. Cancel-safe.
    pub(super) async fn receive(&self, link: &mut RoomLink) -> Result<Event, NodeError> {
        match link.receive().await? {
            Event::TurnedAway(why) => Err(why.into()),
            Event::Room(mut room) if room.link.is_empty() => {
                room.link = self.link_to(&room.code);
                Ok(Event::Room(room))
            }
            event => Ok(event),
        }
    }

    fn link_to(&self, room: &str) -> String {
        match (self.address.site_url(), self.address.fingerprint()) {
            (Some(site), _) => format!("{site}/r/{room}"),
            (None, Some(fingerprint)) => format!("{}/{room}/{fingerprint}", self.address),
            (None, None) => format!("{}/{room}", self.address),
        }
    }
}

/// It keeps a site's members from coming back in step.
fn with_jitter(pause: Duration) -> Duration {
    pause.mul_f64(rand::random_range(0.5..1.0))
}

fn may_pass(error: &NodeError) -> bool {
    matches!(error.kind(), ErrorKind::Unreachable | ErrorKind::Limit)
        || PASSING_REFUSALS.contains(&error.code())
}

pub(super) fn is_missing(error: &NodeError) -> bool {
    MISSING_ROOM.contains(&error.code())
}

pub(super) fn refusal(code: &str, reason: impl fmt::Display) -> NodeError {
    NodeError::new(ErrorKind::Removed, reason).with_code(code)
}

/// The room itself has said no, as opposed to a link that failed.
pub(super) fn is_refusal(error: &NodeError) -> bool {
    error.kind() == ErrorKind::Removed
}
