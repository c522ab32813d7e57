//! A visit to a room, which is begun again whenever its link breaks.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use broadside_node::{Address, ErrorKind, NodeError, link::RoomLink};
use broadside_proto::v1::{self, RoomHello, room_event::Event, room_request::Request};
use tokio::time::sleep;

const FIRST_BACKOFF: Duration = Duration::from_millis(50);
const LONGEST_BACKOFF: Duration = Duration::from_millis(1000);
/// The visits of a member whose links died in silence count until the server notices.
const PASSING_REFUSALS: [&str; 2] = ["tooManyTabs", "roomUnavailable"];
/// After these, the member's token is of no more use.
const FINAL_REFUSALS: [&str; 5] = [LEFT_ROOM, NO_SUCH_ROOM, "roomClosed", "placeTaken", NOT_MEMBER];

pub(crate) const LEFT_ROOM: &str = "leftRoom";
pub(crate) const NO_SUCH_ROOM: &str = "noSuchRoom";
pub(crate) const NOT_MEMBER: &str = "notMember";

/// All that it takes to begin a visit.
#[derive(Debug)]
pub(crate) struct RoomVisitor {
    address: Address,
    data: Option<PathBuf>,
    pub(crate) hello: RoomHello,
}

/// How every visit begins.
pub(crate) struct Greeting {
    pub(crate) link: RoomLink,
    pub(crate) you: v1::You,
    pub(crate) room: v1::Room,
}

impl RoomVisitor {
    pub(crate) fn new(address: &Address, data: Option<&Path>, hello: RoomHello) -> Self {
        Self { address: address.clone(), data: data.map(Path::to_owned), hello }
    }

    pub(crate) async fn visit_once(&self) -> Result<Greeting, NodeError> {
        let mut link = RoomLink::dial(&self.address, self.data.as_deref()).await?;
        link.send(Request::Hello(self.hello.clone()));
        let mut you = v1::You::default();
        loop {
            match self.receive(&mut link).await? {
                Event::You(told) => you = told,
                Event::Room(room) => return Ok(Greeting { link, you, room: *room }),
                _ => {}
            }
        }
    }

    /// Tries for ever, unless an error is there to stay. `cause` is what ended the last attempt.
    pub(crate) async fn visit_again(&self, mut cause: NodeError) -> Result<Greeting, NodeError> {
        if may_pass(&cause) {
            tracing::warn!("the room does not answer, and is dialled again: {cause}");
        }
        let mut backoff = FIRST_BACKOFF;
        while may_pass(&cause) {
            // Jitter keeps a site's members from coming back in step.
            sleep(backoff.mul_f64(rand::random_range(0.5..1.0))).await;
            backoff = (backoff * 2).min(LONGEST_BACKOFF);
            match self.visit_once().await {
                Ok(greeting) => return Ok(greeting),
                Err(error) => cause = error,
            }
        }
        Err(cause)
    }

    /// The next event, in which a room always has a link. To be turned away is an error. Cancel-safe.
    pub(crate) async fn receive(&self, link: &mut RoomLink) -> Result<Event, NodeError> {
        match link.receive().await? {
            Event::TurnedAway(why) => {
                Err(NodeError::new(ErrorKind::Removed, why.reason).with_code(&why.code))
            }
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

fn may_pass(error: &NodeError) -> bool {
    matches!(error.kind(), ErrorKind::Unreachable | ErrorKind::Limit)
        || PASSING_REFUSALS.contains(&error.code())
}

pub(crate) fn ends_membership(error: &NodeError) -> bool {
    FINAL_REFUSALS.contains(&error.code())
}

/// The room itself has said no, as opposed to a link that failed.
pub(crate) fn is_refusal(error: &NodeError) -> bool {
    error.kind() == ErrorKind::Removed
}
