//! A node at a coordinator, with no room. Its games follow each other as rematches.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use broadside_node::{Node, NodeConfig, NodeError, Seating};
use tokio::sync::{Mutex, watch};

use super::{Place, PlaceKind, place::Server};

const OFFERING: Duration = Duration::from_secs(30);

/// The user's seat in one game, and then in its rematch.
#[derive(Debug)]
pub struct BareSeat {
    node: watch::Sender<Node>,
    /// Held while a rematch is found, so that two tabs get one.
    config: Mutex<NodeConfig>,
    data: PathBuf,
}

impl BareSeat {
    pub(super) async fn take(config: NodeConfig, data: &Path) -> Result<(Self, Place), NodeError> {
        let (node, place) = start(&config, data).await?;
        Ok((Self { node: watch::Sender::new(node), config: config.into(), data: data.to_owned() }, place))
    }

    /// The node of its latest game.
    pub fn node(&self) -> Node {
        self.node.borrow().clone()
    }

    /// The same, whenever it changes.
    pub fn nodes(&self) -> watch::Receiver<Node> {
        self.node.subscribe()
    }

    /// Goes on to the first game after this one that is not over, and offers that to the others.
    pub async fn rematch(&self) -> Result<(), NodeError> {
        let mut config = self.config.lock().await;
        config.fleet.retire_file();
        while let Some(game) = self.node().rematch_code() {
            let last = self.node();
            (config.seating, config.transcript) = (Seating::CreateOrJoin(game, last.settings()), None);
            let (next, _) = start(&config, &self.data).await?;
            last.offer_rematch().await;
            self.node.send_replace(next);
            // Its link has yet to carry the offer.
            tokio::spawn(async move { tokio::time::timeout(OFFERING, last.stopped()).await });
        }
        Ok(())
    }
}

/// Only a person's seat is offered on the front page.
async fn start(config: &NodeConfig, data: &Path) -> Result<(Node, Place), NodeError> {
    let node = Node::start(config.clone()).await?;
    let kind = PlaceKind::Bare { server: Server(config.coordinator.clone()), settings: node.settings() };
    let place = Place::new(node.game(), &config.name, kind);
    let is_offered = config.player.is_person() && node.game_over().is_none();
    Ok((node, if is_offered { place.save(data)? } else { place }))
}
