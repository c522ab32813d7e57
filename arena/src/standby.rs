//! The programs that stay alive, while they wait for another game.

use broadside_node::autopilot::Program;
use parking_lot::Mutex;

/// Those of one thread, each with its entry.
#[derive(Debug, Default)]
pub(crate) struct Standby(Mutex<Vec<(usize, Program)>>);

impl Standby {
    pub(crate) async fn keep(&self, entry: usize, mut program: Program) {
        if program.end_game().await {
            self.0.lock().push((entry, program));
        } else {
            program.finish().await;
        }
    }

    /// `None` if the entry has to be started afresh.
    pub(crate) async fn take(&self, entry: usize) -> Option<Program> {
        let (_, mut program) = self.0.lock().extract_if(.., |waiting| waiting.0 == entry).next()?;
        program.begin_game().await.then_some(program)
    }

    /// Ends their input, and gives each one move's time to exit.
    pub(crate) async fn dismiss(&self) {
        let waiting = std::mem::take(&mut *self.0.lock());
        for (_, mut program) in waiting {
            program.finish().await;
        }
    }
}
