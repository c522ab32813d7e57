//! One room as a state machine: input and the time go in, and the state says what should be so. It
//! reads no clock, draws no random number and does no I/O.
//!
//! Every `now` is the time since one origin of the caller's choosing. After any input, save
//! [`RoomState::saved`] before showing anybody anything, and then make the coordinator's games match
//! [`RoomState::orders`]. A room that starts again from what it saved does just the same.

mod admission;
mod arrangements;
mod auto;
mod dealing;
mod first_game;
mod game;
mod member;
mod options;
mod ownership;
mod place;
mod progress;
mod requests;
mod results;
mod tables;
mod unseating;
mod view;

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    fmt,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use broadside_proto::{
    FleetName, GameCode,
    chain::{Hash, sha256},
    v1::{self, RoomNoticeKind, room_event::Event},
};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

pub(crate) use self::results::season_of;
use self::{
    arrangements::Arrangements,
    auto::LeftOver,
    game::{GameStage, UnclosedGame},
    member::{Member, MemberId},
    options::NextGame,
    ownership::LendingNews,
    place::WishToReturn,
};
pub use self::{
    first_game::FirstGame,
    game::HeldBy,
    member::TokenHash,
    place::LinkSecret,
    progress::GameEnd,
    requests::OneOffAction,
    results::NewHistory,
    view::{GameOrders, OrderedSeat, PrivateView},
};
use crate::{RoomLimits, RoomRefusal, limits::CHAT_KEPT};

/// A room that all its members have left before any game expires after this, so that a slip of the finger can be undone.
const EMPTY_ROOM: Duration = Duration::from_secs(10 * 60);

/// All of a room that outlives its process.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedRoom {
    #[serde(with = "As::<DisplayFromStr>")]
    code: GameCode,
    /// 0 in a room that was saved when the usual grace period was 45 s, and 1 in one that had no seasons.
    #[serde(default)]
    revision: u32,
    /// The last number given to a member, a place in the queue, a line of chat or a secret.
    counter: u32,
    /// In the order of their arrival.
    members: Vec<Member>,
    /// Those who have left or were removed, for their results. One who has left still has their token here.
    #[serde(default)]
    former: Vec<Member>,
    owner: Option<MemberId>,
    /// While the owner is offline or has left: the counter when they went.
    #[serde(default)]
    owner_went_at: Option<u32>,
    /// The token of an owner who has left. It has the room again by entering, until there is an heir.
    #[serde(default)]
    last_owner: Option<TokenHash>,
    /// Its hello opens this room again, and no other.
    #[serde(default)]
    opened_by: Option<TokenHash>,
    removed: VecDeque<TokenHash>,
    /// Whoever enters with one of these is muted again.
    #[serde(default)]
    left_muted: VecDeque<TokenHash>,
    locked: bool,
    next_game: NextGame,
    #[serde(default)]
    arrangements: Arrangements,
    /// The seasons that are closed.
    #[serde(default)]
    past_seasons: u32,
    /// The date of tonight's last game, or 0.
    #[serde(default)]
    last_played: u32,
    /// Oldest first.
    unclosed: Vec<UnclosedGame>,
    /// Those that the room shows. The store has them all.
    finished: VecDeque<v1::FinishedGame>,
    chat: VecDeque<v1::RoomEvent>,
}

/// A room.
pub struct RoomState {
    saved: SavedRoom,
    /// The codes of new games and their seats' tokens derive from this. It is not saved, so that a room that is
    /// restored from a backup repeats none.
    secret: Hash,
    limits: RoomLimits,
    /// How many visits each token has. Those without one count under `None`.
    visits: BTreeMap<Option<TokenHash>, u32>,
    returns: Vec<WishToReturn>,
    /// The visitors who have lost their place to another token.
    displaced: BTreeSet<TokenHash>,
    /// The latest games that have counted, whose kept seats can still show their end.
    ended: VecDeque<UnclosedGame>,
    lending_news: LendingNews,
    /// The tokens whose visits must end, and why.
    dismissed: Vec<(TokenHash, RoomRefusal)>,
    /// Since when no member with a token has been online.
    deserted_since: Option<Duration>,
    /// What has yet to be stored beside the room.
    new_history: Vec<NewHistory>,
    /// How often two members have sat at one table, the lower id first. It begins anew when the room is loaded.
    meetings: BTreeMap<[MemberId; 2], u32>,
    /// When the room last dealt by itself.
    dealt_at: Duration,
    left_over: Option<LeftOver>,
    /// When all its tables so far would have been made, at the highest rate.
    deals_until: Duration,
    now: Duration,
    /// In seconds since 1970.
    date: u32,
}

/// What a deserted room has to lose, which decides how long it is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoomUse {
    /// All its members have left before any game.
    Empty = 0,
    Unplayed = 1,
    Played = 2,
}

impl SavedRoom {
    pub(crate) fn code(&self) -> GameCode {
        self.code
    }
}

impl RoomUse {
    pub(crate) const ALL: [Self; 3] = [Self::Empty, Self::Unplayed, Self::Played];

    pub(crate) fn kept_for(self, limits: RoomLimits) -> Duration {
        match self {
            Self::Empty => EMPTY_ROOM.min(limits.idle),
            Self::Unplayed => limits.idle,
            Self::Played => limits.idle_after_a_game.max(limits.idle),
        }
    }
}

/// In seconds since 1970.
fn date_of(time: SystemTime) -> u32 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs().try_into().unwrap_or(u32::MAX)
}

impl RoomState {
    /// An empty room. The first to enter it owns it.
    pub fn new(code: GameCode, secret: Hash, limits: RoomLimits, now: Duration) -> Self {
        let saved = SavedRoom {
            code,
            revision: 0,
            counter: 0,
            members: Vec::new(),
            former: Vec::new(),
            owner: None,
            owner_went_at: None,
            last_owner: None,
            opened_by: None,
            removed: VecDeque::new(),
            left_muted: VecDeque::new(),
            locked: false,
            next_game: NextGame::default(),
            arrangements: Arrangements::default(),
            past_seasons: 0,
            last_played: 0,
            unclosed: Vec::new(),
            finished: VecDeque::new(),
            chat: VecDeque::new(),
        };
        Self::restore(saved, secret, limits, now)
    }

    /// Everybody is offline, and every deadline starts afresh. The secret must be a new one.
    pub fn restore(mut saved: SavedRoom, secret: Hash, limits: RoomLimits, now: Duration) -> Self {
        for member in &mut saved.members {
            member.set_online(member.is_bot(), now);
        }
        saved.unclosed.iter_mut().for_each(|game| game.since = now);
        // A room that was saved without `taken_by` gave each seat to its member's token.
        for entrant in saved.unclosed.iter_mut().flat_map(|game| &mut game.entrants) {
            let member = saved.members.iter().find(|member| member.id == entrant.member);
            entrant.taken_by = entrant.taken_by.or(member.and_then(|member| member.token));
        }
        let revision = std::mem::replace(&mut saved.revision, 2);
        if revision == 0 {
            saved.next_game.lengthen_the_old_grace();
        }
        saved.owner_went_at.get_or_insert(saved.counter);
        let (visits, returns, displaced, ended, lending_news, dismissed) = Default::default();
        let deserted_since = Some(now);
        let mut room = Self {
            saved,
            secret,
            limits,
            visits,
            returns,
            displaced,
            ended,
            lending_news,
            dismissed,
            deserted_since,
            new_history: Vec::new(),
            meetings: BTreeMap::new(),
            dealt_at: now,
            left_over: None,
            deals_until: now,
            now,
            date: 0,
        };
        if revision < 2 {
            room.begin_the_first_season();
        }
        room
    }

    /// Says what day and time it is, before an input. Only tonight's standings and the results go by it.
    pub fn note_date(&mut self, date: SystemTime) {
        self.date = date_of(date);
        self.end_a_night_that_is_over();
    }

    /// What must be on disk before anybody is shown the room.
    pub fn saved(&self) -> &SavedRoom {
        &self.saved
    }

    pub(crate) fn opened_by(&self) -> Option<TokenHash> {
        self.saved.opened_by
    }

    /// The room's code.
    pub fn code(&self) -> GameCode {
        self.saved.code
    }

    /// When `tick` next has something to do, unless other input comes first.
    pub fn next_deadline(&self) -> Option<Duration> {
        let absences = self.absences().map(|(_, deadline)| deadline);
        absences
            .chain(self.lending_deadlines())
            .chain(self.next_deal())
            .chain(self.abandonment())
            .chain(self.expiry())
            .min()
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

    /// Whether two who are not the server's bots have played here, or are at its tables.
    pub fn has_had_company(&self) -> bool {
        let everybody = self.saved.members.iter().chain(&self.saved.former);
        let entrants = self.tables().flat_map(|game| &game.entrants);
        everybody.filter(|member| !member.is_bot() && member.tally.games > 0).count() >= 2
            || entrants.filter(|entrant| !matches!(entrant.held_by, HeldBy::Bot(_))).count() >= 2
    }

    /// The tokens whose visits must end, since the last call.
    pub fn take_dismissed(&mut self) -> Vec<(TokenHash, RoomRefusal)> {
        std::mem::take(&mut self.dismissed)
    }

    /// The bots wait for a lone player for ever, which on a site would hold their seats and the room.
    fn abandonment(&self) -> Option<Duration> {
        self.tables().next().filter(|_| self.limits.anybody_opens)?;
        self.deserted_since?.checked_add(self.limits.idle)
    }

    pub(crate) fn usage(&self) -> RoomUse {
        match self.saved.members.iter().all(Member::is_bot) {
            _ if self.has_had_a_game() => RoomUse::Played,
            true => RoomUse::Empty,
            false => RoomUse::Unplayed,
        }
    }

    /// Some member other than the server's bots is online.
    pub(crate) fn is_attended(&self) -> bool {
        self.deserted_since.is_none()
    }

    /// Whether closing it would end no game between people, and lose no result of one.
    pub(crate) fn has_nothing_to_lose(&self) -> bool {
        let is_closing = self.saved.unclosed.iter().any(|game| game.stage == GameStage::Closing);
        !is_closing && !self.has_had_company()
    }

    /// It has a game that has not closed, and so needs its task.
    pub(crate) fn is_busy(&self) -> bool {
        !self.saved.unclosed.is_empty()
    }

    fn expiry(&self) -> Option<Duration> {
        self.deserted_since?.checked_add(self.usage().kept_for(self.limits))
    }

    /// Draws the consequences of whatever has just changed.
    fn settle(&mut self) {
        let now = self.now;
        for member in self.saved.members.iter_mut().filter(|member| member.token.is_some()) {
            member.set_online(self.visits.contains_key(&member.token), now);
        }
        let is_attended = self.saved.members.iter().any(|member| !member.is_bot() && member.is_online());
        self.deserted_since = if is_attended { None } else { self.deserted_since.or(Some(now)) };
        if self.abandonment().is_some_and(|deadline| deadline <= now) {
            self.call_off(|_| true);
        }
        self.settle_ownership();
        self.forget_stale_returns();
        self.drop_the_absent();
        self.fill_open_seats();
        self.play_on_in_private();
        self.dismiss_the_displaced();
    }

    fn next_number(&mut self) -> u32 {
        self.saved.counter += 1;
        self.saved.counter
    }

    /// Bytes that nobody can guess without the room's secret.
    fn next_secret(&mut self) -> Hash {
        let number = self.next_number();
        sha256(&[b"broadside/1 room", &self.secret, &number.to_be_bytes()])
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
        self.announce_with(kind, name.to_string(), String::new());
    }

    fn announce_with(&mut self, kind: RoomNoticeKind, name: String, other: String) {
        let kind = kind.into();
        self.add_to_chat(|number| Event::RoomNotice(v1::RoomNotice { kind, name, number, other }));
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

impl fmt::Debug for RoomState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.saved.fmt(f)
    }
}

impl fmt::Debug for SavedRoom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SavedRoom").field("code", &self.code).finish_non_exhaustive()
    }
}
