//! What the entries have done so far. Everything is counted in whole numbers, so the order of the
//! games does not matter, and nothing grows with their number.

use std::{cmp::Reverse, collections::BTreeMap};

use crate::{
    result::{GameResult, Mishap, MishapKind, SeatResult},
    schedule::{Fixture, TRIAL_GAMES},
    statistics::{Histogram, Sample},
    tournament::Tournament,
};

#[derive(Debug)]
pub(crate) struct Scoreboard {
    pub(crate) games: u64,
    pub(crate) rounds: Histogram,
    pub(crate) entries: Vec<EntryTally>,
    most_shots: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct EntryTally {
    pub(crate) games: u32,
    pub(crate) top_scorer: u32,
    pub(crate) survivor: u32,
    pub(crate) forfeits: u32,
    pub(crate) score: Sample,
    /// A forfeit counts as the longest game.
    pub(crate) shots: Sample,
    pub(crate) rounds: Histogram,
    /// By opponent: 2 for each game in which it finished ahead, and 1 for each tie.
    pub(crate) half_points: Vec<u32>,
    pub(crate) worst_loss: Option<LostGame>,
    /// By kind, and by whether it was a ghost.
    mishaps: BTreeMap<(MishapKind, bool), MishapCount>,
    trial_games: u32,
    trial_failures: u32,
}

/// The mishaps of one kind, of which the first stands for all.
#[derive(Clone, Debug)]
pub(crate) struct MishapCount {
    pub(crate) count: u32,
    pub(crate) first: Mishap,
    pub(crate) first_game: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LostGame {
    pub(crate) game: u64,
    pub(crate) score: u32,
    pub(crate) forfeited: bool,
    /// The entry of the top scorer.
    pub(crate) winner: usize,
    pub(crate) winning_score: u32,
}

impl Scoreboard {
    pub(crate) fn new(tournament: &Tournament) -> Self {
        let count = tournament.entries.len();
        Self {
            games: 0,
            rounds: Histogram::default(),
            entries: vec![EntryTally { half_points: vec![0; count], ..EntryTally::default() }; count],
            most_shots: tournament.options.max_rounds(tournament.grid)
                * tournament.options.most_shots() as u32,
        }
    }

    pub(crate) fn count(&mut self, fixture: &Fixture, result: &GameResult) {
        self.games += 1;
        if result.was_played_out() {
            self.rounds.add(result.rounds);
        }
        for seat in &result.seats {
            let tally = &mut self.entries[seat.entry];
            tally.count(seat, result);
            tally.shots =
                tally.shots + Sample::of(if seat.forfeited() { self.most_shots } else { seat.shots });
            if fixture.on_trial.contains(&seat.entry) {
                let failed = |mishap: &Mishap| mishap.is_forfeit() && mishap.kind != MishapKind::Resigned;
                tally.trial_games += 1;
                tally.trial_failures += u32::from(seat.mishap.as_ref().is_some_and(failed));
            }
        }
    }

    /// The numbers of the games that are somebody's worst loss.
    pub(crate) fn worst_losses(&self) -> Vec<u64> {
        self.entries.iter().filter_map(|tally| Some(tally.worst_loss?.game)).collect()
    }
}

impl EntryTally {
    /// Earliest first.
    pub(crate) fn mishaps(&self) -> Vec<&MishapCount> {
        let mut mishaps: Vec<_> = self.mishaps.values().collect();
        mishaps.sort_by_key(|kind| kind.first_game);
        mishaps
    }

    /// A program that failed in all of its trial is not started again. One that hangs would otherwise
    /// cost its time limit in every game.
    pub(crate) fn withdrawal(&self) -> Option<Mishap> {
        (u64::from(self.trial_games) >= TRIAL_GAMES && self.trial_failures == self.trial_games)
            .then(|| Mishap::withdrawn(self.trial_games))
    }

    fn count(&mut self, own: &SeatResult, result: &GameResult) {
        self.games += 1;
        self.top_scorer += u32::from(own.top_scorer);
        self.survivor += u32::from(own.survivor);
        self.forfeits += u32::from(own.forfeited());
        self.score = self.score + Sample::of(own.score);
        if result.was_played_out() {
            self.rounds.add(result.rounds);
        }
        for other in result.seats.iter().filter(|other| other.entry != own.entry) {
            self.half_points[other.entry] +=
                u32::from(own.merit() > other.merit()) + u32::from(own.merit() >= other.merit());
        }
        if let Some(winner) = result.seats.iter().find(|seat| seat.top_scorer).filter(|_| !own.top_scorer) {
            let lost = LostGame {
                game: result.game,
                score: own.score,
                forfeited: own.forfeited(),
                winner: winner.entry,
                winning_score: winner.score,
            };
            let gravity =
                |lost: &LostGame| (lost.winning_score.saturating_sub(lost.score), Reverse(lost.game));
            self.worst_loss = self.worst_loss.into_iter().chain([lost]).max_by_key(gravity);
        }
        if let Some(mishap) = &own.mishap {
            let first = || MishapCount { count: 0, first: mishap.clone(), first_game: result.game };
            let kind = self.mishaps.entry((mishap.kind, mishap.as_ghost)).or_insert_with(first);
            if result.game < kind.first_game {
                *kind = MishapCount { count: kind.count, ..first() };
            }
            kind.count += 1;
        }
    }
}
