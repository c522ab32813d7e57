//! How far each seat vouches for the log, and the verdict that follows.

use broadside_proto::{
    SeatNumber,
    signed::opening_message,
    v1::{self, Verdict},
};

use super::lie;
use crate::ledger::{Ledger, LoggedSeat};

pub(super) struct Signatures {
    /// By seat: the last entry under its signature, or 0.
    pub(super) vouched: Vec<u32>,
    /// The coordinator refuses an opening that does not fit its log. So one that does not fit
    /// this log shows that this is not the log that was played, and then it convicts nobody.
    pub(super) altered: Option<String>,
}

impl Signatures {
    pub(super) fn check(ledger: &Ledger) -> Self {
        let mut altered = None;
        let mut vouched_by = |(number, seat): (SeatNumber, &LoggedSeat)| {
            let Some(opening) = &seat.opening else {
                if seat.deposited {
                    altered.get_or_insert_with(|| format!("the opening that {} handed in is missing: this log was edited, or the coordinator withheld it", seat.name));
                }
                return 0;
            };
            let fits = ledger.hash_at(opening.seq).is_some_and(|hash| hash[..] == opening.hash)
                && seat
                    .keys
                    .have_signed(&opening_message(ledger.game, number.get(), opening), &opening.signature);
            if !fits {
                altered.get_or_insert_with(|| {
                    format!(
                        "this is not the log that {} signed: it was edited, or the coordinator showed different logs",
                        seat.name
                    )
                });
            }
            if fits { opening.seq } else { 0 }
        };
        let vouched = ledger.seats().map(&mut vouched_by).collect();
        Self { vouched, altered }
    }

    /// A seat's line in the standings, with its verdict. `lie` must be under its signature.
    pub(super) fn standing(
        &self,
        number: SeatNumber,
        seat: &LoggedSeat,
        lie: Option<v1::Lie>,
    ) -> v1::Standing {
        let (verdict, reason) = match &lie {
            _ if self.altered.is_some() => {
                (Verdict::Unverified, "an altered log proves nothing about any player".into())
            }
            Some(lie) => (Verdict::Cheated, lie::in_words(lie)),
            None if let Some(round) = seat.left_unreported => {
                (Verdict::Unverified, format!("stayed in fog, and never reported round {round}"))
            }
            None if seat.opening.is_none() => {
                (Verdict::Unverified, "this log holds no opening of theirs".into())
            }
            None if self.vouched[number.index()] < seat.last_spoke_at => {
                (Verdict::Unverified, "signed the log only up to a point before its last word".into())
            }
            None => (Verdict::Honest, String::new()),
        };
        v1::Standing {
            fleet: seat.name.to_string(),
            seat: number.get(),
            bot: seat.bot,
            verdict: verdict.into(),
            reason,
            lie: lie.filter(|_| verdict == Verdict::Cheated),
            out_in_round: seat.out.map_or(0, |out| out.round),
            forfeit: seat.forfeit().unwrap_or_default().into(),
            ..Default::default()
        }
    }
}
