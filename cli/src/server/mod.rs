//! What the two commands that serve others share: `coordinator` and `serve`.

pub(crate) mod flags;

use std::{thread, time::Duration};

use broadside_coordinator::Limits;
use tokio::runtime::{Builder, Handle};

use crate::open_files::raise_open_files_limit;

/// About 200 players.
const CROWDED_TASKS: usize = 600;
/// A round waits for several of these. A longer one saves little more.
const GATHERING: Duration = Duration::from_micros(1500);

pub(crate) fn run(limits: Limits, serving: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    if let Some(files) = raise_open_files_limit().filter(|&files| files <= limits.connections.into()) {
        tracing::info!(
            files,
            "the system's limit on open files allows fewer connections than --max-connections"
        );
    }
    // A game's messages then never cross between threads, which saves up to a third of the CPU.
    let runtime = Builder::new_current_thread().enable_all().on_thread_park(let_messages_gather).build()?;
    runtime.block_on(serving)
}

/// Being woken for a message costs about as much as handling it. So a crowded coordinator that
/// runs out of work waits a moment, and then takes all that has come at once.
fn let_messages_gather() {
    if Handle::current().metrics().num_alive_tasks() >= CROWDED_TASKS {
        thread::sleep(GATHERING);
    }
}
