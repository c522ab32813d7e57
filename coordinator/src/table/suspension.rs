//! Time in which the coordinator did not run, as under Ctrl-Z or a closed lid, counts against nobody.
//!
//! No signal tells a process that it was suspended. So while time is running out, the game looks at
//! the clocks at a steady pace, and takes a look that comes late for the end of a suspension.

use std::{mem, ops::Range, time::Duration};

use super::Table;

/// How often to look while a player's time is running out.
const PACE: Duration = Duration::from_millis(250);
/// How often to look while only the table's own timers run, which take minutes.
const SLOW_PACE: Duration = Duration::from_secs(10);
/// A look may be this late on a busy machine.
const TOLERANCE: Duration = Duration::from_millis(250);
/// Links break during a suspension. The players' time stands for as long again, up to this, so that
/// nodes can dial again and send what they were holding.
const LONGEST_RECOVERY: Duration = Duration::from_secs(10);

/// Both clocks at one moment.
#[derive(Clone, Copy, Debug)]
pub struct ClockReading {
    /// The monotonic clock, which gives the table its `now`. On some systems it stands during sleep.
    pub steady: Duration,
    /// The time of day, which runs during sleep, but which somebody may set.
    pub wall: Duration,
}

/// Notices that the coordinator was suspended, and tells the table.
#[derive(Debug)]
pub struct SuspensionDetector {
    last_look: ClockReading,
}

impl SuspensionDetector {
    /// For a table that was made or restored at this moment.
    pub fn new(now: ClockReading) -> Self {
        Self { last_look: now }
    }

    /// Call it before every input to the table, and before every tick.
    pub fn look(&mut self, table: &mut Table, now: ClockReading) {
        let last = mem::replace(&mut self.last_look, now);
        let gap = now.steady.saturating_sub(last.steady).max(now.wall.saturating_sub(last.wall));
        if gap > TOLERANCE && pace(table).is_some_and(|pace| gap > pace + TOLERANCE) {
            table.leave_out(last.steady..now.steady, gap.min(LONGEST_RECOVERY));
        }
    }

    /// When to look and tick next, in steady time. With no deadline to guard, there is no need.
    pub fn next_look(&self, table: &Table) -> Option<Duration> {
        Some(table.next_deadline()?.min(self.last_look.steady + pace(table)?))
    }
}

fn pace(table: &Table) -> Option<Duration> {
    let is_pressing = table.next_limit().is_some() || table.recovering_until.is_some();
    if is_pressing { Some(PACE) } else { table.next_timer().map(|_| SLOW_PACE) }
}

impl Table {
    /// Counts none of this time, and holds the players' time for a while more.
    fn leave_out(&mut self, suspended: Range<Duration>, recovery: Duration) {
        for stopwatch in [&mut self.stopwatch, &mut self.uptime] {
            stopwatch.advance_to(suspended.start);
            stopwatch.skip_to(suspended.end);
        }
        self.recovering_until = self.recovering_until.max(Some(self.uptime.reading() + recovery));
        self.review_presence();
    }
}
