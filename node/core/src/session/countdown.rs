//! The times of a table. They come with a status or an entry, and run down until the next.

use std::{mem, time::Duration};

use broadside_proto::v1::{self, Activity};

/// The table that the player was last shown, and how far its times have run since they were true.
#[derive(Default)]
pub(super) struct Countdown {
    shown: Option<v1::Table>,
    checked_at: Duration,
    run_for: Duration,
    /// The latest input has brought new times.
    is_restarted: bool,
}

impl Countdown {
    pub(super) fn restart(&mut self) {
        self.is_restarted = true;
    }

    /// Lets the time pass up to `now`, and gives the table with its times run down, if it is news.
    pub(super) fn show(&mut self, table: Option<v1::Table>, now: Duration) -> Option<v1::Table> {
        let elapsed = now.saturating_sub(mem::replace(&mut self.checked_at, now));
        if mem::take(&mut self.is_restarted) {
            self.run_for = Duration::ZERO;
            // The same times as before are news too, since those have been running down.
            self.shown.take_if(|shown| running_times(shown).any(|left| *left > 0));
        } else if self.shown.as_ref().is_none_or(|shown| !shown.stopped) {
            self.run_for += elapsed;
        }
        let table = table.filter(|table| self.shown.as_ref() != Some(table))?;
        Some(run_down(self.shown.insert(table).clone(), self.run_for))
    }
}

/// The table after this much more time has passed, for a reader who comes to it late.
pub fn aged(table: v1::Table, elapsed: Duration) -> v1::Table {
    if table.stopped { table } else { run_down(table, elapsed) }
}

fn run_down(mut table: v1::Table, elapsed: Duration) -> v1::Table {
    let elapsed_ms = elapsed.as_millis().try_into().unwrap_or(u32::MAX);
    running_times(&mut table).for_each(|left| *left = left.saturating_sub(elapsed_ms));
    table
}

/// A clock runs while its seat's move is awaited, and not for its seed or its opening.
fn running_times(table: &mut v1::Table) -> impl Iterator<Item = &mut u32> {
    let movers = table.seats.iter_mut();
    let movers =
        movers.filter(|seat| seat.awaited && matches!(seat.activity(), Activity::Aiming | Activity::Fired));
    movers.map(|seat| &mut seat.clock_ms).chain(&mut table.turn_ms_left).chain(&mut table.grace_ms_left)
}
