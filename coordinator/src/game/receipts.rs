//! Who has heard how a game ended. An end that is written to a socket may still die on its way.
//!
//! A node that has heard it hangs up, or stays on a link that works. One that has not falls silent, or dials again.

use std::{collections::BTreeMap, time::Duration};

use broadside_proto::SeatNumber;

use crate::line::LineEnd;

/// A node that hangs up later may have given the link up for its silence.
const HANGS_UP_WITHIN: Duration = Duration::from_secs(9);
/// By this time both ends have given up a link that has died, and the node has dialled again.
const LINK_HAS_HELD: Duration = Duration::from_secs(15);

/// The seats that were sent the end and may not have it, each with the time of that, unless it must dial again.
#[derive(Debug, Default)]
pub(super) struct EndReceipts(BTreeMap<SeatNumber, Option<Duration>>);

impl EndReceipts {
    pub(super) fn note_sent(&mut self, seat: SeatNumber, now: Duration) {
        self.0.insert(seat, Some(now));
    }

    pub(super) fn note_offline(&mut self, seat: SeatNumber, end: LineEnd, now: Duration) {
        let Some(sent) = self.0.get_mut(&seat) else { return };
        let is_prompt = sent.is_some_and(|sent| now < sent + HANGS_UP_WITHIN);
        match end {
            LineEnd::HungUp if is_prompt => drop(self.0.remove(&seat)),
            // A node that exits with something unread also resets its link, so it gets only the time to dial again.
            LineEnd::Broken if is_prompt => {}
            _ => *sent = None,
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
        receipts.note_offline(hangs_up, LineEnd::HungUp, at(3));
        receipts.note_offline(falls_silent, LineEnd::GivenUp, at(5));
        assert!(!receipts.tick(at(14)));
        assert_eq!((awaited(&receipts), receipts.due()), ([false, true, true], Some(at(15))));
        assert!(receipts.tick(at(15)));
        assert_eq!((awaited(&receipts), receipts.due()), ([false, false, true], None));

        receipts.note_sent(falls_silent, at(60));
        receipts.note_offline(falls_silent, LineEnd::Broken, at(61));
        assert_eq!((awaited(&receipts), receipts.due()), ([false, false, true], Some(at(75))));
        receipts.note_sent(falls_silent, at(62));
        receipts.note_offline(falls_silent, LineEnd::HungUp, at(63));
        assert_eq!(awaited(&receipts), [false; 3]);
    }
}
