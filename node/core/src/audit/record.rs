//! A closed log, gathered into rounds or moves.

use broadside_proto::v1::{self, entry::Kind};
use bytes::Bytes;
use prost::Message;

use crate::ledger::{Answer, Ledger, Salvo, Step};

#[derive(Debug)]
pub(crate) struct Record {
    pub(crate) ledger: Ledger,
    pub(super) rounds: Vec<Round>,
    pub(super) roll: Option<v1::Roll>,
    /// Each with what it left on its player's clock.
    pub(super) moves: Vec<(v1::CurukMove, u32)>,
    /// Who called the end of a game of Curuk.
    pub(super) caller: Option<usize>,
}

#[derive(Debug)]
pub(super) struct Round {
    pub(super) salvo: Salvo,
    pub(super) answers: Vec<Answer>,
    /// The entry that holds the answers.
    pub(super) seq: u32,
}

impl Round {
    pub(super) fn answer_of(&self, seat: usize) -> Option<&Answer> {
        self.answers.iter().find(|answer| answer.seat == seat)
    }
}

impl Record {
    pub(crate) fn fold(log: &[Bytes]) -> Result<Self, String> {
        let ledger = ledger_for(log).ok_or("its log does not start by creating a game")?;
        let mut record = Self { ledger, rounds: Vec::new(), roll: None, moves: Vec::new(), caller: None };
        let (mut released, mut closed) = (None, false);
        for stored in log {
            match record.ledger.apply(stored).map_err(|error| error.to_string())? {
                Step::Salvo(salvo) => released = Some(salvo),
                Step::Reports { answers, .. } => {
                    let seq = record.ledger.seq();
                    record.rounds.extend(released.take().map(|salvo| Round { salvo, answers, seq }));
                }
                Step::Rolled(roll) => record.roll = Some(roll),
                Step::Moved { seat, presses, .. } => {
                    record.moves.push((presses, record.ledger[seat].clock_ms))
                }
                Step::Ended { caller } => record.caller = caller,
                Step::Closed => closed = true,
                _ => {}
            }
        }
        if closed { Ok(record) } else { Err("its log does not reach the end of a game".into()) }
    }
}

fn ledger_for(log: &[Bytes]) -> Option<Ledger> {
    let Kind::Created(created) = v1::Entry::decode(&log.first()?[..]).ok()?.kind? else { return None };
    Some(Ledger::new(created.game.parse().ok()?, created.settings?))
}
