//! Turns a room's ticket into a node, and starts that again after a failure that may pass. Members
//! and servers both seat their nodes here.

use std::time::Duration;

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::{ErrorKind, Node, NodeConfig, NodeError, Seating};

const RETRY: Duration = Duration::from_millis(500);

/// What comes of a disk that fails before a seat's first node has started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FullDisk {
    /// It is the seat's end, since its player can do something about it.
    Told,
    /// The seat waits for its server's operator.
    Outlasted,
}

/// Has each node of the seat attended to, and stops it when that is done or the seat is `dismissed`.
/// When this returns, nothing writes to the seat's files any more.
pub async fn supervise<Attending: Future<Output = ()>>(
    mut config: NodeConfig,
    mut full_disk: FullDisk,
    dismissed: &CancellationToken,
    mut attend: impl FnMut(Node) -> Attending,
) -> Result<(), NodeError> {
    let mut has_warned = false;
    loop {
        // A start is seen through, since a save that has begun would go on by itself.
        let error = match Node::start(config.clone()).await {
            Ok(node) => {
                // A second seat with new keys could never answer for the fleet of the first.
                (config.seating, full_disk) = (Seating::Resume(node.game()), FullDisk::Outlasted);
                dismissed.run_until_cancelled(attend(node.clone())).await;
                node.stop();
                match node.stopped().await {
                    Err(error) if node.game_over().is_none() => error,
                    end => return end,
                }
            }
            Err(error) => error,
        };
        if !may_pass(&error, full_disk) {
            return Err(error);
        }
        if !std::mem::replace(&mut has_warned, true) {
            tracing::warn!("the node of {} cannot run: {error}; trying again", config.name);
        }
        dismissed.run_until_cancelled(sleep(RETRY)).await.ok_or(error)?;
    }
}

/// The seat's last node may have yet to give up its lock.
fn may_pass(error: &NodeError, full_disk: FullDisk) -> bool {
    matches!(error.kind(), ErrorKind::Unreachable | ErrorKind::Limit)
        || (error.kind() == ErrorKind::Storage && full_disk == FullDisk::Outlasted)
        || error.code() == "folderInUse"
}
