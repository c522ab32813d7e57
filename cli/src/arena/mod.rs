//! `broadside arena`: seeded tournaments between bots, in one process.

mod commentary;
mod contest;
mod entries;
mod player;
mod report;
mod statistics;
mod tally;
mod tournament;

use std::{io, time::Duration};

use anyhow::{Context, ensure};
use broadside_proto::limits;
use broadside_rules::battleship::Grid;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use tokio_util::sync::CancellationToken;

use self::{entries::Entries, tally::Tally, tournament::Tournament};
use crate::signals::termination;

const MAX_GAMES: i64 = 10_000_000;
const MAX_THREADS: i64 = 256;
const MAX_MOVE_MS: u64 = 600_000;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// 2 to 10 bots, with commas between: easy, medium, hard, or "exec:COMMAND" for your own.
    #[arg(long, value_name = "BOT,BOT,...", required = true)]
    bots: Vec<Entries>,
    /// How many games to play.
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=MAX_GAMES))]
    games: u32,
    /// The same seed gives the same games.
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Count the shots that each bot needs by itself, against one random fleet that does not fire back.
    #[arg(long)]
    alone: bool,
    /// The side of the grid, 5 to 26 [default: the usual one for the number of bots]
    #[arg(long, value_name = "N")]
    side: Option<u32>,
    /// The time that a program has for one move.
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=MAX_MOVE_MS))]
    move_ms: u64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// Print one JSON line for each bot.
    #[arg(long)]
    json: bool,
    /// Print CSV, with one row for each bot.
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Args {
    fn tournament(&self) -> anyhow::Result<Tournament> {
        let entries: Vec<_> = self.bots.iter().flat_map(|entries| entries.0.clone()).collect();
        let (count, most) = (entries.len() as u32, *limits::PLAYERS.end());
        ensure!(count <= most, "--bots takes at most {most} bots, not {count}");
        ensure!(self.alone || count > 1, "one bot is no tournament: add another to --bots, or pass --alone");
        let usual = Grid::for_players(if self.alone { 2 } else { count });
        Ok(Tournament {
            entries,
            grid: self.side.map_or(Ok(usual), Grid::new)?,
            games: self.games,
            seed: self.seed,
            alone: self.alone,
            move_limit: Duration::from_millis(self.move_ms),
        })
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let tournament = args.tournament()?;
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left")?;
    let progress = ProgressBar::new(args.games.into()).with_style(style);
    let tallies = play(&tournament, args.threads, &progress);
    progress.finish_and_clear();

    let rows = report::rows(&tournament, &tallies?);
    let stdout = &mut io::stdout().lock();
    if args.json {
        report::json(stdout, &rows)?;
    } else if args.csv {
        report::csv(stdout, &rows)?;
    } else {
        report::table(stdout, &tournament, &rows)?;
    }
    Ok(())
}

/// Ctrl-C ends the games in progress first, so that no program is left running.
fn play(tournament: &Tournament, threads: Option<u16>, progress: &ProgressBar) -> anyhow::Result<Vec<Tally>> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build()?;
    // The games run on the pool. This runtime only watches pipes, timers and signals for them.
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let stop = CancellationToken::new();
    let terminated = runtime.block_on(async { termination() })?;
    let stop_on_signal = stop.clone().drop_guard();
    runtime.spawn(async move {
        terminated.await;
        drop(stop_on_signal);
    });
    pool.install(|| tournament.play(runtime.handle(), &stop, progress))
        .with_context(|| format!("stopped after {} of {} games", progress.position(), tournament.games))
}
