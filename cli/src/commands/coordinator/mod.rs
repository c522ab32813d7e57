//! `broadside coordinator`: a coordinator on its own, for whoever runs a server.

mod flags;

use std::{
    io::{self, Write},
    thread,
    time::Duration,
};

use anyhow::Context;
use broadside_coordinator::{Config, Coordinator};
use broadside_proto::quoted;
pub(crate) use flags::CoordinatorArgs;
use tokio::runtime::{Builder, Handle};

use crate::{listening::bind, open_files::raise_open_files_limit, signals::termination};

/// About 200 players.
const CROWDED_TASKS: usize = 600;
const GATHERING: Duration = Duration::from_micros(500);

pub(crate) fn run(args: CoordinatorArgs) -> anyhow::Result<()> {
    let config = args.config()?;
    if let Some(files) = raise_open_files_limit().filter(|&files| files <= config.limits.connections.into()) {
        tracing::info!(
            files,
            "the system's limit on open files allows fewer connections than --max-connections"
        );
    }
    // A game's messages then never cross between threads, which saves up to a third of the CPU.
    let runtime = Builder::new_current_thread().enable_all().on_thread_park(let_messages_gather).build()?;
    runtime.block_on(serve(&args.listen, config))
}

/// Being woken for a message costs about as much as handling it. So a crowded coordinator that
/// runs out of work waits a moment, and then takes all that has come at once.
fn let_messages_gather() {
    if Handle::current().metrics().num_alive_tasks() >= CROWDED_TASKS {
        thread::sleep(GATHERING);
    }
}

async fn serve(listen: &str, config: Config) -> anyhow::Result<()> {
    let terminated = termination()?;
    let is_plain = config.tls.is_none();
    let listener = bind(listen).with_context(|| format!("cannot listen on {}", quoted(listen)))?;
    let coordinator = Coordinator::start(listener, config).await?;
    if is_plain && !coordinator.address().ip().is_loopback() {
        tracing::warn!(
            "listening beyond loopback without TLS: the network can read seat tokens and pending shots; \
             pass --tls-cert and --tls-key"
        );
    }
    if let Some(address) = coordinator.metrics_address() {
        tracing::info!("serving metrics at http://{address}/metrics");
    }
    // A server goes on serving when nobody reads its output.
    _ = writeln!(io::stdout(), "Listening on {}", coordinator.address());

    let outcome = tokio::select! {
        () = terminated => Ok(()),
        error = coordinator.failed() => Err(error.into()),
    };
    coordinator.shutdown().await;
    outcome
}
