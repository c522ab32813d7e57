//! The threads of the nodes that the server runs. They are apart from its own and from each other, so that
//! people go first: no bot's thinking holds up a kept seat, and no game among bots a game with a person.

use std::{sync::mpsc, thread};

use tokio::{
    runtime::{Builder, Handle},
    sync::oneshot,
};
use tokio_util::sync::{CancellationToken, DropGuard};

/// They end when this is dropped.
#[derive(Debug)]
pub(crate) struct NodeThreads {
    /// Kept seats and spectators.
    pub(crate) people: Handle,
    /// Bots that play against somebody.
    pub(crate) opponents: Handle,
    pub(crate) bots_alone: Handle,
    _running: DropGuard,
}

impl NodeThreads {
    pub(crate) fn start() -> Self {
        let stop = CancellationToken::new();
        let [people, opponents, bots_alone] = ["kept seats", "opponents", "bots alone"].map(|name| {
            let runtime = Builder::new_current_thread().enable_all().build().expect("a runtime can start");
            let (handle, stopped) = (runtime.handle().clone(), stop.clone().cancelled_owned());
            let thread = thread::Builder::new().name(name.to_owned());
            thread.spawn(move || runtime.block_on(stopped)).expect("a thread can start");
            handle
        });
        Self { people, opponents, bots_alone, _running: stop.drop_guard() }
    }

    /// Holds them all up, until what it gives is dropped.
    pub(crate) async fn hold(&self) -> Vec<mpsc::Sender<()>> {
        let mut releases = Vec::new();
        for thread in [&self.bots_alone, &self.opponents, &self.people] {
            let ((release, released), (hold, held)) = (mpsc::channel(), oneshot::channel());
            thread.spawn(async move {
                _ = hold.send(());
                _ = released.recv();
            });
            _ = held.await;
            releases.push(release);
        }
        releases
    }
}
