//! The bounds on rooms.

use std::{ops::RangeInclusive, time::Duration};

/// Counted as a reader sees them.
pub(crate) const CHAT_CHARACTERS: usize = 200;
/// On average, in a line of chat or a title.
pub(crate) const BYTES_A_CHARACTER: usize = 10;
/// The chat lines and notices that a new visit hears.
pub(crate) const CHAT_KEPT: usize = 30;
/// A member may send so many lines and reactions at once, and then one in each interval.
pub(crate) const TALK_AT_ONCE: u32 = 8;
pub(crate) const TALK_INTERVAL: Duration = Duration::from_secs(1);
pub(crate) const TITLE_CHARACTERS: usize = 60;
/// The latest games that the room shows, besides each member's latest.
pub(crate) const FINISHED_SHOWN: usize = 10;
/// The latest games whose transcripts are kept.
pub(crate) const REPLAYS_KEPT: u32 = 200;
/// The latest games whose results are kept. Older ones still count in every standing.
pub(crate) const RESULTS_KEPT: u32 = 200_000;
pub(crate) const HISTORY_PAGE: u32 = 20;
/// The points of a member's chart.
pub(crate) const RATINGS_SHOWN: usize = 200;
pub(crate) const ROOMS_LISTED: usize = 20;
pub(crate) const TABLES_A_MINUTE: u32 = 600;
/// The tokens of those who were removed, and again of those who left while muted.
pub(crate) const FORMER_TOKENS_KEPT: usize = 200;
/// Of those who have left or were removed. Past it, the results of the one with the fewest games go.
pub(crate) const FORMER_MEMBERS_KEPT: usize = 200;
/// The tokens that had one place before approvals, and can take it back.
pub(crate) const EARLIER_TOKENS_KEPT: usize = 32;
/// The ids of a member's requests, by which a repeat is known.
pub(crate) const ANSWERS_KEPT: usize = 64;
pub(crate) const BOTS: usize = 9;
/// Games of one room that have not closed. An absent node keeps one open for the grace period.
pub(crate) const UNCLOSED_GAMES: usize = 200;
/// How often one member's lost seat has a game made again, before it goes on without them.
pub(crate) const SEATS_REPLACED: u32 = 2;
pub(crate) const RETURNS: usize = 10;
/// Tabs and programs with one token.
pub(crate) const VISITS_PER_MEMBER: u32 = 8;
pub(crate) const TOKEN_BYTES: RangeInclusive<usize> = 16..=64;

/// What an operator may set. What is past a limit is refused at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoomLimits {
    /// Whether visitors may open rooms. At a host, only its own user does.
    pub anybody_opens: bool,
    /// Whether its rooms are [private](broadside_proto::v1::Room::private).
    pub private: bool,
    /// Whether an owner may have their room shown on the front page.
    pub lists_rooms: bool,
    /// Rooms in all. One in which nobody is takes only disk.
    pub rooms: u32,
    /// Of those, the ones opened from one address.
    pub rooms_per_address: u32,
    /// The members of one room, bots included. One who is offline makes way for a newcomer.
    pub members: u32,
    /// Visits to one room by those who are no members, such as big screens.
    pub watchers: u32,
    /// Whether a member may have the server keep their seat.
    pub keeps_seats: bool,
    /// The nodes that the server runs at once, for kept seats and bots.
    pub server_seats: u32,
    /// Of those, the ones in rooms that were opened from one address.
    pub server_seats_per_address: u32,
    /// A room expires when no member has been online for this long.
    pub idle: Duration,
    /// Or for this long, once it has had a game.
    pub idle_after_a_game: Duration,
}

impl Default for RoomLimits {
    fn default() -> Self {
        Self {
            anybody_opens: true,
            private: false,
            lists_rooms: true,
            rooms: 200_000,
            rooms_per_address: 100,
            members: 200,
            watchers: 250,
            keeps_seats: true,
            server_seats: 2000,
            server_seats_per_address: 400,
            idle: Duration::from_secs(24 * 3600),
            idle_after_a_game: Duration::from_secs(400 * 24 * 3600),
        }
    }
}
