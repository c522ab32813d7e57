//! Plays a tournament's games, and counts their results.

use std::iter;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use rayon::prelude::*;

use crate::{
    agenda::Agenda,
    contest::Contest,
    folder::{LeagueFolder, too_few_games},
    rehearsal::rehearse,
    result::Mishap,
    schedule::Fixture,
    tally::{EntryTally, Scoreboard},
    tournament::Tournament,
    workers::Workers,
};

/// Where the results go.
#[derive(Debug)]
pub(crate) struct Scorekeeper {
    pub(crate) scoreboard: Scoreboard,
    pub(crate) folder: Option<LeagueFolder>,
}

/// Plays the games that the folder does not hold yet.
pub(crate) fn play(
    workers: &Workers,
    tournament: &Tournament,
    mut folder: Option<LeagueFolder>,
) -> anyhow::Result<Scorekeeper> {
    let (calendar, mut scoreboard) = (tournament.calendar(), Scoreboard::new(tournament));
    let (mut agenda, mut played) = (Agenda::of(calendar.clone()), vec![None; tournament.entries.len()]);
    if let Some(folder) = &folder {
        let last_saved = folder.load(tournament, &mut agenda, |fixture, result| {
            scoreboard.count(fixture, &result);
            for seat in result.seats.iter().filter(|seat| seat.shots > 0) {
                played[seat.entry].get_or_insert_with(|| fixture.clone());
            }
        })?;
        // Its report would replace the longer league's, and name worst losses that are no longer kept.
        ensure!(last_saved <= calendar.total_games(), too_few_games(tournament));
    }
    let has_games_left = scoreboard.games < calendar.total_games();
    if tournament.table_size().is_some() && has_games_left {
        let moved_before = folder.as_ref().map_or(&[][..], |folder| &folder.moved);
        let moved = rehearse(workers, tournament, &played, moved_before)?;
        folder.iter_mut().try_for_each(|folder| folder.begin(tournament, &moved))?;
    }
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left")?;
    let progress = ProgressBar::new(calendar.total_games()).with_style(style).with_position(scoreboard.games);
    progress.reset_eta();

    let keeper = Mutex::new(Scorekeeper { scoreboard, folder });
    let play_all = |fixtures: &mut (dyn Iterator<Item = Fixture> + Send), absences: &[Option<Mishap>]| {
        let play_one = |fixture: Fixture| {
            let contest = workers.run_fairly(
                async || {
                    Contest::play(tournament, &fixture, workers.standby(), absence(&fixture, absences)).await
                },
                |contest| contest.mishaps().any(Mishap::may_come_of_crowding),
            );
            let Some(contest) = contest? else { return Ok(()) };
            progress.inc(1);
            keeper.lock().record(&fixture, &contest)
        };
        workers
            .pool
            .install(|| fixtures.take_while(|_| !workers.is_stopped()).par_bridge().try_for_each(play_one))
    };
    let mut due = agenda.into_fixtures().peekable();
    // The games after a trial wait for its outcome.
    while let Some(is_trial) = due.peek().filter(|_| !workers.is_stopped()).map(Fixture::is_trial) {
        let absences = keeper.lock().absences();
        play_all(&mut iter::from_fn(|| due.next_if(|fixture| fixture.is_trial() == is_trial)), &absences)?;
    }
    let keeper = keeper.into_inner();
    if has_games_left {
        keeper.restore_losses(workers, tournament)?;
    }
    Ok(keeper)
}

/// Why an entry is not started for this game.
fn absence(fixture: &Fixture, absences: &[Option<Mishap>]) -> impl Fn(usize) -> Option<Mishap> {
    |entry| absences[entry].clone().filter(|_| !fixture.on_trial.contains(&entry))
}

impl Scorekeeper {
    fn absences(&self) -> Vec<Option<Mishap>> {
        self.scoreboard.entries.iter().map(EntryTally::withdrawal).collect()
    }

    /// When results are dropped, a game that was not kept can become a worst loss. It is kept if it goes as it did.
    fn restore_losses(&self, workers: &Workers, tournament: &Tournament) -> anyhow::Result<()> {
        let (Some(folder), absences) = (&self.folder, self.absences()) else { return Ok(()) };
        let mut missing = self.scoreboard.worst_losses();
        missing.retain(|&game| !folder.has_loss(game));
        if missing.is_empty() {
            return Ok(());
        }
        for (fixture, saved) in folder.games(tournament, &missing)? {
            let contest =
                Contest::play(tournament, &fixture, workers.standby(), absence(&fixture, &absences));
            if let Some(contest) = workers.run(contest).transpose()?
                && contest.result().is_like(&saved)
            {
                folder.keep_loss(fixture.number, &contest.replay())?;
            }
        }
        Ok(())
    }

    /// A worst loss is saved as it happens, since a program need not play the same way again.
    fn record(&mut self, fixture: &Fixture, contest: &Contest) -> anyhow::Result<()> {
        let (result, former_losses) = (contest.result(), self.scoreboard.worst_losses());
        self.scoreboard.count(fixture, &result);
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
}
