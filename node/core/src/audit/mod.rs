//! The audit: every seat's verdict, from the closed log alone.
//!
//! Two principles keep an honest player from being framed. A seat is judged alone, against its own
//! fleet and the logged salvos. And only entries under its own signature can convict it.

mod account;
mod battleship;
mod curuk;
mod lie;
mod record;

use broadside_proto::{
    signed::opening_message,
    v1::{self, Verdict},
};

pub(crate) use self::record::Record;
use crate::{
    events,
    ledger::{Ledger, Seat, number},
};

pub(crate) fn game_over(record: &Record) -> v1::GameOver {
    judge(record, false).game_over.unwrap_or_default()
}

pub(crate) fn replay(record: &Record) -> v1::Replay {
    judge(record, true)
}

fn judge(record: &Record, with_rounds: bool) -> v1::Replay {
    let ledger = &record.ledger;
    let signatures = Signatures::check(ledger);
    let mut replay = match ledger.grid() {
        Some(grid) => battleship::judge(record, grid, &signatures, with_rounds),
        None => curuk::judge(record, &signatures),
    };
    replay.joined = Some(events::joined(ledger.game, ledger.settings, "", 0));
    let game_over = replay.game_over.get_or_insert_default();
    game_over.log_hash = hex::encode(ledger.head());
    game_over.altered = signatures.altered.unwrap_or_default();
    replay
}

/// How far each seat vouches for the log.
struct Signatures {
    /// By seat: the last entry under its signature, or 0.
    vouched: Vec<u32>,
    /// The coordinator refuses an opening that does not fit its log. So one that does not fit
    /// this log shows that this is not the log that was played, and then it convicts nobody.
    altered: Option<String>,
}

impl Signatures {
    fn check(ledger: &Ledger) -> Self {
        let mut altered = None;
        let mut vouched_by = |(index, seat): (usize, &Seat)| {
            let Some(opening) = &seat.opening else {
                if seat.deposited {
                    altered.get_or_insert_with(|| format!("the opening that {} handed in is missing: this log was edited, or the coordinator withheld it", seat.name));
                }
                return 0;
            };
            let fits = ledger.hash_at(opening.seq).is_some_and(|hash| hash[..] == opening.hash)
                && seat
                    .keys
                    .have_signed(&opening_message(ledger.game, number(index), opening), &opening.signature);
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
    fn standing(&self, index: usize, seat: &Seat, lie: Option<v1::Lie>) -> v1::Standing {
        let (verdict, reason) = match &lie {
            _ if self.altered.is_some() => {
                (Verdict::Unverified, "an altered log proves nothing about any player".into())
            }
            Some(lie) => (Verdict::Cheated, lie::in_words(lie)),
            None if seat.opening.is_none() => {
                (Verdict::Unverified, "this log holds no opening of theirs".into())
            }
            None if self.vouched[index] < seat.last_spoke_at => {
                (Verdict::Unverified, "signed the log only up to a point before its last word".into())
            }
            None => (Verdict::Honest, String::new()),
        };
        v1::Standing {
            fleet: seat.name.to_string(),
            seat: number(index),
            bot: seat.bot,
            verdict: verdict.into(),
            reason,
            lie: lie.filter(|_| verdict == Verdict::Cheated),
            out_in_round: seat.out.map_or(0, |out| out.round),
            forfeit: seat.forfeit().into(),
            ..Default::default()
        }
    }
}
