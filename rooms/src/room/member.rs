//! A member of a room: a secret token, never a name.

use std::{collections::VecDeque, fmt, time::Duration};

use broadside_bots::Level;
use broadside_proto::{
    FleetName,
    chain::{Hash, sha256},
};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use super::{
    place::{EarlierHolder, UnusedLink},
    results::MemberTally,
};
use crate::{RoomRefusal, limits::TOKEN_BYTES};

/// Only this is kept of a token, so that a copy of the store gives nobody a place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TokenHash(#[serde(with = "hex")] pub(crate) Hash);

impl TokenHash {
    /// `None` for the empty token of one who only looks on.
    pub fn of(token: &str) -> Result<Option<Self>, RoomRefusal> {
        match token.len() {
            0 => Ok(None),
            length if TOKEN_BYTES.contains(&length) => {
                Ok(Some(Self(sha256(&[b"broadside/1 member", token.as_bytes()]))))
            }
            _ => Err(RoomRefusal::bad_request(format_args!(
                "a token has {} to {} characters",
                TOKEN_BYTES.start(),
                TOKEN_BYTES.end()
            ))),
        }
    }
}

impl fmt::Debug for TokenHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("TokenHash(..)")
    }
}

/// Never used twice in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct MemberId(pub(crate) u32);

/// Who or what a member is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum MemberRole {
    Person,
    Program,
    Screen,
    Bot(#[serde(with = "As::<DisplayFromStr>")] Level),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Member {
    pub(super) id: MemberId,
    #[serde(with = "As::<DisplayFromStr>")]
    pub(super) name: FleetName,
    pub(super) role: MemberRole,
    /// A bot has none. Nor has a bare seat at an open game.
    pub(super) token: Option<TokenHash>,
    /// Those that had the place before an approval, oldest first. Each can take it back from all later ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) earlier_holders: Vec<EarlierHolder>,
    /// The room's counter at the approval that `token` has the place by, or 0.
    #[serde(default)]
    pub(super) let_in_at: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) links: Vec<UnusedLink>,
    #[serde(default)]
    pub(super) links_used: u32,
    /// The ids of the latest requests that took effect.
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    pub(super) answered: VecDeque<u32>,
    pub(super) kept: bool,
    pub(super) always_ready: bool,
    /// The member's place in the queue for the next game.
    pub(super) ready: Option<u32>,
    pub(super) muted: bool,
    pub(super) tally: MemberTally,
    /// The room has stopped dealing them, since they placed no fleet. A program is dealt again once it has entered anew.
    #[serde(default)]
    pub(super) is_benched: bool,
    /// Of a former member: they were offline when a full room needed the place, and have one again by entering.
    #[serde(default)]
    pub(super) made_way: bool,
    #[serde(skip)]
    pub(super) offline_since: Option<Duration>,
    /// How often a game was to be made again for this member's lost seat, since the owner last started one.
    #[serde(skip)]
    pub(super) seats_lost: u32,
    /// When all that they have said would be over, if each line took `TALK_INTERVAL`.
    #[serde(skip)]
    pub(super) talks_until: Duration,
}

impl Member {
    pub(super) fn new(id: MemberId, name: FleetName, role: MemberRole) -> Self {
        Self {
            id,
            name,
            role,
            token: None,
            earlier_holders: Vec::new(),
            let_in_at: 0,
            links: Vec::new(),
            links_used: 0,
            answered: VecDeque::new(),
            kept: false,
            always_ready: false,
            ready: None,
            muted: false,
            tally: MemberTally::of(id),
            made_way: false,
            is_benched: false,
            offline_since: None,
            seats_lost: 0,
            talks_until: Duration::ZERO,
        }
    }

    pub(super) fn is_online(&self) -> bool {
        self.offline_since.is_none()
    }

    pub(super) fn is_bot(&self) -> bool {
        matches!(self.role, MemberRole::Bot(_))
    }

    pub(super) fn can_own(&self) -> bool {
        self.role == MemberRole::Person && self.token.is_some()
    }

    pub(super) fn set_online(&mut self, online: bool, now: Duration) {
        self.offline_since = if online { None } else { self.offline_since.or(Some(now)) };
    }
}
