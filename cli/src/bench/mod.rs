//! `broadside bench`: real sessions play flat out, or at a pace, against a coordinator in a process
//! of its own.

mod game;
mod pace;
mod player;
mod progress;
mod server;
mod tally;
mod usage;

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, anyhow, bail, ensure};
use broadside_node::battleship_settings;
use broadside_rules::battleship::Grid;
use clap::value_parser;
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::{
    runtime::Builder,
    task::JoinSet,
    time::{Instant, sleep, sleep_until, timeout_at},
};

use self::{
    game::{Game, Plan},
    pace::Pace,
    server::Server,
    tally::{Stage, Tally},
    usage::Usage,
};
use crate::{open_files::raise_open_files_limit, signals::termination};

const WARM_UP: Duration = Duration::from_secs(2);
/// A game that needs longer than this to start, or to finish its last round, is an error.
const STUCK: Duration = Duration::from_secs(20);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(30);
const GAMES_JOINED_AT_ONCE: usize = 8;
const LONGEST_SECONDS: f64 = 86_400.0;
/// Files beside the players' connections, such as those of games that are being replaced.
const SPARE_FILES: u64 = 256;

#[derive(Debug, clap::Args)]
pub(crate) struct BenchArgs {
    /// Games at once. One that ends is replaced.
    #[arg(long, value_name = "G", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// Players in each game, each with a connection of its own.
    #[arg(long, value_name = "P", default_value_t = 10, value_parser = value_parser!(u32).range(2..=10))]
    players: u32,
    /// How long to measure, after 2 seconds of warming up.
    #[arg(long, value_name = "S", default_value = "8", value_parser = parse_seconds)]
    seconds: Duration,
    /// How long the players think before they fire, on average: each round, from half to 1.5 times this.
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = parse_seconds)]
    pace: Duration,
    /// Let each player fire at a random moment within that time, not all at its end.
    #[arg(long, requires = "pace")]
    spread: bool,
    /// The side of the grid. A small one makes games come and go quickly.
    #[arg(long, value_name = "N")]
    side: Option<u32>,
    /// Let the coordinator keep its logs in memory, not on disk.
    #[arg(long)]
    in_memory: bool,
    /// Where to make the coordinator's data folder, which is deleted afterwards [default: the temporary folder]
    #[arg(long, value_name = "DIR", conflicts_with = "in_memory")]
    data: Option<PathBuf>,
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=LONGEST_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(format!("give a number of seconds up to {LONGEST_SECONDS}"))
}

pub(crate) fn run(args: BenchArgs) -> anyhow::Result<()> {
    ensure!(!args.seconds.is_zero(), "--seconds must be more than 0");
    let pace = Pace { average: args.pace, spread: args.spread };
    let grid = match args.side {
        Some(side) => Grid::new(side)?,
        None => Grid::for_players(args.players),
    };
    let files = u64::from(args.games * args.players) + SPARE_FILES;
    if let Some(limit) = raise_open_files_limit().filter(|&limit| limit < files) {
        bail!("so many players need {files} open files, but the system allows {limit}: see ulimit -n");
    }
    // One thread takes the players strictly in turn. The work-stealing runtime starves some of
    // them under load, which would be measured as slow rounds.
    let runtime = Builder::new_current_thread().max_blocking_threads(1).enable_all().build()?;
    let outcome = runtime.block_on(async {
        let terminated = termination()?;
        let mut server = Server::start(&args).await?;
        let settings = battleship_settings(args.players, grid, 0);
        let plan = Plan { coordinator: server.address.clone(), settings, grid, pace };
        let measuring = measure(args, plan, server.process);
        let outcome = tokio::select! {
            biased;
            () = terminated => Err(anyhow!("the benchmark was interrupted")),
            error = server.ended() => Err(error),
            line = measuring => line,
        };
        server.stop();
        outcome
    });
    runtime.shutdown_background();
    Ok(writeln!(io::stdout(), "{}", outcome?)?)
}

/// Gives the line of results.
async fn measure(args: BenchArgs, plan: Plan, server: u32) -> anyhow::Result<String> {
    let (plan, tally) = (Arc::new(plan), Arc::new(Tally::default()));
    let joining = stream::iter(0..args.games).map(|_| Game::join(&plan, &tally));
    let games: Vec<Game> = joining
        .buffer_unordered(GAMES_JOINED_AT_ONCE)
        .try_collect()
        .await
        .context("cannot start the games")?;

    let mut tables = JoinSet::new();
    for (place, game) in (0..).zip(games) {
        // One after the other, or their first rounds would all fall at once.
        tables.spawn(keep_playing(game, plan.pace.average * place / args.games, plan.clone(), tally.clone()));
    }
    sleep(WARM_UP + 2 * plan.pace.average).await;

    let before = Usage::now(server);
    tally.enter(Stage::Measuring);
    let end = before.at + args.seconds;
    while Instant::now() + PROGRESS_INTERVAL < end {
        sleep(PROGRESS_INTERVAL).await;
        _ = writeln!(io::stderr(), "{}", tally.progress(&before, &Usage::now(server)));
    }
    sleep_until(end).await;
    tally.enter(Stage::Draining);
    let after = Usage::now(server);

    // Every game must still complete a round. One that has lost a shot never will.
    let patience = Instant::now() + STUCK + plan.pace.longest();
    while let Ok(Some(finished)) = timeout_at(patience, tables.join_next()).await {
        finished?;
    }
    (0..tables.len()).for_each(|_| tally.count_error("a game is stuck".to_owned()));
    _ = writeln!(io::stderr(), "{}{}", tally.errors(), tally.progress(&before, &after));
    Ok(serde_json::to_string(&tally.results(&args, &before, &after))?)
}

async fn keep_playing(first: Game, delay: Duration, plan: Arc<Plan>, tally: Arc<Tally>) {
    sleep(delay).await;
    let mut game = Ok(first);
    loop {
        if let Err(error) = async { game?.play(&tally).await }.await {
            tally.count_error(format!("{error:#}"));
            sleep(Duration::from_millis(100)).await;
        }
        if tally.stage() == Stage::Draining {
            return;
        }
        game = Game::join(&plan, &tally).await;
    }
}
