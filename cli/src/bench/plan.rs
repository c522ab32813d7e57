//! What every game of the load test is to be like.

use std::time::Duration;

use broadside_node::Address;
use broadside_proto::v1::Settings;
use broadside_rules::battleship::Grid;

/// A game that needs longer than this to start, or to finish its last round, is an error.
pub(super) const STUCK: Duration = Duration::from_secs(20);

/// What all the games have in common.
pub(super) struct BenchPlan {
    pub coordinator: Address,
    pub in_rooms: bool,
    pub settings: Settings,
    pub grid: Grid,
    pub pace: Pace,
}

/// How long players think before they fire.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pace {
    pub average: Duration,
    /// The players of a game fire at different moments, not all at once.
    pub spread: bool,
}

impl Pace {
    /// The time for one round of one game. If it never varied, the games that one slow sync had
    /// held up would fire in step ever after, as a herd that no real server sees.
    pub(super) fn for_round(self) -> Duration {
        rand::random_range(self.average / 2..=self.longest())
    }

    pub(super) fn for_player(self, round: Duration) -> Duration {
        if self.spread { round.mul_f64(rand::random()) } else { round }
    }

    pub(super) fn longest(self) -> Duration {
        self.average * 3 / 2
    }
}
