//! All that decides the games of a tournament.

use std::time::Duration;

use broadside_rules::battleship::{GameOptions, Grid};

use crate::{
    entries::BotEntry,
    schedule::{Meetings, Schedule},
};

#[derive(Debug)]
pub struct Tournament {
    pub entries: Vec<BotEntry>,
    pub meetings: Meetings,
    /// For each entry, or in a league for each pair.
    pub games: u32,
    pub grid: Grid,
    pub options: GameOptions,
    pub seed: u64,
    pub move_limit: Duration,
}

impl Tournament {
    pub(crate) fn schedule(&self) -> Schedule {
        Schedule { meetings: self.meetings, entries: self.entries.len(), games: self.games }
    }

    /// The most programs that one game runs.
    pub(crate) fn programs_in_a_game(&self) -> usize {
        let programs = self.entries.iter().filter(|entry| entry.is_program()).count();
        match self.meetings {
            Meetings::AllAtOnce => programs,
            Meetings::Alone => programs.min(1),
            Meetings::League(size) => programs.min(size),
        }
    }

    /// `None` unless it is a league.
    pub(crate) fn table_size(&self) -> Option<usize> {
        match self.meetings {
            Meetings::League(size) => Some(size),
            Meetings::AllAtOnce | Meetings::Alone => None,
        }
    }
}
