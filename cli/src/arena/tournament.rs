//! Many games on many threads.
//!
//! A game's randomness comes from the seed and the game's number alone, and tallies are whole
//! numbers. So the result does not depend on which thread plays what.

use std::{ops::Range, time::Duration};

use broadside_node::autopilot::Pilot;
use broadside_rules::battleship::Grid;
use indicatif::ProgressBar;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;

use super::{
    contest::{Contest, Entrant},
    tally::Tally,
};

/// A program that fails in each of this many first games is not started again. One that hangs
/// would otherwise cost its time limit in every game.
pub(super) const TRIAL_GAMES: u32 = 6;

#[derive(Debug)]
pub(super) struct Tournament {
    pub(super) entries: Vec<Pilot>,
    pub(super) grid: Grid,
    pub(super) games: u32,
    pub(super) seed: u64,
    pub(super) alone: bool,
    pub(super) move_limit: Duration,
}

impl Tournament {
    /// One tally for each entry, or `None` if it was stopped.
    pub(super) fn play(
        &self,
        runtime: &Handle,
        stop: &CancellationToken,
        progress: &ProgressBar,
    ) -> Option<Vec<Tally>> {
        let play_all = |games: Range<u32>, entrants: &[Entrant]| {
            let tallies = games.into_par_iter().map(|game| {
                let tallies = runtime.block_on(stop.run_until_cancelled(self.play_one(game, entrants)))?;
                progress.inc(1);
                Some(tallies)
            });
            tallies.try_reduce(|| vec![Tally::default(); entrants.len()], |some, more| Some(add(some, more)))
        };
        let mut entrants: Vec<_> = self.entries.iter().map(Entrant::Playing).collect();
        let trial = play_all(0..self.games.min(TRIAL_GAMES), &entrants)?;
        for (entrant, tally) in entrants.iter_mut().zip(&trial) {
            if tally.failed_games() == TRIAL_GAMES {
                *entrant = Entrant::Withdrawn;
            }
        }
        Some(add(trial, play_all(TRIAL_GAMES..self.games, &entrants)?))
    }

    /// The tallies of one game, in the order of the entries.
    async fn play_one(&self, game: u32, entrants: &[Entrant<'_>]) -> Vec<Tally> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(game.into());
        let contest = Contest { number: game, grid: self.grid, move_limit: self.move_limit, rng };
        if self.alone {
            let mut tallies = Vec::new();
            for &entrant in entrants {
                tallies.push(contest.clone().play(&[Entrant::Target, entrant]).await.swap_remove(1));
            }
            return tallies;
        }
        let shift = game as usize % entrants.len();
        let mut seated = entrants.to_vec();
        seated.rotate_right(shift);
        let mut tallies = contest.play(&seated).await;
        tallies.rotate_left(shift);
        tallies
    }
}

fn add(some: Vec<Tally>, more: Vec<Tally>) -> Vec<Tally> {
    some.into_iter().zip(more).map(|(one, other)| one + other).collect()
}
