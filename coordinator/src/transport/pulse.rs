//! Whether anybody is still at the far end of a stream, beyond any proxy.

use std::{pin::Pin, time::Duration};

use tokio::time::{Instant, Sleep, sleep};
use tonic::Status;

/// Silence is counted in ticks, not read from the clock: a coordinator that was suspended for an
/// hour wakes one tick later, and then hears what has been waiting for it.
const TICK: Duration = Duration::from_millis(3500);
const QUIET_TICKS: u32 = 2;
const DEAD_TICKS: u32 = 4;
/// A node needs two.
const HEARTBEATS_PER_TICK: u32 = 100;

#[derive(Debug)]
pub(super) struct Pulse {
    tick: Pin<Box<Sleep>>,
    /// A caller that has never sent a heartbeat may be one that cannot, and may stay silent.
    expects_heartbeats: bool,
    silent_ticks: u32,
    heartbeats_this_tick: u32,
}

impl Pulse {
    pub(super) fn new(expects_heartbeats: bool) -> Self {
        let tick = Box::pin(sleep(TICK));
        Self { tick, expects_heartbeats, silent_ticks: 0, heartbeats_this_tick: 0 }
    }

    pub(super) fn note_life(&mut self) {
        self.silent_ticks = 0;
    }

    /// False if it is one too many.
    pub(super) fn note_heartbeat(&mut self) -> bool {
        (self.expects_heartbeats, self.silent_ticks) = (true, 0);
        self.heartbeats_this_tick += 1;
        self.heartbeats_this_tick <= HEARTBEATS_PER_TICK
    }

    /// Completes when it is time for `count_tick`. Cancel-safe.
    pub(super) async fn tick(&mut self) {
        self.tick.as_mut().await;
        self.tick.as_mut().reset(Instant::now() + TICK);
    }

    /// Whether it is time to probe the caller. It fails at most 14 seconds after the last sign of life.
    pub(super) fn count_tick(&mut self) -> Result<bool, Status> {
        self.heartbeats_this_tick = 0;
        self.silent_ticks += u32::from(self.expects_heartbeats);
        if self.silent_ticks >= DEAD_TICKS {
            return Err(Status::unavailable("the stream has fallen silent"));
        }
        Ok(self.silent_ticks >= QUIET_TICKS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks<const COUNT: usize>(pulse: &mut Pulse) -> [Option<bool>; COUNT] {
        std::array::from_fn(|_| pulse.count_tick().ok())
    }

    #[tokio::test]
    async fn only_a_caller_that_has_sent_a_heartbeat_must_go_on() {
        let mut pulse = Pulse::new(false);
        assert_eq!(ticks(&mut pulse), [Some(false); 100]);
        assert!(pulse.note_heartbeat());
        assert_eq!(ticks(&mut pulse), [Some(false), Some(true), Some(true)]);
        pulse.note_life();
        assert_eq!(ticks(&mut pulse), [Some(false), Some(true), Some(true), None]);
    }

    /// A timer that is an hour overdue is what a suspension leaves behind.
    #[tokio::test]
    async fn an_overdue_tick_comes_once() {
        let mut pulse = Pulse::new(true);
        let long_ago = (0..=3600).rev().find_map(|ago| Instant::now().checked_sub(Duration::from_secs(ago)));
        pulse.tick.as_mut().reset(long_ago.unwrap());
        pulse.tick().await;
        assert!(pulse.tick.deadline() > Instant::now());
    }
}
