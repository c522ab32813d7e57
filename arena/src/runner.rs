//! Plays a tournament's games, and counts their results.

use std::iter;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use rayon::prelude::*;

use crate::{
    agenda::Agenda,
    contest::Contest,
    folder::LeagueFolder,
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
    folder: Option<LeagueFolder>,
) -> anyhow::Result<Scorekeeper> {
    let (schedule, mut scoreboard) = (tournament.schedule(), Scoreboard::new(tournament));
    let (mut agenda, mut played) = (Agenda::of(schedule), vec![None; tournament.entries.len()]);
    if let Some(folder) = &folder {
        let last_saved = folder.load(tournament, &mut agenda, |fixture, result| {
            scoreboard.count(&result);
            for seat in result.seats.iter().filter(|seat| seat.shots > 0) {
                played[seat.entry].get_or_insert_with(|| fixture.clone());
            }
        })?;
        // Its report would replace the longer league's, and name worst losses that are no longer kept.
        ensure!(
            last_saved <= schedule.total_games(),
            "the saved league has more than {} games for each pair: give a larger --games, or another --out",
            tournament.games
        );
    }
    if tournament.table_size().is_some() && scoreboard.games < schedule.total_games() {
        let moved_before = folder.as_ref().map_or(&[][..], |folder| &folder.moved);
        let moved = rehearse(workers, tournament, &played, moved_before)?;
        folder.iter().try_for_each(|folder| folder.save_settings(tournament, &moved))?;
    }
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left")?;
    let progress = ProgressBar::new(schedule.total_games()).with_style(style).with_position(scoreboard.games);
    progress.reset_eta();

    let keeper = Mutex::new(Scorekeeper { scoreboard, folder });
    let play_all = |fixtures: &mut (dyn Iterator<Item = Fixture> + Send), absences: &[Option<Mishap>]| {
        let absence = |entry: usize| absences.get(entry).cloned().flatten();
        let play_one = |fixture: Fixture| {
            let contest = workers.run_fairly(
                async || Contest::play(tournament, &fixture, absence).await,
                |contest| contest.mishaps().any(Mishap::may_come_of_crowding),
            );
            let Some(contest) = contest? else { return Ok(()) };
            progress.inc(1);
            keeper.lock().record(&contest)
        };
        workers
            .pool
            .install(|| fixtures.take_while(|_| !workers.is_stopped()).par_bridge().try_for_each(play_one))
    };
    let mut due = agenda.into_fixtures().peekable();
    play_all(&mut iter::from_fn(|| due.next_if(|fixture| fixture.number <= schedule.trial_games())), &[])?;
    let absences: Vec<_> = keeper.lock().scoreboard.entries.iter().map(EntryTally::withdrawal).collect();
    play_all(&mut due, &absences)?;
    Ok(keeper.into_inner())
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
}
