//! A program's time for a move. Time in which this process was suspended does not count.

use std::{pin::pin, time::Duration};

use tokio::time::{Instant, timeout};

/// No signal tells a process that it was suspended. So the time is spent in steps of this length.
const STEP: Duration = Duration::from_millis(20);
/// A step that ends later than this was interrupted, and counts for nothing.
const TOLERANCE: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub(super) struct Allowance {
    left: Duration,
}

impl Allowance {
    pub(super) fn of(time: Duration) -> Self {
        Self { left: time }
    }

    /// `None` if the time runs out first.
    pub(super) async fn spend_on<Outcome>(&mut self, work: impl Future<Output = Outcome>) -> Option<Outcome> {
        let mut work = pin!(work);
        loop {
            let (step, began) = (self.left.min(STEP), Instant::now());
            let outcome = timeout(step, &mut work).await.ok();
            let spent = Some(began.elapsed()).filter(|&spent| spent <= step + TOLERANCE);
            self.left = self.left.saturating_sub(spent.unwrap_or_default());
            if outcome.is_some() || self.left.is_zero() {
                return outcome;
            }
        }
    }
}
