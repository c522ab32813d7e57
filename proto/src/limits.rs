//! The bounds that are part of the protocol. Together they bound the length of a log.

use std::ops::RangeInclusive;

/// The seats at a table.
pub const PLAYERS: RangeInclusive<u32> = 2..=10;
/// Columns are the letters A to Z.
pub const SIDE: RangeInclusive<u32> = 5..=26;
/// The most rounds of a game of Battleship.
pub const ROUNDS: RangeInclusive<u32> = 1..=1352;
/// The most shots that a player fires in one round.
pub const SHOTS: RangeInclusive<u32> = 1..=5;
/// The text of an action, under the storm rules.
pub const ACTION_BYTES: usize = 32;
/// Under the storm rules, a sealed report and what follows the last in the clear. Ten answers fit an entry.
pub const ANSWER_PART_BYTES: RangeInclusive<u32> = 1..=32;
/// For the grace period, the turn limit and a Curuk clock.
pub const SECONDS: RangeInclusive<u32> = 1..=86_400;
/// A Curuk clock of this length means that the game has no clock, and is not shown.
pub const NO_CLOCK_SECONDS: u32 = *SECONDS.end();
/// The length of a seat token.
pub const TOKEN_BYTES: RangeInclusive<usize> = 16..=64;
/// Counted as a reader sees them: a letter with its accents is one.
pub const NAME_CHARACTERS: usize = 24;
/// A name in UTF-8.
pub const NAME_BYTES: usize = 768;
/// The text of an opened fleet.
pub const SHIPS_BYTES: usize = 256;
/// How often seats may be taken in one lobby.
pub const SEATINGS: u32 = 200;
/// How often one game may be paused.
pub const PAUSES: u32 = 200;
/// After this many plies of Curuk, the clock with less time on it counts as run out.
pub const PLIES: u32 = 10_000;
/// More than any game that keeps the limits above can log.
pub const LOG_ENTRIES: u32 = 20_000;
/// One entry as stored.
pub const ENTRY_BYTES: usize = 4096;

impl crate::v1::CurukSettings {
    /// The players' time is limited.
    pub fn has_clocks(self) -> bool {
        self.clock_seconds < NO_CLOCK_SECONDS
    }
}
