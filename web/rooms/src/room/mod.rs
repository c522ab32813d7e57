//! One room as a state machine: input and the time go in, and the state says what should be so. It
//! reads no clock, draws no random number and does no I/O.
//!
//! Every `now` is the time since one origin of the caller's choosing. After any input, save
//! [`RoomState::saved`] before showing anybody anything, and then make the coordinator's games match
//! [`RoomState::orders`]. A room that starts again from what it saved does just the same.

mod admission;
mod dealing;
mod member;
mod options;
mod ownership;
mod progress;
mod requests;
mod view;

use std::{
    collections::{BTreeMap, VecDeque},
    fmt,
    time::Duration,
};

use broadside_proto::{
    FleetName, GameCode,
    chain::{Hash, sha256},
    v1::{self, RoomNoticeKind, room_event::Event},
};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use self::{
    admission::WishToReturn,
    dealing::UnclosedGame,
    member::{Member, MemberId},
    options::NextGame,
};
pub use self::{
    dealing::HeldBy,
    member::TokenHash,
    progress::GameEnd,
    requests::OneOffAction,
    view::{GameOrders, OrderedSeat},
};
use crate::{RoomLimits, RoomRefusal, limits::CHAT_KEPT};

/// A room that all its members have left expires after this, so that a slip of the finger can be undone.
const EMPTY_ROOM: Duration = Duration::from_secs(10 * 60);

/// All of a room that outlives its process.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedRoom {
    #[serde(with = "As::<DisplayFromStr>")]
    code: GameCode,
    /// The codes of its games and their seats' tokens derive from this.
    #[serde(with = "hex")]
    secret: Hash,
    /// The last number given to a member, a place in the queue, a line of chat or a secret.
    counter: u32,
    /// In the order of their arrival.
    members: Vec<Member>,
    owner: Option<MemberId>,
    removed: VecDeque<TokenHash>,
    /// Whoever enters with one of these is muted again.
    #[serde(default)]
    left_muted: VecDeque<TokenHash>,
    locked: bool,
    next_game: NextGame,
    /// Oldest first.
    unclosed: Vec<UnclosedGame>,
    finished: VecDeque<v1::FinishedGame>,
    /// The code at which a node that knows no rooms looks for a rematch of the last game, until it is used.
    #[serde(default, with = "As::<Option<DisplayFromStr>>")]
    rematch: Option<GameCode>,
    chat: VecDeque<v1::RoomEvent>,
}

/// A room.
#[derive(Debug)]
pub struct RoomState {
    saved: SavedRoom,
    limits: RoomLimits,
    /// How many visits each token has. Those without one count under `None`.
    visits: BTreeMap<Option<TokenHash>, u32>,
    returns: Vec<WishToReturn>,
    /// The tokens whose visits must end, and why.
    dismissed: Vec<(TokenHash, RoomRefusal)>,
    /// Since when no member with a token has been online.
    deserted_since: Option<Duration>,
    now: Duration,
}

impl RoomState {
    /// An empty room. The first to enter it owns it.
    pub fn new(code: GameCode, secret: Hash, limits: RoomLimits, now: Duration) -> Self {
        let saved = SavedRoom {
            code,
            secret,
            counter: 0,
            members: Vec::new(),
            owner: None,
            removed: VecDeque::new(),
            left_muted: VecDeque::new(),
            locked: false,
            next_game: NextGame::default(),
            unclosed: Vec::new(),
            finished: VecDeque::new(),
            rematch: None,
            chat: VecDeque::new(),
        };
        Self::restore(saved, limits, now)
    }

    /// Everybody is offline, and every deadline starts afresh.
    pub fn restore(mut saved: SavedRoom, limits: RoomLimits, now: Duration) -> Self {
        for member in &mut saved.members {
            member.set_online(member.is_bot(), now);
        }
        let (visits, returns, dismissed) = Default::default();
        Self { saved, limits, visits, returns, dismissed, deserted_since: Some(now), now }
    }

    /// What must be on disk before anybody is shown the room.
    pub fn saved(&self) -> &SavedRoom {
        &self.saved
    }

    /// The room's code.
    pub fn code(&self) -> GameCode {
        self.saved.code
    }

    /// When `tick` next has something to do, unless other input comes first.
    pub fn next_deadline(&self) -> Option<Duration> {
        let absences = self.absences().map(|(_, deadline)| deadline);
        let lending = self.lending_starts().filter(|&start| start > self.now);
        absences.chain(lending).chain(self.expiry()).min()
    }

    /// Enforces every deadline up to `now`.
    pub fn tick(&mut self, now: Duration) {
        self.now = now;
        self.settle();
    }

    /// Whether nobody has come for so long that the room should be closed.
    pub fn has_expired(&self) -> bool {
        self.expiry().is_some_and(|expiry| expiry <= self.now)
    }

    /// The tokens whose visits must end, since the last call.
    pub fn take_dismissed(&mut self) -> Vec<(TokenHash, RoomRefusal)> {
        std::mem::take(&mut self.dismissed)
    }

    fn expiry(&self) -> Option<Duration> {
        let is_empty = self.saved.members.iter().all(Member::is_bot);
        let idle = if is_empty { EMPTY_ROOM.min(self.limits.idle) } else { self.limits.idle };
        self.deserted_since?.checked_add(idle)
    }

    /// Draws the consequences of whatever has just changed.
    fn settle(&mut self) {
        let now = self.now;
        for member in self.saved.members.iter_mut().filter(|member| member.token.is_some()) {
            member.set_online(self.visits.contains_key(&member.token), now);
        }
        let is_attended = self.saved.members.iter().any(|member| !member.is_bot() && member.is_online());
        self.deserted_since = if is_attended { None } else { self.deserted_since.or(Some(now)) };
        self.forget_stale_returns();
        self.find_an_heir();
        self.drop_the_absent();
        self.fill_open_seats();
    }

    fn next_number(&mut self) -> u32 {
        self.saved.counter += 1;
        self.saved.counter
    }

    /// Bytes that nobody can guess without the room's secret.
    fn next_secret(&mut self) -> Hash {
        let number = self.next_number();
        sha256(&[b"broadside/1 room", &self.saved.secret, &number.to_be_bytes()])
    }

    fn member(&self, id: MemberId) -> Option<&Member> {
        self.saved.members.iter().find(|member| member.id == id)
    }

    fn member_mut(&mut self, id: MemberId) -> Result<&mut Member, RoomRefusal> {
        self.saved.members.iter_mut().find(|member| member.id == id).ok_or(RoomRefusal::NoSuchMember)
    }

    fn holder_of(&self, token: Option<TokenHash>) -> Option<&Member> {
        self.saved.members.iter().find(|member| token.is_some() && member.token == token)
    }

    fn named(&self, name: &FleetName) -> Option<&Member> {
        self.saved.members.iter().find(|member| member.name.looks_like(name))
    }

    fn announce(&mut self, kind: RoomNoticeKind, name: impl ToString) {
        let (kind, name) = (kind.into(), name.to_string());
        self.add_to_chat(|number| Event::RoomNotice(v1::RoomNotice { kind, name, number }));
    }

    fn add_to_chat(&mut self, line: impl FnOnce(u32) -> Event) {
        let line = line(self.next_number());
        push_bounded(&mut self.saved.chat, line.into(), CHAT_KEPT);
    }
}

/// Gives the oldest item, if it had to go.
fn push_bounded<T>(queue: &mut VecDeque<T>, item: T, most: usize) -> Option<T> {
    queue.push_back(item);
    if queue.len() > most { queue.pop_front() } else { None }
}

impl fmt::Debug for SavedRoom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SavedRoom").field("code", &self.code).finish_non_exhaustive()
    }
}
