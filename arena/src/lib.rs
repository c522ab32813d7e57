//! Seeded tournaments and leagues between bots, in one process.
//!
//! A [`Tournament`] has a `Calendar`, which lists the games. The [`Workers`] play each as a
//! `Contest`, and its `GameResult` is counted on the `Scoreboard`, from which the reports are made.

mod agenda;
mod calendar;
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
mod standby;
mod statistics;
mod tally;
mod tournament;
mod workers;

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, ensure};
use broadside_proto::{printable, quoted};

pub use self::{
    calendar::Stage,
    entries::{BotEntry, EntryList},
    game_file::read_game,
    schedule::Meetings,
    tournament::Tournament,
    workers::Workers,
};
use self::{contest::Contest, folder::LeagueFolder, report::ArenaReport, runner::Scorekeeper};

/// How the results are printed.
#[derive(Clone, Copy, Debug)]
pub enum Format {
    Text,
    Json,
    Csv,
}

/// Plays the games and prints the results. A league is saved in `out`, and goes on from what is there,
/// without the games of the entries that `afresh` names.
pub fn play(
    workers: &Workers,
    tournament: &mut Tournament,
    out: Option<&Path>,
    afresh: &[String],
    format: Format,
) -> anyhow::Result<()> {
    let find = |name: &String| {
        let entry = tournament.entries.iter().position(|entry| entry.name == name.trim());
        entry.with_context(|| format!("--afresh: no entry of --bots is called {}", quoted(name)))
    };
    let entries = afresh.iter().map(find).collect::<Result<_, _>>()?;
    let folder = out.map(|path| LeagueFolder::open(path, tournament, entries)).transpose()?;
    let Scorekeeper { scoreboard, folder } = runner::play(workers, tournament, folder)?;

    if scoreboard.games > 0 {
        let mut report = ArenaReport::new(tournament, &scoreboard);
        report.kept_losses = scoreboard.worst_losses();
        report.kept_losses.retain(|&game| folder.as_ref().is_some_and(|folder| folder.has_loss(game)));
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
    let (played, total) = (scoreboard.games, tournament.calendar().total_games());
    let advice = match (out, afresh) {
        (None, _) => "",
        (_, []) => ": the same command goes on from there",
        _ => ": the same command without --afresh goes on from there",
    };
    ensure!(played == total, "stopped after {played} of {total} games{advice}");
    Ok(())
}

/// Plays one game and saves it for `broadside replay`. A league's results stay as they are.
pub fn play_again(
    workers: &Workers,
    tournament: &mut Tournament,
    number: u64,
    out: Option<&Path>,
) -> anyhow::Result<()> {
    let league = out.filter(|_| tournament.table_size().is_some());
    let folder = league.map(|path| LeagueFolder::open(path, tournament, Vec::new())).transpose()?;
    let last = tournament.calendar().total_games();
    ensure!(number <= last, "there is no game {number}: the last is {last}");
    let recorded = folder.map(|folder| folder.games(tournament, &[number])).transpose()?.unwrap_or_default();
    if let Some(path) = out {
        fs::create_dir_all(path).with_context(|| format!("cannot save a game in {}", path.display()))?;
    }
    let fixture = tournament.calendar().fixtures().find(|fixture| fixture.number == number);
    let fixture = fixture.expect("every number has a game");
    let contest = workers.run(Contest::play(tournament, &fixture, workers.standby(), |_| None));
    let contest = contest.with_context(|| format!("stopped during game {number}"))??;
    let path = out.unwrap_or(Path::new("")).join(format!("game-{number}.json"));
    game_file::write(&path, &contest.replay())?;

    let (stdout, result) = (&mut io::stdout().lock(), contest.result());
    report::one_game(stdout, tournament, &result)?;
    if recorded.iter().any(|(_, recorded)| !recorded.is_like(&result)) {
        writeln!(
            stdout,
            "In the league it went otherwise: a program has changed, or does not repeat itself."
        )?;
    }
    Ok(writeln!(stdout, "To step through it: broadside replay {}", printable(&path.to_string_lossy()))?)
}
