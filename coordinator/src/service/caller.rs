//! What is known of the other end of one connection.

use std::sync::atomic::{AtomicBool, Ordering};

use tonic::Status;

use super::shutting_down;
use crate::{Limits, directory::Directory, quota::Origin, rate::Rate};

#[derive(Debug)]
pub(crate) struct Caller {
    pub origin: Origin,
    /// The answer to every call, if the connection is past a limit.
    refusal: Option<Status>,
    calls: Rate,
    admitted: AtomicBool,
    heard: AtomicBool,
}

impl Caller {
    pub(crate) fn new(origin: Origin, refusal: Option<Status>, limits: &Limits) -> Self {
        let calls = Rate::per_second(limits.commands_per_second);
        Self { origin, refusal, calls, admitted: AtomicBool::new(false), heard: AtomicBool::new(false) }
    }

    pub(super) fn admit(&self, directory: &Directory) -> Result<(), Status> {
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone());
        }
        if directory.stop.is_cancelled() {
            return Err(shutting_down());
        }
        if !self.calls.allows() {
            let most = directory.limits.commands_per_second;
            let message = format!("too many calls: the limit is {most} a second");
            return Err(directory.metrics.limit_hit("commands_per_second", message));
        }
        self.admitted.store(true, Ordering::Relaxed);
        Ok(())
    }

    /// Whether any call of its has been let through.
    pub(crate) fn was_admitted(&self) -> bool {
        self.admitted.load(Ordering::Relaxed)
    }

    pub(super) fn note_sign_of_life(&self) {
        self.heard.store(true, Ordering::Relaxed);
    }

    /// Whether it has sent a command since this was last asked.
    pub(crate) fn take_sign_of_life(&self) -> bool {
        self.heard.swap(false, Ordering::Relaxed)
    }
}
