//! All that decides the games of a tournament.

use std::time::Duration;

use broadside_rules::battleship::{GameOptions, Grid};

use super::{
    entries::BotEntry,
    schedule::{Meetings, Schedule},
};

#[derive(Debug)]
pub(super) struct Tournament {
    pub(super) entries: Vec<BotEntry>,
    pub(super) meetings: Meetings,
    /// For each entry, or in a league for each pair.
    pub(super) games: u32,
    pub(super) grid: Grid,
    pub(super) options: GameOptions,
    pub(super) seed: u64,
    pub(super) move_limit: Duration,
}

impl Tournament {
    pub(super) fn schedule(&self) -> Schedule {
        Schedule { meetings: self.meetings, entries: self.entries.len(), games: self.games }
    }

    /// The most programs that one game runs.
    pub(super) fn programs_in_a_game(&self) -> usize {
        let programs = self.entries.iter().filter(|entry| entry.is_program()).count();
        match self.meetings {
            Meetings::AllAtOnce => programs,
            Meetings::Alone => programs.min(1),
            Meetings::League(size) => programs.min(size),
        }
    }

    /// `None` unless it is a league.
    pub(super) fn table_size(&self) -> Option<usize> {
        match self.meetings {
            Meetings::League(size) => Some(size),
            Meetings::AllAtOnce | Meetings::Alone => None,
        }
    }
}
