//! A host's coordinator stays after the game until every friend has had the end of it.

use std::time::Duration;

use broadside_coordinator::Follower;
use broadside_proto::GameCode;
use tokio::time::{Instant, sleep};

use crate::{embedded::EmbeddedCoordinator, local_seat::LocalSeat, saved_party::SeatRole};

/// For the end of the log to leave this computer, once it has been sent.
const LAST_BYTES: Duration = Duration::from_secs(1);

/// It follows the game from before its close, so that the coordinator knows who was there for that.
#[derive(Debug)]
pub(crate) struct HostFarewell(Follower);

impl HostFarewell {
    /// `None` for a finished game that the coordinator no longer has.
    pub(crate) async fn prepare(embedded: &EmbeddedCoordinator, game: GameCode) -> Option<Self> {
        embedded.coordinator.games().follow(game).await.ok().map(Self)
    }

    pub(crate) async fn wait(&self, seats: &[LocalSeat], grace: Duration) {
        let deadline = Instant::now() + grace;
        sleep(LAST_BYTES).await;
        let untold = self.untold(seats);
        if untold.is_empty() {
            return;
        }
        tracing::warn!(
            "waiting up to {} s for {} to see how the game ended; Ctrl-C stops now",
            grace.as_secs(),
            untold.join(", ")
        );
        while !self.untold(seats).is_empty() && Instant::now() < deadline {
            sleep(LAST_BYTES).await;
        }
        sleep(LAST_BYTES).await;
    }

    /// The friends whose node has not been online since the close, and the guests who have had no page.
    fn untold(&self, seats: &[LocalSeat]) -> Vec<String> {
        let mut untold = self.0.game().status.unwrap_or_default().waiting_for;
        untold.retain(|fleet| seats.iter().all(|seat| seat.name().as_str() != fleet));
        let guests = seats.iter().filter(|seat| seat.role() == SeatRole::Guest && !seat.is_lost());
        untold.extend(guests.filter(|seat| !seat.has_shown_the_end()).map(|seat| seat.name().to_string()));
        untold
    }
}
