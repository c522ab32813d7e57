//! Seeded tournaments and leagues between bots, in one process.
//!
//! A [`Tournament`] has a `Schedule`, which lists the games. The [`Workers`] play each as a
//! `Contest`, and its `GameResult` is counted on the `Scoreboard`, from which the reports are made.

mod agenda;
mod chronicle;
mod contest;
mod contestant;
mod entries;
mod folder;
mod game_file;
mod rating;
mod rehearsal;
mod report;
mod result;
mod runner;
mod schedule;
mod statistics;
mod tally;
mod tournament;
mod workers;

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, ensure};
use broadside_proto::printable;

use self::{
    agenda::Agenda, contest::Contest, folder::LeagueFolder, report::ArenaReport, runner::Scorekeeper,
};
pub use self::{
    entries::{BotEntry, EntryList},
    game_file::read_game,
    schedule::Meetings,
    tournament::Tournament,
    workers::Workers,
};

/// How the results are printed.
#[derive(Clone, Copy, Debug)]
pub enum Format {
    Text,
    Json,
    Csv,
}

/// Plays the games and prints the results. A league is saved in `out`, and goes on from what is there.
pub fn play(
    workers: &Workers,
    tournament: &Tournament,
    out: Option<&Path>,
    format: Format,
) -> anyhow::Result<()> {
    let folder = out.map(|path| LeagueFolder::open(path, tournament)).transpose()?;
    let Scorekeeper { scoreboard, folder } = runner::play(workers, tournament, folder)?;

    if scoreboard.games > 0 {
        let report = ArenaReport::new(tournament, &scoreboard);
        // The page comes first, since a closed terminal makes printing fail.
        let page = folder.map(|folder| folder.write_report(&report::html(&report))).transpose()?;
        let print = match format {
            Format::Text => report::text,
            Format::Json => report::json,
            Format::Csv => report::csv,
        };
        print(&mut io::stdout().lock(), &report)?;
        if let Some(page) = page {
            writeln!(io::stderr(), "The report is {}", printable(&page.to_string_lossy()))?;
        }
    }
    let (played, total) = (scoreboard.games, tournament.schedule().total_games());
    let advice = if out.is_some() { ": the same command goes on from there" } else { "" };
    ensure!(played == total, "stopped after {played} of {total} games{advice}");
    Ok(())
}

/// Plays one game and saves it for `broadside replay`. A league's results stay as they are.
pub fn play_again(
    workers: &Workers,
    tournament: &Tournament,
    number: u64,
    out: Option<&Path>,
) -> anyhow::Result<()> {
    let (schedule, mut recorded) = (tournament.schedule(), None);
    ensure!(
        number <= schedule.total_games(),
        "there is no game {number}: the last is {}",
        schedule.total_games()
    );
    if let Some(path) = out {
        LeagueFolder::open(path, tournament)?.load(tournament, &mut Agenda::of(schedule), |_, result| {
            if result.game == number {
                recorded = Some(result);
            }
        })?;
    }
    let fixture =
        schedule.fixtures().find(|fixture| fixture.number == number).expect("every number has a game");
    let contest = workers.run(Contest::play(tournament, &fixture, |_| None));
    let contest = contest.with_context(|| format!("stopped during game {number}"))??;
    let path = out.unwrap_or(Path::new("")).join(format!("game-{number}.json"));
    game_file::write(&path, &contest.replay())?;

    let (stdout, result) = (&mut io::stdout().lock(), contest.result());
    report::one_game(stdout, tournament, &result)?;
    if recorded.is_some_and(|recorded| !recorded.is_like(&result)) {
        writeln!(
            stdout,
            "In the league it went otherwise: a program has changed, or does not repeat itself."
        )?;
    }
    Ok(writeln!(stdout, "To step through it: broadside replay {}", printable(&path.to_string_lossy()))?)
}
