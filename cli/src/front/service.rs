//! The node's gRPC service, beside another front end or alone.

use std::{
    future,
    io::{self, Write},
    net::SocketAddr,
    sync::{Arc, Once},
};

use anyhow::Context;
use broadside_node::{
    member::MemberNews,
    service::{self, NodeService},
};
use broadside_site::{Entered, TakenPlace};
use tokio::net::TcpListener;

use super::room::Stay;
use crate::options::SeatArgs;

/// It has its port before a place is taken, so that one in use costs nobody a seat.
#[derive(Default)]
pub(super) struct OwnService(Option<TcpListener>);

impl OwnService {
    /// Without an address it does nothing.
    pub(super) async fn listen(address: Option<SocketAddr>) -> anyhow::Result<Self> {
        let Some(address) = address else { return Ok(Self(None)) };
        let listener =
            service::listen(address).await.with_context(|| format!("cannot listen on {address}"))?;
        Ok(Self(Some(listener)))
    }

    /// Serves the user's node of each game while the `front_end` runs. Alone, it stays up after its one game.
    pub(super) async fn beside(
        self,
        taken: Arc<TakenPlace>,
        flags: &SeatArgs,
        stay: Stay,
        front_end: impl Future<Output = anyhow::Result<()>>,
    ) -> anyhow::Result<()> {
        let Some(listener) = self.0 else {
            drop(taken);
            return front_end.await;
        };
        let goes_on = !taken.members().is_empty() && (stay == Stay::Evening || flags.player().has_a_screen());
        let (service, address) = (NodeService::new(goes_on), listener.local_addr()?);
        let front_end = async {
            front_end.await?;
            match (flags.is_served_alone() && !goes_on, service.is_over()) {
                (true, true) => future::pending().await,
                (true, false) => {
                    writeln!(io::stderr(), "You have left before the start, so there is no game to show.")?
                }
                _ => {}
            }
            Ok(())
        };
        tokio::select! {
            biased;
            () = show_nodes(&taken, &service, address) => unreachable!("it never ends"),
            served = service.clone().serve(listener) => Ok(served?),
            played = front_end => played,
        }
    }
}

async fn show_nodes(taken: &TakenPlace, service: &NodeService, address: SocketAddr) {
    // Whoever reads this may ask at once, so a seat that is on its way comes first.
    let announced = Once::new();
    let announce = || announced.call_once(|| _ = writeln!(io::stderr(), "Node listening on {address}"));
    match &taken.entered {
        Entered::Bare(seat) => {
            let mut nodes = seat.nodes();
            nodes.mark_changed();
            while nodes.changed().await.is_ok() {
                service.show(seat.node());
                announce();
            }
        }
        Entered::Room(member, _) => {
            let mut news = member.news();
            while let Ok(Some(news)) = news.next().await {
                match news {
                    MemberNews::Seat(node) => service.show(node),
                    MemberNews::SeatFailed(_) => {}
                    _ if member.you().tickets.iter().any(|ticket| !ticket.token.is_empty()) => continue,
                    _ => {}
                }
                announce();
            }
        }
    }
    // The front end tells why the member is gone.
    future::pending().await
}
