//! Many games on many threads, until they are played or a signal comes.

use std::io::{self, Write};

use anyhow::{Context, bail, ensure};
use broadside_node::autopilot::Pilot;
use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use rayon::{ThreadPool, prelude::*};
use tokio::runtime::Runtime;
use tokio_util::sync::CancellationToken;

use super::{
    contest::Contest,
    folder::{GameNumbers, LeagueFolder},
    result::{Mishap, MishapKind},
    schedule::Fixture,
    tally::{EntryTally, Scoreboard},
    tournament::Tournament,
};
use crate::signals::termination;

/// The games run on the pool. The runtime only watches pipes, timers and signals for them.
#[derive(Debug)]
pub(super) struct GameRunner {
    pool: ThreadPool,
    runtime: Runtime,
    stop: CancellationToken,
}

/// Where the results go.
#[derive(Debug)]
pub(super) struct Scorekeeper {
    pub(super) scoreboard: Scoreboard,
    pub(super) folder: Option<LeagueFolder>,
}

impl GameRunner {
    pub(super) fn new(threads: Option<u16>) -> anyhow::Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build()?;
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let stop = CancellationToken::new();
        let terminated = termination()?;
        let stop_on_signal = stop.clone().drop_guard();
        runtime.spawn(async move {
            terminated.await;
            drop(stop_on_signal);
        });
        Ok(Self { pool, runtime, stop })
    }

    /// `None` once a signal has come. A game that is dropped kills its programs, and one that ended
    /// just then is not trusted, since the same signal may have ended them.
    pub(super) fn run<Outcome>(&self, game: impl Future<Output = Outcome>) -> Option<Outcome> {
        self.runtime
            .handle()
            .block_on(self.stop.run_until_cancelled(game))
            .filter(|_| !self.stop.is_cancelled())
    }

    /// Asks each program for one move. Fails if one cannot be started, and warns of one that makes no move.
    pub(super) fn rehearse(&self, tournament: &Tournament) -> anyhow::Result<()> {
        let first_move = async |entry| {
            let mut contest =
                Contest::open(tournament, &Fixture { number: 0, deal: u64::MAX, seats: vec![entry] }, |_| {
                    None
                })
                .await;
            contest.play_round().await;
            contest.result().seats.pop()?.mishap
        };
        let programs = tournament
            .entries
            .par_iter()
            .enumerate()
            .filter(|(_, entry)| matches!(entry.pilot, Pilot::Program(_)));
        let failures =
            programs.filter_map(|(index, entry)| Some((&entry.name, self.run(first_move(index))??)));
        let (unstarted, others): (Vec<_>, Vec<_>) =
            self.pool.install(|| failures.partition(|(_, mishap)| mishap.kind == MishapKind::NotStarted));
        for (name, Mishap { cause, stderr, .. }) in others {
            let mut log = io::stderr().lock();
            writeln!(log, "warning: {name} made no first move when it was tried: it {cause}")?;
            stderr.iter().try_for_each(|line| writeln!(log, "  | {line}"))?;
        }
        let unstarted: Vec<_> =
            unstarted.iter().map(|(name, mishap)| format!("{name} {}", mishap.cause)).collect();
        ensure!(unstarted.is_empty(), "{}", unstarted.join("; "));
        Ok(())
    }

    /// Plays the games that the folder does not hold yet.
    pub(super) fn play(
        &self,
        tournament: &Tournament,
        folder: Option<LeagueFolder>,
    ) -> anyhow::Result<Scorekeeper> {
        let (schedule, mut scoreboard) = (tournament.schedule(), Scoreboard::new(tournament));
        let mut last_saved = 0_u64;
        let played = match &folder {
            Some(folder) => folder.load(tournament, |result| {
                last_saved = last_saved.max(result.game);
                scoreboard.count(&result);
            })?,
            None => GameNumbers::default(),
        };
        // Its report would replace the longer league's, and name worst losses that are no longer kept.
        ensure!(
            last_saved <= schedule.total_games(),
            "the saved league has more than {} games for each pair: give a larger --games, or another --out",
            tournament.games
        );
        if tournament.table_size().is_some() && scoreboard.games < schedule.total_games() {
            self.rehearse(tournament)?;
        }
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left")?;
        let progress =
            ProgressBar::new(schedule.total_games()).with_style(style).with_position(scoreboard.games);
        progress.reset_eta();

        let keeper = Mutex::new(Scorekeeper { scoreboard, folder });
        let play_all = |fixtures: &mut (dyn Iterator<Item = Fixture> + Send), absences: &[Option<Mishap>]| {
            let due = fixtures.filter(|fixture| !played.contains(fixture.number));
            let play_one = |fixture: Fixture| {
                let absence = |entry: usize| absences.get(entry).cloned().flatten();
                let Some(contest) =
                    self.run(async { Contest::open(tournament, &fixture, absence).await.play_out().await })
                else {
                    return Ok(());
                };
                progress.inc(1);
                keeper.lock().record(&contest)
            };
            self.pool
                .install(|| due.take_while(|_| !self.stop.is_cancelled()).par_bridge().try_for_each(play_one))
        };
        let mut fixtures = schedule.fixtures();
        play_all(&mut fixtures.by_ref().take(schedule.trial_games() as usize), &[])?;
        let absences = keeper.lock().absences(tournament)?;
        play_all(&mut fixtures, &absences)?;
        Ok(keeper.into_inner())
    }
}

impl Scorekeeper {
    /// A worst loss is saved as it happens, since a program need not play the same way again.
    fn record(&mut self, contest: &Contest) -> anyhow::Result<()> {
        let (result, former_losses) = (contest.result(), self.scoreboard.worst_losses());
        self.scoreboard.count(&result);
        let Some(folder) = &mut self.folder else { return Ok(()) };
        let losses = self.scoreboard.worst_losses();
        if losses.contains(&result.game) {
            folder.keep_loss(result.game, &contest.replay())?;
        }
        folder.append(&result)?;
        let mut outdone = former_losses.into_iter().filter(|game| !losses.contains(game));
        outdone
            .try_for_each(|game| folder.discard_loss(game))
            .context("cannot delete a game that is no worst loss now")
    }

    /// After the trial: by entry, why it is not started again. Fails if one could never be started.
    fn absences(&self, tournament: &Tournament) -> anyhow::Result<Vec<Option<Mishap>>> {
        for (entry, tally) in tournament.entries.iter().zip(&self.scoreboard.entries) {
            if let Some(mishap) = tally.never_started() {
                bail!("{} {}", entry.name, mishap.cause);
            }
        }
        Ok(self.scoreboard.entries.iter().map(EntryTally::withdrawal).collect())
    }
}
