//! All that decides the games of a tournament.

use std::time::Duration;

use broadside_rules::battleship::{GameOptions, Grid};

use crate::{
    calendar::{Calendar, Stage},
    entries::BotEntry,
    schedule::Meetings,
};

#[derive(Debug)]
pub struct Tournament {
    pub entries: Vec<BotEntry>,
    pub meetings: Meetings,
    /// For each entry, or in a league for each pair.
    pub games: u32,
    /// What a league was before each addition of entries. Its folder fills this in.
    pub stages: Vec<Stage>,
    pub grid: Grid,
    pub options: GameOptions,
    pub seed: u64,
    pub move_limit: Duration,
}

impl Tournament {
    pub(crate) fn calendar(&self) -> Calendar {
        Calendar::new(self.meetings, &self.stages, Stage { entries: self.entries.len(), games: self.games })
    }

    /// The most programs that one thread has alive: those of a game, and those that stay.
    pub(crate) fn programs_of_a_thread(&self) -> usize {
        let staying = self.entries.iter().filter(|entry| entry.stays()).count();
        let programs = self.entries.iter().filter(|entry| entry.is_program()).count() - staying;
        staying
            + match self.meetings {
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
