//! `broadside arena`: seeded tournaments and leagues between bots, in one process.
//!
//! The flags give a `Tournament`, whose `Schedule` lists the games. The `Workers` play each as a
//! `Contest`, and its `GameResult` is counted on the `Scoreboard`, from which the reports are made.

mod agenda;
mod args;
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
    tournament::Tournament, workers::Workers,
};
pub(crate) use self::{args::ArenaArgs, game_file::read_arena_game};

pub(crate) fn run(args: ArenaArgs) -> anyhow::Result<()> {
    let tournament = args.tournament()?;
    let workers = Workers::new(args.threads, tournament.programs_in_a_game())?;
    if let Some(number) = args.again {
        return play_again(&workers, &tournament, number, args.out.as_deref());
    }
    let folder = args.out.as_deref().map(|path| LeagueFolder::open(path, &tournament)).transpose()?;
    let Scorekeeper { scoreboard, folder } = runner::play(&workers, &tournament, folder)?;

    if scoreboard.games > 0 {
        let report = ArenaReport::new(&tournament, &scoreboard);
        // The page comes first, since a closed terminal makes printing fail.
        let page = folder.map(|folder| folder.write_report(&report::html(&report))).transpose()?;
        let print = if args.json {
            report::json
        } else if args.csv {
            report::csv
        } else {
            report::text
        };
        print(&mut io::stdout().lock(), &report)?;
        if let Some(page) = page {
            writeln!(io::stderr(), "The report is {}", printable(&page.to_string_lossy()))?;
        }
    }
    let (played, total) = (scoreboard.games, tournament.schedule().total_games());
    let advice = if args.out.is_some() { ": the same command goes on from there" } else { "" };
    ensure!(played == total, "stopped after {played} of {total} games{advice}");
    Ok(())
}

/// Plays one game and saves it for `broadside replay`. A league's results stay as they are.
fn play_again(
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
