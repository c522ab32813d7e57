//! Turns a room's ticket into a node, and starts that again after a failure that may pass. Members
//! and servers both seat their nodes here.

use std::time::Duration;

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::{ErrorKind, Node, NodeConfig, NodeError, Seating};

const RETRY: Duration = Duration::from_millis(500);

/// Has each node of the seat attended to, and stops it when that is done or the seat is `dismissed`.
/// When this returns, nothing writes to the seat's files any more.
pub async fn supervise<Attending: Future<Output = ()>>(
    mut config: NodeConfig,
    dismissed: &CancellationToken,
    mut attend: impl FnMut(Node) -> Attending,
) -> Result<(), NodeError> {
    let mut has_warned = false;
    loop {
        // A start is seen through, since a save that has begun would go on by itself.
        let error = match Node::start(config.clone()).await {
            Ok(node) => {
                // A second seat with new keys could never answer for the fleet of the first.
                config.seating = Seating::Resume(node.game());
                dismissed.run_until_cancelled(attend(node.clone())).await;
                node.stop();
                match node.stopped().await {
                    Err(error) if node.game_over().is_none() => error,
                    end => return end,
                }
            }
            Err(error) => error,
        };
        if !may_pass(&error) {
            return Err(error);
        }
        if !std::mem::replace(&mut has_warned, true) {
            tracing::warn!("the node of {} cannot run: {error}; trying again", config.name);
        }
        dismissed.run_until_cancelled(sleep(RETRY)).await.ok_or(error)?;
    }
}

/// A full disk, say, or a lock that the seat's last node has yet to give up.
fn may_pass(error: &NodeError) -> bool {
    matches!(error.kind(), ErrorKind::Unreachable | ErrorKind::Limit | ErrorKind::Storage)
        || error.code() == "folderInUse"
}
