//! Runs a player's command until it is done, or asked to stop.

use tokio::runtime::Builder;

use crate::signals::termination;

/// Everything is saved before it is sent, so stopping is only a matter of dropping the work.
pub(crate) fn until_terminated(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(async {
        tokio::select! {
            biased;
            () = termination()? => Ok(()),
            outcome = work => outcome,
        }
    });
    // A read of stdin cannot be cancelled, so do not wait for it.
    runtime.shutdown_background();
    outcome
}
