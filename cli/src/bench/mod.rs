//! `broadside bench`: real sessions play flat out, or at a pace, against a coordinator in a process
//! of its own.

mod coordinator;
mod flags;
mod game;
mod measurement;
mod plan;
mod player;
mod progress;
mod room;
mod usage;

use std::{
    io::{self, Write},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, anyhow, bail, ensure};
use broadside_node::options::battleship_settings;
use futures_util::{FutureExt, StreamExt, TryStreamExt, stream};
use tokio::{
    runtime::Builder,
    task::JoinSet,
    time::{Instant, sleep, sleep_until, timeout_at},
};
use tokio_util::sync::CancellationToken;

pub(crate) use self::flags::BenchArgs;
use self::{
    coordinator::MeasuredCoordinator,
    game::BenchGame,
    measurement::{BenchStage, Measurement},
    plan::{BenchPlan, Pace, STUCK},
    usage::Usage,
};
use crate::{open_files::raise_open_files_limit, signals::termination};

const WARM_UP: Duration = Duration::from_secs(2);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(30);
const GAMES_JOINED_AT_ONCE: usize = 8;
/// Files beside the players' connections, such as those of games that are being replaced.
const SPARE_FILES: u64 = 256;

pub(crate) fn run(args: BenchArgs) -> anyhow::Result<()> {
    ensure!(!args.seconds.is_zero(), "--seconds must be more than 0");
    let pace = Pace { average: args.pace, spread: args.spread };
    let (options, grid) = args.rules.for_players(args.players)?;
    let files = u64::from(args.connections()) + SPARE_FILES;
    if let Some(limit) = raise_open_files_limit().filter(|&limit| limit < files) {
        bail!("so many players need {files} open files, but the system allows {limit}: see ulimit -n");
    }
    // One thread takes the players strictly in turn. The work-stealing runtime starves some of
    // them under load, which would be measured as slow rounds.
    let runtime = Builder::new_current_thread().max_blocking_threads(1).enable_all().build()?;
    let outcome = runtime.block_on(async {
        let terminated = termination()?;
        let mut server = MeasuredCoordinator::start(&args).await?;
        let settings = battleship_settings(args.players, grid, 0, options);
        let plan =
            BenchPlan { coordinator: server.address.clone(), in_rooms: args.web, settings, grid, pace };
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
async fn measure(args: BenchArgs, plan: BenchPlan, server: u32) -> anyhow::Result<String> {
    let (plan, measurement) = (Arc::new(plan), Arc::new(Measurement::default()));
    let joining = stream::iter(0..args.games).map(|_| BenchGame::join(&plan, &measurement, None));
    let mut joined = joining.buffer_unordered(GAMES_JOINED_AT_ONCE);
    let (mut tables, all_seated) = (JoinSet::new(), CancellationToken::new());
    while let Some(game) = joined.try_next().await.context("cannot start the games")? {
        // One after the other, or their first rounds would all fall at once.
        let delay = plan.pace.average * tables.len() as u32 / args.games;
        let start = all_seated.clone().cancelled_owned().then(move |()| sleep(delay));
        tables.spawn(keep_playing(game.wait_for(start), plan.clone(), measurement.clone()));
    }
    all_seated.cancel();
    sleep(WARM_UP + 2 * plan.pace.average).await;

    let before = Usage::now(server);
    measurement.enter(BenchStage::Measuring);
    let end = before.at + args.seconds;
    while Instant::now() + PROGRESS_INTERVAL < end {
        sleep(PROGRESS_INTERVAL).await;
        _ = writeln!(io::stderr(), "{}", measurement.progress(&before, &Usage::now(server)));
    }
    sleep_until(end).await;
    measurement.enter(BenchStage::Draining);
    let after = Usage::now(server);

    // Every game must still complete a round. One that has lost a shot never will.
    let patience = Instant::now() + STUCK + plan.pace.longest();
    while let Ok(Some(finished)) = timeout_at(patience, tables.join_next()).await {
        finished?;
    }
    (0..tables.len()).for_each(|_| measurement.count_error("a game is stuck".to_owned()));
    _ = writeln!(io::stderr(), "{}{}", measurement.errors(), measurement.progress(&before, &after));
    Ok(serde_json::to_string(&measurement.results(&args, &before, &after))?)
}

async fn keep_playing(
    first: impl Future<Output = anyhow::Result<BenchGame>>,
    plan: Arc<BenchPlan>,
    measurement: Arc<Measurement>,
) {
    let mut game = first.await;
    loop {
        let room = match async { game?.play(&measurement).await }.await {
            Ok(room) => room,
            Err(error) => {
                measurement.count_error(format!("{error:#}"));
                sleep(Duration::from_millis(100)).await;
                None
            }
        };
        if measurement.stage() == BenchStage::Draining {
            return;
        }
        game = BenchGame::join(&plan, &measurement, room).await;
    }
}
