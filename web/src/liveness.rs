//! Whether a page is still there. A network can fail without closing anything.

use std::time::Duration;

/// A browser answers a ping by itself.
pub(crate) const PING_INTERVAL: Duration = Duration::from_secs(3);
const AWAY_AFTER: Duration = Duration::from_secs(12);
const GONE_AFTER: Duration = Duration::from_secs(60);

/// What is known of the person at a page.
#[derive(Debug, Default)]
pub(crate) struct Liveness {
    /// In whole `PING_INTERVAL`s, rounded up.
    silence: Duration,
    is_hidden: bool,
}

impl Liveness {
    pub(crate) fn note_a_sign_of_life(&mut self) {
        self.silence = Duration::ZERO;
    }

    pub(crate) fn note_a_ping(&mut self) {
        self.silence += PING_INTERVAL;
    }

    /// What the page itself has said.
    pub(crate) fn note_presence(&mut self, present: bool) {
        self.is_hidden = !present;
    }

    pub(crate) fn is_in_sight(&self) -> bool {
        !self.is_hidden && self.silence < AWAY_AFTER
    }

    pub(crate) fn is_gone(&self) -> bool {
        self.silence >= GONE_AFTER
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds_until(page: &mut Liveness, is_so: fn(&Liveness) -> bool) -> u64 {
        let pings = (1..100).find(|_| {
            page.note_a_ping();
            is_so(page)
        });
        pings.unwrap() * PING_INTERVAL.as_secs()
    }

    #[test]
    fn a_silent_page_is_away_after_twelve_seconds_and_back_with_its_next_answer() {
        let mut page = Liveness::default();
        assert_eq!(seconds_until(&mut page, |page| !page.is_in_sight()), 12);
        page.note_a_sign_of_life();
        assert!(page.is_in_sight());
        assert_eq!(seconds_until(&mut page, Liveness::is_gone), 60);
    }

    #[test]
    fn a_hidden_page_stays_away_though_it_answers() {
        let mut page = Liveness::default();
        page.note_presence(false);
        page.note_a_sign_of_life();
        assert!(!page.is_in_sight());
    }
}
