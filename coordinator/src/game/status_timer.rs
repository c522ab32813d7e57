//! When a game shows its status. Each one costs a write to every seat, as a barrier does.

use std::time::Duration;

use prometheus_client::metrics::gauge::Gauge;

/// A change is shown after this long, unless the barrier falls first. A quick game therefore
/// sends none, and a slow one a few a second at most.
const DELAY: Duration = Duration::from_millis(200);
/// Rounds come first. On a crowded coordinator the delay grows, so that the players of all games
/// together are sent no more statuses than this.
const STATUSES_PER_SECOND: u32 = 10_000;

#[derive(Debug)]
pub(super) struct StatusTimer {
    due: Option<Duration>,
    /// A seat has come or gone since the last status. No entry tells of that.
    presence_is_news: bool,
    /// Of all games.
    players_online: Gauge,
}

impl StatusTimer {
    pub(super) fn new(players_online: Gauge) -> Self {
        Self { due: None, presence_is_news: false, players_online }
    }

    pub(super) fn due(&self) -> Option<Duration> {
        self.due
    }

    pub(super) fn note_change(&mut self, now: Duration) {
        self.due = self.due.or_else(|| Some(now + self.delay()));
    }

    pub(super) fn note_presence(&mut self, now: Duration) {
        self.presence_is_news = true;
        self.note_change(now);
    }

    /// What was not yet shown of the old barrier never will be, and the log may tell all of the new one.
    pub(super) fn note_barrier(&mut self, now: Duration, status_is_implied: bool) {
        self.due = None;
        if self.presence_is_news || !status_is_implied {
            self.note_change(now);
        }
    }

    /// Whether to show the status now.
    pub(super) fn take_due(&mut self, now: Duration) -> bool {
        let is_due = self.due.take_if(|due| *due <= now).is_some();
        if is_due {
            self.presence_is_news = false;
        }
        is_due
    }

    fn delay(&self) -> Duration {
        DELAY.max(Duration::from_secs(self.players_online.get().unsigned_abs()) / STATUSES_PER_SECOND)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    #[test]
    fn changes_share_one_status_and_a_barrier_puts_it_off() {
        let mut timer = StatusTimer::new(Gauge::default());
        timer.note_change(ms(0));
        timer.note_change(ms(150));
        assert_eq!([199, 200, 350].map(|time| timer.take_due(ms(time))), [false, true, false]);
        timer.note_change(ms(400));
        timer.note_barrier(ms(500), false);
        assert_eq!(timer.due(), Some(ms(700)));
    }

    #[test]
    fn an_implied_status_is_shown_only_until_all_know_who_is_back() {
        let mut timer = StatusTimer::new(Gauge::default());
        timer.note_presence(ms(0));
        timer.note_barrier(ms(10), true);
        assert!(!timer.take_due(ms(200)));
        timer.note_barrier(ms(205), true);
        assert!(timer.take_due(ms(405)));
        timer.note_change(ms(500));
        timer.note_barrier(ms(510), true);
        assert_eq!(timer.due(), None);
    }

    #[test]
    fn the_delay_grows_from_two_thousand_players_on() {
        for (players, delay) in [(10, 200), (2_000, 200), (2_500, 250), (10_000, 1_000)] {
            let online = Gauge::default();
            let mut timer = StatusTimer::new(online.clone());
            online.set(players);
            timer.note_change(ms(0));
            assert_eq!(timer.due(), Some(ms(delay)));
        }
    }
}
