//! The entries of Curuk: the roll, and signed moves in turn. `CurukGame` judges whether a move is legal.

use broadside_proto::{
    SeatNumber,
    chain::{Hash, commitment},
    dice,
    signed::move_message,
    v1::{self, entry::Kind},
};

use super::{Flaw, Ledger, LogStage, LogStep, require};

/// What a game of Curuk waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnStage {
    /// The seeds so far, by seat.
    Seeds([Option<[u8; 32]>; 2]),
    /// `turn` is the hash that this seat's move must be signed over.
    Move { seat: SeatNumber, turn: Hash },
}

#[derive(Debug)]
pub(crate) enum TurnStep {
    Rolled { roll: v1::Roll, first: SeatNumber },
    Moved(LoggedMove),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LoggedMove {
    pub(crate) seat: SeatNumber,
    pub(crate) ply: u32,
    pub(crate) presses: v1::CurukMove,
    /// What it left on the mover's clock.
    pub(crate) clock_ms: u32,
}

impl Ledger {
    pub(super) fn in_turn(
        &mut self,
        stage: TurnStage,
        named: Option<SeatNumber>,
        kind: Kind,
    ) -> Result<LogStep, Flaw> {
        let (step, next) = match (stage, kind) {
            (TurnStage::Seeds(mut seeds), Kind::Seeded(seeded)) => {
                let (number, _) = self.taken(named)?;
                seeds[number.index()] = Some(self.committed_seed(number, &seeded.seed)?);
                (LogStep::Noted, TurnStage::Seeds(seeds))
            }
            (TurnStage::Seeds([Some(one), Some(two)]), Kind::Rolled(roll)) => {
                require(roll == dice::roll(&one, &two), "has a roll that the seeds do not give")?;
                let (first, _) = self.taken(SeatNumber::new(roll.first_seat()))?;
                (LogStep::Curuk(TurnStep::Rolled { roll, first }), self.turn_of(first))
            }
            (TurnStage::Seeds(_), Kind::Rolled(_)) => return Err("rolls before both seeds are in"),
            (TurnStage::Move { seat, turn }, Kind::Moved(moved)) if named == Some(seat) => (
                LogStep::Curuk(TurnStep::Moved(self.moved(seat, &turn, &moved)?)),
                self.turn_of(seat.opponent()),
            ),
            _ => return Err("is out of turn"),
        };
        self.stage = LogStage::Curuk(next);
        Ok(step)
    }

    fn turn_of(&self, seat: SeatNumber) -> TurnStage {
        TurnStage::Move { seat, turn: self.head() }
    }

    fn committed_seed(&self, seat: SeatNumber, seed: &[u8]) -> Result<[u8; 32], Flaw> {
        let is_committed =
            self[seat].commitment.as_deref() == Some(&commitment(self.game, seat.get(), "", seed));
        seed.try_into().ok().filter(|_| is_committed).ok_or("has a seed that was not committed to")
    }

    fn moved(&mut self, mover: SeatNumber, turn: &Hash, moved: &v1::Moved) -> Result<LoggedMove, Flaw> {
        require(moved.ply == self.round && !self.has_run_its_course(), "moves out of turn")?;
        let (seq, message) = (self.seq(), move_message(self.game, mover.get(), turn, moved));
        let (_, seat) = self.taken(Some(mover))?;
        require(
            seat.keys.have_signed(&message, &moved.signature),
            "has a move that its player did not sign",
        )?;
        seat.last_spoke_at = seq;
        self.round += 1;
        let presses = moved.r#move.unwrap_or_default();
        Ok(LoggedMove { seat: mover, ply: moved.ply, presses, clock_ms: moved.clock_ms })
    }
}
