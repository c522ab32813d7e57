//! The runtime of a player's commands. One thread is plenty for a table.

use tokio::runtime::Builder;

pub(crate) fn block_on(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(work);
    // A write to a stdout that nobody reads cannot be cancelled, so do not wait for it.
    runtime.shutdown_background();
    outcome
}
