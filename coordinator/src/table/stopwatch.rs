//! A measure of time that can stand still, and can leave time out.

use std::time::Duration;

#[derive(Debug)]
pub(super) struct Stopwatch {
    reading: Duration,
    /// The caller's time at that reading.
    now: Duration,
    running: bool,
}

impl Stopwatch {
    pub(super) fn stopped(now: Duration) -> Self {
        Self { reading: Duration::ZERO, now, running: false }
    }

    pub(super) fn running(now: Duration) -> Self {
        Self { running: true, ..Self::stopped(now) }
    }

    pub(super) fn advance_to(&mut self, now: Duration) {
        self.reading = self.reading_at(now);
        self.skip_to(now);
    }

    /// Moves on to `now` with its reading as it was.
    pub(super) fn skip_to(&mut self, now: Duration) {
        self.now = self.now.max(now);
    }

    pub(super) fn set_running(&mut self, running: bool) {
        self.running = running;
    }

    pub(super) fn is_running(&self) -> bool {
        self.running
    }

    pub(super) fn reading(&self) -> Duration {
        self.reading
    }

    pub(super) fn reading_at(&self, now: Duration) -> Duration {
        if self.running { self.reading + now.saturating_sub(self.now) } else { self.reading }
    }

    /// The caller's time at which it will show this reading, unless it is stopped.
    pub(super) fn reaches(&self, reading: Duration) -> Option<Duration> {
        self.running.then(|| self.now + reading.saturating_sub(self.reading))
    }
}
