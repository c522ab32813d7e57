//! How long players think before they fire.

use std::time::Duration;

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
