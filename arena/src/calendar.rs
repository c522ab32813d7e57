//! The games of a tournament, with those of the entries that joined a league late.
//!
//! The first entries keep their schedule, and each late one has a series of games against those before it.
//! Whatever is added gets the next numbers, so a game keeps its number, its seats and its deal.

use serde::{Deserialize, Serialize};

use crate::schedule::{Fixture, Meetings, Schedule, TRIAL_GAMES};

/// Sets the deals of late entries apart from the schedule's.
const LATE_DEAL: u64 = 1 << 62;

/// The size that a league had reached when entries were added.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Stage {
    pub(crate) entries: usize,
    /// For each pair.
    pub(crate) games: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Calendar {
    meetings: Meetings,
    /// Each holds the one before. The last is the present.
    stages: Vec<Stage>,
}

impl Calendar {
    pub(crate) fn new(meetings: Meetings, earlier: &[Stage], present: Stage) -> Self {
        Self { meetings, stages: [earlier, &[present]].concat() }
    }

    pub(crate) fn total_games(&self) -> u64 {
        let Stage { entries, games } = self.present();
        self.series(entries).map(|series| self.length(series, games)).sum()
    }

    /// Stage by stage, and within each in the order in which a growing `--games` would add them.
    pub(crate) fn fixtures(self) -> impl Iterator<Item = Fixture> + Send {
        let (mut schedule, calendar) = (self.schedule(self.present().games).fixtures(), self.clone());
        let steps =
            self.stages.into_iter().flat_map(|stage| (1..=stage.games).map(move |games| (stage, games)));
        let mut listed = vec![0; calendar.present().entries];
        let fixtures = steps.flat_map(move |(stage, games)| {
            let mut added = Vec::new();
            for series in calendar.series(stage.entries) {
                let length = calendar.length(series, games).max(listed[series]);
                added.extend((listed[series]..length).map(|index| match series {
                    0 => schedule.next().expect("no stage has more games than the present"),
                    entry => calendar.late_game(entry, index),
                }));
                listed[series] = length;
            }
            added
        });
        (1..).zip(fixtures).map(|(number, fixture)| Fixture { number, ..fixture })
    }

    fn present(&self) -> Stage {
        self.stages[self.stages.len() - 1]
    }

    fn schedule(&self, games: u32) -> Schedule {
        Schedule { meetings: self.meetings, entries: self.stages[0].entries, games }
    }

    /// 0 for the schedule, and then each late entry.
    fn series(&self, entries: usize) -> impl Iterator<Item = usize> + use<> {
        [0].into_iter().chain(self.stages[0].entries..entries)
    }

    fn length(&self, series: usize, games: u32) -> u64 {
        match series {
            0 => self.schedule(games).total_games(),
            entry => (u64::from(games) * entry as u64).div_ceil(self.opponents()),
        }
    }

    fn opponents(&self) -> u64 {
        let Meetings::League(size) = self.meetings else { unreachable!("only a league has late entries") };
        size as u64 - 1
    }

    /// It meets those before it in turn. A pair plays each deal from both sides.
    fn late_game(&self, entry: usize, index: u64) -> Fixture {
        let (before, opponents) = (entry as u64, self.opponents());
        let (deal, seat) = match opponents {
            1 => (index / before / 2 * before + index % before, index / before % 2),
            _ => (index, index % (opponents + 1)),
        };
        let mut seats: Vec<_> =
            (0..opponents).map(|offset| ((index * opponents + offset) % before) as usize).collect();
        seats.insert(seat as usize, entry);
        let on_trial = if index < TRIAL_GAMES { vec![entry] } else { Vec::new() };
        Fixture { number: 0, deal: LATE_DEAL | before << 40 | deal, seats, on_trial }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_entries_and_more_games_leave_the_first_games_as_they_are() {
        let stages = [(5, 3), (7, 3), (8, 6)].map(|(entries, games)| Stage { entries, games });
        for size in [2, 3, 5] {
            let mut before = Vec::new();
            for (earlier, entries, games) in [(0, 5, 3), (1, 7, 3), (2, 8, 3), (2, 8, 6), (3, 9, 7)] {
                let calendar =
                    Calendar::new(Meetings::League(size), &stages[..earlier], Stage { entries, games });
                let fixtures: Vec<_> = calendar.clone().fixtures().collect();
                assert!(fixtures.starts_with(&before) && fixtures.len() as u64 == calendar.total_games());
                for other in 0..entries - 1 {
                    let meet =
                        |game: &&Fixture| game.seats.contains(&other) && game.seats.contains(&(entries - 1));
                    let met = fixtures.iter().filter(meet).count() as u32;
                    assert!(earlier == 0 || (games..=games + 1).contains(&met), "{met} of {games}");
                }
                before = fixtures;
            }
        }
    }
}
