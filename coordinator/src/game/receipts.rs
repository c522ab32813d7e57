//! Who has heard how a game ended. An end that is written to a socket may still die on its way.
//!
//! A node that has heard it hangs up, or stays on a link that works. One that has not falls silent, or dials again.

use std::{collections::BTreeMap, time::Duration};

use broadside_proto::SeatNumber;

/// Neither end gives a link up for its silence this soon,
const HANGS_UP_WITHIN: Duration = Duration::from_secs(9);
/// and both have by this time.
const LINK_HAS_HELD: Duration = Duration::from_secs(15);

/// The seats that were sent the end and may not have it, each with the time of that while its stream lasts.
#[derive(Debug, Default)]
pub(super) struct EndReceipts(BTreeMap<SeatNumber, Option<Duration>>);

impl EndReceipts {
    pub(super) fn note_sent(&mut self, seat: SeatNumber, now: Duration) {
        self.0.insert(seat, Some(now));
    }

    pub(super) fn note_offline(&mut self, seat: SeatNumber, now: Duration) {
        if self.0.get_mut(&seat).and_then(Option::take).is_some_and(|sent| now < sent + HANGS_UP_WITHIN) {
            self.0.remove(&seat);
        }
    }

    /// When `tick` has something to do.
    pub(super) fn due(&self) -> Option<Duration> {
        self.0.values().flatten().min().map(|&sent| sent + LINK_HAS_HELD)
    }

    /// Whether fewer are awaited now.
    pub(super) fn tick(&mut self, now: Duration) -> bool {
        self.0.extract_if(.., |_, sent| sent.is_some_and(|sent| sent + LINK_HAS_HELD <= now)).count() > 0
    }

    pub(super) fn awaits(&self, seat: u32) -> bool {
        SeatNumber::new(seat).is_some_and(|seat| self.0.contains_key(&seat))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_end_is_heard_by_who_hangs_up_or_stays_and_not_by_who_falls_silent() {
        let (mut receipts, at) = (EndReceipts::default(), Duration::from_secs);
        let [hangs_up, stays, falls_silent] = [1, 2, 3].map(|seat| SeatNumber::new(seat).unwrap());
        let awaited = |receipts: &EndReceipts| [1, 2, 3].map(|seat| receipts.awaits(seat));
        [hangs_up, stays, falls_silent].into_iter().for_each(|seat| receipts.note_sent(seat, at(0)));
        receipts.note_offline(hangs_up, at(3));
        receipts.note_offline(falls_silent, at(11));
        assert!(!receipts.tick(at(14)));
        assert_eq!((awaited(&receipts), receipts.due()), ([false, true, true], Some(at(15))));
        assert!(receipts.tick(at(15)));
        assert_eq!((awaited(&receipts), receipts.due()), ([false, false, true], None));

        receipts.note_sent(falls_silent, at(60));
        receipts.note_offline(falls_silent, at(61));
        assert_eq!(awaited(&receipts), [false; 3]);
    }
}
