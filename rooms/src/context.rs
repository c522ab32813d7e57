//! What all the rooms of one server share.

use std::{path::PathBuf, sync::Arc};

use broadside_coordinator::Games;
use broadside_node::Address;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    RoomLimits, clock::RoomClock, metrics::RoomMetrics, node_threads::NodeThreads, server_seats::ServerSeats,
    store::RoomStore,
};

/// How a server's rooms are set up.
#[derive(Clone, Debug)]
pub struct RoomsConfig {
    /// A folder for the rooms alone. Without it, they end with the process.
    pub folder: Option<PathBuf>,
    /// The operator's limits.
    pub limits: RoomLimits,
    /// The site's address as its visitors know it, without a slash at the end.
    pub public_url: Option<String>,
    /// The games of the coordinator.
    pub games: Games,
    /// Where the server's own nodes dial that coordinator.
    pub coordinator: Address,
}

#[derive(Debug)]
pub(crate) struct RoomsContext {
    pub(crate) config: RoomsConfig,
    pub(crate) store: RoomStore,
    pub(crate) stop: CancellationToken,
    pub(crate) tasks: TaskTracker,
    pub(crate) metrics: RoomMetrics,
    pub(crate) server_seats: Arc<ServerSeats>,
    pub(crate) node_threads: NodeThreads,
    pub(crate) clock: RoomClock,
}

impl RoomsContext {
    pub(crate) fn new(config: RoomsConfig, store: RoomStore) -> Self {
        let (stop, tasks) = Default::default();
        let gauge = config.games.add_gauge("server_seats", "Kept seats and bots that the server runs");
        let server_seats = ServerSeats::new(config.limits, gauge);
        Self {
            metrics: RoomMetrics::new(&config.games),
            server_seats,
            node_threads: NodeThreads::start(),
            config,
            store,
            stop,
            tasks,
            clock: RoomClock::start(),
        }
    }
}
