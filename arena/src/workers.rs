//! The threads on which games run, until they are told to stop.

use std::{num::NonZero, thread};

use parking_lot::RwLock;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::runtime::{Builder, Runtime};
use tokio_util::sync::CancellationToken;

use crate::{Tournament, standby::Standby};

/// Its pipes and its watchdog's, with what is open only while they start.
const FILES_OF_A_PROGRAM: u64 = 12;
/// For its runtime.
const FILES_OF_A_THREAD: u64 = 4;
/// For the signals and the league's folder.
const OWN_FILES: u64 = 32;

/// The games run on the pool.
#[derive(Debug)]
pub struct Workers {
    pub(crate) pool: ThreadPool,
    /// One for each thread of the pool, and the last for the thread that made it.
    desks: Vec<Desk>,
    _signals: Runtime,
    stop: CancellationToken,
    /// More games run at once than there are cores.
    is_crowded: bool,
    /// Games share it, except one that is to run alone.
    machine: RwLock<()>,
}

/// A thread watches its own programs' pipes, which spares each move the waking of another thread.
#[derive(Debug)]
struct Desk {
    standby: Standby,
    runtime: Runtime,
}

impl Workers {
    /// One for each core unless `threads` says otherwise, but no more than the limit on `open_files` can serve.
    /// They stop when `terminated` completes.
    pub fn new(
        tournament: &Tournament,
        threads: Option<u16>,
        open_files: Option<u64>,
        terminated: impl Future<Output = ()> + Send + 'static,
    ) -> anyhow::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let files = open_files.unwrap_or(u64::MAX).saturating_sub(OWN_FILES);
        let files_of_a_thread =
            FILES_OF_A_THREAD + FILES_OF_A_PROGRAM * tournament.programs_of_a_thread() as u64;
        let most = files / files_of_a_thread;
        let threads = threads.map_or(cores as u64, u64::from).min(most).max(1) as usize;
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        let desk = |_| {
            Ok(Desk {
                standby: Standby::default(),
                runtime: Builder::new_current_thread().enable_all().build()?,
            })
        };
        let desks = (0..=threads).map(desk).collect::<anyhow::Result<_>>()?;
        let signals = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let stop = CancellationToken::new();
        let stop_on_signal = stop.clone().drop_guard();
        signals.spawn(async move {
            terminated.await;
            drop(stop_on_signal);
        });
        Ok(Self {
            pool,
            desks,
            _signals: signals,
            stop,
            is_crowded: threads > cores,
            machine: RwLock::default(),
        })
    }

    /// This thread's.
    pub(crate) fn standby(&self) -> &Standby {
        &self.desk().standby
    }

    fn desk(&self) -> &Desk {
        &self.desks[self.pool.current_thread_index().unwrap_or(self.desks.len() - 1)]
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.is_cancelled()
    }

    /// `None` once a signal has come. A game that is dropped kills its programs, and one that ended
    /// just then is not trusted, since the same signal may have ended them.
    pub(crate) fn run<Outcome>(&self, game: impl Future<Output = Outcome>) -> Option<Outcome> {
        self.desk().runtime.block_on(self.stop.run_until_cancelled(game)).filter(|_| !self.is_stopped())
    }

    /// Runs a game beside the others. If they may be why it went wrong, it runs again alone, and that stands.
    pub(crate) fn run_fairly<Outcome>(
        &self,
        game: impl AsyncFn() -> anyhow::Result<Outcome>,
        may_come_of_crowding: impl Fn(&Outcome) -> bool,
    ) -> anyhow::Result<Option<Outcome>> {
        let shared = self.machine.read();
        match self.run(game()).transpose() {
            Ok(Some(outcome)) if self.is_crowded && may_come_of_crowding(&outcome) => {}
            Ok(outcome) => return Ok(outcome),
            Err(_) => {}
        }
        drop(shared);
        let _alone = self.machine.write();
        self.run(game()).transpose()
    }
}

impl Drop for Workers {
    /// After a signal the programs on standby are just killed.
    fn drop(&mut self) {
        for Desk { standby, runtime } in &self.desks {
            runtime.block_on(self.stop.run_until_cancelled(standby.dismiss()));
        }
    }
}
